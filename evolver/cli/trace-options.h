/* The battle command's --trace, and the options that narrow it. */
#pragma once

#include <glib.h>

#include "evolver/viewer/trace.h"

/* As typed. Start it zeroed. */
typedef struct {
    gboolean is_wanted;
    char *cycles;
    char *warrior;
    char *cells;
} EvoTraceOptions;

void evo_trace_options_clear(EvoTraceOptions *options);
void evo_trace_options_add(EvoTraceOptions *options, GOptionContext *context);

/* Narrows `filter`. An option that does so also sets `is_wanted`. */
gboolean evo_trace_options_settle(EvoTraceOptions *options, const MarsRules *rules,
                                  EvoTraceFilter *filter, GError **error);
