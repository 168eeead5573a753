/* Chooses the champion, and keeps its stated score unbiased.
 *
 * The best of a strategy's estimates is too high. So a contender first plays a trial on new
 * positions, which is pooled with its estimate and compared with the champion's own trial.
 * If it wins, it plays its certificate on yet others, and is then crowned whatever they show. The
 * certificate is the stated score. It has no part in any choice, not even in how long a champion
 * reigns: otherwise lucky scores would be on show for longer than unlucky ones. The holdout is
 * measured along with it. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/rng.h"
#include "evolver/search/candidate.h"
#include "evolver/search/strategy.h"

/* The rounds of the shortest trial or stated score. */
enum { EVO_LEAST_SAMPLE_ROUNDS = 400 };

typedef struct {
    const EvoProblem *problem; /* borrowed */
    EvoObjectives objectives;
    EvoCandidate *champion;  /* NULL before the first generation */
    EvoCandidate *contender; /* may be NULL */
    GArray *tried;           /* uint64_t: keys of the latest contenders */
    uint64_t bred;           /* rounds that the strategy has played */
    int64_t credit;          /* rounds that the judge may spend */
    uint64_t crowned; /* the generation; 0 while the champion awaits its first or a new score */
    uint64_t goal;    /* the rounds of the contender's trial, or then of its certificate */
    gboolean is_certifying; /* the contender has won its trial */
    gboolean is_rescoring;  /* the champion has yet to play a full certificate on a changed hill */

    /* From planning until reviewing. */
    gboolean plays_certificate; /* the contender does */
    uint64_t hill_rounds_before;
    uint64_t holdout_rounds_before;
} EvoJudge;

EvoJudge *evo_judge_new(const EvoProblem *problem, const EvoObjectives *objectives);
EvoJudge *evo_judge_copy(const EvoJudge *judge);
void evo_judge_free(EvoJudge *judge);

/* Makes the first champion, which has no trial to win. */
void evo_judge_appoint(EvoJudge *judge, GPtrArray *ancestry, EvoRng *rng);

/* Adds the EvoPlanner of each evaluation that is to go on in this generation. */
void evo_judge_plan(EvoJudge *judge, uint64_t generation, GPtrArray *planners);

/* Once those have run: may end a trial or crown the contender. Returns the rounds played. */
uint64_t evo_judge_review(EvoJudge *judge, uint64_t generation);

/* Grants the judge its share of work beside `rounds` of the strategy's. */
void evo_judge_earn(EvoJudge *judge, uint64_t rounds);

/* If the member is the champion or the contender, its estimate counts in its trial. */
void evo_judge_note_estimate(EvoJudge *judge, const EvoMember *member);

/* Whether there is room for a contender, and this warrior would be a new one. */
gboolean evo_judge_would_try(const EvoJudge *judge, const EvoMember *member);
void evo_judge_begin_trial(EvoJudge *judge, const EvoMember *member, EvoRng *rng);
void evo_judge_dismiss_contender(EvoJudge *judge);

/* For a successor that the strategy has chosen. It takes the
 * place of a contender that is still on trial, and only plays its certificate. */
void evo_judge_begin_succession(EvoJudge *judge, const EvoMember *member, EvoRng *rng);

/* The champion's score as far as it may decide anything, which the stated score may not. */
EvoScore evo_judge_held_score(const EvoJudge *judge);

/* Has another evaluation on the hill play as the judge's own do: all positions if that is cheap. */
void evo_judge_play(const EvoJudge *judge, EvoEvaluation *evaluation, uint64_t rounds,
                    GPtrArray *planners);

/* Begins the trials anew, on other rivals. The stated scores stay. */
void evo_judge_forget_league(EvoJudge *judge, EvoRng *rng);

/* Each has the champion scored anew, on opponents that may have changed. */
void evo_judge_forget_hill(EvoJudge *judge, EvoRng *rng);
void evo_judge_forget_holdout(EvoJudge *judge, EvoRng *rng);

/* A record. Decoding fills a new judge. */
GVariant *evo_judge_encode(const EvoJudge *judge);
void evo_judge_decode(EvoJudge *judge, GVariant *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoJudge, evo_judge_free)
