/* Homogeneous linear equations modulo the core size, solved by Gaussian elimination as they come.
 * Each unknown is free, or a sum of multiples of free ones; a sum of none is always 0. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    guint count;
    uint32_t modulus;
    uint32_t *shares; /* `count` rows of `count` */
} EvoEquations;

/* All of the unknowns start free. */
EvoEquations *evo_equations_new(guint count, uint32_t modulus);
void evo_equations_free(EvoEquations *equations);

/* How far `unknown` moves when the free unknown `free` grows by 1. */
static inline uint32_t evo_equations_share(const EvoEquations *equations, guint unknown, guint free)
{
    return equations->shares[(gsize)unknown * equations->count + free];
}

static inline gboolean evo_equations_is_free(const EvoEquations *equations, guint unknown)
{
    return evo_equations_share(equations, unknown, unknown) != 0;
}

/* A sum over all unknowns, with a factor for each, as a sum over the free ones. The caller frees
 * it. */
uint32_t *evo_equations_reduce(const EvoEquations *equations, const uint32_t *factors);

/* Requires a reduced sum to be 0, by making `pivot` follow the others. Its factor has an inverse.
 */
void evo_equations_solve_for(EvoEquations *equations, const uint32_t *reduced, guint pivot);

/* Requires a sum to be 0. The unknown that then follows the others is the last with a factor of 1
 * or -1, or else with an invertible one. If there is none, all in the sum become 0. */
void evo_equations_require(EvoEquations *equations, const uint32_t *factors);

/* Requires one unknown to be 0. */
void evo_equations_pin(EvoEquations *equations, guint unknown);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoEquations, evo_equations_free)
