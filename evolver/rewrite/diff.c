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

char *evo_source_diff(GBytes *before, GBytes *after)
{
    g_auto(GStrv) old = split(before);
    g_auto(GStrv) changed = split(after);
    const Versions versions = {old, changed};
    const guint old_count = g_strv_length(old);
    const guint new_count = g_strv_length(changed);
    const gboolean aligns = MAX(old_count, new_count) <= MOST_ALIGNED_LINES;
    g_autofree int *partners = aligns ? evo_align(old_count, new_count, same_line, &versions, NULL)
                                      : g_new(int, old_count);
    for (guint i = 0; !aligns && i < old_count; i++) {
        partners[i] = i < new_count && same_line(i, i, &versions) ? (int)i : -1;
    }
    g_autoptr(GArray) edits = evo_alignment_edits(partners, old_count, new_count);
    GString *diff = g_string_new(NULL);
    for (guint i = 0; i < edits->len; i++) {
        const EvoEdit *edit = &g_array_index(edits, EvoEdit, i);
        g_autofree char *line =
            mars_printable(g_strdelimit((edit->added ? changed : old)[edit->index], "\t", ' '));
        g_string_append_printf(diff, "%4u %c %s\n", edit->index + 1, edit->added ? '+' : '-',
                               g_strchomp(line));
    }
    return g_string_free(diff, FALSE);
}
