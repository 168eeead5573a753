#include "evolver/search/founders.h"

#include "evolver/analysis/profile.h"
#include "evolver/blueprint/alleles.h"
#include "evolver/rewrite/ancestor.h"
#include "evolver/tuning/tuning.h"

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

EvoIndividual *evo_founder_of_random_code(const MarsRules *rules, EvoRng *rng)
{
    g_autoptr(MarsWarrior) warrior = evo_random_warrior(rules, rng);
    for (guint i = 0; i < ATTEMPTS && evo_is_suicide(rules, warrior); i++) {
        mars_warrior_unref(warrior);
        warrior = evo_random_warrior(rules, rng);
    }
    EvoIndividual *founder = evo_individual_new(warrior);
    evo_names_add(&founder->changes, "random code");
    return founder;
}

EvoIndividual *evo_founder_of_source(const EvoSearchContext *context)
{
    g_autofree char *original = evo_recipe_original(context->library);
    EvoIndividual *founder = with_credit(evo_founder_of_recipe(context->library, original));
    founder->generation = 1;
    return founder;
}
