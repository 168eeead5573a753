#include "evolver/exec/scheduler.h"

#include <math.h>

#include "evolver/evaluation/alone.h"
#include "evolver/evaluation/duels.h"

enum {
    /* About 64 nano rounds. The simulator plays 32 side by side, and is slower with fewer. */
    LEAST_THREAD_JOB_TURNS = 40000,
    JOBS_PER_THREAD = 2, /* when all planners' batches are cut up, there are so many pieces */
    /* Beside a device, which would play a larger job sooner. About ten milliseconds. */
    MOST_THREAD_JOB_TURNS = 4000000,
};

struct EvoClient {
    EvoPlanner *planner;
    gboolean plays;        /* it asks for bouts, and does not only breed */
    double priority;       /* the planner's turns_left, as of when it last ran */
    EvoBatch batch;        /* holds no memory while the client waits to plan */
    guint handed_out;      /* bouts of the batch */
    guint played;          /* likewise */
    uint64_t rounds_ready; /* in the bouts that are not yet handed out */
};

struct EvoScheduler {
    EvoCapacity capacity;
    GHashTable *clients;       /* the unfinished */
    guint playing;             /* those that play */
    double turns_left;         /* the sum of their priorities */
    double largest_batches[2]; /* of duels, and of runs alone */
    GSequence *to_plan;        /* EvoClient, most urgent first */
    GPtrArray *to_play;        /* EvoClient with bouts to hand out */
    GArray *given_back;        /* EvoJob */
    GPtrArray *to_absorb;      /* EvoClient */
    GArray *spare_batches;     /* EvoBatch; a large population shares a few */
};

EvoCapacity evo_capacity_of_threads(guint threads)
{
    return (EvoCapacity){
        .threads = threads, .reserve = threads / 2, .least_job_turns = LEAST_THREAD_JOB_TURNS};
}

static gint by_urgency(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    const double one = ((const EvoClient *)a)->priority;
    const double two = ((const EvoClient *)b)->priority;
    return (one < two) - (one > two);
}

/* An infinite priority says only that the planner comes first. */
static double turns_left_of(const EvoClient *client)
{
    return isfinite(client->priority) ? MAX(client->priority, 0) : 0;
}

static void await_planning(EvoScheduler *scheduler, EvoClient *client)
{
    client->priority = client->planner->turns_left;
    scheduler->turns_left += turns_left_of(client);
    g_sequence_insert_sorted(scheduler->to_plan, client, by_urgency, NULL);
}

static void free_client(gpointer client)
{
    evo_batch_clear(&((EvoClient *)client)->batch);
    g_free(client);
}

void evo_scheduler_add(EvoScheduler *scheduler, EvoPlanner *planner)
{
    EvoClient *client = g_new(EvoClient, 1);
    *client = (EvoClient){.planner = planner, .plays = planner->absorb != NULL};
    g_hash_table_add(scheduler->clients, client);
    scheduler->playing += client->plays;
    await_planning(scheduler, client);
}

EvoCapacity *evo_scheduler_capacity(EvoScheduler *scheduler)
{
    return &scheduler->capacity;
}

EvoScheduler *evo_scheduler_new(EvoPlanner *const *planners, guint count,
                                const EvoCapacity *capacity)
{
    EvoScheduler *scheduler = g_new(EvoScheduler, 1);
    *scheduler = (EvoScheduler){
        .capacity = *capacity,
        .clients = g_hash_table_new_full(NULL, NULL, free_client, NULL),
        .given_back = g_array_new(FALSE, FALSE, sizeof(EvoJob)),
        .to_plan = g_sequence_new(NULL),
        .to_play = g_ptr_array_new(),
        .to_absorb = g_ptr_array_new(),
        .spare_batches = g_array_new(FALSE, FALSE, sizeof(EvoBatch)),
    };
    for (guint i = 0; i < count; i++) {
        evo_scheduler_add(scheduler, planners[i]);
    }
    return scheduler;
}

void evo_scheduler_free(EvoScheduler *scheduler)
{
    for (guint i = 0; i < scheduler->spare_batches->len; i++) {
        evo_batch_clear(&g_array_index(scheduler->spare_batches, EvoBatch, i));
    }
    g_array_unref(scheduler->spare_batches);
    g_ptr_array_unref(scheduler->to_absorb);
    g_ptr_array_unref(scheduler->to_play);
    g_sequence_free(scheduler->to_plan);
    g_array_unref(scheduler->given_back);
    g_hash_table_unref(scheduler->clients);
    g_free(scheduler);
}

static double round_turns_of(const EvoClient *client)
{
    return MAX(client->batch.round_turns, 1);
}

static double ready_turns(const EvoClient *client)
{
    return (double)client->rounds_ready * round_turns_of(client);
}

