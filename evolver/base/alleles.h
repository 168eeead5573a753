/* Random parts of instructions, leaning to those that strong warriors use. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/parameters.h"
#include "evolver/base/rng.h"
#include "mars/rules.h"

/* What may be drawn, and how often. Borrows both. */
typedef struct {
    const MarsRules *rules;
    const EvoParameters *parameters;
} EvoAlleles;

MarsOpcode evo_random_opcode(const EvoAlleles *alleles, EvoRng *rng);
MarsModifier evo_random_modifier(const EvoAlleles *alleles, MarsOpcode opcode, EvoRng *rng);
MarsMode evo_random_mode(const MarsRules *rules, EvoRng *rng);

/* A field for `cell` of a warrior of `length`: anywhere in the core, or in or near the code. */
uint32_t evo_random_field(const EvoAlleles *alleles, uint32_t cell, uint32_t length, EvoRng *rng);

/* A small step up or down. */
int32_t evo_random_nudge(const EvoAlleles *alleles, EvoRng *rng);

/* Redraws modes, and sets the modifier, until the rules allow the instruction. The opcode must be
 * one that they allow. */
void evo_make_legal(const MarsRules *rules, MarsInstruction *instruction, EvoRng *rng);

MarsInstruction evo_random_instruction(const EvoAlleles *alleles, uint32_t cell, uint32_t length,
                                       EvoRng *rng);

/* A short warrior of random instructions. */
MarsWarrior *evo_random_warrior(const EvoAlleles *alleles, EvoRng *rng);

/* The same program with other constants: references within the code stay, and the numbers that
 * reach outside it are drawn anew. */
MarsWarrior *evo_random_recast(const MarsRules *rules, const MarsWarrior *model, EvoRng *rng);
