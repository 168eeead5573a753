#include "evolver/report/layout.h"

#include <math.h>

#include "evolver/analysis/class.h"

static void append_elite(const EvoPage *page, const EvoIndividual *elite, double low, double high)
{
    if (elite == NULL) {
        g_string_append(page->out, "<td></td>");
        return;
    }
    /* Squared, since the differences near the top are the ones that matter. */
    const double heat = high > low ? pow((elite->estimate - low) / (high - low), 2) : 1;
    evo_markup(page->out, "<td class=\"%s\" style=\"--heat:%.2f\">%.0f</td>",
               elite->estimate == high ? "elite top" : "elite", 0.08 + 0.5 * heat, elite->estimate);
}

static void append_elite_source(const EvoPage *page, const EvoElite *elite)
{
    const EvoEntry entry = evo_entry_of_heir(page->state->problem, elite->ancestry);
    const EvoClass class = evo_class_of(page->rules, entry.warrior);
    evo_markup(
        page->out,
        "<details><summary>%.0f: %s <small>processes %s, core written %s</small></summary>\n",
        evo_ancestry_heir(elite->ancestry)->estimate, evo_class_name(&class),
        evo_elite_column_label(elite->column), evo_elite_row_label(elite->row));
    evo_page_source(page, &entry);
    g_string_append(page->out, "</details>\n");
}

void evo_section_elites(const EvoPage *page)
{
    const EvoIndividual *map[EVO_ELITE_ROWS][EVO_ELITE_COLUMNS] = {0};
    double low = INFINITY;
    double high = -INFINITY;
    for (guint i = 0; i < page->state->elites->len; i++) {
        const EvoElite *elite = page->state->elites->pdata[i];
        const EvoIndividual *heir = evo_ancestry_heir(elite->ancestry);
        if (elite->row < EVO_ELITE_ROWS && elite->column < EVO_ELITE_COLUMNS) {
            map[elite->row][elite->column] = heir;
            low = MIN(low, heir->estimate);
            high = MAX(high, heir->estimate);
        }
    }

    evo_section_open(page->out, "elites", "Map of elites",
                     "The best estimated score for each way of fighting. Bombers and scanners lie "
                     "to the left, replicators to the right.");
    g_string_append(page->out,
                    "<table><thead><tr><th class=\"axis\">Core written</th></tr></thead>");
    for (guint row = EVO_ELITE_ROWS; row-- > 0;) {
        evo_markup(page->out, "\n<tr><th scope=\"row\">%s</th>", evo_elite_row_label(row));
        for (guint column = 0; column < EVO_ELITE_COLUMNS; column++) {
            append_elite(page, map[row][column], low, high);
        }
        g_string_append(page->out, "</tr>");
    }
    g_string_append(page->out, "\n<tfoot><tr><th></th>");
    for (guint column = 0; column < EVO_ELITE_COLUMNS; column++) {
        evo_markup(page->out, "<th scope=\"col\">%s</th>", evo_elite_column_label(column));
    }
    evo_markup(page->out,
               "</tr><tr><th></th><th class=\"axis\" colspan=\"%d\">Processes</th></tr></tfoot>"
               "</table>",
               EVO_ELITE_COLUMNS);
    g_string_append(page->out, "<h3>Their sources</h3><div class=\"sources\">\n");
    for (guint i = 0; i < page->state->elites->len; i++) {
        const EvoElite *elite = page->state->elites->pdata[i];
        if (elite->row < EVO_ELITE_ROWS && elite->column < EVO_ELITE_COLUMNS) {
            append_elite_source(page, elite);
        }
    }
    g_string_append(page->out, "</div>");
    evo_section_close(page->out);
}

void evo_section_designs(const EvoPage *page)
{
    if (page->designs->len == 0) {
        return;
    }
    evo_section_open(page->out, "designs", "Leading designs",
                     "A design is a warrior's code apart from its numbers. Each has the search's "
                     "estimate of its best line, and its share of the run's work.");
    g_string_append(page->out, "<table class=\"figures\"><tr><th>Design</th><th>Class</th>"
                               "<th>Estimate</th><th>Work</th><th>Since a gain</th></tr>\n");
    for (guint i = 0; i < page->designs->len; i++) {
        const EvoDesignRow *row = &g_array_index(page->designs, EvoDesignRow, i);
        g_string_append(page->out, "<tr><td>");
        evo_page_words(page->out, row->name);
        evo_markup(page->out,
                   "</td><td>%s</td><td>%.1f ± %.1f</td><td>%.0f%%</td><td>%s</td></tr>\n",
                   row->class, row->score.score, row->score.margin, 100 * row->share,
                   evo_page_duration(row->seconds_since_gain).text);
    }
    g_string_append(page->out, "</table>");
    evo_section_close(page->out);
}

static double yield_of(const EvoOperatorRecord *record)
{
    return record->tries > 0 ? 100 * record->points / (double)record->tries : 0;
}

static int richest_first(gconstpointer left, gconstpointer right)
{
    const double a = yield_of(left);
    const double b = yield_of(right);
    return (a < b) - (a > b);
}

void evo_section_operators(const EvoPage *page)
{
    const GArray *all = page->state->operators;
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(EvoOperatorRecord));
    g_array_append_vals(records, all->data, all->len);
    g_array_sort(records, richest_first);

    evo_section_open(page->out, "operators", "Which operators pay",
                     "How often a child beat its parent, and the points so gained per 100 tries.");
    g_string_append(page->out, "<table><tr><th>Operator</th><th>Tries</th><th>Gains</th>"
                               "<th colspan=\"2\">Points</th></tr>\n");
    for (guint i = 0; i < records->len; i++) {
        const EvoOperatorRecord *record = &g_array_index(records, EvoOperatorRecord, i);
        if (record->tries == 0) {
            continue;
        }
        const double most = yield_of(&g_array_index(records, EvoOperatorRecord, 0));
        g_string_append(page->out, "<tr><td>");
        evo_page_words(page->out, record->name);
        evo_markup(page->out,
                   "</td><td>%s</td><td>%.1f%%</td><td class=\"bar\"><i style=\"width:%.1f%%\"></i>"
                   "</td><td>%.1f</td></tr>\n",
                   evo_format_count((double)record->tries).text,
                   100 * (double)record->gains / (double)record->tries,
                   most > 0 ? 100 * yield_of(record) / most : 0, yield_of(record));
    }
    g_string_append(page->out, "</table>");
    evo_section_close(page->out);
}
