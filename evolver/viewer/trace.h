/* One round, instruction by instruction. */
#pragma once

#include "evolver/analysis/replay.h"

/* Both ends are included. */
typedef struct {
    uint32_t first;
    uint32_t last;
} EvoRange;

/* The turns to print. */
typedef struct {
    EvoRange cycles;
    guint warrior;  /* from 1; 0 for all */
    EvoRange cells; /* that are executed or changed; it wraps round the core if first > last */
} EvoTraceFilter;

#define EVO_TRACE_ALL ((EvoTraceFilter){{0, UINT32_MAX}, 0, {0, UINT32_MAX}})

/* Prints a line for each instruction executed, with the cells that it changed. */
void evo_trace_print(const EvoReplay *replay, const EvoTraceFilter *filter);
