/* Mutation for programs that solve a task. It differs from that for warriors in two ways: the data
 * lies at fixed addresses, which operands are aimed at and keep when code moves, and no opcode is
 * known to be better than another. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/rng.h"
#include "evolver/task/task.h"

typedef struct EvoEditor EvoEditor;

/* Borrows the task. Read-only, so threads may share it. */
EvoEditor *evo_editor_new(const EvoTask *task);
void evo_editor_free(EvoEditor *editor);

/* Makes one or more legal changes. The program's code has room for the rules' length. */
void evo_editor_mutate(const EvoEditor *editor, MarsWarrior *program, EvoRng *rng);

/* A few random instructions. */
MarsWarrior *evo_editor_random_program(const EvoEditor *editor, EvoRng *rng);
