/* Each built-in body, with its starting genes and each of its alternatives, does what its name
 * says. A trait is judged from what the body does in the reference simulator, and each trait is
 * also shown to reject something. */
#include <string.h>

#include "evolver/base/paths.h"
#include "evolver/recipe/faults.h"
#include "evolver/recipe/link.h"
#include "tests/support/traits.h"

static GVariant *blueprints;

static const EvoLibrary *library_for(const char *preset)
{
    static GHashTable *libraries;
    if (libraries == NULL) {
        libraries = g_hash_table_new(g_str_hash, g_str_equal);
    }
    if (!g_hash_table_contains(libraries, preset)) {
        g_autoptr(GError) error = NULL;
        MarsRules rules;
        g_assert_true(mars_rules_lookup(preset, &rules, NULL));
        g_hash_table_insert(libraries, g_strdup(preset),
                            evo_library_new(blueprints, &rules, &error));
        g_assert_no_error(error);
    }
    return g_hash_table_lookup(libraries, preset);
}

static Subject *subject_new(const char *preset, const char *recipe)
{
    g_autoptr(GError) error = NULL;
    MarsWarrior *warrior = evo_recipe_build(library_for(preset), recipe, &error);
    g_assert_no_error(error);
    return subject_of(&library_for(preset)->rules, warrior);
}

typedef struct {
    const char *recipe;
    const char *presets;
    Trait traits[6]; /* ended by NULL */
} Claim;

static const Claim claims[] = {
    {"clear", "tiny 94nop lp tinylp", {clears_twice, gates, kills}},
    {"clear-imp", "94nop", {clears, launches_imps, kills}},
    {"cmp-carpet", "tiny 94nop", {scans, carpets, clears, kills}},
    {"cmp-scanner:bomb=0", "tiny 94nop", {scans, strikes_two_places, stuns, kills}},
    {"cmp-scanner:bomb=1", "tiny 94nop", {scans, strikes_two_places, stuns, kills}},
    {"copier", "lp tinylp", {replicates}},
    {"imp-binary", "tiny 94nop 88 icws lp 94x", {launches_imps}},
    {"imp-continuous", "nano tiny 94nop 94x", {launches_imps}},
    {"imp-vector", "tiny 94nop lp 94x", {launches_imps}},
    {"jmz-scanner", "tiny 94nop", {scans, stuns, clears_twice, kills}},
    {"loop-paper-stone", "94nop 94x", {replicates, bombs, kills}},
    {"open-carpet", "tiny 94nop", {scans, carpets, clears, kills}},
    {"open-carpet:ending=1,probes=1", "94nop", {scans, carpets, clears}},
    {"open-carpet:ending=2", "94nop", {scans, carpets, kills}},
    {"open-carpet:ending=3", "94nop", {scans, carpets, kills}},
    {"open-carpet:ending=3,carpet=1", "94nop", {kills}},
    {"open-clear", "tiny", {kills}},
    {"open-imp", "tiny 94nop lp 88", {launches_imps}},
    {"open-imp:points=7,procs=11,imp=2", "94nop", {launches_imps}},
    {"open-nano-clear", "nano", {overwrites, kills}},
    {"open-nano-clear:direction=1", "nano", {overwrites, kills}},
    {"open-nano-clear:direction=2", "nano", {overwrites, kills}},
    {"open-nano-paper", "nano", {overwrites}},
    {"open-pit", "94nop 88", {bombs, captures}},
    {"open-loop", "tiny 94nop lp 88", {replicates}},
    {"open-loop:attack=2,pace=1231,step=3635", "94nop 88", {replicates, kills}},
    {"open-loop:bomb=3", "94nop", {replicates}},
    {"open-scan:step=28", "tiny 94nop", {scans, clears}},
    {"open-scan:step=28,passes=3", "tiny 94nop", {kills}},
    {"open-silk", "tiny 94nop", {replicates}},
    {"open-stone:step=3044", "94nop lp 88", {bombs}},
    {"nano-clear", "nano", {overwrites, kills}},
    {"nano-paper", "nano", {replicates}},
    {"nano-strike", "nano", {overwrites, kills}},
    {"oneshot-backward", "tiny 94nop", {scans, stuns, kills}},
    {"oneshot-latch", "tiny 94nop", {scans, stuns, kills}},
    {"oneshot-pincer", "tiny 94nop", {scans, stuns, kills}},
    {"oneshot-relay", "tiny 94nop", {scans, stuns, kills}},
    {"oneshot-wary", "94nop", {scans, stuns, kills}},
    {"paper-88", "88 icws", {replicates}},
    {"paper-stone", "94nop 94x", {replicates, bombs, kills}},
    {"paper-stone-clear", "94nop", {replicates, bombs, kills}},
    {"paper-stone-imp:imp=1", "94nop", {replicates, launches_imps}},
    {"paper-stone-imp", "94nop", {replicates, bombs, launches_imps}},
    {"scanner-88", "88 icws", {scans, carpets, kills}},
    {"silk", "tiny 94nop 94x", {replicates, kills}},
    {"silk-bomber", "tiny 94nop", {replicates, overwrites}},
    {"silk-clear", "tiny 94nop", {replicates, overwrites}},
    {"silk-duo", "94nop", {replicates, overwrites, launches_imps}},
    {"silk-imp", "tiny 94nop", {replicates, launches_imps}},
    {"stone", "tiny 94nop lp", {bombs, kills}},
    {"stone-88", "88 icws", {bombs, kills}},
    {"stone-clear", "tiny 94nop lp tinylp", {bombs, clears, gates, kills}},
    {"stone-clear-imp", "94nop", {bombs, clears, launches_imps, kills}},
    {"stone-imp", "tiny 94nop 94x", {bombs, launches_imps, kills}},
    {"stone-imp-88", "88", {bombs, launches_imps}},
    {"stun-bomber:bomb=0", "tiny 94nop", {bombs, stuns, clears_twice, kills}},
    {"stun-bomber:bomb=1", "tiny 94nop", {bombs, stuns, clears_twice, kills}},
    {"sweeper", "tiny 94nop", {scans, carpets, kills}},
    {"tiny-clear", "tiny", {clears_twice, kills}},
    {"tiny-stone-imp", "tiny", {replicates, launches_imps}},
    {"vampire", "tiny 94nop", {bombs, captures, kills}},
};

