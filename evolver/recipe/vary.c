/* Draws, mutates and crosses recipes. Each result is built here first, and drawn again unless it
 * gives new code that the rules accept; the cache of parts makes the caller's own build cheap. */
#include "evolver/blueprint/part.h"
#include "evolver/recipe/link.h"

/* Chance that a new component has all its genes drawn. */
static const double ALL_GENES_CHANCE = 0.15;
/* Chance that it has some drawn, and keeps the rest as written. */
static const double SOME_GENES_CHANCE = 0.4;
/* The share that is then drawn. */
static const double SOME_GENES_SHARE = 0.25;
/* Chance that a new warrior gets a P-space switch between two bodies. */
static const double SWITCH_CHANCE = 0.2;
/* Chance that a new warrior gets a second body beside the first. */
static const double PAIR_CHANCE = 0.35;
/* Chance that it gets a decoy. */
static const double DECOY_CHANCE = 0.2;
/* Chance that a body with no other component gets a boot. */
static const double LONE_BOOT_CHANCE = 0.3;
/* The same beside other components, which would give the body away. */
static const double BOOT_CHANCE = 0.8;
/* Chance that changing a component drops it. */
static const double DROP_CHANCE = 0.4;
/* Chance that crossover between the same component mixes their genes. */
static const double MIX_GENES_CHANCE = 0.5;

enum { TRIES = 12, DRAW_TRIES = 32, COMPOSITION_TRIES = 24 };

static gboolean always(const EvoBlueprint *blueprint G_GNUC_UNUSED)
{
    return TRUE;
}

static gboolean pairs(const EvoBlueprint *blueprint)
{
    return blueprint->pairs;
}

static gboolean takes_two(const EvoBlueprint *blueprint)
{
    return !evo_switch_takes_three(blueprint);
}

static gboolean is_closed(const EvoBlueprint *blueprint)
{
    return !blueprint->open;
}

/* By weight, among those that `accept` takes; NULL if there is none. */
static const EvoBlueprint *draw_blueprint(const EvoLibrary *library, EvoRole role,
                                          gboolean (*accept)(const EvoBlueprint *), EvoRng *rng)
{
    const EvoBlueprint *drawn = NULL;
    guint total = 0;
    for (guint i = 0; i < library->usable[role]->len; i++) {
        const EvoBlueprint *blueprint = library->usable[role]->pdata[i];
        if (accept(blueprint)) {
            total += blueprint->weight;
            drawn = evo_rng_below(rng, total) < blueprint->weight ? blueprint : drawn;
        }
    }
    return drawn;
}

/* A blueprint's own values were chosen with care, so most new components keep most of them. */
static double draw_share(EvoRng *rng)
{
    const double drawn = evo_rng_unit(rng);
    if (drawn < ALL_GENES_CHANCE) {
        return 1;
    }
    return drawn < ALL_GENES_CHANCE + SOME_GENES_CHANCE ? SOME_GENES_SHARE : 0;
}

/* Empties the slot if `blueprint` is NULL. If no draw of its genes works, it stays as written,
 * where its written values may be used. */
static void fill_with(EvoRecipe *recipe, EvoSlot slot, const EvoBlueprint *blueprint, EvoRng *rng)
{
    const EvoLibrary *library = recipe->library;
    EvoGenes *genes = &recipe->slots[slot];
    for (guint i = 0; blueprint != NULL && i < DRAW_TRIES; i++) {
        evo_genes_init(genes, blueprint, &library->rules);
        if (!evo_genes_draw(genes, draw_share(rng), library->untuned, rng)) {
            continue;
        }
        g_autoptr(MarsWarrior) code =
            blueprint->open ? evo_part_assemble(library->cache, genes, NULL) : NULL;
        if (!blueprint->open || code != NULL) {
            return;
        }
    }
    const gboolean is_written =
        blueprint != NULL && evo_blueprint_is_tuned(blueprint, library->untuned);
    evo_genes_init(genes, is_written ? blueprint : NULL, &library->rules);
    if (is_written) {
        evo_genes_settle(genes, NULL);
    }
}

