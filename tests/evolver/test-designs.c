/* Open blueprints: free lines, drawn numbers, tastes and joined bodies. */
#include <string.h>

#include "evolver/blueprint/part.h"
#include "evolver/blueprint/recipe.h"
#include "evolver/blueprint/render.h"
#include "mars/assembler.h"
#include "tests/support/blueprints.h"

static const EvoTaste no_taste;

/* A built-in part is made from a cached outline. The whole text must give the same code. */
static void assert_parts_match_their_text(const EvoLibrary *library, const char *text)
{
    EvoRecipe recipe;
    g_assert_true(evo_recipe_parse(&recipe, library, text, NULL));
    MarsRules syntax = library->rules;
    syntax.icws88 = FALSE;
    for (EvoSlot slot = 0; slot < EVO_SLOT_LAYOUT; slot++) {
        if (!evo_recipe_has(&recipe, slot)) {
            continue;
        }
        g_autoptr(GBytes) source = evo_genes_render(&recipe.slots[slot], EVO_RENDER_CODE);
        g_autoptr(MarsWarrior) whole = mars_assemble(g_bytes_get_data(source, NULL),
                                                     g_bytes_get_size(source), &syntax, NULL, NULL);
        g_autoptr(MarsWarrior) part = evo_part_assemble(library->cache, &recipe.slots[slot], NULL);
        g_assert_true(part == NULL || (whole != NULL && mars_warrior_same_code(part, whole)));
        g_assert_true(part != NULL || slot != EVO_SLOT_BODY);
    }
}

static void test_designs_are_legal_and_varied(void)
{
    static const char *const presets[] = {"tiny", "lp", "88", "94nop"};
    for (guint i = 0; i < G_N_ELEMENTS(presets); i++) {
        g_autoptr(EvoLibrary) library = test_built_in_library(presets[i]);
        g_autoptr(GArray) bodies = evo_library_bodies(library);
        g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        EvoRng rng = evo_rng_new(1, i);
        for (guint draw = 0; draw < 12 * bodies->len; draw++) {
            const EvoBody *body = &g_array_index(bodies, EvoBody, draw % bodies->len);
            char *recipe = body->is_open
                               ? evo_recipe_random_around(library, body->name, &no_taste, &rng)
                               : NULL;
            if (recipe != NULL) {
                g_autoptr(MarsWarrior) warrior = test_build(library, recipe);
                g_assert_true(mars_rules_check_warrior(&library->rules, warrior, NULL));
                assert_parts_match_their_text(library, recipe);
                g_assert_true(g_hash_table_add(seen, recipe));
            }
        }
        g_assert_cmpuint(g_hash_table_size(seen), >=, 16);
    }
}

static void test_strikes_fill_the_room(void)
{
    g_autoptr(EvoLibrary) library = test_built_in_library("tiny");
    static const char *const recipes[] = {"open-silk open-strikes", "open-silk:hits=3 open-strikes",
                                          "open-loop open-strikes"};
    for (guint i = 0; i < G_N_ELEMENTS(recipes); i++) {
        g_autoptr(MarsWarrior) warrior = test_build(library, recipes[i]);
        g_assert_cmpuint(warrior->length, ==, 20);
    }
}

static guint count_recipes_with(const EvoLibrary *library, const char *body, const EvoTaste *taste,
                                const char *setting)
{
    EvoRng rng = evo_rng_new(2, 0);
    guint count = 0;
    for (guint i = 0; i < 40; i++) {
        g_autofree char *recipe = evo_recipe_random_around(library, body, taste, &rng);
        count += recipe != NULL && strstr(recipe, setting) != NULL;
    }
    return count;
}

static void test_untuned_keeps_no_written_step(void)
{
    g_autoptr(EvoLibrary) library = test_built_in_library("94nop");
    const char *written = "body=oneshot-relay:step=28,";
    g_assert_cmpuint(count_recipes_with(library, "oneshot-relay", &no_taste, written), >, 15);
    EvoParameters parameters = evo_default_parameters;
    parameters.untuned = TRUE;
    evo_library_set_parameters(library, &parameters);
    g_assert_cmpuint(count_recipes_with(library, "oneshot-relay", &no_taste, written), ==, 0);
}

