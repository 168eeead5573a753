#include "evolver/cli/run-options.h"

#include "evolver/base/error.h"
#include "evolver/base/shell.h"
#include "evolver/cli/options.h"
#include "evolver/cli/rules-choice.h"
#include "evolver/storage/settings-file.h"

/* What was typed for one setting. */
typedef struct {
    char *text;
    GStrv paths;
    gboolean on;
} Flag;

struct EvoRunOptions {
    EvoScope scope;
    char *command;
    char *config;
    char *gpu_text;
    EvoGpuChoice gpu;
    GStrv assignments; /* of --set */
    gboolean lists_parameters;
    EvoRulesOptions rules;
    guint count;
    Flag *flags; /* one for each setting */
};

static char *command_line(int argc, char **argv)
{
    g_autoptr(GString) line = g_string_new("redbreed");
    for (int i = 0; i < argc; i++) {
        g_autofree char *word = evo_shell_word(argv[i]);
        g_string_append_printf(line, " %s", word);
    }
    return g_utf8_make_valid(line->str, -1);
}

static char *help_of(const EvoSetting *setting, const EvoSettings *defaults)
{
    const gboolean shown = setting->kind == EVO_SETTING_COUNT ||
                           setting->kind == EVO_SETTING_NUMBER ||
                           setting->kind == EVO_SETTING_DURATION;
    g_autofree char *value = shown ? evo_settings_text(defaults, setting) : NULL;
    return value != NULL && strstr(setting->help, "default") == NULL
               ? g_strdup_printf("%s (default: %s)", setting->help, value)
               : g_strdup(setting->help);
}

static GOptionEntry entry_of(const EvoSetting *setting, Flag *flag)
{
    GOptionEntry entry = {.arg_description = setting->placeholder};
    if (setting->kind == EVO_SETTING_SWITCH) {
        entry.arg = G_OPTION_ARG_NONE;
        entry.arg_data = &flag->on;
    } else if (setting->kind == EVO_SETTING_PATHS) {
        entry.arg = G_OPTION_ARG_FILENAME_ARRAY;
        entry.arg_data = &flag->paths;
    } else {
        entry.arg = G_OPTION_ARG_FILENAME; /* the bytes as typed, in any locale */
        entry.arg_data = &flag->text;
    }
    entry.short_name = setting == evo_setting_find("output") ? 'o' : '\0';
    return entry;
}

static int place_in_help(const GOptionEntry *entry)
{
    static const char *const commonest[] = {
        "hill",       "holdout", "time",     "out",       "output",     "vary",    "seeds",
        "blueprints", "only",    "original", "tie-value", "learn-from", "threads", "config"};
    guint place = 0;
    while (place < G_N_ELEMENTS(commonest) && !g_str_equal(commonest[place], entry->long_name)) {
        place++;
    }
    return (int)place;
}

static int commonest_first(gconstpointer a, gconstpointer b)
{
    return place_in_help(a) - place_in_help(b);
}

/* The entries point into `strings`. */
static GArray *make_entries(EvoRunOptions *options, GPtrArray *strings)
{
    GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    const GOptionEntry config = {.long_name = "config",
                                 .arg = G_OPTION_ARG_FILENAME,
                                 .arg_data = &options->config,
                                 .description = "Read settings from a key file; flags override it",
                                 .arg_description = "FILE"};
    g_array_append_val(entries, config);
    g_autoptr(EvoSettings) defaults = evo_settings_new();
    for (guint i = 0; i < options->count; i++) {
        const EvoSetting *setting = evo_setting_at(i);
        if (evo_setting_has_flag(setting) && (setting->scopes & options->scope) != 0) {
            GOptionEntry entry = entry_of(setting, &options->flags[i]);
            g_ptr_array_add(strings, evo_setting_key(setting));
            entry.long_name = strings->pdata[strings->len - 1];
            g_ptr_array_add(strings, help_of(setting, defaults));
            entry.description = strings->pdata[strings->len - 1];
            g_array_append_val(entries, entry);
        }
    }
    const GOptionEntry gpu = EVO_GPU_OPTION(&options->gpu_text);
    g_array_append_val(entries, gpu);
    const GOptionEntry for_parameters[] = {
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->assignments,
         "Change a parameter of the search; may be repeated", "NAME=VALUE"},
        {"parameters", 0, 0, G_OPTION_ARG_NONE, &options->lists_parameters,
         "List the parameters with their values and meanings, and exit", NULL},
    };
    g_array_append_vals(entries, for_parameters, options->scope == EVO_FOR_EVOLVE ? 2 : 1);
    g_array_sort(entries, commonest_first);
    return entries;
}

