#include "evolver/blueprint/library.h"

#include <string.h>

#include "evolver/base/error.h"
#include "evolver/blueprint/expression.h"
#include "evolver/blueprint/link.h"
#include "evolver/blueprint/part.h"

static void free_blueprint(gpointer blueprint)
{
    evo_blueprint_free(blueprint);
}

static EvoLibrary *parse_all(GVariant *blueprints, const MarsRules *rules, GError **error)
{
    g_autoptr(EvoLibrary) library = g_new0(EvoLibrary, 1);
    library->rules = *rules;
    library->blueprints = g_ptr_array_new_with_free_func(free_blueprint);
    for (EvoRole role = 0; role < EVO_ROLE_COUNT; role++) {
        library->usable[role] = g_ptr_array_new();
    }
    library->reasons = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    library->cache = evo_part_cache_new();
    for (gsize i = 0; i < g_variant_n_children(blueprints); i++) {
        const char *path = NULL;
        g_autoptr(GVariant) text = NULL;
        g_variant_get_child(blueprints, i, "(&s@ay)", &path, &text);
        g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(text);
        EvoBlueprint *blueprint = evo_blueprint_parse(path, bytes, error);
        if (blueprint == NULL) {
            return NULL;
        }
        g_ptr_array_add(library->blueprints, blueprint);
    }
    return g_steal_pointer(&library);
}

void evo_library_free(EvoLibrary *library)
{
    if (library == NULL) {
        return;
    }
    evo_part_cache_free(library->cache);
    g_hash_table_unref(library->reasons);
    for (EvoRole role = 0; role < EVO_ROLE_COUNT; role++) {
        g_ptr_array_unref(library->usable[role]);
    }
    g_ptr_array_unref(library->blueprints);
    g_free(library);
}

static const EvoBlueprint *find_by_name(const EvoLibrary *library, const char *name)
{
    for (guint i = 0; i < library->blueprints->len; i++) {
        const EvoBlueprint *blueprint = library->blueprints->pdata[i];
        if (g_strcmp0(blueprint->name, name) == 0) {
            return blueprint;
        }
    }
    return NULL;
}

const EvoBlueprint *evo_library_find(const EvoLibrary *library, const char *name, GError **error)
{
    const EvoBlueprint *blueprint = find_by_name(library, name);
    const char *reason = g_hash_table_lookup(library->reasons, blueprint);
    if (blueprint == NULL) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "no blueprint is named \"%s\"; 'redbreed blueprint list' gives the names", name);
    } else if (reason != NULL) {
        evo_fail(error, EVO_ERROR_INPUT, "\"%s\" does not work under these rules: %s", name,
                 reason);
        return NULL;
    }
    return blueprint;
}

static gboolean check_name(const EvoLibrary *library, const EvoBlueprint *blueprint, GError **error)
{
    if (blueprint->name == NULL) {
        return evo_fail(
            error, EVO_ERROR_INPUT,
            "%s has no ;@blueprint line; add one, such as \";@blueprint body my-stone\"",
            blueprint->path);
    }
    const EvoBlueprint *first = find_by_name(library, blueprint->name);
    return first == blueprint ||
           evo_fail(error, EVO_ERROR_INPUT,
                    "%s and %s are both named \"%s\"; change the ;@blueprint line of one",
                    first->path, blueprint->path, blueprint->name);
}

/* The first ;@fits condition that fails, or NULL. */
static const char *find_misfit(const EvoBlueprint *blueprint, const MarsRules *rules)
{
    for (guint i = 0; i < blueprint->fits->len; i++) {
        const char *condition = blueprint->fits->pdata[i];
        int64_t value = 0;
        if (evo_expression_evaluate(condition, evo_rules_constant, rules, &value, NULL) !=
                EVO_EXPRESSION_OK ||
            value == 0) {
            return condition;
        }
    }
    return NULL;
}

static MarsWarrior *assemble_as_written(const EvoLibrary *library, const EvoBlueprint *blueprint,
                                        EvoGenes *genes, GError **error)
{
    evo_genes_init(genes, blueprint, &library->rules);
    return evo_genes_settle(genes, error) ? evo_part_assemble(library, genes, error) : NULL;
}

/* Why the blueprint does not work, or NULL if it does. */
static char *find_objection(const EvoLibrary *library, const EvoBlueprint *blueprint)
{
    const char *misfit = find_misfit(blueprint, &library->rules);
    if (misfit != NULL) {
        return g_strconcat("it needs ", misfit, NULL);
    }
    g_autoptr(GError) error = NULL;
    EvoGenes genes;
    g_autoptr(MarsWarrior) code = assemble_as_written(library, blueprint, &genes, &error);
    return code == NULL ? g_strdup(error->message) : NULL;
}

