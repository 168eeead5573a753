/* The counting of census.h, in both C and OpenCL C. The file that includes this defines what
 * flag-step.h asks for, and load_mark, store_mark and report_count. */
#pragma once

#include "mars/engine/flag-step.h"

typedef struct {
    uint32_t dats;
    uint32_t spls;
    uint32_t movs;
    uint32_t self_hits;
    uint32_t samples; /* taken so far */
} Counters;

INLINE void take_sample(Machine *m, const Counters *counters, uint32_t processes)
{
    uint32_t executed = 0;
    uint32_t written = 0;
    uint32_t read = 0;
    uint32_t bombs = 0;
    uint32_t gap_start = 0;
    uint64_t gaps = 0;
    for (uint32_t i = 0; i < CORE_SIZE; i++) {
        const uint32_t mark = load_mark(m, i);
        if (mark == 0) {
            continue;
        }
        executed += mark >= MARS_CENSUS_EXECUTED;
        read += (mark & MARS_CENSUS_READ) != 0;
        if ((mark & MARS_CENSUS_WRITTEN) != 0) {
            written++;
            bombs += opcode_of(control_of(m, load_cell(m, i).form)) == MARS_DAT;
            gaps += (uint64_t)(i - gap_start) * (i - gap_start);
            gap_start = i + 1;
        }
    }
    gaps += (uint64_t)(CORE_SIZE - gap_start) * (CORE_SIZE - gap_start);
    const uint32_t sample = counters->samples;
    report_count(m, sample, MARS_CENSUS_PROCESSES, processes);
    report_count(m, sample, MARS_CENSUS_DATS_EXECUTED, counters->dats);
    report_count(m, sample, MARS_CENSUS_SPLS_EXECUTED, counters->spls);
    report_count(m, sample, MARS_CENSUS_MOVS_EXECUTED, counters->movs);
    report_count(m, sample, MARS_CENSUS_CELLS_EXECUTED, executed);
    report_count(m, sample, MARS_CENSUS_CELLS_WRITTEN, written);
    report_count(m, sample, MARS_CENSUS_CELLS_READ, read);
    report_count(m, sample, MARS_CENSUS_GAPS, (uint32_t)gaps);
    report_count(m, sample, MARS_CENSUS_GAPS_HIGH, (uint32_t)(gaps >> 32));
    report_count(m, sample, MARS_CENSUS_SELF_HITS, counters->self_hits);
    report_count(m, sample, MARS_CENSUS_BOMBS_LYING, bombs);
}

/* Comes before the turn of `cycle`. */
INLINE void count_turn(Machine *m, Counters *counters, const Warrior *warrior, uint32_t cycle,
                       uint32_t last_cycle)
{
    const uint32_t opcode = opcode_of(control_of(m, load_cell(m, warrior->pc).form));
    const uint32_t mark = load_mark(m, warrior->pc);
    const uint32_t before = mark / MARS_CENSUS_EXECUTED;
    counters->dats += opcode == MARS_DAT;
    counters->spls += opcode == MARS_SPL;
    counters->movs += opcode == MARS_MOV;
    if (before != opcode + 1) {
        counters->self_hits += before != 0;
        store_mark(m, warrior->pc,
                   mark % MARS_CENSUS_EXECUTED + (opcode + 1) * MARS_CENSUS_EXECUTED);
    }
    while (counters->samples < MARS_CENSUS_SAMPLES &&
           cycle >= last_cycle >> 2 * (MARS_CENSUS_SAMPLES - 1 - counters->samples)) {
        take_sample(m, counters, warrior->processes);
        counters->samples++;
    }
}
