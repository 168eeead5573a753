/* Rank 0 runs the search and deals each generation's jobs to whichever rank is idle, itself
 * included. A reply depends only on its request, so the deal has no bearing on the result. */
#include <stdlib.h>

#include "evolver/base/error.h"
#include "evolver/run/deal.h"
#include "evolver/run/foreman.h"
#include "evolver/run/hand.h"
#include "evolver/run/machine.h"
#include "evolver/run/signals.h"
#include "evolver/run/transport.h"
#include "evolver/run/watch.h"

/* How long a reply may lie unread while rank 0's own threads are busy. */
enum { POLL_MICROSECONDS = 1000 };

typedef struct {
    guint threads;
    guint first; /* of the jobs that it holds */
    guint count; /* 0 when it is idle */
} Rank;

struct EvoTransport {
    EvoForeman *foreman;
    Rank *ranks;
    guint busy;        /* ranks, this one included */
    gint64 last_batch; /* the monotonic time when it ended; 0 before the first */
    EvoTraffic traffic;
};

/* One generation's jobs. */
typedef struct {
    EvoJob *jobs;
    guint count;
    guint dealt;
    const atomic_bool *stop;
} Batch;

static EvoPlace place;

/* Runs at exit, since --help leaves that way too. */
static void leave(void)
{
    if (place.rank == 0) {
        evo_mail_send_all(EVO_MAIL_DISMISSAL, NULL);
    }
    evo_mail_close();
}

gboolean evo_transport_join(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char **argv, GError **error)
{
    place = evo_mail_open();
    atexit(leave);
    if (place.ranks == 1 && evo_launched_ranks() > 1) {
        return evo_fail(error, EVO_ERROR_FAILED,
                        "started as one of %u ranks, but Open MPI finds no others; use Open MPI's "
                        "mpirun or 'srun --mpi=pmix', or set REDBREED_MPI=0 for separate runs",
                        evo_launched_ranks());
    }
    if (place.rank == 0) {
        return TRUE;
    }
    /* A batch queue signals every rank, and only rank 0 may decide to stop. */
    evo_signals_catch();
    evo_hand_serve(&place);
    exit(EXIT_SUCCESS); /* NOLINT(concurrency-mt-unsafe): our other threads have ended */
}

static gboolean brief_ranks(EvoTransport *transport, const EvoProblem *problem, guint threads,
                            GError **error)
{
    g_autofree char *stamp = evo_build_stamp();
    g_autoptr(GVariant) briefing = g_variant_ref_sink(
        g_variant_new(EVO_BRIEFING_TYPE, stamp, threads, evo_problem_encode(problem)));
    evo_mail_send_all(EVO_MAIL_PROBLEM, briefing);
    gboolean ready = TRUE;
    for (guint answers = 1; answers < place.ranks; answers++) {
        g_autoptr(EvoLetter) letter = evo_mail_await();
        Rank *rank = &transport->ranks[letter->sender];
        const char *fault = NULL;
        g_variant_get(letter->content, "(u&s)", &rank->threads, &fault);
        transport->traffic.threads += rank->threads;
        if (ready && rank->threads == 0) {
            ready =
                evo_fail(error, EVO_ERROR_FAILED, "rank %u cannot work: %s", letter->sender, fault);
        }
    }
    return ready;
}

EvoTransport *evo_transport_new(const EvoProblem *problem, guint threads, GError **error)
{
    g_autoptr(EvoTransport) transport = g_new0(EvoTransport, 1);
    const guint own = evo_machine_threads(threads, place.neighbours);
    transport->ranks = g_new0(Rank, place.ranks);
    transport->ranks[0].threads = own;
    transport->traffic = (EvoTraffic){.ranks = place.ranks, .threads = own};
    transport->foreman = evo_foreman_new(problem, own, error);
    return transport->foreman != NULL && brief_ranks(transport, problem, threads, error)
               ? g_steal_pointer(&transport)
               : NULL;
}

