#include <inttypes.h>
#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/base/format.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/field-options.h"
#include "evolver/cli/output.h"
#include "evolver/cli/progress.h"
#include "evolver/cli/warrior-text.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/sweep/sweep-page.h"

static const EvoUsage USAGE = {
    "--hill PATH --vary NAME FILE", 1, 1,
    "Scores a source at each value of one or two of its EQUs, and prints the best 20.\n"
    "Without a range, an EQU takes the values of its mark, or else the whole core.",
    "redbreed sweep --hill my-hill --vary step=4..7996:4 -o steps.html stone.red"};

typedef struct {
    EvoFieldOptions field;
    char **axes;
    char *csv;
    char *page;
} SweepOptions;

static gboolean parse(SweepOptions *options, char **argv, GError **error)
{
    const EvoOption table[] = {
        {"hill", 0, "PATH", "Opponents: a file, folder or archive; may be repeated",
         .texts = &options->field.hills},
        {"vary", 0, "NAME", "An EQU, as NAME or NAME=LOW..HIGH[:STEP]; twice for a surface",
         .texts = &options->axes},
        {"csv", 0, "FILE", "Write every score as CSV", .text = &options->csv},
        {"output", 'o', "FILE", "Write a web page with the curve or the surface",
         .text = &options->page},
        {"weights", 0, "FILE", "How much each opponent counts", .text = &options->field.weights},
        {"rounds", 'r', "N", "Rounds for each opponent at every value (default: most near the top)",
         .count = &options->field.rounds, .least = 1, .most = INT32_MAX},
        {0},
    };
    if (!evo_field_options_parse(&options->field, argv, &USAGE, table, INT32_MAX, error)) {
        return FALSE;
    }
    if (options->axes == NULL) {
        return evo_fail(error, EVO_ERROR_USAGE, "name the EQU to sweep with --vary NAME");
    }
    g_autofree char *csv =
        options->csv != NULL ? g_canonicalize_filename(options->csv, NULL) : NULL;
    g_autofree char *page =
        options->page != NULL ? g_canonicalize_filename(options->page, NULL) : NULL;
    if (csv != NULL && g_strcmp0(csv, page) == 0) {
        return evo_fail(error, EVO_ERROR_USAGE, "--csv and -o name one file; give each its own");
    }
    return evo_check_output(options->csv, EVO_OUTPUT_CSV, error) &&
           evo_check_output(options->page, EVO_OUTPUT_PAGE, error);
}

static void print_row(FILE *stream, const EvoSweep *sweep, const char *place, guint point)
{
    const EvoScore *score = evo_sweep_score(sweep, point);
    fprintf(stream, "%5s", place);
    for (guint axis = 0; axis < sweep->grid->axis_count; axis++) {
        fprintf(stream, " %*" PRId64, (int)MAX(strlen(sweep->grid->axes[axis].name), 8),
                evo_grid_value(sweep->grid, point, axis));
    }
    fprintf(stream, " %8.2f %6.2f %8" PRIu64 "\n", score->score, score->margin, score->rounds);
}

static void print_outcome(FILE *stream, const EvoSweep *sweep, const char *title, guint point,
                          const EvoScore *score)
{
    g_autofree char *values = evo_grid_describe(sweep->grid, point);
    fprintf(stream, "%-11s %s, with %s\n", title, evo_format_score(score).text, values);
}

