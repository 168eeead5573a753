/* Shares a generation's jobs out among ranks of any size and speed. */
#pragma once

#include <glib.h>

#include "evolver/search/workshop.h"

/* How many of the `count` jobs that are left, from the first on, go to an idle rank that has
 * `threads` of `all_threads`. A rank gets jobs of one island, or of several if that is what it
 * takes to occupy its threads. The last hands are small, so that all ranks end together. */
guint evo_deal(const EvoJob *jobs, guint count, guint threads, guint all_threads);
