#include "evolver/cli/field-options.h"

#include "evolver/base/error.h"
#include "evolver/cli/rules-choice.h"
#include "evolver/collection/collection.h"
#include "evolver/collection/weights.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/run/machine.h"

void evo_field_options_clear(EvoFieldOptions *options)
{
    evo_rules_options_clear(&options->rules);
    g_strfreev(options->hills);
    g_free(options->rounds);
    g_free(options->match_rounds);
    g_free(options->seed);
    g_free(options->threads);
    g_free(options->gpu);
}

void evo_field_options_add(EvoFieldOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        {"match-rounds", 0, 0, G_OPTION_ARG_STRING, &options->match_rounds,
         "Rounds that share one P-space (default: as on the hills, 250; melees 500)", "N"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &options->seed, "Chooses the positions (default 1)",
         "N"},
        {"threads", 0, 0, G_OPTION_ARG_STRING, &options->threads,
         "Threads (default: one for each processor)", "N"},
        EVO_GPU_OPTION(&options->gpu),
        {"skip-bad", 0, 0, G_OPTION_ARG_NONE, &options->skip_bad,
         "Leave out files that do not assemble", NULL},
        {"all", 0, 0, G_OPTION_ARG_NONE, &options->all, "Print every row of a long table", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options->json, "Print JSON", NULL},
        {0},
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

gboolean evo_field_options_settle(const EvoFieldOptions *options, char *const *files,
                                  guint64 most_rounds, EvoFieldPlan *plan, GError **error)
{
    if (options->hills == NULL) {
        return evo_fail(error, EVO_ERROR_USAGE, "there are no opponents; give --hill PATH");
    }
    if (options->every_position && options->rounds != NULL) {
        return evo_fail(error, EVO_ERROR_USAGE, "-P and -r both set the rounds; choose one");
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (char *const *path = options->hills; *path != NULL; path++) {
        g_ptr_array_add(paths, *path);
    }
    for (char *const *path = files; *path != NULL; path++) {
        g_ptr_array_add(paths, *path);
    }
    g_ptr_array_add(paths, NULL);
    if (!evo_rules_options_resolve(&options->rules, (const char *const *)paths->pdata, &plan->rules,
                                   error)) {
        return FALSE;
    }
    if (options->every_position && plan->rules.warriors > 2) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "-P is for two warriors, and %s is a melee of %u; use -r instead",
                        plan->rules.name, plan->rules.warriors);
    }
    plan->rounds = options->every_position ? 2ULL * mars_rules_positions(&plan->rules) : 0;
    plan->seed = 1;
    if (!evo_parse_count("-r", options->rounds, 1, most_rounds, &plan->rounds, error)) {
        return FALSE;
    }
    /* -P and a small -r are one match, as in pMARS. */
    const uint32_t on_hills = evo_hill_match_rounds(&plan->rules);
    const gboolean one_match =
        options->every_position || (plan->rounds > 0 && plan->rounds < on_hills);
    plan->match_rounds = one_match ? plan->rounds : on_hills;
    guint64 threads = 0;
    const gboolean parsed =
        evo_parse_count("--match-rounds", options->match_rounds, 1, most_rounds,
                        &plan->match_rounds, error) &&
        evo_parse_count("--seed", options->seed, 0, G_MAXUINT64, &plan->seed, error) &&
        evo_parse_count("--threads", options->threads, 1, EVO_MOST_THREADS, &threads, error) &&
        evo_gpu_choice_parse(options->gpu, &plan->gpu, error);
    plan->threads = evo_machine_threads((guint)threads, 1);
    return parsed;
}

static GPtrArray *read_with(__typeof__(evo_collection_read) *reader, const EvoFieldOptions *options,
                            char *const *paths, const MarsRules *rules, const char *role,
                            GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *found =
        reader((const char *const *)paths, rules, role,
               options->skip_bad ? EVO_BAD_FILES_SKIP : EVO_BAD_FILES_FAIL, warnings, error);
    evo_print_warnings(warnings);
    return found;
}

GPtrArray *evo_field_options_load(const EvoFieldOptions *options, char *const *paths,
                                  const MarsRules *rules, const char *role, GError **error)
{
    return read_with(evo_collection_load, options, paths, rules, role, error);
}

GPtrArray *evo_field_options_read(const EvoFieldOptions *options, char *const *paths,
                                  const MarsRules *rules, const char *role, GError **error)
{
    return read_with(evo_collection_read, options, paths, rules, role, error);
}

EvoObjective *evo_field_options_objective(const EvoFieldOptions *options, const char *weights_path,
                                          const EvoFieldPlan *plan, GError **error)
{
    g_autoptr(GPtrArray) opponents =
        evo_field_options_load(options, options->hills, &plan->rules, "hill", error);
    g_autoptr(GArray) weights = opponents != NULL && weights_path != NULL
                                    ? evo_weights_apply(weights_path, opponents, error)
                                    : NULL;
    if (opponents == NULL || (weights_path != NULL && weights == NULL)) {
        return NULL;
    }
    return evo_objective_new(&plan->rules, opponents, evo_weights_data(weights),
                             (uint32_t)plan->match_rounds);
}
