/* Threads that share out numbered tasks. */
#pragma once

#include <glib.h>

typedef struct EvoPool EvoPool;

/* `thread` is below the pool's size, and indexes state that one thread owns. */
typedef void (*EvoPoolJob)(guint index, guint thread, gpointer data);

/* The caller counts as one of `threads`; 0 means one for each processor. */
EvoPool *evo_pool_new(guint threads);
void evo_pool_free(EvoPool *pool);
guint evo_pool_size(const EvoPool *pool);

/* Starts tasks 0 to count - 1 in order, and returns when all have ended. */
void evo_pool_run(EvoPool *pool, guint count, EvoPoolJob task, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoPool, evo_pool_free)
