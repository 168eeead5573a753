/* The best warriors of one run or several that differ from each other. */
#pragma once

#include <glib.h>

#include "evolver/report/champion-entry.h"

/* A run to choose from. */
typedef struct {
    EvoArchive *archive;
    EvoArchivedChampion *reigning;
} EvoTeamRun;

typedef struct {
    EvoEntry entry; /* its scores are against the first run's opponents, from rounds that did not
                       select it */
    const EvoProblem *problem; /* of its run */
    GPtrArray *ancestry;       /* from which the entry borrows */
    EvoShape *shape;
    const char *class; /* NULL until it is needed */
} EvoTeamMember;

typedef struct {
    guint most;
    uint64_t generation; /* nothing born later is picked; 0 for no limit */
    uint32_t rounds;     /* an opponent; 0 for as many as `score` plays */
    gboolean one_per_class;
    gboolean original; /* none may hold the body of any run's seed or opponent */
} EvoTeamRequest;

/* EvoTeamMember from the champions, former champions and elites of `runs` (EvoTeamRun), which share
 * their rules. None holds another's body. The best is first, but a single run's champion always is.
 * There may be fewer than were asked for, or none. */
GPtrArray *evo_team_select(const GArray *runs, const EvoTeamRequest *request, GError **error);
