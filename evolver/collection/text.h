/* A file's bytes, seen as lines of ASCII whatever their encoding and line ends, so that a part can
 * be changed and the rest kept byte for byte. To write a changed copy, append to a GString with
 * evo_text_copy and plain ASCII of your own, and give it to evo_text_encode. */
#pragma once

#include <glib.h>

/* Positions in an EvoText's `view`. */
typedef struct {
    gsize start;
    gsize lead; /* past a byte-order mark and a mail's "> " */
    gsize end;  /* at the line end */
    gsize next; /* past it */
} EvoTextLine;

typedef struct {
    GBytes *bytes;        /* the file */
    GBytes *content;      /* the same, but as UTF-8 if the file is UTF-16 or UTF-32 */
    const char *encoding; /* which of those it is, or NULL */
    char *view; /* a character for each byte of `content`: a space for blanks, '?' if not ASCII */
    GArray *lines; /* of EvoTextLine */
} EvoText;

void evo_text_init(EvoText *text, GBytes *bytes);
void evo_text_clear(EvoText *text);

/* Appends the content from one position up to another. */
void evo_text_copy(const EvoText *text, gsize from, gsize to, GString *out);

/* Frees `content`, and returns it in the file's encoding. */
GBytes *evo_text_encode(const EvoText *text, GString *content);

/* For sorting an array of strings by their bytes. */
static inline int evo_compare_strings(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(*(const char *const *)a, *(const char *const *)b);
}
