#include "evolver/search/judge.h"

#include <math.h>

#include "evolver/base/record.h"

/* If all positions against one opponent take no more cycles, all are played at once. */
static const uint32_t EXACT_CYCLES = 1000000;
/* While a run is young, a trial or a stated score takes its rounds divided by this. */
static const uint32_t YOUNG_RUN_PER_SAMPLE = 20;
/* Rounds that a trial or stated score has as soon as the run can afford them. */
static const uint32_t USEFUL_ROUNDS = 2500;
/* The first stated score of a champion takes the run's rounds divided by this. */
static const uint32_t RUN_PER_CERTIFICATE = 1000;
/* The most rounds that a champion plays for its stated score before it is crowned. */
static const uint32_t MOST_CERTIFICATE_ROUNDS = 40000;
/* Beside a contender, the champion plays in one generation of this many. */
static const uint32_t CHAMPION_TURN = 4;
/* A contender that leads by this many margins of the difference passes early. */
static const double CLEAR_WIN_MARGINS = 0.8;
/* A contender that trails by this many margins of the difference is dismissed early. */
static const double DISMISSAL_MARGINS = 0.3;
/* Most contenders are no better than the champion. So one that has played fewer rounds must lead by
 * this share of what its margin is wider: the higher score less one standard error wins. */
static const double CAUTION_MARGINS = 0.4;
/* The latest contenders, which get no second trial. */
static const uint32_t REMEMBERED_TRIALS = 32;
/* A trial takes the run's rounds divided by this. */
static const uint32_t RUN_PER_TRIAL = 500;
/* Rounds in the longest trial. */
static const uint32_t MOST_TRIAL_ROUNDS = 400000;

EvoJudge *evo_judge_new(const EvoProblem *problem, const EvoObjectives *objectives)
{
    EvoJudge *judge = g_new0(EvoJudge, 1);
    judge->problem = problem;
    judge->objectives = *objectives;
    judge->tried = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    return judge;
}

EvoJudge *evo_judge_copy(const EvoJudge *judge)
{
    EvoJudge *copy = g_memdup2(judge, sizeof *judge);
    copy->champion = evo_candidate_copy(judge->champion);
    copy->contender = evo_candidate_copy(judge->contender);
    copy->tried = g_array_copy(judge->tried);
    return copy;
}

void evo_judge_free(EvoJudge *judge)
{
    g_clear_pointer(&judge->champion, evo_candidate_free);
    g_clear_pointer(&judge->contender, evo_candidate_free);
    g_array_unref(judge->tried);
    g_free(judge);
}

void evo_judge_appoint(EvoJudge *judge, GPtrArray *ancestry, EvoRng *rng)
{
    judge->champion = evo_candidate_new(&judge->objectives, ancestry, evo_rng_next64(rng));
}

/* Whether all positions take so little time that they are played at once. */
static gboolean is_cheap(const EvoJudge *judge, const EvoEvaluation *evaluation)
{
    const EvoObjective *hill = judge->objectives.hill;
    return evo_evaluation_can_be_exact(evaluation) &&
           (uint64_t)evo_objective_distinct_rounds(hill) * hill->rules.max_cycles <= EXACT_CYCLES;
}

/* Whether one exact score can be both a trial and a certificate. */
static gboolean is_shared(const EvoJudge *judge, const EvoEvaluation *trial)
{
    return judge->objectives.league == judge->objectives.hill && is_cheap(judge, trial);
}

/* Samples grow with the run, as the gains that they must tell apart shrink. */
static uint64_t sample_rounds(const EvoJudge *judge, uint64_t run_per_sample, uint64_t most)
{
    const uint64_t least =
        CLAMP(judge->bred / YOUNG_RUN_PER_SAMPLE, EVO_LEAST_SAMPLE_ROUNDS, USEFUL_ROUNDS);
    return CLAMP(judge->bred / run_per_sample, least, most);
}

static gboolean has_played(const EvoJudge *judge, const EvoEvaluation *evaluation, uint64_t rounds)
{
    return evo_evaluation_is_exact(evaluation) ||
           evo_evaluation_laps(evaluation) >= MAX(rounds / judge->objectives.hill->size, 1);
}

static uint64_t certificate_rounds(const EvoJudge *judge)
{
    return sample_rounds(judge, RUN_PER_CERTIFICATE, MOST_CERTIFICATE_ROUNDS);
}

void evo_judge_play(const EvoJudge *judge, EvoEvaluation *evaluation, uint64_t rounds,
                    GPtrArray *planners)
{
    evo_evaluation_spend(evaluation, is_cheap(judge, evaluation) ? G_MAXINT64 : rounds);
    if (!g_ptr_array_find(planners, evo_evaluation_planner(evaluation), NULL)) {
        g_ptr_array_add(planners, evo_evaluation_planner(evaluation));
    }
}

