#include "evolver/exec/mpi-executor.h"

#include "evolver/base/error.h"
#include "evolver/exec/mpi-job.h"
#include "evolver/exec/mpi-worker.h"
#include "evolver/exec/scheduler.h"
#include "evolver/exec/thread-executor.h"

enum {
    LEAST_JOB_TURNS = 250000, /* about a millisecond, which pays for two messages */
    JOBS_PER_THREAD = 3,      /* a worker holds so many, so that it plays while messages travel */
    MOST_OBJECTIVES = 64,     /* that a worker keeps; a league makes new ones each season */
    MOST_WIDE_BOUTS = 16384,  /* in one message */
};

typedef struct {
    guint threads;
    guint jobs;            /* that it holds */
    uint64_t rounds;       /* in those */
    EvoAppetite appetite;  /* of its GPU */
    GPtrArray *objectives; /* that it has been sent, by number */
} Worker;

typedef struct {
    EvoExecutor interface;
    EvoExecutor *local;
    Worker *workers;     /* by rank; the first is unused */
    GHashTable *pending; /* the EvoJob of each ticket whose results have yet to come */
    uint32_t next_ticket;
} MpiExecutor;

static uint64_t rounds_of(const EvoJob *job)
{
    return evo_batch_cost(&(EvoBatch){.bouts = job->bouts, .count = job->count}).rounds;
}

static void send_job(MpiExecutor *executor, guint rank, const EvoJob *job)
{
    Worker *worker = &executor->workers[rank];
    guint number = 0;
    GVariant *definition = NULL;
    if (!g_ptr_array_find(worker->objectives, job->objective, &number)) {
        number = worker->objectives->len;
        g_ptr_array_add(worker->objectives, evo_objective_ref(job->objective));
        definition = evo_objective_encode(job->objective);
    }
    const uint32_t ticket = executor->next_ticket++;
    g_hash_table_insert(executor->pending, GUINT_TO_POINTER(ticket), g_memdup2(job, sizeof *job));
    worker->jobs++;
    worker->rounds += rounds_of(job);
    executor->interface.traffic.sent +=
        evo_message_send(rank, EVO_MESSAGE_JOB,
                         g_variant_new(EVO_JOB_TYPE, ticket, number, definition, job->round_turns,
                                       evo_bouts_encode(job->bouts, job->count)));
}

/* A GPU holds its width, and as much again travels. */
static gboolean take_wide(const Worker *worker, EvoScheduler *scheduler, EvoObjectiveKind kind,
                          EvoJob *job)
{
    const EvoOrder order = {worker->appetite, kind, MOST_WIDE_BOUTS, worker->appetite.width};
    return worker->rounds < 2 * (uint64_t)worker->appetite.width &&
           evo_scheduler_take_wide(scheduler, &order, job);
}

/* Gives one job to each worker with room, and says whether any took one. */
static gboolean send_jobs(MpiExecutor *executor, EvoScheduler *scheduler)
{
    gboolean has_sent = FALSE;
    for (guint rank = 1; rank < executor->interface.traffic.ranks; rank++) {
        const Worker *worker = &executor->workers[rank];
        EvoJob job;
        if (take_wide(worker, scheduler, EVO_DUELS, &job) ||
            take_wide(worker, scheduler, EVO_ALONE, &job) ||
            (worker->jobs < JOBS_PER_THREAD * worker->threads &&
             evo_scheduler_take_bouts(scheduler, &job))) {
            send_job(executor, rank, &job);
            has_sent = TRUE;
        }
    }
    return has_sent;
}

static gboolean receive_results(MpiExecutor *executor, EvoScheduler *scheduler)
{
    g_autoptr(EvoMessage) message = evo_message_check();
    if (message == NULL) {
        return FALSE;
    }
    guint32 ticket = 0;
    g_autoptr(GVariant) results = NULL;
    Worker *worker = &executor->workers[message->sender];
    g_variant_get(message->content, EVO_RESULTS_TYPE, &ticket, &worker->appetite.per_launch,
                  &worker->appetite.per_turn, &worker->appetite.width, &results);
    const EvoJob *job = g_hash_table_lookup(executor->pending, GUINT_TO_POINTER(ticket));
    g_assert(job != NULL);
    evo_results_decode(results, job->bouts, job->count);
    const uint64_t rounds = rounds_of(job);
    worker->jobs--;
    worker->rounds -= rounds;
    executor->interface.traffic.jobs++;
    executor->interface.traffic.rounds += rounds;
    executor->interface.traffic.received += message->size;
    evo_scheduler_finish(scheduler, job);
    g_hash_table_remove(executor->pending, GUINT_TO_POINTER(ticket));
    return TRUE;
}

