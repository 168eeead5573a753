#include "evolver/recipe/recipe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "evolver/base/error.h"
#include "evolver/collection/text.h"

static const struct {
    const char *name;
    EvoRole role;
} slots[EVO_SLOT_COUNT] = {
    {"body", EVO_ROLE_BODY},           {"body2", EVO_ROLE_BODY},  {"body3", EVO_ROLE_BODY},
    {"boot", EVO_ROLE_BOOT},           {"boot2", EVO_ROLE_BOOT},  {"boot3", EVO_ROLE_BOOT},
    {"quickscan", EVO_ROLE_QUICKSCAN}, {"decoy", EVO_ROLE_DECOY}, {"switch", EVO_ROLE_SWITCH},
    {"layout", EVO_ROLE_LAYOUT},
};

EvoRole evo_slot_role(EvoSlot slot)
{
    return slots[slot].role;
}

const char *evo_slot_name(EvoSlot slot)
{
    return slots[slot].name;
}

gboolean evo_switch_takes_three(const EvoBlueprint *blueprint)
{
    return evo_blueprint_is_given(blueprint, "third");
}

gboolean evo_recipe_fits_switch(const EvoRecipe *recipe)
{
    const EvoBlueprint *chooser = recipe->slots[EVO_SLOT_SWITCH].blueprint;
    return evo_recipe_has(recipe, EVO_SLOT_BODY3) ==
           (chooser != NULL && evo_switch_takes_three(chooser));
}

void evo_recipe_init(EvoRecipe *recipe, const EvoLibrary *library)
{
    recipe->library = library;
    for (EvoSlot slot = 0; slot < EVO_SLOT_COUNT; slot++) {
        recipe->slots[slot].blueprint = NULL;
    }
}

/* Whether a recipe gives the value of this gene; the values of the others follow from those. */
static gboolean recipe_states(const EvoBlueprint *blueprint, guint index)
{
    const EvoGene *gene = evo_blueprint_gene(blueprint, index);
    return gene->kind == EVO_GENE_FIXED || (evo_gene_varies(gene) && gene->leader == index);
}

/* Ends `text` at its first `sign`, and returns what follows, or NULL. */
static char *cut(char *text, char sign)
{
    char *at = strchr(text, sign);
    if (at == NULL) {
        return NULL;
    }
    *at = '\0';
    return at + 1;
}

/* Genes mostly come in their blueprint's order, so the search for the next begins at `*from`. */
static gboolean read_gene(EvoGenes *genes, char *setting, guint *from, GError **error)
{
    const EvoBlueprint *blueprint = genes->blueprint;
    const char *number = cut(setting, '=');
    for (guint tried = 0; tried < blueprint->genes->len; tried++) {
        const guint i = (*from + tried) % blueprint->genes->len;
        if (recipe_states(blueprint, i) &&
            g_str_equal(evo_blueprint_gene(blueprint, i)->key, setting)) {
            *from = i + 1;
            const int64_t most = evo_gene_is_group(evo_blueprint_gene(blueprint, i))
                                     ? INT64_MAX
                                     : INT64_C(2) * INT32_MAX;
            return (number != NULL &&
                    g_ascii_string_to_signed(number, 10, -most, most, &genes->values[i], NULL)) ||
                   evo_fail(error, EVO_ERROR_INPUT,
                            "the gene \"%s\" needs a whole number; write it as %s=12", setting,
                            setting);
        }
    }
    return evo_fail(error, EVO_ERROR_INPUT,
                    "\"%s\" has no gene \"%s\"; 'redbreed blueprint build %s' shows its genes",
                    blueprint->name, setting, blueprint->name);
}

/* `name` is NULL for any slot of the role. */
static EvoGenes *find_free_slot(EvoRecipe *recipe, const char *name, EvoRole role)
{
    for (EvoSlot slot = 0; slot < EVO_SLOT_COUNT; slot++) {
        if (slots[slot].role == role && !evo_recipe_has(recipe, slot) &&
            (name == NULL || g_str_equal(name, slots[slot].name))) {
            return &recipe->slots[slot];
        }
    }
    return NULL;
}

