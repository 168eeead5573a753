/* The state of the first pass, shared by expander.c, definitions.c and mistakes.c. */
#pragma once

#include "mars/assembler/assembly.h"

enum { MOST_LABELS = 7 };

/* How far a line has got. An EQU's text carries on from the state at its name. */
typedef enum {
    AT_LABELS,     /* nothing but labels so far */
    IN_OPERANDS,   /* where labels are relative */
    IN_DIRECTIVE,  /* after ORG, END or PIN, where they are absolute */
    HAS_STATEMENT, /* the phrase is a statement, and its labels are defined */
    HAS_ROF,
    HAS_NOTHING, /* an EQU or a FOR block, already dealt with */
    DROPPED,     /* skipped, or lost to a diagnostic */
} State;

/* A place in the source's lines, or in those of an EQU. */
typedef struct {
    const Line *line;
    const Line *end;
} Place;

typedef struct {
    Assembly *assembly;
    Place place;
    guint macro_depth;
    Phrase phrase;
    Symbol *labels[MOST_LABELS]; /* waiting for something to name */
    guint label_count;
    int32_t address;
    gboolean ended;
    uint32_t end_line;
    gboolean asserted;
    guint skipping;         /* how many open blocks a FOR of zero hides */
    const Line *skip_site;  /* that FOR */
    const Line *prose_site; /* a line in it where "for" seems to be an English word */
} Expander;

static inline void move_to(Expander *expander, const Line *line)
{
    expander->place.line = line;
    if (line->number > 0) {
        expander->assembly->inner_line = line->number;
    }
    if (expander->macro_depth == 0) {
        expander->assembly->site = line;
    }
}

static inline gboolean advance(Expander *expander)
{
    if (expander->place.line + 1 == expander->place.end) {
        return FALSE;
    }
    move_to(expander, expander->place.line + 1);
    return TRUE;
}

/* Makes the waiting labels name the current address, or `macro`. */
void mars_expander_define_labels(Expander *expander, SymbolKind kind, Macro *macro);

/* Reads an EQU, whose text is `rest` and that of any nameless EQU lines below it. */
State mars_expander_define_macro(Expander *expander, Token keyword, const char *rest);

/* Extends `name` by each "&counter" that touches it, using `joined` to hold the result. */
gboolean mars_expander_join_counters(Expander *expander, Token *name, const char **rest,
                                     Phrase *joined);

/* Adds a waiting label, unless it is already `known`. */
State mars_expander_add_label(Expander *expander, Token name, const Symbol *known);

/* The number that replaces a label or a counter. */
Token mars_expander_name_value(const Expander *expander, const Symbol *symbol, State state,
                               char digits[NUMBER_SIZE]);

/* Explains a number or a sign where a line should have its opcode. */
State mars_expander_fail_without_opcode(Expander *expander, Token token);

/* Explains a reserved word where none may stand. `rest` is the text after it. */
State mars_expander_fail_reserved(Expander *expander, Token word, const char *rest);

/* Explains a false assertion. `text` is as written, and the phrase holds it with values put in.
 * `remedy` is a flag under which it holds, or NULL. */
void mars_expander_fail_assertion(Expander *expander, const char *text, const char *remedy);
