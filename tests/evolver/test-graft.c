/* Giving a finished warrior another quickscan, or a boot. */
#include <string.h>

#include "evolver/analysis/anatomy.h"
#include "evolver/recipe/graft.h"
#include "evolver/tuning/tuning.h"
#include "mars/assembler.h"
#include "mars/reference.h"
#include "tests/support/blueprints.h"

enum { GRAFTS = 6, WATCHED = 120 };

/* What the body does: the instructions that run from its first on, and where, counted from that. */
typedef struct {
    MarsInstruction first;
    uint32_t core_size;
    uint32_t entry;
    guint count;
    uint32_t places[WATCHED];
    MarsInstruction instructions[WATCHED];
} Conduct;

static void observe(const MarsEvent *event, gpointer data)
{
    Conduct *conduct = data;
    const MarsInstruction *cell = &event->core[event->address];
    if (event->kind != MARS_EVENT_EXECUTE || conduct->count == WATCHED ||
        (conduct->count == 0 && memcmp(cell, &conduct->first, sizeof *cell) != 0)) {
        return;
    }
    conduct->entry = conduct->count == 0 ? event->address : conduct->entry;
    conduct->places[conduct->count] =
        mars_field_wrap((int64_t)event->address - conduct->entry, conduct->core_size);
    conduct->instructions[conduct->count++] = *cell;
}

static Conduct watch(const MarsRules *rules, const MarsWarrior *warrior, const MarsWarrior *body)
{
    MarsRules brief = *rules;
    brief.max_cycles = 3 * WATCHED;
    Conduct conduct = {.first = body->code[body->start], .core_size = rules->core_size};
    const uint32_t position = 0;
    mars_reference_watch(&brief, &warrior, &position, 1, observe, &conduct, NULL);
    g_assert_cmpuint(conduct.count, ==, WATCHED);
    return conduct;
}

/* Returns where the body starts to run. */
static uint32_t check_body_runs(const MarsRules *rules, const MarsWarrior *grafted,
                                const MarsWarrior *body)
{
    g_assert_nonnull(grafted);
    g_assert_true(mars_rules_check_warrior(rules, grafted, NULL));
    const Conduct expected = watch(rules, body, body);
    const Conduct seen = watch(rules, grafted, body);
    g_assert_cmpmem(seen.places, sizeof seen.places, expected.places, sizeof expected.places);
    g_assert_cmpmem(seen.instructions, sizeof seen.instructions, expected.instructions,
                    sizeof expected.instructions);
    return seen.entry;
}

static guint count_others(const EvoAnatomy *anatomy, const MarsWarrior *warrior)
{
    guint count = 0;
    for (uint32_t i = 0; i < warrior->length; i++) {
        count +=
            (anatomy->parts[i] & EVO_PART_QUICKSCAN) == 0 && warrior->code[i].opcode != MARS_DAT;
    }
    return count;
}

