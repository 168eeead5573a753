#include "evolver/sweep/sweep-page.h"

#include <inttypes.h>

#include "evolver/viewer/frame.h"

/* Adds to the report's. */
static const char STYLE[] =
    "h1, dd, th { overflow-wrap: anywhere; }\n"
    ".plot { height: min(420px, 75vw); margin-left: 40px; }\n"
    ".plot.surface { height: auto; aspect-ratio: 1; max-width: 820px; margin-top: 30px; }\n"
    ".curve { color: var(--mean); }\n"
    ".dots { color: var(--mean); stroke-width: 3; }\n"
    ".deeper { color: var(--holdout); stroke-width: 3.5; }\n"
    ".finalist { stroke: var(--accent); fill: var(--accent); }\n"
    "circle.finalist, .written { stroke: var(--card); }\n"
    ".written { fill: var(--rival); r: 5.5px; }\n"
    ".surface .finalist { fill: transparent; stroke: #4fd0ff; stroke-width: 1.5; r: 6px; }\n"
    ".level { stroke: var(--rival); stroke-dasharray: 5 4; }\n"
    ".legend .ramp { width: 110px; margin-left: 4px; }\n"
    "tbody tr:nth-child(odd) { background: var(--well); }\n";

static void append_score_tile(GString *out, const char *title, const EvoScore *score,
                              const EvoGrid *grid, guint point)
{
    g_autofree char *values = evo_grid_describe(grid, point);
    const EvoFormatted margin = evo_format("± %.1f", score->margin);
    evo_page_tile(out, title, evo_format("%.1f", score->score).text, "%s, with %s",
                  score->margin > 0 ? margin.text : "exact", values);
}

static void append_header(GString *out, const EvoSweep *sweep, const char *title)
{
    const EvoGrid *grid = sweep->grid;
    g_autofree char *rules = mars_rules_describe(&sweep->objective->rules);
    evo_markup(out,
               "<header><p class=\"brand\">redbreed sweep</p><h1>%s</h1><p class=\"note\">Against "
               "%u warrior%s under %s.%s</p></header>\n<dl class=\"tiles\">\n",
               title, sweep->objective->size, sweep->objective->size == 1 ? "" : "s", rules,
               sweep->objective->is_weighted ? " Scores are weighted." : "");
    append_score_tile(out, "Best", &sweep->best, grid, evo_sweep_finalist(sweep, 0));
    append_score_tile(out, "As written", &sweep->written, grid, EVO_GRID_WRITTEN);
    const EvoFormatted refused = evo_format("; %u do not assemble", grid->refused);
    evo_page_tile(out, "Sets of values", evo_format("%u", grid->size).text, "%s rounds played%s",
                  evo_format_count((double)sweep->rounds).text,
                  grid->refused > 0 ? refused.text : "");
    g_string_append(out, "</dl>\n");
}

static void append_finalists(GString *out, const EvoSweep *sweep)
{
    const EvoGrid *grid = sweep->grid;
    evo_section_open(out, "best", evo_format("The best %u", sweep->finalists->len).text,
                     sweep->best.margin > 0
                         ? "On fresh rounds. The first was measured once more, for "
                           "the figure at the top of the page."
                         : "On every position.");
    g_string_append(out, "<table class=\"figures\"><thead><tr><th>Place</th>");
    for (guint axis = 0; axis < grid->axis_count; axis++) {
        evo_markup(out, "<th>%s</th>", grid->axes[axis].name);
    }
    g_string_append(out, "<th>Score</th><th>±</th><th>Rounds</th></tr></thead><tbody>\n");
    for (guint place = 0; place < sweep->finalists->len; place++) {
        const guint point = evo_sweep_finalist(sweep, place);
        const EvoScore *score = evo_sweep_score(sweep, point);
        evo_markup(out, "<tr><td>%u</td>", place + 1);
        for (guint axis = 0; axis < grid->axis_count; axis++) {
            evo_markup(out, "<td>%" PRId64 "</td>", evo_grid_value(grid, point, axis));
        }
        evo_markup(out, "<td>%.2f</td><td>%.2f</td><td>%" PRIu64 "</td></tr>\n", score->score,
                   score->margin, score->rounds);
    }
    g_string_append(out, "</tbody></table></section>\n");
}

char *evo_sweep_page(const EvoSweep *sweep)
{
    const EvoGrid *grid = sweep->grid;
    const gboolean is_surface = grid->axis_count > 1;
    g_autofree char *file = g_path_get_basename(grid->written->source);
    g_autofree char *title = evo_printable(
        "%.80s: %s%s%s", g_str_equal(grid->written->name, "Unknown") ? file : grid->written->name,
        grid->axes[0].name, is_surface ? " and " : "", is_surface ? grid->axes[1].name : "");
    GString *out = evo_page_new(title, "; img-src data:", STYLE);
    append_header(out, sweep, title);
    evo_section_open(
        out, "scores", "Scores",
        sweep->is_raced ? "All played the same positions, and the better ones played more of them. "
                          "Those that dropped out are rough, and may be too high or too low."
                        : "All played the same positions.");
    (is_surface ? evo_plot_surface : evo_plot_curve)(out, sweep);
    evo_section_close(out);
    append_finalists(out, sweep);
    evo_markup(out,
               "<footer><p>Random seed %" PRIu64 ". Intervals are at %d%%. Written by %s.</p>"
               "</footer>\n</main></body></html>\n",
               sweep->seed, EVO_CONFIDENCE_PERCENT, PACKAGE_STRING);
    return g_string_free(out, FALSE);
}

char *evo_sweep_csv(const EvoSweep *sweep)
{
    const EvoGrid *grid = sweep->grid;
    GString *out = g_string_new(NULL);
    for (guint axis = 0; axis < grid->axis_count; axis++) {
        g_string_append_printf(out, "%s,", grid->axes[axis].name);
    }
    g_string_append(out, "score,margin,rounds\n");
    for (guint point = 0; point < grid->size; point++) {
        for (guint axis = 0; axis < grid->axis_count; axis++) {
            g_string_append_printf(out, "%" PRId64 ",", evo_grid_value(grid, point, axis));
        }
        const EvoScore *score = evo_sweep_score(sweep, point);
        if (score != NULL) {
            g_string_append_printf(out, "%.6f,%.6f,%" PRIu64 "\n", score->score, score->margin,
                                   score->rounds);
        } else {
            g_string_append(out, ",,0\n");
        }
    }
    return g_string_free(out, FALSE);
}
