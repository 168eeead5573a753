/* Chooses the champion, and keeps its score honest.
 *
 * A lineage's score is inflated, since the lineage was selected for it. So a contender first has
 * a trial on new positions. If it passes, it is certified on yet others, and then crowned whatever
 * they show: the stated score has had no part in any choice. The holdout is measured along the
 * way and decides nothing. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/rng.h"
#include "evolver/search/candidate.h"

enum { EVO_REMEMBERED_TRIALS = 32 };

/* The type follows the fields, and is part of the checkpoint. */
typedef struct {
    uint64_t bred;        /* rounds that the lineages have played */
    int64_t credit;       /* rounds that the judge may spend */
    uint64_t crowned;     /* the generation; 0 while the champion awaits its first or a new score */
    uint64_t certifying;  /* whether the contender has passed its trial */
    uint64_t refinements; /* epochs that have set out to improve this champion */
} EvoJudgeBooks;
#define EVO_JUDGE_BOOKS_TYPE "(txttt)"

typedef struct {
    EvoJudgeBooks books;
    EvoCandidate *champion;  /* NULL before the first generation */
    EvoCandidate *contender; /* may be NULL */
    GArray *tried;           /* uint64_t: hashes of the latest contenders */
} EvoJudge;

/* What the judge has asked of one batch. */
typedef struct {
    EvoSitting champion[EVO_GROUND_COUNT];
    EvoSitting contender[EVO_GROUND_COUNT];
} EvoDocket;

EvoJudge *evo_judge_new(void);
void evo_judge_free(EvoJudge *judge);

EvoDocket evo_judge_request(const EvoJudge *judge, const EvoProblem *problem, uint64_t generation,
                            GArray *jobs);

/* Takes the replies, which may end a trial or crown the contender. Returns their rounds. */
uint64_t evo_judge_absorb(EvoJudge *judge, const EvoProblem *problem, uint64_t generation,
                          const EvoDocket *docket, const GArray *jobs, EvoRng *rng);

/* Grants the judge its share of work beside `rounds` of the lineages'. */
void evo_judge_pay(EvoJudge *judge, uint64_t rounds);

/* Whether there is room for a contender, and this warrior would be a new one. */
gboolean evo_judge_would_hear(const EvoJudge *judge, const MarsWarrior *warrior);
void evo_judge_hear(EvoJudge *judge, const EvoProblem *problem, GPtrArray *ancestry, EvoRng *rng);

/* Has the champion scored anew on a ground whose opponents have changed. */
void evo_judge_forget(EvoJudge *judge, const EvoProblem *problem, EvoGround ground);

#define EVO_JUDGE_TYPE "(" EVO_JUDGE_BOOKS_TYPE "m" EVO_CANDIDATE_TYPE "m" EVO_CANDIDATE_TYPE "at)"
GVariant *evo_judge_encode(const EvoJudge *judge);
EvoJudge *evo_judge_decode(GVariant *variant, const MarsRules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoJudge, evo_judge_free)