static void play_certificate(const EvoJudge *judge, const EvoCandidate *candidate, uint64_t rounds,
                             GPtrArray *planners)
{
    evo_judge_play(judge, candidate->certificate, rounds, planners);
    evo_judge_play(judge, candidate->holdout,
                   (uint64_t)((double)rounds * judge->problem->parameters.holdout_share), planners);
}

static uint64_t trial_rounds(const EvoCandidate *candidate)
{
    return evo_evaluation_rounds(candidate->trial) + candidate->estimate_rounds;
}

/* A contender's trial is worth no more than the champion's that it is compared with. */
static gboolean champion_lags(const EvoJudge *judge)
{
    return !evo_evaluation_is_exact(judge->champion->trial) &&
           trial_rounds(judge->champion) < MIN(trial_rounds(judge->contender), judge->goal);
}

/* Spends the credit on one evaluation on the hill. */
static void spend_credit(EvoJudge *judge, uint64_t generation, GPtrArray *planners)
{
    const EvoCandidate *champion = judge->champion;
    const EvoCandidate *contender = judge->contender;
    const uint64_t rounds = judge->credit;
    const gboolean is_champions_turn = generation % CHAMPION_TURN == 0;
    if (judge->is_rescoring || evo_evaluation_laps(champion->certificate) == 0) {
        play_certificate(judge, champion, rounds, planners);
        return;
    }
    if (is_champions_turn && !evo_evaluation_is_exact(champion->certificate)) {
        /* The two samples take turns. More rounds dilute the luck that won the trial. */
        if (evo_evaluation_rounds(champion->trial) < evo_evaluation_rounds(champion->certificate)) {
            evo_judge_play(judge, champion->trial, rounds, planners);
        } else {
            play_certificate(judge, champion, rounds, planners);
        }
        return;
    }
    if (is_champions_turn) {
        play_certificate(judge, champion, rounds, planners);
    }
    if (contender == NULL) {
        return;
    }
    if (judge->is_certifying || (is_cheap(judge, contender->trial) && !champion_lags(judge))) {
        judge->plays_certificate = TRUE;
        play_certificate(judge, contender, rounds, planners);
        if (!judge->is_certifying && !is_shared(judge, contender->trial)) {
            evo_judge_play(judge, contender->trial, rounds, planners);
        }
    } else {
        evo_judge_play(judge, champion_lags(judge) ? champion->trial : contender->trial, rounds,
                       planners);
    }
}

static void count_rounds(const EvoJudge *judge, uint64_t *hill, uint64_t *holdout)
{
    const EvoCandidate *const candidates[] = {judge->champion, judge->contender};
    *hill = *holdout = 0;
    for (guint i = 0; i < G_N_ELEMENTS(candidates) && candidates[i] != NULL; i++) {
        *hill += evo_evaluation_rounds(candidates[i]->trial) +
                 evo_evaluation_rounds(candidates[i]->certificate);
        *holdout += evo_evaluation_rounds(candidates[i]->holdout);
    }
}

void evo_judge_plan(EvoJudge *judge, uint64_t generation, GPtrArray *planners)
{
    const EvoCandidate *champion = judge->champion;
    const uint64_t least = EVO_LEAST_SAMPLE_ROUNDS;
    judge->plays_certificate = FALSE;
    count_rounds(judge, &judge->hill_rounds_before, &judge->holdout_rounds_before);
    if (champion == NULL) {
        return;
    }
    if (judge->crowned == 0) {
        play_certificate(judge, champion, least, planners);
        if (!is_shared(judge, champion->trial)) {
            evo_judge_play(judge, champion->trial, least, planners);
        }
        return;
    }
    if (evo_evaluation_rounds(champion->trial) == 0 &&
        judge->objectives.league != judge->objectives.hill) {
        evo_judge_play(judge, champion->trial, least, planners);
    }
    if (evo_evaluation_rounds(champion->holdout) == 0) {
        evo_judge_play(judge, champion->holdout, least, planners);
    }
    if (judge->credit >= (int64_t)judge->objectives.hill->size) {
        spend_credit(judge, generation, planners);
    }
}

