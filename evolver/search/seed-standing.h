/* What has become of the user's seeds: the best seed's score, and its best descendant.
 *
 * While the champion descends from a seed, it is that descendant. Otherwise a second judge chooses
 * among the seeds' descendants alone, and its stated score is as unbiased as the champion's. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/search/judge.h"
#include "evolver/search/strategy.h"

typedef struct {
    const EvoSearchContext *context; /* borrowed */
    uint32_t seed;                   /* the best one's index in the problem's */
    EvoEvaluation *seed_score;       /* NULL until the screen has named the best seed */
    EvoJudge *judge;                 /* without a champion while it has nothing to do */
    uint64_t rounds_before;          /* the seed's, from planning until reviewing */
} EvoSeedStanding;

EvoSeedStanding *evo_seed_standing_new(const EvoSearchContext *context,
                                       const EvoObjectives *objectives);
EvoSeedStanding *evo_seed_standing_copy(const EvoSeedStanding *standing);
void evo_seed_standing_free(EvoSeedStanding *standing);

/* Names the best seed, and scores it anew. */
void evo_seed_standing_set_seed(EvoSeedStanding *standing, uint32_t seed, EvoRng *rng);

/* The best descendant, which may be a seed itself. NULL if none has been judged. */
const EvoJudge *evo_seed_standing_judge(const EvoSeedStanding *standing, const EvoJudge *main);

/* Adds the planners of this generation's rounds. `main` is the search's own judge. */
void evo_seed_standing_plan(EvoSeedStanding *standing, const EvoJudge *main, EvoRng *rng,
                            GPtrArray *planners);

/* Once they have run, and `main` has been reviewed. `earlier` is `main` before this generation.
 * Returns the rounds played. */
uint64_t evo_seed_standing_review(EvoSeedStanding *standing, const EvoJudge *earlier,
                                  const EvoJudge *main, uint64_t generation);

/* A record. Decoding fills a new standing. */
GVariant *evo_seed_standing_encode(const EvoSeedStanding *standing);
void evo_seed_standing_decode(EvoSeedStanding *standing, GVariant *record);
