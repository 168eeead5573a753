/* A battle's results in the forms that pMARS prints. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/battle.h"

typedef struct {
    gboolean koth;                         /* -k */
    gboolean sorted;                       /* -o */
    int64_t points[MARS_MAX_WARRIORS + 1]; /* for surviving as one of so many */
    uint32_t version;                      /* of the pMARS that is imitated */
} EvoResultsFormat;

void evo_results_print(const EvoResultsFormat *format, const GPtrArray *warriors,
                       const MarsBattleResult *result);

/* The exit status that "pmars -Q query" has. docs/redcode.md lists the queries. */
int evo_results_query(const EvoResultsFormat *format, const GPtrArray *warriors,
                      const MarsBattleResult *result, guint query);
