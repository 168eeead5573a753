/* How work and room are shared among lines that are made up for the purpose. */
#include <math.h>

#include "evolver/run/run.h"
#include "evolver/search/scheduler.h"
#include "evolver/search/search-internals.h"
#include "tests/support/breeding.h"

enum { EASY = 1, RICH, DESIGNS = 11, FAMILY = 99 };

static const double MUCH_WORK = 1e12;

typedef struct {
    EvoProblem *problem;
    EvoSearch *search; /* lends its context */
    EvoPopulation *population;
    guint made;
} Fixture;

static void set_opponents(GPtrArray *hill, guint count)
{
    g_ptr_array_set_size(hill, 1);
    while (hill->len < count) {
        g_ptr_array_add(hill, mars_warrior_ref(hill->pdata[0]));
    }
}

static void set_up(Fixture *fixture, gconstpointer has_blueprints)
{
    fixture->problem = breeding_problem("tiny");
    fixture->problem->parameters = evo_default_parameters;
    fixture->problem->parameters.population = 12;
    set_opponents(fixture->problem->hill, 20);
    if (has_blueprints != NULL) {
        g_variant_unref(fixture->problem->blueprints);
        fixture->problem->blueprints = evo_blueprints_read(TRUE, NULL, NULL);
    }
    fixture->search =
        evo_search_new(fixture->problem, evo_strategy_for(fixture->problem), NULL, NULL);
    fixture->population = evo_population_new();
    fixture->population->grants = 100000;
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    evo_population_free(fixture->population);
    evo_search_free(fixture->search);
    evo_problem_free(fixture->problem);
}

static EvoSearchLine *add_line(Fixture *fixture, uint64_t design, double score, double work)
{
    EvoPopulation *population = fixture->population;
    g_autofree char *source = g_strdup_printf("jmp 0, %u\n", fixture->made++);
    g_autoptr(MarsWarrior) warrior = breeding_warrior(&fixture->problem->rules, source);
    g_autoptr(EvoIndividual) individual = evo_individual_new(warrior);
    g_autoptr(GPtrArray) ancestry = evo_ancestry_extend(NULL, individual);
    EvoSearchLine *line = evo_line_new(&fixture->search->context, ancestry);
    line->design = design;
    line->family = FAMILY;
    line->work = work;
    line->is_admitted = TRUE;
    evo_line_observe(line, score, 1);
    if (evo_population_design(population, design) == NULL) {
        g_array_append_vals(population->designs, &(EvoDesign){.key = design}, 1);
    }
    evo_population_design(population, design)->work += work;
    evo_population_family(population, FAMILY)->work += work;
    population->work += work;
    evo_population_add(population, line);
    return line;
}

static void cull(Fixture *fixture)
{
    evo_population_cull(fixture->population, &fixture->problem->parameters);
}

/* Books the grants of some generations, and plays none. Adds the turns that each design got. */
static void schedule(Fixture *fixture, double granted[DESIGNS])
{
    EvoRng rng = evo_rng_new(1, 0);
    for (guint generation = 0; generation < 40; generation++) {
        g_autoptr(GArray) orders =
            evo_schedule(fixture->population, &fixture->search->context, &rng);
        for (guint i = 0; i < orders->len; i++) {
            const EvoJobOrder *order = &g_array_index(orders, EvoJobOrder, i);
            granted[order->line != NULL ? order->line->design : 0] += order->turns;
            if (order->line != NULL && order->move == EVO_MOVE_CLIMB) {
                ((EvoSearchLine *)order->line)->credit = 0;
            }
        }
    }
}

/* The easy design has many good lines, and has had nearly all the work. */
static void test_an_easy_design_takes_neither_room_nor_budget(Fixture *fixture,
                                                              G_GNUC_UNUSED gconstpointer data)
{
    for (guint i = 0; i < 100; i++) {
        add_line(fixture, EASY, 150 + i / 100.0, MUCH_WORK / 100);
    }
    const EvoSearchLine *rich = add_line(fixture, RICH, 120, 1);
    cull(fixture);
    g_assert_true(evo_population_best_of(fixture->population, RICH) == rich);
    g_assert_cmpuint(fixture->population->lines->len, <=,
                     fixture->problem->parameters.design_lines + 1);

    double granted[DESIGNS] = {0};
    schedule(fixture, granted);
    const double all = granted[0] + granted[EASY] + granted[RICH];
    g_assert_cmpfloat(granted[RICH], >, 0.03 * all);
    g_assert_cmpfloat(granted[EASY], >, 0.05 * all);
    g_assert_cmpfloat(granted[0], >, 0); /* exploration never ends */
}

