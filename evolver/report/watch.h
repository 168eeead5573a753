/* Shows one round: instruction by instruction, or as a picture of the core against time. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <stdio.h>

#include "mars/rules.h"
#include "mars/warrior.h"

/* A round with new P-spaces, in which warrior 0 moves first. Borrows all that it points at. */
typedef struct {
    const MarsRules *rules;
    const MarsWarrior *const *warriors;
    const uint32_t *positions; /* where each one's first cell loads */
    guint count;
} EvoWatch;

/* Prints a line for each instruction executed, with the cells that it changed. */
void evo_watch_trace(const EvoWatch *watch, FILE *stream);

/* Writes the picture as an SVG file. */
gboolean evo_watch_save_picture(const EvoWatch *watch, const char *path, GError **error);

/* Appends the picture as a frame (frame.h) for a web page. Returns the cycles that the round
 * took. */
uint32_t evo_watch_append_picture(const EvoWatch *watch, GString *page);

/* The colour that a warrior has in the picture, such as "#4cc2ff". */
const char *evo_watch_colour(guint warrior);
