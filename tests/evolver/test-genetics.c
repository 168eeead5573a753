#include "evolver/analysis/profile.h"
#include "evolver/blueprint/alleles.h"
#include "evolver/genetics/blocks.h"
#include "evolver/genetics/breed.h"
#include "evolver/genetics/splice.h"
#include "tests/support/breeding.h"

static const char TWO_PARTS[] = "     org  go\n"
                                "go   spl  imp\n"
                                "top  add  #28, bomb\n"
                                "     mov  bomb, @bomb\n"
                                "     jmp  top\n"
                                "bomb dat  #0, #400\n"
                                "     dat  1, 1\n"
                                "imp  mov.i #0, 1\n";

static void assert_code(const MarsRules *rules, const MarsWarrior *warrior, const char *source)
{
    g_autoptr(MarsWarrior) expected = breeding_warrior(rules, source);
    g_assert_true(mars_warrior_same_code(warrior, expected));
}

static void test_insert_keeps_references(void)
{
    const MarsRules rules = breeding_rules("tiny");
    g_autoptr(MarsWarrior) warrior = breeding_warrior(
        &rules, "b dat #3, 300\n t add #2, b\n mov b, @b\n s jmp t, <200\n end s\n");
    g_autoptr(MarsWarrior) guest = breeding_warrior(&rules, "nop 100, 100\n");
    const EvoPick picks[] = {{FALSE, 0}, {FALSE, 1}, {TRUE, 0}, {FALSE, 2}, {FALSE, 3}};
    evo_splice(warrior, guest, picks, G_N_ELEMENTS(picks), rules.core_size);
    assert_code(&rules, warrior,
                "b dat #3, 300\n t add #2, b\n nop 100, 100\n mov b, @b\n s jmp t, <200\n end s\n");
}

static void test_delete_keeps_references(void)
{
    const MarsRules rules = breeding_rules("tiny");
    g_autoptr(MarsWarrior) warrior = breeding_warrior(
        &rules, "t mov b, <p\n x nop 0, 0\n jmp x, t\n b dat 0, 0\n p dat 0, #t\n");
    const EvoPick picks[] = {{FALSE, 0}, {FALSE, 2}, {FALSE, 3}, {FALSE, 4}};
    evo_splice(warrior, NULL, picks, G_N_ELEMENTS(picks), rules.core_size);
    assert_code(&rules, warrior, "t mov b, <p\n x jmp x, t\n b dat 0, 0\n p dat 0, #t\n");
}

static void test_profile_tells_what_runs(void)
{
    const MarsRules rules = breeding_rules("tiny");
    g_autoptr(MarsWarrior) warrior = breeding_warrior(
        &rules, "top add #400, bomb\n mov bomb, @bomb\n jmp top\n dat 1, 1\nbomb dat 0, 100\n");
    g_autoptr(EvoProfile) profile = evo_profile_new(&rules, warrior);
    g_assert_true(profile->use[2] & EVO_CELL_EXECUTED);
    g_assert_cmpuint(profile->use[3], ==, 0);
    g_assert_cmpuint(profile->use[4], ==, EVO_CELL_READ);
    g_assert_cmpuint(profile->processes, ==, 1);
    g_assert_cmpuint(profile->written, ==, 3);
}

static void test_suicide_is_seen(void)
{
    const MarsRules rules = breeding_rules("nano");
    g_autoptr(MarsWarrior) doomed = breeding_warrior(&rules, "mov 2, 1\n jmp -1\n");
    g_autoptr(MarsWarrior) imp = breeding_warrior(&rules, "mov 0, 1\n");
    g_assert_true(evo_is_suicide(&rules, doomed));
    g_assert_false(evo_is_suicide(&rules, imp));
}

static void test_block_brings_what_it_needs(void)
{
    const MarsRules rules = breeding_rules("94nop");
    g_autoptr(MarsWarrior) warrior = breeding_warrior(&rules, TWO_PARTS);
    g_autofree uint32_t *blocks = evo_blocks_new(&rules, warrior);
    g_assert_cmpuint(blocks[1], ==, blocks[3]);
    g_assert_cmpuint(blocks[3], !=, blocks[4]);
    g_autofree gboolean *for_imp = evo_blocks_needed(&rules, warrior, blocks, 6);
    g_autofree gboolean *for_loop = evo_blocks_needed(&rules, warrior, blocks, 2);
    g_assert_true(for_imp[6] && !for_imp[2] && !for_imp[4]);
    g_assert_true(for_loop[1] && for_loop[3] && for_loop[4]);
}