/* A trait that every body had would prove nothing. */
static const Claim denials[] = {
    {"clear", "tiny", {scans, bombs, replicates, launches_imps, strikes_two_places}},
    {"stone-clear", "tiny", {scans, stuns, carpets, captures, clears_twice}},
    {"imp-binary", "tiny", {clears, bombs, replicates}},
};

/* The first trait that is not as expected, from 1, or 0. */
static guint find_wrong_trait(const char *preset, const char *recipe, const Trait *traits,
                              gboolean expected)
{
    g_autoptr(Subject) subject = subject_new(preset, recipe);
    for (guint i = 0; traits[i] != NULL; i++) {
        if (traits[i](subject) != expected) {
            return i + 1;
        }
    }
    return 0;
}

static void check_traits(const char *preset, const Claim *claim, gboolean expected)
{
    const guint wrong = find_wrong_trait(preset, claim->recipe, claim->traits, expected);
    if (wrong > 0) {
        g_test_message("%s under %s: wrong on trait %u", claim->recipe, preset, wrong);
        g_test_fail();
    }
}

/* Whether a row of `claims` names the alternative, or `claim` names another of that choice. */
static gboolean has_own_claim(const Claim *claim, const EvoGene *choice, guint alternative)
{
    g_autofree char *any = g_strconcat(choice->key, "=", NULL);
    g_autofree char *pattern =
        g_strdup_printf("^%.*s(:|:.*,)%s=%u\\b", (int)strcspn(claim->recipe, ":"), claim->recipe,
                        choice->key, alternative);
    gboolean named = strstr(claim->recipe, any) != NULL;
    for (guint i = 0; i < G_N_ELEMENTS(claims); i++) {
        named |= g_regex_match_simple(pattern, claims[i].recipe, 0, 0);
    }
    return named;
}

