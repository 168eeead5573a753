#include "evolver/task/task.h"

#include <string.h>

#include "evolver/base/error.h"
#include "evolver/base/paths.h"
#include "evolver/base/tally.h"
#include "evolver/base/text-file.h"
#include "mars/text.h"

enum { MOST_BYTES = 1 << 20, MOST_KINDS = 1000 };

static const char *const cost_names[] = {"length*cycles", "cycles", "length"};

/* Where the reading of a file has got to. */
typedef struct {
    EvoTask *task;
    EvoRulesOptions options;      /* those of the file */
    const EvoRulesOptions *given; /* the user's; NULL if the task's rules are settled already */
    EvoCaseKind *kind;            /* the current one; NULL before the first */
    gboolean has_values;
    guint line;      /* the one to blame for an error, from 1 */
    guint kind_line; /* of the current heading */
} Reader;

const char *evo_cost_name(EvoCost cost)
{
    return cost_names[cost];
}

double evo_cost_of(EvoCost cost, double length, double cycles)
{
    return (cost != EVO_COST_CYCLES ? length : 1) * (cost != EVO_COST_LENGTH ? cycles : 1);
}

static void free_kind(gpointer data)
{
    EvoCaseKind *kind = data;
    g_free(kind->name);
    g_array_unref(kind->rows);
    g_free(kind);
}

static void clear_task(gpointer data)
{
    EvoTask *task = data;
    g_free(task->text);
    g_free(task->name);
    g_ptr_array_unref(task->kinds);
}

EvoTask *evo_task_ref(const EvoTask *task)
{
    return g_atomic_rc_box_acquire((EvoTask *)task);
}

void evo_task_unref(EvoTask *task)
{
    g_atomic_rc_box_release_full(task, clear_task);
}

static gboolean read_cost(EvoTask *task, const char *value, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(value, " \t", -1);
    g_autofree char *joined = g_strjoinv("", words);
    for (EvoCost cost = 0; cost < G_N_ELEMENTS(cost_names); cost++) {
        if (g_ascii_strcasecmp(joined, cost_names[cost]) == 0) {
            task->cost = cost;
            return TRUE;
        }
    }
    return evo_fail(error, EVO_ERROR_INPUT,
                    "'%.60s' is not a cost; choose length*cycles, cycles or length", value);
}

static gboolean read_setting(Reader *reader, const char *key, const char *value, GError **error)
{
    if (g_str_equal(key, "cost")) {
        return read_cost(reader->task, value, error);
    }
    const struct {
        const char *key;
        char **text;
    } settings[] = {
        {"name", &reader->task->name},
#define EVO_RULE(field, flag, ...) {flag, &reader->options.field},
#include "evolver/base/rules-options.def"
    };
    for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (g_str_equal(key, settings[i].key)) {
            if (*settings[i].text != NULL) {
                return evo_fail(error, EVO_ERROR_INPUT, "%s is set twice; remove one", key);
            }
            *settings[i].text = mars_printable(value);
            return TRUE;
        }
    }
    return evo_fail(error, EVO_ERROR_INPUT,
                    "'%.60s' is not a setting of a task; use name, cost, or a rule such as "
                    "core-size, length or cycles. Rows go below a [heading]",
                    key);
}

static gboolean read_range(const char *text, uint32_t core_size, EvoInterval *range, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    guint64 least = 0;
    guint64 most = 0;
    if (ends[0] == NULL ||
        !g_ascii_string_to_unsigned(g_strstrip(ends[0]), 10, 0, core_size - 1, &least, NULL) ||
        !g_ascii_string_to_unsigned(ends[1] != NULL ? g_strstrip(ends[1]) : ends[0], 10, least,
                                    core_size - 1, &most, NULL)) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "'%.60s' is not a range; write LOW..HIGH, with whole numbers from 0 to %u",
                        text, core_size - 1);
    }
    *range = (EvoInterval){(uint32_t)least, (uint32_t)most};
    return TRUE;
}

