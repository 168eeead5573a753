/* How well a default search would use a large machine, from the measured size of every job.
 * Usage: scaling RULES GENERATIONS THREADS [HILL] [NAME=VALUE...]
 *        scaling RUN GENERATIONS THREADS [MINUTES]
 * The second goes on from the run, and leaves it as it is. With MINUTES, the run counts as having
 * had all those threads for that long. */
#include <stdio.h>

#include "evolver/base/record.h"
#include "evolver/run/inputs.h"
#include "evolver/run/run.h"
#include "evolver/search/checkpoint.h"
#include "evolver/search/scheduler.h"
#include "evolver/search/search.h"
#include "evolver/storage/archive.h"
#include "tests/support/virtual-executor.h"

/* What one thread plays in a minute, near enough. */
static const double MINUTE_TURNS = 2e10;

/* One copy of the search, on its own virtual machine. */
typedef struct {
    EvoSearch *search;
    EvoExecutor *executor;
    VirtualTimes times;
    double serial; /* seconds outside the executor, in which one thread works */
} Machine;

static void step(Machine *machine)
{
    const double before = virtual_clock() - machine->times.inside;
    evo_search_step(machine->search, machine->executor, NULL);
    machine->serial += virtual_clock() - machine->times.inside - before;
}

static void print_row(uint64_t generation, const Machine *one, const Machine *many)
{
    const double capacity = many->executor->threads * (many->times.elapsed + many->serial);
    printf("%10" G_GUINT64_FORMAT " %9.1f%% %9.1f%% %9.0f %9.2f  %s\n", generation,
           100 * (many->times.busy + many->serial) / capacity,
           100 * (one->times.busy + one->serial) / capacity,
           1e6 * many->times.busy / (double)many->times.jobs, 1e3 * many->serial,
           evo_search_islands(many->search));
}

static EvoProblem *read_problem(int argc, char **argv, GError **error)
{
    MarsRules rules;
    g_autoptr(EvoSettings) settings = evo_settings_new();
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    settings->seed = 1;
    for (int i = 4; i < argc; i++) {
        g_auto(GStrv) sides = g_strsplit(argv[i], "=", 2);
        const EvoSetting *setting = sides[0] != NULL ? evo_setting_find(sides[0]) : NULL;
        if (setting == NULL || sides[1] == NULL) {
            evo_settings_set_paths(settings, evo_setting_find("hill"),
                                   (const char *[]){argv[i], NULL});
        } else if (!evo_settings_set(settings, setting, sides[1], error)) {
            return NULL;
        }
    }
    return mars_rules_lookup(argv[1], &rules, error)
               ? evo_inputs_read(settings, &rules, NULL, NULL, warnings, error)
               : NULL;
}

typedef struct {
    double work;  /* the factor on all work that is on record */
    double steps; /* and on the lines' steps, and what they have saved for those */
} Ageing;

/* The reference is a full one. */
static GVariant *aged(GVariant *value, const Ageing *ageing) // NOLINT(misc-no-recursion)
{
    if (!g_variant_is_container(value)) {
        return g_variant_ref(value);
    }
    const char *name = "";
    g_autoptr(GVariant) field = NULL;
    if (g_variant_is_of_type(value, G_VARIANT_TYPE("{sv}"))) {
        g_variant_get(value, "{&sv}", &name, &field);
    }
    const gboolean is_step = g_str_equal(name, "scale") || g_str_equal(name, "credit");
    if ((is_step || g_str_has_suffix(name, "work")) &&
        g_variant_is_of_type(field, G_VARIANT_TYPE_DOUBLE)) {
        const double factor = is_step ? ageing->steps : ageing->work;
        return g_variant_ref_sink(g_variant_new(
            "{sv}", name, g_variant_new_double(factor * g_variant_get_double(field))));
    }
    GVariantBuilder parts;
    g_variant_builder_init(&parts, g_variant_get_type(value));
    for (gsize i = 0; i < g_variant_n_children(value); i++) {
        g_autoptr(GVariant) child = g_variant_get_child_value(value, i);
        g_autoptr(GVariant) older = aged(child, ageing);
        g_variant_builder_add_value(&parts, older);
    }
    return g_variant_ref_sink(g_variant_builder_end(&parts));
}

