#include "evolver/run/inputs.h"

#include "evolver/base/error.h"
#include "evolver/collection/collection.h"
#include "evolver/evaluation/cases.h"
#include "evolver/export/privacy.h"
#include "evolver/run/builtin-hill.h"
#include "evolver/run/learning.h"
#include "evolver/run/prior.h"
#include "evolver/tuning/selection.h"
#include "evolver/tuning/tuning.h"
#include "mars/text.h"

enum { MOST_SOURCE_BYTES = 1 << 20 };

static gboolean same_weights(const GArray *a, const GArray *b)
{
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->data, b->data, a->len * sizeof(double)) == 0);
}

static gboolean same_warriors(const GPtrArray *a, const GPtrArray *b)
{
    for (guint i = 0; i < a->len && a->len == b->len; i++) {
        if (!mars_warrior_same_code(a->pdata[i], b->pdata[i])) {
            return FALSE;
        }
    }
    return a->len == b->len;
}

static void note_change(GString *changes, const char *what, guint count, const char *noun)
{
    g_string_append_printf(changes, "%s%s %u %s%s", changes->len > 0 ? ", " : "", what, count, noun,
                           count == 1 ? "" : "s");
}

typedef struct {
    const EvoSettings *settings;
    const MarsRules *rules;
    GPtrArray *warnings;
    GString *changes;
} Reading;

/* `weights` is NULL for opponents that have none. */
static gboolean replace_opponents(const Reading *reading, const char *role, GStrv paths,
                                  GPtrArray **opponents, GArray **weights, GError **error)
{
    const EvoSettings *settings = reading->settings;
    if (!evo_settings_given(settings, role) || paths == NULL) {
        return TRUE;
    }
    g_autoptr(GPtrArray) loaded = evo_collection_load(
        (const char *const *)paths, reading->rules, role,
        settings->skip_bad ? EVO_BAD_FILES_SKIP : EVO_BAD_FILES_FAIL, reading->warnings, error);
    if (loaded == NULL) {
        return FALSE;
    }
    const gboolean is_weighted = weights != NULL && evo_settings_given(settings, "weights");
    g_autoptr(GArray) given = is_weighted ? evo_weights_apply(settings->weights, loaded, error)
                                          : g_array_new(FALSE, FALSE, sizeof(double));
    if (given == NULL) {
        return FALSE;
    }
    if (same_warriors(loaded, *opponents) && (weights == NULL || same_weights(given, *weights))) {
        return TRUE;
    }
    g_autofree char *what = g_strconcat(role, " replaced by", NULL);
    note_change(reading->changes, what, loaded->len, "warrior");
    g_ptr_array_unref(*opponents);
    *opponents = g_steal_pointer(&loaded);
    if (weights != NULL) {
        if (is_weighted || (*weights)->len > 0) {
            g_string_append(reading->changes, is_weighted ? " with weights" : " without weights");
        }
        g_array_unref(*weights);
        *weights = g_steal_pointer(&given);
    }
    return TRUE;
}

/* The settings that a run prints give every parameter, also those that are at their defaults. */
static gboolean is_asked_for(const EvoSettings *settings, const char *key)
{
    const EvoSetting *setting = evo_setting_find(key);
    if (!evo_setting_is_parameter(setting)) {
        return evo_settings_given(settings, key);
    }
    g_autoptr(EvoSettings) defaults = evo_settings_new();
    g_autofree char *usual = evo_settings_text(defaults, setting);
    g_autofree char *value = evo_settings_text(settings, setting);
    return g_strcmp0(usual, value) != 0;
}

static gboolean check_combination(const EvoProblem *problem, const EvoSettings *settings,
                                  GError **error)
{
    static const char *const for_battles[] = {"hill",      "holdout",    "weights",
                                              "challenge", "blueprints", "only",
                                              "original",  "tie-value",  "learn-from"};
    for (guint i = 0; problem->task != NULL && i < G_N_ELEMENTS(for_battles); i++) {
        if (is_asked_for(settings, for_battles[i])) {
            return evo_fail(error, EVO_ERROR_USAGE,
                            "'%s' is for battles, and a task has none; leave it out",
                            for_battles[i]);
        }
    }
    if (problem->rules.warriors > 2 && is_asked_for(settings, "tie-value")) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--tie-value is for duels, since a melee's points depend on how many "
                        "survive; leave it out, or change --formula");
    }
    return !evo_settings_given(settings, "weights") || evo_settings_given(settings, "hill") ||
           evo_fail(error, EVO_ERROR_USAGE, "--weights names files of the hill; give --hill too");
}

