#include "evolver/sweep/sweep.h"

#include <math.h>

#include "evolver/base/meter.h"
#include "evolver/base/order.h"
#include "evolver/base/rng.h"
#include "evolver/evaluation/estimate.h"
#include "evolver/evaluation/evaluation.h"
#include "evolver/evaluation/race.h"

enum {
    LEAST_FIRST_ROUNDS = 32,
    MOST_FINAL_ROUNDS = 10000, /* for a margin of about 3 points */
    FINAL_TO_FIRST = 8,        /* the least ratio of those two samples */
    LAST_TO_FINAL = 4,
    EVALUATED_AT_ONCE = 64,
};

/* The work of the race's first stage, and of all finalists, if every round were a tie. */
static const double FIRST_TURNS = 2e10;
static const double FINAL_TURNS = 1.5e10;

/* Each has positions of its own. */
typedef enum { STAGE_SCREEN, STAGE_FINAL, STAGE_LAST } Stage;

/* Laps are rounds against each opponent. A stage with no laps is left out. */
typedef struct {
    EvoRaceTerms race;   /* without first rounds if there is none */
    uint32_t equal_laps; /* for every variant, in place of a race */
    uint32_t final_laps;
    uint32_t last_laps;
} Plan;

static Plan make_plan(const EvoSweep *sweep, uint32_t laps)
{
    const EvoObjective *objective = sweep->objective;
    const guint count = sweep->grid->variants->len;
    const double longest = (double)evo_longest_round_turns(&objective->rules);
    const gboolean has_matches =
        objective->reads_pspace || mars_warrior_reads_pspace(sweep->grid->written);
    const uint32_t distinct = has_matches ? 0 : evo_objective_distinct_rounds(objective);
    if (distinct > 0 && (laps > 0 ? laps >= distinct
                                  : longest * count * objective->size * distinct <= FIRST_TURNS)) {
        return (Plan){.equal_laps = distinct, .last_laps = distinct};
    }
    const double most_laps = distinct > 0 ? distinct : G_MAXINT32;
    const double final_rounds =
        fmin(FINAL_TURNS / longest / MIN(count, EVO_SWEEP_FINALISTS), MOST_FINAL_ROUNDS);
    Plan plan = {.equal_laps = laps};
    plan.final_laps = (uint32_t)fmin(fmax(ceil(final_rounds / objective->size), laps), most_laps);
    plan.last_laps = (uint32_t)fmin((double)plan.final_laps * LAST_TO_FINAL, most_laps);
    if (laps == 0 && count > EVO_SWEEP_FINALISTS) {
        double first = fmax(fmin(FIRST_TURNS / longest / count, final_rounds / FINAL_TO_FIRST),
                            LEAST_FIRST_ROUNDS);
        first -= first > objective->size ? fmod(first, objective->size) : 0;
        /* A race shares its rounds unequally, so it must stay well short of all positions. */
        const double most = fmin(fmax(final_rounds, first), most_laps * objective->size / 2);
        plan.race = (EvoRaceTerms){.seed = evo_seed_derive(sweep->seed, STAGE_SCREEN),
                                   .first_rounds = (uint64_t)first,
                                   .most_rounds = (uint64_t)most,
                                   .finalists = EVO_SWEEP_FINALISTS};
    }
    return plan;
}

static EvoEvaluation *request(const EvoSweep *sweep, const MarsWarrior *warrior, Stage stage,
                              uint32_t laps)
{
    EvoEvaluation *evaluation =
        evo_evaluation_new(sweep->objective, warrior, evo_seed_derive(sweep->seed, stage));
    const EvoObjective *objective = sweep->objective;
    const gboolean reads_pspace = mars_warrior_reads_pspace(warrior);
    for (guint i = 0; laps > 0 && i < objective->size; i++) {
        /* One match shows no spread, which would leave a stated score with a very wide margin. */
        const gboolean needs_two =
            stage != STAGE_SCREEN && (reads_pspace || objective->opponents[i]->reads_pspace);
        evo_evaluation_request(evaluation, i,
                               needs_two ? MAX(laps, objective->match_rounds + 1) : laps);
    }
    return evaluation;
}

static void expect_rounds(const EvoSweep *sweep, const Plan *plan)
{
    const guint count = sweep->grid->variants->len;
    const uint32_t laps[] = {plan->equal_laps, plan->final_laps, plan->last_laps};
    const guint players[] = {count, MIN(count, EVO_SWEEP_FINALISTS), 2};
    double rounds =
        plan->race.first_rounds > 0 ? (double)evo_race_planned_rounds(&plan->race, count) : 0;
    for (Stage stage = STAGE_SCREEN; stage <= STAGE_LAST; stage++) {
        g_autoptr(EvoEvaluation) one = request(sweep, sweep->grid->written, stage, laps[stage]);
        rounds += players[stage] * evo_evaluation_rounds_left(one);
    }
    evo_meter_expect(rounds);
}

