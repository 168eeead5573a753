#include "evolver/cli/run-options.h"

#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/base/shell.h"
#include "evolver/cli/option-files.h"
#include "evolver/storage/settings-file.h"

typedef struct EvoSettingFlag {
    char *text;
    GStrv paths;
    gboolean on;
} Flag;

/* Help lists those of these that a command has first, after --rules. */
static const char *const COMMONEST[] = {"hill",    "holdout", "seeds",   "time",  "out",
                                        "output",  "vary",    "rewrite", "only",  "original",
                                        "threads", "gpu",     "seed",    "config"};

static char *command_line(char **argv)
{
    g_autoptr(GString) line = g_string_new("redbreed");
    for (int i = 0; argv[i] != NULL; i++) {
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

static EvoOption option_of(const EvoSetting *setting, const EvoSettings *defaults, Flag *flag)
{
    EvoOption option = {.name = evo_keep(evo_setting_key(setting)),
                        .letter = setting == evo_setting_find("output") ? 'o' : '\0',
                        .placeholder = setting->placeholder,
                        .help = evo_keep(help_of(setting, defaults))};
    if (setting->kind == EVO_SETTING_SWITCH) {
        option.on = &flag->on;
    } else if (setting->kind == EVO_SETTING_PATHS) {
        option.texts = &flag->paths;
    } else {
        option.text = &flag->text;
    }
    return option;
}

static void put_commonest_first(GArray *table)
{
    guint placed = 0;
    for (guint i = 0; i < G_N_ELEMENTS(COMMONEST); i++) {
        for (guint k = placed; k < table->len; k++) {
            const EvoOption option = g_array_index(table, EvoOption, k);
            if (g_str_equal(option.name, COMMONEST[i])) {
                g_array_insert_val(g_array_remove_index(table, k), placed++, option);
            }
        }
    }
    g_array_index(table, EvoOption, placed).heading = "Further options:";
}

gboolean evo_run_options_parse(EvoRunOptions *options, const EvoUsage *usage, char **argv,
                               GError **error)
{
    for (int i = 1; argv[i] != NULL && !g_str_equal(argv[i], "--"); i++) {
        g_autofree char *flag = g_strndup(argv[i], strcspn(argv[i], "="));
        if (g_str_has_prefix(flag, "--") && !evo_setting_check_not_removed(flag + 2, error)) {
            return FALSE;
        }
    }
    options->command = evo_keep(command_line(argv));
    guint count = 0;
    while (evo_setting_at(count) != NULL) {
        count++;
    }
    options->flags = evo_keep(g_new0(Flag, count));
    g_autoptr(GArray) table = g_array_new(TRUE, TRUE, sizeof(EvoOption));
    g_autoptr(EvoSettings) defaults = evo_settings_new();
    for (guint i = 0; i < count; i++) {
        const EvoSetting *setting = evo_setting_at(i);
        if (evo_setting_has_flag(setting) && (setting->scopes & options->scope) != 0) {
            const EvoOption option = option_of(setting, defaults, &options->flags[i]);
            g_array_append_val(table, option);
        }
    }
    char *gpu = NULL;
    const EvoOption others[] = {
        evo_gpu_option(&gpu),
        {"config", 0, "FILE", "Read settings from a key file; flags override it",
         .text = &options->config},
        {"set", 0, "NAME=VALUE", "Change a parameter of the search; may be repeated",
         .texts = &options->assignments},
        {"parameters", 0, NULL, "List the parameters with their values and meanings, and exit",
         .on = &options->lists_parameters},
    };
    /* Only evolve has the last. */
    g_array_append_vals(table, others, G_N_ELEMENTS(others) - (options->scope != EVO_FOR_EVOLVE));
    put_commonest_first(table);
    return evo_options_parse(argv, usage, (const EvoOption *)table->data, NULL,
                             options->scope != EVO_FOR_RESUME ? &options->rules : NULL, error) &&
           evo_gpu_choice_parse(gpu, &options->gpu, error);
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

/* Warns if options such as -s, given without --rules, leave some values to `fallback`. A user of
 * pMARS expects its defaults for those. */
static void warn_of_fallback(const EvoRulesOptions *options, const MarsRules *fallback)
{
    const gboolean complete = options->core_size != NULL && options->cycles != NULL &&
                              options->processes != NULL && options->length != NULL;
    MarsRules rules;
    if (options->rules == NULL && evo_rules_options_override(options) && !complete &&
        evo_rules_options_apply(options, fallback, &rules, NULL)) {
        g_autofree char *description = mars_rules_describe(&rules);
        fprintf(stderr,
                "warning: the rules that you did not set come from %s, which gives %s; add "
                "--rules 94 to start from pMARS's defaults instead\n",
                fallback->name, description);
    }
}

gboolean evo_run_options_apply(const EvoRunOptions *options, EvoSettings *settings, GError **error)
{
    if (options->config != NULL &&
        !evo_settings_load(settings, options->config, options->scope, error)) {
        return FALSE;
    }
    for (guint i = 0; evo_setting_at(i) != NULL; i++) {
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
        warn_of_fallback(&settings->rules, mars_rules_for_tag("nano"));
    }
    return TRUE;
}

void evo_print_parameters(const EvoSettings *settings)
{
    puts("# Change a parameter with --set NAME=VALUE, or edit this list and pass it to --config.");
    for (guint i = 0; evo_setting_at(i) != NULL; i++) {
        const EvoSetting *setting = evo_setting_at(i);
        if (!evo_setting_is_parameter(setting)) {
            continue;
        }
        if (evo_parameter_group(setting) != NULL) {
            printf("\n## %s\n", evo_parameter_group(setting));
        }
        g_autofree char *key = evo_setting_key(setting);
        g_autofree char *value = evo_settings_text(settings, setting);
        printf("\n# %s", setting->help);
        if (setting->most > 0) {
            printf(" (%.15g to %.15g)", setting->least, setting->most);
        }
        printf("\n%s = %s\n", key, value != NULL ? value : "none");
    }
}
