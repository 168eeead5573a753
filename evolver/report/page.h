/* The report: one web page about a run, which needs no other file and runs no script. */
#pragma once

#include <glib.h>

#include "evolver/ranking/pair-cache.h"

typedef struct {
    const char *run;     /* its folder, as the page's commands are to name it */
    const char *rival;   /* another run's folder, to plot beside it; may be NULL */
    EvoPairCache *cache; /* with one, some seconds are spent on the champion's rank on its hill */
} EvoPageRequest;

/* The page's size does not depend on the run's length. The caller frees the text. */
char *evo_page_text(const EvoPageRequest *request, GError **error);

/* RUN/report.html, where a report goes unless the user names a place. Fails if something else than
 * a report is there. The caller frees it. */
char *evo_page_default_path(const char *run, GError **error);
