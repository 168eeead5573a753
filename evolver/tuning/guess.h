/* Gives genes to a source that has no marks. */
#pragma once

#include "evolver/blueprint/blueprint.h"
#include "mars/rules.h"

/* Makes a gene of each placeholder, such as "!(10-70)". Returns the first line that seems to have
 * one of an unknown form, or -1. */
int evo_guess_placeholders(EvoBlueprint *source, const MarsRules *rules);

/* Makes genes of the numbers that matter, and links to each gene the numbers that must move with
 * it. `code` is what the source assembles to. */
void evo_guess_genes(EvoBlueprint *source, const MarsRules *rules, const MarsWarrior *code);

/* Makes a gene of a number that was left alone. Returns FALSE if there is no room. */
gboolean evo_guess_gene_for(EvoBlueprint *source, const MarsRules *rules, EvoLiteral *literal);
