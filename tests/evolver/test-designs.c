/* Open blueprints: free lines, drawn numbers, relations, bans and joined bodies. */
#include <string.h>

#include "evolver/blueprint/part.h"
#include "evolver/blueprint/render.h"
#include "evolver/recipe/recipe.h"
#include "evolver/recipe/relation.h"
#include "mars/assembler.h"
#include "tests/support/blueprints.h"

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
        const GPtrArray *bodies = library->usable[EVO_ROLE_BODY];
        g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        EvoRng rng = evo_rng_new(1, i);
        for (guint draw = 0; draw < 12 * bodies->len; draw++) {
            const EvoBlueprint *body = bodies->pdata[draw % bodies->len];
            char *recipe = body->open ? evo_recipe_random_around(library, body->name, &rng) : NULL;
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

static guint count_recipes_with(const EvoLibrary *library, const char *body, const char *setting)
{
    EvoRng rng = evo_rng_new(2, 0);
    guint count = 0;
    for (guint i = 0; i < 40; i++) {
        g_autofree char *recipe = evo_recipe_random_around(library, body, &rng);
        count += recipe != NULL && strstr(recipe, setting) != NULL;
    }
    return count;
}

static void test_untuned_keeps_no_written_step(void)
{
    g_autoptr(EvoLibrary) library = test_built_in_library("94nop");
    const char *written = "body=oneshot-relay:step=28,";
    g_assert_cmpuint(count_recipes_with(library, "oneshot-relay", written), >, 15);
    evo_library_set_untuned(library, TRUE);
    g_assert_cmpuint(count_recipes_with(library, "oneshot-relay", written), ==, 0);
}

static void test_renumbering_keeps_the_design(void)
{
    g_autoptr(EvoLibrary) library = test_built_in_library("94nop");
    g_autoptr(EvoGenome) parent =
        evo_genome_new(library, "open-loop:step=1234,hits=1 boot-unrolled:away=2468");
    EvoRng rng = evo_rng_new(5, 0);
    guint children = 0;
    for (guint i = 0; i < 20; i++) {
        g_auto(EvoVariant) child = evo_genome_renumber(parent, 0, NULL, &rng);
        if (child.recipe != NULL) {
            g_autoptr(EvoGenome) genome = evo_genome_new(library, child.recipe);
            g_assert_cmpuint(evo_genome_design(genome), ==, evo_genome_design(parent));
            g_assert_cmpint(test_gene(child.recipe, "hits"), ==, 1);
            g_assert_cmpint(test_gene(child.recipe, "away"), ==, 2468);
            g_assert_cmpint(test_gene(child.recipe, "step"), !=, 1234);
            children++;
        }
    }
    g_assert_cmpuint(children, >=, 10);
}

/* The linker adds instructions of its own, to start, split and jump between components. */
static void test_no_composition_holds_a_banned_opcode(void)
{
    static const char *const bans[] = {"spl", "jmp"};
    static const MarsOpcode opcodes[] = {MARS_SPL, MARS_JMP};
    g_autoptr(GVariant) blueprints = evo_blueprints_read(TRUE, NULL, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(bans); i++) {
        MarsRules rules = test_rules("94");
        g_assert_true(mars_bans_add(&rules.bans, bans[i], NULL));
        g_autoptr(EvoLibrary) library = evo_library_new(blueprints, &rules, NULL);
        EvoRng rng = evo_rng_new(6, i);
        guint built = 0;
        for (guint draw = 0; draw < 60; draw++) {
            g_autofree char *one = evo_recipe_random(library, &rng);
            g_autofree char *other = evo_recipe_random(library, &rng);
            g_autofree char *joined = evo_recipe_join(library, one, other, draw % 2 == 0, &rng);
            g_autofree char *changed = evo_recipe_recompose(library, one, &rng);
            const char *const recipes[] = {one, other, joined, changed};
            for (guint k = 0; k < G_N_ELEMENTS(recipes); k++) {
                g_autoptr(MarsWarrior) warrior =
                    recipes[k] != NULL ? test_build(library, recipes[k]) : NULL;
                for (uint32_t cell = 0; warrior != NULL && cell < warrior->length; cell++) {
                    g_assert_cmpint(warrior->code[cell].opcode, !=, opcodes[i]);
                }
                built += warrior != NULL;
            }
        }
        g_assert_cmpuint(built, >=, 120);
    }
}

static const char *const STEPS[] = {";@blueprint body steps\n"
                                    "step1 equ 1111 ;@range 1 .. 7999\n"
                                    "step2 equ 3017 ;@range 1 .. 7999\n"
                                    "spl 0, <step1\n"
                                    "jmp -1, <step2\n",
                                    NULL};

/* The second is -3 times the first, plus 2. */
static const char RELATED[] = "steps:step1=1111,step2=4669";

static gboolean keeps_relation(const char *recipe)
{
    return (3 * test_gene(recipe, "step1") + test_gene(recipe, "step2") - 2) % 8000 == 0;
}

static GArray *relations_in(const EvoLibrary *library, const char *recipe)
{
    g_autoptr(EvoGenome) genome = evo_genome_new(library, recipe);
    return evo_relations_of(genome);
}

static void test_relations_are_found(void)
{
    g_autoptr(EvoLibrary) library = test_library("94nop", STEPS);
    g_autoptr(GArray) none = relations_in(library, "steps");
    g_assert_cmpuint(none->len, ==, 0);

    g_autoptr(GArray) linear = relations_in(library, RELATED);
    g_assert_cmpuint(linear->len, ==, 1);
    const EvoRelation *relation = &g_array_index(linear, EvoRelation, 0);
    g_assert_cmpstr(relation->follower->name, ==, "step2");
    g_assert_cmpstr(relation->leader->name, ==, "step1");
    g_assert_cmpint(relation->factor, ==, -3);
    g_assert_cmpint(relation->offset, ==, 2);

    g_autoptr(GArray) half = relations_in(library, "steps:step2=4003");
    g_assert_cmpuint(half->len, ==, 1);
    g_assert_null(g_array_index(half, EvoRelation, 0).leader);
    g_assert_cmpint(g_array_index(half, EvoRelation, 0).offset, ==, 4000);
}

static void test_a_step_takes_its_follower_along(void)
{
    g_autoptr(EvoLibrary) library = test_library("94nop", STEPS);
    g_autoptr(EvoGenome) related = evo_genome_new(library, RELATED);
    g_autoptr(EvoGenome) unrelated = evo_genome_new(library, "steps");
    EvoRng rng = evo_rng_new(7, 0);
    for (guint i = 0; i < 20; i++) {
        g_auto(EvoVariant) moved = evo_genome_move_along(related, i % 2, &rng);
        g_assert_cmpint(test_gene(moved.recipe, "step1"), !=, 1111);
        g_assert_true(keeps_relation(moved.recipe));
        g_assert_null(evo_genome_move_along(unrelated, i % 2, &rng).recipe);
    }
}

static void test_a_step_is_put_in_a_relation(void)
{
    g_autoptr(EvoLibrary) library = test_library("94nop", STEPS);
    g_autoptr(EvoGenome) unrelated = evo_genome_new(library, "steps");
    EvoRng rng = evo_rng_new(8, 0);
    for (guint i = 0; i < 20; i++) {
        g_auto(EvoVariant) child = evo_genome_relate(unrelated, 1, &rng);
        g_autoptr(GArray) relations = relations_in(library, child.recipe);
        g_assert_cmpint(test_gene(child.recipe, "step1"), ==, 1111);
        g_assert_cmpuint(relations->len, >, 0);
    }
}

static void test_new_numbers_inherit_relations(void)
{
    enum { DRAWS = 100 };
    g_autoptr(EvoLibrary) library = test_library("94nop", STEPS);
    g_autoptr(EvoGenome) genome = evo_genome_new(library, "steps");
    g_autoptr(GArray) relations = relations_in(library, RELATED);
    EvoRng rng = evo_rng_new(9, 0);
    guint inherited = 0;
    guint by_chance = 0;
    for (guint i = 0; i < DRAWS; i++) {
        g_auto(EvoVariant) heir = evo_genome_renumber(genome, 0, relations, &rng);
        g_auto(EvoVariant) stranger = evo_genome_renumber(genome, 0, NULL, &rng);
        g_assert_cmpint(test_gene(heir.recipe, "step1"), !=, 1111);
        inherited += keeps_relation(heir.recipe);
        by_chance += keeps_relation(stranger.recipe);
    }
    g_assert_cmpuint(inherited, >, DRAWS / 4);
    g_assert_cmpuint(by_chance, <, DRAWS / 10);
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
    g_test_add_func("/designs/bans", test_no_composition_holds_a_banned_opcode);
    g_test_add_func("/relations/found", test_relations_are_found);
    g_test_add_func("/relations/moved-along", test_a_step_takes_its_follower_along);
    g_test_add_func("/relations/made", test_a_step_is_put_in_a_relation);
    g_test_add_func("/relations/inherited", test_new_numbers_inherit_relations);
    g_test_add_func("/designs/renumber", test_renumbering_keeps_the_design);
    g_test_add_func("/designs/join", test_joined_bodies_keep_their_genes);
    return g_test_run();
}
