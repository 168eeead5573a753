#include "evolver/exec/thread-executor.h"

#include "evolver/exec/feeder.h"

typedef struct {
    EvoExecutor interface;
    MarsRules rules;
    MarsSimulator *simulator; /* the calling thread's */
    GPtrArray *threads;       /* all others */
    /* A thread takes an EvoScheduler to serve, or this executor to end. It puts the scheduler in
     * `served` when it has done with it. */
    GAsyncQueue *to_serve;
    GAsyncQueue *to_feed; /* likewise, for the feeder's thread */
    GAsyncQueue *served;
    EvoFeeder *feeder;
    gboolean feeds; /* the feeder has not retired */
    gboolean is_gpu_named;
} ThreadExecutor;

static gpointer serve_schedulers(gpointer data)
{
    ThreadExecutor *executor = data;
    g_autoptr(MarsSimulator) simulator = NULL; /* made here, so in memory near this thread */
    for (gpointer scheduler = NULL;
         (scheduler = g_async_queue_pop(executor->to_serve)) != executor;) {
        simulator = simulator != NULL ? simulator : mars_simulator_new(&executor->rules);
        evo_scheduler_serve(scheduler, simulator);
        g_async_queue_push(executor->served, scheduler);
    }
    return NULL;
}

gboolean evo_thread_executor_serve(EvoExecutor *interface, EvoPlanner *const *planners, guint count,
                                   EvoCapacity capacity, const atomic_bool *stop,
                                   EvoDispatcher dispatch, gpointer data)
{
    ThreadExecutor *executor = (ThreadExecutor *)interface;
    const gboolean feeds = executor->feeds;
    capacity.is_wide = interface->is_wide;
    capacity.device_first = feeds && executor->is_gpu_named;
    g_autoptr(EvoScheduler) scheduler = evo_scheduler_new(planners, count, &capacity, stop);
    for (guint i = 1; i < interface->threads; i++) {
        g_async_queue_push(executor->to_serve, scheduler);
    }
    if (feeds) {
        g_async_queue_push(executor->to_feed, scheduler);
    }
    if (dispatch != NULL) {
        dispatch(scheduler, data);
    } else {
        executor->simulator = executor->simulator != NULL ? executor->simulator
                                                          : mars_simulator_new(&executor->rules);
        evo_scheduler_serve(scheduler, executor->simulator);
    }
    for (guint i = feeds ? 0 : 1; i < interface->threads; i++) {
        g_async_queue_pop(executor->served);
    }
    interface->is_wide = evo_scheduler_is_wide(scheduler);
    return evo_scheduler_is_done(scheduler);
}

static gboolean run(EvoExecutor *executor, EvoPlanner *const *planners, guint count,
                    const atomic_bool *stop)
{
    return evo_thread_executor_serve(executor, planners, count,
                                     evo_capacity_of_threads(executor->threads), stop, NULL, NULL);
}

static void free_executor(EvoExecutor *interface)
{
    ThreadExecutor *executor = (ThreadExecutor *)interface;
    for (guint i = 1; i < interface->threads; i++) {
        g_async_queue_push(executor->to_serve, executor);
    }
    g_async_queue_push(executor->to_feed, executor);
    for (guint i = 0; i < executor->threads->len; i++) {
        g_thread_join(executor->threads->pdata[i]);
    }
    g_ptr_array_unref(executor->threads);
    g_async_queue_unref(executor->to_serve);
    g_async_queue_unref(executor->to_feed);
    g_async_queue_unref(executor->served);
    mars_simulator_free(executor->simulator);
    g_free(executor);
}

/* If the system refuses a thread, fewer do the same work. */
static gboolean start_thread(ThreadExecutor *executor, GThreadFunc body)
{
    GThread *thread = g_thread_try_new(NULL, body, executor, NULL);
    if (thread != NULL) {
        g_ptr_array_add(executor->threads, thread);
    }
    return thread != NULL;
}

EvoExecutor *evo_thread_executor_new(const MarsRules *rules, guint threads)
{
    ThreadExecutor *executor = g_new(ThreadExecutor, 1);
    *executor = (ThreadExecutor){.interface = {.run = run, .free = free_executor, .threads = 1},
                                 .rules = *rules,
                                 .threads = g_ptr_array_new(),
                                 .to_serve = g_async_queue_new(),
                                 .to_feed = g_async_queue_new(),
                                 .served = g_async_queue_new()};
    const guint wanted = threads > 0 ? threads : g_get_num_processors();
    while (executor->interface.threads < wanted && start_thread(executor, serve_schedulers)) {
        executor->interface.threads++;
    }
    return &executor->interface;
}

#ifdef HAVE_OPENCL
static gpointer feed_schedulers(gpointer data)
{
    ThreadExecutor *executor = data;
    for (gpointer scheduler = NULL;
         (scheduler = g_async_queue_pop(executor->to_feed)) != executor;) {
        executor->feeds = evo_feeder_serve(executor->feeder, scheduler);
        g_async_queue_push(executor->served, scheduler);
    }
    evo_feeder_free(executor->feeder);
    return NULL;
}
#endif

EvoExecutor *evo_gpu_executor_new(const MarsRules *rules, guint threads,
                                  G_GNUC_UNUSED const EvoGpuChoice *gpu)
{
    EvoExecutor *interface = evo_thread_executor_new(rules, threads);
#ifdef HAVE_OPENCL
    ThreadExecutor *executor = (ThreadExecutor *)interface;
    executor->feeder = evo_feeder_new(rules, gpu);
    executor->feeds = executor->feeder != NULL && start_thread(executor, feed_schedulers);
    executor->is_gpu_named = gpu->mode == EVO_GPU_NAMED;
    interface->is_wide = executor->feeds && executor->is_gpu_named;
    if (!executor->feeds) {
        g_clear_pointer(&executor->feeder, evo_feeder_free);
    }
#endif
    return interface;
}
