/* Wakes a thread that sleeps with a time limit. ThreadSanitizer cannot see through GCond. */
#pragma once

#include <glib.h>
#include <pthread.h>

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
