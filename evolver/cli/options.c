#include "evolver/cli/options.h"

#include <stdio.h>
#include <string.h>

#include "evolver/base/error.h"
#include "evolver/cli/option-files.h"
#include "mars/text.h"

/* The data of a context's main group. "-@ FILE" is for commands other than battle, whose other
 * flags differ from pMARS's. They take only the rules from the file. */
typedef struct {
    EvoRulesOptions *rules;
    GStrv paths;
} RulesFiles;

static void free_rules_files(gpointer data)
{
    RulesFiles *files = data;
    g_strfreev(files->paths);
    g_free(files);
}

static gboolean add_ban(G_GNUC_UNUSED const char *flag, const char *list, gpointer data,
                        G_GNUC_UNUSED GError **error)
{
    EvoRulesOptions *rules = ((RulesFiles *)data)->rules;
    g_autofree char *earlier = rules->ban;
    rules->ban = earlier != NULL ? g_strconcat(earlier, ",", list, NULL) : g_strdup(list);
    return TRUE;
}

/* Help lists --rules first, then the command's `own` entries (may be NULL), and then the rest. */
static void add_rules_entries(GOptionGroup *group, EvoRulesOptions *rules, const GOptionEntry *own)
{
    GOptionEntry entries[] = {
#define EVO_RULE(field, flag, letter, placeholder, help)                                           \
    {flag, letter, 0, G_OPTION_ARG_STRING, &rules->field, help, placeholder},
#include "evolver/base/rules-options.def"
        {"icws88", '8', 0, G_OPTION_ARG_NONE, &rules->icws88, "Allow only ICWS '88", NULL},
        {0},
    };
    /* A second --ban adds to the first, where any other flag would replace it. */
    for (GOptionEntry *entry = entries; entry->long_name != NULL; entry++) {
        if (entry->arg_data == &rules->ban) {
            entry->arg = G_OPTION_ARG_CALLBACK;
            entry->arg_data = (gpointer)add_ban;
        }
    }
    g_option_group_add_entries(group, (GOptionEntry[]){entries[0], {0}});
    if (own != NULL) {
        g_option_group_add_entries(group, own);
    }
    g_option_group_add_entries(group, entries + 1);
}

/* Gives `rules` each option of the file that it lacks. */
static gboolean read_rules_file(char *path, EvoRulesOptions *rules, const MarsRules **hill,
                                GError **error)
{
    g_autoptr(GPtrArray) words = evo_read_option_file(path, hill, error);
    if (words == NULL) {
        return FALSE;
    }
    g_ptr_array_add(words, NULL);
    g_auto(GStrv) rest = g_strdupv((char **)words->pdata);
    g_auto(EvoRulesOptions) file = {0};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    RulesFiles data = {.rules = &file};
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, &data, NULL);
    g_option_context_set_main_group(context, group);
    add_rules_entries(group, &file, NULL);
    g_autofree char *shown = mars_printable(path);
    if (!g_option_context_parse_strv(context, &rest, error)) {
        g_prefix_error(error, "%s: ", shown);
        return FALSE;
    }
    if (rest[1] != NULL) {
        g_autofree char *joined = g_strjoinv(" ", rest + 1);
        g_autofree char *ignored = mars_printable(joined);
        fprintf(stderr, "%s: warning: only the rules are taken from this file, not '%s'\n", shown,
                ignored);
    }
    evo_rules_options_merge(&file, rules);
    evo_rules_options_merge(rules, &file);
    return TRUE;
}

static void fill_in(char **option, uint32_t usual, uint32_t preset)
{
    if (*option == NULL && usual != preset) {
        *option = g_strdup_printf("%u", usual);
    }
}

/* A file leaves out whatever is pMARS's default. Its header adds what pMARS has no flag for: the
 * hill's name, the ban on P-space, and the size of a melee. */
