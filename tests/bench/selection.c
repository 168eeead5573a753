/* How many turns each kind of race needs to find the best of some children whose true scores are
 * known. Usage: selection RULES HILL WARRIOR [CHILDREN [LAPS]]
 *
 * Each child has one of the warrior's numbers drawn anew. All play LAPS rounds against each
 * opponent, once. Races then draw their rounds from that table, with replacement, so a child's mean
 * in it is its true score and hundreds of races cost nothing. */
#include <math.h>
#include <stdio.h>

#include "evolver/blueprint/gene-keys.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/run/inputs.h"
#include "evolver/search/annealing/threshold.h"
#include "evolver/search/halving/contest.h"

enum { TRIALS = 100, EFFORTS = 7, LEAST_PANEL = 250 };

static const double LEAST_RACE_SCALE = 0.25;

typedef struct {
    uint32_t cycles;
    uint8_t survivors; /* as evo_bout_count_round takes them */
} Outcome;

/* An objective's kind has no room for data, so the table is the program's only one. */
static struct {
    GPtrArray *warriors; /* the parent, and then the children */
    uint32_t opponents;
    uint32_t laps;
    Outcome *outcomes; /* by warrior, opponent and lap */
    double *scores;
} table;

static guint row_of(const MarsWarrior *warrior)
{
    guint row = 0;
    g_ptr_array_find(table.warriors, warrior, &row);
    return row;
}

static Outcome *outcome_at(guint row, guint opponent, uint64_t lap)
{
    return &table.outcomes[((gsize)row * table.opponents + opponent) * table.laps + lap];
}

static void fill_table(const EvoProblem *problem)
{
    const MarsRules *rules = &problem->rules;
    g_autoptr(EvoObjective) objective = evo_objective_new(rules, problem->hill, NULL, 0);
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(rules);
    const gsize rounds = (gsize)table.opponents * table.laps;
    table.outcomes = g_new(Outcome, table.warriors->len * rounds);
    table.scores = g_new0(double, table.warriors->len);
    for (guint row = 0; row < table.warriors->len; row++) {
        g_autoptr(MarsProgram) program = mars_program_new(rules, table.warriors->pdata[row]);
        EvoRng rng = evo_rng_new(1, 0);
        for (gsize i = 0; i < rounds; i++) {
            const MarsProgram *pair[] = {program, objective->opponents[i / table.laps]->program};
            const guint starter = i % 2;
            MarsRound round = {
                .first = pair[starter],
                .second = pair[1 - starter],
                .distance = rules->min_distance + evo_rng_below(&rng, mars_rules_positions(rules)),
            };
            mars_simulator_play(simulator, &round, 1);
            const gboolean has_won = (round.outcome == MARS_FIRST_WINS) == (starter == 0);
            const gboolean is_tie = round.outcome == MARS_TIE;
            table.outcomes[row * rounds + i] = (Outcome){round.cycles, is_tie ? 2 : has_won};
            table.scores[row] += (is_tie ? 100.0 : 300.0 * has_won) / (double)rounds;
        }
    }
}

/* Returns the turns. A round that is longer than the objective allows is a tie. */
static double replay(EvoBatch *batch)
{
    const MarsRules *rules = &batch->objective->rules;
    for (EvoBout *bout = batch->bouts; bout < batch->bouts + batch->count; bout++) {
        const guint row = row_of(bout->fighter->warrior);
        for (uint64_t i = bout->first_round; i < bout->first_round + bout->rounds; i++) {
            const uint64_t lap = evo_seed_derive(bout->seed, i << 32 | bout->opponent) % table.laps;
            const Outcome *outcome = outcome_at(row, bout->opponent, lap);
            const gboolean is_cut = outcome->cycles > rules->max_cycles;
            evo_bout_count_round(bout, rules, &batch->objective->points,
                                 is_cut ? 2 : outcome->survivors,
                                 MIN(outcome->cycles, rules->max_cycles));
        }
    }
    return (double)evo_batch_cost(batch).turns;
}

typedef struct {
    double turns;
    double score; /* the winner's true one */
} Result;

static double play_bouts(EvoScorecard *scorecard, const EvoPanel *panel, uint32_t count)
{
    g_auto(EvoBatch) batch = {.objective = panel->objective};
    evo_scorecard_plan(scorecard, panel, count, &batch);
    const double turns = replay(&batch);
    evo_scorecard_absorb(scorecard, panel, count, batch.bouts);
    return turns;
}