/* The rounds in the client's next job. A planner's batches follow one another, so one that has much
 * of the remaining work must spread each batch over as large a share of the threads. */
static double job_rounds(const EvoScheduler *scheduler, const EvoClient *client)
{
    const double ready = (double)client->rounds_ready;
    const EvoCapacity *capacity = &scheduler->capacity;
    const double most =
        capacity->is_wide ? MOST_THREAD_JOB_TURNS / round_turns_of(client) : INFINITY;
    if (capacity->threads == 1) {
        return MIN(ready, most);
    }
    const double share = MAX(turns_left_of(client) / MAX(scheduler->turns_left, 1),
                             1.0 / MAX(scheduler->playing, 1));
    const double pieces = JOBS_PER_THREAD * capacity->threads * MIN(share, 1);
    const double least = capacity->least_job_turns / round_turns_of(client);
    return MIN(ready < 1.5 * least ? ready : MAX(ready / MAX(pieces, 1), least), most);
}

/* Shortens the job to the bouts that reach either limit, and returns their rounds. */
static uint64_t shorten(EvoJob *job, double most_rounds, guint most_bouts)
{
    guint end = 0;
    uint64_t rounds = 0;
    do {
        rounds += job->bouts[end++].rounds;
    } while (end < job->count &&
             (((double)rounds < most_rounds && end < most_bouts) || job->bouts[end].follows));
    job->count = end;
    return rounds;
}

static void hand_out(EvoScheduler *scheduler, EvoClient *client, double most_rounds,
                     guint most_bouts, EvoJob *job)
{
    const EvoBatch *batch = &client->batch;
    *job = (EvoJob){.kind = EVO_JOB_PLAY,
                    .client = client,
                    .objective = batch->objective,
                    .bouts = &batch->bouts[client->handed_out],
                    .count = batch->count - client->handed_out,
                    .round_turns = round_turns_of(client)};
    client->rounds_ready -= shorten(job, most_rounds, most_bouts);
    client->handed_out += job->count;
    if (client->handed_out == batch->count) {
        g_ptr_array_remove(scheduler->to_play, client);
    }
}

static void take_given_back(EvoScheduler *scheduler, EvoJob *job)
{
    GArray *jobs = scheduler->given_back;
    EvoJob *rest = &g_array_index(jobs, EvoJob, jobs->len - 1);
    *job = *rest;
    shorten(job, MOST_THREAD_JOB_TURNS / job->round_turns, G_MAXUINT);
    rest->bouts += job->count;
    rest->count -= job->count;
    g_array_set_size(jobs, jobs->len - (rest->count == 0));
}

static gboolean suits_device(const EvoClient *client)
{
    const EvoObjectiveKind *kind = client->batch.objective->kind;
    return kind == &evo_duels || kind == &evo_alone;
}

static gboolean awaits_device(const EvoScheduler *scheduler, const EvoClient *client)
{
    return scheduler->capacity.device_first && client->handed_out == 0 && suits_device(client);
}

gboolean evo_scheduler_take_bouts(EvoScheduler *scheduler, EvoJob *job)
{
    if (scheduler->given_back->len > 0) {
        take_given_back(scheduler, job);
        return TRUE;
    }
    EvoClient *chosen = NULL;
    for (guint i = 0; i < scheduler->to_play->len; i++) {
        EvoClient *client = scheduler->to_play->pdata[i];
        if (!awaits_device(scheduler, client) &&
            (chosen == NULL || by_urgency(client, chosen, NULL) < 0)) {
            chosen = client;
        }
    }
    if (chosen != NULL) {
        hand_out(scheduler, chosen, job_rounds(scheduler, chosen), G_MAXUINT, job);
    }
    return chosen != NULL;
}

double evo_scheduler_largest_batch(const EvoScheduler *scheduler, const EvoObjectiveKind *kind)
{
    const double largest = scheduler->largest_batches[kind == &evo_alone];
    return scheduler->capacity.is_endless && largest > 0 ? INFINITY : largest;
}

/* The largest batch goes first, since its planner has longest to wait in any case. */
gboolean evo_scheduler_take_wide(EvoScheduler *scheduler, const EvoOrder *order, EvoJob *job)
{
    scheduler->capacity.is_wide = TRUE;
    double backlog = 0;
    EvoClient *chosen = NULL;
    for (guint i = 0; i < scheduler->to_play->len; i++) {
        EvoClient *client = scheduler->to_play->pdata[i];
        backlog += ready_turns(client);
        if (client->batch.objective->kind == order->kind &&
            (chosen == NULL || ready_turns(client) > ready_turns(chosen))) {
            chosen = client;
        }
    }
    if (chosen == NULL) {
        return FALSE;
    }
    const EvoAppetite *appetite = &order->appetite;
    const double threads = scheduler->capacity.threads;
    const double time_left = backlog / threads - appetite->per_launch;
    const double longest =
        (double)chosen->batch.objective->rules.max_cycles * (order->kind == &evo_alone ? 1 : 2);
    const double spare = (time_left - longest * appetite->per_turn) * threads;
    if (spare <= 0) {
        return FALSE;
    }
    hand_out(scheduler, chosen, MIN(spare / round_turns_of(chosen), order->most_rounds),
             order->most_bouts, job);
    job->lane_turns = appetite->per_turn > 0 ? time_left / appetite->per_turn : INFINITY;
    return TRUE;
}

