/* The battles that the simulator's benchmarks play: those that runs really do. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/rules.h"

typedef struct {
    const char *rules;
    const char *published; /* a folder under warriors/ */
    const char *built_in;  /* the folder of seeds/hills that stands in for it */
    uint32_t rounds;       /* of each battle: enough that starting a program hardly counts */
} BenchArena;

/* The arenas in turn, then NULL. */
const BenchArena *bench_arena(guint index);

/* The arena's warriors that assemble under `rules`, from `shared` unless that is NULL or empty, and
 * otherwise from the source tree. */
GPtrArray *bench_warriors(const BenchArena *arena, const MarsRules *rules, const char *shared,
                          const char *source, GError **error);

/* CPU time so far, of RUSAGE_SELF or RUSAGE_CHILDREN. */
double bench_cpu_seconds(int whose);
