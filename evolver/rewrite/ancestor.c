#include "evolver/rewrite/ancestor.h"

#include "evolver/analysis/anatomy.h"
#include "evolver/analysis/likeness.h"
#include "evolver/rewrite/amend.h"
#include "evolver/rewrite/compose.h"
#include "evolver/rewrite/quickscan.h"
#include "evolver/tuning/tuning.h"

/* Below this, the old labels and comments would mislead more than they help. */
static const double LEAST_LIKENESS = 0.5;

/* A source that the warrior may be written in. */
typedef struct {
    GBytes *source;
    MarsWarrior *code; /* that it assembles to */
} Ancestor;

char *evo_seed_credit(const MarsWarrior *seed)
{
    g_autofree char *raw = seed->source != NULL && g_str_equal(seed->name, "Unknown")
                               ? g_path_get_basename(seed->source)
                               : g_strdup_printf("%s by %s", seed->name, seed->author);
    return mars_printable(raw);
}

gboolean evo_seed_is_named(const MarsWarrior *seed, char *const *names)
{
    if (names == NULL || *names == NULL) {
        return FALSE;
    }
    g_autofree char *credit = evo_seed_credit(seed);
    return g_strv_contains((const char *const *)names, credit);
}

static EvoLibrary *open_library(const EvoOrigins *origins, const MarsRules *rules)
{
    if (origins->blueprints == NULL) {
        return NULL;
    }
    return origins->tuning ? evo_library_new_for_rewriting(origins->blueprints, rules, NULL)
                           : evo_library_new(origins->blueprints, rules, NULL);
}

GPtrArray *evo_origins_seeds(const EvoOrigins *origins, const MarsRules *rules, GStrv credits)
{
    GPtrArray *seeds = mars_warrior_array_new();
    for (guint i = 0; origins->seeds != NULL && i < origins->seeds->len; i++) {
        if (evo_seed_is_named(origins->seeds->pdata[i], credits)) {
            g_ptr_array_add(seeds, mars_warrior_ref(origins->seeds->pdata[i]));
        }
    }
    g_autoptr(EvoLibrary) library = origins->tuning ? open_library(origins, rules) : NULL;
    if (library != NULL) {
        g_autofree char *recipe = evo_recipe_original(library);
        g_ptr_array_add(seeds, evo_recipe_build(library, recipe, NULL));
    }
    return seeds;
}

static MarsWarrior *without_quickscan(const MarsWarrior *warrior, const MarsRules *rules)
{
    g_autoptr(EvoAnatomy) anatomy = evo_anatomy_new(rules, warrior);
    MarsWarrior *rest = mars_warrior_copy(warrior);
    for (uint32_t i = 0; i < rest->length; i++) {
        rest->code[i] = anatomy->parts[i] == EVO_PART_QUICKSCAN ? MARS_EMPTY_CELL : rest->code[i];
    }
    /* A blind one is a row of MOVs. */
    for (uint32_t i = rest->start; i < rest->length && rest->code[i].opcode == MARS_MOV; i++) {
        rest->code[i] = MARS_EMPTY_CELL;
    }
    return rest;
}

static void clear_ancestor(gpointer data)
{
    Ancestor *ancestor = data;
    g_bytes_unref(ancestor->source);
    mars_warrior_unref(ancestor->code);
}

/* An Ancestor for the recipe, if there is a library, and for each credited seed with a source. */
static GArray *list_ancestors(const EvoOrigins *origins, const EvoLibrary *library,
                              const char *recipe, GStrv credits)
{
    GArray *ancestors = g_array_new(FALSE, FALSE, sizeof(Ancestor));
    g_array_set_clear_func(ancestors, clear_ancestor);
    g_autofree char *original =
        library != NULL && recipe == NULL ? evo_recipe_original(library) : NULL;
    recipe = recipe != NULL ? recipe : original;
    MarsWarrior *built = library != NULL ? evo_recipe_build(library, recipe, NULL) : NULL;
    if (built != NULL) {
        const Ancestor own = {origins->tuning ? evo_recipe_rewrite(library, recipe)
                                              : evo_recipe_source(library, recipe),
                              built};
        g_array_append_val(ancestors, own);
    }
    for (guint i = 0; origins->seed_texts != NULL && i < origins->seed_texts->len; i++) {
        const char *text = origins->seed_texts->pdata[i];
        if (text != NULL && *text != '\0' && evo_seed_is_named(origins->seeds->pdata[i], credits)) {
            const Ancestor seed = {g_bytes_new(text, strlen(text)),
                                   mars_warrior_ref(origins->seeds->pdata[i])};
            g_array_append_val(ancestors, seed);
        }
    }
    return ancestors;
}

/* The likest ancestor, or NULL if none has the `least` likeness. */
static const Ancestor *choose(const GArray *ancestors, const MarsWarrior *warrior,
                              const MarsRules *rules, double least, gboolean bodies_only)
{
    g_autoptr(MarsWarrior) heir =
        bodies_only ? without_quickscan(warrior, rules) : mars_warrior_ref(warrior);
    const Ancestor *best = NULL;
    guint fewest_edits = G_MAXUINT;
    for (guint i = 0; i < ancestors->len; i++) {
        const Ancestor *each = &g_array_index(ancestors, Ancestor, i);
        g_autoptr(MarsWarrior) code =
            bodies_only ? without_quickscan(each->code, rules) : mars_warrior_ref(each->code);
        g_autoptr(GArray) edits = evo_edits_between(code, heir);
        const double likeness = evo_likeness(code, heir);
        if (likeness > least || (likeness == least && edits->len < fewest_edits)) {
            best = each;
            least = likeness;
            fewest_edits = edits->len;
        }
    }
    return best;
}

GBytes *evo_origins_source(const EvoOrigins *origins, const MarsRules *rules,
                           const MarsWarrior *warrior, const char *recipe, GStrv credits)
{
    g_autoptr(EvoLibrary) library =
        recipe != NULL || origins->tuning ? open_library(origins, rules) : NULL;
    g_autoptr(GArray) ancestors = list_ancestors(origins, library, recipe, credits);
    const double least = origins->tuning ? 0 : LEAST_LIKENESS;
    const Ancestor *best = choose(ancestors, warrior, rules, least, FALSE);
    if (best == NULL && ancestors->len > 0) {
        /* A grafted quickscan may be several times as long as the ancestor. */
        best = choose(ancestors, warrior, rules, least, TRUE);
    }
    g_autoptr(GBytes) amended =
        best != NULL ? evo_source_amend(best->source, rules, warrior) : NULL;
    if (amended == NULL || !evo_has_new_opening(best->code, warrior, rules)) {
        return g_steal_pointer(&amended);
    }
    library = library != NULL ? library : open_library(origins, rules);
    GBytes *grafted =
        library != NULL
            ? evo_source_with_quickscan(amended, evo_library_components(library), warrior)
            : NULL;
    return grafted != NULL ? grafted : g_steal_pointer(&amended);
}