/* Two operands use the cell 30 after the first as their pointer, and two more use the first. */
static const char POINTERS[] = "top spl   #7, <top+30\n"
                               "    mov.i {top, <top+50\n"
                               "    mov.i <top+30, >top+60\n"
                               "    djn.f top, <top+70\n";

static uint32_t target(const MarsRules *rules, const MarsWarrior *warrior, uint32_t operand)
{
    const MarsInstruction *instruction = &warrior->code[operand / 2];
    return (operand / 2 + (operand % 2 == 0 ? instruction->a : instruction->b)) % rules->core_size;
}

/* NULL when the operator did not apply. */
static MarsWarrior *changed_by(gboolean (*apply)(EvoDraft *), const MarsRules *rules, EvoRng *rng)
{
    g_autoptr(MarsWarrior) warrior = breeding_warrior(rules, POINTERS);
    g_autoptr(EvoIndividual) child = evo_individual_new(warrior);
    EvoDraft draft = {.rules = rules, .rng = rng, .child = child};
    return apply(&draft) ? g_steal_pointer(&warrior) : NULL;
}

static void test_pointer_moves_with_all_its_users(void)
{
    const MarsRules preset = breeding_rules("nano");
    const MarsRules *rules = &preset;
    EvoRng rng = evo_rng_new(5, 5);
    guint moves = 0;
    for (guint i = 0; i < 100; i++) {
        g_autoptr(MarsWarrior) child = changed_by(evo_move_pointer, rules, &rng);
        if (child != NULL) {
            g_assert_cmpuint(target(rules, child, 1), ==, target(rules, child, 4));
            g_assert_cmpuint(target(rules, child, 2), ==, target(rules, child, 6));
            g_assert_cmpuint(target(rules, child, 3), ==, 50);
            moves += target(rules, child, 1) != 30;
        }
    }
    g_assert_cmpuint(moves, >, 10);
}

/* A bit for each of the cells, in tens, that POINTERS names. */
static guint cells_named(const MarsRules *rules, const MarsWarrior *warrior)
{
    guint cells = 0;
    for (uint32_t operand = 1; operand < 2 * warrior->length; operand++) {
        g_assert_cmpuint(target(rules, warrior, operand) % 10, ==, 0);
        cells |= 1U << target(rules, warrior, operand) / 10;
    }
    return cells;
}

static void test_pointers_are_shared_and_traded(void)
{
    enum { ALL = 1 << 0 | 1 << 3 | 1 << 5 | 1 << 6 | 1 << 7 };
    const MarsRules preset = breeding_rules("nano");
    const MarsRules *rules = &preset;
    EvoRng rng = evo_rng_new(6, 6);
    guint merges = 0;
    guint trades = 0;
    for (guint i = 0; i < 100; i++) {
        g_autoptr(MarsWarrior) sharer = changed_by(evo_share_pointer, rules, &rng);
        if (sharer != NULL) {
            g_assert_cmphex(cells_named(rules, sharer) | ALL, ==, ALL);
            merges += cells_named(rules, sharer) != ALL;
        }
        g_autoptr(MarsWarrior) trader = changed_by(evo_trade_pointers, rules, &rng);
        if (trader != NULL) {
            g_assert_cmphex(cells_named(rules, trader), ==, ALL);
            trades += target(rules, trader, 3) != 50;
        }
    }
    g_assert_cmpuint(merges, >, 10);
    g_assert_cmpuint(trades, >, 10);
}

static void test_moved_cells_lose_their_use_and_recipe(void)
{
    static gboolean (*const movers[])(EvoDraft *) = {evo_swap_instructions, evo_insert_instruction,
                                                     evo_duplicate_instructions};
    static const uint8_t use[] = {1, 1, 1, 1, 1};
    const MarsRules rules = breeding_rules("nano");
    EvoRng rng = evo_rng_new(8, 8);
    for (guint i = 0; i < 30; i++) {
        /* It is as long as the rules allow, so none of these changes its length. */
        g_autoptr(MarsWarrior) warrior =
            breeding_warrior(&rules, "spl 1\n mov 2, <9\n add 3, 4\n jmp -2\n dat 7, 7\n");
        g_autoptr(EvoIndividual) child = evo_individual_new(warrior);
        child->recipe = g_strdup("stone");
        EvoDraft draft = {.rules = &rules, .use = use, .rng = &rng, .child = child};
        g_assert_true(movers[i % G_N_ELEMENTS(movers)](&draft));
        g_assert_cmpuint(warrior->length, ==, 5);
        g_assert_null(draft.use);
        g_assert_null(child->recipe);
    }
}