static char *text_to_keep(const EvoFinding *seed)
{
    /* A listing has no labels or comments to keep. */
    g_autoptr(GBytes) text = g_bytes_new(seed->text, seed->is_listing ? 0 : strlen(seed->text));
    g_autoptr(GBytes) kept = evo_source_withhold(text);
    gsize size = 0;
    const char *data = g_bytes_get_data(kept, &size);
    return g_strndup(size > 0 ? data : "", size);
}

static gboolean add_seeds(const Reading *reading, EvoProblem *problem, GError **error)
{
    if (!evo_settings_given(reading->settings, "seeds") || reading->settings->seeds == NULL) {
        return TRUE;
    }
    g_autoptr(GPtrArray) loaded =
        evo_collection_read((const char *const *)reading->settings->seeds, reading->rules, "seeds",
                            EVO_BAD_FILES_SKIP, reading->warnings, error);
    if (loaded == NULL) {
        return FALSE;
    }
    GPtrArray *seeds = problem->seeds;
    const guint before = seeds->len;
    g_autoptr(GHashTable) known = evo_code_table_new(NULL, NULL);
    for (guint i = 0; i < before; i++) {
        g_hash_table_add(known, seeds->pdata[i]);
    }
    for (guint i = 0; i < loaded->len; i++) {
        const EvoFinding *finding = loaded->pdata[i];
        if (g_hash_table_add(known, finding->warrior)) {
            g_ptr_array_add(seeds, mars_warrior_ref(finding->warrior));
            g_ptr_array_add(problem->seed_texts, text_to_keep(finding));
        }
    }
    if (seeds->len > before) {
        note_change(reading->changes, "seeds joined by", seeds->len - before, "warrior");
    }
    return TRUE;
}

static void warn_of_overlap(const EvoProblem *problem, GPtrArray *warnings)
{
    g_autoptr(GHashTable) members = evo_code_table_new(NULL, NULL);
    for (guint i = 0; i < problem->hill->len; i++) {
        g_hash_table_add(members, problem->hill->pdata[i]);
    }
    guint shared = 0;
    for (guint i = 0; i < problem->holdout->len; i++) {
        shared += g_hash_table_contains(members, problem->holdout->pdata[i]);
    }
    if (shared > 0) {
        g_ptr_array_add(
            warnings,
            g_strdup_printf("warning: the hill also holds %u of the holdout's %u warriors, so the "
                            "holdout's score will be too high; take them out of one",
                            shared, problem->holdout->len));
    }
}

static gboolean read_warriors(const Reading *reading, EvoProblem *problem, GError **error)
{
    const EvoSettings *settings = reading->settings;
    if (!check_combination(problem, settings, error) ||
        !replace_opponents(reading, "hill", settings->hill, &problem->hill, &problem->weights,
                           error) ||
        !replace_opponents(reading, "holdout", settings->holdout, &problem->holdout, NULL, error) ||
        !add_seeds(reading, problem, error)) {
        return FALSE;
    }
    if (reading->changes->len > 0) {
        warn_of_overlap(problem, reading->warnings);
    }
    return TRUE;
}

static GVariant *read_source(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) bytes = mars_read_file(path, MOST_SOURCE_BYTES, &cause);
    if (bytes == NULL) {
        evo_fail(error, EVO_ERROR_INPUT, "%s", cause->message);
        return NULL;
    }
    g_autofree char *name = g_filename_display_name(path);
    GVariant *entry = g_variant_new(
        "(s@ay)", name, g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE));
    return g_variant_ref_sink(g_variant_new_array(NULL, &entry, 1));
}

static gboolean has_text(GVariant *blueprints, GBytes *text)
{
    gboolean is_there = FALSE;
    for (gsize i = 0; i < g_variant_n_children(blueprints) && !is_there; i++) {
        g_autoptr(GVariant) known = NULL;
        g_variant_get_child(blueprints, i, "(&s@ay)", NULL, &known);
        g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(known);
        is_there = g_bytes_equal(bytes, text);
    }
    return is_there;
}

