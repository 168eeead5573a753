/* Writes assembled code back as source for people to read. The caller frees each string. */
#pragma once

#include <glib.h>

#include "evolver/base/field.h"
#include "mars/rules.h"
#include "mars/warrior.h"

/* An ;assert line and the code, with labels and aligned columns. A cell is marked unused if a round
 * alone neither executes nor reads it, and no branch or operand of reachable code leads to it. */
char *evo_redcode_body(const MarsWarrior *warrior, const MarsRules *rules);

/* The ;redcode, ;name and ;author lines. */
char *evo_redcode_head(const MarsRules *rules, const char *name, const char *author);

/* The preset that plays as `rules` do, or NULL. */
const MarsRules *evo_redcode_preset(const MarsRules *rules);
