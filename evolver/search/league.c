#include "evolver/search/league.h"

#include "evolver/analysis/likeness.h"
#include "evolver/base/record.h"

enum { FIRST_SEASON = 4, NEWCOMERS = 6, MOST_MEMBERS_SEEN = 32 };

static void make_objectives(EvoLeague *league)
{
    const EvoProblem *problem = league->problem;
    g_clear_pointer(&league->objective, evo_objective_unref);
    g_clear_pointer(&league->short_objective, evo_objective_unref);
    g_clear_pointer(&league->opening_objective, evo_objective_unref);
    league->objective = league->rivals->len > 0 ? evo_problem_objective(problem, league->rivals)
                                                : evo_objective_ref(league->hill);
    league->short_objective = evo_problem_short_objective(problem, league->rivals);
    league->opening_objective = evo_problem_opening_objective(problem, league->rivals);
}

EvoLeague *evo_league_new(const EvoProblem *problem)
{
    EvoLeague *league = g_new(EvoLeague, 1);
    *league = (EvoLeague){.problem = problem,
                          .rivals = mars_warrior_array_new(),
                          .hill = evo_problem_objective(problem, NULL)};
    make_objectives(league);
    return league;
}

void evo_league_free(EvoLeague *league)
{
    evo_objective_unref(league->short_objective);
    evo_objective_unref(league->opening_objective);
    evo_objective_unref(league->objective);
    evo_objective_unref(league->hill);
    g_ptr_array_unref(league->rivals);
    g_free(league);
}

/* Near copies share their faults. Many of them would count as one opponent of great weight, and the
 * run would learn those faults instead of strength. */
static void add_unless_copy(const MarsRules *rules, GPtrArray *shapes, const MarsWarrior *warrior)
{
    g_autoptr(EvoShape) shape = evo_shape_new(rules, warrior);
    if (!g_ptr_array_find_with_equal_func(shapes, shape, (GEqualFunc)evo_are_near_copies, NULL)) {
        g_ptr_array_add(shapes, g_steal_pointer(&shape));
    }
}

guint evo_league_admit(EvoLeague *league, const GArray *members, uint64_t generation)
{
    const EvoProblem *problem = league->problem;
    if (!evo_problem_has_league(problem) || generation < FIRST_SEASON ||
        (generation & (generation - 1)) != 0) {
        return 0;
    }
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func((GDestroyNotify)evo_shape_free);
    for (guint i = 0; i < MIN(members->len, MOST_MEMBERS_SEEN) && shapes->len < NEWCOMERS; i++) {
        add_unless_copy(&problem->rules, shapes,
                        evo_ancestry_heir(g_array_index(members, EvoMember, i).ancestry)->warrior);
    }
    const guint joined = MIN(shapes->len, problem->parameters.rivals);
    for (guint i = 0; i < league->rivals->len; i++) {
        add_unless_copy(&problem->rules, shapes, league->rivals->pdata[i]);
    }
    g_ptr_array_set_size(league->rivals, 0);
    for (guint i = 0; i < MIN(shapes->len, problem->parameters.rivals); i++) {
        g_ptr_array_add(league->rivals, mars_warrior_ref(((EvoShape *)shapes->pdata[i])->warrior));
    }
    make_objectives(league);
    return joined;
}

GVariant *evo_league_encode(const EvoLeague *league)
{
    GVariantBuilder record;
    evo_record_begin(&record, NULL, NULL);
    evo_record_add(&record, "rivals", evo_warriors_encode(league->rivals));
    return g_variant_builder_end(&record);
}

void evo_league_decode(EvoLeague *league, GVariant *record)
{
    if (evo_problem_has_league(league->problem)) {
        g_autoptr(GVariant) rivals = evo_record_get(record, "rivals", EVO_WARRIORS_TYPE);
        g_ptr_array_extend_and_steal(league->rivals,
                                     evo_warriors_decode(rivals, &league->problem->rules));
        make_objectives(league);
    }
}
