/* `make bench`: times the engine and `redbreed battle` beside other simulators on the same battles.
 * They take turns battle by battle, so that a busy spell on the machine falls on all of them. */
#include <glib/gstdio.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "evolver/base/error.h"
#include "evolver/base/rng.h"
#include "mars/assembler.h"
#include "mars/engine/placement.h"
#include "tests/bench/workloads.h"

enum { REDBREED, PMARS, EXHAUST, PROGRAMS };
enum { BATTLES = 40, FIRST_POSITION_SEED = 15 };

/* About what one of `evolve`'s jobs holds on nano, where the size of a batch matters. */
enum { BATCH_ROUNDS = 1024 };

static const char *const program_names[PROGRAMS] = {"battle", "pMARS", "exhaust-ma"};

typedef struct {
    char *programs[PROGRAMS]; /* NULL or empty for one that is not there */
    char *source;
    char *shared;
    char *only;
    int seed;
    int percent;
    char *scratch;
} Bench;

typedef struct {
    MarsRules rules;
    uint32_t rounds;
    double engine_seconds;
    double seconds[PROGRAMS];
    uint64_t instructions;
    GChecksum *signature;
} Workload;

static gboolean is_given(const char *path)
{
    return path != NULL && *path != '\0';
}

static char *file_name(guint seat)
{
    return g_strdup_printf("%u.rc", seat);
}

/* exhaust-ma reads only load files in the '94 form. */
static gboolean write_load_file(const Bench *bench, guint seat, const MarsWarrior *warrior,
                                const MarsRules *rules, GError **error)
{
    MarsRules with_modifiers = *rules;
    with_modifiers.icws88 = FALSE;
    g_autofree char *code = mars_load_file(warrior, &with_modifiers);
    g_autofree char *text = g_strconcat(";assert 1\n", code, NULL);
    g_autofree char *name = file_name(seat);
    g_autofree char *path = g_build_filename(bench->scratch, name, NULL);
    return g_file_set_contents(path, text, -1, error);
}

static gboolean time_program(const Bench *bench, guint program, Workload *workload,
                             const char *expected, GError **error)
{
    const MarsRules *rules = &workload->rules;
    g_autofree char *path = g_canonicalize_filename(bench->programs[program], NULL);
    g_autofree char *quoted = g_shell_quote(path);
    g_autoptr(GString) line = g_string_new(quoted);
    g_string_append_printf(line, " %s -bk -r %u -s %u -c %u -p %u -d %u -F %u",
                           program == REDBREED ? "battle --threads 1" : "", workload->rounds,
                           rules->core_size, rules->max_cycles, rules->max_processes,
                           rules->min_distance, rules->min_distance + FIRST_POSITION_SEED);
    if (program != EXHAUST) {
        g_string_append_printf(line, " -l %u", rules->max_length);
    }
    for (guint seat = 0; seat < rules->warriors; seat++) {
        g_autofree char *name = file_name(seat);
        g_string_append_printf(line, " %s", name);
    }
    g_auto(GStrv) argv = NULL;
    g_autofree char *output = NULL;
    g_autofree char *complaints = NULL;
    const double before = bench_cpu_seconds(RUSAGE_CHILDREN);
    if (!g_shell_parse_argv(line->str, NULL, &argv, error) ||
        !g_spawn_sync(bench->scratch, argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, &complaints,
                      NULL, error)) {
        return FALSE;
    }
    workload->seconds[program] += bench_cpu_seconds(RUSAGE_CHILDREN) - before;
    /* exhaust-ma places the warriors of a melee in its own way. */
    const gboolean is_comparable = program != EXHAUST || rules->warriors == 2;
    if (is_comparable ? !g_str_equal(output, expected) : *output == '\0') {
        return evo_fail(error, EVO_ERROR_INPUT, "in %s, `%s` printed\n%s%sinstead of\n%s",
                        bench->scratch, line->str, output, complaints, expected);
    }
    return TRUE;
}

