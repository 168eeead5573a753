/* Composing, mutating and crossing recipes. */
#include <string.h>

#include "mars/reference.h"
#include "tests/support/blueprints.h"

static const char *const bodies[] = {
    ";@blueprint body left\n;@pairs\n;@weight 30\n;@quickscan 100\n"
    "mark equ 11 ;@range 1 .. 999\njmp 0, mark\n",
    ";@blueprint body right\n;@pairs\n;@quickscan 0\n"
    "mark equ 22 ;@range 1 .. 999\ndat #0, #1\ngo jmp 0, mark\nend go\n",
    ";@blueprint body loner\n;@boots\n;@choice form\njmp 0\n;@or\n;|spl 0\n;@end\n",
    ";@blueprint body misfit\n;@fits CORESIZE < 100\njmp 0\n",
    ";@blueprint body broken\njmp nowhere\n",
    NULL};

static void note_resting(const MarsEvent *event, gpointer data)
{
    const MarsInstruction *cell = &event->core[event->address];
    if (event->kind == MARS_EVENT_EXECUTE && cell->opcode == MARS_JMP && cell->a == 0) {
        g_hash_table_insert(data, GUINT_TO_POINTER(cell->b), GUINT_TO_POINTER(event->address));
    }
}

/* The two bodies share the labels and gene names, and every order of blocks is tried. */
static void test_both_bodies_run(void)
{
    MarsRules rules = test_rules("94");
    rules.max_cycles = 60;
    g_autoptr(EvoLibrary) library = test_library("94", bodies);
    for (guint order = 0; order < 120; order++) {
        g_autofree char *recipe = g_strdup_printf(
            "left right boot2=boot-loop:away=3000 quickscan-q2 %s layout:order=%u,fill=%u",
            order % 7 < 3 ? "decoy-maker" : "decoy-field", order, order % 11 < 5 ? 0 : 100);
        g_autoptr(MarsWarrior) built = test_build(library, recipe);
        g_autoptr(GHashTable) rests = g_hash_table_new(NULL, NULL);
        const MarsWarrior *warrior = built;
        const uint32_t position = 1000;
        mars_reference_watch(&rules, &warrior, &position, 1, note_resting, rests, NULL);
        g_assert_cmpuint(g_hash_table_size(rests), ==, 2);
        const guint left = GPOINTER_TO_UINT(g_hash_table_lookup(rests, GUINT_TO_POINTER(11)));
        const guint right = GPOINTER_TO_UINT(g_hash_table_lookup(rests, GUINT_TO_POINTER(22)));
        g_assert_cmpuint(left - position, <, built->length);
        g_assert_cmpuint(right - position - 3000, <, built->length);
    }
}

static void check_marks_respected(const char *recipe)
{
    g_assert_null(strstr(recipe, "misfit"));
    g_assert_null(strstr(recipe, "broken"));
    if (strstr(recipe, "loner") != NULL && strstr(recipe, "body2=") != NULL) {
        g_assert_nonnull(strstr(recipe, "switch="));
    }
    g_assert_false(g_str_has_prefix(recipe, "body=loner") && strstr(recipe, "boot=") != NULL);
}

static void test_random_follows_marks(void)
{
    g_autoptr(EvoLibrary) library = test_library("94", bodies);
    EvoRng rng = evo_rng_new(2, 0);
    guint lefts = 0;
    guint switches = 0;
    for (guint i = 0; i < 300; i++) {
        g_autofree char *recipe = evo_recipe_random(library, &rng);
        check_marks_respected(recipe);
        if (strstr(recipe, "body=loner") == NULL) {
            const gboolean left = g_str_has_prefix(recipe, "body=left");
            g_assert_cmpint(strstr(recipe, "quickscan=") != NULL, ==, left);
            lefts += left;
        }
        switches += strstr(recipe, "switch=") != NULL;
    }
    g_assert_cmpuint(lefts, >, 150); /* 30 of the 50 units of weight */
    g_assert_cmpuint(lefts, <, 210);
    g_assert_cmpuint(switches, >, 20);
}