/* Puts a new component in the slot, or empties it if the library has none. */
static void fill(EvoRecipe *recipe, EvoSlot slot, EvoRng *rng)
{
    const gboolean beside = !evo_recipe_has(recipe, EVO_SLOT_SWITCH) &&
                            (slot == EVO_SLOT_BODY2 ||
                             (slot == EVO_SLOT_BODY && evo_recipe_has(recipe, EVO_SLOT_BODY2)));
    gboolean (*accept)(const EvoBlueprint *) = beside ? pairs : always;
    if (slot == EVO_SLOT_SWITCH) {
        accept = evo_recipe_has(recipe, EVO_SLOT_BODY3) ? evo_switch_takes_three : takes_two;
    }
    fill_with(recipe, slot, draw_blueprint(recipe->library, evo_slot_role(slot), accept, rng), rng);
}

static void fill_by_chance(EvoRecipe *recipe, EvoSlot slot, double chance, EvoRng *rng)
{
    if (evo_rng_chance(rng, chance)) {
        fill(recipe, slot, rng);
    }
}

static void drop(EvoRecipe *recipe, EvoSlot slot)
{
    recipe->slots[slot].blueprint = NULL;
}

static void exchange(EvoRecipe *recipe, EvoSlot a, EvoSlot b)
{
    const EvoGenes kept = recipe->slots[a];
    recipe->slots[a] = recipe->slots[b];
    recipe->slots[b] = kept;
}

static void exchange_bodies(EvoRecipe *recipe)
{
    exchange(recipe, EVO_SLOT_BODY, EVO_SLOT_BODY2);
    exchange(recipe, EVO_SLOT_BOOT, EVO_SLOT_BOOT2);
}

/* Drops the components that have nothing to serve. FALSE if the bodies cannot go together. */
static gboolean tidy(EvoRecipe *recipe)
{
    if (!evo_recipe_has(recipe, EVO_SLOT_BODY)) {
        exchange_bodies(recipe);
    }
    for (EvoSlot slot = EVO_SLOT_BODY; slot <= EVO_SLOT_BODY3; slot++) {
        if (!evo_recipe_has(recipe, slot) || recipe->slots[slot].blueprint->boots) {
            drop(recipe, evo_slot_boot_of(slot));
        }
    }
    const EvoBlueprint *first = recipe->slots[EVO_SLOT_BODY].blueprint;
    const EvoBlueprint *second = recipe->slots[EVO_SLOT_BODY2].blueprint;
    if (second == NULL) {
        drop(recipe, EVO_SLOT_SWITCH);
    }
    return first != NULL && evo_recipe_fits_switch(recipe) &&
           (second == NULL || evo_recipe_has(recipe, EVO_SLOT_SWITCH) ||
            (first->pairs && second->pairs));
}

/* The recipe's text, if it builds to something other than `old` (which may be NULL). */
static char *accept_if_new(EvoRecipe *recipe, const MarsWarrior *old)
{
    g_autoptr(MarsWarrior) built = tidy(recipe) ? evo_link(recipe, NULL) : NULL;
    return built != NULL && (old == NULL || !mars_warrior_same_code(built, old))
               ? evo_recipe_format(recipe)
               : NULL;
}

static void add_second_body(EvoRecipe *recipe, gboolean switched, EvoRng *rng)
{
    if (switched) {
        fill(recipe, EVO_SLOT_SWITCH, rng);
    }
    if (evo_recipe_has(recipe, EVO_SLOT_SWITCH) || recipe->slots[EVO_SLOT_BODY].blueprint->pairs) {
        fill(recipe, EVO_SLOT_BODY2, rng);
    }
}

