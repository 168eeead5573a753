#include "evolver/blueprint/render.h"

#include <inttypes.h>
#include <string.h>

#include "evolver/blueprint/free-line.h"

typedef struct {
    const EvoGenes *genes;
    const EvoText *text;
    EvoRenderStyle style;
    GString *out;
    GArray *origins; /* EvoFreeCopy; NULL unless this is an outline */
} Writer;

static gboolean replaces_value(const Writer *writer, int index)
{
    if (index < 0) {
        return FALSE;
    }
    const EvoGene *gene = evo_blueprint_gene(writer->genes->blueprint, (guint)index);
    const int64_t value = writer->genes->values[index];
    return !evo_gene_is_group(gene) && gene->kind != EVO_GENE_PLAIN && !gene->literal &&
           value != EVO_UNSET &&
           (writer->style == EVO_RENDER_CODE ||
            value != evo_genes_written(writer->genes, (guint)index));
}

static int64_t change_of(const EvoGenes *genes, guint index)
{
    const int64_t value = genes->values[index];
    return value != EVO_UNSET ? value - evo_blueprint_gene(genes->blueprint, index)->initial : 0;
}

static int64_t literal_value(const EvoGenes *genes, const EvoLiteral *literal)
{
    const uint32_t size = genes->rules->core_size;
    int64_t own = literal->written;
    int64_t derived = 0;
    for (guint i = 0; literal->links != NULL && i < literal->links->len; i++) {
        const EvoLink *link = &g_array_index(literal->links, EvoLink, i);
        const int64_t change = change_of(genes, link->gene);
        if (link->other < 0 && link->factor == 1 &&
            evo_blueprint_gene(genes->blueprint, link->gene)->initial == literal->written) {
            own += change;
            continue;
        }
        const int64_t other = link->other >= 0 ? change_of(genes, (guint)link->other) % size : 1;
        derived = (derived + link->factor * (change % size) % size * other) % size;
    }
    if (derived == 0) {
        return own;
    }
    const uint32_t field = mars_field_wrap(own + derived, size);
    return literal->written > size / 2 ? (int64_t)field : mars_field_signed(field, size);
}

void evo_literal_write(const EvoText *text, const EvoLiteral *literal, int64_t value, GString *out)
{
    /* The space keeps the number from joining the "equ" of "equ(5)". */
    const gboolean touches = !literal->adds && g_ascii_isalpha(text->view[literal->start - 1]);
    g_string_append_printf(out, literal->adds ? "%s%+" PRId64 : "%s%" PRId64, touches ? " " : "",
                           value);
}

/* Writes a line from `at` to the end of its last changed literal, and returns where that is. */
static gsize write_literals(const Writer *writer, guint line, gsize at)
{
    const GArray *literals = writer->genes->blueprint->literals;
    for (guint i = 0; literals != NULL && i < literals->len; i++) {
        const EvoLiteral *literal = &g_array_index(literals, EvoLiteral, i);
        if (literal->line != line) {
            continue;
        }
        const int64_t value = literal_value(writer->genes, literal);
        if (literal->placeholder || value != literal->written) {
            evo_text_copy(writer->text, at, literal->start, writer->out);
            evo_literal_write(writer->text, literal, value, writer->out);
            at = literal->end;
        }
    }
    return at;
}

/* Writes the live copies of a free line, and returns where the text goes on. */
static gsize write_free_line(const Writer *writer, const EvoTextLine *span,
                             const EvoFreeLine *free_line)
{
    const EvoGenes *genes = writer->genes;
    evo_text_copy(writer->text, span->start, span->lead, writer->out);
    if (free_line->counter < 0) {
        evo_free_line_write(free_line, 0, genes->values, genes->rules, writer->out);
        g_string_append_c(writer->out, ' ');
        return (gsize)(strstr(writer->text->view + span->lead, ";@") - writer->text->view);
    }
    for (guint copy = 0; copy < genes->values[free_line->counter]; copy++) {
        evo_free_line_write(free_line, copy, genes->values, genes->rules, writer->out);
        g_string_append_c(writer->out, '\n');
    }
    return span->next;
}

static gboolean is_rewritten(const Writer *writer, const EvoFreeLine *free_line)
{
    return free_line != NULL && (writer->style == EVO_RENDER_CODE ||
                                 evo_free_line_is_changed(free_line, writer->genes->values));
}