/* Every child builds, is legal, and differs from its parent; the same draws give the same child. */
static void test_children(gconstpointer preset)
{
    const MarsRules rules = test_rules(preset);
    g_autoptr(GVariant) blueprints = evo_blueprints_read(TRUE, NULL, NULL);
    g_autoptr(EvoLibrary) library = evo_library_new(blueprints, &rules, NULL);
    EvoRng rng = evo_rng_new(3, 0);
    guint children = 0;
    for (guint i = 0; i < 40; i++) {
        g_autofree char *parent = evo_recipe_random(library, &rng);
        g_autoptr(MarsWarrior) old = test_build(library, parent);
        EvoRng again = rng;
        g_autofree char *child = test_mutate(library, parent, i % 4, &rng);
        g_autofree char *twin = test_mutate(library, parent, i % 4, &again);
        g_assert_cmpstr(child, ==, twin);
        if (child != NULL) {
            g_autoptr(MarsWarrior) built = test_build(library, child);
            g_assert_true(mars_rules_check_warrior(&rules, built, NULL));
            g_assert_false(mars_warrior_same_code(old, built));
            children++;
        }
    }
    g_assert_cmpuint(children, >=, 25);
}

static void test_mutants_follow_marks(void)
{
    g_autoptr(EvoLibrary) library = test_library("94", bodies);
    EvoRng rng = evo_rng_new(4, 0);
    g_autofree char *recipe = g_strdup("left");
    g_autoptr(GHashTable) families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < 300; i++) {
        char *child = test_mutate(library, i % 5 == 0 ? "left" : recipe, TEST_COMPONENT, &rng);
        g_assert_nonnull(child);
        check_marks_respected(child);
        g_hash_table_add(families, evo_recipe_family(child));
        g_free(recipe);
        recipe = child;
    }
    g_assert_true(g_hash_table_contains(families, "loner"));
    g_assert_true(g_hash_table_contains(families, "left+right"));
    g_assert_true(g_hash_table_contains(families, "left/right"));
}

static void test_cross_moves_whole_components(void)
{
    g_autoptr(EvoLibrary) library = test_library("94", bodies);
    EvoRng rng = evo_rng_new(5, 0);
    guint bodies_taken = 0;
    guint quickscans_taken = 0;
    for (guint i = 0; i < 40; i++) {
        g_autofree char *child = evo_recipe_cross(
            library, "left:mark=5", "right:mark=77 boot-loop:away=1234 quickscan-q2:scans=9", &rng);
        g_assert_nonnull(child);
        if (strstr(child, "right") != NULL) {
            g_assert_nonnull(strstr(child, "right:mark=77"));
            g_assert_cmpint(test_gene(child, "away"), ==, 1234);
            bodies_taken++;
        } else if (strstr(child, "quickscan=") != NULL) {
            g_assert_cmpint(test_gene(child, "mark"), ==, 5);
            g_assert_cmpint(test_gene(child, "scans"), ==, 9);
            quickscans_taken++;
        }
    }
    g_assert_cmpuint(bodies_taken, >, 0);
    g_assert_cmpuint(quickscans_taken, >, 0);
}

static void test_bad_recipes(void)
{
    static const char *const cases[][2] = {
        {"", "*has no body*"},
        {"nothing", "no blueprint is named \"nothing\"*"},
        {"misfit", "*needs CORESIZE < 100"},
        {"broken", "*4.red:2*nowhere*"},
        {"left:size=3", "*no gene \"size\"*"},
        {"left:mark=x", "*needs a whole number*"},
        {"left left left", "a third body and a switch for three*"},
        {"left left left left", "no free slot*"},
        {"left boot=left", "no free slot*"},
        {"left switch-on-failure", "*needs a second body*"},
        {"left quickscan-mul decoy-field:cells=90", "*the rules allow 100*"},
    };
    g_autoptr(EvoLibrary) library = test_library("94", bodies);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(evo_recipe_build(library, cases[i][0], &error));
        g_test_message("%s", error->message);
        g_assert_true(g_pattern_match_simple(cases[i][1], error->message));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; mars_rules_preset(i) != NULL; i++) {
        g_autofree char *path = g_strconcat("/recipes/children/", mars_rules_preset(i)->name, NULL);
        g_test_add_data_func(path, mars_rules_preset(i)->name, test_children);
    }
    g_test_add_func("/recipes/both-bodies-run", test_both_bodies_run);
    g_test_add_func("/recipes/random-follows-marks", test_random_follows_marks);
    g_test_add_func("/recipes/mutants-follow-marks", test_mutants_follow_marks);
    g_test_add_func("/recipes/cross-moves-whole-components", test_cross_moves_whole_components);
    g_test_add_func("/recipes/bad", test_bad_recipes);
    return g_test_run();
}