/* Adds components around the first body. A `plain` warrior has no second body and no decoy. */
static void compose(EvoRecipe *recipe, gboolean plain, EvoRng *rng)
{
    const gboolean switched = !plain && recipe->library->usable[EVO_ROLE_SWITCH]->len > 0 &&
                              evo_rng_chance(rng, SWITCH_CHANCE);
    if (switched || (!plain && evo_rng_chance(rng, PAIR_CHANCE))) {
        add_second_body(recipe, switched, rng);
    }
    const EvoBlueprint *body = recipe->slots[EVO_SLOT_BODY].blueprint;
    fill_by_chance(recipe, EVO_SLOT_QUICKSCAN, body->quickscan_percent / 100.0, rng);
    fill_by_chance(recipe, EVO_SLOT_DECOY, plain ? 0 : DECOY_CHANCE, rng);
    const gboolean alone = !evo_recipe_has(recipe, EVO_SLOT_QUICKSCAN) &&
                           !evo_recipe_has(recipe, EVO_SLOT_DECOY) &&
                           !evo_recipe_has(recipe, EVO_SLOT_BODY2);
    for (EvoSlot slot = EVO_SLOT_BOOT; slot <= EVO_SLOT_BOOT2; slot++) {
        fill_by_chance(recipe, slot, alone ? LONE_BOOT_CHANCE : BOOT_CHANCE, rng);
    }
    fill(recipe, EVO_SLOT_LAYOUT, rng);
}

static char *compose_around(const EvoLibrary *library, const EvoBlueprint *body, gboolean plain,
                            EvoRng *rng)
{
    /* The body is drawn once, or short ones would be drawn more often than their weight says. */
    EvoRecipe bare;
    evo_recipe_init(&bare, library);
    fill_with(&bare, EVO_SLOT_BODY, body, rng);
    if (!evo_recipe_has(&bare, EVO_SLOT_BODY)) {
        return NULL;
    }
    for (guint i = 0; i < (library->tuning ? 1 : COMPOSITION_TRIES); i++) {
        EvoRecipe recipe = bare;
        if (!library->tuning) {
            compose(&recipe, plain, rng);
        }
        char *text = accept_if_new(&recipe, NULL);
        if (text != NULL) {
            return text;
        }
    }
    if (library->untuned || body->open) {
        return NULL;
    }
    EvoRecipe written;
    return evo_recipe_parse(&written, library, body->name, NULL) ? evo_recipe_format(&written)
                                                                 : NULL;
}

char *evo_recipe_random_around(const EvoLibrary *library, const char *body, EvoRng *rng)
{
    return compose_around(library, evo_library_find(library, body, NULL), TRUE, rng);
}

char *evo_recipe_random(const EvoLibrary *library, EvoRng *rng)
{
    const EvoBlueprint *body = draw_blueprint(library, EVO_ROLE_BODY, is_closed, rng);
    return compose_around(library,
                          body != NULL ? body : draw_blueprint(library, EVO_ROLE_BODY, always, rng),
                          FALSE, rng);
}

/* The recipe's text with some of its quickscan's genes drawn again, if a draw makes it short
 * enough. */
static char *fit_quickscan(const EvoRecipe *recipe, EvoRng *rng)
{
    static const double REDRAWN_SHARE = 0.3;
    char *text = NULL;
    for (guint i = 0; text == NULL && evo_recipe_has(recipe, EVO_SLOT_QUICKSCAN) && i < DRAW_TRIES;
         i++) {
        EvoRecipe trimmed = *recipe;
        if (evo_genes_draw(&trimmed.slots[EVO_SLOT_QUICKSCAN], REDRAWN_SHARE,
                           recipe->library->untuned, rng)) {
            text = accept_if_new(&trimmed, NULL);
        }
    }
    return text;
}

