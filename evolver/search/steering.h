/* Which warriors the user will have as a champion: --only and --original. Thread-safe. */
#pragma once

#include "evolver/search/problem.h"

typedef struct EvoSteering EvoSteering;

/* Borrows the problem. */
EvoSteering *evo_steering_new(const EvoProblem *problem);
void evo_steering_free(EvoSteering *steering);

gboolean evo_steering_admits(const EvoSteering *steering, const MarsWarrior *warrior);
