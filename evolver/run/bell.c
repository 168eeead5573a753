#include "evolver/run/bell.h"

#include <time.h>

#include "evolver/base/error.h"

gboolean evo_thread_start(pthread_t *thread, void *(*body)(void *), void *data, GError **error)
{
    const int cause = pthread_create(thread, NULL, body, data);
    return cause == 0 ||
           evo_fail(error, EVO_ERROR_FAILED, "cannot start a thread: %s; ask for fewer --threads",
                    g_strerror(cause));
}

void evo_bell_init(EvoBell *bell)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&bell->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&bell->lock, NULL);
    bell->rung = FALSE;
}

void evo_bell_clear(EvoBell *bell)
{
    pthread_cond_destroy(&bell->changed);
    pthread_mutex_destroy(&bell->lock);
}

void evo_bell_ring(EvoBell *bell)
{
    pthread_mutex_lock(&bell->lock);
    bell->rung = TRUE;
    pthread_cond_signal(&bell->changed);
    pthread_mutex_unlock(&bell->lock);
}

gboolean evo_bell_wait(EvoBell *bell, gint64 microseconds)
{
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    const gint64 beyond = end.tv_nsec / 1000 + microseconds;
    end.tv_sec += beyond / G_USEC_PER_SEC;
    end.tv_nsec = beyond % G_USEC_PER_SEC * 1000;

    pthread_mutex_lock(&bell->lock);
    int status = 0;
    while (!bell->rung && status == 0) {
        status = pthread_cond_timedwait(&bell->changed, &bell->lock, &end);
    }
    const gboolean rung = bell->rung;
    bell->rung = FALSE;
    pthread_mutex_unlock(&bell->lock);
    return rung;
}