void evo_scheduler_give_back(EvoScheduler *scheduler, const EvoJob *job)
{
    g_array_append_val(scheduler->given_back, *job);
}

/* Planning ahead of need would only hold memory, and push batches out of the caches. */
static gboolean should_plan(const EvoScheduler *scheduler, const EvoClient *next)
{
    double jobs = 0;
    gboolean is_most_urgent = TRUE;
    for (guint i = 0; i < scheduler->to_play->len; i++) {
        const EvoClient *client = scheduler->to_play->pdata[i];
        jobs += (double)client->rounds_ready / job_rounds(scheduler, client);
        is_most_urgent &= next->priority > client->priority;
    }
    return jobs < scheduler->capacity.reserve || is_most_urgent;
}

gboolean evo_scheduler_take(EvoScheduler *scheduler, EvoJob *job)
{
    if (scheduler->to_absorb->len > 0) {
        *job = (EvoJob){
            .kind = EVO_JOB_ABSORB,
            .client = g_ptr_array_steal_index(scheduler->to_absorb, scheduler->to_absorb->len - 1)};
        return TRUE;
    }
    GSequenceIter *first = g_sequence_get_begin_iter(scheduler->to_plan);
    if (g_sequence_iter_is_end(first) ||
        !(scheduler->capacity.is_wide || should_plan(scheduler, g_sequence_get(first)))) {
        return evo_scheduler_take_bouts(scheduler, job);
    }
    *job = (EvoJob){.kind = EVO_JOB_PLAN, .client = g_sequence_get(first)};
    g_sequence_remove(first);
    GArray *spare = scheduler->spare_batches;
    if (spare->len > 0) {
        job->client->batch = g_array_index(spare, EvoBatch, spare->len - 1);
        g_array_set_size(spare, spare->len - 1);
    }
    job->client->batch.is_wide = scheduler->capacity.is_wide;
    return TRUE;
}

void evo_job_do(const EvoJob *job, MarsSimulator *simulator, const atomic_bool *stop)
{
    EvoClient *client = job->client;
    switch (job->kind) {
    case EVO_JOB_PLAN:
        client->planner->plan(client->planner, &client->batch);
        for (guint i = 0; i < client->batch.count; i++) {
            client->rounds_ready += client->batch.bouts[i].rounds;
        }
        break;
    case EVO_JOB_PLAY:
        evo_objective_play(job->objective, simulator, job->bouts, job->count, stop);
        break;
    case EVO_JOB_ABSORB:
        client->planner->absorb(client->planner, &client->batch);
        evo_batch_empty(&client->batch);
        break;
    }
}

static void give_up_batch(EvoScheduler *scheduler, EvoClient *client)
{
    g_array_append_val(scheduler->spare_batches, client->batch);
    scheduler->turns_left -= turns_left_of(client);
    *client = (EvoClient){.planner = client->planner, .plays = client->plays};
}

void evo_scheduler_finish(EvoScheduler *scheduler, const EvoJob *job)
{
    EvoClient *client = job->client;
    switch (job->kind) {
    case EVO_JOB_PLAN:
        if (client->batch.count > 0) {
            g_ptr_array_add(scheduler->to_play, client);
            double *largest =
                &scheduler->largest_batches[client->batch.objective->kind == &evo_alone];
            *largest = suits_device(client) ? MAX(*largest, ready_turns(client)) : *largest;
        } else {
            give_up_batch(scheduler, client);
            scheduler->playing -= client->plays;
            g_hash_table_remove(scheduler->clients, client);
        }
        break;
    case EVO_JOB_PLAY:
        client->played += job->count;
        if (client->played == client->batch.count) {
            g_ptr_array_add(scheduler->to_absorb, client);
        }
        break;
    case EVO_JOB_ABSORB:
        give_up_batch(scheduler, client);
        await_planning(scheduler, client);
        break;
    }
}

gboolean evo_scheduler_is_done(const EvoScheduler *scheduler)
{
    return g_hash_table_size(scheduler->clients) == 0 && !scheduler->capacity.is_endless;
}
