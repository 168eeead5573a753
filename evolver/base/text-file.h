/* Reads a small text file of a user's, such as settings. */
#pragma once

#include <glib.h>

/* The file as UTF-8 with LF line ends, however it was saved. `option` is the flag that named it,
 * for the error. The caller frees it. */
char *evo_read_text(const char *path, const char *option, gsize most_bytes, GError **error);
