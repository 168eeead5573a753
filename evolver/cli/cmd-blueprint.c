/* redbreed blueprint: lists the blueprints, and builds warriors from them. */
#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"
#include "evolver/cli/output.h"
#include "evolver/export/entry.h"
#include "evolver/export/mail.h"
#include "evolver/export/redcode.h"
#include "evolver/recipe/recipe.h"
#include "evolver/rewrite/amend.h"
#include "evolver/rewrite/compose.h"
#include "evolver/run/prior.h"

static const EvoUsage USAGE = {
    "list | build COMPONENT... | random | prior RUN...", 1, G_MAXUINT,
    "Lists the blueprints that work under the rules, or prints a warrior made of them.\n"
    "'prior' prints the recipes of the best designs that the runs have found.\n"
    "A COMPONENT is [SLOT=]NAME[:GENE=VALUE,...].",
    "redbreed blueprint random --rules 94nop --seed 1"};

enum { RECIPE_WIDTH = EVO_MAIL_WIDTH - (sizeof ";recipe+ " - 1) };

static void print_list(const EvoLibrary *library)
{
    printf("%-10s %-24s %6s  %s\n", "Role", "Name", "Weight", "Notes");
    for (EvoRole role = 0; role < EVO_ROLE_LAYOUT; role++) {
        for (guint i = 0; i < library->usable[role]->len; i++) {
            const EvoBlueprint *blueprint = library->usable[role]->pdata[i];
            printf("%-10s %-24s %6u%s%s\n", evo_role_name(role), blueprint->name, blueprint->weight,
                   blueprint->pairs ? "  pairs" : "", blueprint->boots ? "  boots" : "");
        }
    }
}

/* A line for each component, and more for one that is too long. They break after a comma. */
static void print_recipe(const char *text)
{
    g_auto(GStrv) components = g_strsplit(text, " ", -1);
    for (char **component = components; *component != NULL; component++) {
        for (const char *at = *component; *at != '\0';) {
            const char *comma =
                strlen(at) > RECIPE_WIDTH ? g_strrstr_len(at, RECIPE_WIDTH, ",") : NULL;
            const gsize length =
                comma != NULL ? (gsize)(comma + 1 - at) : MIN(strlen(at), RECIPE_WIDTH);
            printf(";recipe%s %.*s\n", at > *component ? "+" : "", (int)length, at);
            at += length;
        }
    }
}

/* The author of the first of the user's own components that names one. The caller frees it. */
static char *find_author(const EvoRecipe *recipe)
{
    for (EvoSlot slot = 0; slot < EVO_SLOT_COUNT; slot++) {
        const EvoGenes *genes = &recipe->slots[slot];
        g_autoptr(MarsWarrior) code = genes->blueprint != NULL && !genes->blueprint->is_built_in
                                          ? evo_part_assemble(recipe->library->cache, genes, NULL)
                                          : NULL;
        if (code != NULL && !g_str_equal(code->author, "Anonymous")) {
            return evo_redcode_short_field(code->author, EVO_ENTRY_FIELD_BYTES);
        }
    }
    return g_strdup("redbreed");
}

static gboolean hide_mark(const GMatchInfo *match, GString *out, gpointer marks)
{
    g_string_append_printf(out, ";@%u", ((GPtrArray *)marks)->len);
    g_ptr_array_add(marks, g_match_info_fetch(match, 0));
    return FALSE;
}

static gboolean restore_mark(const GMatchInfo *match, GString *out, gpointer marks)
{
    g_autofree char *mark = g_match_info_fetch(match, 0);
    const guint64 index = g_ascii_strtoull(mark + strlen(";@"), NULL, 10);
    g_string_append(out,
                    index < ((GPtrArray *)marks)->len ? ((GPtrArray *)marks)->pdata[index] : mark);
    return FALSE;
}

/* An entry's long comments are wrapped, which would undo a mark. So numbers stand in for those. */
static char *body_with_marks(GBytes *source, const MarsWarrior *warrior, const MarsRules *rules)
{
    if (source == NULL) {
        return evo_entry_body(NULL, warrior, rules);
    }
    g_autoptr(GRegex) mark = g_regex_new(";[@|].*", G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) marks = g_ptr_array_new_with_free_func(g_free);
    char *text =
        g_regex_replace_eval(mark, g_bytes_get_data(source, NULL), (gssize)g_bytes_get_size(source),
                             0, 0, hide_mark, marks, NULL);
    g_autoptr(GBytes) hidden = g_bytes_new_take(text, strlen(text));
    g_autofree char *body = evo_entry_body(hidden, warrior, rules);
    return g_regex_replace_eval(mark, body, -1, 0, 0, restore_mark, marks, NULL);
}

