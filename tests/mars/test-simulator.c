/* Holds every variant of the fast simulator to the reference. */
#include "evolver/base/rng.h"
#include "mars/battle.h"
#include "mars/engine/engine.h"
#include "mars/engine/placement.h"
#include "mars/reference.h"

enum { FORMS = MARS_OPCODE_COUNT * MARS_MODIFIER_COUNT * MARS_MODE_COUNT * MARS_MODE_COUNT };

/* Duels waiting to be played as one batch. */
typedef struct {
    MarsRules rules;
    EvoRng rng;
    GPtrArray *warriors; /* two for each round */
    GPtrArray *programs;
    GArray *rounds;
    guint inspected;
    guint outcomes[MARS_TIE + 1];
    gboolean executed[FORMS];
} Trial;

static Trial *trial_new(uint32_t core_size, uint32_t cycles, uint32_t processes, uint32_t length)
{
    Trial *trial = g_new0(Trial, 1);
    trial->rules = (MarsRules){.core_size = core_size,
                               .max_cycles = cycles,
                               .max_processes = processes,
                               .max_length = length,
                               .min_distance = length,
                               .pspace_size = MIN(core_size, 3),
                               .warriors = 2};
    trial->rng = evo_rng_new(core_size, processes);
    trial->warriors = mars_warrior_array_new();
    trial->programs = g_ptr_array_new_with_free_func((GDestroyNotify)mars_program_free);
    trial->rounds = g_array_new(FALSE, FALSE, sizeof(MarsRound));
    return trial;
}

