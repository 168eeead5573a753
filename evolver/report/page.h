/* The report: one web page about a run, which needs no other file and runs no script. */
#pragma once

#include <glib.h>

#include "evolver/report/page-request.h"

/* The page's size does not depend on the run's length. The caller frees the text. */
char *evo_page_text(const EvoPageRequest *request, GError **error);

/* RUN/report.html, where a report goes unless the user names a place. Fails if something else than
 * a report is there. The caller frees it. */
char *evo_page_default_path(const char *run, GError **error);
