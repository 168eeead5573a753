#include "evolver/viewer/frame.h"

#include <math.h>

enum { X_PARTS = 6 };

void evo_markup(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

double evo_frame_step(double span, guint parts)
{
    const double least = span / parts;
    const double power = pow(10, floor(log10(least)));
    static const double multiples[] = {1, 2, 5};
    for (guint i = 0; i < G_N_ELEMENTS(multiples); i++) {
        if (multiples[i] * power >= least) {
            return multiples[i] * power;
        }
    }
    return 10 * power;
}

void evo_frame_open(GString *out, const char *description)
{
    evo_markup(out,
               "<svg class=\"frame\" role=\"img\" aria-label=\"%s\" width=\"100%%\" "
               "height=\"100%%\" overflow=\"visible\" fill=\"currentColor\" font-size=\"12\">\n",
               description);
}

void evo_frame_close(GString *out)
{
    g_string_append(out, "</svg>\n");
}

void evo_frame_x_label(GString *out, double fraction, const char *label)
{
    evo_markup(out, "<text x=\"%.2f%%\" y=\"100%%\" dy=\"17\" text-anchor=\"middle\">%s</text>\n",
               100 * fraction, label);
}

void evo_frame_y_label(GString *out, double fraction, const char *label)
{
    evo_markup(out, "<text x=\"-7\" y=\"%.2f%%\" dy=\"4\" text-anchor=\"end\">%s</text>\n",
               100 * fraction, label);
}

void evo_frame_x_axis(GString *out, double first, double last, const char *title)
{
    const double span = MAX(last - first, 1);
    const double step = MAX(evo_frame_step(span, X_PARTS), 1);
    for (gint64 tick = (gint64)ceil(first / step); (double)tick * step <= last; tick++) {
        g_autofree char *label = evo_short_count((double)tick * step);
        evo_frame_x_label(out, ((double)tick * step - first) / span, label);
    }
    evo_markup(out, "<text x=\"50%%\" y=\"100%%\" dy=\"35\" text-anchor=\"middle\">%s</text>\n",
               title);
}

void evo_frame_canvas(GString *out, guint width, guint height)
{
    evo_markup(out,
               "<svg width=\"100%%\" height=\"100%%\" viewBox=\"0 0 %u %u\" "
               "preserveAspectRatio=\"none\" overflow=\"visible\" fill=\"none\">\n",
               width, height);
}

char *evo_short_count(double count)
{
    static const char *const units[] = {"", "k", "M", "G", "T"};
    if (count < 10000) {
        return g_strdup_printf("%.0f", count);
    }
    guint unit = 0;
    while (count >= 999.5 && unit + 1 < G_N_ELEMENTS(units)) {
        count /= 1000;
        unit++;
    }
    return g_strdup_printf("%.3g%s", count, units[unit]);
}

const char *evo_page_warrior_name(const MarsWarrior *warrior)
{
    const gboolean nameless = *warrior->name == '\0' || g_str_equal(warrior->name, "Unknown");
    if (!nameless || warrior->source == NULL || *warrior->source == '\0') {
        return warrior->name;
    }
    const char *slash = strrchr(warrior->source, '/');
    return slash != NULL ? slash + 1 : warrior->source;
}
