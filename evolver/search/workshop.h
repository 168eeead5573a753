/* Does a search's jobs on this machine's threads. A reply depends only on the problem and the
 * request, so any workshop for the problem may take any job. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

#include "evolver/search/problem.h"

typedef struct {
    guint group;       /* jobs of one island share a group; deal groups out over machines */
    GVariant *request; /* of any type */
    GVariant *reply;   /* a full reference, set by doing the job */
} EvoJob;

typedef struct EvoWorkshop EvoWorkshop;

/* Borrows `problem`. 0 threads means one for each processor. */
EvoWorkshop *evo_workshop_new(const EvoProblem *problem, guint threads, GError **error);
void evo_workshop_free(EvoWorkshop *workshop);

/* Returns FALSE, with some replies left NULL, soon after `*stop` becomes true. */
gboolean evo_workshop_run(EvoWorkshop *workshop, EvoJob *jobs, guint count,
                          const atomic_bool *stop);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoWorkshop, evo_workshop_free)
