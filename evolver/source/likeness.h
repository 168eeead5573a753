/* How much two warriors have in common. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/analysis/likeness.h"
#include "mars/rules.h"
#include "mars/warrior.h"

/* Whether they are one design. Junk that never runs does not set two warriors apart, and a long
 * quickscan in common does not make a stone a variant of a paper. */
gboolean evo_are_variants(const MarsWarrior *a, const MarsWarrior *b, const MarsRules *rules);

/* The seed that `warrior` is a near copy of, or NULL. Junk that never runs does not hide a copy. */
const MarsWarrior *evo_nearest_seed(const MarsWarrior *warrior, const GPtrArray *seeds,
                                    const MarsRules *rules, double *likeness);

/* Whether it is a near copy of any seed. This is quick even with thousands of them. */
gboolean evo_is_near_copy(const MarsWarrior *warrior, const GPtrArray *seeds,
                          const MarsRules *rules);
