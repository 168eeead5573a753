/* A warrior that the judge is measuring: the champion, or one that may replace it. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/evaluation/evaluation.h"
#include "evolver/search/ancestry.h"

/* What candidates are scored on. Borrows all three. */
typedef struct {
    const EvoObjective *league;  /* for trials; the same pointer as `hill` without rivals */
    const EvoObjective *hill;    /* for certificates */
    const EvoObjective *holdout; /* may have no opponents */
} EvoObjectives;

/* Three independent samples. The first makes every decision, so it is biased by them. The other two
 * make none, and are the scores that the program states. */
typedef struct {
    GPtrArray *ancestry;
    /* The strategy's latest estimate, and the rounds that it is worth. They count in the trial. */
    double estimate;
    uint64_t estimate_rounds;
    EvoEvaluation *trial;
    EvoEvaluation *certificate;
    EvoEvaluation *holdout;
} EvoCandidate;

EvoCandidate *evo_candidate_new(const EvoObjectives *objectives, GPtrArray *ancestry,
                                uint64_t seed);

/* NULL gives NULL. */
EvoCandidate *evo_candidate_copy(const EvoCandidate *candidate);
void evo_candidate_free(EvoCandidate *candidate);

/* Each starts anew, on opponents that may have changed. */
void evo_candidate_forget_league(EvoCandidate *candidate, const EvoObjectives *objectives,
                                 uint64_t seed);
void evo_candidate_forget_hill(EvoCandidate *candidate, const EvoObjectives *objectives,
                               uint64_t seed);
void evo_candidate_forget_holdout(EvoCandidate *candidate, const EvoObjectives *objectives,
                                  uint64_t seed);

/* An exact score holds no luck to be biased by, so it may serve for both purposes. This makes an
 * exact trial the certificate too, and an exact certificate the trial, if both have the same
 * opponents. */
void evo_candidate_share_exact_score(EvoCandidate *candidate, const EvoObjectives *objectives);

/* A record. NULL stands for no candidate, and so does an empty record. */
GVariant *evo_candidate_encode(const EvoCandidate *candidate);
EvoCandidate *evo_candidate_decode(GVariant *record, const EvoObjectives *objectives);
