/* What every page needs: text that stays text, and the axes around a plot, in SVG.
 *
 * A frame fills whatever box it is given, and its labels hang outside that box. They are placed
 * by percentages and only the drawing inside is stretched, so text is as large on a phone as on a
 * desktop. */
#pragma once

#include <glib.h>

#include "mars/warrior.h"

/* Appends formatted markup. Each string argument is escaped, so it stays text. */
void evo_markup(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Its name, or the name of its file if it has none. Borrowed from `warrior`. */
const char *evo_page_warrior_name(const MarsWarrior *warrior);

/* The step of 1, 2 or 5 times a power of ten that cuts `span` into at most `parts`. */
double evo_frame_step(double span, guint parts);

/* `description` is for those who cannot see the plot. */
void evo_frame_open(GString *out, const char *description);
void evo_frame_close(GString *out);

/* Labels at a fraction of the way from the left, and from the top. */
void evo_frame_x_label(GString *out, double fraction, const char *label);
void evo_frame_y_label(GString *out, double fraction, const char *label);

/* Labels the x axis at round numbers from `first` to `last`, and gives it a title. */
void evo_frame_x_axis(GString *out, double first, double last, const char *title);

/* Starts the drawing, in coordinates of its own. It ends with evo_frame_close too. */
void evo_frame_canvas(GString *out, guint width, guint height);

/* A count as "950", "12.5k" or "3M". The caller frees it. */
char *evo_short_count(double count);
