#include "evolver/tuning/tuning.h"

#include "evolver/base/error.h"
#include "evolver/blueprint/render.h"
#include "evolver/recipe/recipe.h"
#include "evolver/tuning/guess.h"
#include "evolver/tuning/selection.h"
#include "mars/assembler.h"

static gboolean has_marks(const EvoBlueprint *source)
{
    for (guint i = 0; i < source->genes->len; i++) {
        if (evo_blueprint_gene(source, i)->kind != EVO_GENE_PLAIN) {
            return TRUE;
        }
    }
    return FALSE;
}

/* A tuned source keeps its lines, so it cannot say that one of them is repeated. */
static gboolean check_no_line_repeats(const EvoBlueprint *source, GError **error)
{
    for (guint line = 0; line < source->text.lines->len; line++) {
        const EvoFreeLine *free_line = source->lines[line].free_line;
        if (free_line != NULL && free_line->counter >= 0) {
            return evo_blueprint_fail(source, line, error,
                                      "only 'evolve --blueprints' repeats a line; leave out "
                                      "\"times\", and let --rewrite add lines");
        }
    }
    return TRUE;
}

/* The source as it stands, but for its placeholders. */
static MarsWarrior *assemble_original(const EvoLibrary *library, EvoBlueprint *source,
                                      GError **error)
{
    EvoGenes genes;
    evo_genes_init(&genes, source, &library->rules);
    if (!evo_genes_settle(&genes, error)) {
        return NULL;
    }
    /* Every mark allows some value. The start is the written one, allowed or not. */
    for (guint i = 0; i < source->genes->len; i++) {
        evo_blueprint_gene(source, i)->excused = TRUE;
    }
    evo_genes_init(&genes, source, &library->rules);
    if (!evo_genes_settle(&genes, error)) {
        g_prefix_error(error, "tune starts from the values as written, and with those: ");
        return NULL;
    }
    return evo_genes_assemble(&genes, error);
}

/* The assembler fails where an EQU is used, which may be far from the mark. */
static void explain_foreign_mark(const EvoBlueprint *source, guint line, GError **error)
{
    g_autoptr(GError) hint = NULL;
    evo_blueprint_fail(source, line, &hint,
                       "this looks like another optimiser's mark; give the number a line such as "
                       "\"step equ 11 ;@range 3 .. 37\"");
    g_prefix_error(error, "%s\n", hint->message);
}

EvoLibrary *evo_library_new_for_rewriting(GVariant *blueprints, const MarsRules *rules,
                                          GError **error)
{
    g_autofree char *names = NULL;
    g_autoptr(GVariant) sources = evo_blueprints_take_selection(blueprints, &names);
    g_autoptr(EvoLibrary) library = evo_library_parse(sources, rules, TRUE, error);
    if (library == NULL) {
        return NULL;
    }
    if (library->blueprints->len != 1) {
        evo_fail(error, EVO_ERROR_INPUT, "found %u sources to tune; name the file of one warrior",
                 library->blueprints->len);
        return NULL;
    }
    EvoBlueprint *source = library->blueprints->pdata[0];
    if (!check_no_line_repeats(source, error)) {
        return NULL;
    }
    g_free(source->name);
    source->name = g_strdup("tuned");
    source->role = EVO_ROLE_BODY;
    g_ptr_array_add(library->usable[EVO_ROLE_BODY], source);
    const int foreign_mark = evo_guess_placeholders(source, rules);
    g_autoptr(MarsWarrior) code = assemble_original(library, source, error);
    if (code == NULL) {
        if (foreign_mark >= 0) {
            explain_foreign_mark(source, (guint)foreign_mark, error);
        }
        return NULL;
    }
    if (!has_marks(source)) {
        evo_guess_genes(source, &library->rules, code);
    }
    return names == NULL || evo_select_genes(source, &library->rules, names, error)
               ? g_steal_pointer(&library)
               : NULL;
}