EvoRunOptions *evo_run_options_parse(const EvoRunCommand *command, int argc, char **argv,
                                     GError **error)
{
    for (int i = 1; i < argc && !g_str_equal(argv[i], "--"); i++) {
        g_autofree char *flag = g_strndup(argv[i], strcspn(argv[i], "="));
        if (g_str_has_prefix(flag, "--") && !evo_setting_check_not_removed(flag + 2, error)) {
            return NULL;
        }
    }
    g_autoptr(EvoRunOptions) options = g_new0(EvoRunOptions, 1);
    options->scope = command->scope;
    options->command = command_line(argc, argv);
    while (evo_setting_at(options->count) != NULL) {
        options->count++;
    }
    options->flags = g_new0(Flag, options->count);
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) entries = make_entries(options, strings);
    g_autoptr(GOptionContext) context =
        evo_options_new(command->usage, command->summary, command->example,
                        &g_array_index(entries, GOptionEntry, 0),
                        command->scope != EVO_FOR_RESUME ? &options->rules : NULL);
    return evo_options_parse(context, &argc, &argv, command->arguments, command->arguments,
                             error) &&
                   evo_gpu_choice_parse(options->gpu_text, &options->gpu, error)
               ? g_steal_pointer(&options)
               : NULL;
}

void evo_run_options_free(EvoRunOptions *options)
{
    for (guint i = 0; i < options->count; i++) {
        g_free(options->flags[i].text);
        g_strfreev(options->flags[i].paths);
    }
    g_free(options->flags);
    evo_rules_options_clear(&options->rules);
    g_strfreev(options->assignments);
    g_free(options->config);
    g_free(options->gpu_text);
    g_free(options->command);
    g_free(options);
}

const char *evo_run_options_command(const EvoRunOptions *options)
{
    return options->command;
}

const EvoGpuChoice *evo_run_options_gpu(const EvoRunOptions *options)
{
    return &options->gpu;
}

gboolean evo_run_options_asks_for_parameters(const EvoRunOptions *options)
{
    return options->lists_parameters;
}

static gboolean apply_assignment(EvoSettings *settings, EvoScope scope, const char *assignment,
                                 GError **error)
{
    g_auto(GStrv) sides = g_strsplit(assignment, "=", 2);
    if (g_strv_length(sides) < 2) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--set needs NAME=VALUE, not '%s'; 'redbreed evolve --parameters' lists "
                        "the names",
                        assignment);
    }
    const char *name = g_strstrip(sides[0]);
    const char *value = g_strstrip(sides[1]);
    const EvoSetting *setting = evo_setting_find(name);
    if (!evo_setting_check_not_removed(name, error)) {
        return FALSE;
    }
    if (setting == NULL || !evo_setting_is_parameter(setting)) {
        g_autofree char *nearest = evo_setting_nearest_key(name, TRUE);
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--set: '%s' is not a parameter; did you mean '%s'? 'redbreed evolve "
                        "--parameters' lists them",
                        name, nearest);
    }
    if ((setting->scopes & scope) == 0) {
        return evo_fail(error, EVO_ERROR_USAGE, "--set: %s does not take '%s'; leave it out",
                        evo_scope_name(scope), name);
    }
    g_autoptr(GError) cause = NULL;
    return evo_settings_set(settings, setting, value, &cause) ||
           evo_fail(error, EVO_ERROR_USAGE, "--set: %s %s, not '%s'", name, cause->message, value);
}

static gboolean apply_text(EvoSettings *settings, const EvoSetting *setting, const char *text,
                           GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (text == NULL || evo_settings_set(settings, setting, text, &cause)) {
        return TRUE;
    }
    g_autofree char *key = evo_setting_key(setting);
    return evo_fail(error, EVO_ERROR_USAGE, "--%s %s, not '%s'", key, cause->message, text);
}

gboolean evo_run_options_apply(const EvoRunOptions *options, EvoSettings *settings, GError **error)
{
    if (options->config != NULL &&
        !evo_settings_load(settings, options->config, options->scope, error)) {
        return FALSE;
    }
    for (guint i = 0; i < options->count; i++) {
        const Flag *flag = &options->flags[i];
        if (flag->paths != NULL) {
            evo_settings_set_paths(settings, evo_setting_at(i), (const char *const *)flag->paths);
        }
        if (!apply_text(settings, evo_setting_at(i), flag->on ? "true" : flag->text, error)) {
            return FALSE;
        }
    }
    for (GStrv each = options->assignments; each != NULL && *each != NULL; each++) {
        if (!apply_assignment(settings, options->scope, *each, error)) {
            return FALSE;
        }
    }
    evo_rules_options_merge(&settings->rules, &options->rules);
    /* With no warriors or hill to take them from, the rules start from nano. */
    if (options->scope == EVO_FOR_EVOLVE && settings->hill == NULL && settings->holdout == NULL &&
        settings->seeds == NULL && settings->challenge == NULL && settings->task == NULL) {
        evo_rules_options_warn_of_fallback(&settings->rules, mars_rules_for_tag("nano"));
    }
    return TRUE;
}