static void outline_line(const Writer *writer, guint line)
{
    const EvoGenes *genes = writer->genes;
    const EvoLineMarks *marks = &genes->blueprint->lines[line];
    const EvoFreeLine *free_line = marks->free_line;
    const int64_t copies =
        free_line != NULL && free_line->counter >= 0 ? genes->values[free_line->counter] : 1;
    const gsize end = marks->past_bars + strcspn(writer->text->view + marks->past_bars, ";\r\n");
    for (guint copy = 0; copy < copies && end > marks->past_bars; copy++) {
        if (free_line != NULL) {
            evo_free_line_write(free_line, copy, genes->values, genes->rules, writer->out);
        } else if (replaces_value(writer, marks->gene)) {
            g_string_append_printf(writer->out, "%s equ %" PRId64,
                                   evo_blueprint_gene(genes->blueprint, (guint)marks->gene)->name,
                                   genes->values[marks->gene]);
        } else {
            evo_text_copy(writer->text, marks->past_bars, end, writer->out);
        }
        g_string_append_c(writer->out, '\n');
        const EvoFreeCopy origin = {free_line, copy};
        g_array_append_val(writer->origins, origin);
    }
}

/* `bars` counts the alternatives around the line that are not live. */
static void write_line(const Writer *writer, guint line, guint bars)
{
    if (writer->origins != NULL) {
        if (bars == 0) {
            outline_line(writer, line);
        }
        return;
    }
    const EvoTextLine *span = &g_array_index(writer->text->lines, EvoTextLine, line);
    const EvoLineMarks *marks = &writer->genes->blueprint->lines[line];
    gsize at = span->start;
    if (bars == 0 && is_rewritten(writer, marks->free_line)) {
        at = write_free_line(writer, span, marks->free_line);
        evo_text_copy(writer->text, at, span->next, writer->out);
        return;
    }
    if (marks->neutral && bars > 0 && writer->style == EVO_RENDER_CODE) {
        /* A remark on code that is not live is not live either. */
        g_string_append(writer->out, ";|");
    }
    if (!marks->neutral && marks->bars != bars) {
        evo_text_copy(writer->text, at, span->lead, writer->out);
        for (guint i = 0; i < bars; i++) {
            g_string_append(writer->out, ";|");
        }
        at = marks->past_bars;
    }
    if (replaces_value(writer, marks->gene)) {
        const EvoGene *gene = evo_blueprint_gene(writer->genes->blueprint, (guint)marks->gene);
        const EvoLiteral number = {.start = gene->value_start};
        evo_text_copy(writer->text, at, gene->value_start, writer->out);
        evo_literal_write(writer->text, &number, writer->genes->values[marks->gene], writer->out);
        at = gene->value_end;
    }
    at = write_literals(writer, line, at);
    evo_text_copy(writer->text, at, span->next, writer->out);
}

/* NOLINTNEXTLINE(misc-no-recursion): EVO_MAX_NESTING bounds it. */
static void write_lines(const Writer *writer, guint from, guint to, guint bars)
{
    const EvoBlueprint *blueprint = writer->genes->blueprint;
    for (guint line = from; line < to; line++) {
        write_line(writer, line, bars);
        const int index = blueprint->lines[line].gene;
        if (index < 0 || !evo_gene_is_group(evo_blueprint_gene(blueprint, (guint)index))) {
            continue;
        }
        const EvoGene *group = evo_blueprint_gene(blueprint, (guint)index);
        const guint *bounds = &g_array_index(group->bounds, guint, 0);
        const int64_t value = writer->genes->values[group->leader];
        const gboolean is_choice = group->kind == EVO_GENE_CHOICE;
        guint order[EVO_MAX_ALTERNATIVES] = {0};
        evo_order_decode(is_choice ? 0 : value, evo_gene_parts(group), order);
        for (guint i = 0; i < evo_gene_parts(group); i++) {
            write_lines(writer, bounds[order[i]] + 1, bounds[order[i] + 1],
                        is_choice && value != i ? bars + 1 : bars);
            line = bounds[i + 1];
            write_line(writer, line, bars);
        }
    }
}

static GString *write_all(const EvoGenes *genes, EvoRenderStyle style, GArray *origins)
{
    const EvoText *text = &genes->blueprint->text;
    GString *out = g_string_sized_new(g_bytes_get_size(text->bytes));
    write_lines(&(Writer){genes, text, style, out, origins}, 0, text->lines->len, 0);
    return out;
}

GBytes *evo_genes_render(const EvoGenes *genes, EvoRenderStyle style)
{
    return evo_text_encode(&genes->blueprint->text, write_all(genes, style, NULL));
}

char *evo_genes_outline(const EvoGenes *genes, GArray *origins)
{
    return g_string_free(write_all(genes, EVO_RENDER_CODE, origins), FALSE);
}