static void trial_free(Trial *trial)
{
    g_ptr_array_unref(trial->warriors);
    g_ptr_array_unref(trial->programs);
    g_array_unref(trial->rounds);
    g_free(trial);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

static guint form_of(const MarsInstruction *cell)
{
    return ((cell->opcode * MARS_MODIFIER_COUNT + cell->modifier) * 8 + cell->a_mode) * 8 +
           cell->b_mode;
}

/* Mostly near, so that operands often meet each other and the running cell. */
static uint32_t random_field(Trial *trial)
{
    const uint32_t size = trial->rules.core_size;
    return evo_rng_chance(&trial->rng, 0.8)
               ? mars_field_wrap(evo_rng_between(&trial->rng, -2, 2), size)
               : evo_rng_below(&trial->rng, size);
}

static MarsInstruction instruction_of(Trial *trial, guint form)
{
    const uint32_t a = random_field(trial);
    return (MarsInstruction){form / 64 / MARS_MODIFIER_COUNT,
                             form / 64 % MARS_MODIFIER_COUNT,
                             form / 8 % 8,
                             form % 8,
                             a,
                             random_field(trial)};
}

/* An LDP sends a round past the lanes, so it is rare; SPL is common, so that rounds last. */
static MarsWarrior *random_warrior(Trial *trial)
{
    const uint32_t length = 1 + evo_rng_below(&trial->rng, trial->rules.max_length);
    g_autofree MarsInstruction *code = g_new(MarsInstruction, length);
    for (uint32_t i = 0; i < length; i++) {
        code[i] = instruction_of(trial, evo_rng_below(&trial->rng, FORMS));
        if (evo_rng_chance(&trial->rng, code[i].opcode == MARS_LDP ? 0.9 : 0.2)) {
            code[i].opcode = MARS_SPL;
        }
    }
    return mars_warrior_new(code, length, evo_rng_below(&trial->rng, length));
}

static void add_round(Trial *trial, MarsWarrior *first, MarsWarrior *second)
{
    MarsProgram *programs[] = {mars_program_new(&trial->rules, first),
                               mars_program_new(&trial->rules, second)};
    /* Up to the last cell, so that some warriors load across the end of the core. */
    const uint32_t free_cells = trial->rules.core_size - first->length;
    const MarsRound round = {.first = programs[0],
                             .second = programs[1],
                             .distance = first->length + evo_rng_below(&trial->rng, free_cells)};
    g_array_append_val(trial->rounds, round);
    g_ptr_array_add(trial->warriors, first);
    g_ptr_array_add(trial->warriors, second);
    g_ptr_array_add(trial->programs, programs[0]);
    g_ptr_array_add(trial->programs, programs[1]);
}

static void add_random_rounds(Trial *trial, guint count)
{
    for (guint i = 0; i < count; i++) {
        MarsWarrior *first = random_warrior(trial);
        add_round(trial, first, random_warrior(trial));
    }
}

typedef struct {
    Trial *trial;
    uint32_t last_cycle;
} Watch;

static void observe(const MarsEvent *event, gpointer data)
{
    Watch *watch = data;
    if (event->kind == MARS_EVENT_EXECUTE) {
        watch->trial->executed[form_of(&event->core[event->address])] = TRUE;
        watch->last_cycle = event->cycle;
    }
}

static void compare_with_reference(const MarsRound *round, const MarsInstruction *core,
                                   gpointer data)
{
    Trial *trial = data;
    const gsize index = round - (const MarsRound *)trial->rounds->data;
    g_autofree MarsInstruction *expected = g_new(MarsInstruction, trial->rules.core_size);
    Watch watch = {.trial = trial};
    const uint64_t alive = mars_reference_watch(
        &trial->rules, (const MarsWarrior **)trial->warriors->pdata + 2 * index,
        (uint32_t[]){0, round->distance}, 2, observe, &watch, expected);
    const MarsOutcome decided = alive == 1 ? MARS_FIRST_WINS : MARS_SECOND_WINS;
    g_assert_cmpint(round->outcome, ==, alive == 3 ? MARS_TIE : decided);
    g_assert_cmpuint(round->cycles, ==, watch.last_cycle);
    g_assert_true(memcmp(core, expected, trial->rules.core_size * sizeof *core) == 0);
    trial->outcomes[round->outcome]++;
    trial->inspected++;
}

/* Plays the rounds twice: to the end for their cores, then as users do, with early ties and in
 * batches of every small size. */
static void check(Trial *trial, gconstpointer variant)
{
    MarsRound *rounds = (MarsRound *)trial->rounds->data;
    const guint count = trial->rounds->len;
    g_autofree MarsRound *again = g_memdup2(rounds, count * sizeof *rounds);
    g_autoptr(MarsSimulator) simulator =
        mars_simulator_new_variant(&trial->rules, GPOINTER_TO_INT(variant));
    mars_simulator_inspect(simulator, compare_with_reference, trial);
    mars_simulator_play(simulator, rounds, count);
    g_assert_cmpuint(trial->inspected, ==, count);

    mars_simulator_inspect(simulator, NULL, NULL);
    for (guint done = 0, batch = 0; done < count; done += batch, batch += 1 + batch / 4) {
        mars_simulator_play(simulator, again + done, MIN(batch, count - done));
    }
    for (guint i = 0; i < count; i++) {
        g_assert_cmpint(again[i].outcome, ==, rounds[i].outcome);
        g_assert_cmpuint(again[i].cycles, ==, rounds[i].cycles);
    }
}

static gboolean is_available(gconstpointer variant)
{
    if (!mars_variant_available(GPOINTER_TO_INT(variant))) {
        g_test_skip("this processor cannot run the variant");
        return FALSE;
    }
    return TRUE;
}

static void test_every_form(gconstpointer variant)
{
    if (!is_available(variant)) {
        return;
    }
    g_autoptr(Trial) trial = trial_new(11, 6, 3, 4);
    for (guint i = 0; i < 6 * FORMS; i++) {
        MarsWarrior *first = random_warrior(trial);
        first->code[first->start] = instruction_of(trial, i % FORMS);
        add_round(trial, first, random_warrior(trial));
        /* So that no form is overwritten before it runs. */
        MarsRound *round = &g_array_index(trial->rounds, MarsRound, i);
        round->distance = MIN(round->distance, trial->rules.core_size - trial->rules.max_length);
    }
    check(trial, variant);
    for (guint form = 0; form < FORMS; form++) {
        g_assert_true(trial->executed[form]);
    }
}

static void test_random_duels(gconstpointer variant)
{
    /* Core, cycles, processes, length, rounds: the smallest rules, the hills', and those on either
     * side of what fits the lanes and narrow cells. */
    static const uint32_t cases[][5] = {
        {2, 5, 1, 1, 300},         {7, 30, 2, 3, 2000},        {80, 800, 80, 5, 600},
        {81, 300, 1, 8, 600},      {800, 3000, 800, 20, 120},  {256, 3000, 32768, 9, 100},
        {256, 3000, 800, 20, 120}, {257, 300, 80, 9, 100},     {8000, 5000, 8, 50, 80},
        {65536, 300, 64, 9, 30},   {65537, 300, 40000, 9, 30},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases) && is_available(variant); i++) {
        g_autoptr(Trial) trial = trial_new(cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
        add_random_rounds(trial, cases[i][4]);
        check(trial, variant);
        g_assert_cmpuint(trial->outcomes[MARS_FIRST_WINS], >, 0);
        g_assert_cmpuint(trial->outcomes[MARS_SECOND_WINS], >, 0);
    }
}

/* Small cores, so that the limits often matter and operands often meet the running cell. */
static void test_tournament_rules(gconstpointer variant)
{
    /* Core, read limit, write limit, dialect, and the opcode that the core is filled with. */
    static const uint32_t cases[][5] = {
        {12, 4, 0, MARS_PMARS_092, MARS_DAT},   {12, 0, 3, MARS_PMARS_092, MARS_DAT},
        {12, 6, 4, MARS_PMARS_094, MARS_NOP},   {60, 1, 1, MARS_PMARS_092, MARS_DAT},
        {80, 16, 40, MARS_PMARS_092, MARS_DJN}, {70000, 7, 35000, MARS_PMARS_092, MARS_DAT},
        {11, 0, 0, MARS_PMARS_094, MARS_DAT},   {11, 0, 0, MARS_PMARS_092, MARS_SPL},
        {11, 0, 0, MARS_PMARS_092, MARS_LDP},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases) && is_available(variant); i++) {
        g_autoptr(Trial) trial = trial_new(cases[i][0], 25, 6, 4);
        trial->rules.read_limit = cases[i][1];
        trial->rules.write_limit = cases[i][2];
        trial->rules.dialect = cases[i][3];
        trial->rules.has_empty_cell = cases[i][4] != MARS_DAT;
        trial->rules.empty_cell =
            (MarsInstruction){cases[i][4], MARS_MOD_F, MARS_B_DECREMENT, MARS_DIRECT, 1, 2};
        add_random_rounds(trial, cases[i][0] > 100 ? 10 : 3000);
        check(trial, variant);
    }
}

