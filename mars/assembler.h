/* Turns Redcode source into the warrior that pMARS would make of it. Thread-safe. */
#pragma once

#include <glib.h>

#include "mars/rules.h"
#include "mars/warrior.h"

/* A zeroed struct, or NULL in its place, gives the defaults. */
typedef struct {
    const char *path;    /* names the source in diagnostics */
    uint32_t warriors;   /* WARRIORS; 0 means 1 */
    uint32_t rounds;     /* ROUNDS */
    GPtrArray *warnings; /* if set, receives each warning as a string that the caller frees */
} MarsAssemblyOptions;

/* `source` is a file's bytes in any form that people save. Like pMARS, this accepts an empty
 * warrior and P-space under any '94 rules: mars_rules_check_warrior applies a hill's limits. */
MarsWarrior *mars_assemble(const char *source, gsize length, const MarsRules *rules,
                           const MarsAssemblyOptions *options, GError **error);

/* What `pmars -r 0` prints for the warrior. The caller frees it. */
char *mars_listing(const MarsWarrior *warrior, const MarsRules *rules);

/* One instruction as source, such as "mov.i $1, <-2"; '88 rules omit the modifier. */
char *mars_instruction_text(const MarsInstruction *instruction, const MarsRules *rules);

/* `text` as valid UTF-8 without control characters, fit for a terminal or a header line. */
char *mars_printable(const char *text);
