#include "evolver/search/judge.h"

#include <math.h>

#include "evolver/fitness/arena.h"

#define FORMAT "(@" EVO_JUDGE_BOOKS_TYPE "m@" EVO_CANDIDATE_TYPE "m@" EVO_CANDIDATE_TYPE "@at)"

enum {
    SHARE = 10,             /* the judge plays one round for this many of the lineages' */
    CHAMPION_TURN = 4,      /* beside a contender, the champion plays one generation in this many */
    CHEAP_CYCLES = 1000000, /* if all positions take no more against one opponent, all are played */
    /* Trials and certificates grow with the run, as the gains that they must tell shrink. */
    RUN_PER_TRIAL = 150,
    RUN_PER_CERTIFICATE = 300,
    YOUNG_RUN_PER_SAMPLE = 20, /* until a sample is of a useful size */
    USEFUL_ROUNDS = 2500,
    LEAST_ROUNDS = 200,
    MOST_TRIAL_ROUNDS = 400000,
    MOST_CERTIFICATE_ROUNDS = 40000,
};

/* In margins of the difference, which are about 2.6 standard errors. */
static const double DISMISSAL = 0.3;
static const double CLEAR_WIN = 0.8;

EvoJudge *evo_judge_new(void)
{
    EvoJudge *judge = g_new0(EvoJudge, 1);
    judge->tried = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    return judge;
}

void evo_judge_free(EvoJudge *judge)
{
    g_clear_pointer(&judge->champion, evo_candidate_free);
    g_clear_pointer(&judge->contender, evo_candidate_free);
    g_array_unref(judge->tried);
    g_free(judge);
}

static gboolean is_cheap(const MarsRules *rules)
{
    return (uint64_t)evo_all_laps(rules) * rules->max_cycles <= CHEAP_CYCLES;
}

static uint32_t laps_for(const EvoProblem *problem, const GPtrArray *opponents, uint64_t rounds)
{
    if (is_cheap(&problem->rules)) {
        return evo_all_laps(&problem->rules);
    }
    return CLAMP(rounds / MAX(opponents->len, 1), 1, G_MAXINT32);
}

static uint64_t sample_rounds(const EvoJudge *judge, uint64_t run_per_sample, uint64_t most)
{
    const uint64_t bred = judge->books.bred;
    const uint64_t least = CLAMP(bred / YOUNG_RUN_PER_SAMPLE, LEAST_ROUNDS, USEFUL_ROUNDS);
    return CLAMP(bred / run_per_sample, least, most);
}

static uint64_t certificate_rounds(const EvoJudge *judge)
{
    return sample_rounds(judge, RUN_PER_CERTIFICATE, MOST_CERTIFICATE_ROUNDS);
}

static void request_both(const EvoCandidate *candidate, const EvoProblem *problem, uint64_t rounds,
                         EvoSitting *sittings, GArray *jobs)
{
    sittings[EVO_ON_HILL] = evo_candidate_request(candidate, problem, EVO_ON_HILL,
                                                  laps_for(problem, problem->hill, rounds), jobs);
    if (sittings[EVO_ON_HOLDOUT].laps == 0) {
        sittings[EVO_ON_HOLDOUT] =
            evo_candidate_request(candidate, problem, EVO_ON_HOLDOUT,
                                  laps_for(problem, problem->holdout, rounds / 2), jobs);
    }
}

