/* Writes assembled code back as source for people to read. The caller frees each string. */
#pragma once

#include <glib.h>

#include "mars/rules.h"
#include "mars/warrior.h"

/* An ;assert line and the code, with labels and aligned columns. A cell is marked unused if a round
 * alone neither executes nor reads it, and no branch or operand of reachable code leads to it. */
char *evo_redcode_body(const MarsWarrior *warrior, const MarsRules *rules);

/* `text` cut down to what can follow ";name" or ";strategy": one short, printable line. */
char *evo_redcode_field(const char *text);

/* The ;redcode, ;name and ;author lines. */
char *evo_redcode_head(const MarsRules *rules, const char *name, const char *author);

/* A file's name for a warrior, such as "red-shift.red": letters and digits, and never a path. */
char *evo_redcode_file_name(const char *name);

/* The preset that plays as `rules` do, or NULL. */
const MarsRules *evo_redcode_preset(const MarsRules *rules);
