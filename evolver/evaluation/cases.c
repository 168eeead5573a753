#include "evolver/evaluation/cases.h"

#include "evolver/base/rng.h"
#include "evolver/task/case.h"

static gboolean needs_matches(G_GNUC_UNUSED const EvoObjective *objective,
                              G_GNUC_UNUSED const EvoFighter *fighter, G_GNUC_UNUSED guint opponent)
{
    return FALSE;
}

static uint32_t distinct_rounds(G_GNUC_UNUSED const MarsRules *rules)
{
    return 0;
}

static void play(const EvoObjective *objective, MarsSimulator *simulator, EvoBout *bouts,
                 guint count, const atomic_bool *stop)
{
    const MarsRules *rules = &objective->rules;
    for (EvoBout *bout = bouts; bout < bouts + count; bout++) {
        for (uint32_t i = 0; i < bout->rounds && !atomic_load(stop); i++) {
            g_autoptr(EvoCase) each =
                evo_case_new(objective->task, bout->opponent,
                             evo_seed_derive(bout->seed, bout->first_round + i));
            const EvoAttempt attempt =
                evo_case_attempt(each, simulator, bout->fighter->program, rules->max_cycles);
            const guint survivors = attempt.has_halted ? (guint)attempt.is_solved : 2;
            evo_bout_count_round(bout, rules, &objective->points, survivors, attempt.cycles);
        }
    }
}

const EvoObjectiveKind evo_cases = {needs_matches, distinct_rounds, play};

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
