#include "evolver/rewrite/quickscan.h"

#include <string.h>

#include "evolver/analysis/anatomy.h"
#include "evolver/recipe/fit.h"
#include "evolver/rewrite/amend.h"
#include "evolver/rewrite/compose.h"
#include "evolver/rewrite/correspondence.h"

enum { SHORTEST_OPENING = 3 };

typedef struct {
    uint32_t from;
    uint32_t to;
} Span;

gboolean evo_has_new_opening(const MarsWarrior *ancestor, const MarsWarrior *descendant,
                             const MarsRules *rules)
{
    const EvoCorrespondence pairs = evo_correspondence_of(ancestor, descendant, rules);
    uint32_t end = descendant->start;
    while (end < descendant->length && !pairs.inherited[end]) {
        end++;
    }
    return end - descendant->start >= SHORTEST_OPENING ||
           (end < descendant->length && ancestor->start < ancestor->length &&
            pairs.counterparts[ancestor->start].cell != (int)descendant->start);
}

/* The lines that make the cells, with the FOR and ROF around them and the heading above. */
static Span find_lines(const EvoScript *script, const EvoScriptCode *code, Span cells)
{
    Span lines = {evo_script_code_origin(code, cells.from),
                  evo_script_code_origin(code, cells.to - 1) + 1};
    lines.from -= lines.from > 0 && evo_code_is(evo_script_text(script, lines.from - 1), "for");
    lines.to += evo_code_is(evo_script_text(script, lines.to), "rof");
    while (lines.from > 0) {
        const EvoScriptLine *above = evo_script_line(script, lines.from - 1);
        if (!evo_code_is_blank(above->code) ||
            (*above->comment != '\0' && !g_str_equal(above->comment, EVO_NEW_QUICKSCAN_HEADING))) {
            break;
        }
        lines.from--;
    }
    return lines;
}

/* The labels that stand on the lines, each with its distance from `first_cell`. */
static GHashTable *find_labels(const EvoScript *script, const EvoScriptCode *code, Span lines,
                               uint32_t first_cell)
{
    GHashTable *found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = lines.from; i < lines.to; i++) {
        g_auto(GStrv) labels = evo_code_labels(evo_script_text(script, i));
        for (char **label = labels; *label != NULL; label++) {
            const gint cell = GPOINTER_TO_INT(g_hash_table_lookup(code->labels, *label));
            g_hash_table_insert(found, g_strdup(*label), GINT_TO_POINTER(cell - (gint)first_cell));
        }
    }
    return found;
}

/* Makes each of those labels count from the new label `top` instead. */
static char *repoint(const char *text, GHashTable *labels, const char *top)
{
    GString *out = g_string_new(NULL);
    const char *done = text;
    for (EvoName found = {text, 0}; evo_name_next(&found); done = found.at + found.length) {
        g_autofree char *name = g_strndup(found.at, found.length);
        gpointer distance = NULL;
        g_string_append_len(out, done, found.at - done);
        if (!g_hash_table_lookup_extended(labels, name, NULL, &distance)) {
            g_string_append(out, name);
        } else if (distance == NULL) {
            g_string_append(out, top);
        } else {
            g_string_append_printf(out, "(%s%+d)", top, GPOINTER_TO_INT(distance));
        }
    }
    return g_string_free(g_string_append(out, done), FALSE);
}

/* Where the warrior goes on after its quickscan. */
static char *name_next(const EvoScriptCode *code, const MarsRules *rules, Span cells,
                       const char *top)
{
    g_autoptr(EvoAnatomy) anatomy = evo_anatomy_new(rules, code->warrior);
    g_autoptr(GPtrArray) labels = evo_script_code_labels(code, anatomy->entry);
    if (labels->len > 0 && (anatomy->entry < cells.from || anatomy->entry >= cells.to)) {
        return g_strdup(labels->pdata[0]);
    }
    return g_strdup_printf("(%s%+d)", top, (int)anatomy->entry - (int)cells.from);
}

GBytes *evo_source_with_quickscan(GBytes *source, const EvoLibrary *library,
                                  const MarsWarrior *descendant)
{
    const MarsRules *rules = &library->rules;
    const uint32_t start = descendant->start;
    EvoFit fit;
    if (!evo_fit_quickscan(library, &descendant->code[start], descendant->length - start, &fit)) {
        return NULL;
    }
    const Span cells = {start, start + fit.cells};
    g_autoptr(EvoScript) old = evo_script_new(source);
    g_autoptr(EvoScriptCode) code = evo_script_assemble(old, rules);
    const Span lines = find_lines(old, code, cells);
    g_autoptr(GHashTable) labels = find_labels(old, code, lines, cells.from);
    g_autoptr(GString) top = g_string_new("quickscan");
    while (evo_script_count_name(old, top->str) > 0) {
        g_string_prepend(top, "q_");
    }
    g_autofree char *next = name_next(code, rules, cells, top->str);

    g_autoptr(EvoScript) out = evo_script_new_like(old);
    for (guint i = 0; i < old->lines->len; i++) {
        if (i < lines.from || i >= lines.to) {
            EvoScriptLine *line = evo_script_add_copy(out, evo_script_line(old, i));
            if (i <= code->end) {
                evo_script_set(&line->code, repoint(line->code, labels, top->str));
            }
        }
    }
    evo_script_insert_quickscan(out, lines.from, &fit.genes, cells.from, top->str, next);
    g_autoptr(GBytes) spliced = evo_script_bytes(out);
    return evo_source_amend(spliced, rules, descendant);
}