/* Plays every round, as `evolve` does; `battle` plays a repeated placement only once. */
static void play_duels(MarsSimulator *simulator, const Workload *workload,
                       const MarsProgram *const *programs, MarsBattleResult *result)
{
    const MarsRules *rules = &workload->rules;
    const MarsBattlePlan plan = {.rounds = workload->rounds, .seed = FIRST_POSITION_SEED};
    MarsPlacer placer = mars_placer_new(rules, 2, &plan, NULL);
    for (uint32_t done = 0; done < plan.rounds; done += BATCH_ROUNDS) {
        const uint32_t count = MIN(plan.rounds - done, BATCH_ROUNDS);
        MarsRound rounds[BATCH_ROUNDS];
        guint starters[BATCH_ROUNDS];
        for (uint32_t i = 0; i < count; i++) {
            uint32_t positions[2];
            const guint starter = starters[i] = mars_placer_next(&placer, positions);
            rounds[i] = (MarsRound){.first = programs[starter],
                                    .second = programs[1 - starter],
                                    .distance = starter != 0 ? rules->core_size - positions[1]
                                                             : positions[1]};
        }
        mars_simulator_play(simulator, rounds, count);
        for (uint32_t i = 0; i < count; i++) {
            const MarsOutcome outcome = rounds[i].outcome;
            result->results[starters[i]][outcome == MARS_TIE ? 2 : outcome == MARS_FIRST_WINS]++;
            result
                ->results[1 - starters[i]][outcome == MARS_TIE ? 2 : outcome == MARS_SECOND_WINS]++;
            result->turns += 2 * (uint64_t)rounds[i].cycles;
        }
    }
}