/* `spl 0` fills the queue; when the count runs out the SPL is erased, and the processes die one a
 * cycle. So the last dies before, at or after the last cycle, and an early tie must know which. */
static MarsWarrior *fading_warrior(uint32_t core_size, uint32_t count)
{
    const MarsInstruction code[] = {
        {MARS_SPL, MARS_MOD_B, MARS_DIRECT, MARS_DIRECT, 0, 0},
        {MARS_DJN, MARS_MOD_B, MARS_DIRECT, MARS_IMMEDIATE, core_size - 1, count},
        {MARS_MOV, MARS_MOD_I, MARS_DIRECT, MARS_DIRECT, 2, core_size - 2},
    };
    return mars_warrior_new(code, G_N_ELEMENTS(code), 0);
}

static void test_death_in_the_last_cycle(gconstpointer variant)
{
    for (uint32_t cycles = 100; cycles < 104 && is_available(variant); cycles++) {
        g_autoptr(Trial) trial = trial_new(256, cycles, 24, 3);
        for (uint32_t i = 0; i < 400; i++) {
            const uint32_t counts[] = {1 + i / 2 % 100, 250};
            add_round(trial, fading_warrior(256, counts[i % 2]),
                      fading_warrior(256, counts[1 - i % 2]));
        }
        check(trial, variant);
        g_assert_cmpuint(trial->outcomes[MARS_TIE], >, 0);
        g_assert_cmpuint(trial->outcomes[MARS_FIRST_WINS], >, 0);
    }
}

static guint stop_tests;

static gboolean is_third_test(G_GNUC_UNUSED gconstpointer data)
{
    return ++stop_tests >= 3;
}

