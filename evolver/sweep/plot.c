#include "evolver/sweep/sweep-page.h"

#include <inttypes.h>
#include <math.h>

#include "evolver/base/order.h"
#include "evolver/viewer/frame.h"

enum {
    CANVAS = 10000,
    AXIS_PARTS = 6,
    MOST_JOINED = 200, /* more points than this would hide under their line */
    MOST_CRISP = 300,  /* cells along a side; more would be skipped on a phone, not blended */
    SHADES = 256,
};

/* The surface's scale leaves out this share of the lowest scores, and a hundredth as many of the
 * highest: broken warriors and lucky ones would take up most of its shades. */
static const double CLIPPED_SHARE = 0.1;

/* From low scores to high. They grow steadily lighter, so they read in either scheme and in grey,
 * and most stay dark, so that the best stand out. */
static const uint8_t RAMP[][3] = {{8, 9, 26},     {24, 24, 70},  {44, 36, 108},  {78, 40, 126},
                                  {130, 46, 122}, {206, 66, 88}, {250, 158, 56}, {255, 248, 190}};

/* The share of the way along its axis of the value in this place. Each has a cell of equal width.
 */
static double cell_middle(const EvoAxis *axis, guint index)
{
    return (index + 0.5) / axis->values->len;
}

/* The same for any value, by the first cell that is not below it; NAN outside the axis. */
static double place_of(const EvoAxis *axis, int64_t value)
{
    for (guint i = 0; i < axis->values->len; i++) {
        const int64_t own = g_array_index(axis->values, int64_t, i);
        if (own >= value) {
            return i > 0 || own == value ? cell_middle(axis, i) : NAN;
        }
    }
    return NAN;
}

/* Labels every value of a short axis. A long one gets the first value from each round number on. */
static void label_axis(GString *out, const EvoAxis *axis, gboolean is_upright)
{
    const int64_t *values = (const int64_t *)axis->values->data;
    const guint count = axis->values->len;
    const double step = evo_frame_step(MAX((double)(values[count - 1] - values[0]), 1), AXIS_PARTS);
    for (guint i = 0; i < count; i++) {
        const double before = (double)(i > 0 ? values[i - 1] : values[0] - 1);
        if (count <= AXIS_PARTS || floor((double)values[i] / step) > floor(before / step)) {
            g_autofree char *label = g_strdup_printf("%" PRId64, values[i]);
            const double middle = cell_middle(axis, i);
            (is_upright ? evo_frame_y_label
                        : evo_frame_x_label)(out, is_upright ? 1 - middle : middle, label);
        }
    }
    if (is_upright) {
        evo_markup(out, "<text x=\"-7\" y=\"-10\">%s</text>\n", axis->name);
    } else {
        evo_frame_x_title(out, axis->name);
    }
}

typedef struct {
    double low;
    double high;
} Span;

static double y_of(const Span *span, double score)
{
    return CLAMP((span->high - score) / (span->high - span->low), 0, 1);
}

/* Rounds the span of all scores outwards, and rules lines across it. */
static Span append_score_axis(GString *out, const EvoSweep *sweep)
{
    Span span = {sweep->written.score, sweep->written.score};
    for (guint i = 0; i < sweep->grid->variants->len; i++) {
        span =
            (Span){fmin(span.low, sweep->scores[i].score), fmax(span.high, sweep->scores[i].score)};
    }
    const double step = evo_frame_step(MAX(span.high - span.low, AXIS_PARTS), AXIS_PARTS + 2);
    span = (Span){floor(span.low / step) * step, (floor(span.high / step) + 1) * step};
    evo_frame_y_axis(out, span.low, span.high, step);
    return span;
}

/* A path through the points that have played from `least` to `most` rounds: a line, or dots. */
static void append_points(GString *out, const EvoSweep *sweep, const Span *span, const char *class,
                          uint64_t least, uint64_t most)
{
    const gboolean is_line = g_str_equal(class, "curve");
    gboolean joins = FALSE;
    evo_markup(out, "<path class=\"line %s\" d=\"", class);
    for (guint point = 0; point < sweep->grid->size; point++) {
        const EvoScore *score = evo_sweep_score(sweep, point);
        const gboolean is_drawn = score != NULL && score->rounds >= least && score->rounds <= most;
        if (is_drawn) {
            g_string_append_printf(out, "%c%.0f %.0fh0", joins ? 'L' : 'M',
                                   CANVAS * cell_middle(&sweep->grid->axes[0], point),
                                   CANVAS * y_of(span, score->score));
        }
        joins = is_line && is_drawn;
    }
    g_string_append(out, "\"/>\n");
}

