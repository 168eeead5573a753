#include "evolver/tuning/selection.h"

#include "evolver/base/error.h"
#include "evolver/blueprint/expression.h"
#include "evolver/blueprint/parser.h"
#include "evolver/tuning/guess.h"
#include "mars/text.h"

/* The names of --vary are kept as a second entry after the source, so that they go wherever it
 * goes: into the run, and from there to every command that builds its warriors. */
#define SELECTION "--vary"

GVariant *evo_blueprints_add_selection(GVariant *source, const char *names)
{
    g_autoptr(GVariant) first = g_variant_get_child_value(source, 0);
    GVariant *entries[] = {first, g_variant_new("(s^ay)", SELECTION, names)};
    return g_variant_ref_sink(g_variant_new_array(NULL, entries, G_N_ELEMENTS(entries)));
}

GVariant *evo_blueprints_take_selection(GVariant *blueprints, char **names)
{
    const char *title = "";
    if (g_variant_n_children(blueprints) == 2) {
        g_variant_get_child(blueprints, 1, "(&s@ay)", &title, NULL);
    }
    if (!g_str_equal(title, SELECTION)) {
        return g_variant_ref(blueprints);
    }
    g_variant_get_child(blueprints, 1, "(s^ay)", NULL, names);
    g_autoptr(GVariant) first = g_variant_get_child_value(blueprints, 0);
    return g_variant_ref_sink(g_variant_new_array(NULL, &first, 1));
}

/* The largest of the numbers that go by this name, which is the likeliest to be the constant. */
static EvoLiteral *find_literal(const EvoBlueprint *source, const char *name)
{
    EvoLiteral *found = NULL;
    for (guint i = 0; i < source->literals->len; i++) {
        EvoLiteral *literal = &g_array_index(source->literals, EvoLiteral, i);
        if (g_str_equal(literal->name, name) &&
            (found == NULL || ABS(literal->written) > ABS(found->written))) {
            found = literal;
        }
    }
    return found;
}

static gboolean is_named(const EvoBlueprint *source, const EvoGene *gene, const char *name)
{
    const EvoFreeLine *free_line = source->lines[gene->line].free_line;
    return g_str_equal(gene->name, name) ||
           (free_line != NULL && g_str_equal(free_line->name, name));
}

static gboolean name_varies(const EvoBlueprint *source, const char *name)
{
    for (guint i = 0; i < source->genes->len; i++) {
        const EvoGene *gene = evo_blueprint_gene(source, i);
        if (evo_gene_varies(gene) && is_named(source, gene, name)) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean evo_select_genes(EvoBlueprint *source, const MarsRules *rules, const char *names,
                          GError **error)
{
    g_auto(GStrv) list = g_strsplit(*names != '\0' ? names : ",", ",", -1);
    for (char **name = list; *name != NULL; name++) {
        EvoLiteral *literal = find_literal(source, g_strstrip(*name));
        if (!name_varies(source, *name) &&
            (literal == NULL || !evo_guess_gene_for(source, rules, literal))) {
            g_autofree char *shown = mars_printable(*name);
            return evo_fail(error, EVO_ERROR_USAGE,
                            "--vary: %s has no number or mark named '%s'; name an EQU that holds a "
                            "number, or what tune lists without --vary",
                            source->path, shown);
        }
    }
    for (guint i = 0; i < source->genes->len; i++) {
        EvoGene *gene = evo_blueprint_gene(source, i);
        gene->held = evo_gene_varies(gene);
        for (char **name = list; *name != NULL; name++) {
            gene->held &= !is_named(source, gene, *name);
        }
    }
    return TRUE;
}

/* Whether the literal moves with a gene that varies. */
static gboolean follows_a_gene(const EvoBlueprint *source, const EvoLiteral *literal)
{
    gboolean follows = FALSE;
    for (guint i = 0; literal->links != NULL && i < literal->links->len; i++) {
        follows |= evo_gene_varies(
            evo_blueprint_gene(source, g_array_index(literal->links, EvoLink, i).gene));
    }
    return follows;
}

/* Why the EQU on this line does not vary. NULL if it does, or follows something that does. */
static const char *find_reason(const EvoBlueprint *source, guint line, const char *value)
{
    const char *reason = NULL;
    for (guint i = 0; i < source->literals->len; i++) {
        const EvoLiteral *literal = &g_array_index(source->literals, EvoLiteral, i);
        if (literal->line == line && follows_a_gene(source, literal)) {
            return NULL;
        }
        reason = literal->line == line && reason == NULL ? literal->left_alone : reason;
    }
    for (guint i = 0; i < source->genes->len; i++) {
        const EvoGene *gene = evo_blueprint_gene(source, i);
        if (gene->line == line && (gene->held || evo_gene_varies(gene))) {
            return gene->held ? "not named by --vary" : NULL;
        }
        if (gene->line == line && gene->kind == EVO_GENE_INVERSE) {
            return "worked out by its mark";
        }
    }
    if (reason != NULL) {
        return reason;
    }
    if (strpbrk(value, G_CSET_a_2_z G_CSET_A_2_Z) != NULL) {
        return "worked out from other names";
    }
    return source->is_guessed ? "changes nothing in the code" : "no mark";
}

void evo_describe_left_alone(GString *text, const EvoBlueprint *source)
{
    g_autoptr(GPtrArray) reasons = g_ptr_array_new();
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (guint line = 0; line < source->text.lines->len; line++) {
        g_autofree char *code = evo_blueprint_code(source, line);
        const char *value = evo_find_equ_value(g_strchug(code));
        const char *reason = value != NULL ? find_reason(source, line, value) : NULL;
        if (reason == NULL) {
            continue;
        }
        code[evo_name_length(code)] = '\0';
        guint index = 0;
        if (g_ptr_array_find_with_equal_func(reasons, reason, g_str_equal, &index)) {
            g_autofree char *names = lines->pdata[index];
            lines->pdata[index] = g_strconcat(names, ", ", code, NULL);
        } else {
            g_ptr_array_add(reasons, (char *)reason);
            g_ptr_array_add(lines, g_strdup(code));
        }
    }
    for (guint i = 0; i < reasons->len; i++) {
        g_string_append_printf(text, "%s\n  %s: %s", i == 0 ? "\nLeft alone:" : "",
                               (const char *)lines->pdata[i], (const char *)reasons->pdata[i]);
    }
}