/* Appends those that the problem lacks, without their private comments, and returns how many.
 * Recipes refer to the run's blueprints, so none of those is ever replaced. */
static guint join_blueprints(EvoProblem *problem, GVariant *given)
{
    g_autoptr(GVariant) known = problem->blueprints;
    GVariantBuilder all;
    g_variant_builder_init(&all, G_VARIANT_TYPE(EVO_BLUEPRINTS_TYPE));
    for (gsize i = 0; i < g_variant_n_children(known); i++) {
        g_autoptr(GVariant) blueprint = g_variant_get_child_value(known, i);
        g_variant_builder_add_value(&all, blueprint);
    }
    for (gsize i = 0; i < g_variant_n_children(given); i++) {
        const char *name = NULL;
        g_autoptr(GVariant) text = NULL;
        g_variant_get_child(given, i, "(&s@ay)", &name, &text);
        g_autoptr(GBytes) whole = g_variant_get_data_as_bytes(text);
        g_autoptr(GBytes) rest = evo_source_withhold(whole);
        if (!has_text(known, rest)) {
            g_variant_builder_add(&all, "(s@ay)", name,
                                  g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, rest, TRUE));
        }
    }
    problem->blueprints = g_variant_ref_sink(g_variant_builder_end(&all));
    return g_variant_n_children(problem->blueprints) - g_variant_n_children(known);
}

/* The blueprints' faults should show before anything is stored. */
static gboolean check_library(const EvoProblem *problem, GPtrArray *warnings, GError **error)
{
    g_autoptr(EvoLibrary) library = evo_problem_library(problem, error);
    if (library == NULL) {
        return FALSE;
    }
    g_ptr_array_extend_and_steal(warnings, evo_library_warnings(library));
    if (problem->tuning && problem->task == NULL) {
        g_ptr_array_add(warnings, evo_library_describe_tuning(library));
    }
    return TRUE;
}

static gboolean read_blueprints(EvoProblem *problem, const EvoSettings *settings,
                                const char *source, GPtrArray *warnings, GError **error)
{
    const gboolean built_in =
        problem->task == NULL && !settings->no_blueprints && !settings->parameters.from_scratch;
    g_autoptr(GVariant) blueprints =
        source != NULL
            ? read_source(source, error)
            : evo_blueprints_read(built_in, (const char *const *)settings->blueprints, error);
    if (blueprints == NULL) {
        return FALSE;
    }
    join_blueprints(problem, blueprints);
    if (source != NULL && settings->vary != NULL) {
        if (evo_problem_may_rewrite(problem)) {
            return evo_fail(error, EVO_ERROR_USAGE,
                            "--rewrite and --task change any line, so --vary cannot hold the rest; "
                            "leave one out");
        }
        g_autoptr(GVariant) alone = problem->blueprints;
        problem->blueprints = evo_blueprints_add_selection(alone, settings->vary);
    }
    return check_library(problem, warnings, error);
}

static gboolean add_blueprints(const Reading *reading, EvoProblem *problem, GError **error)
{
    if (!evo_settings_given(reading->settings, "blueprints")) {
        return TRUE;
    }
    g_autoptr(GVariant) given =
        evo_blueprints_read(FALSE, (const char *const *)reading->settings->blueprints, error);
    if (given == NULL) {
        return FALSE;
    }
    const guint added = join_blueprints(problem, given);
    if (added > 0) {
        note_change(reading->changes, "blueprints joined by", added, "file");
    }
    return check_library(problem, reading->warnings, error);
}

static gboolean learn(const Reading *reading, const EvoLearner *learner, GError **error)
{
    const GPtrArray *seeds = learner->problem->seeds;
    GStrv runs =
        evo_settings_given(reading->settings, "learn-from") ? reading->settings->learn_from : NULL;
    for (; runs != NULL && *runs != NULL; runs++) {
        const guint seeds_before = seeds->len;
        guint lines = 0;
        if (!evo_learn_from(learner, *runs, &lines, error)) {
            return FALSE;
        }
        if (lines > 0) {
            /* The report shows the change, and should not show this machine's folders. */
            g_autofree char *name = g_filename_display_basename(*runs);
            g_autofree char *what = g_strdup_printf("learnt from %s its", name);
            note_change(reading->changes, what, lines, "line");
        }
        if (seeds->len > seeds_before) {
            note_change(reading->changes, "seeds joined by", seeds->len - seeds_before, "warrior");
        }
    }
    return TRUE;
}

