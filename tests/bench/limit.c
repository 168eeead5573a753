/* `make bench-limit`: what bounds the scalar loop. Rounds are recorded with the reference
 * simulator, and then played three ways: by the engine, as nothing but the jumps from handler to
 * handler, and as nothing but the loads and stores. Virtual machines seldom have performance
 * counters, so mispredictions are worked out from the jumps' time, and cache misses from a model.
 *
 * Usage: limit SOURCE [SHARED] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "evolver/base/rng.h"
#include "mars/engine/engine.h"
#include "mars/reference.h"
#include "tests/bench/workloads.h"

#if !defined(__clang__)
#pragma GCC optimize("no-crossjumping", "no-gcse", "no-tree-tail-merge")
#endif

enum { RECORDED_TURNS = 12000000, STUBS = 64, CALIBRATION_TURNS = 4000000 };

/* A warrior that has had so many processes counts as a swarm. */
enum { SWARM_PROCESSES = 100 };

/* The model is a first-level cache of 48 KB, with 12 ways and lines of 8 cells. */
enum { CACHE_SETS = 64, CACHE_WAYS = 12, LINE_CELLS = 8 };

static const char *const kind_names[] = {"few v few", "few v swarm", "swarm v swarm"};

/* One turn: the cells that it reads and writes. Unused places repeat the running cell. */
typedef struct {
    uint16_t running;
    uint16_t reads[2];
    uint16_t write;
} Accesses;

typedef struct {
    GArray *stubs;     /* uint8_t for each turn: its handler, numbered within the round */
    GArray *accesses;  /* Accesses for each turn */
    GHashTable *forms; /* the number of each form of instruction that has run */
    guint reads;       /* in this turn so far */
    uint32_t most_processes[2];
    uint32_t cache[CACHE_SETS][CACHE_WAYS]; /* lines plus 1, the latest first */
    uint64_t misses;
} Recording;

typedef struct {
    double turns;
    double misses;
    double engine; /* seconds, as are the rest */
    double jumps;
    double memory;
} Totals;

static void touch(Recording *recording, uint32_t address)
{
    const uint32_t line = address / LINE_CELLS + 1;
    uint32_t *set = recording->cache[line % CACHE_SETS];
    guint way = 0;
    while (way + 1 < CACHE_WAYS && set[way] != line) {
        way++;
    }
    recording->misses += set[way] != line;
    memmove(set + 1, set, way * sizeof *set);
    set[0] = line;
}

static void begin_turn(Recording *recording, const MarsEvent *event)
{
    const MarsInstruction *cell = &event->core[event->address];
    const guint modifier =
        cell->opcode == MARS_SPL || cell->opcode == MARS_DAT ? 0 : cell->modifier;
    const guint form = ((cell->opcode * 8U + modifier) * 8 + cell->a_mode) * 8 + cell->b_mode;
    gpointer key =
        GUINT_TO_POINTER(2 * form + event->warrior); /* NOLINT(performance-no-int-to-ptr) */
    if (!g_hash_table_contains(recording->forms, key)) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        g_hash_table_insert(recording->forms, key,
                            GUINT_TO_POINTER(g_hash_table_size(recording->forms)));
    }
    const uint8_t stub = GPOINTER_TO_UINT(g_hash_table_lookup(recording->forms, key)) % STUBS;
    const uint16_t at = (uint16_t)event->address;
    const Accesses accesses = {at, {at, at}, at};
    g_array_append_val(recording->stubs, stub);
    g_array_append_val(recording->accesses, accesses);
    recording->reads = 0;
    uint32_t *most = &recording->most_processes[event->warrior];
    *most = MAX(*most, event->processes);
}

static void observe(const MarsEvent *event, gpointer data)
{
    Recording *recording = data;
    if (event->kind == MARS_EVENT_EXECUTE) {
        begin_turn(recording, event);
    }
    Accesses *turn = &g_array_index(recording->accesses, Accesses, recording->accesses->len - 1);
    if (event->kind == MARS_EVENT_READ) {
        turn->reads[recording->reads++ % 2] = (uint16_t)event->address;
    } else if (event->kind == MARS_EVENT_WRITE) {
        turn->write = (uint16_t)event->address;
    }
    touch(recording, event->address);
}

/* clang-format off */
#define EIGHT(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define EACH_STUB(X) EIGHT(X, 0) EIGHT(X, 1) EIGHT(X, 2) EIGHT(X, 3) EIGHT(X, 4) EIGHT(X, 5) EIGHT(X, 6) EIGHT(X, 7)
#define STUB_LABEL(n) &&stub_##n,
#define STUB(n) stub_##n: \
    due = coming; coming = labels[stubs[1]]; \
    if (++stubs >= end) { return bench_cpu_seconds(RUSAGE_SELF) - before; } \
    __asm__ volatile("" : "+r"(stubs) : "i"(__COUNTER__)); goto *due;

/* Jumps as the engine does, through handlers that do nothing. */
static double time_jumps(const GArray *sequence)
{
    static const void *const labels[] = {EACH_STUB(STUB_LABEL)};
    const uint8_t *stubs = (const uint8_t *)sequence->data;
    const uint8_t *const end = stubs + sequence->len - 1;
    const double before = bench_cpu_seconds(RUSAGE_SELF);
    const void *due = NULL;
    const void *coming = labels[*stubs];
    EACH_STUB(STUB)
}
/* clang-format on */

/* The addresses are known beforehand, so no load waits for another: the least that they can cost.
 */
