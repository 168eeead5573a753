/* Which warriors the user will have as a champion: --only and --original. Thread-safe. */
#pragma once

#include "evolver/search/problem.h"

typedef struct EvoSteering EvoSteering;

/* Borrows the problem. */
EvoSteering *evo_steering_new(const EvoProblem *problem);
void evo_steering_free(EvoSteering *steering);

/* For a problem with --only. A hybrid is wanted only if all its parts are. */
gboolean evo_has_wanted_class(const EvoProblem *problem, const MarsWarrior *warrior);

gboolean evo_steering_admits(const EvoSteering *steering, const MarsWarrior *warrior);

/* A sentence on why a champion is not admitted, or NULL if it is. The caller frees it. */
char *evo_steering_objection(const EvoSteering *steering, const MarsWarrior *champion);

/* The same with a steering of its own. */
char *evo_objection_to(const EvoProblem *problem, const MarsWarrior *champion);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoSteering, evo_steering_free)
