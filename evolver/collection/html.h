/* Saved web pages as plain text. */
#pragma once

#include <glib.h>

enum { EVO_MAX_PAGE_SIZE = 8 << 20 }; /* bytes */

/* Goes by the name's ending, or else by how the text begins. */
gboolean evo_is_html(const char *name, const char *text);

/* The text that the page shows, with each <pre> block between Markdown's code fences. For each
 * line, `line_numbers` (of guint) receives its number in the page. Nothing is fetched. With NULL
 * for `encoding`, the page declares it. */
char *evo_html_to_text(const char *page, const char *encoding, GArray *line_numbers,
                       GError **error);
