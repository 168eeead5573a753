/* Everything that can be set for a run. One table gives the flags, the keys of a settings file and
 * the settings that a run keeps. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/rules-options.h"
#include "evolver/search/problem.h"

/* Owns its strings. Unless it has a default, a setting that was not given is 0 or NULL. */
typedef struct {
    EvoRulesOptions rules;
    GStrv hill;
    char *weights;
    char *task;
    GStrv holdout;
    GStrv seeds;
    GStrv blueprints;
    GStrv learn_from;
    gboolean no_blueprints;
    gboolean skip_bad;
    char *out;
    char *output;
    char *vary;
    char *challenge;
    double time; /* seconds, as are all durations */
    uint64_t generations;
    double target;
    double stall_time;
    uint64_t stall_generations;
    double checkpoint_every;
    double report_every;
    uint64_t threads;
    uint64_t seed;
    EvoParameters parameters;
    GHashTable *given; /* the EvoSetting of each that was set */
} EvoSettings;

typedef enum {
    EVO_SETTING_COUNT,
    EVO_SETTING_NUMBER,
    EVO_SETTING_DURATION,
    EVO_SETTING_SWITCH,
    EVO_SETTING_TEXT,
    EVO_SETTING_CLASSES,
    EVO_SETTING_PATH,
    EVO_SETTING_PATHS,
} EvoSettingKind;

/* The commands that take a setting. */
typedef enum { EVO_FOR_EVOLVE = 1, EVO_FOR_RESUME = 2, EVO_FOR_TUNE = 4 } EvoScope;

typedef struct {
    const char *field; /* the key has '-' for each '_' */
    gsize offset;      /* in EvoSettings */
    EvoSettingKind kind;
    guint scopes;
    double least;
    double most;
    const char *placeholder;
    const char *help; /* NULL for the rules, whose flags all commands share */
} EvoSetting;

/* The settings in turn, then NULL. */
const EvoSetting *evo_setting_at(guint index);

/* Takes a key with '-' or '_'. NULL if there is no such setting. */
const EvoSetting *evo_setting_find(const char *key);

/* The caller frees it. */
char *evo_setting_key(const EvoSetting *setting);

/* Fails if an earlier release had this key, and this one has nothing in its place. */
gboolean evo_setting_check_not_removed(const char *key, GError **error);

/* The key that is spelt most like `unknown`. The caller frees it. */
char *evo_setting_nearest_key(const char *unknown, gboolean parameters_only);

/* Whether it shapes the search, so that --set takes it. */
gboolean evo_setting_is_parameter(const EvoSetting *setting);

/* The title of the group that a parameter is the first of; otherwise NULL. */
const char *evo_parameter_group(const EvoSetting *setting);

/* Whether it has a flag of its name, other than one of the rules' flags that all commands share. */
gboolean evo_setting_has_flag(const EvoSetting *setting);

/* The name of a scope's command, which is also its group in a settings file. */
const char *evo_scope_name(EvoScope scope);

/* All defaults. */
EvoSettings *evo_settings_new(void);
void evo_settings_free(EvoSettings *settings);

/* Reads a value for any kind but a list of paths. The error goes on from the setting's name:
 * "needs a number ...". */
gboolean evo_settings_set(EvoSettings *settings, const EvoSetting *setting, const char *text,
                          GError **error);
void evo_settings_set_paths(EvoSettings *settings, const EvoSetting *setting,
                            const char *const *paths);
gboolean evo_settings_given(const EvoSettings *settings, const char *key);

/* The value as a settings file would give it, or NULL if it has none. Not for lists of paths. */
char *evo_settings_text(const EvoSettings *settings, const EvoSetting *setting);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoSettings, evo_settings_free)