static void test_recast_keeps_the_program(void)
{
    const MarsRules preset = breeding_rules("94nop");
    const MarsRules *rules = &preset;
    g_autoptr(MarsWarrior) model = breeding_warrior(rules, POINTERS);
    EvoRng rng = evo_rng_new(7, 7);
    g_autoptr(MarsWarrior) recast = evo_random_recast(rules, model, &rng);
    for (uint32_t operand = 0; operand < 2 * model->length; operand++) {
        const uint32_t before = target(rules, model, operand);
        g_assert_cmpint(target(rules, recast, operand) == before, ==, before == 0);
    }
    for (uint32_t i = 0; i < model->length; i++) {
        recast->code[i].a = model->code[i].a;
        recast->code[i].b = model->code[i].b;
    }
    assert_code(rules, recast, POINTERS);
}

static void assert_sound(const MarsRules *rules, const MarsWarrior *warrior)
{
    g_autoptr(GError) error = NULL;
    mars_rules_check_warrior(rules, warrior, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(warrior->start, <, warrior->length);
    for (uint32_t i = 0; i < warrior->length; i++) {
        g_assert_cmpuint(MAX(warrior->code[i].a, warrior->code[i].b), <, rules->core_size);
    }
}

static void test_children_are_new_and_legal(gconstpointer data)
{
    const MarsRules *rules = data;
    g_autoptr(GPtrArray) hill = breeding_hill(rules);
    g_autoptr(GPtrArray) donors = evo_individual_array_new();
    g_ptr_array_add(donors, evo_individual_new(hill->pdata[1]));
    evo_names_add(&((EvoIndividual *)donors->pdata[0])->credits, "Imp by Anonymous");
    g_autoptr(EvoIndividual) parent = evo_individual_new(hill->pdata[0]);
    EvoRng rng = evo_rng_new(3, 3);
    uint32_t all_applied = 0;
    for (guint i = 0; i < (rules->core_size > 1000 ? 150 : 1500); i++) {
        uint32_t applied = 0;
        const EvoBreeder breeder = {.rules = rules, .parent = parent, .donors = donors};
        EvoIndividual *child = evo_breed(&breeder, NULL, G_MAXUINT32, &rng, &applied);
        if (child != NULL) {
            assert_sound(rules, child->warrior);
            g_assert_false(mars_warrior_same_code(child->warrior, parent->warrior));
            g_assert_false(evo_is_suicide(rules, child->warrior));
            all_applied |= applied;
            evo_individual_unref(parent);
            parent = child;
        }
    }
    if (rules->core_size <= 1000) {
        g_assert_cmphex(all_applied, ==, (1U << EVO_OPERATOR_redraw_gene) - 1);
        g_assert_cmpstr(parent->credits[0], ==, "Imp by Anonymous");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/splice/insert", test_insert_keeps_references);
    g_test_add_func("/splice/delete", test_delete_keeps_references);
    g_test_add_func("/profile/tells-what-runs", test_profile_tells_what_runs);
    g_test_add_func("/profile/suicide", test_suicide_is_seen);
    g_test_add_func("/blocks/needed", test_block_brings_what_it_needs);
    g_test_add_func("/pointers/move", test_pointer_moves_with_all_its_users);
    g_test_add_func("/pointers/share-and-trade", test_pointers_are_shared_and_traded);
    g_test_add_func("/breed/moved-cells", test_moved_cells_lose_their_use_and_recipe);
    g_test_add_func("/alleles/recast", test_recast_keeps_the_program);
    for (guint i = 0; mars_rules_preset(i) != NULL; i++) {
        g_autofree char *path = g_strconcat("/breed/legal/", mars_rules_preset(i)->name, NULL);
        g_test_add_data_func(path, mars_rules_preset(i), test_children_are_new_and_legal);
    }
    return g_test_run();
}
