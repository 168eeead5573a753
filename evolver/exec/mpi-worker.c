#include "evolver/exec/mpi-worker.h"

#include "evolver/base/codec.h"
#include "evolver/exec/mpi-job.h"
#include "evolver/exec/thread-executor.h"

enum { STAMP_DIGITS = 12 };

typedef struct {
    MarsRules rules;
    EvoMessage *message;    /* the latest, until it has been acted on */
    GHashTable *requests;   /* that have not been answered */
    GAsyncQueue *to_send;   /* Request, with its results */
    GHashTable *objectives; /* EvoObjective, by the number that rank 0 gave it */
    atomic_bool is_halted;
} Worker;

/* A job from rank 0, as a planner of one batch. */
typedef struct {
    EvoPlanner planner;
    GAsyncQueue *to_send;
    uint32_t ticket;
    EvoObjective *objective;
    double round_turns;
    GVariant *bouts;
    GPtrArray *fighters;
    EvoBehaviour *behaviours;
    GVariant *results; /* NULL until it is played */
} Request;

char *evo_build_stamp(void)
{
    g_autoptr(GMappedFile) program = g_mapped_file_new("/proc/self/exe", FALSE, NULL);
    if (program == NULL) {
        return g_strdup(PACKAGE_STRING);
    }
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(program);
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
    return g_strdup_printf(PACKAGE_STRING " (build %.*s)", STAMP_DIGITS, digest);
}

static void free_request(gpointer data)
{
    Request *request = data;
    evo_objective_unref(request->objective);
    g_variant_unref(request->bouts);
    g_clear_pointer(&request->fighters, g_ptr_array_unref);
    g_clear_pointer(&request->results, g_variant_unref);
    g_free(request->behaviours);
    g_free(request);
}

static void plan(EvoPlanner *planner, EvoBatch *batch)
{
    Request *request = (Request *)planner;
    if (request->results != NULL) {
        g_async_queue_push(request->to_send, request);
        return;
    }
    batch->objective = request->objective;
    batch->round_turns = request->round_turns;
    request->fighters = evo_bouts_decode(request->bouts, batch);
    if (request->objective->kind == EVO_ALONE) {
        request->behaviours = g_new0(EvoBehaviour, batch->count);
        for (guint i = 0; i < batch->count; i++) {
            batch->bouts[i].behaviour = &request->behaviours[i];
        }
    }
}

static void absorb(EvoPlanner *planner, EvoBatch *batch)
{
    ((Request *)planner)->results =
        evo_variant_flatten(g_variant_ref_sink(evo_results_encode(batch->bouts, batch->count)));
}

static void start_job(Worker *worker, EvoScheduler *scheduler, GVariant *job)
{
    Request *request = g_new(Request, 1);
    *request = (Request){.planner = {plan, absorb, 0}, .to_send = worker->to_send};
    guint32 number = 0;
    g_autoptr(GVariant) definition = NULL;
    g_variant_get(job, EVO_JOB_TYPE, &request->ticket, &number, &definition, &request->round_turns,
                  &request->bouts);
    if (definition != NULL) {
        g_hash_table_insert(worker->objectives, GUINT_TO_POINTER(number),
                            evo_objective_decode(definition, worker->rules));
    }
    request->objective =
        evo_objective_ref(g_hash_table_lookup(worker->objectives, GUINT_TO_POINTER(number)));
    g_hash_table_add(worker->requests, request);
    evo_scheduler_add(scheduler, &request->planner);
}

static void answer(const Request *request, EvoAppetite appetite)
{
    evo_message_send(
        0, EVO_MESSAGE_RESULTS,
        g_variant_new(EVO_RESULTS_TYPE, request->ticket, appetite.per_launch, appetite.per_turn,
                      appetite.width,
                      request->results != NULL ? request->results : g_variant_new("()")));
}

/* Takes jobs and sends results as they come, until any other message does. */
static void dispatch(EvoScheduler *scheduler, gpointer data)
{
    Worker *worker = data;
    for (gint64 since = g_get_monotonic_time(); !evo_scheduler_is_closed(scheduler);) {
        worker->message = evo_message_check();
        Request *played = g_async_queue_timeout_pop(
            worker->to_send, worker->message != NULL ? 0 : evo_message_poll_interval(since));
        since = played != NULL || worker->message != NULL ? g_get_monotonic_time() : since;
        if (played != NULL) {
            answer(played, evo_scheduler_appetite(scheduler));
            g_hash_table_remove(worker->requests, played);
        }
        if (worker->message != NULL && worker->message->kind == EVO_MESSAGE_JOB) {
            start_job(worker, scheduler, worker->message->content);
            g_clear_pointer(&worker->message, evo_message_free);
        }
        atomic_store(&worker->is_halted, worker->message != NULL);
    }
}

/* Returns the message that ended the play. */
static EvoMessage *play(GVariant *content, guint threads, guint seat)
{
    EvoMpiStart start;
    g_variant_store(content, &start);
    start.gpu.number = start.gpu.mode == EVO_GPU_AUTO ? seat : start.gpu.number;
    Worker worker = {
        .rules = start.rules,
        .requests = g_hash_table_new_full(NULL, NULL, free_request, NULL),
        .to_send = g_async_queue_new(),
        .objectives = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)evo_objective_unref),
    };
    g_autoptr(EvoExecutor) executor = evo_gpu_executor_new(&start.rules, threads + 1, &start.gpu);
    if (executor->threads < 2) {
        g_error("cannot start a thread; raise the limit on processes");
    }
    EvoCapacity capacity = evo_capacity_of_threads(executor->threads - 1);
    capacity.is_endless = TRUE;
    evo_thread_executor_serve(executor, NULL, 0, capacity, &worker.is_halted, dispatch, &worker);
    GHashTableIter each;
    gpointer request = NULL;
    g_hash_table_iter_init(&each, worker.requests);
    while (g_hash_table_iter_next(&each, &request, NULL)) {
        answer(request, (EvoAppetite){0});
    }
    g_hash_table_unref(worker.requests);
    g_async_queue_unref(worker.to_send);
    g_hash_table_unref(worker.objectives);
    return worker.message;
}

void evo_mpi_worker_serve(const EvoMpiPlace *place, EvoThreadCounter count_threads)
{
    guint threads = 0;
    for (EvoMessage *next = NULL;;) {
        g_autoptr(EvoMessage) message = next != NULL ? g_steal_pointer(&next) : evo_message_await();
        if (message->kind == EVO_MESSAGE_SETUP) {
            g_autofree char *stamp = evo_build_stamp();
            threads = count_threads(g_variant_get_uint32(message->content));
            evo_message_send(0, EVO_MESSAGE_READY, g_variant_new(EVO_READY_TYPE, threads, stamp));
        } else if (message->kind == EVO_MESSAGE_START) {
            next = play(message->content, threads, place->seat);
        } else if (message->kind == EVO_MESSAGE_END) {
            return;
        }
    }
}
