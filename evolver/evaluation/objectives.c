#include "evolver/evaluation/objectives.h"

#include "evolver/base/codec.h"
#include "evolver/evaluation/alone.h"
#include "evolver/evaluation/cases.h"
#include "evolver/evaluation/duels.h"
#include "evolver/evaluation/melees.h"

#define FORMAT "(@" EVO_RULES_TYPE "@" EVO_TOURNAMENT_TYPE "@" EVO_WARRIORS_TYPE "@adumsb)"

/* As in the Core War FAQ that comes with pMARS 0.9.4. */
enum { DUEL_MATCH_ROUNDS = 250, MELEE_MATCH_ROUNDS = 500 };

uint32_t evo_hill_match_rounds(const MarsRules *rules)
{
    return rules->warriors > 2 ? MELEE_MATCH_ROUNDS : DUEL_MATCH_ROUNDS;
}

EvoObjective *evo_objective_new(const MarsRules *rules, const GPtrArray *opponents,
                                const double *weights, uint32_t match_rounds)
{
    return evo_objective_of_kind(rules->warriors > 2 ? &evo_melees : &evo_duels, rules, opponents,
                                 weights,
                                 match_rounds > 0 ? match_rounds : evo_hill_match_rounds(rules));
}

EvoObjective *evo_objective_of_task(const EvoTask *task)
{
    g_autoptr(GPtrArray) opponents = evo_cases_opponents(task);
    EvoObjective *objective = evo_objective_of_kind(&evo_cases, &task->rules, opponents, NULL, 1);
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
    return evo_objective_of_kind(&evo_alone, &brief, nobody, NULL, 1);
}

GVariant *evo_objective_encode(const EvoObjective *objective)
{
    g_autoptr(GPtrArray) opponents = g_ptr_array_new();
    for (guint i = 0; i < objective->size; i++) {
        g_ptr_array_add(opponents, objective->opponents[i]->warrior);
    }
    return g_variant_new(FORMAT, evo_rules_encode(&objective->rules),
                         evo_tournament_encode(&objective->rules), evo_warriors_encode(opponents),
                         g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, objective->weights,
                                                   objective->size, sizeof(double)),
                         objective->match_rounds,
                         objective->task != NULL ? objective->task->text : NULL,
                         objective->kind == &evo_alone);
}

EvoObjective *evo_objective_decode(GVariant *variant)
{
    g_autoptr(GVariant) sent_rules = NULL;
    g_autoptr(GVariant) sent_opponents = NULL;
    g_autoptr(GVariant) sent_weights = NULL;
    guint32 match_rounds = 0;
    g_autoptr(GVariant) tournament = NULL;
    g_autofree char *task_text = NULL;
    gboolean is_alone = FALSE;
    g_variant_get(variant, FORMAT, &sent_rules, &tournament, &sent_opponents, &sent_weights,
                  &match_rounds, &task_text, &is_alone);
    MarsRules rules = evo_rules_decode(sent_rules);
    evo_tournament_decode(tournament, &rules);
    if (is_alone) {
        return evo_objective_alone(&rules, rules.max_cycles);
    }
    if (task_text != NULL) {
        g_autoptr(EvoTask) task = evo_task_parse(task_text, "task", &rules, NULL);
        return evo_objective_of_task(task);
    }
    g_autoptr(GPtrArray) opponents = evo_warriors_decode(sent_opponents, &rules);
    gsize count = 0;
    const double *weights = g_variant_get_fixed_array(sent_weights, &count, sizeof *weights);
    g_assert(count == opponents->len);
    return evo_objective_new(&rules, opponents, weights, match_rounds);
}
