#include "evolver/exec/scheduler.h"

#include <math.h>

#include "evolver/evaluation/objectives.h"

enum {
    /* About 64 nano rounds. The simulator plays 32 side by side, and is slower with fewer. */
    LEAST_THREAD_JOB_TURNS = 40000,
    JOBS_PER_THREAD = 2, /* when all planners' batches are cut up, there are so many pieces */
    /* The largest job over the least. A batch ends only with its last job, and a job of ties takes
     * twice what was expected. */
    JOB_SIZE_RATIO = 25,
    LAST_STEP_TURNS = 4000000,
};

struct EvoClient {
    EvoPlanner *planner;
    EvoClient *parent;     /* that waits for it, or NULL */
    guint children;        /* that it waits for */
    double priority;       /* the planner's turns_left, as of when it last ran */
    double first_priority; /* the same when it began, or its parent did */
    EvoBatch batch;        /* holds no memory while the client waits to plan */
    guint handed_out;      /* bouts of the batch */
    guint played;          /* likewise */
    uint64_t rounds;       /* of the batch */
    uint64_t rounds_ready; /* in the bouts that are not yet handed out */
};

struct EvoScheduler {
    const atomic_bool *stop;
    GMutex lock; /* guards all below */
    GCond changed;
    GCond planned;
    gboolean has_planned;
    EvoCapacity capacity;
    EvoAppetite appetite;
    GHashTable *clients; /* the unfinished */
    double turns_left;   /* the sum of their priorities */
    double largest_batches[EVO_OBJECTIVE_KINDS];
    GSequence *to_plan;    /* EvoClient, most urgent first */
    GPtrArray *to_play;    /* EvoClient with bouts to hand out */
    GArray *given_back;    /* EvoJob */
    GPtrArray *to_absorb;  /* EvoClient */
    GArray *spare_batches; /* EvoBatch; a large population shares a few */
};

#define LOCK(scheduler)                                                                            \
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&(scheduler)->lock)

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

static void add_client(EvoScheduler *scheduler, EvoPlanner *planner, EvoClient *parent)
{
    EvoClient *client = g_new(EvoClient, 1);
    *client = (EvoClient){.planner = planner, .parent = parent};
    g_hash_table_add(scheduler->clients, client);
    await_planning(scheduler, client);
    client->first_priority = parent != NULL ? parent->first_priority : turns_left_of(client);
}

void evo_scheduler_add(EvoScheduler *scheduler, EvoPlanner *planner)
{
    LOCK(scheduler);
    add_client(scheduler, planner, NULL);
    g_cond_signal(&scheduler->changed);
}

EvoScheduler *evo_scheduler_new(EvoPlanner *const *planners, guint count,
                                const EvoCapacity *capacity, const atomic_bool *stop)
{
    EvoScheduler *scheduler = g_new(EvoScheduler, 1);
    *scheduler = (EvoScheduler){
        .stop = stop,
        .capacity = *capacity,
        .clients = g_hash_table_new_full(NULL, NULL, free_client, NULL),
        .given_back = g_array_new(FALSE, FALSE, sizeof(EvoJob)),
        .to_plan = g_sequence_new(NULL),
        .to_play = g_ptr_array_new(),
        .to_absorb = g_ptr_array_new(),
        .spare_batches = g_array_new(FALSE, FALSE, sizeof(EvoBatch)),
    };
    g_mutex_init(&scheduler->lock);
    g_cond_init(&scheduler->changed);
    g_cond_init(&scheduler->planned);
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
    g_cond_clear(&scheduler->planned);
    g_cond_clear(&scheduler->changed);
    g_mutex_clear(&scheduler->lock);
    g_free(scheduler);
}

const atomic_bool *evo_scheduler_stop(const EvoScheduler *scheduler)
{
    return scheduler->stop;
}

static double round_turns_of(const EvoClient *client)
{
    return MAX(client->batch.round_turns, 1);
}

static double ready_turns(const EvoClient *client)
{
    return (double)client->rounds_ready * round_turns_of(client);
}

/* The planner that is furthest behind plays first, so that all end together. A large one has the
 * longer chain of batches, so the root lets it get ahead while it can. One that has spent its turns
 * still has a step to end. */
static double lag(const EvoClient *client)
{
    return (client->priority + LAST_STEP_TURNS) / sqrt(client->first_priority + LAST_STEP_TURNS);
}

static double most_job_turns(const EvoScheduler *scheduler)
{
    return JOB_SIZE_RATIO * scheduler->capacity.least_job_turns;
}

