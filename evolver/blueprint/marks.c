#include "evolver/blueprint/marks.h"

#include <string.h>

#include "evolver/blueprint/expression.h"
#include "evolver/blueprint/genes.h"

enum { MAX_WEIGHT = 1000, MAX_NAME_LENGTH = 64 };

/* A place in the arguments of a mark. */
typedef struct {
    const EvoBlueprint *blueprint;
    guint line;
    const char *at;
    const char *own_name; /* the gene that the expression may name besides earlier ones */
    gboolean constants_only;
    const char *usage;
    GError **error;
} Cursor;

/* The rules are not known yet, so every known name stands for 1. */
static gboolean look_up_any(const char *name, gsize length, int64_t *value, gconstpointer data)
{
    const Cursor *cursor = data;
    const MarsRules rules = mars_rules_default();
    gboolean known = evo_rules_constant(name, length, value, &rules) ||
                     evo_name_is(name, length, cursor->own_name);
    for (guint i = 0; !known && !cursor->constants_only && i < cursor->blueprint->genes->len; i++) {
        const EvoGene *gene = evo_blueprint_gene(cursor->blueprint, i);
        known = !evo_gene_is_group(gene) && gene->kind != EVO_GENE_GIVEN &&
                evo_name_is(name, length, gene->name);
    }
    *value = 1;
    return known;
}

gboolean evo_mark_is_expression(const EvoBlueprint *blueprint, const char *text)
{
    const Cursor cursor = {.blueprint = blueprint};
    int64_t value = 0;
    const char *end = NULL;
    return evo_expression_evaluate(text, look_up_any, &cursor, &value, &end) <=
               EVO_EXPRESSION_NO_VALUE &&
           *end == '\0';
}

static gboolean fail_here(const Cursor *cursor)
{
    if (*cursor->at == '\0') {
        return evo_blueprint_fail(cursor->blueprint, cursor->line, cursor->error,
                                  "the mark ends too early; write %s", cursor->usage);
    }
    return evo_blueprint_fail(cursor->blueprint, cursor->line, cursor->error,
                              "cannot read \"%.40s\"; write %s", cursor->at, cursor->usage);
}

static gboolean read_expression(Cursor *cursor, char **expression)
{
    const char *start = cursor->at;
    int64_t value = 0;
    const EvoExpressionStatus status =
        evo_expression_evaluate(start, look_up_any, cursor, &value, &cursor->at);
    if (status == EVO_EXPRESSION_UNKNOWN_NAME) {
        return evo_blueprint_fail(
            cursor->blueprint, cursor->line, cursor->error,
            "\"%.*s\" has no value here; use numbers%s constants such as CORESIZE%s",
            (int)MIN(evo_name_length(cursor->at), MAX_NAME_LENGTH), cursor->at,
            cursor->constants_only ? " and" : ",",
            cursor->constants_only ? "" : ", and earlier EQUs that name no label");
    }
    if (status == EVO_EXPRESSION_MALFORMED) {
        return fail_here(cursor);
    }
    *expression = g_strstrip(g_strndup(start, (gsize)(cursor->at - start)));
    return TRUE;
}

static gboolean take_word(Cursor *cursor, const char *word)
{
    cursor->at += strspn(cursor->at, " ");
    if (!evo_name_is(cursor->at, evo_name_length(cursor->at), word)) {
        return FALSE;
    }
    cursor->at += strlen(word);
    return TRUE;
}

static gboolean read_end(Cursor *cursor)
{
    cursor->at += strspn(cursor->at, " ");
    return *cursor->at == '\0' || fail_here(cursor);
}

/* Appends an expression that is all the rest of the cursor's text. */
static gboolean read_into(Cursor *cursor, GPtrArray *expressions)
{
    g_ptr_array_add(expressions, NULL);
    return read_expression(cursor, (char **)&expressions->pdata[expressions->len - 1]) &&
           read_end(cursor);
}

static gboolean read_range(Cursor *cursor, EvoGene *gene)
{
    if (!read_expression(cursor, &gene->low)) {
        return FALSE;
    }
    if (!g_str_has_prefix(cursor->at, "..")) {
        return fail_here(cursor);
    }
    cursor->at += strlen("..");
    return read_expression(cursor, &gene->high) &&
           (!take_word(cursor, "gcd") || read_expression(cursor, &gene->gcd));
}

static gboolean read_options(Cursor *cursor, EvoGene *gene)
{
    gene->options = g_ptr_array_new_with_free_func(g_free);
    do {
        const gsize length = strcspn(cursor->at, " ");
        g_autofree char *word = g_strndup(cursor->at, length);
        Cursor within = *cursor;
        within.at = word;
        if (!read_into(&within, gene->options)) {
            return FALSE;
        }
        cursor->at += length + strspn(cursor->at + length, " ");
    } while (*cursor->at != '\0' && !evo_name_is(cursor->at, evo_name_length(cursor->at), "if"));
    return TRUE;
}

static gboolean read_inverse(Cursor *cursor, EvoGene *gene)
{
    if (!read_expression(cursor, &gene->points)) {
        return FALSE;
    }
    for (guint i = 0; i < cursor->blueprint->genes->len; i++) {
        EvoGene *earlier = evo_blueprint_gene(cursor->blueprint, i);
        earlier->invertible |= g_str_equal(earlier->name, gene->points);
    }
    return TRUE;
}

static const struct EquMark {
    const char *word;
    EvoGeneKind kind;
    gboolean (*read)(Cursor *cursor, EvoGene *gene);
    const char *usage;
} equ_marks[] = {
    {"range", EVO_GENE_RANGE, read_range, ";@range LOW .. HIGH [gcd EXPR] [if EXPR]"},
    {"oneof", EVO_GENE_ONEOF, read_options, ";@oneof 3 7 11 [if EXPR], with no space in a value"},
    {"inverse", EVO_GENE_INVERSE, read_inverse, ";@inverse POINTS"},
    {"given", EVO_GENE_GIVEN, NULL, ";@given alone"},
};

