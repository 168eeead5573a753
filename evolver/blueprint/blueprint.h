/* A source and its marks, apart from any rules. docs/blueprints.md describes the marks. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/collection/text.h"

#define EVO_MAX_GENES 256
#define EVO_MAX_ALTERNATIVES 32
#define EVO_MAX_BLOCKS 20 /* 20! is the last factorial that fits a value */
#define EVO_MAX_NESTING 8

/* The value of a gene that is inactive, or that is to take its written value. */
#define EVO_UNSET INT64_MIN

typedef enum {
    EVO_ROLE_BODY,
    EVO_ROLE_QUICKSCAN,
    EVO_ROLE_BOOT,
    EVO_ROLE_DECOY,
    EVO_ROLE_SWITCH,
    EVO_ROLE_LAYOUT,
    EVO_ROLE_COUNT
} EvoRole;

const char *evo_role_name(EvoRole role);

typedef enum {
    EVO_GENE_PLAIN, /* an unmarked EQU that marks may name */
    EVO_GENE_FIXED, /* an unmarked EQU that `tune` leaves alone, but that a stored recipe may set */
    EVO_GENE_GIVEN, /* set by the composition */
    EVO_GENE_RANGE,
    EVO_GENE_ONEOF,
    EVO_GENE_INVERSE,
    EVO_GENE_CHOICE, /* its value is the live alternative */
    EVO_GENE_ORDER,  /* its value numbers a permutation; 0 is the written one */
    EVO_GENE_FREE,   /* one part of a free line */
} EvoGeneKind;

/* The parts of an instruction, in the order in which they are written. */
typedef enum {
    EVO_FREE_OPCODE,
    EVO_FREE_MODIFIER,
    EVO_FREE_A_MODE,
    EVO_FREE_A_NUMBER,
    EVO_FREE_B_MODE,
    EVO_FREE_B_NUMBER,
    EVO_FREE_PART_COUNT
} EvoFreePart;

static inline gboolean evo_free_part_is_number(EvoFreePart part)
{
    return part == EVO_FREE_A_NUMBER || part == EVO_FREE_B_NUMBER;
}

/* Where a free operand points. */
typedef enum {
    EVO_REACH_ANY,     /* as often near its line as not */
    EVO_REACH_HIT,     /* mostly far off, to attack */
    EVO_REACH_FAR,     /* always so */
    EVO_REACH_POINTER, /* through the cell that is written, in any indirect mode */
} EvoFreeReach;

/* See free-line.h. */
typedef struct {
    char *name;
    char *label;                        /* may be empty, as may a modifier or a mode */
    char *written[EVO_FREE_PART_COUNT]; /* the text of each part */
    guint parts;                        /* a bit for each that is a gene */
    EvoFreeReach reaches[EVO_FREE_PART_COUNT];
    guint first_gene;
    int counter;  /* the gene that says how many copies are live, or -1 for a single line */
    guint copies; /* the most */
} EvoFreeLine;

void evo_free_line_free(EvoFreeLine *free_line);

typedef struct {
    EvoGeneKind kind;
    char *name;
    char *key;         /* the name, made unique, as recipes give it */
    guint line;        /* from 0 */
    int parent;        /* the choice that holds it, or -1 */
    guint alternative; /* of that choice */
    double weight;     /* its share of mutations beside its blueprint's other genes: 1, or less */
    guint leader;      /* the gene that holds its value: itself, or an earlier choice of its name */

    /* An EQU. The strings are expressions, or NULL. */
    gsize value_start;
    gsize value_end;
    char *written;
    char *low;
    char *high;
    char *gcd;
    char *condition;
    char *points; /* what an inverse inverts */
    GPtrArray *options;
    gboolean invertible; /* an inverse names it */
    gboolean guessed;    /* the user did not mark it, so its range only guides the draws */
    gboolean literal;    /* it reaches the text through the links of literals */
    int64_t initial;     /* the written value of such a gene */
    gboolean excused;    /* its written value is allowed, whatever the mark says */
    gboolean held;       /* `tune --vary` leaves it as it is written; for any kind */

    /* A choice or an order. */
    GArray *bounds; /* the lines of its marks, from first to last, as guint */
    uint32_t live;  /* a bit for each alternative that may be the written one */

    /* A part of a free line. */
    EvoFreePart part;
    guint copy; /* from 0 */
    EvoFreeReach reach;
} EvoGene;