/* Each generation replaces the last one's quickscan, and leaves none of its code behind. */
static void test_quickscans(void)
{
    static const char *const cases[][3] = {
        {"94nop", "stone-imp", "stone-imp quickscan-q2"},
        {"94nop", "clear", "clear"},
        {"88", "stone-88", "stone-88 quickscan-88"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        const MarsRules rules = test_rules(cases[i][0]);
        g_autoptr(EvoLibrary) library = test_built_in_library(cases[i][0]);
        g_autoptr(MarsWarrior) body = test_build(library, cases[i][1]);
        g_autoptr(EvoAnatomy) bare = evo_anatomy_new(&rules, body);
        g_assert_false(bare->has_quickscan);
        g_autoptr(MarsWarrior) warrior = test_build(library, cases[i][2]);
        EvoRng rng = evo_rng_new(3, i);
        for (guint k = 0; k < GRAFTS; k++) {
            MarsWarrior *grafted = evo_graft_quickscan(library, warrior, &rng);
            check_body_runs(&rules, grafted, body);
            g_assert_false(mars_warrior_same_code(grafted, warrior));
            g_autoptr(EvoAnatomy) anatomy = evo_anatomy_new(&rules, grafted);
            g_assert_true(anatomy->has_quickscan);
            g_assert_cmpuint(count_others(anatomy, grafted), ==, count_others(bare, body));
            mars_warrior_unref(warrior);
            warrior = grafted;
        }
    }
}

/* The child scans what the donor scans, counted from its start, and then runs the host's body. */
static void test_a_donors_quickscan(void)
{
    static const char *const donors[] = {"stone quickscan-mul", "stone quickscan-q2 layout:fill=0"};
    const MarsRules rules = test_rules("94nop");
    g_autoptr(EvoLibrary) library = test_built_in_library("94nop");
    g_autoptr(MarsWarrior) body = test_build(library, "clear");
    g_autoptr(MarsWarrior) host = test_build(library, "clear quickscan-88");
    EvoRng rng = evo_rng_new(5, 0);
    for (guint i = 0; i < G_N_ELEMENTS(donors); i++) {
        g_autoptr(MarsWarrior) donor = test_build(library, donors[i]);
        g_autoptr(MarsWarrior) child = evo_graft_quickscan_of(library, host, donor, &rng);
        check_body_runs(&rules, child, body);
        g_assert_cmpmem(&child->code[child->start], 6 * sizeof *child->code,
                        &donor->code[donor->start], 6 * sizeof *donor->code);
    }
    g_assert_null(evo_graft_quickscan_of(library, host, body, &rng));
}

static void test_boots(void)
{
    const MarsRules rules = test_rules("94nop");
    g_autoptr(EvoLibrary) library = test_built_in_library("94nop");
    g_autoptr(MarsWarrior) body = test_build(library, "clear");
    const char *const recipes[] = {"clear", "clear quickscan-mul"};
    EvoRng rng = evo_rng_new(4, 0);
    for (guint i = 0; i < GRAFTS; i++) {
        g_autoptr(MarsWarrior) warrior = test_build(library, recipes[i % 2]);
        g_autoptr(MarsWarrior) booted = evo_graft_boot(library, warrior, &rng);
        g_assert_cmpuint(check_body_runs(&rules, booted, body), >=, rules.max_length);
        g_autoptr(MarsWarrior) rebooted = evo_graft_boot(library, booted, &rng);
        g_assert_cmpuint(check_body_runs(&rules, rebooted, body), >=, rules.max_length);
        g_assert_false(mars_warrior_same_code(rebooted, booted));
        /* Nothing of the first boot is left to lie idle. */
        g_autoptr(EvoAnatomy) anatomy = evo_anatomy_new(&rules, rebooted);
        for (uint32_t cell = 0; cell < rebooted->length; cell++) {
            g_assert_true(anatomy->parts[cell] != 0 || rebooted->code[cell].opcode == MARS_DAT);
        }
    }
    g_autoptr(MarsWarrior) two_parts = test_build(library, "stone-imp");
    g_assert_null(evo_graft_boot(library, two_parts, &rng));
}

/* The last instruction's process dies in the empty cell below it, so no new code may go there. */
static void test_a_process_may_run_off_the_end(void)
{
    const MarsRules rules = test_rules("94nop");
    g_autoptr(EvoLibrary) library = test_built_in_library("94nop");
    const char *text = "top spl top\n mov -1, <-300\n";
    g_autoptr(MarsWarrior) body = mars_assemble(text, strlen(text), &rules, NULL, NULL);
    EvoRng rng = evo_rng_new(6, 0);
    for (guint i = 0; i < 30 * GRAFTS; i++) {
        g_autoptr(MarsWarrior) grafted = evo_graft_quickscan(library, body, &rng);
        check_body_runs(&rules, grafted, body);
    }
}

static void test_tuning_uses_the_built_in_components(void)
{
    const char *sources[] = {"top add #3044, 3\n mov 2, @2\n jmp top\n dat 0, 1\n", NULL};
    g_autoptr(GVariant) blueprints = test_blueprints(sources);
    const char *const presets[] = {"94", "nano"};
    for (guint i = 0; i < G_N_ELEMENTS(presets); i++) {
        const MarsRules rules = test_rules(presets[i]);
        g_autoptr(EvoLibrary) library = evo_library_new_for_tuning(blueprints, &rules, NULL);
        g_autoptr(MarsWarrior) dwarf = test_build(library, "tuned");
        EvoRng rng = evo_rng_new(5, 0);
        g_autoptr(MarsWarrior) grafted = evo_graft_quickscan(library, dwarf, &rng);
        if (i == 0) {
            check_body_runs(&rules, grafted, dwarf);
        } else {
            g_assert_null(grafted);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/graft/quickscans", test_quickscans);
    g_test_add_func("/graft/donor", test_a_donors_quickscan);
    g_test_add_func("/graft/boots", test_boots);
    g_test_add_func("/graft/run-off", test_a_process_may_run_off_the_end);
    g_test_add_func("/graft/tuning", test_tuning_uses_the_built_in_components);
    return g_test_run();
}
