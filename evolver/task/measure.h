/* How a program does on a set of a task's cases. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/task/case.h"

/* The cases of each random kind that a statement about a program rests on. */
enum { EVO_STATED_CASES = 1000 };

typedef struct {
    uint32_t cases;
    uint32_t solved;
    uint32_t length;
    uint32_t first_failure; /* its index among the cases; `cases` if there is none */
    gboolean has_halted;    /* on that one */
    double error;           /* the mean, as in EvoAttempt */
    double cycles;          /* likewise */
    double cost;
} EvoMeasure;

/* `cases` holds EvoCase. `cycles`, unless NULL, receives those of each. */
EvoMeasure evo_measure_on(const EvoTask *task, const GPtrArray *cases, const MarsWarrior *program,
                          double *cycles);

/* On cases that no search meets, and that are the same at every call. */
EvoMeasure evo_measure_afresh(const EvoTask *task, const MarsWarrior *program);

/* Correctness first: fewer errors, or none and a lower cost. */
gboolean evo_measure_is_better(const EvoMeasure *one, const EvoMeasure *other);

/* Such as "solves all 1000 fresh cases; length 3, 14.0 cycles, cost 42.0". The caller frees it. */
char *evo_measure_describe(const EvoMeasure *measure);
