#include "evolver/exec/mpi-worker.h"

#include <pthread.h>
#include <stdbool.h>

#include "evolver/base/channel.h"
#include "evolver/base/codec.h"
#include "evolver/evaluation/alone.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/exec/mpi-job.h"
#include "evolver/exec/mpi-message.h"

enum { STAMP_DIGITS = 12 };

typedef struct {
    GArray *threads;        /* pthread_t */
    EvoChannel *to_play;    /* Request */
    EvoChannel *to_send;    /* Request, with its results */
    GHashTable *objectives; /* EvoObjective, by the number that rank 0 gave it */
    atomic_bool is_halted;
} Worker;

typedef struct {
    uint32_t ticket;
    EvoObjective *objective;
    GVariant *bouts;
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
    g_clear_pointer(&request->results, g_variant_unref);
    g_free(request);
}

static void play(const Worker *worker, MarsSimulator *simulator, Request *request)
{
    const EvoObjective *objective = request->objective;
    g_auto(EvoBatch) batch = {.objective = objective};
    g_autoptr(GPtrArray) fighters G_GNUC_UNUSED = evo_bouts_decode(request->bouts, &batch);
    g_autofree EvoBehaviour *behaviours =
        g_new0(EvoBehaviour, objective->kind == &evo_alone ? batch.count : 0);
    for (guint i = 0; behaviours != NULL && i < batch.count; i++) {
        batch.bouts[i].behaviour = &behaviours[i];
    }
    if (!atomic_load(&worker->is_halted)) {
        evo_objective_play(objective, simulator, batch.bouts, batch.count, &worker->is_halted);
    }
    GVariant *results = g_variant_new(EVO_RESULTS_TYPE, request->ticket,
                                      evo_results_encode(batch.bouts, batch.count));
    request->results = evo_variant_flatten(g_variant_ref_sink(results));
}

static void *play_requests(void *data)
{
    const Worker *worker = data;
    g_autoptr(MarsSimulator) simulator = NULL;
    Request *request = NULL;
    while ((request = evo_channel_pop(worker->to_play)) != NULL) {
        simulator = simulator != NULL ? simulator : mars_simulator_new(&request->objective->rules);
        play(worker, simulator, request);
        evo_channel_push(worker->to_send, request);
    }
    return NULL;
}

/* If the system refuses a thread, rank 0 is told of fewer, and sends less work. */
static void answer_setup(Worker *worker, GVariant *setup, EvoThreadCounter count_threads)
{
    const guint wanted = count_threads(g_variant_get_uint32(setup));
    pthread_t thread = 0;
    while (worker->threads->len < wanted &&
           pthread_create(&thread, NULL, play_requests, worker) == 0) {
        g_array_append_val(worker->threads, thread);
    }
    g_autofree char *stamp = evo_build_stamp();
    evo_message_send(0, EVO_MESSAGE_READY,
                     g_variant_new(EVO_READY_TYPE, worker->threads->len, stamp));
}

static void start_job(Worker *worker, GVariant *job)
{
    Request *request = g_new0(Request, 1);
    guint32 number = 0;
    g_autoptr(GVariant) definition = NULL;
    g_variant_get(job, EVO_JOB_TYPE, &request->ticket, &number, &definition, &request->bouts);
    if (definition != NULL) {
        g_hash_table_insert(worker->objectives, GUINT_TO_POINTER(number),
                            evo_objective_decode(definition));
    }
    request->objective =
        evo_objective_ref(g_hash_table_lookup(worker->objectives, GUINT_TO_POINTER(number)));
    evo_channel_push(worker->to_play, request);
}

/* Sends results as they come, until a message does. */
static EvoMessage *await_message(const Worker *worker)
{
    for (gint64 since = g_get_monotonic_time();;) {
        EvoMessage *message = evo_message_check();
        if (message != NULL) {
            return message;
        }
        Request *played =
            evo_channel_pop_within(worker->to_send, (gint64)evo_message_poll_interval(since));
        if (played != NULL) {
            evo_message_send(0, EVO_MESSAGE_RESULTS, played->results);
            free_request(played);
            since = g_get_monotonic_time();
        }
    }
}

void evo_mpi_worker_serve(EvoThreadCounter count_threads)
{
    Worker worker = {
        .threads = g_array_new(FALSE, FALSE, sizeof(pthread_t)),
        .to_play = evo_channel_new(),
        .to_send = evo_channel_new(),
        .objectives = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)evo_objective_unref),
    };
    for (gboolean is_ended = FALSE; !is_ended;) {
        g_autoptr(EvoMessage) message = await_message(&worker);
        if (message->kind == EVO_MESSAGE_SETUP) {
            answer_setup(&worker, message->content, count_threads);
        } else if (message->kind == EVO_MESSAGE_JOB) {
            start_job(&worker, message->content);
        } else {
            atomic_store(&worker.is_halted, true);
            is_ended = message->kind == EVO_MESSAGE_END;
        }
    }
    evo_channel_close(worker.to_play);
    for (guint i = 0; i < worker.threads->len; i++) {
        pthread_join(g_array_index(worker.threads, pthread_t, i), NULL);
    }
    evo_channel_free(worker.to_play, free_request);
    evo_channel_free(worker.to_send, free_request);
    g_hash_table_unref(worker.objectives);
    g_array_unref(worker.threads);
}
