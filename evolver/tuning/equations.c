#include "evolver/tuning/equations.h"

#include "evolver/blueprint/expression.h"
#include "mars/instruction.h"

EvoEquations *evo_equations_new(guint count, uint32_t modulus)
{
    EvoEquations *equations = g_new(EvoEquations, 1);
    *equations = (EvoEquations){count, modulus, g_new0(uint32_t, (gsize)count * count)};
    for (gsize i = 0; i < count; i++) {
        equations->shares[i * count + i] = 1;
    }
    return equations;
}

void evo_equations_free(EvoEquations *equations)
{
    g_free(equations->shares);
    g_free(equations);
}

static void add_row(const EvoEquations *equations, uint32_t *row, const uint32_t *more,
                    int64_t factor)
{
    for (guint i = 0; factor != 0 && i < equations->count; i++) {
        row[i] = mars_field_wrap(row[i] + factor * more[i], equations->modulus);
    }
}

uint32_t *evo_equations_reduce(const EvoEquations *equations, const uint32_t *factors)
{
    uint32_t *reduced = g_new0(uint32_t, equations->count);
    for (gsize i = 0; i < equations->count; i++) {
        add_row(equations, reduced, &equations->shares[i * equations->count], factors[i]);
    }
    return reduced;
}

void evo_equations_solve_for(EvoEquations *equations, const uint32_t *reduced, guint pivot)
{
    const int64_t inverse = evo_inverse(reduced[pivot], equations->modulus);
    for (gsize i = 0; i < equations->count; i++) {
        uint32_t *row = &equations->shares[i * equations->count];
        add_row(equations, row, reduced, -(row[pivot] * inverse % equations->modulus));
    }
}

void evo_equations_require(EvoEquations *equations, const uint32_t *factors)
{
    g_autofree uint32_t *reduced = evo_equations_reduce(equations, factors);
    int unit = -1;
    int invertible = -1;
    for (guint i = 0; i < equations->count; i++) {
        if (reduced[i] == 1 || reduced[i] == equations->modulus - 1) {
            unit = (int)i;
        } else if (reduced[i] != 0 && evo_gcd(reduced[i], equations->modulus) == 1) {
            invertible = (int)i;
        }
    }
    if (unit >= 0 || invertible >= 0) {
        evo_equations_solve_for(equations, reduced, (guint)(unit >= 0 ? unit : invertible));
        return;
    }
    for (gsize free = 0; free < equations->count; free++) {
        for (gsize i = 0; reduced[free] != 0 && i < equations->count; i++) {
            equations->shares[i * equations->count + free] = 0;
        }
    }
}

void evo_equations_pin(EvoEquations *equations, guint unknown)
{
    g_autofree uint32_t *factors = g_new0(uint32_t, equations->count);
    factors[unknown] = 1;
    evo_equations_require(equations, factors);
}
