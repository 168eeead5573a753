#include "evolver/task/rows.h"

#include "evolver/base/error.h"
#include "evolver/base/rules-options.h"

/* Those from STEP_COUNT on turn a list into one number. */
typedef enum {
    STEP_SORT,
    STEP_REVERSE,
    STEP_UNIQUE,
    STEP_COUNT,
    STEP_SUM,
    STEP_MIN,
    STEP_MAX
} Step;

static const char *const step_names[] = {"sort", "reverse", "unique", "count", "sum", "min", "max"};

enum { MOST_STEPS = 8 };

/* One cell, or the case's list after some steps. */
typedef struct {
    gboolean is_list;
    gboolean is_reduced; /* to one number */
    EvoRowCell cell;
    guint step_count;
    Step steps[MOST_STEPS];
} Item;

static EvoRowCell number_cell(uint32_t field)
{
    EvoRowCell cell = {MARS_EMPTY_CELL, TRUE};
    cell.instruction.b = field;
    return cell;
}

static gboolean add_step(Item *item, const char *word, GError **error)
{
    if (item->step_count == MOST_STEPS) {
        return evo_fail(error, EVO_ERROR_INPUT, "a list may have %d steps; remove some",
                        MOST_STEPS);
    }
    for (Step step = 0; step < G_N_ELEMENTS(step_names); step++) {
        if (g_ascii_strcasecmp(word, step_names[step]) == 0) {
            item->steps[item->step_count++] = step;
            item->is_reduced |= step >= STEP_COUNT;
            return TRUE;
        }
    }
    return evo_fail(error, EVO_ERROR_INPUT,
                    "'%.60s' is not a step; choose from sort, reverse, unique, count, sum, min and "
                    "max, or put a ';' before it",
                    word);
}

static gboolean add_list(EvoRow *row, char *const *steps, GError **error)
{
    Item item = {.is_list = TRUE};
    for (; *steps != NULL; steps++) {
        if (**steps != '\0' && !add_step(&item, *steps, error)) {
            return FALSE;
        }
    }
    row->uses_list = TRUE;
    row->lists += !item.is_reduced;
    g_array_append_val(row->items, item);
    return TRUE;
}

static gboolean add_numbers(EvoRow *row, char *const *words, uint32_t core_size, GError **error)
{
    for (; *words != NULL; words++) {
        gint64 number = 0;
        if (**words == '\0') {
            continue;
        }
        if (!g_ascii_string_to_signed(*words, 10, 1 - (gint64)core_size, core_size - 1, &number,
                                      NULL)) {
            return evo_fail(
                error, EVO_ERROR_INPUT,
                "'%.60s' does not fit a field; use a whole number below the core size, %u", *words,
                core_size);
        }
        const Item item = {.cell = number_cell(mars_field_wrap(number, core_size))};
        g_array_append_val(row->items, item);
    }
    return TRUE;
}

static gboolean add_part(EvoRow *row, const char *part, const MarsRules *rules, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(part, " \t,", -1);
    if (!g_ascii_isalpha(*part)) {
        return add_numbers(row, words, rules->core_size, error);
    }
    if (g_ascii_strcasecmp(words[0], "list") == 0) {
        return add_list(row, words + 1, error);
    }
    Item item = {0};
    if (!evo_parse_instruction(part, rules, &item.cell.instruction, error)) {
        return FALSE;
    }
    g_array_append_val(row->items, item);
    return TRUE;
}

gboolean evo_row_parse(EvoRow *row, const char *text, const MarsRules *rules, GError **error)
{
    row->items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_auto(GStrv) parts = g_strsplit(text, ";", -1);
    for (char **part = parts; *part != NULL; part++) {
        if (!add_part(row, g_strstrip(*part), rules, error)) {
            return FALSE;
        }
    }
    return row->items->len > 0 ||
           evo_fail(error, EVO_ERROR_INPUT,
                    "the row is empty; give numbers, instructions or 'list'");
}

void evo_row_clear(gpointer row)
{
    g_clear_pointer(&((EvoRow *)row)->items, g_array_unref);
}

static gint ascending(gconstpointer left, gconstpointer right)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void reverse(GArray *list)
{
    uint32_t *values = (uint32_t *)list->data;
    for (guint i = 0; i < list->len / 2; i++) {
        const uint32_t first = values[i];
        values[i] = values[list->len - 1 - i];
        values[list->len - 1 - i] = first;
    }
}

/* Keeps the first of each value. */
static void drop_repeats(GArray *list, uint32_t core_size)
{
    g_autofree uint8_t *is_seen = g_new0(uint8_t, core_size);
    uint32_t *values = (uint32_t *)list->data;
    guint kept = 0;
    for (guint i = 0; i < list->len; i++) {
        if (!is_seen[values[i]]) {
            is_seen[values[i]] = TRUE;
            values[kept++] = values[i];
        }
    }
    g_array_set_size(list, kept);
}

/* An empty list gives 0. */
static void reduce(GArray *list, Step step, uint32_t core_size)
{
    const uint32_t *values = (const uint32_t *)list->data;
    uint32_t result = step == STEP_MIN && list->len > 0 ? values[0] : 0;
    for (guint i = 0; i < list->len; i++) {
        if (step == STEP_COUNT || step == STEP_SUM) {
            result = (result + (step == STEP_SUM ? values[i] : 1)) % core_size;
        } else {
            result = step == STEP_MIN ? MIN(result, values[i]) : MAX(result, values[i]);
        }
    }
    g_array_append_val(g_array_set_size(list, 0), result);
}

static void apply(GArray *list, Step step, uint32_t core_size)
{
    if (step == STEP_SORT) {
        g_array_sort(list, ascending);
    } else if (step == STEP_REVERSE) {
        reverse(list);
    } else if (step == STEP_UNIQUE) {
        drop_repeats(list, core_size);
    } else {
        reduce(list, step, core_size);
    }
}

static void expand_list(const Item *item, const GArray *list, uint32_t core_size, GArray *cells)
{
    g_autoptr(GArray) own = g_array_copy((GArray *)list);
    for (guint i = 0; i < item->step_count; i++) {
        apply(own, item->steps[i], core_size);
    }
    for (guint i = 0; i < own->len; i++) {
        const EvoRowCell cell = number_cell(g_array_index(own, uint32_t, i));
        g_array_append_val(cells, cell);
    }
}

void evo_row_expand(const EvoRow *row, const GArray *list, uint32_t core_size, GArray *cells)
{
    for (guint i = 0; i < row->items->len; i++) {
        const Item *item = &g_array_index(row->items, Item, i);
        if (item->is_list) {
            expand_list(item, list, core_size, cells);
        } else {
            g_array_append_val(cells, item->cell);
        }
    }
}
