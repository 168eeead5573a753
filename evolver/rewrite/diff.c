#include "evolver/rewrite/diff.h"

#include "evolver/analysis/alignment.h"
#include "mars/text.h"

/* Longer files are compared line against line, which is right unless lines were added. */
enum { MOST_ALIGNED_LINES = 4000 };

typedef struct {
    GStrv before;
    GStrv after;
} Versions;

static GStrv split(GBytes *bytes)
{
    g_autofree char *text =
        mars_text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return g_strsplit(text, "\n", -1);
}

static guint same_line(guint i, guint j, gconstpointer data)
{
    const Versions *versions = data;
    return g_str_equal(versions->before[i], versions->after[j]);
}

static void append_line(GString *diff, char sign, GStrv lines, guint index)
{
    g_autofree char *line = mars_printable(g_strdelimit(lines[index], "\t", ' '));
    g_string_append_printf(diff, "%4u %c %s\n", index + 1, sign, g_strchomp(line));
}

char *evo_source_diff(GBytes *before, GBytes *after)
{
    g_auto(GStrv) old = split(before);
    g_auto(GStrv) changed = split(after);
    const Versions versions = {old, changed};
    const guint old_count = g_strv_length(old);
    const guint new_count = g_strv_length(changed);
    g_autofree int *partners = MAX(old_count, new_count) <= MOST_ALIGNED_LINES
                                   ? evo_align(old_count, new_count, same_line, &versions, NULL)
                                   : NULL;
    GString *diff = g_string_new(NULL);
    guint next = 0;
    for (guint i = 0; i < old_count; i++) {
        const int in_place = i < new_count && same_line(i, i, &versions) ? (int)i : -1;
        const int partner = partners != NULL ? partners[i] : in_place;
        if (partner < 0) {
            append_line(diff, '-', old, i);
            continue;
        }
        while (next < (guint)partner) {
            append_line(diff, '+', changed, next++);
        }
        next++;
    }
    while (next < new_count) {
        append_line(diff, '+', changed, next++);
    }
    return g_string_free(diff, FALSE);
}
