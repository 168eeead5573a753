#include "evolver/blueprint/blueprint.h"

#include <string.h>

#include "evolver/base/error.h"

enum { MAX_QUOTED = 160 };

const char *evo_role_name(EvoRole role)
{
    static const char *const names[EVO_ROLE_COUNT] = {"body",  "quickscan", "boot",
                                                      "decoy", "switch",    "layout"};
    return names[role];
}

gboolean evo_blueprint_fail(const EvoBlueprint *blueprint, guint line, GError **error,
                            const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const EvoTextLine *span = &g_array_index(blueprint->text.lines, EvoTextLine, line);
    return evo_fail(error, EVO_ERROR_INPUT, "%s:%u: %s\n    %.*s", blueprint->path, line + 1, cause,
                    (int)MIN(span->end - span->lead, MAX_QUOTED),
                    blueprint->text.view + span->lead);
}

void evo_free_line_free(EvoFreeLine *free_line)
{
    g_free(free_line->name);
    g_free(free_line->label);
    for (EvoFreePart part = 0; part < EVO_FREE_PART_COUNT; part++) {
        g_free(free_line->written[part]);
    }
    g_free(free_line);
}

void evo_blueprint_free(EvoBlueprint *blueprint)
{
    for (guint i = 0; i < blueprint->text.lines->len; i++) {
        g_clear_pointer(&blueprint->lines[i].free_line, evo_free_line_free);
    }
    g_free(blueprint->path);
    evo_text_clear(&blueprint->text);
    g_free(blueprint->lines);
    g_free(blueprint->name);
    g_free(blueprint->objection);
    g_ptr_array_unref(blueprint->fits);
    g_array_unref(blueprint->genes);
    g_clear_pointer(&blueprint->literals, g_array_unref);
    g_free(blueprint);
}

void evo_gene_clear(gpointer data)
{
    EvoGene *gene = data;
    char *strings[] = {gene->name, gene->key, gene->written,   gene->low,
                       gene->high, gene->gcd, gene->condition, gene->points};
    for (guint i = 0; i < G_N_ELEMENTS(strings); i++) {
        g_free(strings[i]);
    }
    g_clear_pointer(&gene->options, g_ptr_array_unref);
    g_clear_pointer(&gene->bounds, g_array_unref);
}

guint evo_blueprint_add_gene(EvoBlueprint *blueprint, EvoGene *gene)
{
    const guint index = blueprint->genes->len;
    g_assert(index < EVO_MAX_GENES);
    guint namesakes = 0;
    gene->leader = index;
    gene->weight = 1;
    for (guint i = 0; i < index; i++) {
        const EvoGene *earlier = evo_blueprint_gene(blueprint, i);
        if (g_str_equal(earlier->name, gene->name)) {
            namesakes++;
            if (gene->kind == EVO_GENE_CHOICE && earlier->kind == EVO_GENE_CHOICE) {
                gene->leader = earlier->leader;
            }
        }
    }
    gene->key =
        namesakes > 0 ? g_strdup_printf("%s.%u", gene->name, namesakes + 1) : g_strdup(gene->name);
    g_array_append_vals(blueprint->genes, gene, 1);
    return index;
}

int evo_blueprint_find_equ(const EvoBlueprint *blueprint, const char *name, gboolean given)
{
    for (guint i = 0; i < blueprint->genes->len; i++) {
        const EvoGene *gene = evo_blueprint_gene(blueprint, i);
        if (g_str_equal(gene->name, name) && !evo_gene_is_group(gene) && gene->parent < 0 &&
            (gene->kind == EVO_GENE_GIVEN) == given) {
            return (int)i;
        }
    }
    return -1;
}

char *evo_blueprint_code(const EvoBlueprint *blueprint, guint line)
{
    const char *code = blueprint->text.view + blueprint->lines[line].past_bars;
    return g_strchomp(g_strndup(code, strcspn(code, ";\r\n")));
}