/* Annealing's race at no temperature: each child in turn races the best so far, on one panel. */
static Result race_in_turn(const EvoSearchContext *context, guint effort, EvoRng *rng)
{
    const EvoParameters *parameters = &context->problem->parameters;
    const EvoPanel panel = {context->objective, evo_rng_next64(rng),
                            (LEAST_PANEL << effort) / table.opponents + 1, NULL};
    const uint32_t size = evo_panel_size(&panel);
    const guint children = table.warriors->len - 1;
    const guint first = evo_rng_below(rng, children);
    g_autoptr(EvoScorecard) parent =
        evo_scorecard_new(panel.objective, table.warriors->pdata[0], 0);
    double turns = play_bouts(parent, &panel, size);
    for (guint i = 0; i < children; i++) {
        g_autoptr(EvoScorecard) child =
            evo_scorecard_new(panel.objective, table.warriors->pdata[1 + (first + i) % children],
                              evo_rng_below(rng, size));
        const EvoThreshold race = {parameters, &panel, parent, evo_scorecard_mean(parent),
                                   child,      0};
        EvoThresholdResult result = EVO_RACE_UNDECIDED;
        double gain = 0;
        while (result == EVO_RACE_UNDECIDED) {
            const uint32_t played = evo_scorecard_played(child);
            turns += play_bouts(child, &panel,
                                evo_threshold_next_review(parameters, played, size) - played);
            result = evo_threshold_review(&race, &gain);
        }
        if (result == EVO_RACE_WON) {
            evo_scorecard_rewind(child);
            evo_scorecard_free(parent);
            parent = g_steal_pointer(&child);
        }
    }
    return (Result){turns, table.scores[row_of(parent->fighter->warrior)]};
}

/* Halving's contest, without the surrogate model. As in a run, it has the opponents' rates from
 * earlier contests. */
static Result hold_contest(const EvoSearchContext *context, guint effort, EvoRng *rng,
                           EvoHalvingIsland *island)
{
    EvoOperatorYield yields[EVO_OPERATOR_COUNT] = {0};
    const EvoContest contest = {island, context, rng, yields};
    g_autoptr(EvoIndividual) parent = evo_individual_new(table.warriors->pdata[0]);
    g_clear_pointer(&island->ancestry, g_ptr_array_unref);
    island->ancestry = evo_ancestry_extend(NULL, parent);
    island->race_scale = LEAST_RACE_SCALE * (1U << effort);
    for (guint i = 1; i < table.warriors->len; i++) {
        evo_siblings_add(island->siblings,
                         evo_sibling_new(evo_individual_new(table.warriors->pdata[i]), 0, ""));
    }
    double turns = 0;
    for (evo_contest_begin(&contest); island->race != NULL; evo_contest_review(&contest)) {
        g_auto(EvoBatch) batch = {0};
        evo_halving_plan(island->race, INFINITY, &batch);
        turns += replay(&batch);
        evo_halving_absorb(island->race, &batch,
                           island->step == EVO_STEP_SELECTION ? island->allocation : NULL);
    }
    return (Result){turns, table.scores[row_of(evo_halving_island_parent(island)->warrior)]};
}

/* The turns at which the mean true score of the winner first reaches `score`; NAN if it never does,
 * or does with the least effort. */
static double turns_for(const Result *means, double score)
{
    for (guint i = 1; i < EFFORTS && means[0].score < score; i++) {
        if (means[i].score >= score) {
            const double share =
                (score - means[i - 1].score) / (means[i].score - means[i - 1].score);
            return means[i - 1].turns * pow(means[i].turns / means[i - 1].turns, share);
        }
    }
    return NAN;
}

typedef enum { IN_TURN, HALVING, WHOLE_ROUNDS, EQUAL_RATES, METHOD_COUNT } Method;

static const char *const METHOD_NAMES[] = {"one at a time", "halving", "no short rounds",
                                           "equal rates"};

/* Fills `means` with the mean result at each effort. */
static void measure(EvoProblem *problem, const EvoLibrary *library, Method method, Result *means)
{
    const EvoParameters *usual = &evo_default_parameters;
    problem->parameters.short_round_share = method == WHOLE_ROUNDS ? 1 : usual->short_round_share;
    problem->parameters.most_rate_ratio = method == EQUAL_RATES ? 1 : usual->most_rate_ratio;
    g_autoptr(EvoObjective) objective = evo_objective_new(&problem->rules, problem->hill, NULL, 0);
    g_autoptr(EvoObjective) short_objective = evo_problem_short_objective(problem, NULL);
    const EvoSearchContext context = {.problem = problem,
                                      .library = library,
                                      .objective = objective,
                                      .short_objective = short_objective};
    EvoRng rng = evo_rng_new(2, 0);
    EvoHalvingIsland *island = evo_halving_island_new(&context, EVO_ORIGIN_SEEDS);
    for (guint i = 0; i < EFFORTS * TRIALS; i++) {
        const guint effort = i / TRIALS;
        const Result result = method == IN_TURN ? race_in_turn(&context, effort, &rng)
                                                : hold_contest(&context, effort, &rng, island);
        means[effort].turns += result.turns / TRIALS;
        means[effort].score += result.score / TRIALS;
    }
    evo_halving_island_free(island);
}