EvoDocket evo_judge_request(const EvoJudge *judge, const EvoProblem *problem, uint64_t generation,
                            GArray *jobs)
{
    EvoDocket docket = {0};
    const EvoCandidate *champion = judge->champion;
    if (champion == NULL) {
        return docket;
    }
    if (judge->books.crowned == 0) {
        request_both(champion, problem, certificate_rounds(judge), docket.champion, jobs);
        return docket;
    }
    if (champion->laps[EVO_ON_HOLDOUT] == 0) {
        docket.champion[EVO_ON_HOLDOUT] = evo_candidate_request(
            champion, problem, EVO_ON_HOLDOUT,
            laps_for(problem, problem->holdout, certificate_rounds(judge)), jobs);
    }
    if (judge->books.credit < (int64_t)problem->hill->len) {
        return docket;
    }
    const uint64_t rounds = judge->books.credit;
    if (generation % CHAMPION_TURN == 0) {
        request_both(champion, problem, rounds, docket.champion, jobs);
    }
    if (judge->contender == NULL || docket.champion[EVO_ON_HILL].laps > 0) {
        return docket;
    }
    if (judge->books.certifying || is_cheap(&problem->rules)) {
        request_both(judge->contender, problem, rounds, docket.contender, jobs);
    } else {
        docket.contender[EVO_ON_HILL] = evo_candidate_request(
            judge->contender, problem, EVO_ON_HILL, laps_for(problem, problem->hill, rounds), jobs);
    }
    return docket;
}

static gboolean has_played(const EvoCandidate *candidate, const EvoProblem *problem,
                           uint64_t rounds)
{
    return evo_candidate_laps_left(candidate, problem, EVO_ON_HILL) == 0 ||
           candidate->laps[EVO_ON_HILL] >= laps_for(problem, problem->hill, rounds);
}

static void crown(EvoJudge *judge, const EvoProblem *problem, uint64_t generation, EvoRng *rng)
{
    g_autoptr(EvoCandidate) deposed = judge->champion;
    judge->champion = g_steal_pointer(&judge->contender);
    judge->books.crowned = generation;
    judge->books.certifying = FALSE;
    judge->books.refinements = 0;
    /* If the trial was only lucky, the deposed champion gets one of its own. */
    if (evo_candidate_score(deposed, problem, EVO_ON_HILL).score >
        evo_candidate_score(judge->champion, problem, EVO_ON_HILL).score) {
        evo_judge_hear(judge, problem, deposed->ancestry, rng);
    }
}

static void review_trial(EvoJudge *judge, const EvoProblem *problem, uint64_t generation,
                         EvoRng *rng)
{
    const EvoScore held = evo_candidate_score(judge->champion, problem, EVO_ON_HILL);
    const EvoScore shown = evo_candidate_score(judge->contender, problem, EVO_ON_HILL);
    const double lead = shown.score - held.score;
    const double margin = hypot(shown.margin, held.margin);
    const gboolean is_over = has_played(judge->contender, problem,
                                        sample_rounds(judge, RUN_PER_TRIAL, MOST_TRIAL_ROUNDS));
    if (lead > 0 && shown.margin == 0 && is_cheap(&problem->rules)) {
        /* An exact score holds no luck to be selected for. */
        crown(judge, problem, generation, rng);
    } else if (lead > (is_over ? 0 : CLEAR_WIN * margin)) {
        judge->contender->seed = evo_rng_next64(rng);
        evo_candidate_forget(judge->contender, problem, EVO_ON_HILL);
        judge->books.certifying = TRUE;
    } else if (is_over || lead < -DISMISSAL * margin) {
        g_clear_pointer(&judge->contender, evo_candidate_free);
    }
}

static uint64_t absorb_both(EvoJudge *judge, EvoCandidate *candidate, const EvoSitting *sittings,
                            const GArray *jobs)
{
    if (candidate == NULL) {
        return 0;
    }
    const uint64_t rounds = evo_candidate_absorb(candidate, &sittings[EVO_ON_HILL], jobs);
    judge->books.credit -= (int64_t)rounds;
    return rounds + evo_candidate_absorb(candidate, &sittings[EVO_ON_HOLDOUT], jobs);
}

