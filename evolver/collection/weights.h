/* Files that say how much each opponent counts. A line has a file's name and then a number;
 * opponents that no line names weigh 1. */
#pragma once

#include <glib.h>

/* Reads the weights of `opponents` (MarsWarrior, each with its `source`). Removes those that weigh
 * 0, and returns a double for each of the rest. */
GArray *evo_weights_apply(const char *path, GPtrArray *opponents, GError **error);

/* The text of such a file. Fails if two opponents that it could not tell apart differ in weight. */
char *evo_weights_text(const GPtrArray *opponents, const double *weights, GError **error);

/* As evo_objective_new takes them: NULL for an array that is empty or NULL. */
static inline const double *evo_weights_data(const GArray *weights)
{
    return weights != NULL && weights->len > 0 ? (const double *)weights->data : NULL;
}
