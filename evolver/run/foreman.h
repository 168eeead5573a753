/* Runs a workshop on a thread of its own, which leaves the caller free to answer messages. */
#pragma once

#include <glib.h>

#include "evolver/search/workshop.h"

typedef struct EvoForeman EvoForeman;

/* Borrows `problem`. */
EvoForeman *evo_foreman_new(const EvoProblem *problem, guint threads, GError **error);
void evo_foreman_free(EvoForeman *foreman);

/* Starts evo_workshop_run. The last batch must have ended. */
void evo_foreman_start(EvoForeman *foreman, EvoJob *jobs, guint count, const atomic_bool *stop);

/* Returns TRUE, once, as soon as the batch has ended; FALSE after `microseconds`. */
gboolean evo_foreman_wait(EvoForeman *foreman, gint64 microseconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoForeman, evo_foreman_free)
