/* A programming task: a program runs alone on some data, and must halt with the right cells in the
 * core. Reference-counted and read-only, so threads share it. docs/tasks.md describes the file. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/rules-options.h"
#include "evolver/task/rows.h"

/* What counts among the programs that are correct. */
typedef enum { EVO_COST_LENGTH_TIMES_CYCLES, EVO_COST_CYCLES, EVO_COST_LENGTH } EvoCost;

typedef struct {
    uint32_t least;
    uint32_t most;
} EvoInterval;

/* One case, or with a random list any number of like cases. */
typedef struct {
    char *name; /* printable */
    gboolean is_random;
    EvoInterval count; /* of the list's numbers */
    EvoInterval values;
    GArray *rows; /* EvoRow */
} EvoCaseKind;

typedef struct {
    char *text;
    char *name; /* printable */
    MarsRules rules;
    EvoCost cost;
    GPtrArray *kinds; /* EvoCaseKind; at least one */
} EvoTask;

/* `path` is a file, or the name of a built-in task. `options` override the rules that it sets. */
EvoTask *evo_task_read(const char *path, const EvoRulesOptions *options, GError **error);

/* The same from its text, under rules that are settled. `path` is for messages. */
EvoTask *evo_task_parse(const char *text, const char *path, const MarsRules *rules, GError **error);

EvoTask *evo_task_ref(const EvoTask *task);
void evo_task_unref(EvoTask *task);

static inline const EvoCaseKind *evo_task_kind(const EvoTask *task, guint index)
{
    return task->kinds->pdata[index];
}

/* As the file gives it, such as "length*cycles". */
const char *evo_cost_name(EvoCost cost);

double evo_cost_of(EvoCost cost, double length, double cycles);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoTask, evo_task_unref)
