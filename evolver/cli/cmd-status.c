#include <inttypes.h>
#include <json-glib/json-glib.h>
#include <stdio.h>

#include "evolver/analysis/class.h"
#include "evolver/base/error.h"
#include "evolver/base/json.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/display.h"
#include "evolver/cli/history.h"
#include "evolver/cli/options.h"
#include "evolver/cli/warrior-text.h"
#include "evolver/report/champion-entry.h"
#include "evolver/report/gains.h"
#include "evolver/report/seed-summary.h"
#include "evolver/run/champion-files.h"
#include "evolver/search/phase.h"
#include "evolver/search/steering.h"
#include "evolver/storage/lock.h"
#include "mars/text.h"

/* Borrows all that it points at. */
typedef struct {
    const char *directory;
    const EvoRunState *state;
    const EvoChampion *champion; /* NULL before generation 1 */
    gboolean is_weighted;        /* the champion's score */
    const char *holder;          /* NULL if nothing is running it */
    const EvoGains *gains;       /* NULL without a champion, and for a task */
    const GArray *designs;       /* EvoDesignRow */
    const char *objection;       /* to the champion, from the steering; may be NULL */
} Status;

static double rounds_per_second(const EvoHistoryPoint *point)
{
    return point->seconds > 0 ? (double)point->figures.rounds / point->seconds : 0;
}

/* NULL for a time that no calendar holds. */
static char *format_time(int64_t time, gboolean local)
{
    g_autoptr(GDateTime) moment =
        local ? g_date_time_new_from_unix_local(time) : g_date_time_new_from_unix_utc(time);
    return moment != NULL ? g_date_time_format(moment, local ? "%F %T" : "%FT%TZ") : NULL;
}

