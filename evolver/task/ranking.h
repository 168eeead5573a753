/* Ranks correct programs as Nandor Sieben and Stefan Strack ranked the sorters of their 1995
 * tournament (Core Warrior 4): each figure is divided by the mean over all the programs. */
#pragma once

#include <glib.h>

#include "evolver/task/task.h"

typedef struct {
    guint program;
    double length_index; /* its length over the mean length */
    double speed_index;  /* its cycles over the mean cycles of a case, averaged over the cases */
    double index;        /* their product, or the one of them that the cost names */
} EvoTaskPlace;

/* An EvoTaskPlace for each program, best first. `cycles` has a row of `cases` for each. */
GArray *evo_task_rank(EvoCost cost, const double *lengths, const double *cycles, guint programs,
                      guint cases);
