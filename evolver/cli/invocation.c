#include "evolver/cli/invocation.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/base/shell.h"
#include "evolver/cli/display.h"
#include "evolver/cli/output.h"
#include "evolver/cli/reading.h"
#include "evolver/run/inputs.h"
#include "evolver/run/launch.h"

/* Tuning has a result only when it ends, so it does not go on for ever. */
enum { TUNING_SECONDS = 120 };

static gboolean choose_rules(const EvoSettings *settings, char *source, const EvoHill *hill,
                             MarsRules *rules, GError **error)
{
    const EvoRulesOptions *options = &settings->rules;
    char **const lists[] = {(char *[]){source, NULL}, settings->hill, settings->holdout,
                            settings->seeds};
    if (hill == NULL && (source != NULL || settings->hill != NULL || settings->holdout != NULL ||
                         settings->seeds != NULL)) {
        return evo_choose_rules(options, lists, G_N_ELEMENTS(lists), rules, error);
    }
    const MarsRules *fallback =
        hill != NULL ? &evo_hill_settings(hill)->rules : mars_rules_for_tag("nano");
    return evo_rules_options_apply(options, fallback, rules, error) &&
           evo_rules_check_for_scoring(rules, error);
}

static void announce(const EvoInvocation *invocation)
{
    const EvoRunState *state = evo_archive_state(invocation->run->archive);
    const EvoProblem *problem = state->problem;
    const guint threads = invocation->executor->threads;
    const EvoTraffic traffic = invocation->executor->traffic;
    g_autofree char *rules = mars_rules_describe(&problem->rules);
    fprintf(stderr, "Run %s: %s\n", invocation->run->directory, rules);
    if (problem->task != NULL) {
        fprintf(stderr, "Task: %s, scored by the percentage of cases solved", problem->task->name);
    } else {
        fprintf(stderr, "%s of %u%s", invocation->settings->hill != NULL ? "Hill" : "Built-in hill",
                problem->hill->len, problem->weights->len > 0 ? " with weights" : "");
    }
    if (problem->holdout->len > 0) {
        fprintf(stderr, ", holdout of %u", problem->holdout->len);
    }
    if (problem->seeds->len > 0) {
        fprintf(stderr, ", %u to breed from", problem->seeds->len);
    }
    fprintf(stderr, "; seed %" PRIu64 "; %u thread%s", problem->seed, threads,
            threads == 1 ? "" : "s");
    if (traffic.ranks > 1) {
        fprintf(stderr, " on %u ranks", traffic.ranks);
    }
    if (state->latest.figures.generation > 0) {
        fprintf(stderr, "; going on from generation %" PRIu64, state->latest.figures.generation);
    }
    fputs(". Ctrl-C saves and stops.\n", stderr);
}

static double time_allowed(const EvoSettings *settings, gboolean tuning)
{
    const gboolean ends = settings->time > 0 || settings->generations > 0 || settings->target > 0 ||
                          settings->stall_time > 0 || settings->stall_generations > 0;
    return tuning && !ends ? TUNING_SECONDS : settings->time;
}

/* A short tuning needs a good part of its time to show a gain, and a long one does not. */
static double time_for_trial(double seconds)
{
    return fmin(0.15 * seconds, 18 + 0.04 * seconds);
}

static gboolean work(EvoRun *run, const EvoSettings *settings, const EvoGpuChoice *gpu,
                     EvoHill *hill, gint64 began, GError **error)
{
    const EvoProblem *problem = evo_run_problem(run);
    const double seconds = time_allowed(settings, problem->tuning);
    const double trial_seconds =
        problem->tuning && problem->task == NULL ? time_for_trial(seconds) : 0;
    EvoSignals *signals = evo_signals_catch();
    g_autoptr(EvoExecutor) executor =
        evo_launch_executor(&problem->rules, settings->threads, gpu, error);
    if (executor == NULL) {
        return FALSE;
    }
    EvoDisplay display;
    const EvoInvocation invocation = {run,      settings,
                                      executor, hill,
                                      began,    seconds - trial_seconds,
                                      signals,  evo_display_start(&display)};
    display.is_weighted = problem->weights->len > 0;
    announce(&invocation);
    EvoEnding ending = EVO_GOING_ON;
    EvoProgress progress = {0};
    const gboolean done = evo_drive(&invocation, &ending, &progress, error);
    evo_display_clear(&display);
    if (!done) {
        g_autofree char *word = evo_shell_word(run->directory);
        fprintf(stderr,
                "The run keeps its last checkpoint. Once the fault below is mended, go on with: "
                "redbreed resume %s\n",
                word);
        return FALSE;
    }
    return evo_outcome_show(&invocation, ending, &progress, trial_seconds, error);
}