static void print_field(const char *title, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void print_field(const char *title, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = mars_printable(text);
    printf("%-12s%s\n", title, safe);
}

static void print_champion(const Status *status)
{
    const EvoEntry entry = evo_entry_of_champion(status->state->problem, status->champion);
    g_autofree char *name = evo_entry_name(&entry);
    g_autofree char *score = evo_format_score(&entry.score);
    g_autofree char *holdout = evo_format_score(&entry.holdout);
    g_autofree char *path = evo_champion_path(status->directory, status->champion->crowned);
    print_field("Champion", "%s, since generation %" PRIu64, name, status->champion->crowned);
    const EvoTask *task = status->state->problem->task;
    if (task != NULL) {
        const EvoMeasure measure = evo_measure_afresh(task, entry.warrior);
        g_autofree char *result = evo_measure_describe(&measure);
        print_field("Task", "%s", task->name);
        print_field("Result", "%s", result);
    } else {
        print_field("Score", "%s against %u%s", score, entry.opponents,
                    status->is_weighted ? ", weighted" : "");
    }
    if (entry.holdout.rounds > 0) {
        print_field("Holdout", "%s against %u", holdout, entry.holdout_opponents);
    }
    g_auto(GStrv) givers = evo_entry_credits(&entry);
    for (char *const *credit = givers; *credit != NULL; credit++) {
        print_field("Bred from", "%s", *credit);
    }
    print_field("File", "%s", path);
    if (status->objection != NULL) {
        print_field("Warning", "%s", status->objection);
    }
}

static void print_seeds(const Status *status)
{
    g_autoptr(EvoSeedSummary) summary = evo_seed_summary_new(status->state, status->champion);
    if (summary == NULL) {
        return;
    }
    g_autofree char *seed = evo_format_best_seed(summary);
    g_autofree char *descendant = evo_format_best_descendant(summary);
    print_field("Best seed", "%s", seed);
    print_field("Descendant", "%s", descendant);
    print_field("", "%s", summary->conclusion);
}

static void print_gains(const EvoGains *gains)
{
    if (gains == NULL) {
        return;
    }
    g_autofree char *half = evo_format_score(&gains->half.gain);
    g_autofree char *tenth = evo_format_score(&gains->tenth.gain);
    g_autofree char *ago = evo_format_duration(gains->seconds_since_gain);
    print_field("Gain", "%s over the last half of the work, %s over the last tenth", half, tenth);
    print_field("Last gain", "generation %" PRIu64 ", %s of searching ago", gains->last_gain, ago);
    print_field("Outlook", "%s", gains->outlook);
}

static void print_designs(const GArray *designs)
{
    if (designs->len > 0) {
        print_field("Designs", "%-17s%5s  %-12s%-20s%s", "Estimate", "Work", "Last gain", "Class",
                    "Design");
    }
    for (guint i = 0; i < designs->len; i++) {
        const EvoDesignRow *row = &g_array_index(designs, EvoDesignRow, i);
        g_autofree char *score = evo_format_score(&row->score);
        g_autofree char *time = evo_format_duration(row->seconds_since_gain);
        g_autofree char *ago = g_strconcat(time, " ago", NULL);
        print_field("", "%-17s%4.0f%%  %-12s%-19s %s", score, 100 * row->share, ago, row->class,
                    row->name);
    }
}

static void print_text(const Status *status)
{
    const EvoRunState *state = status->state;
    const EvoFigures *figures = &state->latest.figures;
    g_autofree char *rules = mars_rules_describe(&state->problem->rules);
    g_autofree char *saved = format_time(state->saved, TRUE);
    g_autofree char *age = evo_format_duration(state->latest.seconds);
    g_autofree char *rounds = evo_format_amount((double)figures->rounds);
    g_autofree char *children = evo_format_amount((double)figures->children);
    g_autofree char *rate = evo_format_amount(rounds_per_second(&state->latest));
    print_field("Run", "%s, %s%s", status->directory, status->holder ? "running as " : "stopped",
                status->holder ? status->holder : "");
    print_field("Command", "%s", state->command);
    print_field("Rules", "%s", rules);
    print_field("Warriors", "hill %u, holdout %u, seeds %u", state->problem->hill->len,
                state->problem->holdout->len, state->problem->seeds->len);
    for (guint i = 0; i < state->amendments->len; i++) {
        const EvoAmendment *change = &g_array_index(state->amendments, EvoAmendment, i);
        print_field("Changed", "after generation %" PRIu64 ": %s", change->generation,
                    change->description);
    }
    print_field("Generation", "%" PRIu64 ", saved %s", figures->generation, saved ? saved : "once");
    if (status->champion == NULL) {
        print_field("Champion", "none until the first generation has ended");
        return;
    }
    print_field("Work", "%s children and %s rounds in %s, %s rounds/s", children, rounds, age,
                rate);
    print_field("Population", "best %.2f, mean %.2f (estimates)", figures->best, figures->mean);
    g_autofree char *islands = evo_islands_describe(state->latest.islands);
    if (*islands != '\0') {
        print_field("Doing", "%s", islands);
    }
    print_champion(status);
    print_seeds(status);
    print_gains(status->gains);
    print_designs(status->designs);
}

/* NULL stands for null. */
static void set_text(JsonObject *object, const char *key, const char *text)
{
    g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;
    json_object_set_string_member(object, key, valid);
}

static JsonObject *score_object(const EvoScore *score, guint opponents)
{
    JsonObject *object = json_object_new();
    json_object_set_double_member(object, "score", score->score);
    json_object_set_double_member(object, "margin", score->margin);
    json_object_set_int_member(object, "rounds", (gint64)score->rounds);
    json_object_set_int_member(object, "opponents", opponents);
    return object;
}

static JsonObject *champion_object(const Status *status)
{
    const EvoEntry entry = evo_entry_of_champion(status->state->problem, status->champion);
    g_autofree char *name = evo_entry_name(&entry);
    g_autofree char *path = evo_champion_path(status->directory, status->champion->crowned);
    JsonObject *object = score_object(&entry.score, entry.opponents);
    set_text(object, "name", name);
    set_text(object, "file", path);
    json_object_set_boolean_member(object, "weighted", status->is_weighted);
    if (status->state->problem->task != NULL) {
        const EvoMeasure measure = evo_measure_afresh(status->state->problem->task, entry.warrior);
        JsonObject *result = json_object_new();
        evo_json_set_measure(result, &measure);
        json_object_set_object_member(object, "task", result);
    }
    json_object_set_int_member(object, "generation", (gint64)status->champion->crowned);
    json_object_set_int_member(object, "length", entry.warrior->length);
    const EvoClass class = evo_class_of(entry.rules, entry.warrior);
    set_text(object, "class", entry.task == NULL ? evo_class_name(&class) : NULL);
    json_object_set_boolean_member(object, "admitted", status->objection == NULL);
    json_object_set_object_member(
        object, "holdout",
        entry.holdout.rounds > 0 ? score_object(&entry.holdout, entry.holdout_opponents) : NULL);
    JsonArray *credits = json_array_new();
    g_auto(GStrv) givers = evo_entry_credits(&entry);
    for (char *const *credit = givers; *credit != NULL; credit++) {
        g_autofree char *safe = mars_printable(*credit);
        json_array_add_string_element(credits, safe);
    }
    json_object_set_array_member(object, "descends_from", credits);
    return object;
}

/* NULL if there is nothing to say of the seeds. */
static JsonObject *seed_result_object(const Status *status)
{
    static const char *const kinships[] = {[EVO_KINSHIP_NONE] = "unrelated",
                                           [EVO_KINSHIP_SEED] = "seed",
                                           [EVO_KINSHIP_DESCENDANT] = "descendant"};
    g_autoptr(EvoSeedSummary) summary =
        status->champion != NULL ? evo_seed_summary_new(status->state, status->champion) : NULL;
    if (summary == NULL) {
        return NULL;
    }
    const EvoChampion *best = &summary->result->descendant;
    JsonObject *seed = score_object(&summary->result->seed_score, best->tallies->len);
    set_text(seed, "name", summary->seed);
    JsonObject *descendant = NULL;
    if (summary->descendant != NULL) {
        descendant = score_object(&best->score, best->tallies->len);
        set_text(descendant, "name", summary->descendant);
    }
    JsonObject *object = json_object_new();
    json_object_set_object_member(object, "best_seed", seed);
    json_object_set_object_member(object, "best_descendant", descendant);
    set_text(object, "champion", kinships[summary->champion]);
    return object;
}

static JsonArray *changes_array(const GArray *amendments)
{
    JsonArray *array = json_array_new();
    for (guint i = 0; i < amendments->len; i++) {
        const EvoAmendment *change = &g_array_index(amendments, EvoAmendment, i);
        JsonObject *object = json_object_new();
        json_object_set_int_member(object, "generation", (gint64)change->generation);
        set_text(object, "description", change->description);
        json_array_add_object_element(array, object);
    }
    return array;
}

static JsonObject *gain_object(const EvoGain *gain)
{
    JsonObject *object = json_object_new();
    json_object_set_double_member(object, "gain", gain->gain.score);
    json_object_set_double_member(object, "margin", gain->gain.margin);
    json_object_set_int_member(object, "since", (gint64)gain->since);
    return object;
}

static void set_last_gain(JsonObject *object, uint64_t generation, double seconds)
{
    json_object_set_int_member(object, "last_gain", (gint64)generation);
    json_object_set_double_member(object, "seconds_since_gain", seconds);
}

static JsonObject *gains_object(const EvoGains *gains)
{
    static const char *const trends[] = {[EVO_TREND_EARLY] = "early",
                                         [EVO_TREND_GAINING] = "gaining",
                                         [EVO_TREND_UNCLEAR] = "unclear",
                                         [EVO_TREND_FLAT] = "flat"};
    JsonObject *object = json_object_new();
    json_object_set_object_member(object, "last_half", gain_object(&gains->half));
    json_object_set_object_member(object, "last_tenth", gain_object(&gains->tenth));
    set_last_gain(object, gains->last_gain, gains->seconds_since_gain);
    set_text(object, "trend", trends[gains->trend]);
    set_text(object, "outlook", gains->outlook);
    return object;
}

static JsonArray *designs_array(const GArray *designs)
{
    JsonArray *array = json_array_new();
    for (guint i = 0; i < designs->len; i++) {
        const EvoDesignRow *row = &g_array_index(designs, EvoDesignRow, i);
        JsonObject *object = json_object_new();
        set_text(object, "name", row->name);
        set_text(object, "class", row->class);
        json_object_set_double_member(object, "score", row->score.score);
        json_object_set_double_member(object, "margin", row->score.margin);
        json_object_set_double_member(object, "share", row->share);
        set_last_gain(object, row->last_gain, row->seconds_since_gain);
        json_array_add_object_element(array, object);
    }
    return array;
}

static void print_json(const Status *status)
{
    const EvoRunState *state = status->state;
    const EvoFigures *figures = &state->latest.figures;
    g_autofree char *created = format_time(state->created, FALSE);
    g_autofree char *saved = format_time(state->saved, FALSE);
    /* Text, because many readers of JSON would round a large seed. */
    g_autofree char *seed = g_strdup_printf("%" PRIu64, state->problem->seed);
    g_autoptr(JsonObject) object = json_object_new();
    set_text(object, "run", status->directory);
    json_object_set_boolean_member(object, "running", status->holder != NULL);
    json_object_set_boolean_member(object, "tuning", state->problem->tuning);
    set_text(object, "command", state->command);
    set_text(object, "rules", state->problem->rules.name);
    set_text(object, "seed", seed);
    set_text(object, "created", created);
    set_text(object, "saved", saved);
    json_object_set_int_member(object, "hill", state->problem->hill->len);
    json_object_set_int_member(object, "holdout", state->problem->holdout->len);
    json_object_set_int_member(object, "seeds", state->problem->seeds->len);
    json_object_set_array_member(object, "changes", changes_array(state->amendments));
    json_object_set_int_member(object, "generation", (gint64)figures->generation);
    json_object_set_double_member(object, "seconds", state->latest.seconds);
    json_object_set_int_member(object, "rounds", (gint64)figures->rounds);
    json_object_set_int_member(object, "children", (gint64)figures->children);
    json_object_set_double_member(object, "rounds_per_second", rounds_per_second(&state->latest));
    json_object_set_double_member(object, "best", figures->best);
    json_object_set_double_member(object, "mean", figures->mean);
    g_autofree char *islands = evo_islands_describe(state->latest.islands);
    json_object_set_string_member(object, "islands", islands);
    json_object_set_object_member(object, "champion",
                                  status->champion != NULL ? champion_object(status) : NULL);
    json_object_set_object_member(object, "seed_result", seed_result_object(status));
    json_object_set_object_member(object, "gains",
                                  status->gains != NULL ? gains_object(status->gains) : NULL);
    json_object_set_array_member(object, "designs", designs_array(status->designs));
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    g_autofree char *text = evo_json_text(root, TRUE);
    puts(text);
}

static gboolean print_status(const char *directory, EvoArchive *archive, gboolean json,
                             GError **error)
{
    g_autofree char *holder = evo_lock_holder(directory);
    g_autoptr(GArray) designs = evo_leading_designs(archive);
    Status status = {.directory = directory,
                     .state = evo_archive_state(archive),
                     .holder = holder,
                     .designs = designs};
    const EvoProblem *problem = status.state->problem;
    g_autoptr(EvoGains) gains = NULL;
    g_autofree char *objection = NULL;
    g_autoptr(EvoArchivedChampion) found = NULL;
    if (status.state->latest.figures.generation > 0) {
        found = evo_archive_champion(archive, 0, error);
        if (found == NULL) {
            return FALSE;
        }
        status.champion = &found->champion;
        status.is_weighted = found->weights->len > 0;
        objection = evo_objection_to(problem, evo_ancestry_heir(found->champion.ancestry)->warrior);
        status.objection = objection;
    }
    if (found != NULL && problem->task == NULL) {
        status.gains = gains = evo_gains_new(archive, found, error);
        if (gains == NULL) {
            return FALSE;
        }
    }
    (json ? print_json : print_text)(&status);
    return TRUE;
}

gboolean evo_cmd_status(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    gboolean history = FALSE;
    gboolean csv = FALSE;
    gboolean settings = FALSE;
    g_autofree char *rows = NULL;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON", NULL},
        {"history", 0, 0, G_OPTION_ARG_NONE, &history,
         "Print each generation's figures, as CSV or with --json", NULL},
        {"csv", 0, 0, G_OPTION_ARG_NONE, &csv, "Print the history as CSV", NULL},
        {"rows", 0, 0, G_OPTION_ARG_STRING, &rows, "Print the history, thinned evenly to N rows",
         "N"},
        {"settings", 0, 0, G_OPTION_ARG_NONE, &settings,
         "Print the run's settings, as a file for --config", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context =
        evo_options_new("RUN", "Shows a run as of its last checkpoint, also while it runs.",
                        "redbreed status my-run --history > history.csv", entries, NULL);
    guint64 most = 0;
    if (!evo_options_parse(context, &argc, &argv, 1, 1, error) ||
        !evo_parse_count("--rows", rows, 2, 1000000, &most, error)) {
        return FALSE;
    }
    history = history || csv || rows != NULL;
    if ((csv && json) || (settings && (json || history))) {
        return evo_fail(error, EVO_ERROR_USAGE, "choose one of --json, --csv and --settings");
    }
    g_autoptr(EvoArchive) archive = evo_archive_open(argv[1], error);
    if (archive == NULL) {
        return FALSE;
    }
    if (settings) {
        g_autofree char *text =
            g_key_file_to_data(evo_archive_state(archive)->settings, NULL, NULL);
        fputs(text, stdout);
        return TRUE;
    }
    return history ? evo_history_print(archive, json, (guint)most, error)
                   : print_status(argv[1], archive, json, error);
}
