/* GThreadPool can neither wait for a batch nor number its threads, and ThreadSanitizer cannot see
 * through GLib's locks, so this uses POSIX threads. */
#include "evolver/base/pool.h"

#include <pthread.h>

struct EvoPool {
    guint size;
    pthread_t *helpers;
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t work_ready;
    pthread_cond_t work_done;
    guint numbered; /* helpers that have taken a thread number */
    gboolean closing;
    EvoPoolJob task;
    gpointer data;
    guint count;
    guint started;
    guint ended;
};

/* Called, and returns, with the lock held. */
static void take_tasks(EvoPool *pool, guint thread)
{
    while (pool->started < pool->count) {
        const guint index = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(index, thread, pool->data);
        pthread_mutex_lock(&pool->lock);
        if (++pool->ended == pool->count) {
            pthread_cond_signal(&pool->work_done);
        }
    }
}

static void *help(void *data)
{
    EvoPool *pool = data;
    pthread_mutex_lock(&pool->lock);
    const guint thread = ++pool->numbered;
    while (!pool->closing) {
        take_tasks(pool, thread);
        pthread_cond_wait(&pool->work_ready, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

EvoPool *evo_pool_new(guint threads)
{
    const guint wanted = threads > 0 ? threads : g_get_num_processors();
    EvoPool *pool = g_new0(EvoPool, 1);
    pool->helpers = g_new(pthread_t, wanted);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_ready, NULL);
    pthread_cond_init(&pool->work_done, NULL);
    /* If the system refuses a thread, fewer do the same work. */
    pool->size = 1;
    while (pool->size < wanted &&
           pthread_create(&pool->helpers[pool->size - 1], NULL, help, pool) == 0) {
        pool->size++;
    }
    return pool;
}

void evo_pool_free(EvoPool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->closing = TRUE;
    pthread_cond_broadcast(&pool->work_ready);
    pthread_mutex_unlock(&pool->lock);
    for (guint i = 0; i + 1 < pool->size; i++) {
        pthread_join(pool->helpers[i], NULL);
    }
    pthread_mutex_destroy(&pool->lock);
    pthread_cond_destroy(&pool->work_ready);
    pthread_cond_destroy(&pool->work_done);
    g_free(pool->helpers);
    g_free(pool);
}

guint evo_pool_size(const EvoPool *pool)
{
    return pool->size;
}

void evo_pool_run(EvoPool *pool, guint count, EvoPoolJob task, gpointer data)
{
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->data = data;
    pool->count = count;
    pool->started = 0;
    pool->ended = 0;
    pthread_cond_broadcast(&pool->work_ready);
    take_tasks(pool, 0);
    while (pool->ended < count) {
        pthread_cond_wait(&pool->work_done, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}
