#include "evolver/cli/options.h"

#include <stdio.h>
#include <string.h>

#include "evolver/base/error.h"
#include "evolver/base/format.h"
#include "evolver/cli/option-files.h"
#include "mars/text.h"

EvoOption evo_gpu_option(char **text)
{
    return (EvoOption){"gpu", 0, "GPU",
                       "auto (the default), off, or a number from 'redbreed devices'",
                       .text = text};
}

static void append_table(GArray *options, const EvoOption *table)
{
    for (; table != NULL && table->name != NULL; table++) {
        g_array_append_vals(options, table, 1);
    }
}

/* Help lists --rules first, and the flags that change the rules last. */
static void add_rules(GArray *options, EvoRulesOptions *rules)
{
    EvoOption table[] = {
#define EVO_RULE(field, flag, letter, placeholder, help)                                           \
    {flag, letter, placeholder, help, .text = &rules->field},
#include "evolver/base/rules-options.def"
        {"icws88", '8', NULL, "Allow only ICWS '88", .on = &rules->icws88},
        {0},
    };
    table[1].heading = "Changes to the rules:";
    g_array_prepend_val(options, table[0]);
    append_table(options, table + 1);
}

/* `values` are those that were typed for the option, of which the last counts. */
static gboolean store(const EvoOption *option, char **values, GError **error)
{
    char *last = values[g_strv_length(values) - 1];
    if (option->texts != NULL) {
        *option->texts = values;
    } else if (option->text != NULL && *option->text == NULL) {
        /* A second --ban adds to the first. */
        *option->text = g_str_equal(option->name, "ban") ? evo_keep(g_strjoinv(",", values)) : last;
    } else if (option->text == NULL) {
        const EvoFormatted flag = option->letter != '\0'
                                      ? evo_format("--%s (-%c)", option->name, option->letter)
                                      : evo_format("--%s", option->name);
        guint64 number = 0;
        if (!evo_parse_count(flag.text, last, option->least, option->most, &number, error)) {
            return FALSE;
        }
        if (option->count != NULL) {
            *option->count = (uint32_t)number;
        } else {
            *option->large_count = number;
        }
    }
    return TRUE;
}

/* Takes the options out of `argv`. */
static gboolean parse(GOptionContext *context, const GArray *options, char **argv, GError **error)
{
    const EvoOption *table = (const EvoOption *)options->data;
    GStrv *values = evo_keep(g_new0(GStrv, options->len));
    for (guint i = 0; i < options->len; i++) {
        const EvoOption *option = &table[i];
        /* GLib's own groups would be left out of --help, so a heading ends the line above it. */
        const char *heading = i + 1 < options->len ? table[i + 1].heading : NULL;
        const GOptionEntry entry = {
            .long_name = option->name,
            .short_name = option->letter,
            .flags = option->help == NULL ? G_OPTION_FLAG_HIDDEN : G_OPTION_FLAG_NONE,
            .arg = option->on != NULL ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
            .arg_data = option->on != NULL ? (gpointer)option->on : &values[i],
            .description = heading != NULL
                               ? evo_keep(g_strconcat(option->help, "\n\n", heading, NULL))
                               : option->help,
            .arg_description = option->placeholder};
        g_option_context_add_main_entries(context, (GOptionEntry[]){entry, {0}}, NULL);
    }
    int argc = (int)g_strv_length(argv);
    gboolean is_valid = g_option_context_parse(context, &argc, &argv, error);
    for (guint i = 0; is_valid && i < options->len; i++) {
        is_valid = values[i] == NULL || store(&table[i], values[i], error);
    }
    return is_valid;
}

