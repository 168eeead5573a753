#include "evolver/cli/progress.h"

#include "evolver/base/format.h"

#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_CELLS = 12, UNKNOWN_COLUMNS = 80, LEAST_LOG_GAP = 10, MOST_LOG_GAP = 1800 };

/* In seconds. */
static const double REDRAW_GAP = 0.2;
static const double LEAST_TIME_TO_ESTIMATE = 1;

static struct {
    gboolean live;
    gboolean drawn;
    gint64 began;
    double next_line; /* when it is due, in seconds */
} shown;

gboolean evo_terminal_is_live(void)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

guint evo_terminal_room(void)
{
    struct winsize size = {0};
    const gboolean known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1;
    return (known ? size.ws_col : UNKNOWN_COLUMNS) - 1;
}

void evo_progress_append_bar(GString *line, double share, double elapsed)
{
    const int swing = (int)fmod(elapsed * 4, 2 * (BAR_CELLS - 1));
    const int mark = BAR_CELLS - 1 - ABS(swing - (BAR_CELLS - 1));
    g_string_append_c(line, '[');
    for (int i = 0; i < BAR_CELLS; i++) {
        const gboolean filled = isnan(share) ? i == mark : i + 0.5 < share * BAR_CELLS;
        g_string_append_c(line, filled ? '#' : '.');
    }
    g_string_append(line, "] ");
    if (!isnan(share)) {
        g_string_append_printf(line, "%2.0f%% ", floor(100 * share));
    }
}

double evo_progress_log_gap(double elapsed)
{
    return CLAMP(elapsed / 8, LEAST_LOG_GAP, MOST_LOG_GAP);
}

char *evo_progress_text(EvoMeterReading reading, double elapsed)
{
    GString *text = g_string_new(evo_format_amount(reading.played).text);
    g_string_append_printf(text, " of %s rounds", evo_format_amount(reading.total).text);
    if (elapsed >= LEAST_TIME_TO_ESTIMATE) {
        const double left = ceil(elapsed * (reading.total - reading.played) / reading.played);
        g_string_append_printf(text, ", %s left", evo_format_duration(left).text);
    }
    return g_string_free(text, FALSE);
}

static void show(EvoMeterReading reading)
{
    const double elapsed = (double)(g_get_monotonic_time() - shown.began) / G_USEC_PER_SEC;
    if (elapsed < shown.next_line || reading.played >= reading.total) {
        return;
    }
    shown.next_line = elapsed + (shown.live ? REDRAW_GAP : evo_progress_log_gap(elapsed));
    g_autoptr(GString) line = g_string_new(NULL);
    g_autofree char *text = evo_progress_text(reading, elapsed);
    evo_progress_append_bar(line, reading.played / reading.total, elapsed);
    g_string_append(line, text);
    if (shown.live) {
        /* A line that wraps cannot be drawn over. */
        fprintf(stderr, EVO_ERASE_LINE "%.*s", (int)evo_terminal_room(), line->str);
        shown.drawn = TRUE;
    } else {
        fprintf(stderr, "%s\n", line->str);
    }
}

void evo_progress_begin(void)
{
    evo_progress_clear();
    shown.live = evo_terminal_is_live();
    shown.began = g_get_monotonic_time();
    shown.next_line = shown.live ? 0 : evo_progress_log_gap(0);
    evo_meter_watch(show);
}

void evo_progress_clear(void)
{
    if (shown.drawn) {
        fputs(EVO_ERASE_LINE, stderr);
        shown.drawn = FALSE;
    }
}