/* The score by which the user wants warriors compared. */
static EvoScore trial_score(const EvoJudge *judge, const EvoCandidate *candidate)
{
    const EvoObjective *league = judge->objectives.league;
    g_autoptr(GArray) tallies = evo_evaluation_tallies(candidate->trial);
    EvoScore score = evo_evaluation_score(candidate->trial);
    for (guint i = 0; i < tallies->len; i++) {
        const EvoTally *tally = &g_array_index(tallies, EvoTally, i);
        score.score += 100 * evo_problem_tie_bonus(judge->problem) * league->weights[i] *
                       (double)tally->ties / (double)MAX(evo_tally_rounds(tally), 1) / league->size;
    }
    if (!evo_evaluation_is_exact(candidate->trial)) {
        const double own =
            (double)evo_evaluation_rounds(candidate->trial) / (double)trial_rounds(candidate);
        score.score = own * score.score + (1 - own) * candidate->estimate;
        score.margin *= sqrt(own);
    }
    return score;
}

static void review_trial(EvoJudge *judge)
{
    const EvoScore held = trial_score(judge, judge->champion);
    const EvoScore shown = trial_score(judge, judge->contender);
    const double lead = shown.score - held.score;
    const double margin = hypot(shown.margin, held.margin);
    const gboolean is_over =
        !champion_lags(judge) && (evo_evaluation_is_exact(judge->contender->trial) ||
                                  trial_rounds(judge->contender) >= judge->goal);
    if (lead >
        (is_over ? CAUTION_MARGINS * (shown.margin - held.margin) : CLEAR_WIN_MARGINS * margin)) {
        judge->is_certifying = TRUE;
        judge->goal = certificate_rounds(judge);
    } else if (is_over || lead < -DISMISSAL_MARGINS * margin) {
        g_clear_pointer(&judge->contender, evo_candidate_free);
    }
}

static void review_contender(EvoJudge *judge, uint64_t generation)
{
    evo_candidate_share_exact_score(judge->contender, &judge->objectives);
    if (!judge->is_certifying && evo_evaluation_rounds(judge->contender->trial) > 0 &&
        evo_evaluation_rounds(judge->champion->trial) > 0) {
        review_trial(judge);
    }
    if (judge->is_certifying && judge->plays_certificate &&
        has_played(judge, judge->contender->certificate, judge->goal)) {
        evo_candidate_free(judge->champion);
        judge->champion = g_steal_pointer(&judge->contender);
        judge->crowned = generation;
        judge->is_certifying = FALSE;
    }
}

uint64_t evo_judge_review(EvoJudge *judge, uint64_t generation)
{
    uint64_t hill_rounds = 0;
    uint64_t holdout_rounds = 0;
    count_rounds(judge, &hill_rounds, &holdout_rounds);
    hill_rounds -= judge->hill_rounds_before;
    holdout_rounds -= judge->holdout_rounds_before;
    /* The holdout is free, or it would change the course of the run. */
    judge->credit -= (int64_t)hill_rounds;
    judge->crowned = judge->crowned > 0 ? judge->crowned : generation;
    evo_candidate_share_exact_score(judge->champion, &judge->objectives);
    judge->is_rescoring &=
        !has_played(judge, judge->champion->certificate, certificate_rounds(judge));
    if (judge->contender != NULL) {
        review_contender(judge, generation);
    }
    return hill_rounds + holdout_rounds;
}

void evo_judge_earn(EvoJudge *judge, uint64_t rounds)
{
    judge->bred += rounds;
    /* Credit is not saved up, since it would be spent in one long generation. */
    const int64_t share = (int64_t)((double)rounds * judge->problem->parameters.judge_share) + 1;
    const int64_t lap = judge->objectives.hill->size;
    judge->credit = MIN(judge->credit + share, MAX(2 * share, lap));
}

void evo_judge_note_estimate(EvoJudge *judge, const EvoMember *member)
{
    EvoCandidate *const candidates[] = {judge->champion, judge->contender};
    for (guint i = 0; i < G_N_ELEMENTS(candidates) && candidates[i] != NULL; i++) {
        if (mars_warrior_same_code(evo_ancestry_heir(member->ancestry)->warrior,
                                   evo_ancestry_heir(candidates[i]->ancestry)->warrior)) {
            candidates[i]->estimate = member->score;
            candidates[i]->estimate_rounds = member->rounds;
        }
    }
}

/* One who has failed gets another trial when its estimate rests on about four times the rounds, or
 * the champion's trial, which may have been lucky, on twice as many. */
static uint64_t trial_key(const EvoJudge *judge, const EvoMember *member)
{
    return evo_seed_derive(mars_warrior_hash(evo_ancestry_heir(member->ancestry)->warrior) +
                               g_bit_storage(member->rounds) / 2,
                           g_bit_storage(evo_evaluation_rounds(judge->champion->trial)));
}

gboolean evo_judge_would_try(const EvoJudge *judge, const EvoMember *member)
{
    const MarsWarrior *warrior = evo_ancestry_heir(member->ancestry)->warrior;
    if (judge->contender != NULL ||
        mars_warrior_same_code(warrior, evo_ancestry_heir(judge->champion->ancestry)->warrior)) {
        return FALSE;
    }
    const uint64_t key = trial_key(judge, member);
    for (guint i = 0; i < judge->tried->len; i++) {
        if (g_array_index(judge->tried, uint64_t, i) == key) {
            return FALSE;
        }
    }
    return TRUE;
}

