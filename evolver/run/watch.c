#include "evolver/run/watch.h"

#include <math.h>
#include <stdbool.h>

#include "evolver/run/bell.h"

#define TICK_SECONDS 0.25

struct EvoWatch {
    gint64 began;
    double seconds;
    atomic_bool *halt;
    pthread_t thread;
    EvoBell closing;
    pthread_mutex_t lock; /* guards all below */
    EvoObserver observer;
    EvoProgress progress;
};

double evo_seconds_since(gint64 time)
{
    return (double)(g_get_monotonic_time() - time) / G_USEC_PER_SEC;
}

/* Called with the lock held. Returns the seconds until it should be called again. */
static double check_deadline(EvoWatch *watch)
{
    const double left = watch->seconds - evo_seconds_since(watch->began);
    if (watch->seconds > 0 && left <= 0 && watch->progress.figures.generation > 0) {
        atomic_store(watch->halt, true);
    }
    return left > 0 ? MIN(left, TICK_SECONDS) : TICK_SECONDS;
}

static double tick(EvoWatch *watch)
{
    pthread_mutex_lock(&watch->lock);
    const double pause = check_deadline(watch);
    EvoProgress progress = watch->progress;
    progress.elapsed = evo_seconds_since(watch->began);
    if (watch->seconds > 0) {
        progress.share = fmin(fmax(progress.share, progress.elapsed / watch->seconds), 1);
    }
    watch->observer.progress(&progress, watch->observer.data);
    pthread_mutex_unlock(&watch->lock);
    return pause;
}

static void *keep_time(void *data)
{
    EvoWatch *watch = data;
    gboolean closing = FALSE;
    while (!closing) {
        closing = evo_bell_wait(&watch->closing, (gint64)ceil(tick(watch) * G_USEC_PER_SEC));
    }
    return NULL;
}

static void release(EvoWatch *watch)
{
    evo_bell_clear(&watch->closing);
    pthread_mutex_destroy(&watch->lock);
    g_free(watch);
}

EvoWatch *evo_watch_new(const EvoObserver *observer, const EvoProgress *progress, gint64 began,
                        double seconds, atomic_bool *halt, GError **error)
{
    EvoWatch *watch = g_new0(EvoWatch, 1);
    watch->began = began;
    watch->seconds = seconds;
    watch->halt = halt;
    watch->observer = *observer;
    watch->progress = *progress;
    evo_bell_init(&watch->closing);
    pthread_mutex_init(&watch->lock, NULL);
    if (!evo_thread_start(&watch->thread, keep_time, watch, error)) {
        release(watch);
        return NULL;
    }
    return watch;
}

void evo_watch_free(EvoWatch *watch)
{
    evo_bell_ring(&watch->closing);
    pthread_join(watch->thread, NULL);
    release(watch);
}

void evo_watch_update(EvoWatch *watch, const EvoProgress *progress)
{
    pthread_mutex_lock(&watch->lock);
    watch->progress = *progress;
    check_deadline(watch);
    pthread_mutex_unlock(&watch->lock);
}

void evo_watch_tell(EvoWatch *watch, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pthread_mutex_lock(&watch->lock);
    watch->observer.news(line, watch->observer.data);
    pthread_mutex_unlock(&watch->lock);
}
