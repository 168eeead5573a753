/* One line of descent: a parent, its results on a panel, and the children that are racing it.
 * Everything can stop between two bouts, so every generation costs the same work. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/evaluation/panel.h"
#include "evolver/search/strategy.h"

typedef struct {
    EvoIndividual *individual;
    double threshold;         /* as in EvoThreshold */
    EvoOperatorSet operators; /* those that made it; none for a newcomer */
    EvoScorecard *scorecard;
} EvoChild;

void evo_child_free(EvoChild *child);

typedef struct {
    GPtrArray *ancestry;   /* NULL before the lineage has begun, as is the parent */
    EvoIndividual *parent; /* between generations, the last of the ancestry */
    GByteArray *use;       /* the parent's EvoCellUse for each cell; empty until it is needed */
    uint32_t niche;        /* known when `use` is */

    uint64_t panel_seed;
    uint32_t panel_laps;
    EvoScorecard *scorecard; /* the parent's; NULL until a panel is drawn */
    GPtrArray *children;     /* EvoChild, oldest first */
    uint64_t raced;          /* bouts that children have played on this panel */

    double score;       /* over all opponents, with the selection bias taken off */
    double evidence;    /* how many bouts the score is worth; 0 until a panel is finished */
    double round_turns; /* the recent cost of a round; 0 if unknown */
    int64_t turns_owed; /* played beyond the effort of earlier generations; negative if fewer */
} EvoLineage;

/* `ancestry` may be NULL. */
EvoLineage *evo_lineage_new(GPtrArray *ancestry);
EvoLineage *evo_lineage_copy(const EvoLineage *lineage);
void evo_lineage_free(EvoLineage *lineage);

/* Forgets the panel, the score and the children, as when the opponents change. */
void evo_lineage_forget(EvoLineage *lineage);

/* Adds a changed parent to the ancestry, or with `is_founder` makes it the first of a new one. */
void evo_lineage_record_parent(EvoLineage *lineage, gboolean is_founder);

gboolean evo_lineage_is_scored(const EvoLineage *lineage);
double evo_lineage_standard_error(const EvoLineage *lineage, const EvoProblem *problem);
EvoMember evo_lineage_member(const EvoLineage *lineage, const EvoProblem *problem);

/* A record. */
GVariant *evo_lineage_encode(const EvoLineage *lineage);
EvoLineage *evo_lineage_decode(GVariant *record, const EvoObjective *objective);
