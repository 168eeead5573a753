#include "evolver/rewrite/ancestor.h"

#include "evolver/analysis/anatomy.h"
#include "evolver/analysis/likeness.h"
#include "evolver/recipe/library-internals.h"
#include "evolver/rewrite/amend.h"
#include "evolver/rewrite/compose.h"
#include "evolver/rewrite/quickscan.h"
#include "evolver/tuning/tuning.h"
#include "mars/assembler.h"

/* Below this, the old labels and comments would mislead more than they help. */
static const double LEAST_LIKENESS = 0.5;

/* The best source so far. */
typedef struct {
    const MarsWarrior *warrior;
    const MarsRules *rules;
    gboolean bodies_only; /* quickscans are left out of the comparison */
    GBytes *source;
    MarsWarrior *code; /* of the source */
    double likeness;
    guint edits;
} Choice;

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

/* Takes over `source`, which assembles to `code`. */
static void consider(Choice *choice, GBytes *source, MarsWarrior *code)
{
    g_autoptr(GBytes) candidate = source;
    g_autoptr(MarsWarrior) compared =
        choice->bodies_only ? without_quickscan(code, choice->rules) : mars_warrior_ref(code);
    g_autoptr(GArray) edits = evo_edits_between(compared, choice->warrior);
    const double likeness = evo_likeness(compared, choice->warrior);
    if (candidate != NULL && (likeness > choice->likeness ||
                              (likeness == choice->likeness && edits->len < choice->edits))) {
        g_clear_pointer(&choice->source, g_bytes_unref);
        g_clear_pointer(&choice->code, mars_warrior_unref);
        choice->source = g_steal_pointer(&candidate);
        choice->code = mars_warrior_ref(code);
        choice->likeness = likeness;
        choice->edits = edits->len;
    }
}

static void consider_recipe(Choice *choice, const EvoOrigins *origins, const MarsRules *rules,
                            const char *recipe)
{
    g_autoptr(EvoLibrary) library =
        recipe != NULL || origins->tuning ? open_library(origins, rules) : NULL;
    if (library == NULL) {
        return;
    }
    g_autofree char *chosen = recipe != NULL ? g_strdup(recipe) : evo_recipe_original(library);
    g_autoptr(MarsWarrior) built = evo_recipe_build(library, chosen, NULL);
    if (built != NULL) {
        consider(choice,
                 origins->tuning ? evo_recipe_rewrite(library, chosen)
                                 : evo_recipe_source(library, chosen),
                 built);
    }
}

static Choice choose(Choice choice, const EvoOrigins *origins, const char *recipe, GStrv credits)
{
    consider_recipe(&choice, origins, choice.rules, recipe);
    for (guint i = 0; origins->seed_texts != NULL && i < origins->seed_texts->len; i++) {
        const char *text = origins->seed_texts->pdata[i];
        if (text != NULL && *text != '\0' && evo_seed_is_named(origins->seeds->pdata[i], credits)) {
            consider(&choice, g_bytes_new(text, strlen(text)), origins->seeds->pdata[i]);
        }
    }
    return choice;
}

GBytes *evo_origins_source(const EvoOrigins *origins, const MarsRules *rules,
                           const MarsWarrior *warrior, const char *recipe, GStrv credits)
{
    Choice choice = {.warrior = warrior,
                     .rules = rules,
                     .likeness = origins->tuning ? 0 : LEAST_LIKENESS,
                     .edits = G_MAXUINT};
    choice = choose(choice, origins, recipe, credits);
    if (choice.source == NULL && (recipe != NULL || (credits != NULL && *credits != NULL))) {
        /* A grafted quickscan may be several times as long as the ancestor. */
        g_autoptr(MarsWarrior) rest = without_quickscan(warrior, rules);
        choice.warrior = rest;
        choice.bodies_only = TRUE;
        choice = choose(choice, origins, recipe, credits);
    }
    g_autoptr(GBytes) source = choice.source;
    g_autoptr(MarsWarrior) ancestor = choice.code;
    g_autoptr(GBytes) amended = source != NULL ? evo_source_amend(source, rules, warrior) : NULL;
    g_autoptr(EvoLibrary) library = amended != NULL && evo_has_new_opening(ancestor, warrior, rules)
                                        ? open_library(origins, rules)
                                        : NULL;
    const EvoLibrary *components = library != NULL ? evo_library_components(library) : NULL;
    GBytes *grafted =
        components != NULL ? evo_source_with_quickscan(amended, components, warrior) : NULL;
    return grafted != NULL ? grafted : g_steal_pointer(&amended);
}
