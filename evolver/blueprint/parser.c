#include "evolver/blueprint/parser.h"

#include <string.h>

#include "evolver/blueprint/expression.h"
#include "evolver/blueprint/free-line.h"
#include "evolver/blueprint/marks.h"

enum { DEFAULT_WEIGHT = 10, DEFAULT_QUICKSCAN_PERCENT = 70 };

/* A choice or an order whose ;@end is still to come. */
typedef struct {
    guint gene;
    guint bars;    /* on its marks */
    uint32_t live; /* a bit for each alternative that has live code */
    uint32_t dead; /* and for each that has commented code */
} OpenGroup;

typedef struct {
    EvoBlueprint *blueprint;
    guint line;
    OpenGroup open[EVO_MAX_NESTING];
    guint depth;
    int choice; /* the innermost open one, or -1 */
    GError **error;
} Parser;

#define FAIL(parser, ...)                                                                          \
    evo_blueprint_fail((parser)->blueprint, (parser)->line, (parser)->error, __VA_ARGS__)

/* Takes over `gene`. */
static gboolean add_gene(Parser *parser, EvoGene *gene)
{
    EvoBlueprint *blueprint = parser->blueprint;
    if (blueprint->genes->len == EVO_MAX_GENES) {
        evo_gene_clear(gene);
        return FAIL(parser, "more than %d numeric EQUs, choices, orders and free parts; use fewer",
                    EVO_MAX_GENES);
    }
    gene->line = parser->line;
    gene->parent = parser->choice;
    if (parser->choice >= 0) {
        gene->alternative = evo_gene_parts(evo_blueprint_gene(blueprint, (guint)parser->choice));
    }
    blueprint->lines[parser->line].gene = (int)evo_blueprint_add_gene(blueprint, gene);
    return TRUE;
}

/* Notes that the innermost group holds a line that matters, and checks the line's bars. */
static gboolean note_content(Parser *parser)
{
    if (parser->depth == 0) {
        return TRUE;
    }
    OpenGroup *group = &parser->open[parser->depth - 1];
    const EvoGene *gene = evo_blueprint_gene(parser->blueprint, group->gene);
    const guint bars = parser->blueprint->lines[parser->line].bars;
    if (bars == group->bars) {
        group->live |= 1U << evo_gene_parts(gene);
    } else if (bars == group->bars + 1 && gene->kind == EVO_GENE_CHOICE) {
        group->dead |= 1U << evo_gene_parts(gene);
    } else {
        return FAIL(parser,
                    "the line starts with %u \";|\"; give it one for each alternative around it "
                    "that is not live",
                    bars);
    }
    return (group->live & group->dead) == 0 ||
           FAIL(parser, "only part of this alternative is commented out; start all of its lines "
                        "with \";|\", or none");
}

static gboolean open_group(Parser *parser, EvoGeneKind kind, const char *name)
{
    const gsize length = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_");
    if (name[length] != '\0' || (length == 0 && kind == EVO_GENE_CHOICE)) {
        return FAIL(parser, "the mark needs one name, of letters, digits, - and _; write "
                            ";@choice NAME, or ;@order with or without one");
    }
    if (parser->depth == EVO_MAX_NESTING) {
        return FAIL(parser, "choices and orders nest more than %d deep; close one with ;@end",
                    EVO_MAX_NESTING);
    }
    if (!note_content(parser)) {
        return FALSE;
    }
    EvoGene gene = {.kind = kind,
                    .name = g_strdup(length > 0 ? name : "order"),
                    .bounds = g_array_new(FALSE, FALSE, sizeof(guint)),
                    .live = G_MAXUINT32};
    g_array_append_val(gene.bounds, parser->line);
    const guint index = parser->blueprint->genes->len;
    if (!add_gene(parser, &gene)) {
        return FALSE;
    }
    parser->open[parser->depth++] =
        (OpenGroup){.gene = index, .bars = parser->blueprint->lines[parser->line].bars};
    if (kind == EVO_GENE_CHOICE) {
        parser->choice = (int)index;
    }
    return TRUE;
}

