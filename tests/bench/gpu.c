/* `make bench` and `make bench-gpu`: times each OpenCL device on the arenas' pairs, and holds its
 * results to the processor's. */
#include <stdio.h>
#include <stdlib.h>

#include "evolver/exec/speed-test.h"
#include "mars/gpu/proof.h"
#include "tests/bench/workloads.h"

/* Rounds of fewer cycles than this are played more often, so that the device has work to do. */
enum { LEAST_CYCLES = 8000, CHECKED_CYCLES = 200000000 };

typedef struct {
    char *source;
    char *shared;
    char *only;
    char *layouts;
    int rounds;
    int device;
} Bench;

/* Returns FALSE if the device went wrong. A layout that the rules do not fit is no fault. */
static gboolean print_row(const Bench *bench, guint number, const MarsRules *rules,
                          const GPtrArray *field, const char *wish, EvoSpeedTest **test)
{
    const MarsGpu *gpu = &g_array_index(mars_gpu_list(NULL), MarsGpu, number);
    g_autoptr(GError) error = NULL;
    MarsLayout layout;
    if (!mars_layout_choose(gpu, rules, FALSE, wish, &layout, &error)) {
        printf("%-6s %3u  %s\n", rules->name, number, error->message);
        return TRUE;
    }
    printf("%-6s %3u %7s:%-4u", rules->name, number, layout.name, layout.lanes / gpu->units);
    g_autoptr(MarsDevice) device = mars_device_new(gpu, rules, FALSE, wish, &error);
    const gboolean is_proved =
        device != NULL && mars_device_prove(device, MARS_PROOF_TRIALS, &error);
    if (is_proved && *test == NULL) {
        const guint rounds = bench->rounds > 0
                                 ? bench->rounds * MAX(LEAST_CYCLES / rules->max_cycles, 1)
                                 : evo_speed_test_rounds(device);
        *test = evo_speed_test_new(rules, field, rounds,
                                   bench->rounds > 0 ? rounds : CHECKED_CYCLES / rules->max_cycles);
    }
    EvoGpuSpeed speed;
    if (!is_proved || !evo_speed_test_run(*test, device, &speed, &error)) {
        printf(" FAILED: %s\n", error->message);
        return FALSE;
    }
    printf(" %9.0f %9.0f %9.0f %7.2fx %9u %9u %8u\n", speed.kernel / 1e6, speed.overall / 1e6,
           (*test)->speed / 1e6, speed.kernel / (*test)->speed, (*test)->rounds->len,
           (*test)->checked, speed.refused);
    fflush(stdout);
    return TRUE;
}

static gboolean run_arena(const Bench *bench, const BenchArena *arena, guint number)
{
    MarsRules rules;
    mars_rules_lookup(arena->rules, &rules, NULL);
    if (rules.warriors > 2 || (bench->only != NULL && !g_str_equal(bench->only, arena->rules))) {
        return TRUE;
    }
    g_autoptr(GPtrArray) field = bench_warriors(arena, &rules, bench->shared, bench->source, NULL);
    if (field == NULL) {
        printf("%-6s no warrior fits these rules\n", arena->rules);
        return TRUE;
    }
    g_autoptr(EvoSpeedTest) test = NULL;
    g_auto(GStrv) wishes = g_strsplit(bench->layouts != NULL ? bench->layouts : "", ",", 0);
    gboolean is_right = *wishes != NULL || print_row(bench, number, &rules, field, NULL, &test);
    for (GStrv wish = wishes; *wish != NULL; wish++) {
        is_right &= print_row(bench, number, &rules, field, *wish, &test);
    }
    return is_right;
}

int main(int argc, char **argv)
{
    static Bench bench = {.device = -1};
    const GOptionEntry entries[] = {
        {"source", 0, 0, G_OPTION_ARG_FILENAME, &bench.source, "The source tree", "DIR"},
        {"shared", 0, 0, G_OPTION_ARG_FILENAME, &bench.shared, "Holds warriors/", "DIR"},
        {"only", 0, 0, G_OPTION_ARG_STRING, &bench.only, "One arena, such as 94nop", "RULES"},
        {"layouts", 0, 0, G_OPTION_ARG_STRING, &bench.layouts, "Such as local,wide,wide:256",
         "LIST"},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &bench.rounds, "Play so many, and check them all", "N"},
        {"gpu", 0, 0, G_OPTION_ARG_INT, &bench.device, "One device (default: every real GPU)", "N"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error) || bench.source == NULL) {
        fprintf(stderr, "bench: %s\n",
                error != NULL ? error->message : "give --source, or use make bench-gpu");
        return EXIT_FAILURE;
    }
    const GArray *gpus = mars_gpu_list(&error);
    gboolean is_right = TRUE;
    guint measured = 0;
    for (guint number = 0; gpus != NULL && number < gpus->len; number++) {
        const MarsGpu *gpu = &g_array_index(gpus, MarsGpu, number);
        if (bench.device >= 0 ? (guint)bench.device != number : gpu->is_processor) {
            continue;
        }
        printf("\nMillions of turns a second on %s\n%-6s %3s %12s %9s %9s %9s %8s %9s %9s %8s\n",
               gpu->name, "Rules", "GPU", "Layout:lanes", "kernel", "overall", "1 thread", "",
               "Rounds", "Checked", "Refused");
        for (guint i = 0; bench_arena(i) != NULL; i++) {
            is_right &= run_arena(&bench, bench_arena(i), number);
        }
        measured++;
    }
    if (measured == 0) {
        printf("No GPU was measured: %s.\n",
               gpus == NULL ? error->message : "--gpu N names one that 'redbreed devices' lists");
    }
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
