/* What a report is asked to show. */
#pragma once

#include <glib.h>

#include "evolver/ranking/pair-cache.h"

typedef struct {
    const char *run;     /* its folder, as the page's commands are to name it */
    const char *rival;   /* another run's folder, to plot beside it; may be NULL */
    gboolean has_rank;   /* finding the champion's rank on its hill plays rounds for some seconds */
    EvoPairCache *cache; /* for those; may be NULL */
} EvoPageRequest;