/* The written numbers were tuned for the written alternatives, so another may need some others. */
static gboolean can_do(const char *preset, const EvoRecipe *chosen, const Trait *traits)
{
    enum { DRAWS = 40 };
    const EvoGenes *written = &chosen->slots[EVO_SLOT_BODY];
    EvoRng rng = evo_rng_new(1, 0);
    for (guint draw = 0; draw < DRAWS; draw++) {
        EvoRecipe recipe = *chosen;
        EvoGenes *genes = &recipe.slots[EVO_SLOT_BODY];
        for (guint i = 0; draw > 0 && i < genes->blueprint->genes->len; i++) {
            if (evo_gene_is_ordinal(evo_blueprint_gene(genes->blueprint, i)) &&
                evo_genes_is_active(written, i) && evo_rng_chance(&rng, 0.5)) {
                evo_genes_change(genes, i, FALSE, FALSE, &rng);
            }
        }
        g_autoptr(MarsWarrior) code =
            evo_genes_settle(genes, NULL) ? evo_link(&recipe, NULL) : NULL;
        g_autofree char *text = code != NULL ? evo_recipe_format(&recipe) : NULL;
        if (code != NULL && find_wrong_trait(preset, text, traits, TRUE) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Each alternative that the rules allow has the claim's traits, unless it has a claim of its own.
 */
static void check_alternatives(const char *preset, const Claim *claim)
{
    EvoRecipe written;
    g_assert_true(evo_recipe_parse(&written, library_for(preset), claim->recipe, NULL));
    const EvoGenes *genes = &written.slots[EVO_SLOT_BODY];
    for (guint i = 0; i < genes->blueprint->genes->len; i++) {
        const EvoGene *gene = evo_blueprint_gene(genes->blueprint, i);
        const gboolean leads = gene->kind == EVO_GENE_CHOICE && gene->leader == i;
        for (guint part = 0; leads && part < evo_gene_parts(gene); part++) {
            EvoRecipe recipe = written;
            evo_genes_choose(&recipe.slots[EVO_SLOT_BODY], i, part);
            g_assert_true(evo_genes_settle(&recipe.slots[EVO_SLOT_BODY], NULL));
            g_autoptr(MarsWarrior) code = evo_link(&recipe, NULL);
            if (code != NULL && part != genes->values[i] && !has_own_claim(claim, gene, part) &&
                !can_do(preset, &recipe, claim->traits)) {
                g_test_message("%s under %s lacks a trait with %s=%u; mend it, or give it a row",
                               claim->recipe, preset, gene->key, part);
                g_test_fail();
            }
        }
    }
}

static void test_claim(gconstpointer data)
{
    const Claim *claim = data;
    g_auto(GStrv) presets = g_strsplit(claim->presets, " ", -1);
    for (char **preset = presets; *preset != NULL; preset++) {
        check_traits(*preset, claim, TRUE);
        check_alternatives(*preset, claim);
    }
}

static void test_denial(gconstpointer data)
{
    const Claim *claim = data;
    check_traits(claim->presets, claim, FALSE);
}

/* The checks that a user's own blueprints get. */
static void test_no_blueprint_has_a_fault(gconstpointer preset)
{
    const EvoLibrary *library = library_for(preset);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    for (EvoRole role = 0; role < EVO_ROLE_LAYOUT; role++) {
        for (guint i = 0; i < library->usable[role]->len; i++) {
            evo_blueprint_find_faults(library, library->usable[role]->pdata[i], warnings);
        }
    }
    for (guint i = 0; i < warnings->len; i++) {
        g_test_message("%s", (const char *)warnings->pdata[i]);
        g_test_fail();
    }
}

static void test_idler_has_no_trait(void)
{
    const MarsRules *rules = &library_for("tiny")->rules;
    g_autoptr(Subject) idler = subject_of(rules, target_new(rules));
    for (guint i = 0; i < G_N_ELEMENTS(claims); i++) {
        for (const Trait *trait = claims[i].traits; *trait != NULL; trait++) {
            g_assert_false((*trait)(idler));
        }
    }
}

/* No process is lost, so each one arrives in its turn, on a cell that the one before it wrote. */
static void test_rings_and_spirals(gconstpointer launcher)
{
    static const struct {
        guint points;
        guint turns;
    } shapes[] = {{3, 1}, {3, 2}, {3, 4}, {7, 1}, {7, 3}, {11, 1}, {13, 2}, {17, 1}, {19, 1}};
    for (guint i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autofree char *recipe = g_strdup_printf("%s:points=%u,turns=%u", (const char *)launcher,
                                                  shapes[i].points, shapes[i].turns);
        g_autoptr(Subject) subject = subject_new("94nop", recipe);
        g_assert_true(subject->alone->survived);
        g_assert_cmpuint(subject->alone->processes, ==,
                         (guint64)shapes[i].points * shapes[i].turns);
        g_assert_cmpuint(imp_cells(subject, shapes[i].points), >, subject->rules.core_size / 2);
    }
}

/* A spiral that lost its processes as fast as it gained them would stay on a few cells. */
static void test_continuous_launch_grows(void)
{
    static const guint primes[] = {3, 7, 11, 13};
    for (guint i = 0; i < G_N_ELEMENTS(primes); i++) {
        g_autofree char *recipe = g_strdup_printf("imp-continuous:points=%u", primes[i]);
        g_autoptr(Subject) subject = subject_new("94nop", recipe);
        g_assert_cmpuint(subject->alone->processes, >, 100);
        g_assert_cmpuint(imp_cells(subject, primes[i]), >, (guint64)100 * primes[i]);
    }
}

static gboolean is_claimed(const char *file)
{
    for (guint i = 0; i < G_N_ELEMENTS(claims); i++) {
        const size_t length = strcspn(claims[i].recipe, ":");
        if (strncmp(file, claims[i].recipe, length) == 0 && g_str_equal(file + length, ".red")) {
            return TRUE;
        }
    }
    return FALSE;
}

static void test_every_body_is_claimed(void)
{
    g_autofree char *folder = evo_data_path("blueprints");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(dir);
    for (const char *file = g_dir_read_name(dir); file != NULL; file = g_dir_read_name(dir)) {
        g_autofree char *path = g_build_filename(folder, file, NULL);
        g_autofree char *text = NULL;
        g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
        if (strstr(text, ";@blueprint body ") != NULL && !is_claimed(file)) {
            g_test_message("%s needs a row in `claims`", file);
            g_test_fail();
        }
    }
}

static void add_claims(const char *group, const Claim *rows, size_t count, GTestDataFunc test)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("/bodies/%s/%s", group, rows[i].recipe);
        g_test_add_data_func(path, &rows[i], test);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GError) error = NULL;
    blueprints = evo_blueprints_read(TRUE, NULL, &error);
    g_assert_no_error(error);

    add_claims("does", claims, G_N_ELEMENTS(claims), test_claim);
    add_claims("does-not", denials, G_N_ELEMENTS(denials), test_denial);
    static const char *const presets[] = {"nano", "tiny", "lp", "88", "94"};
    for (guint i = 0; i < G_N_ELEMENTS(presets); i++) {
        g_autofree char *path = g_strconcat("/bodies/no-fault/", presets[i], NULL);
        g_test_add_data_func(path, presets[i], test_no_blueprint_has_a_fault);
    }
    g_test_add_func("/bodies/does-not/idler", test_idler_has_no_trait);
    g_test_add_data_func("/bodies/imps/binary", "imp-binary", test_rings_and_spirals);
    g_test_add_data_func("/bodies/imps/vector", "imp-vector", test_rings_and_spirals);
    g_test_add_func("/bodies/imps/continuous", test_continuous_launch_grows);
    g_test_add_func("/bodies/all-claimed", test_every_body_is_claimed);
    return g_test_run();
}
