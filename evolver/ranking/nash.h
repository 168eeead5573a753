/* The Nash mixture of a collection: weights under which no member gains more points than it gives
 * away. Copies and near copies of one warrior share a weight, so a crowded strategy does not count
 * for more. The idea is Nash averaging (Balduzzi, Tuyls, Perolat and Graepel, 2018). */
#pragma once

#include <glib.h>

#include "evolver/ranking/pair-table.h"

/* Fails with the remedy if this build has no solver. */
gboolean evo_nash_check_solver(GError **error);

/* An optimal mixed strategy of the zero-sum game in which playing i against j pays
 * `payoffs[i * size + j]`, and j loses as much. Its `size` shares add up to 1. The caller frees it.
 */
double *evo_nash_solve(const double *payoffs, guint size, GError **error);

/* The same for the first `size` of a field, of which every pair has played duels. The payoff is a
 * warrior's score less its opponent's. */
double *evo_nash_mixture(const EvoPairTable *pairs, guint size, GError **error);
