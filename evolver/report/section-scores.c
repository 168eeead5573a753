#include "evolver/report/section-scores.h"

#include <math.h>

#include "evolver/viewer/frame.h"

enum { WIDTH = 2000, HEIGHT = 1000, Y_PARTS = 6 };

typedef struct {
    const char *id;
    const char *label;
    const char *style;
    gsize offset;    /* of its value in EvoHistoryPoint */
    gboolean steady; /* drawn as steps rather than slopes */
    gboolean is_rivals;
} Series;

/* The later ones are drawn on top. */
static const Series SERIES[] = {
    {"mean", "Population mean", "color:var(--mean)", offsetof(EvoHistoryPoint, figures.mean), FALSE,
     FALSE},
    {"best", "Population best", "color:var(--best)", offsetof(EvoHistoryPoint, figures.best), FALSE,
     FALSE},
    {"rival-holdout", "Holdout", "color:var(--rival-holdout)", offsetof(EvoHistoryPoint, holdout),
     TRUE, TRUE},
    {"rival", "Champion", "color:var(--rival)", offsetof(EvoHistoryPoint, champion), TRUE, TRUE},
    {"holdout", "Holdout", "color:var(--holdout)", offsetof(EvoHistoryPoint, holdout), TRUE, FALSE},
    {"champion", "Champion", "color:var(--accent)", offsetof(EvoHistoryPoint, champion), TRUE,
     FALSE},
};

typedef struct {
    double first; /* generations */
    double last;
    double low; /* scores */
    double high;
    double step;
} Scale;

/* Beside a rival, the population's lines are left out, or they would hide the comparison. */
static guint points_of(const EvoPage *page, const Series *series)
{
    if (page->rival_history == NULL) {
        return series->is_rivals ? 0 : page->history->len;
    }
    if (series->is_rivals) {
        return page->rival_history->len;
    }
    return series->steady ? page->history->len : 0;
}

static const EvoHistoryPoint *point_at(const EvoPage *page, const Series *series, guint index)
{
    const GArray *history = series->is_rivals ? page->rival_history : page->history;
    return &g_array_index(history, EvoHistoryPoint, index);
}

static double value_of(const EvoPage *page, const Series *series, guint index)
{
    return G_STRUCT_MEMBER(double, point_at(page, series, index), series->offset);
}

static Scale scale_of(const EvoPage *page)
{
    Scale scale = {
        .first = INFINITY,
        .low = page->reigning->champion.score.score,
        .high = page->reigning->champion.score.score,
    };
    for (const Series *series = SERIES; series < SERIES + G_N_ELEMENTS(SERIES); series++) {
        for (guint i = 0; i < points_of(page, series); i++) {
            scale.first = fmin(scale.first, (double)point_at(page, series, i)->figures.generation);
            scale.last = fmax(scale.last, (double)point_at(page, series, i)->figures.generation);
            /* fmin and fmax ignore the NAN of a missing holdout. */
            scale.low = fmin(scale.low, value_of(page, series, i));
            scale.high = fmax(scale.high, value_of(page, series, i));
        }
    }
    scale.step = evo_frame_step(MAX(scale.high - scale.low, Y_PARTS), Y_PARTS);
    scale.low = floor(scale.low / scale.step) * scale.step;
    scale.high = MAX(ceil(scale.high / scale.step) * scale.step, scale.low + scale.step);
    return scale;
}

static double x_of(const Scale *scale, uint64_t generation)
{
    return ((double)generation - scale->first) / MAX(scale->last - scale->first, 1);
}

static double y_of(const Scale *scale, double score)
{
    return (scale->high - score) / (scale->high - scale->low);
}

static gboolean has_values(const EvoPage *page, const Series *series)
{
    for (guint i = 0; i < points_of(page, series); i++) {
        if (isfinite(value_of(page, series, i))) {
            return TRUE;
        }
    }
    return FALSE;
}

static void append_line(const EvoPage *page, const Scale *scale, const Series *series)
{
    evo_markup(page->out, "<path class=\"line %s\" style=\"%s\" d=\"", series->id, series->style);
    gboolean drawing = FALSE;
    for (guint i = 0; i < points_of(page, series); i++) {
        const double value = value_of(page, series, i);
        const double x = WIDTH * x_of(scale, point_at(page, series, i)->figures.generation);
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
    for (int i = 0; scale->low + i * scale->step <= scale->high; i++) {
        const double score = scale->low + i * scale->step;
        const double y = y_of(scale, score);
        g_autofree char *label = g_strdup_printf("%.0f", score);
        evo_frame_y_label(page->out, y, label);
        evo_markup(page->out, "<line class=\"grid\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>\n",
                   100 * y, 100 * y);
    }
    evo_frame_x_axis(page->out, scale->first, scale->last, "generation");
    for (guint i = 0; i < page->state->amendments->len; i++) {
        const EvoAmendment *change = &g_array_index(page->state->amendments, EvoAmendment, i);
        const double x = 100 * CLAMP(x_of(scale, change->generation), 0, 1);
        evo_markup(page->out, "<line class=\"change\" x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"100%%\"/>\n",
                   x, x);
    }
}

static void append_key(const EvoPage *page, const Series *series)
{
    if (page->rival_history == NULL) {
        evo_page_key(page, series->style, series->label);
        return;
    }
    g_autofree char *run =
        evo_page_path(series->is_rivals ? page->request->rival : page->request->run);
    g_autofree char *label = g_strdup_printf("%s of %s", series->label, run);
    evo_page_key(page, series->style, label);
}

static const char *note_of(const EvoPage *page)
{
    if (page->rival_history == NULL) {
        return "The champion is measured on rounds that did not select it. The population's "
               "figures are the search's rougher estimates, and the best of them can run high.";
    }
    return page->rival_note;
}

void evo_section_scores(const EvoPage *page)
{
    evo_section_open(page, "scores",
                     page->reigning->weights->len > 0 ? "Weighted scores over time"
                                                      : "Scores over time",
                     note_of(page));
    g_string_append(page->out, "<p class=\"legend\">");
    for (guint i = G_N_ELEMENTS(SERIES); i-- > 0;) {
        if (has_values(page, &SERIES[i])) {
            append_key(page, &SERIES[i]);
        }
    }
    if (page->state->amendments->len > 0) {
        g_string_append(page->out, "<span>Dashed: the run's inputs or settings changed</span>");
    }
    g_string_append(page->out, "</p>\n<div class=\"plot\">");

    const Scale scale = scale_of(page);
    evo_frame_open(page->out, "Champion, population and holdout scores by generation");
    append_grid(page, &scale);
    evo_frame_canvas(page->out, WIDTH, HEIGHT);
    for (guint i = 0; i < G_N_ELEMENTS(SERIES); i++) {
        if (has_values(page, &SERIES[i])) {
            append_line(page, &scale, &SERIES[i]);
        }
    }
    evo_frame_close(page->out);
    evo_frame_close(page->out);
    g_string_append(page->out, "</div>");
    evo_section_close(page);
}
