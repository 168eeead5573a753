#include "evolver/search/steering.h"

#include "evolver/analysis/class.h"
#include "evolver/analysis/likeness.h"
#include "evolver/genetics/individual.h"

struct EvoSteering {
    const EvoProblem *problem;
    GPtrArray *avoided; /* EvoShape */
};

EvoSteering *evo_steering_new(const EvoProblem *problem)
{
    g_autoptr(GPtrArray) others = mars_warrior_array_new();
    if (problem->parameters.original) {
        evo_warriors_extend(others, problem->seeds);
        evo_warriors_extend(others, problem->hill);
    }
    const EvoSteering steering = {problem, evo_shapes_new(&problem->rules, others)};
    return g_memdup2(&steering, sizeof steering);
}

void evo_steering_free(EvoSteering *steering)
{
    g_ptr_array_unref(steering->avoided);
    g_free(steering);
}

gboolean evo_has_wanted_class(const EvoProblem *problem, const MarsWarrior *warrior)
{
    const guint parts = evo_class_of(&problem->rules, warrior).parts;
    return parts != 0 && (parts & ~problem->parameters.only) == 0;
}

gboolean evo_steering_admits(const EvoSteering *steering, const MarsWarrior *warrior)
{
    const EvoProblem *problem = steering->problem;
    if (problem->parameters.only != 0 && !evo_has_wanted_class(problem, warrior)) {
        return FALSE;
    }
    g_autoptr(EvoShape) shape =
        steering->avoided->len > 0 ? evo_shape_new(&problem->rules, warrior) : NULL;
    return shape == NULL || evo_find_held_body(shape, steering->avoided) == NULL;
}

char *evo_steering_objection(const EvoSteering *steering, const MarsWarrior *champion)
{
    const EvoProblem *problem = steering->problem;
    if (evo_steering_admits(steering, champion)) {
        return NULL;
    }
    if (problem->parameters.only == 0 || evo_has_wanted_class(problem, champion)) {
        return g_strdup("The champion holds a seed's or an opponent's body: the run has yet to "
                        "crown a warrior that --original admits.");
    }
    const EvoClass found = evo_class_of(&problem->rules, champion);
    const EvoClass wanted = {.parts = problem->parameters.only};
    g_autofree char *classes = g_strdelimit(g_strdup(evo_class_name(&wanted)), "/", ',');
    return g_strdup_printf("The champion's class is %s: the run has yet to crown a warrior that "
                           "--only %s admits. If that lasts, give it one with --seeds or "
                           "--blueprints, or lift it with --only any.",
                           evo_class_name(&found), classes);
}

char *evo_objection_to(const EvoProblem *problem, const MarsWarrior *champion)
{
    g_autoptr(EvoSteering) steering = evo_steering_new(problem);
    return evo_steering_objection(steering, champion);
}
