#include "evolver/cli/display.h"

#include "evolver/base/format.h"

#include <inttypes.h>
#include <stdio.h>

#define LINE_UP "\033[A"

enum { USUAL_COLUMNS = 80 };

static void append_figures(const EvoDisplay *display, GString *line, const EvoProgress *progress,
                           gboolean brief)
{
    g_string_append(line, evo_format_duration(progress->elapsed).text);
    if (progress->figures.generation == 0) {
        g_string_append(line, "  playing the first generation");
        return;
    }
    const EvoScore champion = {progress->champion.score, brief ? 0 : progress->champion.margin, 0};
    g_string_append_printf(line, "  generation %" PRIu64 "  champion %s%s  %s rounds/s",
                           progress->figures.generation, evo_format_score(&champion).text,
                           display->is_weighted ? " weighted" : "",
                           evo_format_amount(progress->rate).text);
}

/* Leaves out the leaders that would make the line longer than `room`. */
static void append_standing(GString *line, const EvoProgress *progress, gsize room)
{
    if (progress->figures.generation == 0) {
        return;
    }
    if (progress->holdout.rounds > 0) {
        g_string_append_printf(line, "  holdout %.2f", progress->holdout.score);
    }
    g_string_append_printf(line, "  last gain %s ago",
                           evo_format_duration(progress->since_gain).text);
    const EvoLeader *leaders = progress->leaders.leaders;
    for (guint i = 0; i < EVO_MOST_LEADERS && leaders[i].class != NULL; i++) {
        g_autofree char *text = g_strdup_printf("%s %s %.0f", i == 0 ? "  leading:" : ",",
                                                leaders[i].class, leaders[i].estimate);
        if (line->len + strlen(text) > room) {
            break;
        }
        g_string_append(line, text);
    }
}

static void draw(EvoDisplay *display, const EvoProgress *progress)
{
    g_autoptr(GString) figures = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);
    append_figures(display, figures, progress, TRUE);
    evo_progress_append_bar(line, progress->share, progress->elapsed);
    /* A line that wraps cannot be drawn over, and the figures matter more than the bar. */
    const guint room = evo_terminal_room();
    if (line->len + figures->len > room) {
        g_string_replace(figures, "generation", "gen", 1);
        g_string_replace(figures, "  ", " ", 0);
    }
    if (room < USUAL_COLUMNS - 1 && line->len + figures->len > room) {
        g_string_truncate(line, 0);
    }
    g_string_append(line, figures->str);
    g_autoptr(GString) standing = g_string_new(NULL);
    append_standing(standing, progress, room);
    fprintf(stderr, "%s" EVO_ERASE_LINE "%.*s\n" EVO_ERASE_LINE "%.*s",
            display->drawn ? LINE_UP : "", (int)room, line->str, (int)room, standing->str);
    display->drawn = TRUE;
}

static void log_line(EvoDisplay *display, const EvoProgress *progress)
{
    if (progress->rate == 0 || progress->elapsed < display->next_line ||
        progress->figures.generation == display->generation) {
        return;
    }
    display->generation = progress->figures.generation;
    display->next_line = progress->elapsed + evo_progress_log_gap(progress->elapsed);
    g_autoptr(GString) line = g_string_new(NULL);
    append_figures(display, line, progress, FALSE);
    append_standing(line, progress, G_MAXSIZE);
    fprintf(stderr, "%s\n", line->str);
}

static void show_progress(const EvoProgress *progress, gpointer data)
{
    EvoDisplay *display = data;
    if (display->live) {
        draw(display, progress);
    } else {
        log_line(display, progress);
    }
}

static void show_news(const char *line, gpointer data)
{
    evo_display_clear(data);
    fprintf(stderr, "%s\n", line);
}

EvoObserver evo_display_start(EvoDisplay *display)
{
    *display = (EvoDisplay){.live = evo_terminal_is_live()};
    return (EvoObserver){show_progress, show_news, display};
}

void evo_display_clear(EvoDisplay *display)
{
    if (display->drawn) {
        fputs(EVO_ERASE_LINE LINE_UP EVO_ERASE_LINE, stderr);
        display->drawn = FALSE;
    }
}
