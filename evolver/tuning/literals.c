#include "evolver/tuning/literals.h"

#include <string.h>

#include "evolver/blueprint/expression.h"

enum { MOST_DIGITS = 9 };

/* The code of one line. */
typedef struct {
    const EvoBlueprint *blueprint;
    GArray *literals;
    guint line;
    gsize position;   /* of `code` in the text */
    const char *code; /* without its comment */
    const char *equ;  /* the name that it defines, or NULL */
    gboolean has_foreign_mark;
} CodeLine;

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " ");
}

/* Reads a number with any sign, and moves past it. */
static gboolean read_number(const char **text, int64_t *value)
{
    const char *digits = skip_spaces(*text);
    const gboolean negative = *digits == '-';
    digits = negative || *digits == '+' ? skip_spaces(digits + 1) : digits;
    const gsize count = strspn(digits, G_CSET_DIGITS);
    *value = (negative ? -1 : 1) * g_ascii_strtoll(count <= MOST_DIGITS ? digits : "", NULL, 10);
    *text = digits + count;
    return count > 0 && count <= MOST_DIGITS;
}

static gboolean take(const char **text, const char *sign)
{
    *text = skip_spaces(*text);
    const gboolean found = g_str_has_prefix(*text, sign);
    *text += found ? strlen(sign) : 0;
    return found;
}

/* Reads "(10-70)", or "(3..37, 2):11" with its optional step and first value. */
static gboolean read_range(const char **text, EvoLiteral *literal)
{
    int64_t first = 0;
    int64_t second = 0;
    literal->step = 1;
    if (!take(text, "(") || !read_number(text, &first) || !(take(text, "-") || take(text, "..")) ||
        !read_number(text, &second) ||
        (take(text, ",") && (!read_number(text, &literal->step) || literal->step < 1)) ||
        !take(text, ")")) {
        return FALSE;
    }
    literal->low = MIN(first, second);
    literal->high = MAX(first, second);
    literal->written =
        literal->low + (literal->high - literal->low) / 2 / literal->step * literal->step;
    const char *rest = *text;
    if (take(&rest, ":") && read_number(&rest, &literal->written)) {
        *text = rest;
    }
    return TRUE;
}

/* Reads a "!" with a range, or with nothing that it could negate, and moves past it. */
static gboolean read_placeholder(const char **text, EvoLiteral *literal)
{
    const char *at = *text;
    EvoLiteral read = *literal;
    if (!take(&at, "!") || (strchr(",)*/%", *skip_spaces(at)) == NULL && !read_range(&at, &read))) {
        return FALSE;
    }
    *literal = read;
    literal->placeholder = TRUE;
    *text = at;
    return TRUE;
}

static void add(const CodeLine *line, EvoLiteral *literal, const char *from, const char *to)
{
    literal->line = line->line;
    literal->start = line->position + (gsize)(from - line->code);
    literal->end = line->position + (gsize)(to - line->code);
    literal->in_equ = line->equ != NULL;
    const char *comma = strchr(line->code, ',');
    literal->name = line->equ != NULL ? g_strndup(line->equ, evo_name_length(line->equ))
                                      : g_strdup_printf("line%u%c", line->line + 1,
                                                        comma != NULL && comma < from ? 'b' : 'a');
    g_array_append_val(line->literals, *literal);
}

/* Such as "12" or "(-12)", but not "3-4". */
static gboolean is_plain_number(const char *text)
{
    const char *digits = text + strspn(text, "(+- ");
    const gsize count = strspn(digits, G_CSET_DIGITS);
    return count > 0 && count <= MOST_DIGITS &&
           digits[count + strspn(digits + count, ") ")] == '\0';
}

/* Reads the value of an EQU that is nothing but a number or a placeholder. */
static gboolean read_whole(const CodeLine *line, const char *value)
{
    const int gene = line->blueprint->lines[line->line].gene;
    EvoLiteral literal = {.equ = gene};
    const char *end = value;
    if (gene < 0 ||
        !((read_placeholder(&end, &literal) && *end == '\0') ||
          (is_plain_number(value) && evo_expression_evaluate(value, NULL, NULL, &literal.written,
                                                             NULL) == EVO_EXPRESSION_OK))) {
        return FALSE;
    }
    add(line, &literal, value, value + strlen(value));
    return TRUE;
}

static void read_operands(CodeLine *line, const char *at)
{
    int depth = 0;
    char before = ','; /* the last sign, or '0' after a value */
    for (at = skip_spaces(at); *at != '\0'; at = skip_spaces(at)) {
        EvoLiteral literal = {.equ = -1, .adds = before == '0' || before == ')'};
        const char *end = at;
        if (evo_name_length(at) > 0) {
            at += evo_name_length(at);
            before = '0';
        } else if (read_placeholder(&end, &literal) || read_number(&end, &literal.written)) {
            literal.adds = literal.adds && (*at == '+' || *at == '-');
            if (before != '/' && before != '%') {
                add(line, &literal, at, end);
            }
            at = end;
            before = '0';
        } else {
            line->has_foreign_mark |= strchr("?[]:~", *at) != NULL || g_str_has_prefix(at, "..") ||
                                      (*at == ',' && depth > 0);
            depth += (*at == '(') - (*at == ')');
            before = *at;
            at += MAX(strspn(at, G_CSET_DIGITS), 1);
        }
    }
}

static void read_line(CodeLine *line)
{
    const char *at = skip_spaces(line->code);
    const char *label = NULL;
    for (; evo_name_length(at) > 0; at += evo_name_length(at), at += strspn(at, ": ")) {
        if (evo_starts_with_word(at, "equ")) {
            line->equ = label;
            if (!read_whole(line, skip_spaces(at + 3))) {
                read_operands(line, at + 3);
            }
            return;
        }
        if (evo_starts_with_opcode(at)) {
            at += evo_name_length(at);
            read_operands(line, *at == '.' ? at + 1 + evo_name_length(at + 1) : at);
            return;
        }
        label = at;
    }
}

static void clear_literal(gpointer data)
{
    EvoLiteral *literal = data;
    g_free(literal->name);
    g_clear_pointer(&literal->links, g_array_unref);
}

GArray *evo_literals_find(const EvoBlueprint *blueprint, int *foreign_mark)
{
    GArray *literals = g_array_new(FALSE, FALSE, sizeof(EvoLiteral));
    g_array_set_clear_func(literals, clear_literal);
    *foreign_mark = -1;
    for (guint i = 0; i < blueprint->text.lines->len; i++) {
        const EvoLineMarks *marks = &blueprint->lines[i];
        g_autofree char *code = evo_blueprint_code(blueprint, i);
        CodeLine line = {blueprint, literals, i, marks->past_bars, code, NULL, FALSE};
        if (marks->gene < 0 ||
            evo_blueprint_gene(blueprint, (guint)marks->gene)->kind == EVO_GENE_PLAIN) {
            read_line(&line);
        }
        if (*foreign_mark < 0 && line.has_foreign_mark) {
            *foreign_mark = (int)i;
        }
    }
    return literals;
}

void evo_literal_link(EvoLiteral *literal, int gene, int other, int64_t factor)
{
    if (gene < 0 || factor == 0) {
        return;
    }
    if (literal->links == NULL) {
        literal->links = g_array_new(FALSE, FALSE, sizeof(EvoLink));
    }
    const EvoLink link = {(guint)gene, other, factor};
    g_array_append_val(literal->links, link);
}
