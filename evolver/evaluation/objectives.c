#include "evolver/evaluation/objectives.h"

#include "evolver/evaluation/alone.h"
#include "evolver/evaluation/cases.h"
#include "evolver/evaluation/duels.h"
#include "evolver/evaluation/melees.h"

/* As in the Core War FAQ that comes with pMARS 0.9.4. */
enum { DUEL_MATCH_ROUNDS = 250, MELEE_MATCH_ROUNDS = 500 };

uint32_t evo_hill_match_rounds(const MarsRules *rules)
{
    return rules->warriors > 2 ? MELEE_MATCH_ROUNDS : DUEL_MATCH_ROUNDS;
}

EvoObjective *evo_objective_new(const MarsRules *rules, const GPtrArray *opponents,
                                const double *weights, uint32_t match_rounds)
{
    return evo_objective_of_kind(rules->warriors > 2 ? EVO_MELEES : EVO_DUELS, rules, opponents,
                                 weights,
                                 match_rounds > 0 ? match_rounds : evo_hill_match_rounds(rules));
}

EvoObjective *evo_objective_of_task(const EvoTask *task)
{
    g_autoptr(GPtrArray) opponents = evo_cases_opponents(task);
    EvoObjective *objective = evo_objective_of_kind(EVO_CASES, &task->rules, opponents, NULL, 1);
    objective->task = evo_task_ref(task);
    objective->points = (EvoPoints){.by_survivors = {[1] = 1}, .most = 1};
    return objective;
}

EvoObjective *evo_objective_alone(const MarsRules *rules, uint32_t cycles)
{
    MarsRules brief = *rules;
    brief.max_cycles = CLAMP(cycles, 1, rules->max_cycles);
    g_autoptr(GPtrArray) nobody = mars_warrior_array_new();
    g_ptr_array_add(nobody, mars_warrior_new(&MARS_EMPTY_CELL, 1, 0));
    return evo_objective_of_kind(EVO_ALONE, &brief, nobody, NULL, 1);
}

void evo_objective_play(const EvoObjective *objective, MarsSimulator *simulator, EvoBout *bouts,
                        guint count, const atomic_bool *stop)
{
    mars_simulator_set_max_cycles(simulator, objective->rules.max_cycles);
    if (objective->kind == EVO_DUELS) {
        evo_duels_play(objective, simulator, bouts, count, stop);
        return;
    }
    for (EvoBout *bout = bouts; bout < bouts + count && !atomic_load(stop); bout++) {
        if (objective->kind == EVO_MELEES) {
            evo_match_play(objective, evo_melee_seat, simulator, bout, stop);
        } else if (objective->kind == EVO_CASES) {
            evo_cases_play(objective, simulator, bout, stop);
        } else {
            evo_alone_play(objective, bout);
        }
    }
}
