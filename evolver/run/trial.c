#include "evolver/run/trial.h"

#include <math.h>

#include "evolver/blueprint/part.h"
#include "evolver/evaluation/evaluation.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/report/champion-entry.h"
#include "evolver/rewrite/diff.h"
#include "evolver/run/monitor.h"
#include "evolver/tuning/tuning.h"
#include "mars/assembler.h"

enum {
    FIRST_ROUNDS = 4, /* an opponent, to learn what a round costs */
    GROWTH = 8,       /* from one step to the next */
    FIXED_FACTOR = 2, /* without a clock, this many times the usual sample */
};

#define TRIAL_STREAM 0x747269616c /* "trial" */
#define SPENDABLE 0.7             /* of the time that is left, since the next step may run slower */

/* A tuning that has gained nothing shows this share of its margin in at most one trial of ten. */
static const double LIKELY_MARGINS = 0.5;

/* What the comparisons on the hill and on the holdout share. */
typedef struct {
    const MarsRules *rules;
    EvoExecutor *executor;
    const MarsWarrior *original;
    const MarsWarrior *tuned; /* NULL if it is the same */
    EvoRng rng;
} Contest;

/* Plays about `rounds` more for each of the two. `after` may be NULL. */
static void play_both(EvoEvaluation *before, EvoEvaluation *after, uint64_t rounds,
                      EvoExecutor *executor)
{
    EvoPlanner *planners[2] = {evo_evaluation_planner(before)};
    evo_evaluation_spend(before, rounds);
    if (after != NULL) {
        planners[1] = evo_evaluation_planner(after);
        evo_evaluation_spend(after, rounds);
    }
    evo_executor_run(executor, planners, after != NULL ? 2 : 1, NULL);
}

static gboolean are_exact(const EvoEvaluation *before, const EvoEvaluation *after)
{
    return evo_evaluation_is_exact(before) && (after == NULL || evo_evaluation_is_exact(after));
}

/* Stops early when the scores are exact, or have the rounds that would make a plain duel's so. */
static void play_in_time(const Contest *contest, EvoEvaluation *before, EvoEvaluation *after,
                         guint opponents, double seconds)
{
    const gint64 began = g_get_monotonic_time();
    const double enough = 2.0 * mars_rules_positions(contest->rules);
    double played = 0;
    double laps = FIRST_ROUNDS;
    while (laps >= 1 && !are_exact(before, after)) {
        const gint64 step_began = g_get_monotonic_time();
        play_both(before, after, (uint64_t)laps * opponents, contest->executor);
        played += laps;
        const double cost = fmax(evo_seconds_since(step_began), 1e-6) / laps;
        const double affordable = SPENDABLE * fmax(seconds - evo_seconds_since(began), 0) / cost;
        /* A step much smaller than the sample would hardly narrow the interval. */
        const double wanted = fmin(GROWTH * laps, enough - played);
        laps = affordable >= fmin(wanted, played / GROWTH) ? floor(fmin(affordable, wanted)) : 0;
    }
}

/* Without a clock. */
static void play_fixed_sample(EvoEvaluation *evaluation, EvoExecutor *executor)
{
    for (guint i = 0; i < FIXED_FACTOR; i++) {
        evo_evaluation_request_bounded(evaluation);
    }
    evo_evaluation_run(evaluation, executor, NULL);
}

static EvoComparison compare(Contest *contest, const GPtrArray *opponents, const double *weights,
                             double seconds)
{
    EvoComparison comparison = {0};
    if (opponents->len == 0) {
        return comparison;
    }
    g_autoptr(EvoObjective) objective = evo_objective_new(contest->rules, opponents, weights, 0);
    const uint64_t seed = evo_rng_next64(&contest->rng);
    g_autoptr(EvoEvaluation) before = evo_evaluation_new(objective, contest->original, seed);
    g_autoptr(EvoEvaluation) after =
        contest->tuned != NULL ? evo_evaluation_new(objective, contest->tuned, seed) : NULL;
    if (seconds > 0) {
        play_in_time(contest, before, after, opponents->len, seconds);
    } else {
        play_fixed_sample(before, contest->executor);
        if (after != NULL) {
            play_fixed_sample(after, contest->executor);
        }
    }
    comparison.before = comparison.after = evo_evaluation_score(before);
    if (after != NULL) {
        comparison.after = evo_evaluation_score(after);
        comparison.gain = comparison.after.score - comparison.before.score;
        /* Shared positions make the two scores move together, so this errs on the wide side. */
        comparison.margin = hypot(comparison.before.margin, comparison.after.margin);
    }
    return comparison;
}

