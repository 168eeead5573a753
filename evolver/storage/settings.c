#include "evolver/storage/settings.h"

#include <math.h>
#include <stddef.h>

#include "evolver/analysis/class.h"
#include "evolver/base/error.h"

enum {
    NEW_RUNS = EVO_FOR_EVOLVE | EVO_FOR_TUNE,
    BREEDING = EVO_FOR_EVOLVE | EVO_FOR_RESUME,
    ALL = EVO_FOR_EVOLVE | EVO_FOR_RESUME | EVO_FOR_TUNE,
    CHECKPOINT_SECONDS = 10,
    EVOLVE = EVO_FOR_EVOLVE,
    TUNE = EVO_FOR_TUNE,
};

#define MOST_SECONDS (3650 * 86400.0)
#define MOST_GENERATIONS 1e15

#define ROW(field, kind, ...)                                                                      \
    {                                                                                              \
#field, offsetof(EvoSettings, field), EVO_SETTING_##kind, __VA_ARGS__                      \
    }
#define RULES_ROW(field, kind)                                                                     \
    {#field, offsetof(EvoSettings, rules.field), EVO_SETTING_##kind, NEW_RUNS, 0, 0, NULL, NULL},
#define PARAMETER_ROW(field, kind, ...)                                                            \
    {#field, offsetof(EvoSettings, parameters.field), EVO_SETTING_##kind, __VA_ARGS__},
#define EVO_COUNT(field, fallback, least, most, help)                                              \
    PARAMETER_ROW(field, COUNT, ALL, least, most, "N", help)
#define EVO_NUMBER(field, fallback, least, most, help)                                             \
    PARAMETER_ROW(field, NUMBER, ALL, least, most, "X", help)
#define EVO_CHANCE(field, fallback, help) EVO_NUMBER(field, fallback, 0, 1, help)
#define EVO_CLASSES(field, help) PARAMETER_ROW(field, CLASSES, BREEDING, 0, 0, "CLASS,...", help)
#define EVO_GROUP(title)
#define EVO_SWITCH(field, command, help) PARAMETER_ROW(field, SWITCH, command, 0, 0, NULL, help)

static const EvoSetting table[] = {
#define EVO_RULE(field, ...) RULES_ROW(field, TEXT)
#include "evolver/base/rules-options.def"
    RULES_ROW(icws88, SWITCH)
        ROW(hill, PATHS, ALL, 0, 0, "PATH", "Opponents that fitness is measured against"),
    ROW(weights, PATH, ALL, 0, 0, "FILE", "How much each opponent of the hill counts"),
    ROW(task, PATH, NEW_RUNS, 0, 0, "FILE", "Breed a program for a task, and not a warrior"),
    ROW(holdout, PATHS, ALL, 0, 0, "PATH", "Opponents that are scored but never steer the search"),
    ROW(seeds, PATHS, BREEDING, 0, 0, "PATH", "Warriors to breed from"),
    ROW(blueprints, PATHS, BREEDING, 0, 0, "PATH", "Blueprints of your own to breed from"),
    ROW(learn_from, PATHS, BREEDING, 0, 0, "RUN", "Take in the designs and lines of another run"),
    ROW(no_blueprints, SWITCH, EVO_FOR_EVOLVE, 0, 0, NULL, "Leave out the built-in blueprints"),
    ROW(skip_bad, SWITCH, ALL, 0, 0, NULL, "Skip bad files in the hill and the holdout"),
    ROW(out, PATH, NEW_RUNS, 0, 0, "RUN", "The run's folder (default: a new one under results/)"),
    ROW(output, PATH, EVO_FOR_TUNE | EVO_FOR_RESUME, 0, 0, "FILE",
        "Where tuned source goes (default: standard output)"),
    ROW(vary, TEXT, EVO_FOR_TUNE, 0, 0, "NAME,...", "Vary only these EQUs, marks or numbers"),
    ROW(challenge, PATH, BREEDING, 0, 0, "DIR", "Challenge this local hill with each new champion"),
    ROW(time, DURATION, ALL, 0.001, MOST_SECONDS, "T", "Stop after this long: 90s, 10m, 2h or 3d"),
    ROW(generations, COUNT, ALL, 1, MOST_GENERATIONS, "N", "Stop when the run has N generations"),
    ROW(target, NUMBER, ALL, 0.001, 1000000, "SCORE", "Stop when the champion scores this much"),
    ROW(stall_time, DURATION, ALL, 0.001, MOST_SECONDS, "T",
        "Stop after this long without a new champion"),
    ROW(stall_generations, COUNT, ALL, 1, MOST_GENERATIONS, "N",
        "Stop after N generations without a new champion"),
    ROW(checkpoint_every, DURATION, ALL, 0.001, 30, "T", "Time between checkpoints"),
    ROW(report_every, DURATION, ALL, 0.001, MOST_SECONDS, "T",
        "Keep RUN/report.html up to date, writing it this often"),
    ROW(threads, COUNT, ALL, 1, 4096, "N", "Threads (default: one for each processor)"),
    ROW(seed, COUNT, NEW_RUNS, 0, INFINITY, "N", "Fixes every random choice (default: drawn)"),
#include "evolver/search/parameters.def"
};

/* For each parameter in turn, its name; and before the first of a group, the group's title. */
static const struct {
    const char *title;
    const char *field;
} outline[] = {
#define EVO_GROUP(title) {title, NULL},
#define EVO_COUNT(field, ...) {NULL, #field},
#define EVO_NUMBER EVO_COUNT
#define EVO_CHANCE EVO_COUNT
#define EVO_CLASSES EVO_COUNT
#define EVO_SWITCH EVO_COUNT
#include "evolver/search/parameters.def"
};

const EvoSetting *evo_setting_at(guint index)
{
    return index < G_N_ELEMENTS(table) ? &table[index] : NULL;
}

const EvoSetting *evo_setting_find(const char *key)
{
    g_autofree char *field = g_strdelimit(g_strdup(key), "-", '_');
    for (guint i = 0; i < G_N_ELEMENTS(table); i++) {
        if (g_str_equal(table[i].field, field)) {
            return &table[i];
        }
    }
    return NULL;
}

char *evo_setting_key(const EvoSetting *setting)
{
    return g_strdelimit(g_strdup(setting->field), "_", '-');
}

gboolean evo_setting_check_not_removed(const char *key, GError **error)
{
    static const char *const removed[] = {"islands",  "finalists", "epoch",       "hot",
                                          "cold",     "migration", "no_restarts", "fixed_weights",
                                          "strategy", NULL};
    g_autofree char *field = g_strdelimit(g_strdup(key), "-", '_');
    return !g_strv_contains(removed, field) ||
           evo_fail(error, EVO_ERROR_USAGE,
                    "'%s' has been removed with the search that it served; leave it out", key);
}

static guint edit_distance(const char *a, const char *b)
{
    const gsize length = strlen(b);
    g_autofree guint *row = g_new(guint, length + 1);
    for (guint j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (; *a != '\0'; a++) {
        guint diagonal = row[0]++;
        for (gsize j = 1; j <= length; j++) {
            const guint replaced = diagonal + (g_ascii_tolower(*a) != b[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

char *evo_setting_nearest_key(const char *unknown, gboolean parameters_only)
{
    g_autofree char *field = g_strdelimit(g_strdup(unknown), "-", '_');
    const EvoSetting *nearest = table;
    guint least = G_MAXUINT;
    for (guint i = 0; evo_setting_at(i) != NULL; i++) {
        const guint distance = edit_distance(field, evo_setting_at(i)->field);
        if (distance < least && (!parameters_only || evo_setting_is_parameter(evo_setting_at(i)))) {
            least = distance;
            nearest = evo_setting_at(i);
        }
    }
    return evo_setting_key(nearest);
}

gboolean evo_setting_is_parameter(const EvoSetting *setting)
{
    return setting->offset >= offsetof(EvoSettings, parameters);
}

const char *evo_parameter_group(const EvoSetting *setting)
{
    for (guint i = 1; i < G_N_ELEMENTS(outline); i++) {
        if (g_strcmp0(outline[i].field, setting->field) == 0) {
            return outline[i - 1].title;
        }
    }
    return NULL;
}

gboolean evo_setting_has_flag(const EvoSetting *setting)
{
    if (!evo_setting_is_parameter(setting)) {
        return setting->help != NULL;
    }
    for (guint i = 1; outline[i].title == NULL; i++) {
        if (g_str_equal(outline[i].field, setting->field)) {
            return TRUE;
        }
    }
    return FALSE;
}

const char *evo_scope_name(EvoScope scope)
{
    if (scope == EVO_FOR_EVOLVE) {
        return "evolve";
    }
    return scope == EVO_FOR_RESUME ? "resume" : "tune";
}

EvoSettings *evo_settings_new(void)
{
    EvoSettings *settings = g_new0(EvoSettings, 1);
    settings->checkpoint_every = CHECKPOINT_SECONDS;
    settings->parameters = evo_default_parameters;
    settings->given = g_hash_table_new(NULL, NULL);
    return settings;
}

void evo_settings_free(EvoSettings *settings)
{
    for (guint i = 0; i < G_N_ELEMENTS(table); i++) {
        if (table[i].kind == EVO_SETTING_TEXT || table[i].kind == EVO_SETTING_PATH) {
            g_free(G_STRUCT_MEMBER(char *, settings, table[i].offset));
        } else if (table[i].kind == EVO_SETTING_PATHS) {
            g_strfreev(G_STRUCT_MEMBER(GStrv, settings, table[i].offset));
        }
    }
    g_hash_table_unref(settings->given);
    g_free(settings);
}

static gboolean read_count(const EvoSetting *setting, const char *text, uint64_t *value,
                           GError **error)
{
    const guint64 least = (guint64)setting->least;
    const guint64 most = setting->most < 0x1p64 ? (guint64)setting->most : G_MAXUINT64;
    guint64 count = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &count, NULL)) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "needs a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT,
                        least, most);
    }
    *value = count;
    return TRUE;
}

static gboolean within(const EvoSetting *setting, double value)
{
    return value >= setting->least && value <= setting->most;
}

/* Of a parameter that is a number. */
static double default_of(const EvoSetting *setting)
{
    return G_STRUCT_MEMBER(const double, &evo_default_parameters,
                           setting->offset - offsetof(EvoSettings, parameters));
}

static gboolean may_be_lifted(const EvoSetting *setting)
{
    return evo_setting_is_parameter(setting) && !within(setting, default_of(setting));
}

static gboolean read_number(const EvoSetting *setting, const char *text, double *value,
                            GError **error)
{
    char *end = NULL;
    const double number = g_ascii_strtod(text, &end);
    if (may_be_lifted(setting) && g_str_equal(text, "none")) {
        *value = default_of(setting);
        return TRUE;
    }
    if (end == text || *end != '\0' || !within(setting, number)) {
        return evo_fail(error, EVO_ERROR_USAGE, "needs %sa number from %.15g to %.15g",
                        may_be_lifted(setting) ? "'none', or " : "", setting->least, setting->most);
    }
    *value = number;
    return TRUE;
}

/* The seconds in "90", "1.5h" or "1h30m"; NAN for anything else. */
static double seconds_in(const char *text)
{
    static const char units[] = "smhdw";
    static const double sizes[] = {1, 60, 3600, 86400, 604800};
    double total = 0;
    for (const char *rest = text; *rest != '\0';) {
        const char *digits_end = rest + strspn(rest, "0123456789.");
        char *end = NULL;
        const double number = g_ascii_strtod(rest, &end);
        if (end == rest || end != digits_end) {
            return NAN;
        }
        if (*end == '\0') {
            return rest == text ? number : NAN;
        }
        const char *unit = strchr(units, g_ascii_tolower(*end));
        if (unit == NULL) {
            return NAN;
        }
        total += number * sizes[unit - units];
        rest = end + 1;
    }
    return total;
}

static gboolean read_duration(const EvoSetting *setting, const char *text, double *value,
                              GError **error)
{
    const double seconds = seconds_in(text);
    if (within(setting, seconds)) {
        *value = seconds;
        return TRUE;
    }
    if (setting->most < MOST_SECONDS) {
        return evo_fail(error, EVO_ERROR_USAGE, "needs a time from %gs to %gs", setting->least,
                        setting->most);
    }
    return evo_fail(error, EVO_ERROR_USAGE, "needs a time such as 90s, 10m, 1h30m or 3d");
}

static gboolean read_switch(const char *text, gboolean *value, GError **error)
{
    static const char *const yes[] = {"true", "yes", "on", "1", NULL};
    static const char *const no[] = {"false", "no", "off", "0", NULL};
    g_autofree char *word = g_ascii_strdown(text, -1);
    *value = g_strv_contains(yes, word);
    return *value || g_strv_contains(no, word) ||
           evo_fail(error, EVO_ERROR_USAGE, "needs true or false");
}

static gboolean read_classes(const char *text, guint *value, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(text, ",/ ", -1);
    *value = 0;
    gboolean is_known = *text != '\0';
    for (GStrv word = words; *word != NULL; word++) {
        EvoClass class = {.parts = 1};
        while (class.parts <= EVO_CLASS_IMP &&
               g_ascii_strcasecmp(*word, evo_class_name(&class)) != 0) {
            class.parts <<= 1;
        }
        *value |= class.parts <= EVO_CLASS_IMP ? class.parts : 0;
        is_known &= class.parts <= EVO_CLASS_IMP || **word == '\0';
    }
    return (is_known && *value != 0) || g_str_equal(text, "any") ||
           evo_fail(error, EVO_ERROR_USAGE,
                    "needs 'any', or some of paper, stone, scanner, one-shot, vampire, clear and "
                    "imp with commas between");
}

static gboolean read_text(const char *text, char **value, GError **error)
{
    if (*text == '\0') {
        return evo_fail(error, EVO_ERROR_USAGE, "needs a value");
    }
    char *copy = g_strdup(text);
    g_free(*value);
    *value = copy;
    return TRUE;
}

gboolean evo_settings_set(EvoSettings *settings, const EvoSetting *setting, const char *text,
                          GError **error)
{
    g_assert(setting->kind != EVO_SETTING_PATHS);
    gpointer field = G_STRUCT_MEMBER_P(settings, setting->offset);
    g_hash_table_add(settings->given, (gpointer)setting);
    switch (setting->kind) {
    case EVO_SETTING_COUNT:
        return read_count(setting, text, field, error);
    case EVO_SETTING_NUMBER:
        return read_number(setting, text, field, error);
    case EVO_SETTING_DURATION:
        return read_duration(setting, text, field, error);
    case EVO_SETTING_SWITCH:
        return read_switch(text, field, error);
    case EVO_SETTING_CLASSES:
        return read_classes(text, field, error);
    default:
        return read_text(text, field, error);
    }
}

void evo_settings_set_paths(EvoSettings *settings, const EvoSetting *setting,
                            const char *const *paths)
{
    GStrv *field = G_STRUCT_MEMBER_P(settings, setting->offset);
    GStrv copy = paths != NULL && paths[0] != NULL ? g_strdupv((GStrv)paths) : NULL;
    g_strfreev(*field);
    *field = copy;
    g_hash_table_add(settings->given, (gpointer)setting);
}

gboolean evo_settings_given(const EvoSettings *settings, const char *key)
{
    return g_hash_table_contains(settings->given, evo_setting_find(key));
}

/* Short where that reads back as the same number, since a run's course depends on every bit. */
static char *number_text(double number, const char *unit)
{
    g_autofree char *brief = g_strdup_printf("%.15g", number);
    return g_ascii_strtod(brief, NULL) == number ? g_strconcat(brief, unit, NULL)
                                                 : g_strdup_printf("%.17g%s", number, unit);
}

char *evo_settings_text(const EvoSettings *settings, const EvoSetting *setting)
{
    g_assert(setting->kind != EVO_SETTING_PATHS);
    gconstpointer field = G_STRUCT_MEMBER_P(settings, setting->offset);
    switch (setting->kind) {
    case EVO_SETTING_COUNT: {
        const guint64 count = *(const uint64_t *)field;
        return (double)count < setting->least ? NULL : g_strdup_printf("%" G_GUINT64_FORMAT, count);
    }
    case EVO_SETTING_NUMBER:
    case EVO_SETTING_DURATION: {
        const double number = *(const double *)field;
        const char *unit = setting->kind == EVO_SETTING_DURATION ? "s" : "";
        return number < setting->least ? NULL : number_text(number, unit);
    }
    case EVO_SETTING_CLASSES: {
        const EvoClass class = {.parts = *(const guint *)field};
        return g_strdelimit(g_strdup(class.parts != 0 ? evo_class_name(&class) : "any"), "/", ',');
    }
    case EVO_SETTING_SWITCH:
        return g_strdup(*(const gboolean *)field ? "true" : "false");
    default:
        return g_strdup(*(char *const *)field);
    }
}