static void print_table(FILE *stream, const EvoSweep *sweep, gboolean all)
{
    const EvoGrid *grid = sweep->grid;
    fputs("Place", stream);
    for (guint axis = 0; axis < grid->axis_count; axis++) {
        fprintf(stream, " %8s", grid->axes[axis].name);
    }
    fprintf(stream, " %8s %6s %8s\n", "Score", "+/-", "Rounds");
    for (guint place = 0; place < sweep->finalists->len; place++) {
        print_row(stream, sweep, evo_format("%u", place + 1).text,
                  evo_sweep_finalist(sweep, place));
    }
    fputs(all ? "\nEvery value:\n" : "", stream);
    for (guint point = 0; all && point < grid->size; point++) {
        if (evo_sweep_score(sweep, point) != NULL) {
            print_row(stream, sweep, "", point);
        }
    }
    fputs("\n", stream);
    print_outcome(stream, sweep, "Best:", evo_sweep_finalist(sweep, 0), &sweep->best);
    print_outcome(stream, sweep, "As written:", EVO_GRID_WRITTEN, &sweep->written);
    const char *kind = sweep->objective->is_weighted ? "weighted scores" : "scores";
    if (sweep->best.margin > 0) {
        fprintf(stream,
                "These two %s come from rounds that chose nothing. Intervals are at %d%%.\n", kind,
                EVO_CONFIDENCE_PERCENT);
    } else {
        fprintf(stream, "These two %s are exact.\n", kind);
    }
}

static void describe(JsonObject *object, const EvoGrid *grid, guint point, const EvoScore *score)
{
    JsonObject *values = evo_json_set_object(object, "values");
    for (guint axis = 0; axis < grid->axis_count; axis++) {
        json_object_set_int_member(values, grid->axes[axis].name,
                                   evo_grid_value(grid, point, axis));
    }
    evo_json_set_score(object, score);
    json_object_set_int_member(object, "rounds", (gint64)score->rounds);
}

static void print_json(const EvoSweep *sweep)
{
    const EvoGrid *grid = sweep->grid;
    JsonObject *object = json_object_new();
    describe(evo_json_set_object(object, "best"), grid, evo_sweep_finalist(sweep, 0), &sweep->best);
    describe(evo_json_set_object(object, "written"), grid, EVO_GRID_WRITTEN, &sweep->written);
    JsonArray *top = evo_json_set_array(object, "top");
    for (guint place = 0; place < sweep->finalists->len; place++) {
        const guint point = evo_sweep_finalist(sweep, place);
        describe(evo_json_add_object(top), grid, point, evo_sweep_score(sweep, point));
    }
    evo_json_print("", object, "\n");
}

/* The table comes first, so that a file that fails after all does not lose the work. */
static gboolean show(const SweepOptions *options, const EvoSweep *sweep, gboolean is_output_taken,
                     GError **error)
{
    if (options->field.json) {
        print_json(sweep);
    } else {
        print_table(is_output_taken ? stderr : stdout, sweep, options->field.all);
    }
    g_autofree char *csv = options->csv != NULL ? evo_sweep_csv(sweep) : NULL;
    g_autofree char *page = options->page != NULL ? evo_sweep_page(sweep) : NULL;
    return (csv == NULL || evo_write_output(options->csv, csv, error)) &&
           (page == NULL || evo_write_output(options->page, page, error));
}

gboolean evo_cmd_sweep(char **argv, GError **error)
{
    SweepOptions options = {0};
    EvoFieldOptions *plan = &options.field;
    if (!parse(&options, argv, error) || !evo_field_options_settle(plan, argv + 1, error)) {
        return FALSE;
    }
    const gboolean is_output_taken =
        g_strcmp0(options.csv, "-") == 0 || g_strcmp0(options.page, "-") == 0;
    if (is_output_taken && options.field.json) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--json and - both take standard output; name a file instead of -");
    }
    g_autoptr(EvoObjective) objective = evo_field_options_objective(plan, error);
    g_autoptr(EvoExecutor) executor = evo_gpu_executor_new(&plan->rules, plan->threads, &plan->gpu);
    g_autoptr(EvoGrid) grid =
        objective != NULL ? evo_grid_new(argv[1], options.axes, &plan->rules, executor, error)
                          : NULL;
    if (grid == NULL) {
        return FALSE;
    }
    if (grid->refused > 0) {
        fprintf(stderr,
                "warning: %u of the %u sets of values do not assemble, and get no score. %s\n",
                grid->refused, grid->size, grid->first_refusal);
    }
    evo_progress_begin();
    g_autoptr(EvoSweep) sweep = evo_sweep_play(grid, objective, plan->rounds, plan->seed, executor);
    evo_progress_clear();
    return show(&options, sweep, is_output_taken, error);
}
