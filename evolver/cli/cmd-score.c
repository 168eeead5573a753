#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/output.h"
#include "evolver/cli/progress.h"
#include "evolver/cli/reading.h"
#include "evolver/cli/score.h"
#include "evolver/cli/warrior-text.h"
#include "evolver/exec/thread-executor.h"

/* A longer list of opponents is summed up, unless --all is given. */
enum { MOST_OPPONENT_ROWS = 30 };

static const EvoUsage USAGE = {
    "--hill PATH FILE...", 1, G_MAXUINT,
    "Scores warriors against a hill: 3 points a win and 1 a tie, per 100 rounds.\n"
    "Several are compared side by side, with the first as the baseline.",
    "redbreed score --rules nano --hill nano-hill -P champion.red"};

typedef struct {
    const EvoFieldOptions *options;
    EvoExecutor *executor;
    const EvoObjective *objective;
    const GArray *classes; /* of the opponents */
} Scorer;

static EvoScoreSheet *score(const Scorer *scorer, const GPtrArray *warriors, guint index)
{
    const MarsWarrior *warrior = warriors->pdata[index];
    g_autoptr(EvoEvaluation) evaluation =
        evo_evaluation_new(scorer->objective, warrior, scorer->options->seed);
    if (scorer->options->rounds > 0) {
        evo_evaluation_request_laps(evaluation, scorer->options->rounds);
    } else {
        evo_evaluation_request_default(evaluation);
    }
    evo_meter_begin_part(warriors->len - index - 1);
    evo_meter_expect(evo_evaluation_rounds_left(evaluation));
    evo_evaluation_run(evaluation, scorer->executor, NULL);
    evo_progress_clear();
    return evo_score_sheet_new(warrior, scorer->objective, scorer->classes, evaluation);
}

/* Only the baseline is kept, so that a round robin needs no memory for the whole. */
static gboolean print_json(const Scorer *scorer, const GPtrArray *warriors, GPtrArray *sheets,
                           GError **error)
{
    for (guint i = 0; i < warriors->len; i++) {
        EvoScoreSheet *sheet = score(scorer, warriors, i);
        g_ptr_array_add(sheets, sheet);
        evo_json_print(i == 0 ? "[" : ",\n",
                       evo_score_sheet_json(sheet, i > 0 ? sheets->pdata[0] : NULL), "");
        g_ptr_array_set_size(sheets, 1);
        if (!evo_flush_output(error)) {
            return FALSE;
        }
    }
    puts("]");
    return TRUE;
}

static gboolean print_tables(const Scorer *scorer, const GPtrArray *warriors, GPtrArray *sheets,
                             GError **error)
{
    const gboolean all = scorer->options->all;
    const gboolean every_opponent = all || scorer->objective->size <= MOST_OPPONENT_ROWS;
    EvoSheetDetail detail = every_opponent ? EVO_SHEET_WHOLE : EVO_SHEET_SUMMARY;
    if (warriors->len > 1 && !all) {
        detail = EVO_SHEET_TOTAL;
    }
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

gboolean evo_cmd_score(char **argv, GError **error)
{
    EvoFieldOptions options = {0};
    char *task = NULL;
    const EvoOption table[] = {
        {"hill", 0, "PATH", "Opponents: a file, folder or archive; may be repeated",
         .texts = &options.hills},
        {"weights", 0, "FILE", "How much each opponent counts", .text = &options.weights},
        {"task", 0, "FILE",
         "Check and rank programs on a task; -r then gives the cases of each random kind",
         .text = &task},
        {"rounds", 'r', "N",
         "Rounds for each opponent (default 500; melees 100; on small cores, as -P)",
         .count = &options.rounds, .least = 1, .most = INT32_MAX},
        {0},
    };
    if (!evo_field_options_parse(&options, argv, &USAGE, table, INT32_MAX, error)) {
        return FALSE;
    }
    if (task != NULL) {
        return evo_score_task(task, &options, argv + 1, error);
    }
    if (!evo_field_options_settle(&options, argv + 1, error)) {
        return FALSE;
    }
    g_autoptr(EvoObjective) objective = evo_field_options_objective(&options, error);
    g_autoptr(GPtrArray) warriors =
        objective != NULL
            ? evo_read_warriors(argv + 1, &options.rules, "warriors", options.skip_bad, error)
            : NULL;
    if (warriors == NULL) {
        return FALSE;
    }
    g_autoptr(EvoExecutor) executor =
        evo_gpu_executor_new(&options.rules, options.threads, &options.gpu);
    g_autoptr(GPtrArray) opponents = g_ptr_array_new();
    for (guint i = 0; i < objective->size; i++) {
        g_ptr_array_add(opponents, objective->opponents[i]->warrior);
    }
    g_autoptr(GArray) classes = evo_classes_of(&options.rules, opponents);
    evo_progress_begin();
    const Scorer scorer = {&options, executor, objective, classes};
    g_autoptr(GPtrArray) sheets =
        g_ptr_array_new_with_free_func((GDestroyNotify)evo_score_sheet_free);
    return (options.json ? print_json : print_tables)(&scorer, warriors, sheets, error);
}
