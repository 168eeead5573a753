/* A search's progress on standard error: two live lines on a terminal, and in a log a plain line
 * now and then. */
#pragma once

#include <glib.h>

#include "evolver/cli/progress.h"
#include "evolver/run/monitor.h"

typedef struct {
    gboolean is_weighted; /* the champion's score */
    gboolean live;
    gboolean drawn;      /* the live lines are on the screen */
    uint64_t generation; /* of the last line in a log */
    double next_line;    /* when the next is due, in seconds */
} EvoDisplay;

/* Readies `display`, which the observer then borrows. */
EvoObserver evo_display_start(EvoDisplay *display);

/* Takes the live lines off the screen. */
void evo_display_clear(EvoDisplay *display);