/* Gives `rules` each option of the file that it lacks. */
static gboolean read_rules_file(char *path, EvoRulesOptions *rules, const MarsRules **hill,
                                GError **error)
{
    g_autofree char **words =
        evo_expand_option_files((char *[]){"", "-@", path, NULL}, hill, error);
    if (words == NULL) {
        return FALSE;
    }
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    g_autoptr(GArray) options = g_array_new(FALSE, FALSE, sizeof(EvoOption));
    add_rules(options, rules);
    g_autofree char *shown = mars_printable(path);
    if (!parse(context, options, words, error)) {
        g_prefix_error(error, "%s: ", shown);
        return FALSE;
    }
    if (words[1] != NULL) {
        g_autofree char *joined = g_strjoinv(" ", words + 1);
        g_autofree char *ignored = mars_printable(joined);
        fprintf(stderr, "%s: warning: only the rules are taken from this file, not '%s'\n", shown,
                ignored);
    }
    return TRUE;
}

static void fill_in(char **option, uint32_t usual, uint32_t preset)
{
    if (*option == NULL && usual != preset) {
        *option = evo_keep(g_strdup_printf("%u", usual));
    }
}

/* A file leaves out whatever is pMARS's default. Its header adds what pMARS has no flag for: the
 * hill's name, the ban on P-space, and the size of a melee. */
static void start_from(const MarsRules *hill, EvoRulesOptions *rules)
{
    const MarsRules usual = mars_rules_default();
    hill = hill != NULL && (rules->icws88 || !hill->icws88) ? hill : &usual;
    rules->rules = evo_keep(g_strdup(hill->name));
    fill_in(&rules->core_size, usual.core_size, hill->core_size);
    fill_in(&rules->cycles, usual.max_cycles, hill->max_cycles);
    fill_in(&rules->processes, usual.max_processes, hill->max_processes);
    fill_in(&rules->length, usual.max_length, hill->max_length);
}

/* "-@ FILE" for commands other than battle, whose other flags differ from pMARS's. They take only
 * the rules from it. The command line overrides the files, and a later file an earlier one. */
static gboolean read_rules_files(char **paths, EvoRulesOptions *rules, GError **error)
{
    const MarsRules *hill = NULL;
    for (guint i = g_strv_length(paths); i-- > 0;) {
        if (!read_rules_file(paths[i], rules, &hill, error)) {
            return FALSE;
        }
    }
    if (rules->rules == NULL) {
        start_from(hill, rules);
    }
    return TRUE;
}

/* GLib leaves "--" among the arguments when a later one starts with a dash. */
static void drop_separator(char **argv)
{
    while (*argv != NULL && !g_str_equal(*argv, "--")) {
        argv++;
    }
    for (; *argv != NULL; argv++) {
        argv[0] = argv[1];
    }
}

gboolean evo_options_parse(char **argv, const EvoUsage *usage, const EvoOption *own,
                           const EvoOption *shared, EvoRulesOptions *rules, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(usage->arguments);
    g_option_context_set_summary(context, usage->summary);
    g_autofree char *description = g_strdup_printf("Example:\n  %s\n", usage->example);
    g_option_context_set_description(context, description);
    g_autoptr(GArray) options = g_array_new(FALSE, FALSE, sizeof(EvoOption));
    append_table(options, own);
    append_table(options, shared);
    char **files = NULL;
    if (rules != NULL) {
        add_rules(options, rules);
        const EvoOption from_file = {
            "options", '@', "FILE",
            "Read the rules from a pMARS options file; battle reads all its options",
            .texts = &files};
        g_array_append_val(options, from_file);
    }
    g_autoptr(GError) cause = NULL;
    if (!parse(context, options, argv, &cause)) {
        return evo_fail(error, EVO_ERROR_USAGE, "%s; see '%s --help'", cause->message,
                        g_get_prgname());
    }
    if (files != NULL && !read_rules_files(files, rules, error)) {
        return FALSE;
    }
    drop_separator(argv);
    const guint count = g_strv_length(argv + 1);
    if (count < usage->least) {
        return evo_fail(error, EVO_ERROR_USAGE, "an argument is missing; see '%s --help'",
                        g_get_prgname());
    }
    return count <= usage->most ||
           evo_fail(error, EVO_ERROR_USAGE, "unexpected argument '%s'; see '%s --help'",
                    argv[usage->most + 1], g_get_prgname());
}
