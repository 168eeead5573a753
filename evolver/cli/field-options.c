#include "evolver/cli/field-options.h"

#include "evolver/base/error.h"
#include "evolver/cli/reading.h"
#include "evolver/collection/weights.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/run/machine.h"

gboolean evo_field_options_parse(EvoFieldOptions *options, char **argv, const EvoUsage *usage,
                                 const EvoOption *own, uint32_t most_rounds, GError **error)
{
    char *gpu = NULL;
    options->seed = 1;
    const EvoOption table[] = {
        {"permute", 'P', NULL, "Play every position with either warrior starting",
         .on = &options->every_position},
        {"match-rounds", 0, "N",
         "Rounds that share one P-space (default: as on the hills, 250; melees 500)",
         .count = &options->match_rounds, .least = 1, .most = most_rounds},
        {"seed", 0, "N", "Chooses the positions (default 1)", .large_count = &options->seed,
         .most = G_MAXUINT64},
        {"threads", 0, "N", "Threads (default: one for each processor)", .count = &options->threads,
         .least = 1, .most = EVO_MOST_THREADS},
        evo_gpu_option(&gpu),
        {"skip-bad", 0, NULL, "Leave out files that do not assemble", .on = &options->skip_bad},
        {"all", 0, NULL, "Print every row of a long table", .on = &options->all},
        {"json", 0, NULL, "Print JSON", .on = &options->json},
        {0},
    };
    return evo_options_parse(argv, usage, own, table, &options->typed_rules, error) &&
           evo_gpu_choice_parse(gpu, &options->gpu, error);
}

gboolean evo_field_options_settle(EvoFieldOptions *options, char **files, GError **error)
{
    MarsRules *rules = &options->rules;
    if (options->hills == NULL) {
        return evo_fail(error, EVO_ERROR_USAGE, "there are no opponents; give --hill PATH");
    }
    if (options->every_position && options->rounds > 0) {
        return evo_fail(error, EVO_ERROR_USAGE, "-P and -r both set the rounds; choose one");
    }
    if (!evo_choose_rules(&options->typed_rules, (char **[]){options->hills, files}, 2, rules,
                          error)) {
        return FALSE;
    }
    if (options->every_position && rules->warriors > 2) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "-P is for two warriors, and %s is a melee of %u; use -r instead",
                        rules->name, rules->warriors);
    }
    if (options->every_position) {
        options->rounds = 2 * mars_rules_positions(rules);
    }
    if (options->match_rounds == 0) {
        /* -P and a small -r are one match, as in pMARS. */
        const uint32_t on_hills = evo_hill_match_rounds(rules);
        const gboolean one_match =
            options->every_position || (options->rounds > 0 && options->rounds < on_hills);
        options->match_rounds = one_match ? options->rounds : on_hills;
    }
    options->threads = evo_machine_threads(options->threads, 1);
    return TRUE;
}

EvoObjective *evo_field_options_objective(const EvoFieldOptions *options, GError **error)
{
    g_autoptr(GPtrArray) opponents =
        evo_read_warriors(options->hills, &options->rules, "hill", options->skip_bad, error);
    g_autoptr(GArray) weights = opponents != NULL && options->weights != NULL
                                    ? evo_weights_apply(options->weights, opponents, error)
                                    : NULL;
    if (opponents == NULL || (options->weights != NULL && weights == NULL)) {
        return NULL;
    }
    return evo_objective_new(&options->rules, opponents, evo_weights_data(weights),
                             options->match_rounds);
}
