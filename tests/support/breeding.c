#include "tests/support/breeding.h"

#include "evolver/evaluation/evaluation.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/run/run.h"
#include "mars/assembler.h"

MarsRules breeding_rules(const char *preset)
{
    MarsRules rules;
    g_assert_true(mars_rules_lookup(preset, &rules, NULL));
    return rules;
}

MarsWarrior *breeding_warrior(const MarsRules *rules, const char *source)
{
    g_autoptr(GError) error = NULL;
    MarsWarrior *warrior = mars_assemble(source, strlen(source), rules, NULL, &error);
    g_assert_no_error(error);
    return warrior;
}

GPtrArray *breeding_hill(const MarsRules *rules)
{
    static const char *const sources[] = {
        "top add #28, bomb\n mov bomb, @bomb\n jmp top\nbomb dat #0, #0\n",
        "mov 0, 1\n",
        "top spl 0\n mov 2, <-3\n jmp -1\n dat <1, <1\n",
    };
    GPtrArray *hill = mars_warrior_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_ptr_array_add(hill, breeding_warrior(rules, sources[i]));
    }
    return hill;
}

EvoProblem *breeding_problem(const char *preset)
{
    const MarsRules rules = breeding_rules(preset);
    EvoProblem *problem = evo_problem_new(&rules);
    g_ptr_array_extend_and_steal(problem->hill, breeding_hill(&rules));
    problem->seed = 7;
    problem->parameters.population = 8;
    problem->parameters.effort = 100;
    return problem;
}

EvoSearch *breeding_advance(const EvoProblem *problem, GBytes *checkpoint, guint generations,
                            guint threads)
{
    g_autoptr(GError) error = NULL;
    EvoSearch *search = evo_search_new(problem, evo_strategy_for(problem), checkpoint, &error);
    g_assert_no_error(error);
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&problem->rules, threads);
    for (guint i = 0; i < generations; i++) {
        g_assert_true(evo_search_step(search, executor, NULL));
    }
    return search;
}

GBytes *breeding_checkpoint(const EvoProblem *problem, GBytes *checkpoint, guint generations,
                            guint threads)
{
    g_autoptr(EvoSearch) search = breeding_advance(problem, checkpoint, generations, threads);
    return evo_search_checkpoint(search);
}

const EvoIndividual *breeding_champion(const EvoSearch *search)
{
    return evo_ancestry_heir(evo_search_champion(search)->ancestry);
}

double breeding_true_score(const EvoProblem *problem, const MarsWarrior *warrior)
{
    const MarsRules *rules = &problem->rules;
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(rules, 1);
    g_autoptr(EvoObjective) objective = evo_objective_new(rules, problem->hill, NULL, 0);
    g_autoptr(EvoEvaluation) evaluation = evo_evaluation_new(objective, warrior, 12345);
    evo_evaluation_request_laps(evaluation, 2 * mars_rules_positions(rules));
    evo_evaluation_run(evaluation, executor, NULL);
    return evo_evaluation_score(evaluation).score;
}

void breeding_assert_one_course(const EvoProblem *problem, guint generations)
{
    g_autoptr(GBytes) expected = breeding_checkpoint(problem, NULL, generations, 1);
    g_autoptr(GBytes) pieced = breeding_checkpoint(problem, NULL, 0, 1);
    for (guint i = 0; i < generations; i++) {
        g_autoptr(GBytes) before = pieced;
        pieced = breeding_checkpoint(problem, before, 1, 1 + i % 4);
    }
    g_assert_true(g_bytes_equal(expected, pieced));
}
