#include "evolver/search/founders.h"

#include "evolver/base/alleles.h"
#include "evolver/base/profile.h"
#include "evolver/source/ancestor.h"

enum { ATTEMPTS = 50 };

static EvoIndividual *with_credit(EvoIndividual *founder)
{
    g_autofree char *credit = evo_seed_credit(founder->warrior);
    evo_names_add(&founder->credits, credit);
    return founder;
}

EvoIndividual *evo_founder_of_seed(const EvoSearchContext *context, guint index)
{
    EvoIndividual *founder = evo_individual_new(context->problem->seeds->pdata[index]);
    evo_names_add(&founder->changes, "seed");
    founder->generation = context->generation;
    return with_credit(founder);
}

void evo_founders_add_shortlist(const EvoSearchContext *context, GPtrArray *individuals)
{
    for (guint i = 0; i < context->shortlist->len; i++) {
        g_ptr_array_add(individuals, evo_founder_of_seed(
                                         context, g_array_index(context->shortlist, uint32_t, i)));
    }
}

EvoIndividual *evo_founder_of_recipe(const EvoLibrary *library, const char *recipe)
{
    g_autoptr(MarsWarrior) warrior =
        recipe != NULL ? evo_recipe_build(library, recipe, NULL) : NULL;
    if (warrior == NULL) {
        return NULL;
    }
    EvoIndividual *founder = evo_individual_new(warrior);
    founder->recipe = g_strdup(recipe);
    evo_names_add(&founder->changes, "blueprint");
    return founder;
}

static EvoIndividual *from_random_code(const EvoProblem *problem, EvoRng *rng)
{
    const MarsRules *rules = &problem->rules;
    const EvoAlleles alleles = {rules, &problem->parameters};
    g_autoptr(MarsWarrior) warrior = evo_random_warrior(&alleles, rng);
    for (guint i = 0; i < ATTEMPTS && evo_is_suicide(rules, warrior); i++) {
        mars_warrior_unref(warrior);
        warrior = evo_random_warrior(&alleles, rng);
    }
    EvoIndividual *founder = evo_individual_new(warrior);
    evo_names_add(&founder->changes, "random code");
    return founder;
}

static EvoIndividual *draw_founder(const EvoSearchContext *context, EvoOrigin origin, guint seed,
                                   EvoRng *rng)
{
    const EvoProblem *problem = context->problem;
    if (problem->tuning) {
        g_autofree char *original = evo_recipe_original(context->library);
        return with_credit(evo_founder_of_recipe(context->library, original));
    }
    const GArray *shortlist = context->shortlist;
    if (origin == EVO_ORIGIN_SEEDS && shortlist->len > 0) {
        return evo_founder_of_seed(context,
                                   g_array_index(shortlist, uint32_t, seed % shortlist->len));
    }
    for (guint i = 0; origin == EVO_ORIGIN_BLUEPRINTS && i < ATTEMPTS; i++) {
        g_autofree char *recipe = evo_recipe_random(context->library, rng);
        EvoIndividual *founder = evo_founder_of_recipe(context->library, recipe);
        if (founder != NULL) {
            return founder;
        }
    }
    return from_random_code(problem, rng);
}

EvoIndividual *evo_founder_new(const EvoSearchContext *context, EvoOrigin origin, guint seed,
                               EvoRng *rng)
{
    EvoIndividual *founder = draw_founder(context, origin, seed, rng);
    founder->generation = context->generation;
    return founder;
}
