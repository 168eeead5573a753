/* What a warrior is scored on: a list of opponents, and the kind of round that is played against
 * each. The score is the weighted mean over opponents of the points per 100 rounds.
 *
 * objectives.h makes them. An objective is reference-counted and read-only, so threads share it. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>

#include "evolver/evaluation/bout.h"
#include "evolver/task/task.h"

/* duels.h, melees.h, cases.h and alone.h describe them. */
typedef enum { EVO_DUELS, EVO_MELEES, EVO_CASES, EVO_ALONE, EVO_OBJECTIVE_KINDS } EvoObjectiveKind;

typedef struct {
    EvoObjectiveKind kind;
    MarsRules rules;
    EvoPoints points;
    EvoTask *task; /* NULL for battles */
    guint size;
    EvoFighter **opponents;
    double *weights;       /* for each opponent; their mean is 1 */
    gboolean is_weighted;  /* whether they differ */
    gboolean reads_pspace; /* whether any opponent does */
    uint32_t match_rounds; /* the length of a match, where one is needed */
    uint32_t *lap_order;   /* the opponents, shuffled: folders often list like warriors together */
} EvoObjective;

/* objectives.h documents the arguments. */
EvoObjective *evo_objective_of_kind(EvoObjectiveKind kind, const MarsRules *rules,
                                    const GPtrArray *opponents, const double *weights,
                                    uint32_t match_rounds);
EvoObjective *evo_objective_ref(const EvoObjective *objective);
void evo_objective_unref(EvoObjective *objective);

/* The length of the matches between these two; 1 where rounds are independent. */
static inline uint32_t evo_objective_match_rounds(const EvoObjective *objective,
                                                  const EvoFighter *fighter, guint opponent)
{
    const gboolean others_read = objective->kind == EVO_MELEES
                                     ? objective->reads_pspace
                                     : objective->opponents[opponent]->reads_pspace;
    return fighter->reads_pspace || others_read ? objective->match_rounds : 1;
}

/* Whether the fighter plays a match against any opponent. */
static inline gboolean evo_objective_has_matches(const EvoObjective *objective,
                                                 const EvoFighter *fighter)
{
    return objective->reads_pspace || fighter->reads_pspace;
}

/* After how many independent rounds a series has held every possible one once, and repeats. 0 if
 * there are too many for that. */
static inline uint32_t evo_objective_distinct_rounds(const EvoObjective *objective)
{
    return objective->kind == EVO_DUELS ? 2 * mars_rules_positions(&objective->rules)
                                        : objective->kind == EVO_ALONE;
}

/* The score of a warrior that does best in every round: 300 in an ordinary duel. */
static inline double evo_top_score(const EvoPoints *points)
{
    return 100.0 * points->most;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoObjective, evo_objective_unref)
