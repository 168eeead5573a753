#include "evolver/run/trial.h"

#include <math.h>

#include "evolver/run/watch.h"
#include "evolver/scoring/scorer.h"
#include "mars/assembler.h"

enum {
    FIRST_ROUNDS = 4, /* an opponent, to learn what a round costs */
    GROWTH = 8,       /* from one sitting to the next */
    FIXED_FACTOR = 2, /* without a clock, this many times the rounds of `score` */

};

#define TRIAL_STREAM 0x747269616c /* "trial" */
#define SPENDABLE 0.7 /* of the time that is left, since the next sitting may run slower */

/* Both warriors against one set of opponents. */
typedef struct {
    const MarsRules *rules;
    EvoScorer *scorer;
    const MarsWarrior *original;
    const MarsWarrior *tuned; /* NULL if it is the same */
    EvoRng rng;
} Court;

/* Joins two independent samples, each weighted by its rounds. */
static void pool_scores(EvoScore *sum, const EvoScore *more)
{
    sum->rounds += more->rounds;
    const double weight = (double)more->rounds / (double)sum->rounds;
    sum->score += weight * (more->score - sum->score);
    sum->margin = hypot((1 - weight) * sum->margin, weight * more->margin);
}

static void sit(Court *court, uint32_t rounds, EvoComparison *comparison)
{
    const uint64_t seed = evo_rng_next64(&court->rng);
    g_autoptr(EvoScoreSheet) before =
        evo_scorer_score(court->scorer, court->original, rounds, seed);
    pool_scores(&comparison->before, &before->score);
    if (court->tuned == NULL) {
        comparison->after = comparison->before;
        return;
    }
    g_autoptr(EvoScoreSheet) after = evo_scorer_score(court->scorer, court->tuned, rounds, seed);
    pool_scores(&comparison->after, &after->score);
    comparison->gain = comparison->after.score - comparison->before.score;
    /* Shared positions make the two scores move together, so this errs on the wide side. */
    comparison->margin = hypot(comparison->before.margin, comparison->after.margin);
}

static EvoComparison compare_in_time(Court *court, double seconds)
{
    const gint64 began = g_get_monotonic_time();
    const double every = 2.0 * mars_rules_positions(court->rules);
    EvoComparison comparison = {0};
    double played = 0;
    for (uint32_t rounds = FIRST_ROUNDS; rounds >= MAX(FIRST_ROUNDS, played / GROWTH);) {
        const gint64 sat = g_get_monotonic_time();
        sit(court, rounds, &comparison);
        played += rounds;
        const double cost = fmax(evo_seconds_since(sat), 1e-6) / rounds;
        const double affordable = SPENDABLE * fmax(seconds - evo_seconds_since(began), 0) / cost;
        if (affordable >= every && court->rules->warriors == 2) {
            EvoComparison whole = {0};
            sit(court, EVO_EVERY_POSITION, &whole);
            return whole;
        }
        const double wanted = fmin(GROWTH * (double)rounds, fmax(every - played, 0));
        rounds = (uint32_t)fmin(affordable, wanted) & ~1U; /* each warrior starts equally often */
    }
    return comparison;
}

static EvoComparison compare(Court *court, const GPtrArray *opponents, EvoPool *pool,
                             double seconds)
{
    EvoComparison comparison = {0};
    if (opponents->len == 0) {
        return comparison;
    }
    court->scorer = evo_scorer_new(court->rules, opponents, pool);
    if (seconds > 0) {
        comparison = compare_in_time(court, seconds);
    } else {
        sit(court, FIXED_FACTOR * evo_default_rounds(court->rules), &comparison);
    }
    g_clear_pointer(&court->scorer, evo_scorer_free);
    return comparison;
}

static MarsWarrior *assemble(GBytes *source, const MarsRules *rules, GError **error)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(source, &size);
    return mars_assemble(text, size, rules, NULL, error);
}

static GBytes *original_source(const EvoProblem *problem)
{
    g_autoptr(GVariant) bytes = NULL;
    g_variant_get_child(problem->blueprints, 0, "(&s@ay)", NULL, &bytes);
    return g_variant_get_data_as_bytes(bytes);
}

EvoTrial *evo_trial_hold(const EvoProblem *problem, const EvoChampion *champion, guint threads,
                         double seconds, GError **error)
{
    g_autoptr(EvoLibrary) library = evo_problem_library(problem, error);
    if (library == NULL) {
        return NULL;
    }
    const char *recipe = champion != NULL ? evo_ancestry_heir(champion->ancestry)->recipe : NULL;
    g_autoptr(GBytes) before = original_source(problem);
    g_autoptr(GBytes) after =
        recipe != NULL ? evo_recipe_rewrite(library, recipe) : g_bytes_ref(before);
    /* The texts go on trial, not the search's code, since a text is what the user gets. */
    g_autoptr(MarsWarrior) original = assemble(before, &problem->rules, error);
    g_autoptr(MarsWarrior) tuned =
        original != NULL ? assemble(after, &problem->rules, error) : NULL;
    if (tuned == NULL) {
        return NULL;
    }

    EvoTrial *trial = g_new0(EvoTrial, 1);
    trial->changed = !mars_warrior_same_code(original, tuned);
    Court court = {
        .rules = &problem->rules,
        .original = original,
        .tuned = trial->changed ? tuned : NULL,
        .rng =
            evo_rng_new(problem->seed + (champion != NULL ? champion->crowned : 0), TRIAL_STREAM),
    };
    g_autoptr(EvoPool) pool = evo_pool_new(threads);
    const double hill_share = problem->holdout->len > 0 ? 0.75 : 1;
    trial->hill = compare(&court, problem->hill, pool, hill_share * seconds);
    trial->holdout = compare(&court, problem->holdout, pool, (1 - hill_share) * seconds);
    trial->real = trial->hill.gain > trial->hill.margin;
    trial->source = g_bytes_ref(trial->real ? after : before);
    return trial;
}

void evo_trial_free(EvoTrial *trial)
{
    g_bytes_unref(trial->source);
    g_free(trial);
}