uint64_t evo_judge_absorb(EvoJudge *judge, const EvoProblem *problem, uint64_t generation,
                          const EvoDocket *docket, const GArray *jobs, EvoRng *rng)
{
    const uint64_t rounds = absorb_both(judge, judge->champion, docket->champion, jobs) +
                            absorb_both(judge, judge->contender, docket->contender, jobs);
    if (judge->champion != NULL && judge->books.crowned == 0) {
        judge->books.crowned = generation;
    }
    if (docket->contender[EVO_ON_HILL].laps == 0) {
        return rounds;
    }
    if (!judge->books.certifying) {
        review_trial(judge, problem, generation, rng);
    } else if (has_played(judge->contender, problem, certificate_rounds(judge))) {
        crown(judge, problem, generation, rng);
    }
    return rounds;
}

void evo_judge_pay(EvoJudge *judge, uint64_t rounds)
{
    judge->books.bred += rounds;
    /* Savings would come out in one long generation. */
    const int64_t share = (int64_t)(rounds / SHARE) + 1;
    const int64_t lap = judge->champion->tallies[EVO_ON_HILL]->len;
    judge->books.credit = MIN(judge->books.credit + share, MAX(2 * share, lap));
}

gboolean evo_judge_would_hear(const EvoJudge *judge, const MarsWarrior *warrior)
{
    if (judge->contender != NULL ||
        mars_warrior_same_code(warrior, evo_ancestry_heir(judge->champion->ancestry)->warrior)) {
        return FALSE;
    }
    const uint64_t hash = mars_warrior_hash(warrior);
    for (guint i = 0; i < judge->tried->len; i++) {
        if (g_array_index(judge->tried, uint64_t, i) == hash) {
            return FALSE;
        }
    }
    return TRUE;
}

void evo_judge_hear(EvoJudge *judge, const EvoProblem *problem, GPtrArray *ancestry, EvoRng *rng)
{
    const uint64_t hash = mars_warrior_hash(evo_ancestry_heir(ancestry)->warrior);
    g_array_prepend_val(judge->tried, hash);
    g_array_set_size(judge->tried, MIN(judge->tried->len, EVO_REMEMBERED_TRIALS));
    judge->contender = evo_candidate_new(problem, ancestry, evo_rng_next64(rng));
}

void evo_judge_forget(EvoJudge *judge, const EvoProblem *problem, EvoGround ground)
{
    if (judge->champion != NULL) {
        evo_candidate_forget(judge->champion, problem, ground);
    }
    if (ground == EVO_ON_HILL) {
        g_clear_pointer(&judge->contender, evo_candidate_free);
        g_array_set_size(judge->tried, 0);
        judge->books.crowned = 0;
        judge->books.certifying = FALSE;
    } else if (judge->contender != NULL) {
        evo_candidate_forget(judge->contender, problem, ground);
    }
}

GVariant *evo_judge_encode(const EvoJudge *judge)
{
    return g_variant_new(
        FORMAT, evo_struct_encode(EVO_JUDGE_BOOKS_TYPE, &judge->books, sizeof judge->books),
        evo_candidate_encode(judge->champion), evo_candidate_encode(judge->contender),
        g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, judge->tried->data, judge->tried->len,
                                  sizeof(uint64_t)));
}

EvoJudge *evo_judge_decode(GVariant *variant, const MarsRules *rules)
{
    g_autoptr(GVariant) books = NULL;
    g_autoptr(GVariant) champion = NULL;
    g_autoptr(GVariant) contender = NULL;
    g_autoptr(GVariant) tried = NULL;
    g_variant_get(variant, FORMAT, &books, &champion, &contender, &tried);
    EvoJudge *judge = evo_judge_new();
    evo_bytes_decode(books, &judge->books, sizeof judge->books);
    judge->champion = evo_candidate_decode(champion, rules);
    judge->contender = evo_candidate_decode(contender, rules);
    gsize count = 0;
    const uint64_t *hashes = g_variant_get_fixed_array(tried, &count, sizeof *hashes);
    g_array_append_vals(judge->tried, hashes, count);
    return judge;
}