static void test_of_equally_old_designs_the_best_gets_most(Fixture *fixture,
                                                           G_GNUC_UNUSED gconstpointer data)
{
    for (guint design = 1; design < DESIGNS; design++) {
        add_line(fixture, design, 150 - design, MUCH_WORK);
    }
    cull(fixture);
    double granted[DESIGNS] = {0};
    schedule(fixture, granted);
    for (guint design = 2; design < DESIGNS; design++) {
        g_assert_cmpfloat(granted[1], >, granted[design]);
    }
}

static void test_a_hopeless_design_gets_nothing_more(Fixture *fixture,
                                                     G_GNUC_UNUSED gconstpointer data)
{
    add_line(fixture, EASY, 150, MUCH_WORK);
    add_line(fixture, RICH, 148, MUCH_WORK / 10);
    add_line(fixture, RICH + 1, 110, MUCH_WORK / 100);
    cull(fixture);
    double granted[DESIGNS] = {0};
    schedule(fixture, granted);
    g_assert_cmpfloat(granted[RICH], >, 0);
    g_assert_cmpfloat(granted[RICH + 1], ==, 0);
}

static void test_a_challenger_gets_its_work_whatever_it_scores(Fixture *fixture,
                                                               G_GNUC_UNUSED gconstpointer data)
{
    EvoPopulation *population = fixture->population;
    EvoIndividual *founder = add_line(fixture, EASY, 160, MUCH_WORK)->ancestry->pdata[0];
    founder->recipe = g_strdup("open-silk");
    EvoRng rng = evo_rng_new(4, 0);
    g_autoptr(GArray) orders = evo_schedule(population, &fixture->search->context, &rng);
    const uint64_t challenger = population->challenger;
    guint foundings = 0;
    for (guint i = 0; i < orders->len; i++) {
        const EvoJobOrder *order = &g_array_index(orders, EvoJobOrder, i);
        if (order->lineage != 0) {
            g_assert_cmpuint(order->lineage, ==, challenger);
            g_assert_cmpstr(order->source.body, ==, "open-silk");
            foundings++;
        }
    }
    g_assert_cmpuint(foundings, >, 0);

    EvoSearchLine *trailer = add_line(fixture, RICH, 60, MUCH_WORK / 100);
    ((EvoIndividual *)trailer->ancestry->pdata[0])->recipe = g_strdup("open-silk");
    trailer->lineage = challenger;
    population->challenger_work = trailer->work;
    cull(fixture);
    double granted[DESIGNS] = {0};
    schedule(fixture, granted);
    /* It has had its share of the run's work, and then made way for the next. */
    const double share = evo_population_design(population, RICH)->work / population->work;
    g_assert_cmpfloat(share, >, 0.6 * fixture->problem->parameters.challenger_work);
    g_assert_cmpfloat(share, <, 1.1 * fixture->problem->parameters.challenger_work);
    g_assert_cmpuint(population->challenger, !=, challenger);
}

/* The share of the turns that would climb the best of eight lines of one design. */
static double leaders_share(Fixture *fixture, const char *credit)
{
    g_ptr_array_set_size(fixture->population->lines, 0);
    for (guint i = 0; i < 8; i++) {
        EvoIndividual *founder = add_line(fixture, EASY, 150 - i, 1)->ancestry->pdata[0];
        if (credit != NULL) {
            evo_names_add(&founder->credits, credit);
        }
    }
    double granted[DESIGNS] = {0};
    schedule(fixture, granted);
    return ((const EvoSearchLine *)fixture->population->lines->pdata[0])->work / granted[EASY];
}

static void test_a_users_warrior_gets_one_long_climb(Fixture *fixture,
                                                     G_GNUC_UNUSED gconstpointer data)
{
    const double ours = leaders_share(fixture, NULL);
    g_assert_cmpfloat(leaders_share(fixture, "Dwarf by A. K. Dewdney"), >, 2 * ours);
}

/* The share of a run's first orders that found a line from the prior. */
static double priors_share(Fixture *fixture, guint opponents)
{
    set_opponents(fixture->problem->hill, opponents);
    EvoRng rng = evo_rng_new(5, 0);
    guint all = 0;
    guint from_prior = 0;
    while (all < 500) {
        g_autoptr(GArray) orders =
            evo_schedule(fixture->population, &fixture->search->context, &rng);
        for (guint i = 0; i < orders->len; i++, all++) {
            from_prior += g_array_index(orders, EvoJobOrder, i).source.recipe != NULL;
        }
    }
    return from_prior / (double)all;
}

