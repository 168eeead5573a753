/* Sorting by a number. Equals keep their order. */
#pragma once

#include "evolver/base/tally.h"

typedef enum { EVO_RISING = 1, EVO_FALLING = -1 } EvoDirection;

/* Sorts an array of structs by the double at `offset` in each. */
void evo_sort_by(GArray *structs, gsize offset, EvoDirection direction);

/* A new array of the indices of `scores`, as guint, in the order of the scores. */
GArray *evo_order_by_score(const EvoScore *scores, guint count, EvoDirection direction);
