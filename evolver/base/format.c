#include "evolver/base/format.h"

#include <math.h>

#include "mars/text.h"

EvoFormatted evo_format(const char *format, ...)
{
    EvoFormatted formatted;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(formatted.text, sizeof formatted.text, format, arguments);
    va_end(arguments);
    return formatted;
}

EvoFormatted evo_format_score(const EvoScore *score)
{
    return score->margin > 0 ? evo_format("%.2f +/- %.2f", score->score, score->margin)
                             : evo_format("%.2f", score->score);
}

EvoFormatted evo_format_duration(double seconds)
{
    const guint whole = (guint)fmin(fmax(seconds, 0), G_MAXUINT);
    if (whole < 60) {
        return evo_format("%us", whole);
    }
    if (whole < 3600) {
        return evo_format("%um%02us", whole / 60, whole % 60);
    }
    if (whole < 86400) {
        return evo_format("%uh%02um", whole / 3600, whole / 60 % 60);
    }
    return evo_format("%ud%02uh", whole / 86400, whole / 3600 % 24);
}

EvoFormatted evo_format_amount(double amount)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T"};
    guint step = 0;
    for (; amount >= 999.5 && step + 1 < G_N_ELEMENTS(prefixes); step++) {
        amount /= 1000;
    }
    return evo_format("%.3g%s", amount, prefixes[step]);
}

EvoFormatted evo_format_count(double count)
{
    return count < 10000 ? evo_format("%.0f", count) : evo_format_amount(count);
}

char *evo_printable(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return mars_printable(text);
}