/* Played to their end, these ties would take hours. */
static void test_stop(gconstpointer variant)
{
    if (!is_available(variant)) {
        return;
    }
    g_autoptr(Trial) trial = trial_new(80, 1000000000, 80, 5);
    const MarsInstruction loop = {.opcode = MARS_JMP};
    for (guint i = 0; i < 1000; i++) {
        add_round(trial, mars_warrior_new(&loop, 1, 0), mars_warrior_new(&loop, 1, 0));
    }
    g_autoptr(MarsSimulator) simulator =
        mars_simulator_new_variant(&trial->rules, GPOINTER_TO_INT(variant));
    stop_tests = 0;
    mars_simulator_set_stop_test(simulator, is_third_test, NULL);
    MarsRound *rounds = (MarsRound *)trial->rounds->data;
    mars_simulator_play(simulator, rounds, trial->rounds->len);
    g_assert_cmpuint(stop_tests, >=, 3);
    g_assert_cmpuint(stop_tests, <, 3 + trial->rounds->len);

    /* Nothing of the stopped batch is left in the next. */
    g_autoptr(MarsWarrior) dud = mars_warrior_new(&MARS_EMPTY_CELL, 1, 0);
    g_autoptr(MarsProgram) loser = mars_program_new(&trial->rules, dud);
    for (guint i = 0; i < trial->rounds->len; i++) {
        rounds[i].first = loser;
    }
    mars_simulator_set_stop_test(simulator, NULL, NULL);
    mars_simulator_play(simulator, rounds, trial->rounds->len);
    for (guint i = 0; i < trial->rounds->len; i++) {
        g_assert_cmpint(rounds[i].outcome, ==, MARS_SECOND_WINS);
    }
}

static void check_melees(uint32_t cycles_until_tie, uint32_t processes, uint32_t write_limit)
{
    g_autoptr(Trial) trial = trial_new(200, cycles_until_tie, processes, 5);
    trial->rules.write_limit = write_limit;
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(&trial->rules);
    for (guint i = 0; i < 720; i++) {
        const guint count = 1 + i % MARS_MAX_WARRIORS;
        g_autoptr(GPtrArray) warriors = mars_warrior_array_new();
        const MarsProgram *programs[MARS_MAX_WARRIORS];
        for (guint w = 0; w < count; w++) {
            g_ptr_array_add(warriors, random_warrior(trial));
            programs[w] = mars_program_new(&trial->rules, warriors->pdata[w]);
            g_ptr_array_add(trial->programs, (gpointer)programs[w]);
        }
        const MarsBattlePlan plan = {.rounds = 1, .seed = 1 + i};
        uint32_t positions[MARS_MAX_WARRIORS];
        g_assert_cmpuint(mars_battle_first_round(&trial->rules, count, &plan, positions), ==, 0);
        Watch watch = {.trial = trial};
        const uint64_t alive =
            mars_reference_watch(&trial->rules, (const MarsWarrior **)warriors->pdata, positions,
                                 count, observe, &watch, NULL);
        MarsBattleResult result;
        mars_battle_run(simulator, programs, count, &plan, &result);
        const gboolean tied = __builtin_popcountll(alive) >= (count == 1 ? 1 : 2);
        const uint64_t cycles = tied ? trial->rules.max_cycles : watch.last_cycle;
        g_assert_cmpuint(result.turns, ==, cycles * count);
        for (guint w = 0; w < count; w++) {
            const int survivors = (alive >> w & 1) != 0 ? __builtin_popcountll(alive) : 0;
            g_assert_cmpuint(result.results[w][survivors], ==, 1);
        }
    }
}

/* In the shortest rounds many die on their last turns, and the longest span several legs. */
static void test_melees(void)
{
    check_melees(3, 6, 0);
    check_melees(12, 6, 0);
    check_melees(12, 6, 20);
    check_melees(150, 40, 0);
}

static void test_parts_add_up(void)
{
    enum { PARTS = 3 };
    g_autoptr(Trial) trial = trial_new(60, 30, 6, 5);
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(&trial->rules);
    for (guint battles = 0; battles < 40;) {
        const guint count = 2 + battles % 3;
        const MarsProgram *programs[4] = {0};
        for (guint w = 0; w < count; w++) {
            g_ptr_array_add(trial->warriors, random_warrior(trial));
            programs[w] =
                mars_program_new(&trial->rules, trial->warriors->pdata[trial->warriors->len - 1]);
            g_ptr_array_add(trial->programs, (gpointer)programs[w]);
        }
        if (!mars_battle_is_divisible(programs, count)) {
            continue;
        }
        const MarsBattlePlan plan = {.rounds = 100, .seed = ++battles};
        MarsBattleResult rest;
        mars_battle_run(simulator, programs, count, &plan, &rest);
        for (guint part = 0; part < PARTS; part++) {
            MarsBattleResult result;
            mars_battle_run_part(simulator, programs, count, &plan, part, PARTS, &result);
            g_assert_cmpuint(result.turns, >, 0);
            rest.turns -= result.turns;
            for (guint i = 0; i < count * (count + 1); i++) {
                rest.results[i % count][i / count] -= result.results[i % count][i / count];
            }
        }
        g_assert_true(memcmp(&rest, &(MarsBattleResult){0}, sizeof rest) == 0);
    }
}

