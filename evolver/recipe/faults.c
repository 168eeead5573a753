#include "evolver/recipe/faults.h"

#include "evolver/analysis/profile.h"
#include "evolver/blueprint/render.h"
#include "mars/text.h"

/* A form nearly always dies if no more than one in LIVING_SHARE of its draws lives. */
enum { DRAWS = 32, LIVING_SHARE = 10, NO_CHOICE = -1 };

/* The blueprint with one alternative chosen, or as it is written. */
typedef struct {
    const EvoLibrary *library;
    const EvoBlueprint *blueprint;
    int choice;
    guint alternative;
} Form;

void evo_genes_choose(EvoGenes *genes, guint index, guint alternative)
{
    const EvoGene *gene = evo_blueprint_gene(genes->blueprint, index);
    genes->values[gene->leader] = alternative;
    while (gene->parent >= 0) {
        const EvoGene *outer = evo_blueprint_gene(genes->blueprint, (guint)gene->parent);
        genes->values[outer->leader] = gene->alternative;
        gene = outer;
    }
}

/* With the other genes drawn by `rng`, or as written if that is NULL. */
static MarsWarrior *build(const Form *form, EvoGenes *genes, EvoRng *rng, GError **error)
{
    const EvoLibrary *library = form->library;
    evo_genes_init(genes, form->blueprint, &library->rules);
    if (rng != NULL && !evo_genes_draw(genes, 1, library->untuned, rng)) {
        return NULL;
    }
    if (form->choice != NO_CHOICE) {
        evo_genes_choose(genes, (guint)form->choice, form->alternative);
    }
    return evo_genes_settle(genes, error) ? evo_part_assemble(library->cache, genes, error) : NULL;
}

static gboolean nearly_always_dies(const Form *form)
{
    /* The seed is fixed, so that a blueprint always gets the same warnings. */
    EvoRng rng = evo_rng_new(0, 0);
    guint built = 0;
    guint living = 0;
    for (guint i = 0; i < DRAWS && living * LIVING_SHARE <= DRAWS; i++) {
        EvoGenes genes;
        const gboolean as_written = i == 0 && !form->blueprint->open;
        g_autoptr(MarsWarrior) code = build(form, &genes, as_written ? NULL : &rng, NULL);
        const gboolean lives = code != NULL && !evo_is_suicide(&form->library->rules, code);
        if (lives && as_written) {
            return FALSE;
        }
        built += code != NULL;
        living += lives;
    }
    return built > 0 && living * LIVING_SHARE <= built;
}

static void add_once(GPtrArray *warnings, char *warning)
{
    if (g_ptr_array_find_with_equal_func(warnings, warning, g_str_equal, NULL)) {
        g_free(warning);
    } else {
        g_ptr_array_add(warnings, warning);
    }
}

/* A label alone on its line names whatever comes next, even an EQU that has a name of its own.
 * Marks and alternatives that are not live hide that from the eye. Returns whether there is one. */
static gboolean find_captured_labels(const EvoGenes *genes, GPtrArray *warnings)
{
    g_autoptr(GBytes) source = evo_genes_render(genes, EVO_RENDER_FAITHFUL);
    g_autofree char *text =
        mars_text_normalize(g_bytes_get_data(source, NULL), g_bytes_get_size(source));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GRegex) shape = g_regex_new("^\\s*(\\w+):?(\\s+equ\\b|\\s*(;|$))?",
                                          G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) equs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *label = NULL;
    guint label_line = 0;
    gboolean found = FALSE;
    for (guint i = 0; lines[i] != NULL; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(shape, lines[i], 0, &match)) {
            continue;
        }
        g_autofree char *name = g_match_info_fetch(match, 1);
        const gboolean is_alone = g_match_info_get_match_count(match) == 4;
        if (g_ascii_strcasecmp(name, "end") == 0) {
            break;
        }
        if (g_match_info_get_match_count(match) == 3) {
            if (label != NULL) {
                add_once(warnings,
                         g_strdup_printf("warning: %s:%u: the label \"%s\" stands above the EQU "
                                         "\"%s\", and so names that value and no instruction; move "
                                         "the EQU above the label",
                                         genes->blueprint->path, label_line, label, name));
                found = TRUE;
            }
            g_hash_table_add(equs, g_strdup(name));
        }
        /* An EQU's name alone on a line stands for its instructions. */
        const gboolean is_label =
            is_alone && g_ascii_strcasecmp(name, "rof") != 0 && !g_hash_table_contains(equs, name);
        g_free(label);
        label = is_label ? g_steal_pointer(&name) : NULL;
        label_line = i + 1;
    }
    return found;
}

/* Returns whether the form nearly always dies. */
static gboolean check_form(const Form *form, GPtrArray *warnings)
{
    const EvoBlueprint *blueprint = form->blueprint;
    const EvoGene *choice =
        form->choice != NO_CHOICE ? evo_blueprint_gene(blueprint, (guint)form->choice) : NULL;
    g_autofree char *name = choice != NULL ? g_strdup_printf("alternative %u of the choice \"%s\"",
                                                             form->alternative + 1, choice->name)
                                           : g_strdup("this body");
    g_autoptr(GError) error = NULL;
    EvoGenes genes;
    g_autoptr(MarsWarrior) code = build(form, &genes, NULL, &error);
    /* An open design may offer alternatives that only some rules allow. */
    if (code == NULL && !blueprint->open) {
        g_ptr_array_add(warnings, g_strdup_printf("warning: %s does not work with the other genes "
                                                  "as written: %s",
                                                  name, error->message));
        return FALSE;
    }
    if ((code != NULL && find_captured_labels(&genes, warnings)) ||
        blueprint->role != EVO_ROLE_BODY || !nearly_always_dies(form)) {
        return FALSE;
    }
    const guint line = choice != NULL ? g_array_index(choice->bounds, guint, form->alternative) : 0;
    g_ptr_array_add(
        warnings, g_strdup_printf("warning: %s:%u: %s nearly always dies at once in an empty core "
                                  "under these rules; 'redbreed watch' on what 'redbreed "
                                  "blueprint build' prints shows why",
                                  blueprint->path, line + 1, name));
    return TRUE;
}

void evo_blueprint_find_faults(const EvoLibrary *library, const EvoBlueprint *blueprint,
                               GPtrArray *warnings)
{
    if (check_form(&(Form){library, blueprint, NO_CHOICE, 0}, warnings)) {
        return;
    }
    for (guint i = 0; i < blueprint->genes->len; i++) {
        const EvoGene *gene = evo_blueprint_gene(blueprint, i);
        const gboolean leads = gene->kind == EVO_GENE_CHOICE && gene->leader == i;
        for (guint part = 0; leads && part < evo_gene_parts(gene); part++) {
            check_form(&(Form){library, blueprint, (int)i, part}, warnings);
        }
    }
}
