/* Makes a library of the blueprints that work under given rules. */
#include "evolver/base/error.h"
#include "evolver/blueprint/expression.h"
#include "evolver/recipe/faults.h"
#include "evolver/recipe/link.h"

static gboolean check_name(const EvoLibrary *library, const EvoBlueprint *blueprint, GError **error)
{
    if (blueprint->name == NULL) {
        return evo_fail(
            error, EVO_ERROR_INPUT,
            "%s has no ;@blueprint line; add one, such as \";@blueprint body my-stone\"",
            blueprint->path);
    }
    const EvoBlueprint *first = evo_library_find_any(library, blueprint->name);
    return first == blueprint ||
           evo_fail(error, EVO_ERROR_INPUT,
                    "%s and %s are both named \"%s\"; change the ;@blueprint line of one",
                    first->path, blueprint->path, blueprint->name);
}

/* Whether some choice of an open design's parts avoids what the rules ban. */
static gboolean can_avoid_bans(const EvoLibrary *library, const EvoBlueprint *blueprint)
{
    enum { DRAWS = 64 };
    if (!blueprint->open || mars_bans_are_empty(&library->rules.bans)) {
        return FALSE;
    }
    /* The seed is fixed, so that every run under these rules gets the same library. */
    EvoRng rng = evo_rng_new(0, 0);
    for (guint i = 0; i < DRAWS; i++) {
        EvoGenes genes;
        evo_genes_init(&genes, blueprint, &library->rules);
        g_autoptr(MarsWarrior) code = evo_genes_draw(&genes, 1, library->untuned, &rng)
                                          ? evo_part_assemble(library->cache, &genes, NULL)
                                          : NULL;
        if (code != NULL) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Why the blueprint does not work, or NULL if it does. */
static char *find_objection(const EvoLibrary *library, const EvoBlueprint *blueprint)
{
    for (guint i = 0; i < blueprint->fits->len; i++) {
        const char *condition = blueprint->fits->pdata[i];
        int64_t value = 0;
        if (evo_expression_evaluate(condition, evo_rules_constant, &library->rules, &value, NULL) !=
                EVO_EXPRESSION_OK ||
            value == 0) {
            return g_strconcat("it needs ", condition, NULL);
        }
    }
    EvoGenes genes;
    evo_genes_init(&genes, blueprint, &library->rules);
    g_autoptr(GError) error = NULL;
    g_autoptr(MarsWarrior) code =
        evo_genes_settle(&genes, &error) ? evo_part_assemble(library->cache, &genes, &error) : NULL;
    return code != NULL || can_avoid_bans(library, blueprint) ? NULL : g_strdup(error->message);
}

EvoLibrary *evo_library_new(GVariant *blueprints, const MarsRules *rules, GError **error)
{
    g_autoptr(EvoLibrary) library = evo_library_parse(blueprints, rules, FALSE, error);
    if (library == NULL) {
        return NULL;
    }
    EvoBlueprint *layout = evo_layout_new();
    layout->is_built_in = TRUE;
    g_ptr_array_insert(library->blueprints, 0, layout);
    g_ptr_array_add(library->usable[EVO_ROLE_LAYOUT], layout);
    for (guint i = 1; i < library->blueprints->len; i++) {
        EvoBlueprint *blueprint = library->blueprints->pdata[i];
        if (!check_name(library, blueprint, error) || !evo_link_check(blueprint, error)) {
            return NULL;
        }
        blueprint->objection = find_objection(library, blueprint);
        if (blueprint->objection == NULL) {
            g_ptr_array_add(library->usable[blueprint->role], blueprint);
        }
    }
    return g_steal_pointer(&library);
}

const EvoLibrary *evo_library_components(const EvoLibrary *library)
{
    static GMutex lock;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (library->tuning && library->components == NULL) {
        g_autoptr(GVariant) built_in = evo_blueprints_read(TRUE, NULL, NULL);
        ((EvoLibrary *)library)->components =
            built_in != NULL ? evo_library_new(built_in, &library->rules, NULL) : NULL;
    }
    return library->components != NULL ? library->components : library;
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
        if (!blueprint->is_built_in && blueprint->objection == NULL) {
            evo_blueprint_find_faults(library, blueprint, warnings);
        } else if (!blueprint->is_built_in) {
            g_ptr_array_add(warnings,
                            g_strdup_printf("warning: the blueprint \"%s\" is left out: %s",
                                            blueprint->name, blueprint->objection));
        }
    }
    return warnings;
}