EvoLibrary *evo_library_new(GVariant *blueprints, const MarsRules *rules, GError **error)
{
    g_autoptr(EvoLibrary) library = parse_all(blueprints, rules, error);
    if (library == NULL) {
        return NULL;
    }
    EvoBlueprint *layout = evo_layout_new();
    g_ptr_array_insert(library->blueprints, 0, layout);
    g_ptr_array_add(library->usable[EVO_ROLE_LAYOUT], layout);
    for (guint i = 1; i < library->blueprints->len; i++) {
        EvoBlueprint *blueprint = library->blueprints->pdata[i];
        if (!check_name(library, blueprint, error) || !evo_link_check(blueprint, error)) {
            return NULL;
        }
        char *objection = find_objection(library, blueprint);
        if (objection != NULL) {
            g_hash_table_insert(library->reasons, blueprint, objection);
        } else {
            g_ptr_array_add(library->usable[blueprint->role], blueprint);
        }
    }
    return g_steal_pointer(&library);
}

gboolean evo_library_is_empty(const EvoLibrary *library)
{
    return library->usable[EVO_ROLE_BODY]->len == 0;
}

GPtrArray *evo_library_warnings(const EvoLibrary *library)
{
    GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < library->blueprints->len; i++) {
        const EvoBlueprint *blueprint = library->blueprints->pdata[i];
        const char *reason = g_hash_table_lookup(library->reasons, blueprint);
        if (reason != NULL && !g_str_has_prefix(blueprint->path, EVO_BUILT_IN_PREFIX)) {
            g_ptr_array_add(warnings,
                            g_strdup_printf("warning: the blueprint \"%s\" is left out: %s",
                                            blueprint->name, reason));
        }
    }
    return warnings;
}

/* Whether some other value of an unmarked EQU gives other code. One that nothing uses, or that an
 * ;assert pins down, must stay as its author wrote it. */
static gboolean has_effect(const EvoLibrary *library, const EvoGenes *original, guint index,
                           const MarsWarrior *code)
{
    const int64_t value = original->values[index];
    const int64_t trials[] = {value + 1, value - 1, value * 2, value / 2,
                              value + library->rules.core_size / 5};
    for (guint i = 0; i < G_N_ELEMENTS(trials); i++) {
        EvoGenes trial = *original;
        trial.values[index] = trials[i];
        g_autoptr(MarsWarrior) other = evo_part_assemble(library, &trial, NULL);
        if (other != NULL && !mars_warrior_same_code(other, code)) {
            return TRUE;
        }
    }
    return FALSE;
}

EvoLibrary *evo_library_new_for_tuning(GVariant *blueprints, const MarsRules *rules, GError **error)
{
    g_autoptr(EvoLibrary) library = parse_all(blueprints, rules, error);
    if (library == NULL) {
        return NULL;
    }
    if (library->blueprints->len != 1) {
        evo_fail(error, EVO_ERROR_INPUT, "found %u sources to tune; name the file of one warrior",
                 library->blueprints->len);
        return NULL;
    }
    library->tuning = TRUE;
    EvoBlueprint *source = library->blueprints->pdata[0];
    g_free(source->name);
    source->name = g_strdup("tuned");
    source->role = EVO_ROLE_BODY;
    g_ptr_array_add(library->usable[EVO_ROLE_BODY], source);
    evo_blueprint_guess_genes(source);
    EvoGenes genes;
    evo_genes_init(&genes, source, &library->rules);
    if (!evo_genes_settle(&genes, error)) {
        return NULL;
    }
    /* Every mark allows some value. The start is the written one, allowed or not. */
    for (guint i = 0; i < source->genes->len; i++) {
        evo_blueprint_gene(source, i)->excused = TRUE;
    }
    g_autoptr(MarsWarrior) code = assemble_as_written(library, source, &genes, error);
    if (code == NULL) {
        return NULL;
    }
    guint varying = 0;
    for (guint i = 0; i < source->genes->len; i++) {
        EvoGene *gene = evo_blueprint_gene(source, i);
        if (gene->guessed && !has_effect(library, &genes, i, code)) {
            gene->kind = EVO_GENE_PLAIN;
        }
        varying += evo_gene_is_number(gene) || evo_gene_is_group(gene);
    }
    if (varying == 0) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "%s: nothing in it can vary; give a constant a line such as \"step equ 3044\", or "
                 "mark one with \";@range 1 .. 100\"",
                 source->path);
        return NULL;
    }
    return g_steal_pointer(&library);
}
