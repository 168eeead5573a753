#include "evolver/evaluation/evaluation.h"

#include "evolver/base/codec.h"
#include "evolver/base/record.h"
#include "evolver/evaluation/estimate.h"

enum {
    BOUT_CYCLES = 200000, /* a bout of independent rounds is short, so that many threads get some */
    BATCH_BOUTS = 8192,
    /* The default sample. */
    FEW_PLACEMENTS = 2000,
    DUEL_LAPS = 500,
    MELEE_LAPS = 100,
    FULLY_SAMPLED_OPPONENTS = 60,
    LEAST_MATCHES = 32, /* over all opponents */
};

typedef struct {
    uint32_t goal; /* the rounds that have been asked for, those played included */
    GBytes *pspace;
} Series;

struct EvoEvaluation {
    EvoPlanner planner;
    EvoObjective *objective;
    EvoFighter *fighter;
    uint64_t seed;
    double round_turns;  /* what the last batch's rounds cost */
    guint next_opponent; /* those before it have played all that was asked for */
    Series *series;      /* for each opponent */
    EvoSample *samples;  /* likewise */
};

static uint32_t played(const EvoSample *sample)
{
    return (uint32_t)(evo_tally_rounds(&sample->finished) + evo_tally_rounds(&sample->unfinished));
}

/* The round at which a bout that starts at `first` must end: bouts keep within one match. */
static uint64_t bout_limit(const EvoEvaluation *evaluation, guint opponent, uint64_t first)
{
    const uint32_t length = evaluation->samples[opponent].match_rounds;
    const MarsRules *rules = &evaluation->objective->rules;
    return length > 1 ? first - first % length + length
                      : first + MAX(2 * BOUT_CYCLES / rules->warriors / rules->max_cycles, 1);
}

/* A batch stops when every distinct round is played, since their repeats need no playing. */
static uint32_t series_end(const EvoEvaluation *evaluation, guint opponent)
{
    const EvoSample *sample = &evaluation->samples[opponent];
    const uint32_t goal = evaluation->series[opponent].goal;
    const uint32_t distinct = evo_objective_distinct_rounds(evaluation->objective);
    return sample->match_rounds == 1 && played(sample) < distinct && distinct < goal ? distinct
                                                                                     : goal;
}

static gboolean has_room(const EvoBatch *batch)
{
    return batch->count < (batch->is_wide ? (guint)EVO_WIDE_BATCH_BOUTS : (guint)BATCH_BOUTS);
}

/* Returns TRUE if nothing was left to plan. */
static gboolean plan_series(const EvoEvaluation *evaluation, guint opponent, EvoBatch *batch)
{
    const Series *series = &evaluation->series[opponent];
    const uint32_t start = played(&evaluation->samples[opponent]);
    const uint32_t end = series_end(evaluation, opponent);
    uint32_t first = start;
    while (first < end && has_room(batch)) {
        const uint32_t rounds = MIN(bout_limit(evaluation, opponent, first), end) - first;
        *evo_batch_add(batch, 1) = (EvoBout){
            .fighter = evaluation->fighter,
            .seed = evaluation->seed,
            .opponent = opponent,
            .first_round = first,
            .rounds = rounds,
            .pspace = first == start && series->pspace ? g_bytes_ref(series->pspace) : NULL,
        };
        first += rounds;
    }
    return start == series->goal;
}

static void plan(EvoPlanner *planner, EvoBatch *batch)
{
    EvoEvaluation *evaluation = (EvoEvaluation *)planner;
    batch->objective = evaluation->objective;
    batch->round_turns = evaluation->round_turns;
    for (guint i = evaluation->next_opponent; i < evaluation->objective->size && has_room(batch);
         i++) {
        if (plan_series(evaluation, i, batch) && i == evaluation->next_opponent) {
            evaluation->next_opponent++;
        }
    }
}

static void review_exactness(const EvoEvaluation *evaluation, EvoSample *sample)
{
    const uint32_t distinct = evo_objective_distinct_rounds(evaluation->objective);
    sample->is_exact = sample->match_rounds == 1 && distinct > 0 && played(sample) > 0 &&
                       played(sample) % distinct == 0;
}