/* What pMARS prints under -k. */
static char *expected_output(const MarsBattleResult *result, guint count)
{
    GString *text = g_string_new(NULL);
    for (guint seat = 0; seat < count; seat++) {
        const uint32_t *results = result->results[seat];
        if (count == 2) {
            g_string_append_printf(text, "%u %u\n", results[1], results[2]);
            continue;
        }
        g_string_append_printf(text, "%" PRIu64, mars_battle_points(result, count, seat));
        for (guint survivors = 1; survivors <= count + 1; survivors++) {
            g_string_append_printf(text, " %u", results[survivors % (count + 1)]);
        }
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

/* Returns what each program must print. */
static char *time_engine(Workload *workload, const MarsWarrior *const *warriors)
{
    const MarsRules *rules = &workload->rules;
    const double before = bench_cpu_seconds(RUSAGE_SELF);
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(rules);
    g_autoptr(GPtrArray) loaded = g_ptr_array_new_with_free_func((GDestroyNotify)mars_program_free);
    for (guint seat = 0; seat < rules->warriors; seat++) {
        g_ptr_array_add(loaded, mars_program_new(rules, warriors[seat]));
    }
    const MarsProgram *const *programs = (const MarsProgram *const *)loaded->pdata;
    MarsBattleResult result = {0};
    if (rules->warriors == 2 && mars_battle_is_divisible(programs, 2)) {
        play_duels(simulator, workload, programs, &result);
    } else {
        const MarsBattlePlan plan = {.rounds = workload->rounds, .seed = FIRST_POSITION_SEED};
        mars_battle_run(simulator, programs, rules->warriors, &plan, &result);
    }
    workload->engine_seconds += bench_cpu_seconds(RUSAGE_SELF) - before;
    workload->instructions += result.turns;
    char *expected = expected_output(&result, rules->warriors);
    g_autofree char *record = g_strdup_printf("%s%" PRIu64 "\n", expected, result.turns);
    g_checksum_update(workload->signature, (const guchar *)record, -1);
    return expected;
}

static gboolean time_battle(const Bench *bench, Workload *workload,
                            const MarsWarrior *const *warriors, GError **error)
{
    g_autofree char *expected = time_engine(workload, warriors);
    gboolean ok = TRUE;
    for (guint seat = 0; ok && seat < workload->rules.warriors; seat++) {
        ok = write_load_file(bench, seat, warriors[seat], &workload->rules, error);
    }
    for (guint program = 0; ok && program < PROGRAMS; program++) {
        ok = !is_given(bench->programs[program]) ||
             time_program(bench, program, workload, expected, error);
    }
    return ok;
}

static void print_workload(const Bench *bench, const Workload *workload)
{
    printf("%-6s %9.0f %7.2f", workload->rules.name, (double)workload->instructions / 1e6,
           workload->engine_seconds * 1e9 / (double)workload->instructions);
    for (guint program = 0; program < PROGRAMS; program++) {
        if (is_given(bench->programs[program])) {
            printf(" %10.2f %6.2fx",
                   workload->seconds[program] * 1e9 / (double)workload->instructions,
                   workload->seconds[program] / workload->engine_seconds);
        }
    }
    printf("  %.12s\n", g_checksum_get_string(workload->signature));
    fflush(stdout);
}

/* Each battle's warriors are drawn at random. */
static gboolean run_arena(const Bench *bench, const BenchArena *arena, GError **error)
{
    g_autoptr(GChecksum) signature = g_checksum_new(G_CHECKSUM_SHA256);
    Workload workload = {.rounds = MAX(arena->rounds * (uint32_t)bench->percent / 100, 1),
                         .signature = signature};
    mars_rules_lookup(arena->rules, &workload.rules, NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GPtrArray) field =
        bench_warriors(arena, &workload.rules, bench->shared, bench->source, &cause);
    if (field == NULL) {
        printf("%-6s no warrior fits these rules\n", arena->rules);
        return !is_given(bench->shared) || evo_fail(error, EVO_ERROR_INPUT, "%s", cause->message);
    }
    EvoRng rng = evo_rng_new((uint64_t)bench->seed, 0);
    for (guint battle = 0; battle < BATTLES; battle++) {
        const MarsWarrior *warriors[MARS_MAX_WARRIORS] = {0};
        for (guint seat = 0; seat < workload.rules.warriors; seat++) {
            warriors[seat] = field->pdata[evo_rng_below(&rng, field->len)];
        }
        if (!time_battle(bench, &workload, warriors, error)) {
            return FALSE;
        }
    }
    print_workload(bench, &workload);
    return TRUE;
}

static void print_heading(const Bench *bench)
{
    printf("CPU nanoseconds a turn on one thread. After each program: how many times as fast the\n"
           "engine is, which plays every round. `battle` skips repeated placements.\n"
           "%-6s %9s %7s",
           "Rules", "Millions", "engine");
    for (guint program = 0; program < PROGRAMS; program++) {
        if (is_given(bench->programs[program])) {
            printf(" %10s %7s", program_names[program], "");
        }
    }
    puts("  Signature");
}

static gboolean parse(Bench *bench, int argc, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"redbreed", 0, 0, G_OPTION_ARG_FILENAME, &bench->programs[REDBREED], "The program",
         "PATH"},
        {"pmars", 0, 0, G_OPTION_ARG_FILENAME, &bench->programs[PMARS], "A peer", "PATH"},
        {"exhaust", 0, 0, G_OPTION_ARG_FILENAME, &bench->programs[EXHAUST], "A peer", "PATH"},
        {"source", 0, 0, G_OPTION_ARG_FILENAME, &bench->source, "The source tree", "DIR"},
        {"shared", 0, 0, G_OPTION_ARG_FILENAME, &bench->shared, "Holds warriors/", "DIR"},
        {"only", 0, 0, G_OPTION_ARG_STRING, &bench->only, "One arena, such as 94nop", "RULES"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &bench->seed, "Chooses the warriors (default 1)", "N"},
        {"percent", 0, 0, G_OPTION_ARG_INT, &bench->percent, "Of the usual rounds, to 100", "N"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error)) {
        return FALSE;
    }
    if (!is_given(bench->programs[REDBREED]) || !is_given(bench->source)) {
        return evo_fail(error, EVO_ERROR_USAGE, "give --redbreed and --source, or use make bench");
    }
    if (bench->percent < 1 || bench->percent > 100) {
        return evo_fail(error, EVO_ERROR_USAGE, "--percent must be from 1 to 100");
    }
    gboolean is_known = !is_given(bench->only);
    for (guint i = 0; !is_known && bench_arena(i) != NULL; i++) {
        is_known = g_str_equal(bench->only, bench_arena(i)->rules);
    }
    return is_known || evo_fail(error, EVO_ERROR_USAGE, "no arena has the rules %s", bench->only);
}

static void remove_scratch(const char *scratch)
{
    for (guint seat = 0; seat < MARS_MAX_WARRIORS; seat++) {
        g_autofree char *name = file_name(seat);
        g_autofree char *path = g_build_filename(scratch, name, NULL);
        g_unlink(path);
    }
    g_rmdir(scratch);
}

int main(int argc, char **argv)
{
    static Bench bench = {.seed = 1, .percent = 100};
    g_autoptr(GError) error = NULL;
    if (parse(&bench, argc, argv, &error)) {
        bench.scratch = g_dir_make_tmp("redbreed-bench-XXXXXX", &error);
    }
    if (error == NULL) {
        print_heading(&bench);
    }
    for (guint i = 0; error == NULL && bench_arena(i) != NULL; i++) {
        if (!is_given(bench.only) || g_str_equal(bench.only, bench_arena(i)->rules)) {
            run_arena(&bench, bench_arena(i), &error);
        }
    }
    if (error != NULL) {
        fprintf(stderr, "bench: %s\n", error->message);
        return EXIT_FAILURE;
    }
    remove_scratch(bench.scratch);
    return EXIT_SUCCESS;
}
