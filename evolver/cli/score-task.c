#include "evolver/cli/score.h"

#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/cli/reading.h"
#include "evolver/cli/warrior-text.h"
#include "evolver/task/measure.h"
#include "evolver/task/ranking.h"

/* The cases of each kind, times the kinds. All of them are held at once. */
enum { MOST_CASES = 1000000 };

typedef struct {
    const EvoTask *task;
    const GPtrArray *cases;
    const GPtrArray *programs; /* MarsWarrior */
    EvoMeasure *measures;      /* for each program */
    GArray *places;            /* EvoTaskPlace for each that is correct */
} Results;

static void measure_and_rank(Results *results)
{
    const guint cases = results->cases->len;
    g_autoptr(GArray) correct = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) lengths = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) cycles = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree double *own = g_new(double, cases);
    for (guint i = 0; i < results->programs->len; i++) {
        results->measures[i] =
            evo_measure_on(results->task, results->cases, results->programs->pdata[i], own);
        if (results->measures[i].solved == cases) {
            const double length = results->measures[i].length;
            g_array_append_val(correct, i);
            g_array_append_val(lengths, length);
            g_array_append_vals(cycles, own, cases);
        }
    }
    results->places = evo_task_rank(results->task->cost, (const double *)lengths->data,
                                    (const double *)cycles->data, correct->len, cases);
    for (guint i = 0; i < results->places->len; i++) {
        EvoTaskPlace *place = &g_array_index(results->places, EvoTaskPlace, i);
        place->program = g_array_index(correct, guint, place->program);
    }
}

static const char *failed_kind(const Results *results, const EvoMeasure *measure)
{
    return evo_task_kind(results->task,
                         evo_case_kind(results->cases->pdata[measure->first_failure]))
        ->name;
}

static void print_table(const Results *results)
{
    printf("%s: %u case%s; the cost is %s.\n", results->task->name, results->cases->len,
           results->cases->len == 1 ? "" : "s", evo_cost_name(results->task->cost));
    if (results->places->len > 0) {
        printf("%4s %6s %6s %11s %6s %12s %7s  %s\n", "Rank", "Length", "Index", "Cycles", "Index",
               "Cost", "Overall", "Program");
    }
    for (guint i = 0; i < results->places->len; i++) {
        const EvoTaskPlace *place = &g_array_index(results->places, EvoTaskPlace, i);
        const EvoMeasure *measure = &results->measures[place->program];
        g_autofree char *title = evo_warrior_title(results->programs->pdata[place->program]);
        printf("%4u %6u %6.3f %11.1f %6.3f %12.1f %7.4f  %s\n", i + 1, measure->length,
               place->length_index, measure->cycles, place->speed_index, measure->cost,
               place->index, title);
    }
    for (guint i = 0; i < results->programs->len; i++) {
        const EvoMeasure *measure = &results->measures[i];
        if (measure->solved < measure->cases) {
            g_autofree char *title = evo_warrior_title(results->programs->pdata[i]);
            printf("Not ranked: %s solves %u. On a case of [%s] it %s.\n", title, measure->solved,
                   failed_kind(results, measure),
                   measure->has_halted ? "leaves a wrong cell" : "does not halt in time");
        }
    }
}

static JsonObject *describe(const Results *results, guint program)
{
    const EvoMeasure *measure = &results->measures[program];
    JsonObject *object = json_object_new();
    evo_json_set_warrior(object, results->programs->pdata[program]);
    evo_json_set_measure(object, measure);
    return object;
}

static void print_json(const Results *results)
{
    const char *separator = "";
    fputs("[", stdout);
    for (guint i = 0; i < results->places->len; i++) {
        const EvoTaskPlace *place = &g_array_index(results->places, EvoTaskPlace, i);
        JsonObject *object = describe(results, place->program);
        json_object_set_int_member(object, "rank", i + 1);
        json_object_set_double_member(object, "length_index", place->length_index);
        json_object_set_double_member(object, "speed_index", place->speed_index);
        json_object_set_double_member(object, "index", place->index);
        evo_json_print(separator, object, "");
        separator = ",\n";
    }
    for (guint i = 0; i < results->programs->len; i++) {
        if (results->measures[i].solved < results->cases->len) {
            JsonObject *object = describe(results, i);
            json_object_set_null_member(object, "rank");
            json_object_set_string_member(object, "failed",
                                          failed_kind(results, &results->measures[i]));
            evo_json_print(separator, object, "");
            separator = ",\n";
        }
    }
    puts("]");
}

gboolean evo_score_task(const char *path, const EvoFieldOptions *options, char **files,
                        GError **error)
{
    if (options->hills != NULL || options->weights != NULL || options->every_position ||
        options->match_rounds > 0) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--hill, --weights, -P and --match-rounds are for battles, and a task has "
                        "none; leave them out");
    }
    g_autoptr(EvoTask) task = evo_task_read(path, &options->typed_rules, error);
    if (task == NULL) {
        return FALSE;
    }
    if (options->rounds > MOST_CASES / task->kinds->len) {
        return evo_fail(error, EVO_ERROR_USAGE, "-r needs a whole number from 1 to %u, not '%u'",
                        MOST_CASES / task->kinds->len, options->rounds);
    }
    g_autoptr(GPtrArray) programs =
        evo_read_warriors(files, &task->rules, "programs", options->skip_bad, error);
    if (programs == NULL) {
        return FALSE;
    }
    g_autoptr(GPtrArray) cases = evo_cases_new(
        task, options->seed, options->rounds > 0 ? options->rounds : EVO_STATED_CASES);
    g_autofree EvoMeasure *measures = g_new(EvoMeasure, programs->len);
    Results results = {task, cases, programs, measures, NULL};
    measure_and_rank(&results);
    (options->json ? print_json : print_table)(&results);
    g_array_unref(results.places);
    return TRUE;
}
