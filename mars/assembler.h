/* Turns Redcode source into the warrior that pMARS would make of it. Thread-safe. */
#pragma once

#include <glib.h>

#include "mars/rules.h"
#include "mars/text.h"
#include "mars/warrior.h"

/* As in pMARS, a statement may have this many bytes once its names are replaced. */
enum { MARS_MAX_STATEMENT = 255 };

/* Past one of these, assembly fails with MARS_ERROR_LIMIT. */
enum {
    MARS_MAX_SOURCE_SIZE = 4 << 20, /* bytes */
    MARS_MAX_LINE_LENGTH = 1 << 16, /* bytes before the comment */
    MARS_MAX_FOR_COUNT = 65534,     /* pMARS counts in 16 bits */
    MARS_MAX_NESTING = 200,         /* FOR blocks and EQUs inside one another */
    MARS_MAX_EXPANSION = 8 << 20,   /* bytes read, counting each repeat and each use of an EQU */
};

/* A zeroed struct, or NULL in its place, gives the defaults. */
typedef struct {
    const char *path;     /* names the source in diagnostics */
    uint32_t warriors;    /* WARRIORS; 0 means 1 */
    uint32_t rounds;      /* ROUNDS */
    GPtrArray *warnings;  /* if set, receives each warning as a string that the caller frees */
    gboolean later;       /* not a battle's first warrior, so the registers W and S start at 0 */
    gboolean verbatim;    /* quoting, mail headers and signatures are errors, as in pMARS */
    uint32_t lines_above; /* lines of the file that precede the source */
    uint32_t *end_line;   /* if set, receives the line of END within the source, or 0 */
    /* If set, these are filled whenever the lines could be read, even if an operand is wrong. */
    GArray *origins; /* receives the line within the source of each instruction, as uint32_t */
    GHashTable
        *labels; /* receives each label, which it must free, with its cell as GINT_TO_POINTER */
    /* If set, and pointing to NULL, receives the first warning that pMARS regroups an expression,
     * without file and source line. The caller frees it. */
    char **regrouping;
} MarsAssemblyOptions;

/* `source` is a file's bytes in any form that people save. Like pMARS, this accepts an empty
 * warrior and P-space under any '94 rules: mars_rules_check_warrior applies a hill's limits. */
MarsWarrior *mars_assemble(const char *source, gsize length, const MarsRules *rules,
                           const MarsAssemblyOptions *options, GError **error);

/* Assembles a file or, for "-", standard input, and sets the warrior's `source`. */
MarsWarrior *mars_assemble_file(const char *path, const MarsRules *rules,
                                const MarsAssemblyOptions *options, GError **error);

/* What `pmars -r 0` prints for the warrior. The caller frees it. */
char *mars_listing(const MarsWarrior *warrior, const MarsRules *rules);

/* What `pmars -A` prints for it, from 0.9.4 on. ICWS '88 has no ORG, so there END gives the start.
 * The caller frees it. */
char *mars_load_file(const MarsWarrior *warrior, const MarsRules *rules);

/* One instruction as source, such as "mov.i $1, <-2"; '88 rules omit the modifier. */
char *mars_instruction_text(const MarsInstruction *instruction, const MarsRules *rules);
