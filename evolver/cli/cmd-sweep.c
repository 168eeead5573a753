#include <inttypes.h>
#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/display.h"
#include "evolver/cli/field-options.h"
#include "evolver/cli/output.h"
#include "evolver/cli/progress.h"
#include "evolver/cli/warrior-text.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/sweep/sweep-page.h"

typedef struct {
    EvoFieldOptions field;
    char **axes;
    char *weights;
    char *csv;
    char *page;
} SweepOptions;

static void sweep_options_clear(SweepOptions *options)
{
    evo_field_options_clear(&options->field);
    g_strfreev(options->axes);
    g_free(options->weights);
    g_free(options->csv);
    g_free(options->page);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SweepOptions, sweep_options_clear)

static gboolean parse(SweepOptions *options, int *argc, char ***argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"hill", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->field.hills,
         "Opponents: a file, folder or archive; may be repeated", "PATH"},
        {"vary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->axes,
         "An EQU, as NAME or NAME=LOW..HIGH[:STEP]; twice for a surface", "NAME"},
        {"csv", 0, 0, G_OPTION_ARG_FILENAME, &options->csv, "Write every score as CSV", "FILE"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->page,
         "Write a web page with the curve or the surface", "FILE"},
        {"weights", 0, 0, G_OPTION_ARG_FILENAME, &options->weights, "How much each opponent counts",
         "FILE"},
        {"rounds", 'r', 0, G_OPTION_ARG_STRING, &options->field.rounds,
         "Rounds for each opponent at every value (default: most near the top)", "N"},
        {"permute", 'P', 0, G_OPTION_ARG_NONE, &options->field.every_position,
         "Play every position with either warrior starting", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = evo_options_new(
        "--hill PATH --vary NAME FILE",
        "Scores a source at each value of one or two of its EQUs, and prints the best 20.\n"
        "Without a range, an EQU takes the values of its mark, or else the whole core.",
        "redbreed sweep --hill my-hill --vary step=4..7996:4 -o steps.html stone.red", entries,
        &options->field.rules);
    evo_field_options_add(&options->field, context);
    if (!evo_options_parse(context, argc, argv, 1, 1, error)) {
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

static void print_row(FILE *stream, const EvoSweep *sweep, guint place, guint point)
{
    const EvoScore *score = evo_sweep_score(sweep, point);
    g_autofree char *number = place > 0 ? g_strdup_printf("%u", place) : g_strdup("");
    fprintf(stream, "%5s", number);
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
    g_autofree char *figure = evo_format_score(score);
    fprintf(stream, "%-11s %s, with %s\n", title, figure, values);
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
        print_row(stream, sweep, place + 1, evo_sweep_finalist(sweep, place));
    }
    fputs(all ? "\nEvery value:\n" : "", stream);
    for (guint point = 0; all && point < grid->size; point++) {
        if (evo_sweep_score(sweep, point) != NULL) {
            print_row(stream, sweep, 0, point);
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

static JsonObject *describe(const EvoGrid *grid, guint point, const EvoScore *score)
{
    JsonObject *values = json_object_new();
    for (guint axis = 0; axis < grid->axis_count; axis++) {
        json_object_set_int_member(values, grid->axes[axis].name,
                                   evo_grid_value(grid, point, axis));
    }
    JsonObject *object = json_object_new();
    json_object_set_object_member(object, "values", values);
    evo_json_set_score(object, score);
    json_object_set_int_member(object, "rounds", (gint64)score->rounds);
    return object;
}

static void print_json(const EvoSweep *sweep)
{
    const EvoGrid *grid = sweep->grid;
    JsonArray *top = json_array_new();
    for (guint place = 0; place < sweep->finalists->len; place++) {
        const guint point = evo_sweep_finalist(sweep, place);
        json_array_add_object_element(top, describe(grid, point, evo_sweep_score(sweep, point)));
    }
    JsonObject *object = json_object_new();
    json_object_set_object_member(object, "best",
                                  describe(grid, evo_sweep_finalist(sweep, 0), &sweep->best));
    json_object_set_object_member(object, "written",
                                  describe(grid, EVO_GRID_WRITTEN, &sweep->written));
    json_object_set_array_member(object, "top", top);
    evo_json_print(object);
    putchar('\n');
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

gboolean evo_cmd_sweep(int argc, char **argv, GError **error)
{
    g_auto(SweepOptions) options = {0};
    EvoFieldPlan plan = {0};
    if (!parse(&options, &argc, &argv, error) ||
        !evo_field_options_settle(&options.field, argv + 1, INT32_MAX, &plan, error)) {
        return FALSE;
    }
    const gboolean is_output_taken =
        g_strcmp0(options.csv, "-") == 0 || g_strcmp0(options.page, "-") == 0;
    if (is_output_taken && options.field.json) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--json and - both take standard output; name a file instead of -");
    }
    g_autoptr(EvoObjective) objective =
        evo_field_options_objective(&options.field, options.weights, &plan, error);
    g_autoptr(EvoExecutor) executor = evo_gpu_executor_new(&plan.rules, plan.threads, &plan.gpu);
    g_autoptr(EvoGrid) grid =
        objective != NULL ? evo_grid_new(argv[1], options.axes, &plan.rules, executor, error)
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
    g_autoptr(EvoSweep) sweep =
        evo_sweep_play(grid, objective, (uint32_t)plan.rounds, plan.seed, executor);
    evo_progress_clear();
    return show(&options, sweep, is_output_taken, error);
}
