/* The best warriors of one run or several that differ from each other. */
#pragma once

#include <glib.h>

#include "evolver/storage/archive.h"

/* A run to choose from. */
typedef struct {
    EvoArchive *archive;
    EvoArchivedChampion *reigning;
} EvoTeamRun;

/* Its scores come from rounds that did not select it, against the first run's opponents. */
typedef struct {
    const EvoProblem *problem; /* of its run */
    GPtrArray *ancestry;
    const MarsWarrior *warrior; /* of the last of the ancestry */
    EvoScore score;
    EvoScore holdout; /* no rounds without a holdout */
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
