/* A source, with every set of values of one or two of its EQUs put in and assembled. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/evaluation/executor.h"
#include "mars/rules.h"
#include "mars/warrior.h"

/* Two whole steps of a tiny core fit. */
enum { EVO_MAX_AXES = 2, EVO_MAX_GRID_POINTS = 1000000 };

/* Stands for the source as it is written, where a point's values are asked for. */
#define EVO_GRID_WRITTEN G_MAXUINT

typedef struct {
    char *name;
    GArray *values;  /* int64_t, rising */
    int64_t written; /* its value in the source */
} EvoAxis;

/* The points are numbered with the last axis moving fastest. */
typedef struct {
    EvoAxis axes[EVO_MAX_AXES];
    guint axis_count;
    guint size;
    MarsWarrior *written; /* the source as it stands */
    GPtrArray *variants;  /* MarsWarrior, each of different code; at least one */
    int *variant_at;      /* for each point; -1 if the rules refuse it */
    GArray *first_points; /* guint, for each variant */
    guint refused;        /* points */
    char *first_refusal;  /* its values and the cause, or NULL */
} EvoGrid;

/* Each of `axes` is NAME or NAME=LOW..HIGH[:STEP]. */
EvoGrid *evo_grid_new(const char *path, char *const *axes, const MarsRules *rules,
                      EvoExecutor *executor, GError **error);
void evo_grid_free(EvoGrid *grid);

/* Where a point lies along an axis, from 0, and its value there. */
guint evo_grid_index(const EvoGrid *grid, guint point, guint axis);
int64_t evo_grid_value(const EvoGrid *grid, guint point, guint axis);

/* Such as "step = 3044, gap = 12". The caller frees it. */
char *evo_grid_describe(const EvoGrid *grid, guint point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoGrid, evo_grid_free)