/* The rounds in the client's next job. A planner's batches follow one another, so one that has much
 * of the remaining work must spread each batch over as large a share of the threads. The
 * pieces are equal, since shrinking ones end in many small jobs, which run slower on nano. */
static double job_rounds(const EvoScheduler *scheduler, const EvoClient *client)
{
    const double ready = (double)client->rounds_ready;
    const EvoCapacity *capacity = &scheduler->capacity;
    const double most = most_job_turns(scheduler) / round_turns_of(client);
    if (capacity->threads == 1) {
        return MIN(ready, most);
    }
    const double share =
        fmax(fmax(turns_left_of(client), ready_turns(client)) / MAX(scheduler->turns_left, 1),
             1.0 / g_hash_table_size(scheduler->clients));
    const double pieces = JOBS_PER_THREAD * capacity->threads * MIN(share, 1);
    const double least = capacity->least_job_turns / round_turns_of(client);
    const double size = fmin(fmax((double)client->rounds / MAX(pieces, 1), least), most);
    return ready / fmax(round(ready / size), 1);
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
    shorten(job, most_job_turns(scheduler) / job->round_turns, G_MAXUINT);
    rest->bouts += job->count;
    rest->count -= job->count;
    g_array_set_size(jobs, jobs->len - (rest->count == 0));
}

static gboolean awaits_device(const EvoScheduler *scheduler, const EvoClient *client)
{
    const EvoObjectiveKind kind = client->batch.objective->kind;
    return scheduler->capacity.device_first && client->handed_out == 0 &&
           (kind == EVO_DUELS || kind == EVO_ALONE);
}

static gboolean take_bouts(EvoScheduler *scheduler, EvoJob *job)
{
    if (scheduler->given_back->len > 0) {
        take_given_back(scheduler, job);
        return TRUE;
    }
    EvoClient *chosen = NULL;
    for (guint i = 0; i < scheduler->to_play->len; i++) {
        EvoClient *client = scheduler->to_play->pdata[i];
        if (!awaits_device(scheduler, client) && (chosen == NULL || lag(client) > lag(chosen))) {
            chosen = client;
        }
    }
    if (chosen != NULL) {
        hand_out(scheduler, chosen, job_rounds(scheduler, chosen), G_MAXUINT, job);
    }
    return chosen != NULL;
}

gboolean evo_scheduler_take_bouts(EvoScheduler *scheduler, EvoJob *job)
{
    LOCK(scheduler);
    return take_bouts(scheduler, job);
}

double evo_scheduler_largest_batch(EvoScheduler *scheduler, EvoObjectiveKind kind)
{
    LOCK(scheduler);
    const double largest = scheduler->largest_batches[kind];
    return scheduler->capacity.is_endless && largest > 0 ? INFINITY : largest;
}

/* The largest batch goes first, since its planner has longest to wait in any case. */
gboolean evo_scheduler_take_wide(EvoScheduler *scheduler, const EvoOrder *order, EvoJob *job)
{
    LOCK(scheduler);
    scheduler->capacity.is_wide = TRUE;
    scheduler->appetite = order->kind == EVO_DUELS ? order->appetite : scheduler->appetite;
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
        (double)chosen->batch.objective->rules.max_cycles * (order->kind == EVO_ALONE ? 1 : 2);
    const double spare = (time_left - longest * appetite->per_turn) * threads;
    if (spare <= 0) {
        return FALSE;
    }
    hand_out(scheduler, chosen, MIN(spare / round_turns_of(chosen), order->most_rounds),
             order->most_bouts, job);
    job->lane_turns = appetite->per_turn > 0 ? time_left / appetite->per_turn : INFINITY;
    /* The rest of its batch may have been kept from the threads. */
    g_cond_signal(&scheduler->changed);
    return TRUE;
}

void evo_scheduler_give_back(EvoScheduler *scheduler, const EvoJob *job)
{
    LOCK(scheduler);
    g_array_append_val(scheduler->given_back, *job);
    g_cond_signal(&scheduler->changed);
}

EvoAppetite evo_scheduler_appetite(EvoScheduler *scheduler)
{
    LOCK(scheduler);
    return scheduler->appetite;
}

void evo_scheduler_narrow(EvoScheduler *scheduler)
{
    LOCK(scheduler);
    scheduler->capacity.is_wide = scheduler->capacity.device_first = FALSE;
    scheduler->appetite = (EvoAppetite){0};
    g_cond_signal(&scheduler->changed);
}

gboolean evo_scheduler_is_wide(const EvoScheduler *scheduler)
{
    return scheduler->capacity.is_wide;
}