/* Sets a score for each of the warriors. */
static void measure(EvoSweep *sweep, MarsWarrior *const *warriors, guint count, Stage stage,
                    uint32_t laps, EvoExecutor *executor, EvoScore *scores)
{
    for (guint first = 0; first < count; first += EVALUATED_AT_ONCE) {
        const guint now = MIN(count - first, EVALUATED_AT_ONCE);
        EvoEvaluation *evaluations[EVALUATED_AT_ONCE];
        EvoPlanner *planners[EVALUATED_AT_ONCE];
        for (guint i = 0; i < now; i++) {
            evaluations[i] = request(sweep, warriors[first + i], stage, laps);
            planners[i] = evo_evaluation_planner(evaluations[i]);
        }
        evo_executor_run(executor, planners, now, NULL);
        for (guint i = 0; i < now; i++) {
            scores[first + i] = evo_evaluation_score(evaluations[i]);
            sweep->rounds += evo_evaluation_rounds(evaluations[i]);
            evo_evaluation_free(evaluations[i]);
        }
    }
}

static void race_variants(EvoSweep *sweep, const EvoRaceTerms *terms, EvoExecutor *executor)
{
    const GPtrArray *variants = sweep->grid->variants;
    g_autoptr(EvoRace) race = evo_race_new(sweep->objective, terms);
    for (guint i = 0; i < variants->len; i++) {
        evo_race_enter(race, variants->pdata[i], 0);
    }
    EvoPlanner *planner = evo_race_planner(race);
    evo_executor_run(executor, &planner, 1, NULL);
    for (guint place = 0; place < variants->len; place++) {
        const EvoEntrant *entrant = evo_race_entrant(race, place);
        sweep->scores[entrant->id] = (EvoScore){
            entrant->score, EVO_NORMAL_QUANTILE * entrant->standard_error, entrant->rounds};
        g_array_index(sweep->finalists, guint, place) = entrant->id;
    }
    sweep->rounds += evo_race_cost(race).rounds;
}

static void play_final(EvoSweep *sweep, uint32_t laps, EvoExecutor *executor)
{
    const guint *finalists = (const guint *)sweep->finalists->data;
    const guint count = sweep->finalists->len;
    MarsWarrior *warriors[EVO_SWEEP_FINALISTS] = {0};
    EvoScore scores[EVO_SWEEP_FINALISTS];
    for (guint i = 0; i < count; i++) {
        warriors[i] = sweep->grid->variants->pdata[finalists[i]];
    }
    measure(sweep, warriors, count, STAGE_FINAL, laps, executor, scores);
    /* These rounds also order the finalists, and the first tends to have been lucky. So the
     * intervals are widened until all hold together (Bonferroni's correction, by a tail bound). */
    const double widening = sqrt(1 + 2 * log(count) / pow(EVO_NORMAL_QUANTILE, 2));
    for (guint i = 0; i < count; i++) {
        scores[i].margin *= widening;
        sweep->scores[finalists[i]] = scores[i];
    }
    evo_sort_by_score(sweep->finalists, sweep->scores, EVO_FALLING);
}

EvoSweep *evo_sweep_play(const EvoGrid *grid, const EvoObjective *objective, uint32_t laps,
                         uint64_t seed, EvoExecutor *executor)
{
    const guint count = grid->variants->len;
    EvoSweep *sweep = g_new(EvoSweep, 1);
    *sweep = (EvoSweep){.grid = grid,
                        .objective = objective,
                        .seed = seed,
                        .scores = g_new0(EvoScore, count),
                        .finalists = g_array_sized_new(FALSE, FALSE, sizeof(guint), count)};
    for (guint i = 0; i < count; i++) {
        g_array_append_val(sweep->finalists, i);
    }
    const Plan plan = make_plan(sweep, laps);
    expect_rounds(sweep, &plan);
    MarsWarrior *const *variants = (MarsWarrior *const *)grid->variants->pdata;
    sweep->is_raced = plan.race.first_rounds > 0;
    if (sweep->is_raced) {
        race_variants(sweep, &plan.race, executor);
    } else if (plan.equal_laps > 0) {
        measure(sweep, variants, count, STAGE_SCREEN, plan.equal_laps, executor, sweep->scores);
        evo_sort_by_score(sweep->finalists, sweep->scores, EVO_FALLING);
    }
    g_array_set_size(sweep->finalists, MIN(count, EVO_SWEEP_FINALISTS));
    if (plan.final_laps > 0) {
        play_final(sweep, plan.final_laps, executor);
    }
    const guint winner = g_array_index(sweep->finalists, guint, 0);
    MarsWarrior *const pair[] = {grid->written, variants[winner]};
    EvoScore scores[] = {{0}, sweep->scores[winner]};
    /* An exact score needs no second look. */
    measure(sweep, pair, scores[1].margin > 0 ? 2 : 1, STAGE_LAST, plan.last_laps, executor,
            scores);
    sweep->written = scores[0];
    sweep->best = scores[1];
    return sweep;
}

void evo_sweep_free(EvoSweep *sweep)
{
    g_free(sweep->scores);
    g_array_unref(sweep->finalists);
    g_free(sweep);
}

const EvoScore *evo_sweep_score(const EvoSweep *sweep, guint point)
{
    const int variant = sweep->grid->variant_at[point];
    return variant >= 0 ? &sweep->scores[variant] : NULL;
}

guint evo_sweep_finalist(const EvoSweep *sweep, guint place)
{
    return g_array_index(sweep->grid->first_points, guint,
                         g_array_index(sweep->finalists, guint, place));
}