EvoLibrary *evo_library_new_for_tuning(GVariant *blueprints, const MarsRules *rules, GError **error)
{
    g_autoptr(EvoLibrary) library = evo_library_new_for_rewriting(blueprints, rules, error);
    if (library == NULL) {
        return NULL;
    }
    const EvoBlueprint *source = library->blueprints->pdata[0];
    for (guint i = 0; i < source->genes->len; i++) {
        if (evo_gene_varies(evo_blueprint_gene(source, i))) {
            return g_steal_pointer(&library);
        }
    }
    evo_fail(error, EVO_ERROR_INPUT,
             "%s: nothing in it can vary; give a constant a line such as \"step equ 3044 "
             ";@range 1 .. 7999\", or let --rewrite change its instructions",
             source->path);
    return NULL;
}

EvoLibrary *evo_library_new_for_code(const MarsWarrior *warrior, const MarsRules *rules)
{
    g_autofree char *text = mars_load_file(warrior, rules);
    GVariant *file = g_variant_new(
        "(s@ay)", "code", g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, text, strlen(text), 1));
    g_autoptr(GVariant) files = g_variant_ref_sink(g_variant_new_array(NULL, &file, 1));
    return evo_library_new_for_tuning(files, rules, NULL);
}

/* Adds the other lines whose numbers follow a gene. */
static void describe_followers(GString *text, const EvoBlueprint *source, guint index)
{
    const char *lead = "; line ";
    guint last = evo_blueprint_gene(source, index)->line;
    for (guint i = 0; i < source->literals->len; i++) {
        const EvoLiteral *literal = &g_array_index(source->literals, EvoLiteral, i);
        for (guint k = 0; literal->links != NULL && k < literal->links->len; k++) {
            if (g_array_index(literal->links, EvoLink, k).gene == index && literal->line != last &&
                literal->line != evo_blueprint_gene(source, index)->line) {
                last = literal->line;
                g_string_append_printf(text, "%s%u", lead, last + 1);
                lead = ", ";
            }
        }
    }
    g_string_append(text, *lead == ',' ? " will follow" : "");
}

static void describe_gene(GString *text, const EvoBlueprint *source, guint index)
{
    const EvoGene *gene = evo_blueprint_gene(source, index);
    g_string_append_printf(text, "  line %-4u %-12s ", gene->line + 1, gene->name);
    if (evo_gene_is_group(gene)) {
        g_string_append_printf(text,
                               gene->kind == EVO_GENE_CHOICE ? "one of %u alternatives"
                                                             : "the order of %u blocks",
                               evo_gene_parts(gene));
    } else if (gene->kind == EVO_GENE_FREE) {
        g_string_append(text, "any value");
    } else if (gene->kind == EVO_GENE_ONEOF) {
        g_string_append_printf(text, "%6s  one of %u values", gene->written, gene->options->len);
    } else {
        g_string_append_printf(text, "%6s  from %s to %s", gene->written, gene->low, gene->high);
    }
    if (gene->condition != NULL) {
        g_string_append_printf(text, " if %s", gene->condition);
    }
    g_string_append(text, gene->weight < 1 ? ", seldom" : "");
    describe_followers(text, source, index);
}

char *evo_library_describe_tuning(const EvoLibrary *library)
{
    const EvoBlueprint *source = library->usable[EVO_ROLE_BODY]->pdata[0];
    GString *text = g_string_new("Varying:");
    for (guint line = 0; line < source->text.lines->len; line++) {
        for (guint i = 0; i < source->genes->len; i++) {
            const EvoGene *gene = evo_blueprint_gene(source, i);
            if (gene->line == line && evo_gene_varies(gene) && gene->leader == i) {
                describe_gene(g_string_append_c(text, '\n'), source, i);
            }
        }
    }
    g_string_append(text, strchr(text->str, '\n') == NULL ? " no number" : "");
    evo_describe_left_alone(text, source);
    return g_string_free(text, FALSE);
}

char *evo_recipe_original(const EvoLibrary *library)
{
    const EvoBlueprint *source = library->usable[EVO_ROLE_BODY]->pdata[0];
    EvoRecipe recipe;
    return evo_recipe_parse(&recipe, library, source->name, NULL) ? evo_recipe_format(&recipe)
                                                                  : NULL;
}

GBytes *evo_recipe_rewrite(const EvoLibrary *library, const char *recipe)
{
    EvoRecipe parsed;
    return evo_recipe_parse(&parsed, library, recipe, NULL)
               ? evo_genes_render(&parsed.slots[EVO_SLOT_BODY], EVO_RENDER_FAITHFUL)
               : NULL;
}
