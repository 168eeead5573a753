/* The viewer: one web page that replays a round, and needs no other file. */
#pragma once

#include <glib.h>

#include "evolver/viewer/round-search.h"

/* `sources` has each warrior's Redcode, for its labels and comments, or NULL where there is none.
 * The caller frees the text. */
char *evo_viewer_text(const EvoChosenRound *round, const char *const *sources);
