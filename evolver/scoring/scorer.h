/* Scores warriors against a fixed set of opponents, on all the threads of a pool. The results do
 * not depend on the number of threads. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/pool.h"
#include "evolver/base/tally.h"
#include "mars/rules.h"
#include "mars/warrior.h"

/* As a number of rounds: every position with either warrior starting, as `pmars -P` plays them.
 * Not for a melee. */
#define EVO_EVERY_POSITION 0

typedef struct {
    guint count;       /* of opponents */
    EvoTally *tallies; /* the warrior's rounds against each, in their order */
    EvoScore *scores;  /* against each */
    EvoTally total;
    EvoScore score; /* the mean over opponents */
} EvoScoreSheet;

void evo_score_sheet_free(EvoScoreSheet *sheet);

typedef struct EvoScorer EvoScorer;

/* `opponents` holds at least one MarsWarrior, and may be freed afterwards; `pool` is borrowed. */
EvoScorer *evo_scorer_new(const MarsRules *rules, const GPtrArray *opponents, EvoPool *pool);
void evo_scorer_free(EvoScorer *scorer);

/* Plays `rounds` against each opponent. One seed gives every warrior the same positions.
 *
 * Where a warrior reads P-space the rounds are consecutive; their order then matters, so even
 * EVO_EVERY_POSITION leaves a margin. Under melee rules an opponent's entry stands for the melee
 * of the warrior, that opponent and those after it, going round the list as often as it takes. */
EvoScoreSheet *evo_scorer_score(EvoScorer *scorer, const MarsWarrior *warrior, uint32_t rounds,
                                uint64_t seed);

/* Every position where there are few, and otherwise a sample that takes seconds. */
uint32_t evo_default_rounds(const MarsRules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoScoreSheet, evo_score_sheet_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoScorer, evo_scorer_free)
