/* Random parts of instructions, leaning to those that strong warriors use. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/rng.h"
#include "mars/rules.h"

/* The chance that a new number is drawn from the whole core, and how far a near one reaches. */
#define EVO_FAR_FIELD_CHANCE 0.5
enum { EVO_NEAR_FIELD_REACH = 4 };

MarsOpcode evo_random_opcode(const MarsRules *rules, EvoRng *rng);
MarsModifier evo_random_modifier(MarsOpcode opcode, EvoRng *rng);
MarsMode evo_random_mode(const MarsRules *rules, EvoRng *rng);

/* A field for `cell` of a warrior of `length`: anywhere in the core, or in or near the code. */
uint32_t evo_random_field(const MarsRules *rules, uint32_t cell, uint32_t length, EvoRng *rng);

/* A small step up or down. */
int32_t evo_random_nudge(EvoRng *rng);

/* Redraws modes, and sets the modifier, until the rules allow the instruction. The opcode must be
 * one that they allow. */
void evo_make_legal(const MarsRules *rules, MarsInstruction *instruction, EvoRng *rng);

MarsInstruction evo_random_instruction(const MarsRules *rules, uint32_t cell, uint32_t length,
                                       EvoRng *rng);

/* A short warrior of random instructions. */
MarsWarrior *evo_random_warrior(const MarsRules *rules, EvoRng *rng);

/* The same program with other constants: references within the code stay, and the numbers that
 * reach outside it are drawn anew. */
MarsWarrior *evo_random_recast(const MarsRules *rules, const MarsWarrior *model, EvoRng *rng);
