/* One case of a task, and a program's attempt at it. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/task/task.h"
#include "mars/simulator.h"

/* Read-only, so threads may share it. */
typedef struct EvoCase EvoCase;

/* The same kind and seed give the same case. */
EvoCase *evo_case_new(const EvoTask *task, guint kind, uint64_t seed);
void evo_case_free(EvoCase *each);

/* An array of EvoCase: each fixed case once, and `each` of every random kind, with the kinds in
 * turn. A larger `each` gives more of the same series. */
GPtrArray *evo_cases_new(const EvoTask *task, uint64_t seed, uint32_t each);

guint evo_case_kind(const EvoCase *each);

typedef struct {
    gboolean is_solved; /* the program halted, and every expected cell is right */
    gboolean has_halted;
    uint32_t cycles; /* with the one in which the last process died; the limit if none did */
    double error;    /* from 0 if solved to 1; less where more cells are right or nearly so */
} EvoAttempt;

/* The simulator has the task's rules, and `limit` replaces their cycles. */
EvoAttempt evo_case_attempt(const EvoCase *each, MarsSimulator *simulator,
                            const MarsProgram *program, uint32_t limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoCase, evo_case_free)