static void absorb_bout(EvoEvaluation *evaluation, EvoBout *bout)
{
    Series *series = &evaluation->series[bout->opponent];
    EvoSample *sample = &evaluation->samples[bout->opponent];
    g_clear_pointer(&series->pspace, g_bytes_unref);
    series->pspace = g_steal_pointer(&bout->pspace);
    evo_tally_add(&sample->unfinished, &bout->tally);
    if (played(sample) % sample->match_rounds == 0) {
        const double points = sample->match_rounds > 1 ? (double)sample->unfinished.points : 0;
        sample->match_squares += points * points;
        evo_tally_add(&sample->finished, &sample->unfinished);
        sample->unfinished = (EvoTally){0};
    }
    if (sample->match_rounds == 1 &&
        played(sample) == evo_objective_distinct_rounds(evaluation->objective)) {
        evo_tally_repeat(&sample->finished, series->goal / played(sample));
    }
    review_exactness(evaluation, sample);
}

static void absorb(EvoPlanner *planner, EvoBatch *batch)
{
    EvoEvaluation *evaluation = (EvoEvaluation *)planner;
    const EvoBatchCost cost = evo_batch_cost(batch);
    for (guint i = 0; i < batch->count; i++) {
        absorb_bout(evaluation, &batch->bouts[i]);
    }
    planner->turns_left =
        MAX(planner->turns_left - (double)cost.rounds * evaluation->round_turns, 0);
    evaluation->round_turns = (double)cost.turns / (double)cost.rounds;
}

EvoEvaluation *evo_evaluation_new(const EvoObjective *objective, const MarsWarrior *warrior,
                                  uint64_t seed)
{
    EvoFighter *fighter = evo_fighter_new(&objective->rules, warrior);
    EvoEvaluation *evaluation = g_new(EvoEvaluation, 1);
    *evaluation = (EvoEvaluation){
        .planner = {plan, absorb, 0},
        .objective = evo_objective_ref(objective),
        .fighter = fighter,
        .seed = seed,
        .round_turns = (double)evo_longest_round_turns(&objective->rules) / 2,
        .series = g_new0(Series, objective->size),
        .samples = g_new0(EvoSample, objective->size),
    };
    for (guint i = 0; i < objective->size; i++) {
        evaluation->samples[i].match_rounds = evo_objective_match_rounds(objective, fighter, i);
    }
    return evaluation;
}

EvoEvaluation *evo_evaluation_copy(const EvoEvaluation *evaluation)
{
    EvoEvaluation *copy = g_memdup2(evaluation, sizeof *evaluation);
    const guint size = evaluation->objective->size;
    copy->objective = evo_objective_ref(evaluation->objective);
    copy->fighter = evo_fighter_ref(evaluation->fighter);
    copy->series = g_memdup2(evaluation->series, size * sizeof(Series));
    copy->samples = g_memdup2(evaluation->samples, size * sizeof(EvoSample));
    for (guint i = 0; i < size; i++) {
        if (copy->series[i].pspace != NULL) {
            g_bytes_ref(copy->series[i].pspace);
        }
    }
    return copy;
}

void evo_evaluation_free(EvoEvaluation *evaluation)
{
    for (guint i = 0; i < evaluation->objective->size; i++) {
        g_clear_pointer(&evaluation->series[i].pspace, g_bytes_unref);
    }
    g_free(evaluation->series);
    g_free(evaluation->samples);
    evo_fighter_unref(evaluation->fighter);
    evo_objective_unref(evaluation->objective);
    g_free(evaluation);
}

static void raise_goal(EvoEvaluation *evaluation, guint opponent, uint64_t goal)
{
    Series *series = &evaluation->series[opponent];
    goal = CLAMP(goal, series->goal, G_MAXUINT32);
    evaluation->planner.turns_left += (double)(goal - series->goal) * evaluation->round_turns;
    evaluation->next_opponent = MIN(evaluation->next_opponent, opponent);
    series->goal = (uint32_t)goal;
}

void evo_evaluation_request(EvoEvaluation *evaluation, guint opponent, uint32_t rounds)
{
    const uint64_t length = evaluation->samples[opponent].match_rounds;
    const uint64_t goal = (uint64_t)evaluation->series[opponent].goal + rounds;
    raise_goal(evaluation, opponent, (goal + length - 1) / length * length);
}

