/* One round, as a picture of the core against time. */
#pragma once

#include "evolver/analysis/replay.h"

/* The picture as the text of an SVG file, which the caller frees. Fails if `path`, the name that
 * it will have, promises another format. */
char *evo_picture_file(const EvoReplay *replay, const char *path, GError **error);

/* Appends the picture as a frame (frame.h) for a web page. */
void evo_picture_append(const EvoReplay *replay, GString *page);

/* The colour that a warrior has in the picture, such as "#4cc2ff". */
const char *evo_picture_colour(guint warrior);
