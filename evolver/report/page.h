/* The report: one web page about a run, which needs no other file and runs no script. */
#pragma once

#include <glib.h>

#include "evolver/storage/archive.h"

/* The page's size does not depend on the run's length. The caller frees it. */
char *evo_page_text(EvoArchive *archive, GError **error);