void evo_evaluation_request_laps(EvoEvaluation *evaluation, uint32_t rounds)
{
    for (guint i = 0; i < evaluation->objective->size; i++) {
        evo_evaluation_request(evaluation, i, rounds);
    }
}

uint32_t evo_default_laps(const MarsRules *rules)
{
    if (rules->warriors > 2) {
        return MELEE_LAPS;
    }
    const uint32_t placements = 2 * mars_rules_positions(rules);
    return placements <= FEW_PLACEMENTS ? placements : DUEL_LAPS;
}

static void request_sample(EvoEvaluation *evaluation, uint32_t laps)
{
    const EvoObjective *objective = evaluation->objective;
    const uint32_t matches = (LEAST_MATCHES + objective->size - 1) / MAX(objective->size, 1);
    for (guint i = 0; i < objective->size; i++) {
        const uint32_t length = evaluation->samples[i].match_rounds;
        evo_evaluation_request(evaluation, i, length > 1 ? MAX(laps, matches * length) : laps);
    }
}

void evo_evaluation_request_default(EvoEvaluation *evaluation)
{
    request_sample(evaluation, evo_default_laps(&evaluation->objective->rules));
}

void evo_evaluation_request_bounded(EvoEvaluation *evaluation)
{
    const EvoObjective *objective = evaluation->objective;
    const uint32_t laps = evo_default_laps(&objective->rules);
    const uint32_t fewer =
        laps * FULLY_SAMPLED_OPPONENTS / MAX(objective->size, FULLY_SAMPLED_OPPONENTS);
    request_sample(evaluation,
                   laps == evo_objective_distinct_rounds(objective) ? laps : MAX(fewer, 2));
}

static gboolean awaits_first_match(const EvoSample *sample)
{
    return sample->match_rounds > 1 && played(sample) < sample->match_rounds;
}

void evo_evaluation_spend(EvoEvaluation *evaluation, uint64_t rounds)
{
    const guint size = evaluation->objective->size;
    const uint32_t distinct = evo_objective_distinct_rounds(evaluation->objective);
    /* Until every first match is whole the score says little, so those get the rounds. */
    guint waiting = 0;
    guint inexact = 0;
    for (guint i = 0; i < size; i++) {
        waiting += awaits_first_match(&evaluation->samples[i]);
        inexact += !evaluation->samples[i].is_exact;
    }
    const uint64_t laps = MAX(rounds / MAX(inexact, 1), 1);
    for (guint i = 0; i < size; i++) {
        const EvoSample *sample = &evaluation->samples[i];
        const uint64_t goal = evaluation->series[i].goal;
        const uint64_t most = sample->match_rounds == 1 && distinct > 0 ? distinct : G_MAXUINT32;
        if (awaits_first_match(sample)) {
            raise_goal(evaluation, i,
                       MIN(goal + MAX(rounds / MAX(waiting, 1), 1), sample->match_rounds));
        } else if (waiting == 0 || goal == 0) {
            raise_goal(evaluation, i, MIN(goal + laps, most));
        }
    }
}

EvoPlanner *evo_evaluation_planner(EvoEvaluation *evaluation)
{
    return &evaluation->planner;
}

gboolean evo_evaluation_run(EvoEvaluation *evaluation, EvoExecutor *executor,
                            const atomic_bool *stop)
{
    EvoPlanner *planner = &evaluation->planner;
    return evo_executor_run(executor, &planner, 1, stop);
}

EvoScore evo_evaluation_score(const EvoEvaluation *evaluation)
{
    const EvoObjective *objective = evaluation->objective;
    return evo_estimate(evaluation->samples, objective->weights, objective->size,
                        evo_top_score(&objective->points));
}

EvoScore evo_evaluation_score_against(const EvoEvaluation *evaluation, guint opponent)
{
    return evo_estimate(&evaluation->samples[opponent], NULL, 1,
                        evo_top_score(&evaluation->objective->points));
}

GArray *evo_evaluation_tallies(const EvoEvaluation *evaluation)
{
    GArray *tallies = g_array_new(FALSE, TRUE, sizeof(EvoTally));
    for (guint i = 0; i < evaluation->objective->size; i++) {
        g_array_append_vals(tallies, evo_sample_tally(&evaluation->samples[i]), 1);
    }
    return tallies;
}

