/* The ranking of programs for a task, and the Nash mixture. */
#ifdef HAVE_GLPK
#include <glpk.h>
#endif

#include "evolver/ranking/nash.h"
#include "evolver/task/ranking.h"

/* The figures of the sorting round in Core Warrior 4 (1995), in the order of its table of cycles.
 */
static void test_the_ranking_is_that_of_the_article(void)
{
    enum { PROGRAMS = 13, CASES = 10 };
    static const double lengths[PROGRAMS] = {50, 156, 56, 51, 60, 96, 54, 33, 54, 39, 45, 61, 54};
    static const double cycles[PROGRAMS][CASES] = {
        {180134, 41647, 37684, 47857, 475822, 77508, 80204, 233783, 624, 200345},
        {68362, 130561, 28330, 15110, 98277, 32379, 27064, 64632, 1118, 89910},
        {2572613, 581159, 442350, 203804, 5347465, 611536, 1215022, 1759465, 754, 3535038},
        {848917, 325876, 233273, 92156, 2561037, 238839, 541308, 686847, 211, 2078960},
        {64221, 25475, 20751, 15439, 110751, 56023, 27837, 61767, 519, 85285},
        {55898, 36610, 33550, 14308, 96670, 27615, 154935, 46844, 408, 73101},
        {39789, 19515, 19082, 12268, 85497, 20602, 124374, 38149, 646, 60245},
        {920836, 97355, 295648, 107230, 2691899, 195258, 29740, 811726, 1240, 2092599},
        {1711257, 32628, 303303, 104887, 2641569, 178923, 45728, 947669, 629, 1882398},
        {1241525, 131559, 316321, 112616, 2575723, 255462, 40272, 1120708, 1957, 1969529},
        {1528707, 416132, 499758, 178306, 4045693, 397633, 698546, 1377600, 2436, 3107832},
        {1648478, 619280, 383131, 175408, 4688083, 471450, 858134, 1187956, 307, 3694820},
        {2204582, 535834, 601235, 184700, 4589327, 548652, 1335274, 1820651, 3321, 3470048},
    };
    static const guint order[PROGRAMS] = {6, 4, 0, 5, 7, 1, 9, 8, 3, 10, 11, 2, 12};
    static const double overall[PROGRAMS] = {
        0.12507677, 0.13326526, 0.21968207, 0.23508738, 0.48318113, 0.58046696, 0.68491867,
        0.78605525, 0.81365518, 1.31696952, 1.75021023, 1.97601477, 2.07737108};
    g_autoptr(GArray) places = evo_task_rank(EVO_COST_LENGTH_TIMES_CYCLES, lengths,
                                             (const double *)cycles, PROGRAMS, CASES);
    for (guint i = 0; i < PROGRAMS; i++) {
        const EvoTaskPlace *place = &g_array_index(places, EvoTaskPlace, i);
        g_assert_cmpuint(place->program, ==, order[i]);
        /* The article cuts its length indices to three decimals. */
        g_assert_cmpfloat_with_epsilon(place->index / overall[i], 1, 0.01);
    }
}

/* Stone, paper and scissors, in which paper wins double, and a fourth that loses to all. */
static void test_nash_mixture(void)
{
    if (!evo_nash_check_solver(NULL)) {
        g_test_skip("this build has no GLPK");
        return;
    }
    static const double payoffs[4][4] = {
        {0, -2, 1, 1}, {2, 0, -1, 1}, {-1, 1, 0, 1}, {-1, -1, -1, 0}};
    static const double expected[] = {0.25, 0.25, 0.5, 0};
    g_autofree double *shares = evo_nash_solve((const double *)payoffs, 4, NULL);
    for (guint i = 0; i < 4; i++) {
        g_assert_cmpfloat_with_epsilon(shares[i], expected[i], 1e-9);
    }
}

/* Matches of two rounds have only five results, which makes the linear program degenerate. */
G_GNUC_UNUSED static double *short_match_payoffs(guint size)
{
    double *payoffs = g_new0(double, (gsize)size *size);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (gsize i = 0; i < size; i++) {
        for (gsize j = 0; j < i; j++) {
            payoffs[i * size + j] = 1.5 * g_rand_int_range(random, -2, 3);
            payoffs[j * size + i] = -payoffs[i * size + j];
        }
    }
    return payoffs;
}

static void test_nash_mixture_of_short_matches(void)
{
#ifdef HAVE_GLPK
    enum { SIZE = 300 };
    g_autofree double *payoffs = short_match_payoffs(SIZE);
    g_autoptr(GError) error = NULL;
    glp_mem_limit(1);
    g_assert_null(evo_nash_solve(payoffs, SIZE, &error));
    g_assert_nonnull(strstr(error->message, "memory"));

    g_autofree double *shares = evo_nash_solve(payoffs, SIZE, NULL);
    double total = 0;
    for (gsize i = 0; i < SIZE; i++) {
        double gain = 0;
        for (gsize j = 0; j < SIZE; j++) {
            gain += payoffs[i * SIZE + j] * shares[j];
        }
        g_assert_cmpfloat(gain, <, 1e-6);
        total += shares[i];
    }
    g_assert_cmpfloat_with_epsilon(total, 1, 1e-6);
#else
    g_test_skip("this build has no GLPK");
#endif
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/contests/ranking", test_the_ranking_is_that_of_the_article);
    g_test_add_func("/contests/nash-mixture", test_nash_mixture);
    g_test_add_func("/contests/nash-mixture-of-short-matches", test_nash_mixture_of_short_matches);
    return g_test_run();
}
