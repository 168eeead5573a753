/* Measures one warrior's score on an objective. Every score that redbreed states comes from here.
 *
 * Ask for rounds, have an executor play them, and read the score; then ask for more if it is not
 * sharp enough. The results depend only on the seed and on how many rounds have been played. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/evaluation/executor.h"

typedef struct EvoEvaluation EvoEvaluation;

/* Takes a reference to the objective. One seed gives every warrior the same positions. */
EvoEvaluation *evo_evaluation_new(const EvoObjective *objective, const MarsWarrior *warrior,
                                  uint64_t seed);
EvoEvaluation *evo_evaluation_copy(const EvoEvaluation *evaluation);
void evo_evaluation_free(EvoEvaluation *evaluation);

/* Asks for `rounds` more against one opponent, or against each. Where P-space is read they are
 * rounded up to whole matches. */
void evo_evaluation_request(EvoEvaluation *evaluation, guint opponent, uint32_t rounds);
void evo_evaluation_request_laps(EvoEvaluation *evaluation, uint32_t rounds);

/* Asks for a sample that takes seconds and gives a useful interval: every position where there are
 * few, and enough matches to show their spread where P-space is read. */
void evo_evaluation_request_default(EvoEvaluation *evaluation);

/* The same, but where the score cannot be exact, a large hill gets no more rounds in all than one
 * of sixty does. Those already give a margin of about 1.6 points. */
void evo_evaluation_request_bounded(EvoEvaluation *evaluation);

/* The rounds for each opponent that the first plays where no P-space is read. */
uint32_t evo_default_laps(const MarsRules *rules);

/* Asks for about `rounds` in all, where they tell most, and for at least one against each opponent.
 * A match may be left unfinished until the next request. An exact score asks for nothing. */
void evo_evaluation_spend(EvoEvaluation *evaluation, uint64_t rounds);

/* Plays what has been asked for. To play several evaluations at once, pass their planners to
 * evo_executor_run. Returns FALSE if it was stopped. */
gboolean evo_evaluation_run(EvoEvaluation *evaluation, EvoExecutor *executor,
                            const atomic_bool *stop);
EvoPlanner *evo_evaluation_planner(EvoEvaluation *evaluation);

/* On the whole objective, and against one opponent. The margin is 0 only for an exact score. */
EvoScore evo_evaluation_score(const EvoEvaluation *evaluation);
EvoScore evo_evaluation_score_against(const EvoEvaluation *evaluation, guint opponent);

/* A new array with the EvoTally behind the score against each opponent. */
GArray *evo_evaluation_tallies(const EvoEvaluation *evaluation);

/* The fewest rounds against any opponent, not counting an unfinished match. */
uint32_t evo_evaluation_laps(const EvoEvaluation *evaluation);

/* All the rounds that have been played, and about how many are asked for and still to play. */
uint64_t evo_evaluation_rounds(const EvoEvaluation *evaluation);
double evo_evaluation_rounds_left(const EvoEvaluation *evaluation);

/* Whether a finite number of rounds can give the exact score, and whether they have. */
gboolean evo_evaluation_can_be_exact(const EvoEvaluation *evaluation);
gboolean evo_evaluation_is_exact(const EvoEvaluation *evaluation);

/* A record of what has been played. Decoding a record of another objective's size, or an empty one,
 * gives an evaluation that has played nothing. */
GVariant *evo_evaluation_encode(const EvoEvaluation *evaluation);
EvoEvaluation *evo_evaluation_decode(GVariant *record, const EvoObjective *objective,
                                     const MarsWarrior *warrior);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoEvaluation, evo_evaluation_free)
