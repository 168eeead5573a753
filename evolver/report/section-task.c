#include "evolver/report/layout.h"

#include <inttypes.h>

#include "evolver/task/measure.h"

enum { MOST_ROWS = 12 };

static void append_row(const EvoPage *page, const EvoIndividual *program)
{
    const EvoMeasure measure = evo_measure_afresh(page->state->problem->task, program->warrior);
    evo_markup(page->out,
               "<tr><td>%" PRIu64
               "</td><td>%u of %u</td><td>%u</td><td>%.1f</td><td>%.1f</td></tr>\n",
               program->generation, measure.solved, measure.cases, measure.length, measure.cycles,
               measure.cost);
}

void evo_section_task(const EvoPage *page)
{
    const GPtrArray *ancestry = page->champion->ancestry;
    evo_section_open(page->out, "task", "Correctness and cost",
                     "The champion and its ancestors, on cases that the search never met. The cost "
                     "counts only once all are solved.");
    evo_markup(
        page->out,
        "<table class=\"figures\"><tr><th>Born in generation</th><th>Solved</th><th>Length</th>"
        "<th>Cycles</th><th>Cost (%s)</th></tr>\n",
        evo_cost_name(page->state->problem->task->cost));
    const guint stride = (ancestry->len + MOST_ROWS - 1) / MOST_ROWS;
    for (guint i = ancestry->len - 1; i > 0; i -= MIN(i, stride)) {
        append_row(page, ancestry->pdata[i]);
    }
    append_row(page, ancestry->pdata[0]);
    g_string_append(page->out, "</table>");
    evo_section_close(page->out);
}
