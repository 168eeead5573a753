#include "evolver/ranking/nash.h"

#include "evolver/base/error.h"

#ifdef HAVE_GLPK
#include <glpk.h>
#include <setjmp.h>

enum { MOST_SECONDS = 300 };

/* Smaller shares are the solver's rounding errors. */
static const double LEAST_SHARE = 1e-9;

gboolean evo_nash_check_solver(G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

/* With the payoffs scaled to lie from 1 to 3, the program is: find weights of the largest sum
 * against which nobody earns more than 1. Zero weights are feasible, so the simplex method needs no
 * first phase, where it stalls on the many equal payoffs of short matches. GLPK numbers rows,
 * columns and array elements from 1. `rows` and `column` are room for one column. */
static glp_prob *new_program(const double *payoffs, int size, int *rows, double *column)
{
    double largest = G_MINDOUBLE;
    for (gsize i = 0; i < (gsize)size * size; i++) {
        largest = MAX(largest, payoffs[i]);
    }
    glp_prob *program = glp_create_prob();
    glp_set_obj_dir(program, GLP_MAX);
    glp_add_rows(program, size);
    glp_add_cols(program, size);
    for (int j = 1; j <= size; j++) {
        for (int i = 1; i <= size; i++) {
            rows[i] = i;
            column[i] = 2 + payoffs[(gsize)(i - 1) * size + j - 1] / largest;
        }
        glp_set_mat_col(program, j, size, rows, column);
        glp_set_col_bnds(program, j, GLP_LO, 0, 0);
        glp_set_row_bnds(program, j, GLP_UP, 0, 1);
        glp_set_obj_coef(program, j, 1);
    }
    return program;
}

static gboolean solve(glp_prob *program, double *shares, GError **error)
{
    glp_smcp settings;
    glp_init_smcp(&settings);
    settings.msg_lev = GLP_MSG_OFF;
    settings.tm_lim = MOST_SECONDS * 1000;
    const int outcome = glp_simplex(program, &settings);
    if (outcome == GLP_ETMLIM) {
        return evo_fail(error, EVO_ERROR_FAILED,
                        "the solver found no mixture in its limit of %d s; choose fewer members",
                        MOST_SECONDS);
    }
    if (outcome != 0 || glp_get_status(program) != GLP_OPT) {
        return evo_fail(error, EVO_ERROR_FAILED, "the solver found no mixture; try other --rounds");
    }
    for (int i = 0; i < glp_get_num_cols(program); i++) {
        const double share = glp_get_col_prim(program, i + 1) / glp_get_obj_val(program);
        shares[i] = share > LEAST_SHARE ? share : 0;
    }
    return TRUE;
}

static void escape(void *place)
{
    longjmp(*(jmp_buf *)place, 1); /* NOLINT(cert-err52-cpp): GLPK aborts if its hook returns */
}

static int keep_first_line(void *cause, const char *text)
{
    if (((GString *)cause)->len == 0) {
        g_string_append_len(cause, text, (gssize)strcspn(text, "\n"));
    }
    return TRUE; /* so that GLPK does not print it */
}

double *evo_nash_solve(const double *payoffs, guint size, GError **error)
{
    g_autofree int *rows = g_new(int, size + 1);
    g_autofree double *column = g_new(double, size + 1);
    g_autofree double *shares = g_new(double, size);
    g_autoptr(GString) cause = g_string_new(NULL);
    jmp_buf on_error;
    glp_term_hook(keep_first_line, cause);
    glp_error_hook(escape, &on_error);
    if (setjmp(on_error) != 0) { /* NOLINT(cert-err52-cpp) */
        glp_free_env();
        evo_fail(error, EVO_ERROR_FAILED, "the solver failed (%s); choose fewer members",
                 cause->str);
        return NULL;
    }
    const gboolean solved = solve(new_program(payoffs, (int)size, rows, column), shares, error);
    glp_free_env(); /* and with it the program */
    return solved ? g_memdup2(shares, size * sizeof *shares) : NULL;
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
            if (pairs->original[i] != pairs->original[j]) {
                payoffs[(gsize)i * size + j] =
                    ((double)result->points[side] - result->points[1 - side]) / result->rounds;
            }
        }
    }
    return evo_nash_solve(payoffs, size, error);
}