static double time_memory(const GArray *accesses, uint32_t core_size)
{
    g_autofree uint64_t *cells = g_new0(uint64_t, core_size);
    volatile uint64_t *core = cells;
    const double before = bench_cpu_seconds(RUSAGE_SELF);
    for (guint i = 0; i < accesses->len; i++) {
        const Accesses *turn = &g_array_index(accesses, Accesses, i);
        core[turn->write] = core[turn->running] + core[turn->reads[0]] + core[turn->reads[1]];
    }
    return bench_cpu_seconds(RUSAGE_SELF) - before;
}

/* The seconds of a jump to one of `targets` stubs at random. */
static double time_random_jump(guint targets)
{
    g_autoptr(GArray) sequence = g_array_new(FALSE, FALSE, sizeof(uint8_t));
    EvoRng rng = evo_rng_new(1, 0);
    for (guint i = 0; i < CALIBRATION_TURNS; i++) {
        const uint8_t stub = (uint8_t)evo_rng_below(&rng, targets);
        g_array_append_val(sequence, stub);
    }
    return time_jumps(sequence) / CALIBRATION_TURNS;
}

/* A chain of multiplications takes three clock cycles each. */
static double time_clock_cycle(void)
{
    enum { STEPS = 50000000 };
    uint64_t chain = 3;
    const double before = bench_cpu_seconds(RUSAGE_SELF);
    for (guint i = 0; i < STEPS; i++) {
        chain *= chain;
        __asm__ volatile("" : "+r"(chain));
    }
    return (bench_cpu_seconds(RUSAGE_SELF) - before) / STEPS / 3;
}

/* Returns the round's turns. */
static guint add_round(Totals *by_kind, MarsSimulator *simulator, const MarsWarrior *const *pair,
                       uint32_t distance)
{
    const MarsRules *rules = &simulator->controls.rules;
    g_autoptr(GArray) stubs = g_array_new(FALSE, FALSE, sizeof(uint8_t));
    g_autoptr(GArray) accesses = g_array_new(FALSE, FALSE, sizeof(Accesses));
    g_autoptr(GHashTable) forms = g_hash_table_new(NULL, NULL);
    Recording recording = {.stubs = stubs, .accesses = accesses, .forms = forms};
    mars_reference_watch(rules, pair, (uint32_t[]){0, distance}, 2, observe, &recording, NULL);
    if (stubs->len < 2) {
        return stubs->len;
    }
    Totals *totals = &by_kind[(recording.most_processes[0] >= SWARM_PROCESSES) +
                              (recording.most_processes[1] >= SWARM_PROCESSES)];
    g_autoptr(MarsProgram) first = mars_program_new(rules, pair[0]);
    g_autoptr(MarsProgram) second = mars_program_new(rules, pair[1]);
    MarsRound round = {.first = first, .second = second, .distance = distance};
    const double before = bench_cpu_seconds(RUSAGE_SELF);
    mars_simulator_play(simulator, &round, 1);
    totals->engine += bench_cpu_seconds(RUSAGE_SELF) - before;
    totals->jumps += time_jumps(stubs);
    totals->memory += time_memory(accesses, rules->core_size);
    totals->turns += stubs->len;
    totals->misses += (double)recording.misses;
    return stubs->len;
}

static void run_arena(const MarsRules *rules, const GPtrArray *field)
{
    Totals by_kind[G_N_ELEMENTS(kind_names)] = {0};
    g_autoptr(MarsSimulator) simulator = mars_simulator_new_variant(rules, MARS_VARIANT_SCALAR);
    simulator->controls.play_out = TRUE;
    EvoRng rng = evo_rng_new(1, 0);
    double turns = 0;
    while (turns < RECORDED_TURNS) {
        const MarsWarrior *pair[2] = {field->pdata[evo_rng_below(&rng, field->len)]};
        pair[1] = field->pdata[evo_rng_below(&rng, field->len)];
        turns += add_round(by_kind, simulator, pair,
                           rules->min_distance + evo_rng_below(&rng, mars_rules_positions(rules)));
    }
    const double cycle = time_clock_cycle();
    const double predicted = time_random_jump(1);
    const double penalty = (time_random_jump(STUBS) - predicted) * STUBS / (STUBS - 1);
    for (guint i = 0; i < G_N_ELEMENTS(kind_names); i++) {
        const Totals *totals = &by_kind[i];
        if (totals->turns > 0) {
            printf("%-6s %-14s %5.0f%% %7.1f %7.1f %7.1f %13.2f %12.2f %8.0f\n", rules->name,
                   kind_names[i], 100 * totals->turns / turns,
                   totals->engine / totals->turns / cycle, totals->jumps / totals->turns / cycle,
                   totals->memory / totals->turns / cycle,
                   MAX(totals->jumps / totals->turns - predicted, 0) / penalty,
                   totals->misses / totals->turns, penalty / cycle);
        }
    }
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("Usage: limit SOURCE [SHARED]\n", stderr);
        return EXIT_FAILURE;
    }
    puts(
        "Clock cycles a turn, and events a turn. The last column is what one misprediction costs.\n"
        "Rules  Duel            Turns  Engine   Jumps  Memory  Mispredicted  Cache misses  "
        "Penalty");
    for (guint i = 0; bench_arena(i) != NULL; i++) {
        MarsRules rules;
        mars_rules_lookup(bench_arena(i)->rules, &rules, NULL);
        /* Nano's rounds go to the lanes, and are too short to be timed one by one. */
        const gboolean is_measured = rules.warriors == 2 && !g_str_equal(rules.name, "nano");
        g_autoptr(GPtrArray) field =
            is_measured ? bench_warriors(bench_arena(i), &rules, argv[2], argv[1], NULL) : NULL;
        if (field != NULL) {
            run_arena(&rules, field);
        }
    }
    return EXIT_SUCCESS;
}
