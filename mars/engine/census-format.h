/* What a census holds, in both C and OpenCL C. */
#pragma once

#include <stdint.h>

/* Counted from the start of the round, just before the instruction of a sample's cycle runs. */
typedef enum {
    MARS_CENSUS_PROCESSES, /* alive at that moment */
    MARS_CENSUS_DATS_EXECUTED,
    MARS_CENSUS_SPLS_EXECUTED,
    MARS_CENSUS_MOVS_EXECUTED,
    MARS_CENSUS_CELLS_EXECUTED,
    MARS_CENSUS_CELLS_WRITTEN,
    MARS_CENSUS_CELLS_READ,
    MARS_CENSUS_GAPS,        /* the sum of the unwritten stretches' squared lengths: its low word */
    MARS_CENSUS_SELF_HITS,   /* executions of a cell whose opcode has changed since the last one */
    MARS_CENSUS_BOMBS_LYING, /* written cells that hold a DAT at that moment */
    MARS_CENSUS_GAPS_HIGH,
    MARS_CENSUS_ITEMS,
    /* The last is taken in the last cycle, and each is four times as late as the one before. */
    MARS_CENSUS_SAMPLES = 4,
} MarsCensusItem;

/* A byte for each cell. From MARS_CENSUS_EXECUTED up it holds 1 + the opcode that last ran there.
 */
typedef enum {
    MARS_CENSUS_READ = 1,
    MARS_CENSUS_WRITTEN = 2,
    MARS_CENSUS_EXECUTED = 4
} MarsCensusMark;

typedef struct {
    uint32_t counts[MARS_CENSUS_SAMPLES][MARS_CENSUS_ITEMS]; /* all 0 once the warrior has died */
} MarsCensus;
