/* What the pages share: text that stays text, their common parts, and the axes around a plot.
 *
 * A frame fills whatever box it is given, and its labels hang outside that box. They are placed
 * by percentages and only the drawing inside is stretched, so text is as large on a phone as on a
 * desktop. */
#pragma once

#include <glib.h>

#include "evolver/base/format.h"
#include "mars/warrior.h"

/* Appends formatted markup. Each string argument is escaped, so it stays text. */
void evo_markup(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends text from outside, such as a name, so that it stays text and stays short. */
void evo_page_words(GString *out, const char *text);

/* A new page, up to its <main>. `policy` and `style` add to those that all pages have. */
GString *evo_page_new(const char *title, const char *policy, const char *style);

/* Starts a section with its title and a line on how to read it. */
void evo_section_open(GString *out, const char *id, const char *title, const char *note);
void evo_section_close(GString *out);

/* One of a row of large figures, with a line of detail. */
void evo_page_tile(GString *out, const char *title, const char *figure, const char *detail, ...)
    G_GNUC_PRINTF(4, 5);

/* Appends a legend's entry. `colour` is that of its swatch, in CSS. */
void evo_page_key(GString *out, const char *colour, const char *label);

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

/* Labels the x axis at round numbers from `first` to `last`. */
void evo_frame_x_axis(GString *out, double first, double last);
void evo_frame_x_title(GString *out, const char *title);

/* Labels the y axis at each `step` from `low` to `high`, and rules lines across. */
void evo_frame_y_axis(GString *out, double low, double high, double step);

/* Starts the drawing, in coordinates of its own. It ends with evo_frame_close too. */
void evo_frame_canvas(GString *out, guint width, guint height);
