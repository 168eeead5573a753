#include "evolver/search/problem.h"

#include <math.h>

#include "evolver/genetics/individual.h"
#include "evolver/tuning/tuning.h"

EvoProblem *evo_problem_new(const MarsRules *rules)
{
    EvoProblem *problem = g_new0(EvoProblem, 1);
    problem->rules = *rules;
    problem->point = (double)evo_points_of(rules).most / rules->warriors / 1.5;
    problem->weights = g_array_new(FALSE, FALSE, sizeof(double));
    problem->parameters = evo_default_parameters;
    problem->hill = mars_warrior_array_new();
    problem->holdout = mars_warrior_array_new();
    problem->seeds = mars_warrior_array_new();
    problem->seed_texts = g_ptr_array_new_with_free_func(g_free);
    problem->prior = g_ptr_array_new_with_free_func(g_free);
    problem->experience = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    problem->blueprints = g_variant_ref_sink(g_variant_new(EVO_BLUEPRINTS_TYPE, NULL));
    return problem;
}

void evo_problem_free(EvoProblem *problem)
{
    g_ptr_array_unref(problem->hill);
    g_array_unref(problem->weights);
    g_ptr_array_unref(problem->holdout);
    g_ptr_array_unref(problem->seeds);
    g_ptr_array_unref(problem->seed_texts);
    g_variant_unref(problem->blueprints);
    g_clear_pointer(&problem->task, evo_task_unref);
    g_ptr_array_unref(problem->prior);
    g_ptr_array_unref(problem->experience);
    g_free(problem);
}

EvoLibrary *evo_problem_library(const EvoProblem *problem, GError **error)
{
    EvoLibrary *library = NULL;
    if (!problem->tuning) {
        library = evo_library_new(problem->blueprints, &problem->rules, error);
    } else if (evo_problem_may_rewrite(problem)) {
        library = evo_library_new_for_rewriting(problem->blueprints, &problem->rules, error);
    } else {
        library = evo_library_new_for_tuning(problem->blueprints, &problem->rules, error);
    }
    if (library != NULL) {
        evo_library_set_untuned(library, problem->parameters.untuned);
    }
    return library;
}

static EvoObjective *objective_under(const EvoProblem *problem, const MarsRules *rules,
                                     const GPtrArray *rivals)
{
    /* A task keeps its own cycles, since with fewer a correct program could fail. */
    if (problem->task != NULL) {
        return evo_objective_of_task(problem->task);
    }
    g_autoptr(GPtrArray) opponents = mars_warrior_array_new();
    g_autoptr(GArray) weights = g_array_copy(problem->weights);
    double mean_weight = 0;
    for (guint i = 0; i < weights->len; i++) {
        mean_weight += g_array_index(weights, double, i) / weights->len;
    }
    evo_warriors_extend(opponents, problem->hill);
    for (guint i = 0; rivals != NULL && i < rivals->len; i++) {
        g_ptr_array_add(opponents, mars_warrior_ref(rivals->pdata[i]));
        g_array_append_vals(weights, &mean_weight, weights->len > 0);
    }
    return evo_objective_new(rules, opponents, evo_weights_data(weights), 0);
}

EvoObjective *evo_problem_objective(const EvoProblem *problem, const GPtrArray *rivals)
{
    return objective_under(problem, &problem->rules, rivals);
}

EvoObjective *evo_problem_short_objective(const EvoProblem *problem, const GPtrArray *rivals)
{
    MarsRules rules = problem->rules;
    rules.max_cycles = (uint32_t)ceil(rules.max_cycles * problem->parameters.short_round_share);
    return objective_under(problem, &rules, rivals);
}

EvoObjective *evo_problem_opening_objective(const EvoProblem *problem, const GPtrArray *rivals)
{
    /* By then most warriors that a quickscan has hit are dead. */
    enum { OPENING_CYCLES = 2000, LEAST_OPENINGS_PER_ROUND = 8 };
    MarsRules rules = problem->rules;
    rules.max_cycles = CLAMP(rules.max_cycles / LEAST_OPENINGS_PER_ROUND, 1, OPENING_CYCLES);
    return objective_under(problem, &rules, rivals);
}

gboolean evo_problem_has_league(const EvoProblem *problem)
{
    return ((problem->has_built_in_hill && !mars_bans_are_empty(&problem->rules.bans)) ||
            problem->parameters.coevolve) &&
           problem->parameters.rivals > 0 && problem->task == NULL && !problem->tuning;
}

double evo_problem_generation_turns(const EvoProblem *problem)
{
    return 1000 * (double)problem->parameters.effort * (double)problem->parameters.population;
}

double evo_problem_round_turns(const EvoProblem *problem)
{
    return (double)evo_longest_round_turns(&problem->rules) / 2;
}

EvoObjective *evo_problem_alone_objective(const EvoProblem *problem)
{
    static const double CORE_LENGTHS = 2.5;
    static const double MOST_CYCLES = 100000;
    return evo_objective_alone(
        &problem->rules, (uint32_t)fmin(CORE_LENGTHS * problem->rules.core_size, MOST_CYCLES));
}

double evo_problem_tie_bonus(const EvoProblem *problem)
{
    const double value = problem->parameters.tie_value;
    return value >= 0 ? value - evo_points_of(&problem->rules).by_survivors[2] : 0;
}

gboolean evo_problem_may_rewrite(const EvoProblem *problem)
{
    return !problem->tuning || problem->parameters.rewrite || problem->task != NULL;
}

double evo_problem_point(const EvoProblem *problem)
{
    return problem->point;
}

gboolean evo_problem_is_small(const EvoProblem *problem)
{
    enum { SMALL_LENGTH = 5 };
    return !problem->tuning && problem->rules.max_length <= SMALL_LENGTH;
}