static void hold_battles(EvoTrial *trial, Contest *contest, const EvoProblem *problem,
                         double seconds)
{
    const double hill_share = problem->holdout->len > 0 ? 0.75 : 1;
    trial->hill =
        compare(contest, problem->hill, evo_weights_data(problem->weights), hill_share * seconds);
    trial->holdout = compare(contest, problem->holdout, NULL, (1 - hill_share) * seconds);
}

static EvoGainVerdict verdict_on(const EvoComparison *hill, gboolean is_hurried)
{
    if (hill->gain > LIKELY_MARGINS * hill->margin) {
        return hill->gain > hill->margin ? EVO_GAIN_REAL : EVO_GAIN_LIKELY;
    }
    return is_hurried && hill->gain > -hill->margin ? EVO_GAIN_UNCHECKED : EVO_GAIN_NOT_SHOWN;
}

static MarsWarrior *assemble(GBytes *source, const MarsRules *rules, GError **error)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(source, &size);
    const MarsAssemblyOptions options = evo_hill_assembly(rules);
    return mars_assemble(text, size, rules, &options, error);
}

/* The user's source with the champion's changes, or a whole new entry if they cannot be put in. */
static GBytes *source_of(const EvoProblem *problem, const EvoArchivedChampion *champion)
{
    const EvoEntry entry = evo_entry_to_send(problem, champion);
    GBytes *source = evo_entry_source(&entry);
    char *text = source == NULL ? evo_entry_text(&entry) : NULL;
    return source != NULL ? source : g_bytes_new_take(text, strlen(text));
}

EvoTrial *evo_trial_hold(const EvoProblem *problem, const EvoArchivedChampion *champion,
                         guint threads, double seconds, gboolean is_hurried, GError **error)
{
    g_autoptr(EvoLibrary) library = evo_problem_library(problem, error);
    if (library == NULL) {
        return NULL;
    }
    g_autofree char *written = evo_recipe_original(library);
    g_autoptr(GBytes) before = evo_recipe_rewrite(library, written);
    g_autoptr(GBytes) after = champion != NULL ? source_of(problem, champion) : g_bytes_ref(before);
    /* The texts go on trial, not the search's code, since a text is what the user gets. */
    g_autoptr(MarsWarrior) original = assemble(before, &problem->rules, error);
    g_autoptr(MarsWarrior) tuned =
        original != NULL ? assemble(after, &problem->rules, error) : NULL;
    if (tuned == NULL) {
        return NULL;
    }

    EvoTrial *trial = g_new0(EvoTrial, 1);
    const gboolean is_changed = !mars_warrior_same_code(original, tuned);
    if (problem->task != NULL) {
        trial->before = evo_measure_afresh(problem->task, original);
        trial->after = evo_measure_afresh(problem->task, tuned);
        trial->verdict = evo_measure_is_better(&trial->after, &trial->before) ? EVO_GAIN_REAL
                                                                              : EVO_GAIN_NOT_SHOWN;
    } else {
        g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&problem->rules, threads);
        Contest contest = {
            .executor = executor,
            .rules = &problem->rules,
            .original = original,
            .tuned = is_changed ? tuned : NULL,
            .rng = evo_rng_new(problem->seed + (champion != NULL ? champion->champion.crowned : 0),
                               TRIAL_STREAM),
        };
        hold_battles(trial, &contest, problem, seconds);
        trial->verdict = verdict_on(&trial->hill, is_hurried);
    }
    trial->verdict = is_changed ? trial->verdict : EVO_GAIN_NONE;
    trial->diff = evo_source_diff(before, after);
    trial->source = g_bytes_ref(trial->verdict >= EVO_GAIN_UNCHECKED ? after : before);
    return trial;
}

void evo_trial_free(EvoTrial *trial)
{
    g_bytes_unref(trial->source);
    g_free(trial->diff);
    g_free(trial);
}