static void print_source(const MarsWarrior *warrior, const EvoRecipe *recipe)
{
    const MarsRules *rules = &recipe->library->rules;
    g_autofree char *header = mars_rules_header(rules);
    g_autofree char *text = evo_recipe_format(recipe);
    g_autofree char *family = evo_recipe_family(text);
    g_autofree char *author = find_author(recipe);
    printf("%s\n;name %s\n;author %s\n", header, family, author);
    print_recipe(text);
    g_autoptr(GBytes) composed = evo_recipe_marked_source(recipe->library, text);
    g_autoptr(GBytes) source = evo_source_amend(composed, rules, warrior);
    g_autofree char *body = body_with_marks(source, warrior, rules);
    fputs(body, stdout);
}

static gboolean print_warrior(const EvoLibrary *library, const char *text, GError **error)
{
    EvoRecipe recipe;
    if (!evo_recipe_parse(&recipe, library, text, error)) {
        return FALSE;
    }
    g_autoptr(MarsWarrior) warrior = evo_recipe_build(library, text, error);
    if (warrior != NULL) {
        print_source(warrior, &recipe);
    }
    return warrior != NULL;
}

static gboolean print_random(const EvoLibrary *library, guint64 seed, GError **error)
{
    if (evo_library_is_empty(library)) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "no body works under these rules; choose others, or add one with "
                        "--blueprints");
    }
    EvoRng rng = evo_rng_new(seed, 0);
    g_autofree char *recipe = evo_recipe_random(library, &rng);
    return print_warrior(library, recipe, error);
}

static gboolean print_prior(char *const *directories, GError **error)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)evo_archive_free);
    for (; *directories != NULL; directories++) {
        EvoArchive *run = evo_archive_open(*directories, error);
        if (run == NULL) {
            return FALSE;
        }
        g_ptr_array_add(runs, run);
        g_autofree char *first =
            mars_rules_describe(&evo_archive_state(runs->pdata[0])->problem->rules);
        g_autofree char *own = mars_rules_describe(&evo_archive_state(run)->problem->rules);
        if (!g_str_equal(first, own)) {
            return evo_fail(error, EVO_ERROR_INPUT,
                            "%s is for %s, and the first run for %s; name runs with the same rules",
                            *directories, own, first);
        }
    }
    g_autofree char *text = evo_prior_text(runs);
    fputs(text, stdout);
    return TRUE;
}

static EvoLibrary *open_library(const EvoRulesOptions *options, char **paths, GError **error)
{
    MarsRules rules;
    if (!evo_rules_options_apply(options, NULL, &rules, error) ||
        !mars_rules_check(&rules, error)) {
        return NULL;
    }
    g_autoptr(GVariant) blueprints = evo_blueprints_read(TRUE, (const char *const *)paths, error);
    EvoLibrary *library = blueprints != NULL ? evo_library_new(blueprints, &rules, error) : NULL;
    if (library != NULL) {
        g_autoptr(GPtrArray) warnings = evo_library_warnings(library);
        evo_print_warnings(warnings);
    }
    return library;
}

gboolean evo_cmd_blueprint(char **argv, GError **error)
{
    EvoRulesOptions rules = {0};
    char **paths = NULL;
    uint64_t seed = g_random_int();
    const EvoOption table[] = {
        {"blueprints", 0, "PATH", "Add your own blueprints: a file or a folder", .texts = &paths},
        {"seed", 0, "N", "Make 'random' repeatable", .large_count = &seed, .most = G_MAXUINT64},
        {0},
    };
    if (!evo_options_parse(argv, &USAGE, table, NULL, &rules, error)) {
        return FALSE;
    }
    if (g_str_equal(argv[1], "prior") && argv[2] != NULL) {
        return print_prior(argv + 2, error);
    }
    const gboolean lists = g_str_equal(argv[1], "list") && argv[2] == NULL;
    const gboolean draws = g_str_equal(argv[1], "random") && argv[2] == NULL;
    if (!lists && !draws && !(g_str_equal(argv[1], "build") && argv[2] != NULL)) {
        return evo_fail(
            error, EVO_ERROR_USAGE,
            "say 'list', 'build COMPONENT...', 'random' or 'prior RUN...'; see '%s --help'",
            g_get_prgname());
    }
    g_autoptr(EvoLibrary) library = open_library(&rules, paths, error);
    if (library == NULL) {
        return FALSE;
    }
    if (lists) {
        print_list(library);
        return TRUE;
    }
    g_autofree char *recipe = g_strjoinv(" ", argv + 2);
    return draws ? print_random(library, seed, error) : print_warrior(library, recipe, error);
}
