/* All that a search remembers. Private to this folder. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/search/island.h"
#include "evolver/search/judge.h"
#include "evolver/search/search.h"

struct EvoSearch {
    const EvoProblem *problem;
    gboolean has_blueprints;

    /* The checkpoint. */
    EvoFigures figures;
    GPtrArray *islands; /* EvoIsland */
    GPtrArray *elites;  /* EvoElite */
    GPtrArray *rivals;  /* MarsWarrior: past champions, when coevolving */
    EvoJudge *judge;
    EvoOperatorYield yields[EVO_OPERATOR_COUNT];
    EvoOperatorYield recent_yields[EVO_OPERATOR_COUNT];

    /* Views of the above, for callers. */
    EvoChampion champion;
    EvoOperatorRecord operators[EVO_OPERATOR_COUNT];
};

/* What the problem was when a checkpoint was taken. */
typedef struct {
    uint64_t hill;
    uint64_t holdout;
    uint64_t seeds;
} EvoFingerprint;

EvoFingerprint evo_fingerprint_of(const EvoProblem *problem);

/* Fills a search that has no islands, elites, rivals or judge yet. */
gboolean evo_search_restore(EvoSearch *search, GBytes *checkpoint, EvoFingerprint *fingerprint,
                            GError **error);

/* Begins an island's next epoch, from the given origin or from the one that is due. */
void evo_search_resettle(EvoSearch *search, guint island, EvoOrigin origin, EvoRng *rng);
EvoOrigin evo_search_next_origin(const EvoSearch *search, guint island, EvoRng *rng);

/* Donors from across the search (EvoIndividual): each island's best, and an elite. */
GPtrArray *evo_search_neighbours(const EvoSearch *search, EvoRng *rng);
