#include "evolver/viewer/frame.h"

#include "evolver/viewer/assets.h"
#include "mars/text.h"

#include <math.h>

enum { X_PARTS = 6, MOST_LETTERS = 80 };

void evo_markup(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

void evo_page_words(GString *out, const char *text)
{
    g_autofree char *words = mars_printable(text);
    const gboolean cut = g_utf8_strlen(words, -1) > MOST_LETTERS;
    if (cut) {
        *g_utf8_offset_to_pointer(words, MOST_LETTERS) = '\0';
    }
    evo_markup(out, "%s%s", words, cut ? "…" : "");
}

GString *evo_page_new(const char *title, const char *policy, const char *style)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out,
                    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                    "style-src 'unsafe-inline'%s\">\n",
                    policy);
    evo_markup(out, "<title>%s</title>\n", title);
    g_string_append_printf(out, "<style>\n%s%s</style></head>\n<body><main>\n", EVO_PAGE_STYLE,
                           style);
    return out;
}

void evo_section_open(GString *out, const char *id, const char *title, const char *note)
{
    evo_markup(out, "<section id=\"%s\"><h2>%s</h2><p class=\"note\">%s</p>\n", id, title, note);
}

void evo_section_close(GString *out)
{
    g_string_append(out, "</section>\n");
}

void evo_page_tile(GString *out, const char *title, const char *figure, const char *detail, ...)
{
    va_list arguments;
    va_start(arguments, detail);
    g_autofree char *text = g_strdup_vprintf(detail, arguments);
    va_end(arguments);
    evo_markup(out, "<div><dt>%s</dt><dd><b>%s</b>%s</dd></div>\n", title, figure, text);
}

void evo_page_key(GString *out, const char *colour, const char *label)
{
    evo_markup(out, "<span><i style=\"color:%s\"></i>", colour);
    evo_page_words(out, label);
    g_string_append(out, "</span>");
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

void evo_frame_x_axis(GString *out, double first, double last)
{
    const double span = MAX(last - first, 1);
    const double step = MAX(evo_frame_step(span, X_PARTS), 1);
    for (gint64 tick = (gint64)ceil(first / step); (double)tick * step <= last; tick++) {
        evo_frame_x_label(out, ((double)tick * step - first) / span,
                          evo_format_count((double)tick * step).text);
    }
}

void evo_frame_x_title(GString *out, const char *title)
{
    evo_markup(out, "<text x=\"50%%\" y=\"100%%\" dy=\"35\" text-anchor=\"middle\">%s</text>\n",
               title);
}

void evo_frame_y_axis(GString *out, double low, double high, double step)
{
    for (int i = 0; low + i * step <= high; i++) {
        const double y = (high - (low + i * step)) / (high - low);
        evo_frame_y_label(out, y, evo_format("%.0f", low + i * step).text);
        evo_markup(out, "<line class=\"grid\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>\n",
                   100 * y, 100 * y);
    }
}

void evo_frame_canvas(GString *out, guint width, guint height)
{
    evo_markup(out,
               "<svg width=\"100%%\" height=\"100%%\" viewBox=\"0 0 %u %u\" "
               "preserveAspectRatio=\"none\" overflow=\"visible\" fill=\"none\">\n",
               width, height);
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
