#include "evolver/hill/nash.h"

#include "evolver/base/error.h"

#ifdef HAVE_GLPK
#include <glpk.h>

/* Smaller shares are the solver's rounding errors. */
static const double LEAST_SHARE = 1e-9;

gboolean evo_nash_check_solver(G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

/* The linear programme of a matrix game: find shares p and the largest value v such that p earns at
 * least v against each opponent. GLPK numbers rows, columns and array elements from 1. */
static glp_prob *new_programme(const double *payoffs, int size)
{
    const int last = size + 1; /* the column of v, and the row in which the shares add up to 1 */
    glp_prob *programme = glp_create_prob();
    glp_set_obj_dir(programme, GLP_MAX);
    glp_add_rows(programme, last);
    glp_add_cols(programme, last);
    g_autofree int *rows = g_new(int, last + 1);
    g_autofree double *column = g_new(double, last + 1);
    for (int i = 1; i <= last; i++) {
        for (int j = 1; j <= size; j++) {
            rows[j] = j;
            column[j] = i < last ? payoffs[(gsize)(i - 1) * size + j - 1] : -1;
        }
        rows[last] = last;
        column[last] = i < last;
        glp_set_mat_col(programme, i, last, rows, column);
        glp_set_col_bnds(programme, i, i < last ? GLP_LO : GLP_FR, 0, 0);
        glp_set_row_bnds(programme, i, i < last ? GLP_LO : GLP_FX, i == last, i == last);
    }
    glp_set_obj_coef(programme, last, 1);
    return programme;
}

double *evo_nash_solve(const double *payoffs, guint size, GError **error)
{
    glp_prob *programme = new_programme(payoffs, (int)size);
    glp_smcp settings;
    glp_init_smcp(&settings);
    settings.msg_lev = GLP_MSG_OFF;
    double *shares = NULL;
    if (glp_simplex(programme, &settings) == 0 && glp_get_status(programme) == GLP_OPT) {
        shares = g_new(double, size);
        for (guint i = 0; i < size; i++) {
            const double share = glp_get_col_prim(programme, (int)i + 1);
            shares[i] = share > LEAST_SHARE ? share : 0;
        }
    } else {
        evo_fail(error, EVO_ERROR_FAILED, "the solver found no mixture; try other --rounds");
    }
    glp_delete_prob(programme);
    glp_free_env();
    return shares;
}

#else

gboolean evo_nash_check_solver(GError **error)
{
    return evo_fail(error, EVO_ERROR_FAILED,
                    "this redbreed was built without GLPK, which --nash needs; install it "
                    "(libglpk-dev) and build again");
}

double *evo_nash_solve(G_GNUC_UNUSED const double *payoffs, G_GNUC_UNUSED guint size,
                       GError **error)
{
    evo_nash_check_solver(error);
    return NULL;
}

#endif

double *evo_nash_mixture(const EvoPairTable *pairs, guint size, GError **error)
{
    g_autofree double *payoffs = g_new0(double, (gsize)size *size);
    for (guint i = 0; i < size; i++) {
        for (guint j = 0; j < size; j++) {
            guint side = 0;
            const EvoPairResult *result = evo_pair_table_get(pairs, i, j, &side);
            if (evo_pair_table_original(pairs, i) != evo_pair_table_original(pairs, j)) {
                payoffs[(gsize)i * size + j] =
                    ((double)result->points[side] - result->points[1 - side]) / result->rounds;
            }
        }
    }
    return evo_nash_solve(payoffs, size, error);
}