static gboolean check_originality(const EvoProblem *problem, GError **error)
{
    if (!problem->parameters.original || problem->seeds->len == 0) {
        return TRUE;
    }
    g_autoptr(EvoLibrary) library = evo_problem_library(problem, error);
    return library != NULL &&
           (!evo_library_is_empty(library) ||
            evo_fail(error, EVO_ERROR_USAGE,
                     "--original needs a blueprint of a body, since all that is bred from seeds "
                     "alone holds their bodies; give --blueprints, or leave --original out"));
}

static void change_parameters(const Reading *reading, EvoProblem *problem)
{
    GString *changes = reading->changes;
    const EvoSettings before = {.parameters = problem->parameters};
    for (guint i = 0; evo_setting_at(i) != NULL; i++) {
        const EvoSetting *setting = evo_setting_at(i);
        if (!evo_setting_is_parameter(setting)) {
            continue;
        }
        g_autofree char *key = evo_setting_key(setting);
        g_autofree char *was = evo_settings_text(&before, setting);
        g_autofree char *is = evo_settings_text(reading->settings, setting);
        if (g_strcmp0(was, is) != 0) {
            g_string_append_printf(changes, "%s%s from %s to %s", changes->len > 0 ? ", " : "", key,
                                   was != NULL ? was : "none", is != NULL ? is : "none");
        }
    }
    problem->parameters = reading->settings->parameters;
}

gboolean evo_inputs_amend(const EvoLearner *run, const EvoSettings *settings, char **description,
                          GError **error)
{
    EvoProblem *problem = run->problem;
    g_assert(problem != NULL);
    g_autoptr(GString) changes = g_string_new(NULL);
    const Reading reading = {settings, &problem->rules, run->warnings, changes};
    if (!read_warriors(&reading, problem, error) || !add_blueprints(&reading, problem, error) ||
        !learn(&reading, run, error)) {
        return FALSE;
    }
    change_parameters(&reading, problem);
    if (!check_originality(problem, error)) {
        return FALSE;
    }
    *description = changes->len > 0 ? g_strdup(changes->str) : NULL;
    return TRUE;
}

EvoProblem *evo_inputs_read(const EvoSettings *settings, const MarsRules *rules,
                            const EvoTask *task, const char *source, GPtrArray *warnings,
                            GError **error)
{
    if (settings->parameters.from_scratch && (settings->seeds || settings->blueprints)) {
        evo_fail(error, EVO_ERROR_USAGE,
                 "--from-scratch uses no seeds and no blueprints; leave out either it or --%s",
                 settings->seeds != NULL ? "seeds" : "blueprints");
        return NULL;
    }
    g_autoptr(EvoProblem) problem = evo_problem_new(rules);
    problem->parameters = settings->parameters;
    problem->seed = settings->seed;
    problem->tuning = source != NULL;
    problem->task = task != NULL ? evo_task_ref(task) : NULL;
    g_autoptr(GString) changes = g_string_new(NULL);
    const Reading reading = {settings, &problem->rules, warnings, changes};
    const EvoLearner learner = {.problem = problem, .warnings = warnings};
    if (!read_warriors(&reading, problem, error) ||
        !read_blueprints(problem, settings, source, warnings, error) ||
        !learn(&reading, &learner, error) || !check_originality(problem, error)) {
        return NULL;
    }
    if (task == NULL && !settings->no_blueprints) {
        evo_prior_read(problem);
    }
    problem->has_built_in_hill = settings->hill == NULL;
    if (problem->has_built_in_hill) {
        GPtrArray *hill = task != NULL ? evo_cases_opponents(task) : evo_builtin_hill(rules, error);
        if (hill == NULL) {
            return NULL;
        }
        g_ptr_array_extend_and_steal(problem->hill, hill);
        warn_of_overlap(problem, warnings);
    }
    return g_steal_pointer(&problem);
}