static void append_mark(GString *out, const char *class, double x, double y, const char *title)
{
    if (!isnan(x) && !isnan(y)) {
        evo_markup(out,
                   "<circle class=\"%s\" cx=\"%.2f%%\" cy=\"%.2f%%\" r=\"4\"><title>%s</title>"
                   "</circle>\n",
                   class, 100 * x, 100 * y, title);
    }
}

/* `span` is NULL on a surface. */
static void append_finalists(GString *out, const EvoSweep *sweep, const Span *span)
{
    const EvoGrid *grid = sweep->grid;
    for (guint place = sweep->finalists->len; place-- > 0;) {
        const guint point = evo_sweep_finalist(sweep, place);
        const EvoScore *score = evo_sweep_score(sweep, point);
        const double x = cell_middle(&grid->axes[0], evo_grid_index(grid, point, 0));
        const double y = span != NULL
                             ? y_of(span, score->score)
                             : 1 - cell_middle(&grid->axes[1], evo_grid_index(grid, point, 1));
        if (span != NULL) {
            evo_markup(out,
                       "<line class=\"finalist\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%.2f%%\" "
                       "y2=\"%.2f%%\"/>",
                       100 * x, 100 * x, 100 * y_of(span, score->score - score->margin),
                       100 * y_of(span, score->score + score->margin));
        }
        g_autofree char *values = evo_grid_describe(grid, point);
        g_autofree char *title = g_strdup_printf("%s: %.2f", values, score->score);
        append_mark(out, "finalist", x, y, title);
    }
    append_mark(out, "written", place_of(&grid->axes[0], grid->axes[0].written),
                span != NULL ? y_of(span, sweep->written.score)
                             : 1 - place_of(&grid->axes[1], grid->axes[1].written),
                "As written");
}

void evo_plot_curve(GString *out, const EvoSweep *sweep)
{
    uint64_t fewest = UINT64_MAX;
    uint64_t most = 0;
    for (guint i = 0; i < sweep->grid->variants->len; i++) {
        fewest = MIN(fewest, sweep->scores[i].rounds);
        most = MAX(most, sweep->scores[i].rounds);
    }
    g_string_append(out, "<p class=\"legend\">");
    evo_page_key(out, "var(--accent)", "The best, with margins");
    evo_page_key(out, "var(--rival)", "As written");
    if (fewest < most) {
        evo_page_key(out, "var(--holdout)", "More rounds");
    }
    evo_page_key(out, "var(--mean)", evo_format("%" PRIu64 " rounds", fewest).text);
    g_string_append(out, "</p>\n<div class=\"plot\">");
    evo_frame_open(out, "The score at each value");
    const Span span = append_score_axis(out, sweep);
    label_axis(out, &sweep->grid->axes[0], FALSE);
    const double level = 100 * y_of(&span, sweep->written.score);
    evo_markup(out, "<line class=\"level\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>\n", level,
               level);
    evo_frame_canvas(out, CANVAS, CANVAS);
    if (sweep->grid->size <= MOST_JOINED) {
        append_points(out, sweep, &span, "curve", 0, most);
    }
    append_points(out, sweep, &span, "dots", 0, fewest);
    append_points(out, sweep, &span, "dots deeper", fewest + 1, most);
    evo_frame_close(out);
    append_finalists(out, sweep, &span);
    evo_frame_close(out);
    g_string_append(out, "</div>");
}

static Span span_of_shades(const EvoSweep *sweep)
{
    const guint count = sweep->grid->variants->len;
    g_autoptr(GArray) order = evo_order_by_score(sweep->scores, count, EVO_RISING);
    const guint low = g_array_index(order, guint, (guint)(count * CLIPPED_SHARE));
    const guint high =
        g_array_index(order, guint, count - 1 - (guint)(count * CLIPPED_SHARE / 100));
    return (Span){sweep->scores[low].score,
                  fmax(sweep->scores[high].score, sweep->scores[low].score + 1)};
}