/* The schedule follows the work that is on record, so a short run can stand in for a long one. */
static void age(GBytes **checkpoint, const EvoProblem *problem, double turns)
{
    g_autoptr(GBytes) young = *checkpoint;
    g_autoptr(GVariant) record = evo_checkpoint_unpack(young, NULL);
    g_autoptr(GVariant) population = evo_record_get(record, "population", EVO_RECORD_TYPE);
    double work = turns;
    g_variant_lookup(population, "work", "d", &work);
    const Ageing ageing = {turns / work, evo_most_step_turns(problem, turns) /
                                             evo_most_step_turns(problem, work)};
    g_autoptr(GVariant) older = aged(record, &ageing);
    *checkpoint = evo_checkpoint_pack(older);
}

int main(int argc, char **argv)
{
    enum { ROWS = 5, MOST = 100000 };
    g_autoptr(GError) error = NULL;
    guint64 generations = 0;
    guint64 threads = 0;
    if (argc < 4 || !g_ascii_string_to_unsigned(argv[2], 10, 1, MOST, &generations, NULL) ||
        !g_ascii_string_to_unsigned(argv[3], 10, 1, MOST, &threads, NULL)) {
        fputs("Usage: scaling RULES GENERATIONS THREADS [HILL] [NAME=VALUE...]\n"
              "       scaling RUN GENERATIONS THREADS [MINUTES]\n",
              stderr);
        return 2;
    }
    const gboolean resumes = g_file_test(argv[1], G_FILE_TEST_IS_DIR);
    g_autoptr(EvoArchive) run = resumes ? evo_archive_open(argv[1], &error) : NULL;
    g_autoptr(EvoProblem) fresh = resumes ? NULL : read_problem(argc, argv, &error);
    g_autoptr(GBytes) checkpoint = NULL;
    const EvoProblem *problem = run != NULL ? evo_archive_state(run)->problem : fresh;
    if (problem == NULL || (run != NULL && !evo_archive_checkpoint(run, &checkpoint, &error))) {
        fprintf(stderr, "scaling: %s\n", error->message);
        return 1;
    }
    if (resumes && argc > 4) {
        age(&checkpoint, problem, g_ascii_strtod(argv[4], NULL) * (double)threads * MINUTE_TURNS);
    }
    /* The two take turns, so that a drift in the processor's speed affects both alike. */
    Machine machines[2] = {0};
    for (guint i = 0; i < 2; i++) {
        machines[i].search = evo_search_new(problem, evo_strategy_for(problem), checkpoint, &error);
        g_assert_no_error(error);
        machines[i].executor =
            virtual_executor_new(&problem->rules, i == 0 ? 1 : threads, &machines[i].times);
    }
    puts("Since the start: the share of time that threads are busy, and the speed-up over one\n"
         "thread divided by the threads, which also counts that small jobs run slower.\n"
         "generation       busy efficiency  job (us) serial (ms) work");
    for (guint64 generation = 1; generation <= generations; generation++) {
        step(&machines[0]);
        step(&machines[1]);
        if (generation * ROWS / generations != (generation - 1) * ROWS / generations) {
            print_row(generation, &machines[0], &machines[1]);
        }
    }
    g_autoptr(GBytes) one = evo_search_checkpoint(machines[0].search);
    g_autoptr(GBytes) many = evo_search_checkpoint(machines[1].search);
    for (guint i = 0; i < 2; i++) {
        evo_executor_free(machines[i].executor);
        evo_search_free(machines[i].search);
    }
    puts(g_bytes_equal(one, many) ? "Both searches are in the same state." : "THE SEARCHES DIFFER");
    return !g_bytes_equal(one, many);
}