/* Reads ;@or, ;@next or ;@end. */
static gboolean end_part(Parser *parser, const char *word, const char *arguments)
{
    if (parser->depth == 0) {
        return FAIL(parser, ";@%s is outside any choice or order; open one first, or remove it",
                    word);
    }
    const OpenGroup *group = &parser->open[parser->depth - 1];
    EvoGene *gene = evo_blueprint_gene(parser->blueprint, group->gene);
    const gboolean is_choice = gene->kind == EVO_GENE_CHOICE;
    const char *divider = is_choice ? "or" : "next";
    const gboolean is_last = g_str_equal(word, "end");
    if (!is_last && !g_str_equal(word, divider)) {
        return FAIL(parser, ";@%s does not divide what line %u opens; write ;@%s", word,
                    gene->line + 1, divider);
    }
    if (*arguments != '\0' || parser->blueprint->lines[parser->line].bars != group->bars) {
        return FAIL(parser, "write ;@%s alone, after as many \";|\" as line %u has", word,
                    gene->line + 1);
    }
    g_array_append_val(gene->bounds, parser->line);
    const guint most = is_choice ? EVO_MAX_ALTERNATIVES : EVO_MAX_BLOCKS;
    if (!is_last && evo_gene_parts(gene) == most) {
        return FAIL(parser, "more than %u parts; split them into two groups", most);
    }
    return !is_last || evo_gene_parts(gene) > 1 ||
           FAIL(parser, "there is only one part, so nothing can vary; add another after ;@%s",
                divider);
}

static gboolean close_group(Parser *parser)
{
    const OpenGroup *group = &parser->open[--parser->depth];
    const EvoGene *gene = evo_blueprint_gene(parser->blueprint, group->gene);
    if (gene->kind != EVO_GENE_CHOICE) {
        return TRUE;
    }
    parser->choice = gene->parent;
    parser->line = gene->line;
    /* Without live code, any empty alternative may be the live one. */
    const uint32_t all = G_MAXUINT32 >> (EVO_MAX_ALTERNATIVES - evo_gene_parts(gene));
    const uint32_t live = group->live != 0 ? group->live : all & ~group->dead;
    if (live == 0 || (group->live & (group->live - 1)) != 0) {
        return FAIL(parser, "%s alternative is live; start every line with \";|\" in all but one",
                    live == 0 ? "no" : "more than one");
    }
    EvoGene *leader = evo_blueprint_gene(parser->blueprint, gene->leader);
    leader->live &= live;
    return (leader->live != 0 && evo_gene_parts(leader) == evo_gene_parts(gene)) ||
           FAIL(parser,
                "this choice moves with the one on line %u; give both as many alternatives, with "
                "the same one live, or rename one",
                leader->line + 1);
}

static gboolean read_line_mark(Parser *parser, const char *word, const char *arguments)
{
    if (g_str_equal(word, "choice")) {
        return open_group(parser, EVO_GENE_CHOICE, arguments);
    }
    if (g_str_equal(word, "order")) {
        return open_group(parser, EVO_GENE_ORDER, arguments);
    }
    if (g_str_equal(word, "or") || g_str_equal(word, "next")) {
        return end_part(parser, word, arguments);
    }
    if (g_str_equal(word, "end")) {
        return end_part(parser, word, arguments) && close_group(parser);
    }
    if (!evo_mark_read_file(parser->blueprint, parser->line, word, arguments, parser->error)) {
        return FALSE;
    }
    return parser->depth == 0 ||
           FAIL(parser, ";@%s is about the whole file; move it out of the choice or order", word);
}

const char *evo_find_equ_value(const char *code)
{
    const gsize name = evo_name_length(code);
    const char *word = code + name + strspn(code + name, ": ");
    if (name == 0 || !evo_starts_with_word(word, "equ")) {
        return NULL;
    }
    return word + 3 + strspn(word + 3, " ");
}

/* `code` is at `position` in the text. `word` is its mark, or NULL. */
static gboolean read_code(Parser *parser, const char *code, gsize position, const char *word,
                          const char *arguments)
{
    const char *value = evo_find_equ_value(code);
    if (word != NULL && value == NULL) {
        return FAIL(parser, ";@%s needs an EQU; write it after \"NAME equ VALUE\" on one line",
                    word);
    }
    if (value == NULL || (word == NULL && !evo_mark_is_expression(parser->blueprint, value))) {
        return TRUE;
    }
    EvoGene gene = {.kind = EVO_GENE_PLAIN,
                    .name = g_strndup(code, evo_name_length(code)),
                    .line = parser->line,
                    .value_start = position + (gsize)(value - code),
                    .value_end = position + strlen(code),
                    .written = g_strdup(value)};
    if (word != NULL &&
        !evo_mark_read_equ(parser->blueprint, &gene, word, arguments, parser->error)) {
        evo_gene_clear(&gene);
        return FALSE;
    }
    return add_gene(parser, &gene);
}