void evo_judge_begin_trial(EvoJudge *judge, const EvoMember *member, EvoRng *rng)
{
    const uint64_t key = trial_key(judge, member);
    g_array_prepend_val(judge->tried, key);
    g_array_set_size(judge->tried, MIN(judge->tried->len, REMEMBERED_TRIALS));
    judge->goal = sample_rounds(judge, RUN_PER_TRIAL, MOST_TRIAL_ROUNDS);
    judge->contender = evo_candidate_new(&judge->objectives, member->ancestry, evo_rng_next64(rng));
    evo_judge_note_estimate(judge, member);
}

void evo_judge_dismiss_contender(EvoJudge *judge)
{
    g_clear_pointer(&judge->contender, evo_candidate_free);
    judge->is_certifying = FALSE;
}

void evo_judge_begin_succession(EvoJudge *judge, const EvoMember *member, EvoRng *rng)
{
    /* Where contests are quicker than certificates, replacing this one would crown nobody. */
    if (judge->is_certifying) {
        return;
    }
    evo_judge_dismiss_contender(judge);
    evo_judge_begin_trial(judge, member, rng);
    judge->is_certifying = TRUE;
    judge->goal = certificate_rounds(judge);
}

EvoScore evo_judge_held_score(const EvoJudge *judge)
{
    const EvoCandidate *champion = judge->champion;
    return evo_evaluation_rounds(champion->trial) > 0
               ? trial_score(judge, champion)
               : (EvoScore){.score = evo_ancestry_heir(champion->ancestry)->estimate};
}

void evo_judge_forget_league(EvoJudge *judge, EvoRng *rng)
{
    EvoCandidate *const candidates[] = {judge->champion, judge->contender};
    for (guint i = 0; i < G_N_ELEMENTS(candidates) && candidates[i] != NULL; i++) {
        evo_candidate_forget_league(candidates[i], &judge->objectives, evo_rng_next64(rng));
    }
    g_array_set_size(judge->tried, 0);
}

void evo_judge_forget_hill(EvoJudge *judge, EvoRng *rng)
{
    if (judge->champion != NULL) {
        evo_candidate_forget_hill(judge->champion, &judge->objectives, evo_rng_next64(rng));
        judge->is_rescoring = TRUE;
    }
    evo_judge_dismiss_contender(judge);
    g_array_set_size(judge->tried, 0);
    judge->crowned = 0;
}

void evo_judge_forget_holdout(EvoJudge *judge, EvoRng *rng)
{
    EvoCandidate *const candidates[] = {judge->champion, judge->contender};
    for (guint i = 0; i < G_N_ELEMENTS(candidates) && candidates[i] != NULL; i++) {
        evo_candidate_forget_holdout(candidates[i], &judge->objectives, evo_rng_next64(rng));
    }
}

static const EvoField fields[] = {
    EVO_FIELD(EvoJudge, bred),
    EVO_FIELD(EvoJudge, goal),
    EVO_FIELD(EvoJudge, credit),
    EVO_FIELD(EvoJudge, crowned),
    EVO_FIELD(EvoJudge, is_certifying),
    EVO_FIELD(EvoJudge, is_rescoring),
    {0},
};

GVariant *evo_judge_encode(const EvoJudge *judge)
{
    GVariantBuilder record;
    evo_record_begin(&record, fields, judge);
    evo_record_add(&record, "champion", evo_candidate_encode(judge->champion));
    evo_record_add(&record, "contender", evo_candidate_encode(judge->contender));
    evo_record_add(&record, "tried",
                   g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, judge->tried->data,
                                             judge->tried->len, sizeof(uint64_t)));
    return g_variant_builder_end(&record);
}

void evo_judge_decode(EvoJudge *judge, GVariant *record)
{
    g_autoptr(GVariant) champion = evo_record_get(record, "champion", EVO_RECORD_TYPE);
    g_autoptr(GVariant) contender = evo_record_get(record, "contender", EVO_RECORD_TYPE);
    g_autoptr(GVariant) tried = evo_record_get(record, "tried", "at");
    evo_record_read(record, fields, judge);
    judge->champion = evo_candidate_decode(champion, &judge->objectives);
    judge->contender = evo_candidate_decode(contender, &judge->objectives);
    gsize count = 0;
    const uint64_t *hashes = g_variant_get_fixed_array(tried, &count, sizeof *hashes);
    g_array_append_vals(judge->tried, hashes, count);
}
