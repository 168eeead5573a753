/* Where a command's product goes. */
#pragma once

#include <glib.h>

typedef enum {
    EVO_OUTPUT_SOURCE,
    EVO_OUTPUT_PAGE,
    EVO_OUTPUT_PICTURE,
    EVO_OUTPUT_WEIGHTS,
    EVO_OUTPUT_CSV,
} EvoOutputKind;

/* Call this before the work. It fails if `path` could not be written, or names a file of another
 * kind, as when a warrior follows an option that was taken for a switch. */
gboolean evo_check_output(const char *path, EvoOutputKind kind, GError **error);

/* Writes to standard output if `path` is NULL or "-". A file, or the file that a link points to,
 * is replaced in one step, so a failure leaves the old one or none. A device or pipe is written to
 * as it is. */
gboolean evo_write_output(const char *path, const char *text, GError **error);
gboolean evo_write_output_bytes(const char *path, const char *data, gsize size, GError **error);

/* Writes a web page so, and says where it is. */
gboolean evo_write_page(const char *path, const char *page, GError **error);

/* Prints each string of `warnings` on standard error. */
void evo_print_warnings(const GPtrArray *warnings);

/* Fails if anything printed to standard output so far could not be written. */
gboolean evo_flush_output(GError **error);