/* Cases may not load into the program's cells, nor expect anything there. */
static gboolean check_row(const Reader *reader, const EvoRow *row, GError **error)
{
    const MarsRules *rules = &reader->task->rules;
    const EvoCaseKind *kind = reader->kind;
    if (row->uses_list && !(kind->is_random && reader->has_values)) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "there is no list yet; give 'count' and 'values' above this row");
    }
    const uint64_t end =
        row->address + (uint64_t)row->lists * kind->count.most + row->items->len - row->lists;
    return (row->address >= rules->max_length && end <= rules->core_size) ||
           evo_fail(error, EVO_ERROR_INPUT,
                    "the row may take cells %u to %" G_GUINT64_FORMAT ", but only %u to %u lie "
                    "between the program and the end of the core; move it, or change the length or "
                    "core size",
                    row->address, (guint64)end - 1, rules->max_length, rules->core_size - 1);
}

static gboolean read_case_line(Reader *reader, char *key, const char *value, GError **error)
{
    const MarsRules *rules = &reader->task->rules;
    EvoCaseKind *kind = reader->kind;
    const gboolean is_count = g_str_equal(key, "count");
    if (is_count || g_str_equal(key, "values")) {
        gboolean *is_given = is_count ? &kind->is_random : &reader->has_values;
        if (*is_given) {
            return evo_fail(error, EVO_ERROR_INPUT, "%s is set twice; remove one", key);
        }
        *is_given = TRUE;
        return read_range(value, rules->core_size, is_count ? &kind->count : &kind->values, error);
    }
    const gboolean is_expected = g_str_has_prefix(key, "expect");
    guint64 address = 0;
    if ((!is_expected && !g_str_has_prefix(key, "load")) ||
        !g_ascii_string_to_unsigned(g_strchug(key + strlen(is_expected ? "expect" : "load")), 10, 0,
                                    G_MAXUINT32, &address, NULL)) {
        return evo_fail(
            error, EVO_ERROR_INPUT,
            "'%.60s' is not part of a case; use count, values, 'load ADDRESS' or 'expect ADDRESS'",
            key);
    }
    if (g_regex_match_simple("\\d,0\\d\\d", value, 0, 0)) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "a comma separates cells; write a number such as 1000 without one");
    }
    g_array_set_size(kind->rows, kind->rows->len + 1);
    EvoRow *row = &g_array_index(kind->rows, EvoRow, kind->rows->len - 1);
    *row = (EvoRow){.address = (uint32_t)address, .is_expected = is_expected};
    return evo_row_parse(row, value, rules, error) && check_row(reader, row, error);
}

static gboolean settle_rules(Reader *reader, GError **error)
{
    if (reader->given == NULL) {
        return TRUE;
    }
    MarsRules *rules = &reader->task->rules;
    /* The user's bans add to the task's; any other rule replaces the task's. */
    char *bans = reader->options.ban != NULL && reader->given->ban != NULL
                     ? g_strjoin(",", reader->options.ban, reader->given->ban, NULL)
                     : NULL;
    evo_rules_options_merge(&reader->options, reader->given);
    if (bans != NULL) {
        g_free(reader->options.ban);
        reader->options.ban = bans;
    }
    if (reader->options.warriors != NULL || reader->options.formula != NULL) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "a program for a task runs alone; leave out 'warriors' and 'formula'");
    }
    if (!evo_rules_options_apply(&reader->options, NULL, rules, error)) {
        return FALSE;
    }
    if (2 * (uint64_t)rules->max_length > rules->core_size) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "a program of %u instructions would fill more than half of a core of %u; "
                        "raise core-size, or lower length",
                        rules->max_length, rules->core_size);
    }
    rules->warriors = 2;
    return evo_rules_check_for_scoring(rules, error);
}

/* Ends the settings, or the current kind of case. */
static gboolean end_section(Reader *reader, GError **error)
{
    const EvoCaseKind *kind = reader->kind;
    if (kind == NULL) {
        if (!settle_rules(reader, error)) {
            g_prefix_error(error, "in the rules above this line, or on the command line: ");
            return FALSE;
        }
        return TRUE;
    }
    for (guint i = 0; i < kind->rows->len; i++) {
        if (g_array_index(kind->rows, EvoRow, i).is_expected) {
            return TRUE;
        }
    }
    reader->line = reader->kind_line;
    return evo_fail(error, EVO_ERROR_INPUT,
                    "the case expects nothing; add a row 'expect ADDRESS = ...'");
}