/* A literal moves by `factor` times the change of a gene, or times the changes of two. */
typedef struct {
    guint gene;
    int other; /* the second gene, or -1 */
    int64_t factor;
} EvoLink;

/* A number in an EQU or an operand that no mark describes. */
typedef struct {
    char *name; /* that of its EQU, or such as "line12b" for a B operand */
    guint line;
    gsize start; /* with its sign */
    gsize end;
    int64_t written;
    gboolean adds; /* its sign is an operator, as in "ptr-5" */
    gboolean in_equ;
    int equ;              /* the gene of the EQU whose whole value it is, or -1 */
    gboolean placeholder; /* such as "!(10-70)", which counts as written in the middle */
    int64_t low;
    int64_t high;
    int64_t step;  /* between its values; 0 for a bare "!", which stands for the whole core */
    GArray *links; /* of EvoLink; NULL if it never changes */
    const char *left_alone; /* why it was given no gene, if that was considered */
} EvoLiteral;

/* What a line of the text means. */
typedef struct {
    int gene;               /* the one that it declares, or -1 */
    guint bars;             /* how many ";|" it starts with */
    gsize past_bars;        /* the position after them */
    gboolean neutral;       /* blank or a comment, so the same whether live or not */
    EvoFreeLine *free_line; /* NULL without a ;@free mark */
} EvoLineMarks;

typedef struct {
    char *path;
    gboolean is_built_in;
    EvoText text;
    EvoLineMarks *lines;
    char *name; /* NULL without a ;@blueprint line */
    EvoRole role;
    GPtrArray *fits; /* expressions */
    guint weight;
    guint quickscan_percent;
    gboolean pairs;
    gboolean boots;
    gboolean open; /* its written values are only an example, so all its genes are always drawn */
    GArray *genes; /* of EvoGene: those of EQUs and marks in order, then those of literals */
    GArray *literals;    /* of EvoLiteral, in order; NULL unless `tune` varies some */
    gboolean is_guessed; /* it has no marks, so its genes come from watching it */
    char *objection;     /* why it does not work under its library's rules, or NULL */
} EvoBlueprint;

void evo_blueprint_free(EvoBlueprint *blueprint);

/* Sets an error that quotes a line (from 0), and returns FALSE. */
gboolean evo_blueprint_fail(const EvoBlueprint *blueprint, guint line, GError **error,
                            const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Frees what a gene owns. */
void evo_gene_clear(gpointer data);

/* Takes over `gene`, and gives it a key and a leader. There must be room. Returns its index. */
guint evo_blueprint_add_gene(EvoBlueprint *blueprint, EvoGene *gene);

/* The index of the EQU of that name outside any choice, which is ;@given or not; or -1. */
int evo_blueprint_find_equ(const EvoBlueprint *blueprint, const char *name, gboolean given);

static inline gboolean evo_blueprint_is_given(const EvoBlueprint *blueprint, const char *name)
{
    return evo_blueprint_find_equ(blueprint, name, TRUE) >= 0;
}

/* A line (from 0) without its ";|", its comment and its final blanks. The caller frees it. */
char *evo_blueprint_code(const EvoBlueprint *blueprint, guint line);

static inline EvoGene *evo_blueprint_gene(const EvoBlueprint *blueprint, guint index)
{
    return &g_array_index(blueprint->genes, EvoGene, index);
}

static inline gboolean evo_gene_is_number(const EvoGene *gene)
{
    return gene->kind == EVO_GENE_RANGE || gene->kind == EVO_GENE_ONEOF;
}

static inline gboolean evo_gene_is_group(const EvoGene *gene)
{
    return gene->kind == EVO_GENE_CHOICE || gene->kind == EVO_GENE_ORDER;
}

/* Whether its values have an order, so that a nearby one gives a similar warrior. */
static inline gboolean evo_gene_is_ordinal(const EvoGene *gene)
{
    return evo_gene_is_number(gene) ||
           (gene->kind == EVO_GENE_FREE && evo_free_part_is_number(gene->part));
}

/* Whether the search may change it. */
static inline gboolean evo_gene_varies(const EvoGene *gene)
{
    return !gene->held &&
           (evo_gene_is_number(gene) || evo_gene_is_group(gene) || gene->kind == EVO_GENE_FREE);
}

/* The alternatives of a choice, or the blocks of an order. */
static inline guint evo_gene_parts(const EvoGene *gene)
{
    return gene->bounds->len - 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoFreeLine, evo_free_line_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoBlueprint, evo_blueprint_free)
