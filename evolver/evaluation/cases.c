#include "evolver/evaluation/cases.h"

#include "evolver/base/rng.h"
#include "evolver/task/case.h"

void evo_cases_play(const EvoObjective *objective, MarsSimulator *simulator, EvoBout *bout,
                    const atomic_bool *stop)
{
    const MarsRules *rules = &objective->rules;
    for (uint32_t i = 0; i < bout->rounds && !atomic_load(stop); i++) {
        g_autoptr(EvoCase) each = evo_case_new(objective->task, bout->opponent,
                                               evo_seed_derive(bout->seed, bout->first_round + i));
        const EvoAttempt attempt =
            evo_case_attempt(each, simulator, bout->fighter->program, rules->max_cycles);
        const guint survivors = attempt.has_halted ? (guint)attempt.is_solved : 2;
        evo_bout_count_round(bout, rules, &objective->points, survivors, attempt.cycles);
    }
}

GPtrArray *evo_cases_opponents(const EvoTask *task)
{
    GPtrArray *opponents = mars_warrior_array_new();
    for (guint i = 0; i < task->kinds->len; i++) {
        MarsWarrior *opponent = mars_warrior_new(&MARS_EMPTY_CELL, 1, 0);
        g_free(opponent->name);
        opponent->name = g_strdup(evo_task_kind(task, i)->name);
        g_ptr_array_add(opponents, opponent);
    }
    return opponents;
}
