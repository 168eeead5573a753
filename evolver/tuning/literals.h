/* The numbers that are written in a source's EQUs and operands. */
#pragma once

#include "evolver/blueprint/blueprint.h"

/* An EvoLiteral for each, in order, but for divisors and the values of marked EQUs. Some may be in
 * text that the assembler skips. The array owns the literals' names and links. `foreign_mark` is
 * set to the first line whose operands look like another optimiser's mark, or to -1. */
GArray *evo_literals_find(const EvoBlueprint *blueprint, int *foreign_mark);

/* Adds an EvoLink, unless `gene` is -1 or `factor` is 0. */
void evo_literal_link(EvoLiteral *literal, int gene, int other, int64_t factor);