char *evo_recipe_join(const EvoLibrary *library, const char *recipe, const char *other,
                      gboolean switched, EvoRng *rng)
{
    /* What is given up, in turn, until the rest fits. */
    static const EvoSlot sacrifices[] = {EVO_SLOT_DECOY, EVO_SLOT_BOOT3, EVO_SLOT_BOOT2,
                                         EVO_SLOT_BOOT, EVO_SLOT_QUICKSCAN};
    EvoRecipe joined;
    EvoRecipe guest;
    if (!evo_recipe_parse(&joined, library, recipe, NULL) ||
        !evo_recipe_parse(&guest, library, other, NULL)) {
        return NULL;
    }
    const EvoSlot slot =
        switched && evo_recipe_has(&joined, EVO_SLOT_SWITCH) ? EVO_SLOT_BODY3 : EVO_SLOT_BODY2;
    drop(&joined, EVO_SLOT_BODY3);
    joined.slots[slot] = guest.slots[EVO_SLOT_BODY];
    joined.slots[evo_slot_boot_of(slot)] = guest.slots[EVO_SLOT_BOOT];
    drop(&joined, EVO_SLOT_SWITCH);
    if (switched) {
        fill(&joined, EVO_SLOT_SWITCH, rng);
    }
    if (switched != evo_recipe_has(&joined, EVO_SLOT_SWITCH)) {
        return NULL;
    }
    char *text = accept_if_new(&joined, NULL);
    for (guint i = 0; text == NULL && i < G_N_ELEMENTS(sacrifices); i++) {
        /* A boot is worth more than a few scans. */
        text = sacrifices[i] != EVO_SLOT_DECOY ? fit_quickscan(&joined, rng) : NULL;
        if (text == NULL) {
            drop(&joined, sacrifices[i]);
            text = accept_if_new(&joined, NULL);
        }
    }
    return text;
}

/* Whether the slot could hold a component, so that a change to it can matter. */
static gboolean is_open(const EvoRecipe *recipe, EvoSlot slot)
{
    const EvoRole role = evo_slot_role(slot);
    if (role == EVO_ROLE_BOOT) {
        const EvoBlueprint *body = recipe->slots[evo_slot_body_of(slot)].blueprint;
        if (body == NULL || body->boots) {
            return FALSE;
        }
    }
    if (slot == EVO_SLOT_BODY3) {
        return evo_recipe_has(recipe, EVO_SLOT_SWITCH);
    }
    if (slot == EVO_SLOT_BODY2 && !evo_recipe_has(recipe, slot)) {
        return recipe->slots[EVO_SLOT_BODY].blueprint->pairs;
    }
    return recipe->library->usable[role]->len > 0;
}

static void change_component(EvoRecipe *recipe, EvoRng *rng)
{
    double weights[EVO_SLOT_COUNT + 1] = {
        [EVO_SLOT_BODY] = 1.5,    [EVO_SLOT_BODY2] = 2,   [EVO_SLOT_BODY3] = 2,
        [EVO_SLOT_BOOT] = 2,      [EVO_SLOT_BOOT2] = 1.5, [EVO_SLOT_BOOT3] = 1.5,
        [EVO_SLOT_QUICKSCAN] = 3, [EVO_SLOT_DECOY] = 1.5, [EVO_SLOT_SWITCH] = 1,
        [EVO_SLOT_LAYOUT] = 0.5,  [EVO_SLOT_COUNT] = 0.5, /* stands for exchanging the bodies */
    };
    for (EvoSlot each = 0; each < EVO_SLOT_COUNT; each++) {
        weights[each] *= is_open(recipe, each);
    }
    weights[EVO_SLOT_COUNT] *= evo_recipe_has(recipe, EVO_SLOT_BODY2);
    const EvoSlot slot = evo_rng_weighted(rng, weights, G_N_ELEMENTS(weights));
    if (slot == EVO_SLOT_COUNT) {
        exchange_bodies(recipe);
    } else if (!evo_recipe_has(recipe, EVO_SLOT_BODY2) &&
               (slot == EVO_SLOT_BODY2 || slot == EVO_SLOT_SWITCH)) {
        add_second_body(recipe, slot == EVO_SLOT_SWITCH, rng);
        fill_by_chance(recipe, EVO_SLOT_BOOT2, BOOT_CHANCE, rng);
    } else if (slot != EVO_SLOT_LAYOUT && evo_recipe_has(recipe, slot) &&
               evo_rng_chance(rng, DROP_CHANCE)) {
        drop(recipe, slot);
    } else {
        fill(recipe, slot, rng);
    }
    if (slot == EVO_SLOT_BODY3 && !evo_recipe_fits_switch(recipe)) {
        fill(recipe, EVO_SLOT_SWITCH, rng);
    }
}

