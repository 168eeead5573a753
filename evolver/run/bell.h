/* Starts threads, and wakes one that sleeps with a time limit. These are POSIX threads, because
 * ThreadSanitizer cannot see through GLib's locks. */
#pragma once

#include <glib.h>
#include <pthread.h>

gboolean evo_thread_start(pthread_t *thread, void *(*body)(void *), void *data, GError **error);

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    gboolean rung;
} EvoBell;

void evo_bell_init(EvoBell *bell);
void evo_bell_clear(EvoBell *bell);
void evo_bell_ring(EvoBell *bell);

/* Returns TRUE, and takes the ring, as soon as there is one; FALSE after `microseconds`. */
gboolean evo_bell_wait(EvoBell *bell, gint64 microseconds);