/* One value of one gene is worth 15 points, amid twice as much noise. */
static void test_taste_learns_which_value_pays(void)
{
    g_autoptr(EvoLibrary) library = test_built_in_library("tiny");
    g_autofree EvoTaste *taste = g_new0(EvoTaste, 1);
    EvoRng rng = evo_rng_new(3, 0);
    for (guint i = 0; i < 200; i++) {
        g_autofree char *recipe = evo_recipe_random_around(library, "open-silk", taste, &rng);
        const double worth = recipe != NULL && strstr(recipe, "engines=2") != NULL ? 10 : -5;
        evo_taste_learn(taste, recipe, worth + 30 * (evo_rng_unit(&rng) - 0.5), 75);
    }
    g_assert_cmpuint(count_recipes_with(library, "open-silk", &no_taste, "engines=2"), <, 22);
    g_assert_cmpuint(count_recipes_with(library, "open-silk", taste, "engines=2"), >, 30);
}

static void test_renumbering_keeps_the_design(void)
{
    g_autoptr(EvoLibrary) library = test_built_in_library("94nop");
    EvoParameters parameters = evo_default_parameters;
    parameters.redesign_share = 0;
    evo_library_set_parameters(library, &parameters);
    EvoRng rng = evo_rng_new(5, 0);
    g_autofree char *child = evo_recipe_renumber(
        library, "open-loop:over=17,step=1234,hits=1 boot-unrolled:away=2468", &no_taste, &rng);
    g_autoptr(MarsWarrior) warrior = test_build(library, child);
    g_assert_nonnull(strstr(child, "over=17"));
    g_assert_nonnull(strstr(child, "hits=1"));
    g_assert_nonnull(strstr(child, "away=2468"));
    g_assert_null(strstr(child, "step=1234"));
}

static void test_joined_bodies_keep_their_genes(void)
{
    g_autoptr(EvoLibrary) library = test_built_in_library("94");
    EvoRng rng = evo_rng_new(4, 0);
    for (gboolean switched = FALSE; switched <= TRUE; switched++) {
        g_autofree char *joined = evo_recipe_join(library, "open-loop:step=1234 quickscan-mul",
                                                  "open-stone:step=3044", switched, &rng);
        g_autofree char *family = evo_recipe_family(joined);
        g_autoptr(MarsWarrior) warrior = test_build(library, joined);
        g_assert_cmpstr(family, ==, switched ? "open-loop/open-stone" : "open-loop+open-stone");
        g_assert_nonnull(strstr(joined, "step=1234"));
        g_assert_nonnull(strstr(joined, "step=3044"));
        g_assert_cmpint(mars_warrior_reads_pspace(warrior), ==, switched);
    }
    g_autofree char *three = evo_recipe_join(library, "body=stone body2=silk switch-on-failure",
                                             "open-scan:step=28", TRUE, &rng);
    g_autofree char *trio = evo_recipe_family(three);
    g_assert_cmpstr(trio, ==, "open-scan/silk/stone");
    g_assert_null(evo_recipe_build(library, "stone silk clear switch-on-failure", NULL));
    g_assert_null(evo_recipe_build(library, "stone silk switch-of-three", NULL));
    g_autoptr(EvoLibrary) without = test_built_in_library("94nop");
    g_assert_null(evo_recipe_join(without, "open-loop", "open-stone", TRUE, &rng));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/designs/legal", test_designs_are_legal_and_varied);
    g_test_add_func("/designs/room", test_strikes_fill_the_room);
    g_test_add_func("/designs/untuned", test_untuned_keeps_no_written_step);
    g_test_add_func("/designs/taste", test_taste_learns_which_value_pays);
    g_test_add_func("/designs/renumber", test_renumbering_keeps_the_design);
    g_test_add_func("/designs/join", test_joined_bodies_keep_their_genes);
    return g_test_run();
}
