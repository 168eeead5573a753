#include "evolver/analysis/alignment.h"

int *evo_align(guint first_count, guint second_count, EvoPairValue value, gconstpointer data,
               guint *total)
{
    /* Entry i * width + j is the best total for the items from i on and from j on. */
    const gsize width = (gsize)second_count + 1;
    g_autofree guint *best = g_new0(guint, (first_count + 1) * width);
    for (gsize i = first_count; i-- > 0;) {
        for (gsize j = second_count; j-- > 0;) {
            const guint paired = value((guint)i, (guint)j, data) + best[(i + 1) * width + j + 1];
            const guint skipped = MAX(best[(i + 1) * width + j], best[i * width + j + 1]);
            best[i * width + j] = MAX(paired, skipped);
        }
    }
    if (total != NULL) {
        *total = best[0];
    }
    int *partners = g_new(int, first_count + 1);
    for (gsize i = 0, j = 0; i < first_count;) {
        const guint worth = j < second_count ? value((guint)i, (guint)j, data) : 0;
        if (worth > 0 && best[i * width + j] == worth + best[(i + 1) * width + j + 1]) {
            partners[i++] = (int)j++;
        } else if (best[i * width + j] == best[(i + 1) * width + j]) {
            partners[i++] = -1;
        } else {
            j++;
        }
    }
    return partners;
}

GArray *evo_alignment_edits(const int *partners, guint first_count, guint second_count)
{
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(EvoEdit));
    int next = 0;
    for (guint i = 0; i <= first_count; i++) {
        const int partner = i < first_count ? partners[i] : (int)second_count;
        if (partner < 0) {
            g_array_append_vals(edits, &(EvoEdit){FALSE, i}, 1);
            continue;
        }
        for (; next < partner; next++) {
            g_array_append_vals(edits, &(EvoEdit){TRUE, (uint32_t)next}, 1);
        }
        next++;
    }
    return edits;
}
