/* `make bench`: times the engine and `redbreed battle` beside other simulators on the same battles.
 * They take turns pair by pair, so that a busy spell on the machine falls on all of them. */
#include <glib/gstdio.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "evolver/base/error.h"
#include "evolver/base/rng.h"
#include "evolver/collection/collection.h"
#include "mars/assembler.h"
#include "mars/engine/placement.h"

enum { REDBREED, PMARS, EXHAUST, PROGRAMS };
enum { PAIRS = 24, FIRST_POSITION_SEED = 15 };

static const char *const program_names[PROGRAMS] = {"battle", "pMARS", "exhaust-ma"};

typedef struct {
    const char *rules;
    const char *published; /* a folder under warriors/ */
    uint32_t rounds;       /* for each pair: enough that starting a program hardly counts */
} Arena;

static const Arena arenas[] = {
    {"nano", "nano", 20000},
    {"tiny", "tiny50", 2000},
    {"94nop", "train94", 250},
};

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

static double cpu_seconds(int whose)
{
    struct rusage usage;
    getrusage(whose, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

/* A listing without its title is a load file, which is all that exhaust-ma reads. */
static gboolean write_load_file(const Bench *bench, const char *name, const MarsWarrior *warrior,
                                const MarsRules *rules, GError **error)
{
    g_autofree char *listing = mars_listing(warrior, rules);
    g_autofree char *text = g_strconcat(";assert 1", strchr(listing, '\n'), NULL);
    g_autofree char *path = g_build_filename(bench->scratch, name, NULL);
    return g_file_set_contents(path, text, -1, error);
}

static gboolean time_program(const Bench *bench, guint program, Workload *workload,
                             const char *expected, GError **error)
{
    const MarsRules *rules = &workload->rules;
    g_autofree char *path = g_canonicalize_filename(bench->programs[program], NULL);
    g_autofree char *quoted = g_shell_quote(path);
    g_autofree char *length = g_strdup_printf("-l %u", rules->max_length);
    g_autofree char *line = g_strdup_printf(
        "%s %s -bk -r %u -s %u -c %u -p %u -d %u %s -F %u first.rc second.rc", quoted,
        program == REDBREED ? "battle" : "", workload->rounds, rules->core_size, rules->max_cycles,
        rules->max_processes, rules->min_distance, program == EXHAUST ? "" : length,
        rules->min_distance + FIRST_POSITION_SEED);
    g_auto(GStrv) argv = NULL;
    g_autofree char *output = NULL;
    g_autofree char *complaints = NULL;
    const double before = cpu_seconds(RUSAGE_CHILDREN);
    if (!g_shell_parse_argv(line, NULL, &argv, error) ||
        !g_spawn_sync(bench->scratch, argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, &complaints,
                      NULL, error)) {
        return FALSE;
    }
    workload->seconds[program] += cpu_seconds(RUSAGE_CHILDREN) - before;
    if (!g_str_equal(output, expected)) {
        return evo_fail(error, EVO_ERROR_INPUT, "in %s, `%s` printed\n%s%sinstead of\n%s",
                        bench->scratch, line, output, complaints, expected);
    }
    return TRUE;
}

/* Plays every round through the batch call, as `evolve` does; `battle` plays a repeated placement
 * only once. Returns what each program must print. */
static char *time_engine(Workload *workload, const MarsWarrior *first, const MarsWarrior *second)
{
    const MarsRules *rules = &workload->rules;
    const double before = cpu_seconds(RUSAGE_SELF);
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(rules);
    g_autoptr(MarsProgram) one = mars_program_new(rules, first);
    g_autoptr(MarsProgram) other = mars_program_new(rules, second);
    const MarsBattlePlan plan = {.rounds = workload->rounds, .seed = FIRST_POSITION_SEED};
    MarsPlacer placer = mars_placer_new(rules, 2, &plan, NULL);
    g_autofree MarsRound *rounds = g_new(MarsRound, plan.rounds);
    for (uint32_t i = 0; i < plan.rounds; i++) {
        uint32_t positions[2];
        const gboolean swapped = mars_placer_next(&placer, positions) != 0;
        rounds[i] =
            (MarsRound){.first = swapped ? other : one,
                        .second = swapped ? one : other,
                        .distance = swapped ? rules->core_size - positions[1] : positions[1]};
    }
    mars_simulator_play(simulator, rounds, plan.rounds);
    workload->engine_seconds += cpu_seconds(RUSAGE_SELF) - before;
    uint32_t wins = 0;
    uint32_t ties = 0;
    uint64_t turns = 0;
    for (const MarsRound *round = rounds; round < rounds + plan.rounds; round++) {
        wins += round->outcome == (round->first == one ? MARS_FIRST_WINS : MARS_SECOND_WINS);
        ties += round->outcome == MARS_TIE;
        turns += 2 * (uint64_t)round->cycles;
    }
    workload->instructions += turns;
    char *expected = g_strdup_printf("%u %u\n%u %u\n", wins, ties, plan.rounds - wins - ties, ties);
    g_autofree char *record = g_strdup_printf("%s%" PRIu64 "\n", expected, turns);
    g_checksum_update(workload->signature, (const guchar *)record, -1);
    return expected;
}

static gboolean time_pair(const Bench *bench, Workload *workload, const MarsWarrior *first,
                          const MarsWarrior *second, GError **error)
{
    const MarsRules *rules = &workload->rules;
    g_autofree char *expected = time_engine(workload, first, second);
    gboolean ok = write_load_file(bench, "first.rc", first, rules, error) &&
                  write_load_file(bench, "second.rc", second, rules, error);
    for (guint program = 0; ok && program < PROGRAMS; program++) {
        ok = !is_given(bench->programs[program]) ||
             time_program(bench, program, workload, expected, error);
    }
    return ok;
}

static void print_workload(const Bench *bench, const char *kind, const Workload *workload)
{
    printf("%-6s %-10s %9.0f %7.2f", workload->rules.name, kind,
           (double)workload->instructions / 1e6,
           workload->engine_seconds * 1e9 / (double)workload->instructions);
    for (guint program = 0; program < PROGRAMS; program++) {
        if (!is_given(bench->programs[program])) {
            continue;
        }
        printf(" %10.2f", workload->seconds[program] * 1e9 / (double)workload->instructions);
        if (program != REDBREED) {
            printf(" %5.2fx %5.2fx", workload->seconds[program] / workload->engine_seconds,
                   workload->seconds[program] / workload->seconds[REDBREED]);
        }
    }
    printf("  %.12s\n", g_checksum_get_string(workload->signature));
    fflush(stdout);
}

static GPtrArray *load(const char *path, const MarsRules *rules, GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    return evo_collection_load((const char *[]){path, NULL}, rules, "warriors", EVO_BAD_FILES_FAIL,
                               warnings, error);
}

/* Each pair is a warrior from `first_path` and one from `second_path`, drawn at random. */
static gboolean run_workload(const Bench *bench, const Arena *arena, const char *kind,
                             const char *first_path, const char *second_path, GError **error)
{
    g_autoptr(GChecksum) signature = g_checksum_new(G_CHECKSUM_SHA256);
    Workload workload = {.rounds = MAX(arena->rounds * (uint32_t)bench->percent / 100, 1),
                         .signature = signature};
    if (!mars_rules_lookup(arena->rules, &workload.rules, error)) {
        return FALSE;
    }
    g_autoptr(GPtrArray) firsts = load(first_path, &workload.rules, error);
    g_autoptr(GPtrArray) seconds = firsts ? load(second_path, &workload.rules, error) : NULL;
    if (seconds == NULL) {
        return FALSE;
    }
    EvoRng rng = evo_rng_new((uint64_t)bench->seed, 0);
    for (guint pair = 0; pair < PAIRS; pair++) {
        const MarsWarrior *first = firsts->pdata[evo_rng_below(&rng, firsts->len)];
        const MarsWarrior *second = seconds->pdata[evo_rng_below(&rng, seconds->len)];
        if (!time_pair(bench, &workload, first, second, error)) {
            return FALSE;
        }
    }
    print_workload(bench, kind, &workload);
    return TRUE;
}

static gboolean run_arena(const Bench *bench, const Arena *arena, GError **error)
{
    const gboolean published = is_given(bench->shared);
    g_autofree char *warriors =
        published ? g_build_filename(bench->shared, "warriors", arena->published, NULL)
                  : g_build_filename(bench->source, "seeds", "hills", arena->rules, NULL);
    g_autofree char *genomes =
        g_strdup_printf("%s/tests/bench/genomes/%s.red", bench->source, arena->rules);
    const char *kind = published ? "published" : "built-in";
    const gboolean all = !is_given(bench->only);
    if ((all || g_str_equal(bench->only, "warriors")) &&
        !run_workload(bench, arena, kind, warriors, warriors, error)) {
        return FALSE;
    }
    return !(all || g_str_equal(bench->only, "genomes")) ||
           run_workload(bench, arena, "genomes", genomes, warriors, error);
}

static void print_heading(const Bench *bench)
{
    printf("CPU nanoseconds an instruction on one thread. After each peer: how many times as fast\n"
           "the engine is, which plays every round, and then `battle`, which skips repeats.\n"
           "%-6s %-10s %9s %7s",
           "Rules", "Workload", "Millions", "engine");
    for (guint program = 0; program < PROGRAMS; program++) {
        if (is_given(bench->programs[program])) {
            printf(" %10s%s", program_names[program], program == REDBREED ? "" : "              ");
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
        {"only", 0, 0, G_OPTION_ARG_STRING, &bench->only, "warriors or genomes", "KIND"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &bench->seed, "Chooses the pairs (default 1)", "N"},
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
    if (is_given(bench->only) && !g_str_equal(bench->only, "warriors") &&
        !g_str_equal(bench->only, "genomes")) {
        return evo_fail(error, EVO_ERROR_USAGE, "--only takes warriors or genomes");
    }
    return TRUE;
}

static void remove_scratch(const char *scratch)
{
    g_autofree char *first = g_build_filename(scratch, "first.rc", NULL);
    g_autofree char *second = g_build_filename(scratch, "second.rc", NULL);
    g_unlink(first);
    g_unlink(second);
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
    for (guint i = 0; error == NULL && i < G_N_ELEMENTS(arenas); i++) {
        run_arena(&bench, &arenas[i], &error);
    }
    if (error != NULL) {
        fprintf(stderr, "bench: %s\n", error->message);
        return EXIT_FAILURE;
    }
    remove_scratch(bench.scratch);
    return EXIT_SUCCESS;
}