uint32_t evo_evaluation_laps(const EvoEvaluation *evaluation)
{
    uint64_t laps = evaluation->objective->size > 0 ? G_MAXUINT32 : 0;
    for (guint i = 0; i < evaluation->objective->size; i++) {
        laps = MIN(laps, evo_tally_rounds(&evaluation->samples[i].finished));
    }
    return (uint32_t)laps;
}

uint64_t evo_evaluation_rounds(const EvoEvaluation *evaluation)
{
    uint64_t rounds = 0;
    for (guint i = 0; i < evaluation->objective->size; i++) {
        rounds += played(&evaluation->samples[i]);
    }
    return rounds;
}

double evo_evaluation_rounds_left(const EvoEvaluation *evaluation)
{
    double rounds = 0;
    for (guint i = 0; i < evaluation->objective->size; i++) {
        rounds += series_end(evaluation, i) - played(&evaluation->samples[i]);
    }
    return rounds;
}

gboolean evo_evaluation_can_be_exact(const EvoEvaluation *evaluation)
{
    return evo_objective_distinct_rounds(evaluation->objective) > 0 &&
           !evo_objective_has_matches(evaluation->objective, evaluation->fighter);
}

gboolean evo_evaluation_is_exact(const EvoEvaluation *evaluation)
{
    for (guint i = 0; i < evaluation->objective->size; i++) {
        if (!evaluation->samples[i].is_exact) {
            return FALSE;
        }
    }
    return TRUE;
}

static const EvoField fields[] = {EVO_FIELD(EvoEvaluation, seed), {0}};

static const EvoField sample_fields[] = {
    EVO_FIELD(EvoSample, finished.wins),    EVO_FIELD(EvoSample, finished.ties),
    EVO_FIELD(EvoSample, finished.losses),  EVO_FIELD(EvoSample, finished.points),
    EVO_FIELD(EvoSample, finished.squares), {0},
};

static const EvoField match_fields[] = {
    EVO_FIELD(EvoSample, unfinished.wins),
    EVO_FIELD(EvoSample, unfinished.ties),
    EVO_FIELD(EvoSample, unfinished.losses),
    EVO_FIELD(EvoSample, unfinished.points),
    EVO_FIELD(EvoSample, unfinished.squares),
    EVO_FIELD(EvoSample, match_squares),
    {0},
};

GVariant *evo_evaluation_encode(const EvoEvaluation *evaluation)
{
    GVariantBuilder samples;
    g_variant_builder_init(&samples, G_VARIANT_TYPE(EVO_RECORDS_TYPE));
    for (guint i = 0; i < evaluation->objective->size; i++) {
        const EvoSample *sample = &evaluation->samples[i];
        GVariantBuilder record;
        evo_record_begin(&record, sample_fields, sample);
        if (sample->match_rounds > 1) {
            evo_record_add(&record, "match", evo_record_new(match_fields, sample));
            evo_record_add(&record, "pspace", evo_maybe_bytes_encode(evaluation->series[i].pspace));
        }
        g_variant_builder_add_value(&samples, evo_variant_flatten(g_variant_builder_end(&record)));
    }
    GVariantBuilder record;
    evo_record_begin(&record, fields, evaluation);
    evo_record_add(&record, "samples", g_variant_builder_end(&samples));
    return g_variant_builder_end(&record);
}

EvoEvaluation *evo_evaluation_decode(GVariant *record, const EvoObjective *objective,
                                     const MarsWarrior *warrior)
{
    EvoEvaluation *evaluation = evo_evaluation_new(objective, warrior, 0);
    evo_record_read(record, fields, evaluation);
    g_autoptr(GPtrArray) samples = evo_records_get(record, "samples");
    for (guint i = 0; samples->len == objective->size && i < samples->len; i++) {
        EvoSample *sample = &evaluation->samples[i];
        g_autoptr(GVariant) match = evo_record_get(samples->pdata[i], "match", EVO_RECORD_TYPE);
        g_autoptr(GVariant) pspace = evo_record_get(samples->pdata[i], "pspace", "may");
        evo_record_read(samples->pdata[i], sample_fields, sample);
        evo_record_read(match, match_fields, sample);
        review_exactness(evaluation, sample);
        evaluation->series[i] = (Series){played(sample), evo_maybe_bytes_decode(pspace)};
    }
    return evaluation;
}
