/* Properties of tuning a warrior that has no marks, tried on random sources and load files. */
#include <string.h>

#include "evolver/export/entry.h"
#include "evolver/export/mail.h"
#include "evolver/rewrite/compose.h"
#include "evolver/tuning/tuning.h"
#include "mars/assembler.h"
#include "tests/support/blueprints.h"
#include "tests/support/mailable.h"

enum { CHANGES = 6, THOROUGH_FACTOR = 10 };

typedef struct {
    const MarsRules *rules;
    GVariant *blueprints; /* the one source */
    EvoLibrary *library;
} Tuning;

static char *text_of(const Tuning *tuning, const char *recipe)
{
    g_autoptr(GBytes) bytes = evo_recipe_rewrite(tuning->library, recipe);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* What is left of a line's code without its numbers and their spacing, and then its comment. */
static char *without_numbers(const char *line)
{
    GString *rest = g_string_new(NULL);
    const char *at = line;
    for (; *at != '\0' && *at != ';'; at++) {
        if (strchr("0123456789+-() \t", *at) == NULL) {
            g_string_append_c(rest, *at);
        }
    }
    return g_string_free(g_string_append(rest, at), FALSE);
}

/* Whether the list that `tune` prints names a line, as that of a gene or as one that follows. */
static gboolean is_listed(const char *list, guint line)
{
    g_autofree char *pattern =
        g_strdup_printf("^  line %u |; line (\\d+, )*%u(, \\d+)* will follow$", line, line);
    return g_regex_match_simple(pattern, list, G_REGEX_MULTILINE, 0);
}

static void check_only_listed_numbers_differ(const Tuning *tuning, const char *original,
                                             const char *tuned)
{
    g_autofree char *list = evo_library_describe_tuning(tuning->library);
    g_auto(GStrv) before = g_strsplit(original, "\n", -1);
    g_auto(GStrv) after = g_strsplit(tuned, "\n", -1);
    g_assert_cmpuint(g_strv_length(before), ==, g_strv_length(after));
    for (guint i = 0; before[i] != NULL; i++) {
        if (!g_str_equal(before[i], after[i])) {
            g_autofree char *old_words = without_numbers(before[i]);
            g_autofree char *new_words = without_numbers(after[i]);
            g_assert_cmpstr(old_words, ==, new_words);
            g_assert_true(is_listed(list, i + 1));
        }
    }
}

static void check_export(const Tuning *tuning, const char *recipe, const MarsWarrior *scored)
{
    const EvoEntry entry = {.rules = tuning->rules,
                            .warrior = scored,
                            .recipe = recipe,
                            .origins = {.blueprints = tuning->blueprints, .tuning = TRUE}};
    g_autofree char *text = evo_entry_text(&entry);
    g_assert_nonnull(strstr(text, " copy of "));
    g_assert_null(strstr(text, "Evolved by redbreed"));
    test_check_mailable(text, scored, tuning->rules);
}

/* Changes pile up, one random gene at a time. Returns how many were made. */
static guint check_tuning(const char *source, const MarsRules *rules, EvoRng *rng)
{
    const char *sources[] = {source, NULL};
    g_autoptr(GVariant) blueprints = test_blueprints(sources);
    g_autoptr(GError) error = NULL;
    g_autoptr(EvoLibrary) library = evo_library_new_for_rewriting(blueprints, rules, &error);
    g_assert_no_error(error);
    const Tuning tuning = {rules, blueprints, library};
    g_autofree char *recipe = evo_recipe_original(library);
    g_autofree char *unchanged = text_of(&tuning, recipe);
    g_assert_cmpstr(unchanged, ==, source);

    g_autoptr(MarsWarrior) scored = test_build(library, recipe);
    guint changes = 0;
    for (guint i = 0; i < CHANGES; i++) {
        char *child = test_mutate(library, recipe, i % 2 == 0 ? TEST_NUDGE : TEST_REDRAW, rng);
        if (child == NULL) {
            continue;
        }
        g_free(recipe);
        recipe = child;
        mars_warrior_unref(scored);
        scored = test_build(library, recipe);
        g_autofree char *tuned = text_of(&tuning, recipe);
        g_autoptr(MarsWarrior) written = mars_assemble(tuned, strlen(tuned), rules, NULL, &error);
        g_assert_no_error(error);
        g_assert_true(mars_warrior_same_code(written, scored));
        check_only_listed_numbers_differ(&tuning, source, tuned);
        changes++;
    }
    check_export(&tuning, recipe, scored);
    return changes;
}

/* Warriors from the built-in blueprints, under every preset, as sources and as load files. */
static void test_built_in(void)
{
    const guint sources = g_test_thorough() ? THOROUGH_FACTOR : 1;
    const MarsRules *rules = NULL;
    for (guint preset = 0; (rules = mars_rules_preset(preset)) != NULL; preset++) {
        g_autoptr(EvoLibrary) built_in = test_built_in_library(rules->name);
        EvoRng rng = evo_rng_new(21, preset);
        guint changes = 0;
        for (guint i = 0; i < sources; i++) {
            g_autofree char *recipe = evo_recipe_random(built_in, &rng);
            g_test_message("%s: %s", rules->name, recipe);
            g_autoptr(MarsWarrior) warrior = test_build(built_in, recipe);
            g_autoptr(GBytes) composed = evo_recipe_source(built_in, recipe);
            g_autofree char *source = (preset + i) % 2 == 0 ? evo_mail_body(composed, rules)
                                                            : mars_listing(warrior, rules);
            changes += check_tuning(source, rules, &rng);
        }
        g_assert_cmpuint(changes, >=, sources * CHANGES / 2);
    }
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Every strong published warrior has numbers to vary. A quick test takes one in ten. */
static void test_published(void)
{
    const char *shared = g_getenv("REDBREED_SHARED");
    if (shared == NULL) {
        g_test_skip("REDBREED_SHARED does not name the published warriors");
        return;
    }
    const MarsRules rules = test_rules("94nop");
    g_autofree char *path = g_build_filename(shared, "warriors", "top", "94nop", "train", NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = g_dir_read_name(folder); name != NULL; name = g_dir_read_name(folder)) {
        g_ptr_array_add(files, g_build_filename(path, name, NULL));
    }
    g_ptr_array_sort(files, compare_names);
    g_assert_cmpuint(files->len, >, 0);
    for (guint i = 0; i < files->len; i += g_test_thorough() ? 1 : THOROUGH_FACTOR) {
        g_test_message("%s", (const char *)files->pdata[i]);
        g_autofree char *source = NULL;
        g_assert_true(g_file_get_contents(files->pdata[i], &source, NULL, NULL));
        EvoRng rng = evo_rng_new(22, i);
        g_assert_cmpuint(check_tuning(source, &rules, &rng), >, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tuned/built-in", test_built_in);
    g_test_add_func("/tuned/published", test_published);
    return g_test_run();
}
