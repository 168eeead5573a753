/* Edits the opcodes, operands and directives of a script that already has a line for each of a
 * warrior's instructions, until it assembles to that warrior. Each edit is the least that works,
 * and is checked by assembling again. */
#pragma once

#include "evolver/rewrite/script.h"

/* The opcode and the operands, with numbers for fields. The caller frees it. */
char *evo_instruction_code(const MarsInstruction *instruction, const MarsRules *rules);

/* Whether an operand (0 for A, 1 for B) is an address, and so is better written as a label. */
gboolean evo_operand_is_address(const MarsInstruction *instruction, guint operand);

/* Returns whether the script now assembles to `target`. If it does not because of a line that makes
 * several instructions, or makes one through an EQU, `stuck` receives that line, and else NULL. */
gboolean evo_script_repair(EvoScript *script, const MarsRules *rules, const MarsWarrior *target,
                           const EvoScriptLine **stuck);