gboolean evo_scheduler_take(EvoScheduler *scheduler, EvoJob *job)
{
    if (scheduler->to_absorb->len > 0) {
        *job = (EvoJob){
            .kind = EVO_JOB_ABSORB,
            .client = g_ptr_array_steal_index(scheduler->to_absorb, scheduler->to_absorb->len - 1)};
        return TRUE;
    }
    /* Planning ahead of need would only hold memory, and push batches out of the caches. */
    const gboolean has_enough =
        !scheduler->capacity.is_wide && scheduler->to_play->len > scheduler->capacity.reserve;
    GSequenceIter *first = g_sequence_get_begin_iter(scheduler->to_plan);
    if (g_sequence_iter_is_end(first) || has_enough) {
        return take_bouts(scheduler, job);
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
            client->rounds += client->batch.bouts[i].rounds;
        }
        client->rounds_ready = client->rounds;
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
    *client = (EvoClient){.planner = client->planner,
                          .parent = client->parent,
                          .first_priority = client->first_priority};
}

static void await_children(EvoScheduler *scheduler, EvoClient *client)
{
    const GPtrArray *children = g_steal_pointer(&client->batch.children);
    give_up_batch(scheduler, client);
    client->children = children->len;
    for (guint i = 0; i < children->len; i++) {
        add_client(scheduler, children->pdata[i], client);
    }
}

static void remove_client(EvoScheduler *scheduler, EvoClient *client)
{
    give_up_batch(scheduler, client);
    if (client->parent != NULL && --client->parent->children == 0) {
        await_planning(scheduler, client->parent);
    }
    g_hash_table_remove(scheduler->clients, client);
}

static void finish(EvoScheduler *scheduler, const EvoJob *job)
{
    EvoClient *client = job->client;
    switch (job->kind) {
    case EVO_JOB_PLAN:
        if (client->batch.count > 0) {
            g_ptr_array_add(scheduler->to_play, client);
            double *largest = &scheduler->largest_batches[client->batch.objective->kind];
            *largest = MAX(*largest, ready_turns(client));
        } else if (client->batch.children != NULL) {
            await_children(scheduler, client);
        } else {
            remove_client(scheduler, client);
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

void evo_scheduler_finish(EvoScheduler *scheduler, const EvoJob *job)
{
    LOCK(scheduler);
    finish(scheduler, job);
    g_cond_signal(&scheduler->changed);
}

gboolean evo_scheduler_is_done(const EvoScheduler *scheduler)
{
    return g_hash_table_size(scheduler->clients) == 0 && !scheduler->capacity.is_endless;
}

/* Called with the lock held. Nothing signals a stop, so whoever sees it wakes the others. */
static gboolean is_closed(EvoScheduler *scheduler)
{
    const gboolean closed = evo_scheduler_is_done(scheduler) || atomic_load(scheduler->stop);
    if (closed) {
        g_cond_broadcast(&scheduler->changed);
        g_cond_signal(&scheduler->planned);
    }
    return closed;
}

gboolean evo_scheduler_is_closed(EvoScheduler *scheduler)
{
    LOCK(scheduler);
    return is_closed(scheduler);
}

void evo_scheduler_serve(EvoScheduler *scheduler, MarsSimulator *simulator)
{
    LOCK(scheduler);
    while (!is_closed(scheduler)) {
        EvoJob job;
        if (!evo_scheduler_take(scheduler, &job)) {
            g_cond_wait(&scheduler->changed, &scheduler->lock);
            continue;
        }
        /* There may be more. Each thread that finds a job wakes one other, so that idle threads do
         * not all rush for the lock at once. */
        g_cond_signal(&scheduler->changed);
        g_mutex_unlock(&scheduler->lock);
        evo_job_do(&job, simulator, scheduler->stop);
        g_mutex_lock(&scheduler->lock);
        if (!atomic_load(scheduler->stop)) {
            finish(scheduler, &job);
        }
        if (job.kind == EVO_JOB_PLAN && !scheduler->has_planned) {
            scheduler->has_planned = TRUE;
            g_cond_signal(&scheduler->planned);
        }
    }
}

void evo_scheduler_await_batch(EvoScheduler *scheduler, gint64 microseconds)
{
    LOCK(scheduler);
    if (!scheduler->has_planned && !is_closed(scheduler)) {
        g_cond_wait_until(&scheduler->planned, &scheduler->lock,
                          g_get_monotonic_time() + microseconds);
    }
    scheduler->has_planned = FALSE;
}
