#include "evolver/run/monitor.h"

#include <math.h>
#include <stdbool.h>

#include "evolver/base/error.h"

#define TICK_SECONDS 0.25

struct EvoMonitor {
    gint64 began;
    double seconds;
    atomic_bool *halt;
    GThread *thread;
    GAsyncQueue *closing; /* anything in it ends the thread */
    GMutex lock;          /* guards all below */
    EvoObserver observer;
    EvoProgress progress;
};

double evo_seconds_since(gint64 time)
{
    return (double)(g_get_monotonic_time() - time) / G_USEC_PER_SEC;
}

/* Called with the lock held. Returns the seconds until it should be called again. */
static double check_deadline(EvoMonitor *monitor)
{
    const double left = monitor->seconds - evo_seconds_since(monitor->began);
    if (monitor->seconds > 0 && left <= 0 && monitor->progress.figures.generation > 0) {
        atomic_store(monitor->halt, true);
    }
    return left > 0 ? MIN(left, TICK_SECONDS) : TICK_SECONDS;
}

static double tick(EvoMonitor *monitor)
{
    g_mutex_lock(&monitor->lock);
    const double pause = check_deadline(monitor);
    EvoProgress progress = monitor->progress;
    progress.elapsed = evo_seconds_since(monitor->began);
    if (monitor->seconds > 0) {
        progress.share = fmin(fmax(progress.share, progress.elapsed / monitor->seconds), 1);
    }
    monitor->observer.progress(&progress, monitor->observer.data);
    g_mutex_unlock(&monitor->lock);
    return pause;
}

static void *keep_time(void *data)
{
    EvoMonitor *monitor = data;
    gboolean closing = FALSE;
    while (!closing) {
        closing = g_async_queue_timeout_pop(monitor->closing,
                                            (guint64)ceil(tick(monitor) * G_USEC_PER_SEC)) != NULL;
    }
    return NULL;
}

EvoMonitor *evo_monitor_new(const EvoObserver *observer, const EvoProgress *progress, gint64 began,
                            double seconds, atomic_bool *halt, GError **error)
{
    g_autoptr(EvoMonitor) monitor = g_new(EvoMonitor, 1);
    *monitor = (EvoMonitor){.began = began,
                            .seconds = seconds,
                            .halt = halt,
                            .closing = g_async_queue_new(),
                            .observer = *observer,
                            .progress = *progress};
    g_mutex_init(&monitor->lock);
    g_autoptr(GError) cause = NULL;
    monitor->thread = g_thread_try_new(NULL, keep_time, monitor, &cause);
    if (monitor->thread == NULL) {
        evo_fail(error, EVO_ERROR_FAILED, "cannot start a thread: %s; ask for fewer --threads",
                 cause->message);
        return NULL;
    }
    return g_steal_pointer(&monitor);
}

void evo_monitor_free(EvoMonitor *monitor)
{
    g_async_queue_push(monitor->closing, monitor);
    g_clear_pointer(&monitor->thread, g_thread_join);
    g_async_queue_unref(monitor->closing);
    g_mutex_clear(&monitor->lock);
    g_free(monitor);
}

void evo_monitor_update(EvoMonitor *monitor, const EvoProgress *progress)
{
    g_mutex_lock(&monitor->lock);
    monitor->progress = *progress;
    check_deadline(monitor);
    g_mutex_unlock(&monitor->lock);
}

void evo_monitor_tell(EvoMonitor *monitor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_mutex_lock(&monitor->lock);
    monitor->observer.news(line, monitor->observer.data);
    g_mutex_unlock(&monitor->lock);
}
