/* Keeps a source's private comments out of what is stored or published: any that speaks of a
 * password, a ;url, and the ;imported line with its path. */
#pragma once

#include <glib.h>

/* Cuts a line short where its private comment begins, or what stands in for one. Returns whether it
 * had either. */
gboolean evo_line_make_public(char *line);

/* A source in any encoding, with a numbered comment standing in for each private one. */
GBytes *evo_source_withhold(GBytes *source);

/* Puts the private comments of `original` back in their places. With NULL, the places are left
 * empty. */
GBytes *evo_source_restore(GBytes *withheld, GBytes *original);
