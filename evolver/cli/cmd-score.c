#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/field-options.h"
#include "evolver/cli/output.h"
#include "evolver/cli/progress.h"
#include "evolver/cli/score-comparison.h"
#include "evolver/cli/score-sheet.h"
#include "evolver/cli/score-task.h"
#include "evolver/exec/thread-executor.h"

/* The options that only `score` has. */
typedef struct {
    char *weights;
    char *task;
} ScoreOptions;

static void score_options_clear(ScoreOptions *options)
{
    g_free(options->weights);
    g_free(options->task);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScoreOptions, score_options_clear)

static gboolean parse(EvoFieldOptions *options, ScoreOptions *own, int *argc, char ***argv,
                      GError **error)
{
    const GOptionEntry entries[] = {
        {"hill", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->hills,
         "Opponents: a file, folder or archive; may be repeated", "PATH"},
        {"weights", 0, 0, G_OPTION_ARG_FILENAME, &own->weights, "How much each opponent counts",
         "FILE"},
        {"task", 0, 0, G_OPTION_ARG_FILENAME, &own->task,
         "Check and rank programs on a task; -r then gives the cases of each random kind", "FILE"},
        {"permute", 'P', 0, G_OPTION_ARG_NONE, &options->every_position,
         "Play every position with either warrior starting (the default on small cores)", NULL},
        {"rounds", 'r', 0, G_OPTION_ARG_STRING, &options->rounds,
         "Rounds for each opponent (default 500; melees 100)", "N"},
        {0},
    };
    g_autoptr(GOptionContext) context = evo_options_new(
        "--hill PATH FILE...",
        "Scores warriors against a hill: 3 points a win and 1 a tie, per 100 rounds.\n"
        "Several are compared side by side, with the first as the baseline.",
        "redbreed score --rules nano --hill nano-hill -P champion.red", entries, &options->rules);
    evo_field_options_add(options, context);
    return evo_options_parse(context, argc, argv, 1, G_MAXINT, error);
}

typedef struct {
    const EvoFieldOptions *options;
    const EvoFieldPlan *plan;
    EvoExecutor *executor;
    const EvoObjective *objective;
    const GArray *classes; /* of the opponents */
} Scorer;

static EvoScoreSheet *score(const Scorer *scorer, const GPtrArray *warriors, guint index)
{
    const MarsWarrior *warrior = warriors->pdata[index];
    g_autoptr(EvoEvaluation) evaluation =
        evo_evaluation_new(scorer->objective, warrior, scorer->plan->seed);
    if (scorer->plan->rounds > 0) {
        evo_evaluation_request_laps(evaluation, (uint32_t)scorer->plan->rounds);
    } else {
        evo_evaluation_request_default(evaluation);
    }
    evo_meter_begin_part(warriors->len - index - 1);
    evo_meter_expect(evo_evaluation_rounds_left(evaluation));
    evo_evaluation_run(evaluation, scorer->executor, NULL);
    evo_progress_clear();
    return evo_score_sheet_new(warrior, scorer->objective, scorer->classes, evaluation);
}

static GPtrArray *sheets_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)evo_score_sheet_free);
}

/* Only the baseline is kept, so that a round robin needs no memory for the whole. */
static gboolean print_json(const Scorer *scorer, const GPtrArray *warriors, GError **error)
{
    g_autoptr(GPtrArray) sheets = sheets_new();
    for (guint i = 0; i < warriors->len; i++) {
        EvoScoreSheet *sheet = score(scorer, warriors, i);
        g_ptr_array_add(sheets, sheet);
        fputs(i == 0 ? "[" : ",\n", stdout);
        evo_score_sheet_print_json(sheet, i > 0 ? sheets->pdata[0] : NULL);
        g_ptr_array_set_size(sheets, 1);
        if (!evo_flush_output(error)) {
            return FALSE;
        }
    }
    puts("]");
    return TRUE;
}

static gboolean print_tables(const Scorer *scorer, const GPtrArray *warriors, GError **error)
{
    const gboolean all = scorer->options->all;
    const gboolean every_opponent = all || scorer->objective->size <= EVO_MOST_OPPONENT_ROWS;
    EvoSheetDetail detail = every_opponent ? EVO_SHEET_WHOLE : EVO_SHEET_SUMMARY;
    if (warriors->len > 1 && !all) {
        detail = EVO_SHEET_TOTAL;
    }
    g_autoptr(GPtrArray) sheets = sheets_new();
    for (guint i = 0; i < warriors->len; i++) {
        g_ptr_array_add(sheets, score(scorer, warriors, i));
        fputs(i > 0 && detail != EVO_SHEET_TOTAL ? "\n" : "", stdout);
        evo_score_sheet_print(sheets->pdata[i], detail);
        if (!evo_flush_output(error)) {
            return FALSE;
        }
    }
    if (sheets->len > 1) {
        evo_score_comparison_print(sheets, every_opponent);
    }
    evo_score_sheet_print_notes(sheets->pdata[0]);
    return TRUE;
}

gboolean evo_cmd_score(int argc, char **argv, GError **error)
{
    g_auto(EvoFieldOptions) options = {0};
    EvoFieldPlan plan = {0};
    g_auto(ScoreOptions) own = {0};
    if (!parse(&options, &own, &argc, &argv, error)) {
        return FALSE;
    }
    if (own.task != NULL) {
        return own.weights == NULL
                   ? evo_score_task(own.task, &options, argv + 1, error)
                   : evo_fail(error, EVO_ERROR_USAGE,
                              "--weights is for battles, and a task has none; leave it out");
    }
    if (!evo_field_options_settle(&options, argv + 1, INT32_MAX, &plan, error)) {
        return FALSE;
    }
    g_autoptr(EvoObjective) objective =
        evo_field_options_objective(&options, own.weights, &plan, error);
    g_autoptr(GPtrArray) warriors =
        objective != NULL
            ? evo_field_options_load(&options, argv + 1, &plan.rules, "warriors", error)
            : NULL;
    if (warriors == NULL) {
        return FALSE;
    }
    g_autoptr(EvoExecutor) executor = evo_gpu_executor_new(&plan.rules, plan.threads, &plan.gpu);
    g_autoptr(GPtrArray) opponents = g_ptr_array_new();
    for (guint i = 0; i < objective->size; i++) {
        g_ptr_array_add(opponents, objective->opponents[i]->warrior);
    }
    g_autoptr(GArray) classes = evo_classes_of(&plan.rules, opponents);
    evo_progress_begin();
    const Scorer scorer = {&options, &plan, executor, objective, classes};
    return (options.json ? print_json : print_tables)(&scorer, warriors, error);
}
