/* A file's bytes, seen as lines of ASCII whatever their encoding and line ends, so that a part can
 * be changed and the rest kept byte for byte. Positions count code units. */
#pragma once

#include <glib.h>

typedef struct {
    gsize start;
    gsize lead; /* past a byte-order mark and a mail's "> " */
    gsize end;  /* at the line end */
    gsize next; /* past it */
} EvoTextLine;

typedef struct {
    GBytes *bytes;
    char *view;  /* a character for each unit: a space for any blank, '?' for the rest of Unicode */
    guint width; /* the bytes in a unit */
    gboolean big_endian;
    GArray *lines; /* of EvoTextLine */
} EvoText;

void evo_text_init(EvoText *text, GBytes *bytes);
void evo_text_clear(EvoText *text);

/* Appends the file's own bytes, from one position up to another. */
void evo_text_copy(const EvoText *text, gsize from, gsize to, GString *out);

/* Appends `ascii` in the file's encoding. */
void evo_text_write(const EvoText *text, const char *ascii, GString *out);

/* Appends the half unit that ends a truncated file, if there is one. */
void evo_text_copy_remainder(const EvoText *text, GString *out);
