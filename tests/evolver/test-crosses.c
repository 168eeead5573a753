/* Crosses of seeds, which are never near copies. */
#include "evolver/search/families/crosses.h"
#include "evolver/search/founders.h"
#include "evolver/source/likeness.h"
#include "tests/support/breeding.h"

/* Two openings and two bodies that have little in common. */
static const char *const sources[] = {
    ";name Striker\n;author Ann\n"
    "mov.i {100, 150\n mov.i {200, 250\n mov.i {300, 350\n mov.i {400, 450\n"
    "spl #0, <40\n mov 2, <-1\n jmp -1\n dat 0, 0\n",
    ";name Marker\n;author Bob\n"
    "nop <110, <160\n nop <210, <260\n nop <310, <360\n nop <410, <460\n"
    "add #28, 3\n mov 2, @2\n djn -2, <-300\n dat 0, 0\n",
};

static EvoProblem *seeded_problem(void)
{
    EvoProblem *problem = breeding_problem("tiny");
    problem->rules.max_cycles = 600;
    problem->strategy = g_strdup("families");
    problem->parameters.from_scratch = FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_ptr_array_add(problem->seeds, breeding_warrior(&problem->rules, sources[i]));
    }
    return problem;
}

static gboolean has_opcode(const MarsWarrior *warrior, MarsOpcode opcode)
{
    for (uint32_t i = 0; i < warrior->length; i++) {
        if (warrior->code[i].opcode == opcode) {
            return TRUE;
        }
    }
    return FALSE;
}

static void test_a_cross_is_legal_and_new_and_credits_its_seeds(void)
{
    g_autoptr(EvoProblem) problem = seeded_problem();
    g_variant_unref(problem->blueprints);
    problem->blueprints = evo_blueprints_read(TRUE, NULL, NULL);
    g_autoptr(EvoLibrary) library = evo_problem_library(problem, NULL);
    g_autoptr(GArray) shortlist = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_vals(shortlist, ((const uint32_t[]){0, 1}), 2);
    EvoSearchContext context = {.problem = problem, .library = library, .shortlist = shortlist};
    evo_operator_weights(&problem->parameters, context.operator_weights);
    g_autoptr(GPtrArray) leaders = evo_individual_array_new();
    EvoRng rng = evo_rng_new(1, 0);
    guint of_both = 0;
    guint grafted = 0;
    for (guint i = 0; i < 200; i++) {
        g_autoptr(EvoIndividual) cross = evo_cross_draw(&context, leaders, &rng);
        g_assert_nonnull(cross);
        const MarsWarrior *warrior = cross->warrior;
        double likeness = 0;
        g_assert_null(evo_nearest_seed(warrior, problem->seeds, &problem->rules, &likeness));
        g_assert_cmpuint(warrior->length, <=, problem->rules.max_length);
        g_assert_cmpuint(warrior->start, <, warrior->length);
        g_assert_nonnull(cross->credits[0]);
        /* Only Marker has a NOP, and only Striker a SPL. */
        if (has_opcode(warrior, MARS_NOP) && has_opcode(warrior, MARS_SPL)) {
            g_assert_cmpuint(g_strv_length(cross->credits), ==, 2);
            of_both++;
        }
        grafted += cross->credits[1] == NULL && warrior->length > 10;
    }
    g_assert_cmpuint(of_both, >, 0);
    g_assert_cmpuint(grafted, >, 0);
}

/* The quick test may skip a seed only where the full one would find no copy. */
static void test_both_tests_of_a_near_copy_agree(void)
{
    g_autoptr(EvoProblem) problem = seeded_problem();
    const EvoAlleles alleles = {&problem->rules, &problem->parameters};
    EvoRng rng = evo_rng_new(2, 0);
    guint counts[2] = {0};
    for (guint i = 0; i < 500; i++) {
        g_autoptr(MarsWarrior) changed = mars_warrior_copy(problem->seeds->pdata[i % 2]);
        g_autoptr(MarsWarrior) noise = evo_random_warrior(&alleles, &rng);
        for (guint k = 0; k < MIN(i % 5, noise->length); k++) {
            changed->code[evo_rng_below(&rng, changed->length)] = noise->code[k];
        }
        double likeness = 0;
        const gboolean is_near =
            evo_nearest_seed(changed, problem->seeds, &problem->rules, &likeness) != NULL;
        g_assert_cmpint(evo_is_near_copy(changed, problem->seeds, &problem->rules), ==, is_near);
        counts[is_near]++;
    }
    g_assert_cmpuint(MIN(counts[0], counts[1]), >, 100);
}

/* Pools that grow up and hold contests within a few generations. */
static EvoProblem *quick_problem(void)
{
    EvoProblem *problem = seeded_problem();
    EvoParameters *parameters = &problem->parameters;
    parameters->population = 24;
    parameters->effort = 60;
    parameters->nursery_rounds = 200;
    parameters->youth = parameters->tuned_youth = 6;
    parameters->entry_bouts = 40;
    parameters->exact_cycles = 0;
    parameters->siblings = 8;
    parameters->candidates = 2;
    parameters->selection_bouts = 12;
    parameters->confirmation_bouts = 60;
    parameters->most_confirmation_bouts = 240;
    return problem;
}

/* The handicap is so large that only a cross can be the champion. */
static void test_refining_never_makes_a_cross_a_near_copy(void)
{
    g_autoptr(EvoProblem) problem = quick_problem();
    problem->parameters.seed_handicap = 1000;
    problem->parameters.seed_share = 0.01;
    g_autoptr(GBytes) checkpoint = breeding_checkpoint(problem, NULL, 10, 2);
    guint steps = 0;
    for (guint i = 0; i < 12; i++) {
        g_autoptr(EvoSearch) search = breeding_advance(problem, checkpoint, 4, 2);
        g_assert_false(
            evo_is_near_copy(breeding_champion(search)->warrior, problem->seeds, &problem->rules));
        steps = MAX(steps, evo_search_champion(search)->ancestry->len);
        g_bytes_unref(checkpoint);
        checkpoint = evo_search_checkpoint(search);
    }
    g_assert_cmpuint(steps, >, 1);
}

static void test_course_ignores_threads_and_resuming(void)
{
    g_autoptr(EvoProblem) problem = quick_problem();
    breeding_assert_one_course(problem, 12);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/crosses/draw", test_a_cross_is_legal_and_new_and_credits_its_seeds);
    g_test_add_func("/crosses/near-copies", test_both_tests_of_a_near_copy_agree);
    g_test_add_func("/crosses/refining", test_refining_never_makes_a_cross_a_near_copy);
    g_test_add_func("/crosses/course", test_course_ignores_threads_and_resuming);
    return g_test_run();
}
