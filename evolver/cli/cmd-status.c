#include <inttypes.h>
#include <stdio.h>

#include "evolver/analysis/class.h"
#include "evolver/base/error.h"
#include "evolver/base/format.h"
#include "evolver/base/json.h"
#include "evolver/cli/commands.h"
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

static const EvoUsage USAGE = {"RUN", 1, 1,
                               "Shows a run as of its last checkpoint, also while it runs.",
                               "redbreed status my-run --history > history.csv"};

/* Borrows all that it points at. */
typedef struct {
    const char *directory;
    const EvoRunState *state;
    const EvoChampion *champion; /* NULL before generation 1 */
    gboolean is_weighted;        /* the champion's score */
    const char *holder;          /* NULL if nothing is running it */
    const EvoGains *gains;       /* NULL without a champion, and for a task */
    const EvoSeedSummary *seeds; /* may be NULL */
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

G_GNUC_PRINTF(2, 3) static void print_field(const char *title, const char *format, ...)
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
    g_autofree char *path = evo_champion_path(status->directory, status->champion->crowned);
    print_field("Champion", "%s, since generation %" PRIu64, name, status->champion->crowned);
    const EvoTask *task = status->state->problem->task;
    if (task != NULL) {
        const EvoMeasure measure = evo_measure_afresh(task, entry.warrior);
        g_autofree char *result = evo_measure_describe(&measure);
        print_field("Task", "%s", task->name);
        print_field("Result", "%s", result);
    } else {
        print_field("Score", "%s against %u%s", evo_format_score(&entry.score).text,
                    entry.opponents, status->is_weighted ? ", weighted" : "");
    }
    if (entry.holdout.rounds > 0) {
        print_field("Holdout", "%s against %u", evo_format_score(&entry.holdout).text,
                    entry.holdout_opponents);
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

static void print_seeds(const EvoSeedSummary *seeds)
{
    if (seeds != NULL) {
        print_field("Best seed", "%s", seeds->seed_line);
        print_field("Descendant", "%s", seeds->descendant_line);
        print_field("", "%s", seeds->conclusion);
    }
}

static void print_gains(const EvoGains *gains)
{
    if (gains == NULL) {
        return;
    }
    print_field("Gain", "%s over the last half of the work, %s over the last tenth",
                evo_format_score(&gains->half.gain).text,
                evo_format_score(&gains->tenth.gain).text);
    print_field("Last gain", "generation %" PRIu64 ", %s of searching ago", gains->last_gain,
                evo_format_duration(gains->seconds_since_gain).text);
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
        const EvoFormatted ago =
            evo_format("%s ago", evo_format_duration(row->seconds_since_gain).text);
        print_field("", "%-17s%4.0f%%  %-12s%-19s %s", evo_format_score(&row->score).text,
                    100 * row->share, ago.text, row->class, row->name);
    }
}

static void print_text(const Status *status)
{
    const EvoRunState *state = status->state;
    const EvoFigures *figures = &state->latest.figures;
    g_autofree char *rules = mars_rules_describe(&state->problem->rules);
    g_autofree char *saved = format_time(state->saved, TRUE);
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
    print_field("Work", "%s children and %s rounds in %s, %s rounds/s",
                evo_format_amount((double)figures->children).text,
                evo_format_amount((double)figures->rounds).text,
                evo_format_duration(state->latest.seconds).text,
                evo_format_amount(rounds_per_second(&state->latest)).text);
    print_field("Population", "best %.2f, mean %.2f (estimates)", figures->best, figures->mean);
    g_autofree char *islands = evo_islands_describe(state->latest.islands);
    if (*islands != '\0') {
        print_field("Doing", "%s", islands);
    }
    print_champion(status);
    print_seeds(status->seeds);
    print_gains(status->gains);
    print_designs(status->designs);
}

/* NULL stands for null. */
static void set_text(JsonObject *object, const char *key, const char *text)
{
    g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;
    json_object_set_string_member(object, key, valid);
}

static JsonObject *set_score(JsonObject *parent, const char *key, const EvoScore *score,
                             guint opponents)
{
    JsonObject *object = evo_json_set_object(parent, key);
    evo_json_set_score(object, score);
    json_object_set_int_member(object, "rounds", (gint64)score->rounds);
    json_object_set_int_member(object, "opponents", opponents);
    return object;
}

static void set_champion(JsonObject *parent, const Status *status)
{
    const EvoEntry entry = evo_entry_of_champion(status->state->problem, status->champion);
    g_autofree char *name = evo_entry_name(&entry);
    g_autofree char *path = evo_champion_path(status->directory, status->champion->crowned);
    JsonObject *object = set_score(parent, "champion", &entry.score, entry.opponents);
    set_text(object, "name", name);
    set_text(object, "file", path);
    json_object_set_boolean_member(object, "weighted", status->is_weighted);
    if (entry.task != NULL) {
        const EvoMeasure measure = evo_measure_afresh(entry.task, entry.warrior);
        evo_json_set_measure(evo_json_set_object(object, "task"), &measure);
    }
    json_object_set_int_member(object, "generation", (gint64)status->champion->crowned);
    json_object_set_int_member(object, "length", entry.warrior->length);
    const EvoClass class = evo_class_of(entry.rules, entry.warrior);
    set_text(object, "class", entry.task == NULL ? evo_class_name(&class) : NULL);
    json_object_set_boolean_member(object, "admitted", status->objection == NULL);
    json_object_set_null_member(object, "holdout");
    if (entry.holdout.rounds > 0) {
        set_score(object, "holdout", &entry.holdout, entry.holdout_opponents);
    }
    JsonArray *credits = evo_json_set_array(object, "descends_from");
    g_auto(GStrv) givers = evo_entry_credits(&entry);
    for (char *const *credit = givers; *credit != NULL; credit++) {
        g_autofree char *safe = mars_printable(*credit);
        json_array_add_string_element(credits, safe);
    }
}

static void describe_seeds(JsonObject *object, const EvoSeedSummary *seeds)
{
    static const char *const kinships[] = {[EVO_KINSHIP_NONE] = "unrelated",
                                           [EVO_KINSHIP_SEED] = "seed",
                                           [EVO_KINSHIP_DESCENDANT] = "descendant"};
    const EvoChampion *best = &seeds->result->descendant;
    const guint opponents = best->tallies->len;
    set_text(set_score(object, "best_seed", &seeds->result->seed_score, opponents), "name",
             seeds->seed);
    json_object_set_null_member(object, "best_descendant");
    if (seeds->descendant != NULL) {
        set_text(set_score(object, "best_descendant", &best->score, opponents), "name",
                 seeds->descendant);
    }
    set_text(object, "champion", kinships[seeds->champion]);
}

static void describe_change(JsonObject *object, const EvoAmendment *change)
{
    json_object_set_int_member(object, "generation", (gint64)change->generation);
    set_text(object, "description", change->description);
}

static void describe_gain(JsonObject *object, const EvoGain *gain)
{
    json_object_set_double_member(object, "gain", gain->gain.score);
    json_object_set_double_member(object, "margin", gain->gain.margin);
    json_object_set_int_member(object, "since", (gint64)gain->since);
}

static void set_last_gain(JsonObject *object, uint64_t generation, double seconds)
{
    json_object_set_int_member(object, "last_gain", (gint64)generation);
    json_object_set_double_member(object, "seconds_since_gain", seconds);
}

static void describe_gains(JsonObject *object, const EvoGains *gains)
{
    describe_gain(evo_json_set_object(object, "last_half"), &gains->half);
    describe_gain(evo_json_set_object(object, "last_tenth"), &gains->tenth);
    set_last_gain(object, gains->last_gain, gains->seconds_since_gain);
    set_text(object, "trend", gains->trend);
    set_text(object, "outlook", gains->outlook);
}

static void describe_design(JsonObject *object, const EvoDesignRow *row)
{
    set_text(object, "name", row->name);
    set_text(object, "class", row->class);
    evo_json_set_score(object, &row->score);
    json_object_set_double_member(object, "share", row->share);
    set_last_gain(object, row->last_gain, row->seconds_since_gain);
}

static void print_json(const Status *status)
{
    const EvoRunState *state = status->state;
    const EvoFigures *figures = &state->latest.figures;
    g_autofree char *created = format_time(state->created, FALSE);
    g_autofree char *saved = format_time(state->saved, FALSE);
    /* Text, because many readers of JSON would round a large seed. */
    const EvoFormatted seed = evo_format("%" PRIu64, state->problem->seed);
    JsonObject *object = json_object_new();
    set_text(object, "run", status->directory);
    json_object_set_boolean_member(object, "running", status->holder != NULL);
    json_object_set_boolean_member(object, "tuning", state->problem->tuning);
    set_text(object, "command", state->command);
    set_text(object, "rules", state->problem->rules.name);
    set_text(object, "seed", seed.text);
    set_text(object, "created", created);
    set_text(object, "saved", saved);
    json_object_set_int_member(object, "hill", state->problem->hill->len);
    json_object_set_int_member(object, "holdout", state->problem->holdout->len);
    json_object_set_int_member(object, "seeds", state->problem->seeds->len);
    JsonArray *changes = evo_json_set_array(object, "changes");
    for (guint i = 0; i < state->amendments->len; i++) {
        describe_change(evo_json_add_object(changes),
                        &g_array_index(state->amendments, EvoAmendment, i));
    }
    json_object_set_int_member(object, "generation", (gint64)figures->generation);
    json_object_set_double_member(object, "seconds", state->latest.seconds);
    json_object_set_int_member(object, "rounds", (gint64)figures->rounds);
    json_object_set_int_member(object, "children", (gint64)figures->children);
    json_object_set_double_member(object, "rounds_per_second", rounds_per_second(&state->latest));
    json_object_set_double_member(object, "best", figures->best);
    json_object_set_double_member(object, "mean", figures->mean);
    g_autofree char *islands = evo_islands_describe(state->latest.islands);
    json_object_set_string_member(object, "islands", islands);
    /* These three stay null where there is nothing to say. */
    json_object_set_null_member(object, "champion");
    json_object_set_null_member(object, "seed_result");
    json_object_set_null_member(object, "gains");
    if (status->champion != NULL) {
        set_champion(object, status);
    }
    if (status->seeds != NULL) {
        describe_seeds(evo_json_set_object(object, "seed_result"), status->seeds);
    }
    if (status->gains != NULL) {
        describe_gains(evo_json_set_object(object, "gains"), status->gains);
    }
    JsonArray *designs = evo_json_set_array(object, "designs");
    for (guint i = 0; i < status->designs->len; i++) {
        describe_design(evo_json_add_object(designs),
                        &g_array_index(status->designs, EvoDesignRow, i));
    }
    g_autofree char *text = evo_json_text(object, TRUE);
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
    EvoGains gains;
    g_autoptr(EvoSeedSummary) seeds = NULL;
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
        seeds = evo_seed_summary_new(status.state, status.champion);
        status.seeds = seeds;
    }
    if (found != NULL && problem->task == NULL) {
        status.gains = &gains;
        if (!evo_gains_find(archive, found, &gains, error)) {
            return FALSE;
        }
    }
    (json ? print_json : print_text)(&status);
    return TRUE;
}

gboolean evo_cmd_status(char **argv, GError **error)
{
    gboolean json = FALSE;
    gboolean history = FALSE;
    gboolean csv = FALSE;
    gboolean settings = FALSE;
    uint32_t rows = 0;
    const EvoOption table[] = {
        {"json", 0, NULL, "Print JSON", .on = &json},
        {"history", 0, NULL, "Print each generation's figures, as CSV or with --json",
         .on = &history},
        {"csv", 0, NULL, "Print the history as CSV", .on = &csv},
        {"rows", 0, "N", "Print the history, thinned evenly to N rows", .count = &rows, .least = 2,
         .most = 1000000},
        {"settings", 0, NULL, "Print the run's settings, as a file for --config", .on = &settings},
        {0},
    };
    if (!evo_options_parse(argv, &USAGE, table, NULL, NULL, error)) {
        return FALSE;
    }
    history = history || csv || rows > 0;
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
    return history ? evo_history_print(archive, json, rows, error)
                   : print_status(argv[1], archive, json, error);
}
