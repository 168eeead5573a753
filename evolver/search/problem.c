#include "evolver/search/problem.h"

#include "evolver/base/codec.h"
#include "evolver/blueprint/library.h"

#define FORMAT                                                                                     \
    "(@" EVO_RULES_TYPE "@ayt@" EVO_WARRIORS_TYPE "@" EVO_WARRIORS_TYPE "@" EVO_WARRIORS_TYPE      \
    "@" EVO_BLUEPRINTS_TYPE "b)"

EvoSearchSettings evo_search_settings_default(void)
{
    return (EvoSearchSettings){
#define EVO_COUNT(field, fallback, least, most, help) .field = (fallback),
#define EVO_NUMBER EVO_COUNT
#define EVO_SWITCH(field, help) .field = FALSE,
#include "evolver/search/settings.def"
#undef EVO_COUNT
#undef EVO_NUMBER
#undef EVO_SWITCH
    };
}

EvoProblem *evo_problem_new(const MarsRules *rules)
{
    EvoProblem *problem = g_new0(EvoProblem, 1);
    problem->rules = *rules;
    problem->settings = evo_search_settings_default();
    problem->hill = mars_warrior_array_new();
    problem->holdout = mars_warrior_array_new();
    problem->seeds = mars_warrior_array_new();
    problem->blueprints = g_variant_ref_sink(g_variant_new(EVO_BLUEPRINTS_TYPE, NULL));
    return problem;
}

void evo_problem_free(EvoProblem *problem)
{
    g_ptr_array_unref(problem->hill);
    g_ptr_array_unref(problem->holdout);
    g_ptr_array_unref(problem->seeds);
    g_variant_unref(problem->blueprints);
    g_free(problem);
}

GVariant *evo_problem_encode(const EvoProblem *problem)
{
    return g_variant_new(FORMAT, evo_rules_encode(&problem->rules),
                         evo_bytes_encode(&problem->settings, sizeof problem->settings),
                         problem->seed, evo_warriors_encode(problem->hill),
                         evo_warriors_encode(problem->holdout), evo_warriors_encode(problem->seeds),
                         problem->blueprints, problem->tuning);
}

EvoProblem *evo_problem_decode(GVariant *variant)
{
    EvoProblem *problem = g_new0(EvoProblem, 1);
    g_autoptr(GVariant) rules = NULL;
    g_autoptr(GVariant) settings = NULL;
    g_autoptr(GVariant) hill = NULL;
    g_autoptr(GVariant) holdout = NULL;
    g_autoptr(GVariant) seeds = NULL;
    g_variant_get(variant, FORMAT, &rules, &settings, &problem->seed, &hill, &holdout, &seeds,
                  &problem->blueprints, &problem->tuning);
    problem->rules = evo_rules_decode(rules);
    evo_bytes_decode(settings, &problem->settings, sizeof problem->settings);
    problem->hill = evo_warriors_decode(hill, &problem->rules);
    problem->holdout = evo_warriors_decode(holdout, &problem->rules);
    problem->seeds = evo_warriors_decode(seeds, &problem->rules);
    return problem;
}

EvoLibrary *evo_problem_library(const EvoProblem *problem, GError **error)
{
    return problem->tuning ? evo_library_new_for_tuning(problem->blueprints, &problem->rules, error)
                           : evo_library_new(problem->blueprints, &problem->rules, error);
}

double evo_problem_point(const EvoProblem *problem)
{
    const double warriors = problem->rules.warriors;
    return (warriors * warriors - 1) / warriors / 1.5;
}

gboolean evo_problem_is_small(const EvoProblem *problem)
{
    enum { NANO_LENGTH = 5 };
    return !problem->tuning && problem->rules.max_length <= NANO_LENGTH;
}
