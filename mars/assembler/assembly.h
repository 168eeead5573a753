/* One assembly in progress, and its steps:
 *
 *   lines.c     splits the text into lines and reads the header comments;
 *   expander.c  defines names, repeats FOR blocks and pastes the names that are known so far;
 *   encoder.c   pastes the names that were defined later, and evaluates the operands.
 *
 * The steps hand on text, not tokens, because pMARS does, and warriors depend on what that
 * implies: an EQU has no brackets around it, and neighbouring numbers run together. */
#pragma once

#include "mars/assembler.h"
#include "mars/assembler/evaluator.h"
#include "mars/assembler/lexer.h"

typedef struct {
    const char *text; /* without its comment; a whole-line directive keeps its ";" */
    uint32_t length;
    uint32_t number;
} Line;

/* The text of an EQU. */
typedef struct {
    const Line *lines;
    uint32_t count;
    gboolean in_use; /* while it is being pasted, which reveals a cycle */
} Macro;

typedef enum { SYMBOL_UNDEFINED, SYMBOL_LABEL, SYMBOL_COUNTER, SYMBOL_MACRO } SymbolKind;

typedef struct {
    Token name;
    SymbolKind kind;
    int32_t value; /* a label's address or a counter's count */
    Macro *macro;
    uint32_t line; /* where it was defined, or 0 if it is predefined */
} Symbol;

/* An instruction, ORG, END or PIN after expansion. */
typedef struct {
    const char *text;
    const Line *origin;
} Statement;

/* Text of at most MARS_MAX_STATEMENT bytes, always terminated. */
typedef struct {
    char text[MARS_MAX_STATEMENT + 1];
    uint32_t length;
} Phrase;

/* The warnings that pMARS gives on a line count towards its limit; advice does not. */
typedef enum {
    WARNING_ADVICE,
    WARNING_REPEATED_LABEL,
    WARNING_NAMELESS_EQU,
    WARNING_ASSERTION,
    WARNING_OVERFLOW,
    WARNING_SECOND_START,
} WarningKind;

enum { MOST_WARNINGS = 9, MOST_ADVICE = 20, MOST_ERRORS = 8, MOST_RUN_ONS = 8 };

typedef struct {
    uint32_t line;
    WarningKind kind;
} GivenWarning;

typedef struct {
    const MarsRules *rules;
    MarsAssemblyOptions options;
    const char *text; /* as the user wrote it, for diagnostics */
    MarsWarrior *warrior;

    GArray *lines;      /* of Line */
    GArray *statements; /* of Statement */
    int32_t length;     /* how many of them are instructions */
    GHashTable *symbols;
    GPtrArray *blocks; /* memory that lasts as long as the assembly */
    char *spare;       /* the unused end of the last block */
    gsize spare_size;
    Registers registers;

    /* Run-on comments: those that end in a backslash, and so take in a line of code below them. */
    Line run_ons[MOST_RUN_ONS];
    guint run_on_count;

    const Line *site;    /* the source line that diagnostics show, or NULL for the whole file */
    uint32_t inner_line; /* the line being read, which differs from `site` inside an EQU */
    gsize expansion;     /* bytes read so far */
    guint nesting;

    GivenWarning given[MOST_WARNINGS + MOST_ADVICE];
    guint given_count;
    guint warning_count; /* of those, the ones that pMARS gives too */
    GString *errors;
    guint error_count;
    gboolean over_limit;
} Assembly;

/* In place of a token, for a diagnostic that concerns a whole line. */
#define NO_TOKEN ((Token){"", 0, TOKEN_END})

/* The steps. The first cuts up `text` in place; the others return FALSE on an error. */
void mars_assembly_split(Assembly *assembly, char *text);
gboolean mars_assembly_expand(Assembly *assembly);
gboolean mars_assembly_encode(Assembly *assembly);

/* Warns of the run-on comments above END, which is on `end_line`, or 0 if there is none. */
void mars_assembly_warn_of_run_ons(Assembly *assembly, uint32_t end_line);

/* Diagnostics show the line `site`, with a caret under `culprit`. Messages give the cause, a
 * semicolon and the remedy. `fail` reports an error in the source and `refuse` a limit that it
 * exceeds; both return FALSE. */
void mars_assembly_warn(Assembly *assembly, WarningKind kind, Token culprit, const char *format,
                        ...) G_GNUC_PRINTF(4, 5);
gboolean mars_assembly_fail(Assembly *assembly, Token culprit, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
gboolean mars_assembly_refuse(Assembly *assembly, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Counts `bytes` of reading, or one more level of nesting, against the limits. */
gboolean mars_assembly_spend(Assembly *assembly, gsize bytes);
gboolean mars_assembly_descend(Assembly *assembly);

/* Adds to a phrase, or fails if that makes it too long. */
gboolean mars_assembly_append(Assembly *assembly, Phrase *phrase, const char *text, gsize length);

/* Warns of overflow and of faulty grouping. If the result has a `fault`, the caller reports it. */
Evaluation mars_assembly_evaluate(Assembly *assembly, const char *text, Token place);

/* An expression for a message: without the blanks that the passes have put in. */
Phrase mars_phrase_tidy(const char *text);

/* Memory that is freed with the assembly. */
gpointer mars_assembly_allocate(Assembly *assembly, gsize size);
const char *mars_assembly_keep(Assembly *assembly, const char *text, gsize length);

/* Sets the predefined constants from the rules. The first call makes the symbol table. */
void mars_assembly_predefine(Assembly *assembly);

/* The symbol if it is defined, else NULL. */
Symbol *mars_assembly_find(const Assembly *assembly, Token name);

/* The symbol's entry, which is undefined if it is new. */
Symbol *mars_assembly_intern(Assembly *assembly, Token name);

/* A defined name that differs from `name` only in letter case, or NULL. */
const Symbol *mars_assembly_find_similar(const Assembly *assembly, Token name);
