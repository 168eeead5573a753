/* One line of descent: a parent, its marks on a panel of bouts, and the children racing it.
 * Everything can stop between two bouts, so every generation costs the same work. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/fitness/arena.h"
#include "evolver/genetics/individual.h"

/* What is known of the parent. The types follow the fields, and are part of the checkpoint. */
typedef struct {
    uint64_t panel_seed;
    uint64_t spent;     /* bouts that children have played on this panel */
    int64_t debt;       /* turns played beyond earlier generations' effort */
    double score;       /* over all opponents, with the luck of selection taken off */
    double evidence;    /* how many bouts the score is worth */
    double hill_offset; /* added to the score, leaves out coevolved rivals */
    double bout_turns;  /* the recent cost of a bout */
    uint32_t marked;    /* bouts of the panel that the parent has played */
    uint32_t niche;     /* its place among the elites */
} EvoStanding;
#define EVO_STANDING_TYPE "(ttxdddduu)"

typedef struct {
    EvoIndividual *individual;
    double bar;         /* as in EvoRace */
    uint32_t first;     /* as in EvoRace */
    uint32_t operators; /* bits of those that made it; 0 for a newcomer */
    GByteArray *marks;  /* in the order played */
    EvoFighter fighter; /* only while a job runs */
} EvoChild;

/* Takes `individual`. */
EvoChild *evo_child_new(EvoIndividual *individual, double bar, uint32_t first, uint32_t operators);
void evo_child_free(EvoChild *child);

typedef struct {
    EvoIndividual *parent; /* NULL before the lineage has begun */
    EvoStanding standing;
    GByteArray *marks; /* the panel; empty until one is drawn */
    GByteArray *use;   /* the parent's profile; empty until it is needed */
    GPtrArray *litter; /* EvoChild, oldest first */
} EvoLineage;

#define EVO_CHILD_TYPE "(" EVO_INDIVIDUAL_TYPE "duuay)"
#define EVO_LINEAGE_TYPE "(m" EVO_INDIVIDUAL_TYPE EVO_STANDING_TYPE "ayaya" EVO_CHILD_TYPE ")"

/* `parent` may be NULL. */
EvoLineage *evo_lineage_new(const EvoIndividual *parent);
void evo_lineage_free(EvoLineage *lineage);

/* The same parent and panel, with no children. */
EvoLineage *evo_lineage_branch(const EvoLineage *lineage);

/* Forgets the panel, the score and the children, as when the opponents change. */
void evo_lineage_forget(EvoLineage *lineage);

gboolean evo_lineage_is_scored(const EvoLineage *lineage);
double evo_lineage_hill_score(const EvoLineage *lineage);

/* The standard error of its score, in a duel's points. */
double evo_lineage_doubt(const EvoLineage *lineage);

GVariant *evo_lineage_encode(const EvoLineage *lineage);
EvoLineage *evo_lineage_decode(GVariant *variant, const MarsRules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoLineage, evo_lineage_free)
