/* A Redcode source as a list of lines to edit. What is not edited is written back byte for byte. */
#pragma once

#include "evolver/collection/text.h"
#include "mars/rules.h"

typedef enum {
    EVO_LINE_WRITTEN,     /* the author's */
    EVO_LINE_ADDED,       /* an instruction or a directive of ours */
    EVO_LINE_LABEL,       /* a label of ours, for evo_script_place_labels */
    EVO_LINE_SPARE_LABEL, /* the same, but dropped if nothing names it */
} EvoScriptLineKind;

/* A line, with those that a final backslash joins to it. It owns its strings; none is NULL. */
typedef struct {
    char *quoting; /* a mail's "> " */
    char *code;
    char *comment; /* with its ";" */
    char *ending;
    guint height; /* lines of the file */
    EvoScriptLineKind kind;
    int owner; /* for the caller's use; -1 at first */
} EvoScriptLine;

typedef struct {
    EvoText text; /* as it was read */
    GPtrArray *lines;
} EvoScript;

EvoScript *evo_script_new(GBytes *source);
EvoScript *evo_script_from_string(const char *source);

/* A script without lines, in the encoding of `model`. */
EvoScript *evo_script_new_like(const EvoScript *model);
void evo_script_free(EvoScript *script);
GBytes *evo_script_bytes(const EvoScript *script);

static inline EvoScriptLine *evo_script_line(const EvoScript *script, guint index)
{
    return script->lines->pdata[index];
}

/* The code of a line; empty past the last one. */
static inline const char *evo_script_text(const EvoScript *script, guint index)
{
    return index < script->lines->len ? evo_script_line(script, index)->code : "";
}

/* Whether there is such a line, with neither code nor a comment. */
gboolean evo_script_is_empty_line(const EvoScript *script, guint index);

/* These two return the new line. An index of -1 means after the last. */
EvoScriptLine *evo_script_add(EvoScript *script, int index, EvoScriptLineKind kind,
                              const char *format, ...) G_GNUC_PRINTF(4, 5);
EvoScriptLine *evo_script_add_copy(EvoScript *script, const EvoScriptLine *line);

/* Appends a line of nothing but `comment`, which is empty or starts with ";". */
void evo_script_add_comment(EvoScript *script, const char *comment);

/* Replaces a string of a line, and takes over `text`. */
void evo_script_set(char **part, char *text);

/* An empty FOR block that holds labels: they stand before this, and a ROF follows on the next line.
 */
#define EVO_LABEL_HOLDER "no_lines for 0"

/* Moves each label of ours to the instruction below it, or else defines it in a way that the next
 * EQU or FOR cannot take it for its own. */
void evo_script_place_labels(EvoScript *script);

/* How often a name stands in the code, the ;assert lines and the marks, definitions included. */
guint evo_script_count_name(const EvoScript *script, const char *name);

/* Whether line `index` is all of an EQU whose name stands nowhere else. */
gboolean evo_script_is_unused_equ(const EvoScript *script, guint index);

/* A name in a line's code. A modifier is no name. */
typedef struct {
    const char *at;
    gsize length;
} EvoName;

/* Moves to the next name, if there is one. Begin with {code, 0}. */
gboolean evo_name_next(EvoName *name);

/* The opcode or directive that follows a line's labels. If there is none, what does follow them:
 * the end of the string, in a line of nothing but labels. */
const char *evo_code_keyword(const char *code);

/* Whether a line's keyword is `word`, in any case; or with NULL, whether it is an opcode. */
gboolean evo_code_is(const char *code, const char *word);

gboolean evo_code_is_blank(const char *code);

/* Whether a comment is a mark, or a line such as ;name that the assembler or a hill reads. */
gboolean evo_comment_is_directive(const char *comment);

/* The names before the keyword. The caller frees them. */
GStrv evo_code_labels(const char *code);

/* The first of the lines of nothing but labels that lead up to line `index`, or else `index`. */
guint evo_script_labels_above(const EvoScript *script, guint index);

/* What a script assembles to. */
typedef struct {
    MarsWarrior *warrior; /* NULL after an error */
    GArray *origins;      /* the index of each instruction's line, as uint32_t */
    GHashTable *labels;   /* each label's cell */
    guint end;            /* the index of the line of END, or the number of lines */
} EvoScriptCode;

EvoScriptCode *evo_script_assemble(const EvoScript *script, const MarsRules *rules);
void evo_script_code_free(EvoScriptCode *code);

static inline guint evo_script_code_origin(const EvoScriptCode *code, uint32_t cell)
{
    return g_array_index(code->origins, uint32_t, cell);
}

/* The labels of a cell, in alphabetical order. The array borrows them. */
GPtrArray *evo_script_code_labels(const EvoScriptCode *code, uint32_t cell);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoScript, evo_script_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoScriptCode, evo_script_code_free)