static void start_from(const MarsRules *hill, EvoRulesOptions *rules)
{
    const MarsRules usual = mars_rules_default();
    hill = hill != NULL && (rules->icws88 || !hill->icws88) ? hill : &usual;
    rules->rules = g_strdup(hill->name);
    fill_in(&rules->core_size, usual.core_size, hill->core_size);
    fill_in(&rules->cycles, usual.max_cycles, hill->max_cycles);
    fill_in(&rules->processes, usual.max_processes, hill->max_processes);
    fill_in(&rules->length, usual.max_length, hill->max_length);
}

/* The command line overrides the files, and a later file an earlier one. */
static gboolean read_rules_files(G_GNUC_UNUSED GOptionContext *context,
                                 G_GNUC_UNUSED GOptionGroup *group, gpointer data, GError **error)
{
    const RulesFiles *files = data;
    if (files->paths == NULL) {
        return TRUE;
    }
    const MarsRules *hill = NULL;
    for (guint i = g_strv_length(files->paths); i-- > 0;) {
        const MarsRules *named = NULL;
        if (!read_rules_file(files->paths[i], files->rules, &named, error)) {
            return FALSE;
        }
        hill = hill != NULL ? hill : named;
    }
    if (files->rules->rules == NULL) {
        start_from(hill, files->rules);
    }
    return TRUE;
}

GOptionContext *evo_options_new(const char *arguments, const char *summary, const char *example,
                                const GOptionEntry *entries, EvoRulesOptions *rules)
{
    GOptionContext *context = g_option_context_new(arguments);
    g_option_context_set_summary(context, summary);
    g_autofree char *description = g_strdup_printf("Example:\n  %s\n", example);
    g_option_context_set_description(context, description);
    RulesFiles *files = g_new0(RulesFiles, 1);
    files->rules = rules;
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, files, free_rules_files);
    g_option_group_set_parse_hooks(group, NULL, read_rules_files);
    g_option_context_set_main_group(context, group);
    if (entries != NULL && rules == NULL) {
        g_option_group_add_entries(group, entries);
    }
    if (rules != NULL) {
        add_rules_entries(group, rules, entries);
        const GOptionEntry file_entries[] = {
            {"options", '@', 0, G_OPTION_ARG_FILENAME_ARRAY, &files->paths,
             "Read the rules from a pMARS options file; battle reads all its options", "FILE"},
            {0},
        };
        g_option_group_add_entries(group, file_entries);
    }
    return context;
}

/* GLib leaves "--" among the arguments when a later one starts with a dash. */
static void drop_separator(int *argc, char **argv)
{
    for (int i = 1; i < *argc; i++) {
        if (g_str_equal(argv[i], "--")) {
            memmove(&argv[i], &argv[i + 1], (gsize)(*argc - i - 1) * sizeof *argv);
            argv[--*argc] = NULL;
            return;
        }
    }
}

gboolean evo_options_parse(GOptionContext *context, int *argc, char ***argv, int least, int most,
                           GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(context, argc, argv, &cause)) {
        if (cause->domain != G_OPTION_ERROR && cause->domain != G_CONVERT_ERROR) {
            g_propagate_error(error, g_steal_pointer(&cause)); /* from a file of options */
            return FALSE;
        }
        return evo_fail(error, EVO_ERROR_USAGE, "%s; see '%s --help'", cause->message,
                        g_get_prgname());
    }
    drop_separator(argc, *argv);
    if (*argc - 1 < least) {
        return evo_fail(error, EVO_ERROR_USAGE, "an argument is missing; see '%s --help'",
                        g_get_prgname());
    }
    if (*argc - 1 > most) {
        return evo_fail(error, EVO_ERROR_USAGE, "unexpected argument '%s'; see '%s --help'",
                        (*argv)[most + 1], g_get_prgname());
    }
    return TRUE;
}

void evo_print_warnings(const GPtrArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++) {
        fprintf(stderr, "%s\n", (const char *)warnings->pdata[i]);
    }
}
