/* What each kind of request changes in a parent, and what it leaves alone. */
#include "evolver/recipe/genome.h"
#include "evolver/search/evolution.h"
#include "evolver/search/founders.h"
#include "evolver/search/proposer.h"
#include "evolver/search/search-internals.h"
#include "tests/support/blueprints.h"
#include "tests/support/breeding.h"

typedef struct {
    EvoProblem *problem;
    EvoSearch *search; /* lends its context */
    GPtrArray *donors;
    EvoProposer *proposer;
} Fixture;

static EvoIndividual *individual_of(const Fixture *fixture, const char *recipe)
{
    return evo_founder_of_recipe(fixture->search->library, recipe);
}

/* The donor has the parent's design, with other numbers throughout. */
static void set_up(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    fixture->problem = breeding_problem("94nop");
    g_variant_unref(fixture->problem->blueprints);
    fixture->problem->blueprints = evo_blueprints_read(TRUE, NULL, NULL);
    fixture->search = evo_search_new(fixture->problem, &evo_evolution, NULL, NULL);
    fixture->donors = evo_individual_array_new();
    g_ptr_array_add(fixture->donors,
                    individual_of(fixture, "open-loop:over=3,step=777 quickscan-mul:volleys=5"));
    g_autoptr(EvoIndividual) parent =
        individual_of(fixture, "open-loop:over=12,step=1234 quickscan-mul:volleys=9");
    g_autoptr(GPtrArray) ancestry = evo_ancestry_extend(NULL, parent);
    double turns = 0;
    fixture->proposer =
        evo_proposer_new(&fixture->search->context, ancestry, fixture->donors, &turns);
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    evo_proposer_free(fixture->proposer);
    g_ptr_array_unref(fixture->donors);
    evo_search_free(fixture->search);
    evo_problem_free(fixture->problem);
}

static GArray *propose(const Fixture *fixture, EvoProposalKind kind, guint count, uint64_t race,
                       uint64_t seed)
{
    const EvoRequest request = {
        .kind = kind, .count = count, .screening = 1, .race_seed = race, .seed = seed};
    double turns = 0;
    GArray *proposals = evo_propose(fixture->proposer, &request, &turns);
    g_assert_cmpuint(proposals->len, >, 0);
    return proposals;
}

static const EvoIndividual *child_at(const GArray *proposals, guint index)
{
    return g_array_index(proposals, EvoProposal, index).individual;
}

static void test_openings_keep_the_body(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_assert_true(evo_proposer_has_opening(fixture->proposer));
    g_autoptr(GArray) children = propose(fixture, EVO_PROPOSE_OPENINGS, 150, 0, 1);
    g_assert_cmpuint(children->len, >, 40);
    for (guint i = 0; i < children->len; i++) {
        g_assert_cmpint(test_gene(child_at(children, i)->recipe, "over"), ==, 12);
        g_assert_cmpint(test_gene(child_at(children, i)->recipe, "step"), ==, 1234);
    }
}

static void test_no_child_is_a_donors_twin(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    guint crossed = 0;
    g_autoptr(GArray) children = propose(fixture, EVO_PROPOSE_CHILDREN, 600, 0, 1);
    for (guint i = 0; i < children->len; i++) {
        if (g_array_index(children, EvoProposal, i).operators ==
            1U << EVO_OPERATOR_cross_components) {
            g_assert_cmpint(test_gene(child_at(children, i)->recipe, "step"), ==, 1234);
            crossed++;
        }
    }
    g_assert_cmpuint(crossed, >, 0);
}

/* Otherwise the design with the easiest numbers would win the race. */
static void test_one_race_has_one_neighbour(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    const EvoSearchContext *context = &fixture->search->context;
    for (uint64_t race = 0; race < 4; race++) {
        g_autoptr(GArray) some = propose(fixture, EVO_PROPOSE_NEIGHBOURS, 2, race, 1);
        g_autoptr(GArray) others = propose(fixture, EVO_PROPOSE_NEIGHBOURS, 2, race, 2);
        const uint64_t design = evo_design_of(context, child_at(some, 0));
        g_assert_cmpuint(design, ==, evo_design_of(context, child_at(others, 0)));
        g_assert_cmpuint(design, !=,
                         evo_design_of(context, evo_proposer_parent(fixture->proposer)));
    }
}

/* Both have the same opcodes, but the second has a number more, which needs a search of its own. */
static void test_a_new_number_makes_a_new_design(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    const EvoSearchContext *context = &fixture->search->context;
    g_autoptr(EvoIndividual) fixed = individual_of(fixture, "open-loop:bomb=2");
    g_autoptr(EvoIndividual) aimed = individual_of(fixture, "open-loop:bomb=1,sting=3");
    g_autoptr(EvoIndividual) other = individual_of(fixture, "open-loop:bomb=1,sting=5,adder=1");
    g_assert_cmpuint(evo_design_of(context, fixed), !=, evo_design_of(context, aimed));
    g_assert_cmpuint(evo_design_of(context, other), ==, evo_design_of(context, aimed));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/proposer/openings", Fixture, NULL, set_up, test_openings_keep_the_body, tear_down);
    g_test_add("/proposer/no-twin", Fixture, NULL, set_up, test_no_child_is_a_donors_twin,
               tear_down);
    g_test_add("/proposer/one-neighbour", Fixture, NULL, set_up, test_one_race_has_one_neighbour,
               tear_down);
    g_test_add("/proposer/new-number", Fixture, NULL, set_up, test_a_new_number_makes_a_new_design,
               tear_down);
    return g_test_run();
}