static gboolean read_component(EvoRecipe *recipe, char *word, GError **error)
{
    char *settings = cut(word, ':');
    const char *name = cut(word, '=');
    const EvoBlueprint *blueprint =
        evo_library_find(recipe->library, name != NULL ? name : word, error);
    if (blueprint == NULL) {
        return FALSE;
    }
    EvoGenes *genes = find_free_slot(recipe, name != NULL ? word : NULL, blueprint->role);
    if (genes == NULL) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "no free slot takes the %s \"%s\"; a recipe has the slots body, body2, "
                        "body3, boot, boot2, boot3, quickscan, decoy, switch and layout, once each",
                        evo_role_name(blueprint->role), blueprint->name);
    }
    evo_genes_init(genes, blueprint, &recipe->library->rules);
    for (guint from = 0; settings != NULL;) {
        char *rest = cut(settings, ',');
        if (!read_gene(genes, settings, &from, error)) {
            return FALSE;
        }
        settings = rest;
    }
    return evo_genes_settle(genes, error);
}

gboolean evo_recipe_parse(EvoRecipe *recipe, const EvoLibrary *library, const char *text,
                          GError **error)
{
    evo_recipe_init(recipe, library);
    g_autofree char *copy = g_strdup(text);
    for (char *word = copy; word != NULL;) {
        char *rest = cut(word, ' ');
        if (*word != '\0' && !read_component(recipe, word, error)) {
            return FALSE;
        }
        word = rest;
    }
    if (!evo_recipe_has(recipe, EVO_SLOT_BODY)) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "the recipe has no body; 'redbreed blueprint list' gives their names");
    }
    if (!evo_recipe_has(recipe, EVO_SLOT_BODY2) &&
        (evo_recipe_has(recipe, EVO_SLOT_BOOT2) || evo_recipe_has(recipe, EVO_SLOT_SWITCH))) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "a switch or a second boot needs a second body; name one");
    }
    if (!evo_recipe_fits_switch(recipe) ||
        (evo_recipe_has(recipe, EVO_SLOT_BOOT3) && !evo_recipe_has(recipe, EVO_SLOT_BODY3))) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "a third body and a switch for three, such as switch-of-three, go "
                        "together, and a third boot needs them; name both, or none");
    }
    char layout[] = "layout";
    return library->tuning || evo_recipe_has(recipe, EVO_SLOT_LAYOUT) ||
           read_component(recipe, layout, error);
}

char *evo_recipe_format(const EvoRecipe *recipe)
{
    GString *text = g_string_new(NULL);
    for (EvoSlot slot = 0; slot < EVO_SLOT_COUNT; slot++) {
        const EvoGenes *genes = &recipe->slots[slot];
        if (genes->blueprint == NULL) {
            continue;
        }
        g_string_append(text, text->len > 0 ? " " : "");
        if (slot != EVO_SLOT_LAYOUT) {
            g_string_append_printf(text, "%s=", slots[slot].name);
        }
        g_string_append(text, genes->blueprint->name);
        char separator = ':';
        for (guint i = 0; i < genes->blueprint->genes->len; i++) {
            if (recipe_states(genes->blueprint, i) && genes->values[i] != EVO_UNSET) {
                g_string_append_printf(text, "%c%s=%" PRId64, separator,
                                       evo_blueprint_gene(genes->blueprint, i)->key,
                                       genes->values[i]);
                separator = ',';
            }
        }
    }
    return g_string_free(text, FALSE);
}

char *evo_recipe_family(const char *recipe)
{
    g_auto(GStrv) words = g_strsplit(recipe, " ", -1);
    char *bodies[EVO_MOST_BODIES + 1] = {NULL};
    guint count = 0;
    gboolean is_switched = FALSE;
    for (char **word = words; *word != NULL; word++) {
        cut(*word, ':');
        char *name = cut(*word, '=');
        is_switched |= name != NULL && g_str_equal(*word, slots[EVO_SLOT_SWITCH].name);
        for (guint slot = 0; name != NULL && slot < EVO_MOST_BODIES; slot++) {
            if (g_str_equal(*word, slots[slot].name) && count < EVO_MOST_BODIES) {
                bodies[count++] = name;
            }
        }
    }
    qsort((void *)bodies, count, sizeof *bodies, evo_compare_strings);
    return g_strjoinv(is_switched ? "/" : "+", bodies);
}