static gboolean read_free_line(Parser *parser, const char *code, const char *arguments)
{
    static const char *const suffixes[EVO_FREE_PART_COUNT] = {"op", "mod", "am", "a", "bm", "b"};
    EvoLineMarks *marks = &parser->blueprint->lines[parser->line];
    const EvoFreeLine *free_line = marks->free_line =
        evo_free_line_read(parser->blueprint, parser->line, code, arguments, parser->error);
    for (guint i = 0; free_line != NULL && i < free_line->copies * EVO_FREE_PART_COUNT; i++) {
        const EvoFreePart part = i % EVO_FREE_PART_COUNT;
        if (!evo_free_line_has(free_line, part)) {
            continue;
        }
        EvoGene gene = {.kind = EVO_GENE_FREE,
                        .part = part,
                        .copy = i / EVO_FREE_PART_COUNT,
                        .reach = free_line->reaches[part]};
        gene.name = free_line->counter >= 0
                        ? g_strdup_printf("%s%u-%s", free_line->name, gene.copy + 1, suffixes[part])
                        : g_strdup_printf("%s-%s", free_line->name, suffixes[part]);
        if (!add_gene(parser, &gene)) {
            return FALSE;
        }
    }
    marks->gene = -1;
    return free_line != NULL;
}

static gboolean read_line(Parser *parser)
{
    const EvoText *text = &parser->blueprint->text;
    const EvoTextLine *span = &g_array_index(text->lines, EvoTextLine, parser->line);
    EvoLineMarks *marks = &parser->blueprint->lines[parser->line];
    *marks = (EvoLineMarks){.gene = -1, .past_bars = span->lead};

    g_autofree char *copy = g_strndup(text->view + span->lead, span->end - span->lead);
    char *code = copy + strspn(copy, " ");
    while (parser->choice >= 0 && code[0] == ';' && code[1] == '|') {
        marks->bars++;
        marks->past_bars = span->lead + (gsize)(code + 2 - copy);
        code += 2 + strspn(code + 2, " ");
    }
    const char *word = NULL;
    const char *arguments = NULL;
    char *comment = strchr(code, ';');
    const gboolean tight = comment != NULL && comment[1] == '@';
    if (comment != NULL) {
        *comment = '\0';
        word = evo_mark_split(comment + 1, &arguments);
    }
    const gboolean has_code = *g_strchomp(code) != '\0';
    /* Remarks on instructions often start with an operand, as in "; @ptr is the target". So an
     * unknown word is a misspelt mark only when it stands just as a mark would. */
    if (word != NULL && !tight && (g_str_equal(word, "free") || g_str_equal(word, "open"))) {
        /* Labels may well have these names. */
        word = NULL;
    }
    if (word != NULL && !evo_mark_is_known(word) &&
        (!tight || (has_code && evo_find_equ_value(code) == NULL))) {
        word = NULL;
    }
    marks->neutral = !has_code && word == NULL;
    if (marks->neutral) {
        return TRUE;
    }
    if (g_strcmp0(word, "free") == 0) {
        return note_content(parser) && read_free_line(parser, code, arguments);
    }
    if (word != NULL && !evo_mark_is_for_equ(word)) {
        return read_line_mark(parser, word, arguments) &&
               (!has_code || FAIL(parser, ";@%s follows code; give it a line of its own", word));
    }
    return note_content(parser) &&
           read_code(parser, code, span->lead + (gsize)(code - copy), word, arguments);
}

EvoBlueprint *evo_blueprint_parse(const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(EvoBlueprint) blueprint = g_new0(EvoBlueprint, 1);
    blueprint->path = g_strdup(path);
    evo_text_init(&blueprint->text, bytes);
    blueprint->lines = g_new0(EvoLineMarks, blueprint->text.lines->len);
    blueprint->fits = g_ptr_array_new_with_free_func(g_free);
    blueprint->weight = DEFAULT_WEIGHT;
    blueprint->quickscan_percent = DEFAULT_QUICKSCAN_PERCENT;
    blueprint->genes = g_array_new(FALSE, FALSE, sizeof(EvoGene));
    g_array_set_clear_func(blueprint->genes, evo_gene_clear);

    Parser parser = {.blueprint = blueprint, .choice = -1, .error = error};
    for (guint line = 0; line < blueprint->text.lines->len; line++) {
        parser.line = line;
        if (!read_line(&parser)) {
            return NULL;
        }
    }
    if (parser.depth > 0) {
        parser.line = evo_blueprint_gene(blueprint, parser.open[parser.depth - 1].gene)->line;
        FAIL(&parser, "this is never closed; add ;@end after its last part");
        return NULL;
    }
    return g_steal_pointer(&blueprint);
}