static gboolean begin_kind(Reader *reader, const char *heading, GError **error)
{
    if (!g_str_has_suffix(heading, "]")) {
        return evo_fail(error, EVO_ERROR_INPUT, "the heading is not closed; end it with ]");
    }
    if (reader->task->kinds->len == MOST_KINDS) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "a task may have %d headings; draw cases at random instead", MOST_KINDS);
    }
    if (!end_section(reader, error)) {
        return FALSE;
    }
    g_autofree char *name = g_strndup(heading + 1, strlen(heading) - 2);
    reader->kind = g_new0(EvoCaseKind, 1);
    reader->kind->name = mars_printable(name);
    reader->kind->rows = g_array_new(FALSE, TRUE, sizeof(EvoRow));
    g_array_set_clear_func(reader->kind->rows, evo_row_clear);
    g_ptr_array_add(reader->task->kinds, reader->kind);
    reader->has_values = FALSE;
    reader->kind_line = reader->line;
    return TRUE;
}

static gboolean read_line(Reader *reader, const char *line, GError **error)
{
    if (*line == '\0' || *line == '#' || *line == ';') {
        return TRUE;
    }
    if (*line == '[') {
        return begin_kind(reader, line, error);
    }
    g_auto(GStrv) sides = g_strsplit(line, "=", 2);
    if (sides[1] == NULL) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "'%.60s' has no '='; write 'key = value', or start the line with #", line);
    }
    g_autofree char *key = g_ascii_strdown(g_strstrip(sides[0]), -1);
    return reader->kind != NULL ? read_case_line(reader, key, g_strstrip(sides[1]), error)
                                : read_setting(reader, key, g_strstrip(sides[1]), error);
}

static gboolean read_lines(Reader *reader, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(reader->task->text, "\n", -1);
    for (guint i = 0; lines[i] != NULL; i++) {
        reader->line = i + 1;
        if (!read_line(reader, g_strstrip(lines[i]), error)) {
            return FALSE;
        }
    }
    return reader->kind != NULL ? end_section(reader, error)
                                : evo_fail(error, EVO_ERROR_INPUT,
                                           "the task has no case; begin one with a [heading]");
}

/* One of `rules` and `given` is NULL. */
static EvoTask *parse(const char *text, const char *path, const MarsRules *rules,
                      const EvoRulesOptions *given, GError **error)
{
    g_autoptr(EvoTask) task = g_atomic_rc_box_new0(EvoTask);
    task->text = g_strdup(text);
    task->kinds = g_ptr_array_new_with_free_func(free_kind);
    task->rules = rules != NULL ? *rules : mars_rules_default();
    Reader reader = {.task = task, .given = given, .line = 1};
    g_autoptr(GError) cause = NULL;
    const gboolean is_read = read_lines(&reader, &cause);
    evo_rules_options_clear(&reader.options);
    if (!is_read) {
        g_autofree char *message = mars_printable(cause->message);
        evo_fail(error, EVO_ERROR_INPUT, "%s:%u: %s", path, reader.line, message);
        return NULL;
    }
    if (task->name == NULL || *task->name == '\0') {
        g_free(task->name);
        task->name = g_strdup("Untitled");
    }
    return g_steal_pointer(&task);
}

EvoTask *evo_task_parse(const char *text, const char *path, const MarsRules *rules, GError **error)
{
    return parse(text, path, rules, NULL, error);
}

EvoTask *evo_task_read(const char *path, const EvoRulesOptions *options, GError **error)
{
    g_autofree char *relative = g_strconcat("tasks/", path, ".task", NULL);
    g_autofree char *built_in = evo_data_path(relative);
    const gboolean is_built_in =
        !g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_test(built_in, G_FILE_TEST_IS_REGULAR);
    if (!is_built_in && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *folder = evo_data_path("tasks");
        evo_fail(error, EVO_ERROR_INPUT,
                 "there is no task '%s'; name a file, or one of those in %s without its .task",
                 path, folder);
        return NULL;
    }
    const char *file = is_built_in ? built_in : path;
    g_autofree char *text = evo_read_text(file, "--task", MOST_BYTES, error);
    return text != NULL ? parse(text, file, NULL, options, error) : NULL;
}