/* The same battle, with every round played by the reference. Returns the turns. */
static uint64_t play_singly(Trial *trial, const MarsWarrior *const *warriors,
                            const MarsBattlePlan *plan, uint32_t *survivals)
{
    g_autofree uint32_t *deck = g_new(uint32_t, (gsize)2 * trial->rules.core_size);
    MarsPlacer placer = mars_placer_new(&trial->rules, 2, plan, deck);
    uint64_t turns = 0;
    for (uint32_t round = 0; round < plan->rounds; round++) {
        uint32_t positions[2];
        const guint starter = mars_placer_next(&placer, positions);
        const MarsWarrior *order[] = {warriors[starter], warriors[1 - starter]};
        const uint32_t places[] = {positions[starter], positions[1 - starter]};
        Watch watch = {.trial = trial};
        const uint64_t alive =
            mars_reference_watch(&trial->rules, order, places, 2, observe, &watch, NULL);
        survivals[starter] += alive & 1;
        survivals[1 - starter] += alive >> 1;
        turns += 2 * (uint64_t)(alive == 3 ? trial->rules.max_cycles : watch.last_cycle);
    }
    return turns;
}

/* The small core repeats each placement many times; the large one has more than a batch of them. */
static void test_repeated_placements(void)
{
    static const uint32_t cases[][3] = {{24, 500, 40}, {5000, 24000, 1}}; /* core, rounds, pairs */
    for (guint c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autoptr(Trial) trial = trial_new(cases[c][0], 30, 6, 5);
        g_autoptr(MarsSimulator) simulator = mars_simulator_new(&trial->rules);
        for (uint32_t pair = 0; pair < cases[c][2];) {
            g_autoptr(MarsWarrior) first = random_warrior(trial);
            g_autoptr(MarsWarrior) second = random_warrior(trial);
            g_autoptr(MarsProgram) one = mars_program_new(&trial->rules, first);
            g_autoptr(MarsProgram) other = mars_program_new(&trial->rules, second);
            if (one->reads_pspace || other->reads_pspace) {
                continue;
            }
            pair++;
            const MarsBattlePlan plan = {cases[c][1], pair, pair % 2 == 0, 0};
            uint32_t survivals[2] = {0};
            const uint64_t turns =
                play_singly(trial, (const MarsWarrior *[]){first, second}, &plan, survivals);
            MarsBattleResult result;
            mars_battle_run(simulator, (const MarsProgram *[]){one, other}, 2, &plan, &result);
            g_assert_cmpuint(result.turns, ==, turns);
            for (guint w = 0; w < 2; w++) {
                g_assert_cmpuint(result.results[w][0], ==, plan.rounds - survivals[w]);
                g_assert_cmpuint(result.results[w][1] + result.results[w][2], ==, survivals[w]);
            }
        }
    }
}

static void add_for_each_variant(const char *name, GTestDataFunc test)
{
    for (MarsVariant variant = 0; variant < MARS_VARIANT_COUNT; variant++) {
        g_autofree char *path =
            g_strdup_printf("/simulator/%s/%s", mars_variant_name(variant), name);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        g_test_add_data_func(path, GINT_TO_POINTER(variant), test);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_for_each_variant("every-form", test_every_form);
    add_for_each_variant("random-duels", test_random_duels);
    add_for_each_variant("death-in-the-last-cycle", test_death_in_the_last_cycle);
    add_for_each_variant("tournament-rules", test_tournament_rules);
    g_test_add_func("/simulator/parts-add-up", test_parts_add_up);
    add_for_each_variant("stop", test_stop);
    g_test_add_func("/simulator/melees", test_melees);
    g_test_add_func("/simulator/repeated-placements", test_repeated_placements);
    return g_test_run();
}