static EvoRun *create_run(const EvoSettings *settings, char *source, const EvoHill *hill,
                          const char *command, GError **error)
{
    g_autoptr(EvoTask) task =
        settings->task != NULL ? evo_task_read(settings->task, &settings->rules, error) : NULL;
    MarsRules rules = task != NULL ? task->rules : mars_rules_default();
    if ((settings->task != NULL ? task == NULL
                                : !choose_rules(settings, source, hill, &rules, error)) ||
        (hill != NULL && !evo_hill_check_rules(hill, &rules, error)) ||
        !evo_check_output(settings->output, EVO_OUTPUT_SOURCE, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(EvoProblem) problem =
        evo_inputs_read(settings, &rules, task, source, warnings, error);
    evo_print_warnings(warnings);
    if (problem == NULL) {
        return NULL;
    }
    evo_signals_catch();
    return evo_run_create(problem, settings, command, error);
}

static gboolean start(EvoRunOptions *options, const EvoUsage *usage, char **argv, GError **error)
{
    return evo_launch_join((int)g_strv_length(argv), argv, error) &&
           evo_run_options_parse(options, usage, argv, error);
}

gboolean evo_invocation_begin(const EvoUsage *usage, EvoScope scope, char **argv, GError **error)
{
    const gint64 began = g_get_monotonic_time();
    EvoRunOptions options = {.scope = scope};
    g_autoptr(EvoSettings) settings = evo_settings_new();
    if (!start(&options, usage, argv, error) || !evo_run_options_apply(&options, settings, error)) {
        return FALSE;
    }
    if (options.lists_parameters) {
        evo_print_parameters(settings);
        return TRUE;
    }
    if (!evo_settings_given(settings, "seed")) {
        settings->seed = g_random_int();
    }
    g_autoptr(EvoHill) hill =
        settings->challenge != NULL ? evo_hill_open(settings->challenge, error) : NULL;
    if (settings->challenge != NULL && hill == NULL) {
        return FALSE;
    }
    g_autoptr(EvoRun) run = create_run(settings, argv[1], hill, options.command, error);
    return run != NULL && work(run, settings, &options.gpu, hill, began, error);
}

static gboolean check_fit(const EvoSettings *settings, const EvoProblem *problem, GError **error)
{
    static const char *const keys[] = {"seeds",    "blueprints", "learn-from", "only",
                                       "original", "challenge",  "output"};
    const EvoScope scope = problem->tuning ? EVO_FOR_TUNE : EVO_FOR_EVOLVE;
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (evo_settings_given(settings, keys[i]) &&
            (evo_setting_find(keys[i])->scopes & scope) == 0) {
            return evo_fail(error, EVO_ERROR_USAGE,
                            "this run was made by '%s', which takes no --%s; leave it out",
                            evo_scope_name(scope), keys[i]);
        }
    }
    return TRUE;
}

/* A run depends on nothing outside its folder, so a place that it only remembers may be gone. */
static gboolean recheck_output(EvoSettings *settings, GError **error)
{
    if (evo_settings_given(settings, "output")) {
        return evo_check_output(settings->output, EVO_OUTPUT_SOURCE, error);
    }
    if (!evo_check_output(settings->output, EVO_OUTPUT_SOURCE, NULL)) {
        fprintf(stderr, "warning: cannot write %s, so the source goes to standard output\n",
                settings->output);
        g_clear_pointer(&settings->output, g_free);
    }
    return TRUE;
}

/* Likewise. */
static gboolean reopen_hill(const EvoSettings *settings, const MarsRules *rules, EvoHill **hill,
                            GError **error)
{
    if (settings->challenge == NULL) {
        return TRUE;
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(EvoHill) opened = evo_hill_open(settings->challenge, &cause);
    if (opened != NULL && evo_hill_check_rules(opened, rules, &cause)) {
        *hill = g_steal_pointer(&opened);
    } else if (evo_settings_given(settings, "challenge")) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    } else {
        fprintf(stderr, "warning: going on without challenges: %s\n", cause->message);
    }
    return TRUE;
}

static gboolean amend(EvoRun *run, const EvoSettings *settings, GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *description = NULL;
    const gboolean done = evo_run_amend(run, settings, warnings, &description, error);
    evo_print_warnings(warnings);
    if (done && description != NULL) {
        fprintf(stderr, "Changed: %s.\n", description);
    }
    return done;
}

gboolean evo_invocation_resume(const EvoUsage *usage, char **argv, GError **error)
{
    const gint64 began = g_get_monotonic_time();
    EvoRunOptions options = {.scope = EVO_FOR_RESUME};
    if (!start(&options, usage, argv, error)) {
        return FALSE;
    }
    evo_signals_catch();
    g_autoptr(EvoRun) run = evo_run_open(argv[1], error);
    g_autoptr(EvoSettings) settings = run != NULL ? evo_run_settings(run, error) : NULL;
    g_autoptr(EvoHill) hill = NULL;
    return settings != NULL && evo_run_options_apply(&options, settings, error) &&
           check_fit(settings, evo_run_problem(run), error) && recheck_output(settings, error) &&
           reopen_hill(settings, &evo_run_problem(run)->rules, &hill, error) &&
           amend(run, settings, error) && work(run, settings, &options.gpu, hill, began, error);
}