static void test_the_prior_says_little_of_one_opponent(Fixture *fixture,
                                                       G_GNUC_UNUSED gconstpointer data)
{
    g_ptr_array_add(fixture->problem->prior, g_strdup("open-silk"));
    g_assert_cmpfloat(priors_share(fixture, 20), >, 0.8);
    g_assert_cmpfloat(priors_share(fixture, 1), <, 0.2);
}

/* The seed trails a line of another family by far, and the prior's design has no line yet. */
static void test_seeds_and_the_prior_share_a_run(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_ptr_array_add(fixture->problem->prior, g_strdup("open-silk"));
    g_ptr_array_add(fixture->problem->seeds, mars_warrior_ref(fixture->problem->hill->pdata[0]));
    add_line(fixture, EASY, 150, 1)->family++;
    EvoIndividual *seed = add_line(fixture, RICH, 60, 1)->ancestry->pdata[0];
    evo_names_add(&seed->credits, "Dwarf by A. K. Dewdney");
    double granted[DESIGNS] = {0};
    schedule(fixture, granted);
    const double all = granted[0] + granted[EASY] + granted[RICH];
    g_assert_cmpfloat_with_epsilon(granted[RICH] / all, 0.5, 0.1);
    g_assert_cmpfloat(granted[0] / all, >, 0.35);
}

static void test_the_best_line_is_never_dropped(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    EvoRng rng = evo_rng_new(2, 0);
    const EvoSearchLine *best = NULL;
    for (guint i = 0; i < 600; i++) {
        const EvoSearchLine *line =
            add_line(fixture, evo_rng_below(&rng, 30), 100 * evo_rng_unit(&rng) + i / 10.0,
                     pow(MUCH_WORK, evo_rng_unit(&rng)));
        best = best == NULL || line->score > best->score ? line : best;
        if (i % 20 == 19) {
            fixture->problem->parameters.population = 1 + evo_rng_below(&rng, 12);
            cull(fixture);
            g_assert_true(fixture->population->lines->pdata[0] == best);
            g_assert_cmpuint(fixture->population->lines->len, <=,
                             fixture->problem->parameters.population);
        }
    }
}

/* As after a change of opponents. No line may go before it has played them. */
static void test_unmeasured_lines_stay_and_are_measured_first(Fixture *fixture,
                                                              G_GNUC_UNUSED gconstpointer data)
{
    enum { LINES = 30 };
    for (guint i = 0; i < LINES; i++) {
        add_line(fixture, EASY, i, MUCH_WORK)->variance = INFINITY;
    }
    cull(fixture);
    g_assert_cmpuint(fixture->population->lines->len, ==, LINES);
    EvoRng rng = evo_rng_new(3, 0);
    g_autoptr(GArray) orders = evo_schedule(fixture->population, &fixture->search->context, &rng);
    g_assert_cmpfloat(g_array_index(orders, EvoJobOrder, 0).line->score, ==, LINES - 1);
    for (guint i = 0; i < orders->len; i++) {
        g_assert_cmpint(g_array_index(orders, EvoJobOrder, i).move, ==, EVO_MOVE_MEASURE);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/scheduler/easy-and-rich", Fixture, NULL, set_up,
               test_an_easy_design_takes_neither_room_nor_budget, tear_down);
    g_test_add("/scheduler/best-gets-most", Fixture, NULL, set_up,
               test_of_equally_old_designs_the_best_gets_most, tear_down);
    g_test_add("/scheduler/hopeless", Fixture, NULL, set_up,
               test_a_hopeless_design_gets_nothing_more, tear_down);
    g_test_add("/scheduler/challenger", Fixture, "blueprints", set_up,
               test_a_challenger_gets_its_work_whatever_it_scores, tear_down);
    g_test_add("/scheduler/users-warrior", Fixture, NULL, set_up,
               test_a_users_warrior_gets_one_long_climb, tear_down);
    g_test_add("/scheduler/one-opponent", Fixture, "blueprints", set_up,
               test_the_prior_says_little_of_one_opponent, tear_down);
    g_test_add("/scheduler/seeds-and-prior", Fixture, "blueprints", set_up,
               test_seeds_and_the_prior_share_a_run, tear_down);
    g_test_add("/scheduler/best-line", Fixture, NULL, set_up, test_the_best_line_is_never_dropped,
               tear_down);
    g_test_add("/scheduler/unmeasured", Fixture, NULL, set_up,
               test_unmeasured_lines_stay_and_are_measured_first, tear_down);
    return g_test_run();
}
