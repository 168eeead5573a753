/* Where a command's product goes. */
#pragma once

#include <glib.h>

/* Writes to standard output if `path` is NULL or "-". A file is replaced in one step, so a failure
 * leaves the old one; a link is followed, and a device or pipe is written to as it is. A run's or
 * a hill's database is never replaced. */
gboolean evo_write_output(const char *path, const char *text, GError **error);
gboolean evo_write_output_bytes(const char *path, const char *data, gsize size, GError **error);