static void compare_races(EvoProblem *problem, const EvoLibrary *library, double best)
{
    static const double shortfalls[] = {3, 2, 1, 0.5};
    Result means[METHOD_COUNT][EFFORTS] = {0};
    puts("Millions of turns, and the points by which the winner falls short of the best child:");
    for (Method method = 0; method < METHOD_COUNT; method++) {
        measure(problem, library, method, means[method]);
        printf("%-16s", METHOD_NAMES[method]);
        for (guint effort = 0; effort < EFFORTS; effort++) {
            printf(" %6.0f %5.2f", means[method][effort].turns / 1e6,
                   best - means[method][effort].score);
        }
        putchar('\n');
    }
    for (guint i = 0; i < G_N_ELEMENTS(shortfalls); i++) {
        printf("Turns to come within %.1f points, as a share of %s:", shortfalls[i],
               METHOD_NAMES[IN_TURN]);
        for (Method method = HALVING; method < METHOD_COUNT; method++) {
            const double share = turns_for(means[method], best - shortfalls[i]) /
                                 turns_for(means[IN_TURN], best - shortfalls[i]);
            printf(isnan(share) ? "  %s unknown" : "  %s %.0f%%", METHOD_NAMES[method],
                   100 * share);
        }
        putchar('\n');
    }
}

static void make_children(const EvoLibrary *library, guint count)
{
    g_autofree char *original = evo_recipe_original(library);
    g_autoptr(GArray) genes = evo_recipe_genes(library, original);
    EvoRng rng = evo_rng_new(3, 0);
    table.warriors = mars_warrior_array_new();
    g_ptr_array_add(table.warriors, evo_recipe_build(library, original, NULL));
    for (guint i = 0; i < 100 * count && table.warriors->len <= count; i++) {
        const char *key = g_array_index(genes, EvoLiveGene, i % genes->len).key;
        g_autofree char *recipe = evo_recipe_mutate_gene(library, original, key, FALSE, &rng);
        g_autoptr(MarsWarrior) child =
            recipe != NULL ? evo_recipe_build(library, recipe, NULL) : NULL;
        if (child != NULL && !g_ptr_array_find_with_equal_func(
                                 table.warriors, child, (GEqualFunc)mars_warrior_same_code, NULL)) {
            g_ptr_array_add(table.warriors, g_steal_pointer(&child));
        }
    }
}

static EvoProblem *read_problem(char **argv, GError **error)
{
    MarsRules rules;
    g_autoptr(EvoSettings) settings = evo_settings_new();
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    evo_settings_set_paths(settings, evo_setting_find("hill"), (const char *[]){argv[2], NULL});
    /* The table has a fixed number of children, none of them merged or run alone. */
    settings->parameters.merges = 0;
    settings->parameters.candidates = 0;
    settings->parameters.race_breadth = 0;
    return mars_rules_lookup(argv[1], &rules, error)
               ? evo_inputs_read(settings, &rules, NULL, argv[3], warnings, error)
               : NULL;
}

int main(int argc, char **argv)
{
    guint64 children = 48;
    guint64 laps = 50;
    if (argc < 4 ||
        (argc > 4 && !g_ascii_string_to_unsigned(argv[4], 10, 2, 1000, &children, NULL)) ||
        (argc > 5 && !g_ascii_string_to_unsigned(argv[5], 10, 2, 10000, &laps, NULL))) {
        fputs("Usage: selection RULES HILL WARRIOR [CHILDREN [LAPS]]\n", stderr);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(EvoProblem) problem = read_problem(argv, &error);
    g_autoptr(EvoLibrary) library = problem != NULL ? evo_problem_library(problem, &error) : NULL;
    if (library == NULL) {
        fprintf(stderr, "selection: %s\n", error->message);
        return 1;
    }
    g_autoptr(EvoObjective) objective = evo_objective_new(&problem->rules, problem->hill, NULL, 0);
    if (objective->reads_pspace || problem->rules.warriors != 2) {
        fputs("selection: only duels without P-space can be drawn from a table\n", stderr);
        return 1;
    }
    make_children(library, (guint)children);
    table.opponents = objective->size;
    table.laps = (uint32_t)laps;
    fill_table(problem);
    double best = 0;
    for (guint row = 0; row < table.warriors->len; row++) {
        best = MAX(best, table.scores[row]);
    }
    printf("The parent scores %.2f, and the best of %u children %.2f.\n", table.scores[0],
           table.warriors->len - 1, best);
    compare_races(problem, library, best);
    return 0;
}