static const struct EquMark *find_equ_mark(const char *word)
{
    for (guint i = 0; i < G_N_ELEMENTS(equ_marks); i++) {
        if (g_str_equal(word, equ_marks[i].word)) {
            return &equ_marks[i];
        }
    }
    return NULL;
}

gboolean evo_mark_is_for_equ(const char *word)
{
    return find_equ_mark(word) != NULL;
}

gboolean evo_mark_is_known(const char *word)
{
    static const char *const words[] = {"choice",    "or",   "order",  "next",  "end",
                                        "blueprint", "fits", "weight", "pairs", "boots",
                                        "quickscan", "open", "free",   NULL};
    return evo_mark_is_for_equ(word) || g_strv_contains(words, word);
}

gboolean evo_mark_read_equ(EvoBlueprint *blueprint, EvoGene *gene, const char *word,
                           const char *arguments, GError **error)
{
    const struct EquMark *mark = find_equ_mark(word);
    gene->kind = mark->kind;
    Cursor cursor = {.blueprint = blueprint,
                     .line = gene->line,
                     .at = gene->written,
                     .usage = "a number or an expression as the value of a marked EQU",
                     .error = error};
    g_autofree char *written = NULL;
    if (evo_gene_is_number(gene) && !(read_expression(&cursor, &written) && read_end(&cursor))) {
        return FALSE;
    }
    cursor.at = arguments;
    cursor.usage = mark->usage;
    if (mark->read != NULL && !mark->read(&cursor, gene)) {
        return FALSE;
    }
    cursor.own_name = gene->name;
    if (evo_gene_is_number(gene) && take_word(&cursor, "if") &&
        !read_expression(&cursor, &gene->condition)) {
        return FALSE;
    }
    return read_end(&cursor);
}

static gboolean read_title(Cursor *cursor, EvoBlueprint *blueprint)
{
    if (blueprint->name != NULL) {
        return evo_blueprint_fail(blueprint, cursor->line, cursor->error,
                                  "a second ;@blueprint line; keep each blueprint in its own file");
    }
    cursor->usage = ";@blueprint ROLE NAME, where ROLE is body, quickscan, boot, decoy "
                    "or switch, and NAME is letters, digits, - and _";
    EvoRole role = 0;
    while (role < EVO_ROLE_LAYOUT && !take_word(cursor, evo_role_name(role))) {
        role++;
    }
    cursor->at += strspn(cursor->at, " ");
    const gsize length = strspn(cursor->at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_");
    if (role == EVO_ROLE_LAYOUT || length == 0 || length > MAX_NAME_LENGTH) {
        return fail_here(cursor);
    }
    blueprint->role = role;
    blueprint->name = g_strndup(cursor->at, length);
    cursor->at += length;
    return read_end(cursor);
}

static gboolean read_count(Cursor *cursor, guint low, guint high, guint *count)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(cursor->at, 10, low, high, &number, NULL)) {
        return fail_here(cursor);
    }
    *count = (guint)number;
    return TRUE;
}

gboolean evo_mark_read_file(EvoBlueprint *blueprint, guint line, const char *word,
                            const char *arguments, GError **error)
{
    Cursor cursor = {.blueprint = blueprint,
                     .line = line,
                     .at = arguments,
                     .constants_only = TRUE,
                     .usage = "the mark alone",
                     .error = error};
    if (g_str_equal(word, "blueprint")) {
        return read_title(&cursor, blueprint);
    }
    if (g_str_equal(word, "fits")) {
        cursor.usage = ";@fits EXPR, such as ;@fits MAXLENGTH >= 20";
        return read_into(&cursor, blueprint->fits);
    }
    if (g_str_equal(word, "weight")) {
        cursor.usage = ";@weight N, from 1 to 1000";
        return read_count(&cursor, 1, MAX_WEIGHT, &blueprint->weight);
    }
    if (g_str_equal(word, "quickscan")) {
        cursor.usage = ";@quickscan N, from 0 to 100";
        return read_count(&cursor, 0, 100, &blueprint->quickscan_percent);
    }
    const struct {
        const char *word;
        gboolean *is_set;
    } flags[] = {
        {"pairs", &blueprint->pairs}, {"open", &blueprint->open}, {"boots", &blueprint->boots}};
    for (guint i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (g_str_equal(word, flags[i].word)) {
            *flags[i].is_set = TRUE;
            return read_end(&cursor);
        }
    }
    return evo_blueprint_fail(
        blueprint, line, error,
        "there is no mark ;@%.40s; use range, oneof, inverse, given, choice, "
        "or, order, next, end, free, blueprint, fits, weight, open, pairs, boots or "
        "quickscan, or put a word before the @ to make this a comment",
        word);
}

const char *evo_mark_split(char *comment, const char **arguments)
{
    comment += strspn(comment, " ");
    /* "@ptr.b" is an operand's field. */
    if (comment[0] != '@' || !g_ascii_isalpha(comment[1]) ||
        comment[1 + evo_name_length(comment + 1)] == '.') {
        return NULL;
    }
    comment[strcspn(comment, ";")] = '\0';
    /* Moving the word over its "@" makes room to end it. */
    const gsize length = evo_name_length(comment + 1);
    for (gsize i = 0; i < length; i++) {
        comment[i] = g_ascii_tolower(comment[i + 1]);
    }
    comment[length] = '\0';
    *arguments = g_strstrip(comment + length + 1);
    return comment;
}