static void append_word(GByteArray *bytes, uint32_t word)
{
    word = GUINT32_TO_LE(word);
    g_byte_array_append(bytes, (const guint8 *)&word, sizeof word);
}

/* Shade 0 is grey, for what does not assemble. */
static uint32_t colour_of(guint shade)
{
    if (shade == 0) {
        return 0x808080;
    }
    const double along = (shade - 1.0) / (SHADES - 2) * (G_N_ELEMENTS(RAMP) - 1.0);
    const guint stop = MIN((guint)along, G_N_ELEMENTS(RAMP) - 2);
    uint32_t colour = 0;
    for (guint i = 0; i < 3; i++) {
        const double level = RAMP[stop][i] + (along - stop) * (RAMP[stop + 1][i] - RAMP[stop][i]);
        colour = colour << 8 | (uint32_t)lround(level);
    }
    return colour;
}

/* A BMP file in base64: a header, a palette, and a byte for each point, from the bottom row up. */
static char *encode_bitmap(const EvoSweep *sweep, const Span *span)
{
    enum { HEADER_BYTES = 54, INFO_BYTES = 40, ONE_PLANE_OF_8_BITS = 8 << 16 | 1 };
    const guint width = sweep->grid->axes[0].values->len;
    const guint height = sweep->grid->axes[1].values->len;
    const guint row = (width + 3) / 4 * 4;
    const uint32_t start = HEADER_BYTES + 4 * SHADES;
    const uint32_t header[] = {start + row * height,
                               0,
                               start,
                               INFO_BYTES,
                               width,
                               height,
                               ONE_PLANE_OF_8_BITS,
                               0,
                               0,
                               0,
                               0,
                               SHADES,
                               0};
    g_autoptr(GByteArray) bytes = g_byte_array_append(g_byte_array_new(), (const guint8 *)"BM", 2);
    for (guint i = 0; i < G_N_ELEMENTS(header); i++) {
        append_word(bytes, header[i]);
    }
    for (guint shade = 0; shade < SHADES; shade++) {
        append_word(bytes, colour_of(shade));
    }
    for (guint i = 0; i < row * height; i++) {
        const EvoScore *score =
            i % row < width ? evo_sweep_score(sweep, i % row * height + i / row) : NULL;
        const guint8 shade =
            score != NULL ? (guint8)(SHADES - 1 - (SHADES - 2) * y_of(span, score->score)) : 0;
        g_byte_array_append(bytes, &shade, 1);
    }
    return g_base64_encode(bytes->data, bytes->len);
}

void evo_plot_surface(GString *out, const EvoSweep *sweep)
{
    const EvoAxis *axes = sweep->grid->axes;
    const Span span = span_of_shades(sweep);
    evo_markup(out,
               "<p class=\"legend\"><span>%.0f or less <i class=\"ramp\" "
               "style=\"background:linear-gradient(90deg",
               span.low);
    for (guint i = 0; i < G_N_ELEMENTS(RAMP); i++) {
        evo_markup(out, ",#%02x%02x%02x", RAMP[i][0], RAMP[i][1], RAMP[i][2]);
    }
    evo_markup(out, ")\"></i>%.0f or more</span>", span.high);
    evo_page_key(out, "var(--win)", "Rings: the best");
    if (!isnan(place_of(&axes[0], axes[0].written) + place_of(&axes[1], axes[1].written))) {
        evo_page_key(out, "var(--rival)", "As written");
    }
    g_string_append(out, "</p>\n<div class=\"plot surface\">");
    evo_frame_open(out, "The score at each pair of values");
    g_autofree char *bitmap = encode_bitmap(sweep, &span);
    evo_markup(out,
               "<image width=\"100%%\" height=\"100%%\" preserveAspectRatio=\"none\" "
               "style=\"image-rendering:%s\" href=\"data:image/bmp;base64,%s\"/>\n",
               MAX(axes[0].values->len, axes[1].values->len) <= MOST_CRISP ? "pixelated" : "auto",
               bitmap);
    label_axis(out, &axes[0], FALSE);
    label_axis(out, &axes[1], TRUE);
    append_finalists(out, sweep, NULL);
    evo_frame_close(out);
    g_string_append(out, "</div>");
}
