/* A long command's progress on standard error: a live line on a terminal, and in a log a plain line
 * now and then. base/meter.h supplies the figures. */
#pragma once

#include <glib.h>

#include "evolver/base/meter.h"

/* Shows the rounds that are played from now on. */
void evo_progress_begin(void);

/* Takes the live line off the screen, until more rounds are played. Call it before printing. */
void evo_progress_clear(void);

/* Such as "1.2M of 2.9M rounds, 31s left", after `elapsed` seconds. The caller frees it. */
char *evo_progress_text(EvoMeterReading reading, double elapsed);

/* The rest is shared with a search's display. */

#define EVO_ERASE_LINE "\r\033[K"

/* Whether standard error is a terminal that can redraw a line, and the longest line that fits. */
gboolean evo_terminal_is_live(void);
guint evo_terminal_room(void);

/* Appends a bar and a percentage. If `share` is NAN, a mark goes to and fro with `elapsed`. */
void evo_progress_append_bar(GString *line, double share, double elapsed);

/* The seconds until a log's next line. The gaps grow, so a log of weeks stays short. */
double evo_progress_log_gap(double elapsed);