/* The answers to a halt are read only now, so that a dead rank cannot hold up the last save. */
void evo_transport_free(EvoTransport *transport)
{
    for (; transport->busy > 0; transport->busy--) {
        evo_letter_free(evo_mail_await());
    }
    g_clear_pointer(&transport->foreman, evo_foreman_free);
    g_free(transport->ranks);
    g_free(transport);
}

static void send_jobs(EvoTransport *transport, guint rank, const EvoJob *jobs, guint count)
{
    GVariantBuilder requests;
    g_variant_builder_init(&requests, G_VARIANT_TYPE("av"));
    for (guint i = 0; i < count; i++) {
        g_variant_builder_add(&requests, "v", jobs[i].request);
    }
    transport->traffic.sent += evo_mail_send(rank, EVO_MAIL_JOBS, g_variant_builder_end(&requests));
    transport->traffic.messages++;
    transport->traffic.jobs += count;
}

static void deal_to(EvoTransport *transport, Batch *batch, guint number)
{
    Rank *rank = &transport->ranks[number];
    if (batch->dealt == batch->count || atomic_load(batch->stop)) {
        return;
    }
    EvoJob *jobs = &batch->jobs[batch->dealt];
    rank->first = batch->dealt;
    rank->count =
        evo_deal(jobs, batch->count - batch->dealt, rank->threads, transport->traffic.threads);
    batch->dealt += rank->count;
    transport->traffic.all_jobs += rank->count;
    transport->busy++;
    if (number == 0) {
        evo_foreman_start(transport->foreman, jobs, rank->count, batch->stop);
    } else {
        send_jobs(transport, number, jobs, rank->count);
    }
}

static void relieve(EvoTransport *transport, Batch *batch, guint number)
{
    transport->ranks[number].count = 0;
    transport->busy--;
    deal_to(transport, batch, number);
}

static void take_replies(EvoTransport *transport, Batch *batch, const EvoLetter *letter)
{
    const Rank *rank = &transport->ranks[letter->sender];
    g_assert(letter->kind == EVO_MAIL_REPLIES);
    g_assert(g_variant_n_children(letter->content) == rank->count);
    for (guint i = 0; i < rank->count; i++) {
        g_variant_get_child(letter->content, i, "v", &batch->jobs[rank->first + i].reply);
    }
    transport->traffic.messages++;
    transport->traffic.received += letter->size;
    relieve(transport, batch, letter->sender);
}

static void halt_ranks(EvoTransport *transport, Batch *batch)
{
    for (guint number = 1; number < place.ranks; number++) {
        if (transport->ranks[number].count > 0) {
            evo_mail_send(number, EVO_MAIL_HALT, NULL);
        }
    }
    while (transport->ranks[0].count > 0) {
        if (evo_foreman_wait(transport->foreman, G_TIME_SPAN_SECOND)) {
            relieve(transport, batch, 0);
        }
    }
}

gboolean evo_transport_run(EvoTransport *transport, EvoJob *jobs, guint count,
                           const atomic_bool *stop)
{
    Batch batch = {.jobs = jobs, .count = count, .stop = stop};
    transport->traffic.alone +=
        transport->last_batch > 0 ? evo_seconds_since(transport->last_batch) : 0;
    /* Rank 0 comes last: if there are too few jobs to go round, it has other things to do. */
    for (guint number = place.ranks; number-- > 0;) {
        deal_to(transport, &batch, number);
    }
    gint64 quiet_since = g_get_monotonic_time();
    while (transport->busy > 0 && !atomic_load(stop)) {
        g_autoptr(EvoLetter) letter = evo_mail_check();
        if (letter != NULL) {
            take_replies(transport, &batch, letter);
        } else if (transport->ranks[0].count == 0) {
            evo_mail_pause(quiet_since);
            continue;
        } else if (evo_foreman_wait(transport->foreman, POLL_MICROSECONDS)) {
            relieve(transport, &batch, 0);
        }
        quiet_since = g_get_monotonic_time();
    }
    if (atomic_load(stop)) {
        halt_ranks(transport, &batch);
        return FALSE;
    }
    transport->last_batch = g_get_monotonic_time();
    return TRUE;
}

EvoTraffic evo_transport_traffic(const EvoTransport *transport)
{
    return transport->traffic;
}
