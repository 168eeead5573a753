/* Sorting by a number. Equals keep their order. */
#pragma once

#include "evolver/base/tally.h"

typedef enum { EVO_RISING = 1, EVO_FALLING = -1 } EvoDirection;

/* Sorts an array of structs by the double at `offset` in each. */
void evo_sort_by(GArray *structs, gsize offset, EvoDirection direction);

/* Sorts indices of `scores`, as guint. The second makes a new array of them all. */
void evo_sort_by_score(GArray *indices, const EvoScore *scores, EvoDirection direction);
GArray *evo_order_by_score(const EvoScore *scores, guint count, EvoDirection direction);
