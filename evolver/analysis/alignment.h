/* Lines up two sequences: the weighted longest common subsequence, by dynamic programming. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* What pairing item `i` of the first sequence with item `j` of the second is worth; 0 forbids it.
 */
typedef guint (*EvoPairValue)(guint i, guint j, gconstpointer data);

/* Pairs items in order, for the highest total, which `total` receives unless it is NULL. Returns
 * each first item's partner, or -1. It takes time and memory for every pair. The caller frees it.
 */
int *evo_align(guint first_count, guint second_count, EvoPairValue value, gconstpointer data,
               guint *total);

typedef struct {
    gboolean added; /* else removed */
    uint32_t index; /* in the sequence that has it */
} EvoEdit;

/* The EvoEdit that turn the first sequence into the second, in order. */
GArray *evo_alignment_edits(const int *partners, guint first_count, guint second_count);