static void dispatch(EvoScheduler *scheduler, gpointer data)
{
    MpiExecutor *executor = data;
    for (gint64 quiet_since = g_get_monotonic_time(); !evo_scheduler_is_closed(scheduler);) {
        const gboolean has_received = receive_results(executor, scheduler);
        if (send_jobs(executor, scheduler) || has_received) {
            quiet_since = g_get_monotonic_time();
        } else {
            g_usleep(evo_message_poll_interval(quiet_since));
        }
    }
}

static gboolean run(EvoExecutor *interface, EvoPlanner *const *planners, guint count,
                    const atomic_bool *stop)
{
    MpiExecutor *executor = (MpiExecutor *)interface;
    for (guint rank = 1; rank < executor->interface.traffic.ranks; rank++) {
        if (executor->workers[rank].objectives->len > MOST_OBJECTIVES) {
            g_ptr_array_set_size(executor->workers[rank].objectives, 0);
        }
    }
    const EvoCapacity capacity = {.threads = interface->threads,
                                  .reserve = interface->threads,
                                  .least_job_turns = LEAST_JOB_TURNS};
    const gboolean is_done = evo_thread_executor_serve(executor->local, planners, count, capacity,
                                                       stop, dispatch, executor);
    interface->is_wide = executor->local->is_wide;
    if (!is_done) {
        evo_message_send_all(EVO_MESSAGE_HALT, NULL);
    }
    return is_done;
}

/* The results of halted jobs are read only now, so that a dead rank cannot hold up the last save.
 */
static void free_executor(EvoExecutor *interface)
{
    MpiExecutor *executor = (MpiExecutor *)interface;
    for (guint left = g_hash_table_size(executor->pending); left > 0; left--) {
        evo_message_free(evo_message_await());
    }
    for (guint rank = 1; rank < executor->interface.traffic.ranks; rank++) {
        g_ptr_array_unref(executor->workers[rank].objectives);
    }
    g_hash_table_unref(executor->pending);
    g_free(executor->workers);
    evo_executor_free(executor->local);
    g_free(executor);
}

static gboolean set_up_workers(MpiExecutor *executor, guint wanted_threads, GError **error)
{
    g_autofree char *own_stamp = evo_build_stamp();
    gboolean is_ready = TRUE;
    evo_message_send_all(EVO_MESSAGE_SETUP, g_variant_new_uint32(wanted_threads));
    for (guint answers = 1; answers < executor->interface.traffic.ranks; answers++) {
        g_autoptr(EvoMessage) message = evo_message_await();
        Worker *worker = &executor->workers[message->sender];
        g_autofree char *stamp = NULL;
        worker->objectives = g_ptr_array_new_with_free_func((GDestroyNotify)evo_objective_unref);
        if (g_variant_is_of_type(message->content, G_VARIANT_TYPE(EVO_READY_TYPE))) {
            g_variant_get(message->content, EVO_READY_TYPE, &worker->threads, &stamp);
        }
        executor->interface.threads += worker->threads;
        if (is_ready && g_strcmp0(stamp, own_stamp) != 0) {
            is_ready = evo_fail(error, EVO_ERROR_FAILED,
                                "rank %u runs another build than rank 0, which has %s; install the "
                                "same program on every machine",
                                message->sender, own_stamp);
        }
    }
    return is_ready;
}

EvoExecutor *evo_mpi_executor_new(const EvoMpiPlace *place, const MarsRules *rules,
                                  guint own_threads, guint wanted_threads, const EvoGpuChoice *gpu,
                                  GError **error)
{
    MpiExecutor *executor = g_new(MpiExecutor, 1);
    *executor = (MpiExecutor){
        .interface = {.run = run,
                      .free = free_executor,
                      .threads = own_threads,
                      .traffic.ranks = place->ranks},
        .local = evo_gpu_executor_new(rules, own_threads + 1, gpu), /* one more to dispatch */
        .workers = g_new0(Worker, place->ranks),
        .pending = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    g_autoptr(EvoExecutor) interface = &executor->interface;
    if (!set_up_workers(executor, wanted_threads, error)) {
        return NULL;
    }
    if (executor->local->threads < 2) {
        evo_fail(error, EVO_ERROR_FAILED, "cannot start a thread; raise the limit on processes");
        return NULL;
    }
    const EvoMpiStart start = {*rules, *gpu};
    evo_message_send_all(EVO_MESSAGE_START,
                         g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, &start, sizeof start, 1));
    return g_steal_pointer(&interface);
}
