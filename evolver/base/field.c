#include "evolver/base/field.h"

#include <string.h>

#include "mars/text.h"

/* pMARS starts a new line after 255 bytes, even within a comment. */
enum { FIELD_BYTES = 200 };

char *evo_redcode_short_field(const char *text, gsize most_bytes)
{
    char *field = g_strchug(mars_printable(text));
    char *end = field + strlen(field);
    if (end > field + most_bytes) {
        end = g_utf8_find_prev_char(field, field + most_bytes + 1);
    }
    /* A final backslash would join the next line to this one. */
    while (end > field && (end[-1] == '\\' || end[-1] == ' ')) {
        end--;
    }
    *end = '\0';
    return field;
}

char *evo_redcode_field(const char *text)
{
    return evo_redcode_short_field(text, FIELD_BYTES);
}

char *evo_redcode_file_name(const char *name)
{
    GString *file = g_string_new(NULL);
    gboolean gap = FALSE;
    for (const char *c = name; *c != '\0' && file->len < FIELD_BYTES; c++) {
        if (g_ascii_isalnum(*c)) {
            g_string_append_printf(file, "%s%c", gap ? "-" : "", g_ascii_tolower(*c));
        }
        gap = !g_ascii_isalnum(*c) && file->len > 0;
    }
    return g_string_free(g_string_append(file, file->len > 0 ? ".red" : "warrior.red"), FALSE);
}
