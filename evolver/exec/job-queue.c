#include "evolver/exec/job-queue.h"

#include "evolver/evaluation/duels.h"

struct EvoJobQueue {
    const atomic_bool *stop;
    GMutex lock; /* guards all below */
    GCond changed;
    GCond planned;
    gboolean has_planned;
    EvoAppetite appetite;
    EvoScheduler *scheduler;
};

#define LOCK(queue)                                                                                \
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&(queue)->lock)

EvoJobQueue *evo_job_queue_new(EvoPlanner *const *planners, guint count,
                               const EvoCapacity *capacity, const atomic_bool *stop)
{
    EvoJobQueue *queue = g_new0(EvoJobQueue, 1);
    queue->stop = stop;
    queue->scheduler = evo_scheduler_new(planners, count, capacity);
    g_mutex_init(&queue->lock);
    g_cond_init(&queue->changed);
    g_cond_init(&queue->planned);
    return queue;
}

void evo_job_queue_free(EvoJobQueue *queue)
{
    g_cond_clear(&queue->planned);
    g_cond_clear(&queue->changed);
    g_mutex_clear(&queue->lock);
    evo_scheduler_free(queue->scheduler);
    g_free(queue);
}

/* Called with the lock held. Nothing signals a stop, so whoever sees it wakes the others. */
static gboolean is_closed(EvoJobQueue *queue)
{
    const gboolean closed = evo_scheduler_is_done(queue->scheduler) || atomic_load(queue->stop);
    if (closed) {
        g_cond_broadcast(&queue->changed);
        g_cond_signal(&queue->planned);
    }
    return closed;
}

void evo_job_queue_serve(EvoJobQueue *queue, MarsSimulator *simulator)
{
    LOCK(queue);
    while (!is_closed(queue)) {
        EvoJob job;
        if (!evo_scheduler_take(queue->scheduler, &job)) {
            g_cond_wait(&queue->changed, &queue->lock);
            continue;
        }
        /* There may be more. Each thread that finds a job wakes one other, so that idle threads do
         * not all rush for the lock at once. */
        g_cond_signal(&queue->changed);
        g_mutex_unlock(&queue->lock);
        evo_job_do(&job, simulator, queue->stop);
        g_mutex_lock(&queue->lock);
        if (!atomic_load(queue->stop)) {
            evo_scheduler_finish(queue->scheduler, &job);
        }
        if (job.kind == EVO_JOB_PLAN && !queue->has_planned) {
            queue->has_planned = TRUE;
            g_cond_signal(&queue->planned);
        }
    }
}

void evo_job_queue_add(EvoJobQueue *queue, EvoPlanner *planner)
{
    LOCK(queue);
    evo_scheduler_add(queue->scheduler, planner);
    g_cond_signal(&queue->changed);
}

gboolean evo_job_queue_take_bouts(EvoJobQueue *queue, EvoJob *job)
{
    LOCK(queue);
    return evo_scheduler_take_bouts(queue->scheduler, job);
}

gboolean evo_job_queue_take_wide(EvoJobQueue *queue, const EvoOrder *order, EvoJob *job)
{
    LOCK(queue);
    if (order->kind == &evo_duels) {
        queue->appetite = order->appetite;
    }
    const gboolean is_taken = evo_scheduler_take_wide(queue->scheduler, order, job);
    if (is_taken) {
        g_cond_signal(
            &queue->changed); /* the rest of its batch may have been kept from the threads */
    }
    return is_taken;
}

void evo_job_queue_give_back(EvoJobQueue *queue, const EvoJob *job)
{
    LOCK(queue);
    evo_scheduler_give_back(queue->scheduler, job);
    g_cond_signal(&queue->changed);
}

void evo_job_queue_finish(EvoJobQueue *queue, const EvoJob *job)
{
    LOCK(queue);
    evo_scheduler_finish(queue->scheduler, job);
    g_cond_signal(&queue->changed);
}

double evo_job_queue_largest_batch(EvoJobQueue *queue, const EvoObjectiveKind *kind)
{
    LOCK(queue);
    return evo_scheduler_largest_batch(queue->scheduler, kind);
}

void evo_job_queue_await_batch(EvoJobQueue *queue, gint64 microseconds)
{
    LOCK(queue);
    if (!queue->has_planned && !is_closed(queue)) {
        g_cond_wait_until(&queue->planned, &queue->lock, g_get_monotonic_time() + microseconds);
    }
    queue->has_planned = FALSE;
}

EvoAppetite evo_job_queue_appetite(EvoJobQueue *queue)
{
    LOCK(queue);
    return queue->appetite;
}

void evo_job_queue_narrow(EvoJobQueue *queue)
{
    LOCK(queue);
    EvoCapacity *capacity = evo_scheduler_capacity(queue->scheduler);
    capacity->is_wide = capacity->device_first = FALSE;
    queue->appetite = (EvoAppetite){0};
    g_cond_signal(&queue->changed);
}

gboolean evo_job_queue_is_wide(EvoJobQueue *queue)
{
    LOCK(queue);
    return evo_scheduler_capacity(queue->scheduler)->is_wide;
}

gboolean evo_job_queue_is_closed(EvoJobQueue *queue)
{
    LOCK(queue);
    return is_closed(queue);
}

gboolean evo_job_queue_is_done(EvoJobQueue *queue)
{
    LOCK(queue);
    return evo_scheduler_is_done(queue->scheduler);
}

const atomic_bool *evo_job_queue_stop(const EvoJobQueue *queue)
{
    return queue->stop;
}
