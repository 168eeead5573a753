#include "evolver/report/layout.h"

#include <math.h>

enum { WIDTH = 2000, HEIGHT = 1000, Y_PARTS = 6, MOST_SERIES = 6 };

typedef struct {
    const char *id;
    const char *label;
    const char *colour;
    gsize offset;    /* of its value in EvoHistoryPoint */
    gboolean steady; /* drawn as steps rather than slopes */
    const char *run;
    const GArray *history; /* NULL if it is left out */
} Series;

typedef struct {
    double first; /* generations */
    double last;
    double low; /* scores */
    double high;
    double step;
} Scale;

static double generation_at(const Series *series, guint index)
{
    return (double)g_array_index(series->history, EvoHistoryPoint, index).figures.generation;
}

static double value_at(const Series *series, guint index)
{
    return G_STRUCT_MEMBER(double, &g_array_index(series->history, EvoHistoryPoint, index),
                           series->offset);
}

static gboolean has_values(const Series *series)
{
    for (guint i = 0; series->history != NULL && i < series->history->len; i++) {
        if (isfinite(value_at(series, i))) {
            return TRUE;
        }
    }
    return FALSE;
}

static Scale scale_of(const Series *all, guint count, double champion)
{
    Scale scale = {.first = INFINITY, .low = champion, .high = champion};
    for (const Series *series = all; series < all + count; series++) {
        for (guint i = 0; i < series->history->len; i++) {
            scale.first = fmin(scale.first, generation_at(series, i));
            scale.last = fmax(scale.last, generation_at(series, i));
            /* fmin and fmax ignore the NAN of a missing holdout. */
            scale.low = fmin(scale.low, value_at(series, i));
            scale.high = fmax(scale.high, value_at(series, i));
        }
    }
    scale.step = evo_frame_step(MAX(scale.high - scale.low, Y_PARTS), Y_PARTS);
    scale.low = floor(scale.low / scale.step) * scale.step;
    scale.high = MAX(ceil(scale.high / scale.step) * scale.step, scale.low + scale.step);
    return scale;
}

static double x_of(const Scale *scale, double generation)
{
    return (generation - scale->first) / MAX(scale->last - scale->first, 1);
}

static double y_of(const Scale *scale, double score)
{
    return (scale->high - score) / (scale->high - scale->low);
}

static void append_line(const EvoPage *page, const Scale *scale, const Series *series)
{
    evo_markup(page->out, "<path class=\"line %s\" style=\"color:%s\" d=\"", series->id,
               series->colour);
    gboolean drawing = FALSE;
    for (guint i = 0; i < series->history->len; i++) {
        const double value = value_at(series, i);
        const double x = WIDTH * x_of(scale, generation_at(series, i));
        const double y = HEIGHT * y_of(scale, value);
        if (isfinite(value) && drawing) {
            g_string_append_printf(page->out, series->steady ? "H%.0fV%.0f" : "L%.0f %.0f", x, y);
        } else if (isfinite(value)) {
            /* A single generation is drawn as a level line. */
            g_string_append_printf(page->out, "M%.0f %.0fh%d", x, y,
                                   scale->last == scale->first ? WIDTH : 0);
        }
        drawing = isfinite(value);
    }
    g_string_append(page->out, "\"/>\n");
}

static void append_grid(const EvoPage *page, const Scale *scale)
{
    evo_frame_y_axis(page->out, scale->low, scale->high, scale->step);
    evo_frame_x_axis(page->out, scale->first, scale->last);
    evo_frame_x_title(page->out, "generation");
    for (guint i = 0; i < page->state->amendments->len; i++) {
        const EvoAmendment *change = &g_array_index(page->state->amendments, EvoAmendment, i);
        const double x = 100 * CLAMP(x_of(scale, (double)change->generation), 0, 1);
        evo_markup(page->out, "<line class=\"change\" x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"100%%\"/>\n",
                   x, x);
    }
}

/* Fills `drawn`, with the later ones on top, and returns how many there are. */
static guint choose_series(const EvoPage *page, Series drawn[MOST_SERIES])
{
    /* Beside a rival, the population's lines are left out, or they would hide the comparison. */
    const GArray *population = page->rival == NULL ? page->history : NULL;
    const gsize holdout = offsetof(EvoHistoryPoint, holdout);
    const gsize champion = offsetof(EvoHistoryPoint, champion);
    const Series all[MOST_SERIES] = {
        {"mean", "Population mean", "var(--mean)", offsetof(EvoHistoryPoint, figures.mean), FALSE,
         page->run, population},
        {"best", "Population best", "var(--best)", offsetof(EvoHistoryPoint, figures.best), FALSE,
         page->run, population},
        {"rival-holdout", "Holdout", "var(--rival-holdout)", holdout, TRUE, page->rival,
         page->rival_history},
        {"rival", "Champion", "var(--rival)", champion, TRUE, page->rival, page->rival_history},
        {"holdout", "Holdout", "var(--holdout)", holdout, TRUE, page->run, page->history},
        {"champion", "Champion", "var(--accent)", champion, TRUE, page->run, page->history},
    };
    guint count = 0;
    for (guint i = 0; i < MOST_SERIES; i++) {
        if (has_values(&all[i])) {
            drawn[count++] = all[i];
        }
    }
    return count;
}

void evo_section_scores(const EvoPage *page)
{
    Series series[MOST_SERIES];
    const guint count = choose_series(page, series);
    evo_section_open(
        page->out, "scores",
        page->reigning->weights->len > 0 ? "Weighted scores over time" : "Scores over time",
        page->rival != NULL
            ? page->rival_note
            : "The champion is measured on rounds that did not select it. The population's "
              "figures are the search's rougher estimates, and the best of them can run high.");
    g_string_append(page->out, "<p class=\"legend\">");
    for (guint i = count; i-- > 0;) {
        g_autofree char *run = evo_page_path(series[i].run);
        g_autofree char *label = g_strdup_printf("%s of %s", series[i].label, run);
        evo_page_key(page->out, series[i].colour, page->rival != NULL ? label : series[i].label);
    }
    if (page->state->amendments->len > 0) {
        g_string_append(page->out, "<span>Dashed: the run's inputs or settings changed</span>");
    }
    g_string_append(page->out, "</p>\n<div class=\"plot\">");

    const Scale scale = scale_of(series, count, page->champion->score.score);
    evo_frame_open(page->out, "Champion, population and holdout scores by generation");
    append_grid(page, &scale);
    evo_frame_canvas(page->out, WIDTH, HEIGHT);
    for (guint i = 0; i < count; i++) {
        append_line(page, &scale, &series[i]);
    }
    evo_frame_close(page->out);
    evo_frame_close(page->out);
    g_string_append(page->out, "</div>");
    evo_section_close(page->out);
}