/* One try at changing a copy of the parent; `how` is the caller's. */
typedef gboolean (*Attempt)(EvoRecipe *child, gconstpointer how, EvoRng *rng);

static char *find_child(const EvoLibrary *library, const char *recipe, Attempt attempt,
                        gconstpointer how, EvoRng *rng)
{
    EvoRecipe parent;
    if (!evo_recipe_parse(&parent, library, recipe, NULL)) {
        return NULL;
    }
    g_autoptr(MarsWarrior) old = evo_link(&parent, NULL);
    char *text = NULL;
    for (guint i = 0; text == NULL && i < TRIES; i++) {
        EvoRecipe child = parent;
        text = attempt(&child, how, rng) ? accept_if_new(&child, old) : NULL;
    }
    return text;
}

static gboolean attempt_change(EvoRecipe *child, G_GNUC_UNUSED gconstpointer how, EvoRng *rng)
{
    change_component(child, rng);
    return TRUE;
}

char *evo_recipe_recompose(const EvoLibrary *library, const char *recipe, EvoRng *rng)
{
    return library->tuning ? NULL : find_child(library, recipe, attempt_change, NULL, rng);
}

static gboolean mix_genes(EvoGenes *genes, const EvoGenes *donor, EvoRng *rng)
{
    for (guint i = 0; i < genes->blueprint->genes->len; i++) {
        if (genes->values[i] == EVO_UNSET ||
            (donor->values[i] != EVO_UNSET && evo_rng_chance(rng, 0.5))) {
            genes->values[i] = donor->values[i];
        }
    }
    return evo_genes_settle(genes, NULL);
}

static gboolean take_component(EvoRecipe *recipe, gconstpointer how, EvoRng *rng)
{
    const EvoRecipe *donor = how;
    double weights[EVO_SLOT_COUNT];
    for (EvoSlot slot = 0; slot < EVO_SLOT_COUNT; slot++) {
        weights[slot] =
            evo_recipe_has(donor, slot) ? 1 + (evo_slot_role(slot) == EVO_ROLE_BODY) : 0;
    }
    const EvoSlot from = evo_rng_weighted(rng, weights, EVO_SLOT_COUNT);
    const gboolean is_body = evo_slot_role(from) == EVO_ROLE_BODY;
    EvoSlot to = from;
    if (is_body && !recipe->library->tuning) {
        to = evo_rng_chance(rng, 0.5) ? EVO_SLOT_BODY : EVO_SLOT_BODY2;
    }
    const gboolean is_alike = recipe->slots[to].blueprint == donor->slots[from].blueprint;
    if (is_alike && to == EVO_SLOT_BODY && !recipe->library->tuning) {
        /* The child would be the donor's twin, and a design's lines would soon all be one. */
        return FALSE;
    }
    if (is_alike && (recipe->library->tuning || evo_rng_chance(rng, MIX_GENES_CHANCE))) {
        return mix_genes(&recipe->slots[to], &donor->slots[from], rng);
    }
    recipe->slots[to] = donor->slots[from];
    if (is_body) {
        /* A body's constants were tuned to the place where it runs. */
        recipe->slots[evo_slot_boot_of(to)] = donor->slots[evo_slot_boot_of(from)];
    }
    return TRUE;
}

char *evo_recipe_cross(const EvoLibrary *library, const char *recipe, const char *donor,
                       EvoRng *rng)
{
    EvoRecipe other;
    return evo_recipe_parse(&other, library, donor, NULL)
               ? find_child(library, recipe, take_component, &other, rng)
               : NULL;
}
