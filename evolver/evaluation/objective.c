#include "evolver/evaluation/objective.h"

#include "evolver/evaluation/permutation.h"

EvoObjective *evo_objective_of_kind(EvoObjectiveKind kind, const MarsRules *rules,
                                    const GPtrArray *opponents, const double *weights,
                                    uint32_t match_rounds)
{
    const guint size = opponents->len;
    EvoObjective *objective = g_atomic_rc_box_new(EvoObjective);
    *objective = (EvoObjective){
        .kind = kind,
        .rules = *rules,
        .points = evo_points_of(rules),
        .size = size,
        .opponents = g_new(EvoFighter *, size),
        .weights = g_new(double, size),
        .match_rounds = match_rounds,
        .lap_order = g_new(uint32_t, size),
    };
    double total = 0;
    for (guint i = 0; weights != NULL && i < size; i++) {
        total += weights[i];
    }
    for (guint i = 0; i < size; i++) {
        objective->opponents[i] = evo_fighter_new(rules, opponents->pdata[i]);
        objective->weights[i] = weights != NULL ? weights[i] * size / total : 1;
        objective->is_weighted |= objective->weights[i] != objective->weights[0];
        objective->reads_pspace |= objective->opponents[i]->reads_pspace;
        objective->lap_order[i] = evo_permute(i, size, 0);
    }
    return objective;
}

EvoObjective *evo_objective_ref(const EvoObjective *objective)
{
    return g_atomic_rc_box_acquire((EvoObjective *)objective);
}

static void clear_objective(gpointer data)
{
    EvoObjective *objective = data;
    for (guint i = 0; i < objective->size; i++) {
        evo_fighter_unref(objective->opponents[i]);
    }
    g_clear_pointer(&objective->task, evo_task_unref);
    g_free(objective->opponents);
    g_free(objective->weights);
    g_free(objective->lap_order);
}

void evo_objective_unref(EvoObjective *objective)
{
    g_atomic_rc_box_release_full(objective, clear_objective);
}
