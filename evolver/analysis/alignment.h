/* Lines up two sequences: the weighted longest common subsequence, by dynamic programming. */
#pragma once

#include <glib.h>

/* What pairing item `i` of the first sequence with item `j` of the second is worth; 0 forbids it.
 */
typedef guint (*EvoPairValue)(guint i, guint j, gconstpointer data);

/* Pairs items in order, for the highest total, which `total` receives unless it is NULL. Returns
 * each first item's partner, or -1. It takes time and memory for every pair. The caller frees it.
 */
int *evo_align(guint first_count, guint second_count, EvoPairValue value, gconstpointer data,
               guint *total);
