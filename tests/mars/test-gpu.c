/* Holds the census and the GPU's kernel to the reference. */
#include "evolver/base/rng.h"
#include "mars/engine/census.h"
#include "mars/gpu/proof.h"
#include "mars/reference.h"

enum { FORMS = MARS_OPCODE_COUNT * MARS_MODIFIER_COUNT * MARS_MODE_COUNT * MARS_MODE_COUNT };

typedef struct {
    const char *layout; /* NULL for runs alone */
    uint32_t core_size;
    uint32_t max_processes;
    uint32_t read_limit;
    uint32_t write_limit;
    MarsDialect dialect;
    MarsOpcode filling;
    guint trials;
} Case;

/* Small cores, so that operands often meet. Each case costs a compilation. */
static const Case cases[] = {
    {"local", 11, 3, 0, 0, MARS_PMARS_092, MARS_DAT, 2 * FORMS},
    {"local", 300, 40, 0, 0, MARS_PMARS_094, MARS_DJN, FORMS},
    {"narrow", 12, 1, 6, 4, MARS_PMARS_094, MARS_LDP, FORMS},
    {"wide", 65536, 100, 0, 0, MARS_PMARS_092, MARS_DAT, 60},
    {NULL, 13, 5, 0, 0, MARS_PMARS_092, MARS_DAT, FORMS},
};

static MarsRules rules_of(const Case *each)
{
    return (MarsRules){
        .core_size = each->core_size,
        .max_cycles = 200,
        .max_processes = each->max_processes,
        .max_length = 5,
        .min_distance = 5,
        .pspace_size = 3,
        .warriors = 2,
        .read_limit = each->read_limit,
        .write_limit = each->write_limit,
        .dialect = each->dialect,
        .has_empty_cell = each->filling != MARS_DAT,
        .empty_cell = {each->filling, MARS_MOD_F, MARS_B_DECREMENT, MARS_DIRECT, 1, 2}};
}

static void test_kernel(G_GNUC_UNUSED gconstpointer data)
{
    g_autoptr(GError) error = NULL;
    const GArray *gpus = mars_gpu_list(&error);
    if (gpus == NULL) {
        g_test_skip(error->message);
        return;
    }
#ifdef HAVE_OPENCL
    const Case *each = data;
    const MarsRules rules = rules_of(each);
    g_autoptr(MarsDevice) device = mars_device_new(&g_array_index(gpus, MarsGpu, 0), &rules,
                                                   each->layout == NULL, each->layout, &error);
    g_assert_no_error(error);
    mars_device_prove(device, each->trials, &error);
    g_assert_no_error(error);
#endif
}

/* Takes a census from the reference's events. */
typedef struct {
    const MarsRules *rules;
    MarsCensus census;
    guint samples;
    uint32_t cycle;
    uint32_t executions[MARS_OPCODE_COUNT];
    uint32_t self_hits;
    struct {
        gboolean is_read;
        gboolean is_written;
        uint32_t executed_as; /* 1 + the opcode */
    } cells[];
} Observer;

static void take_sample(Observer *observer, const MarsEvent *event)
{
    uint32_t *counts = observer->census.counts[observer->samples++];
    counts[MARS_CENSUS_PROCESSES] = event->processes;
    counts[MARS_CENSUS_DATS_EXECUTED] = observer->executions[MARS_DAT];
    counts[MARS_CENSUS_SPLS_EXECUTED] = observer->executions[MARS_SPL];
    counts[MARS_CENSUS_MOVS_EXECUTED] = observer->executions[MARS_MOV];
    counts[MARS_CENSUS_SELF_HITS] = observer->self_hits;
    uint64_t squares = 0;
    for (uint64_t i = 0, gap = 0; i < observer->rules->core_size; i++) {
        const gboolean is_written = observer->cells[i].is_written;
        counts[MARS_CENSUS_CELLS_EXECUTED] += observer->cells[i].executed_as != 0;
        counts[MARS_CENSUS_CELLS_WRITTEN] += is_written;
        counts[MARS_CENSUS_CELLS_READ] += observer->cells[i].is_read;
        counts[MARS_CENSUS_BOMBS_LYING] += is_written && event->core[i].opcode == MARS_DAT;
        /* A gap's square grows by 2n + 1 when its length grows from n to n + 1. */
        squares += is_written ? 0 : 2 * gap + 1;
        gap = is_written ? 0 : gap + 1;
    }
    counts[MARS_CENSUS_GAPS] = (uint32_t)squares;
    counts[MARS_CENSUS_GAPS_HIGH] = (uint32_t)(squares >> 32);
}

static void observe(const MarsEvent *event, gpointer data)
{
    static const uint32_t divisors[MARS_CENSUS_SAMPLES] = {64, 16, 4, 1};
    Observer *observer = data;
    observer->cells[event->address].is_written |= event->kind == MARS_EVENT_WRITE;
    observer->cells[event->address].is_read |= event->kind == MARS_EVENT_READ;
    if (event->kind == MARS_EVENT_EXECUTE) {
        const uint32_t opcode = event->core[event->address].opcode;
        uint32_t *executed_as = &observer->cells[event->address].executed_as;
        observer->cycle = event->cycle;
        observer->executions[opcode]++;
        observer->self_hits += *executed_as != 0 && *executed_as != opcode + 1;
        *executed_as = opcode + 1;
        while (observer->samples < MARS_CENSUS_SAMPLES &&
               event->cycle >= observer->rules->max_cycles / divisors[observer->samples]) {
            take_sample(observer, event);
        }
    }
}

/* Returns whether the random warrior survived. */
static gboolean check_census(const MarsRules *rules, EvoRng *rng)
{
    MarsInstruction code[5];
    for (guint i = 0; i < G_N_ELEMENTS(code); i++) {
        code[i].opcode = i == 0 ? MARS_SPL : evo_rng_below(rng, MARS_OPCODE_COUNT);
        code[i].modifier = evo_rng_below(rng, MARS_MODIFIER_COUNT);
        code[i].a_mode = evo_rng_below(rng, MARS_MODE_COUNT);
        code[i].b_mode = evo_rng_below(rng, MARS_MODE_COUNT);
        code[i].a = mars_field_wrap(evo_rng_between(rng, -3, 3), rules->core_size);
        code[i].b = mars_field_wrap(evo_rng_between(rng, -3, 3), rules->core_size);
    }
    g_autoptr(MarsWarrior) warrior = mars_warrior_new(code, G_N_ELEMENTS(code), 0);
    g_autofree Observer *observer =
        g_malloc0(sizeof *observer + rules->core_size * sizeof *observer->cells);
    observer->rules = rules;
    mars_reference_watch(rules, (const MarsWarrior *[]){warrior}, (uint32_t[]){0}, 1, observe,
                         observer, NULL);
    g_autoptr(MarsProgram) program = mars_program_new(rules, warrior);
    MarsCensus census;
    g_assert_cmpuint(mars_census_take(rules, program, &census), ==, observer->cycle);
    g_assert_cmpmem(&census, sizeof census, &observer->census, sizeof census);
    return observer->samples == MARS_CENSUS_SAMPLES;
}

static void test_census(void)
{
    EvoRng rng = evo_rng_new(1, 0);
    for (const Case *each = cases; each < cases + G_N_ELEMENTS(cases); each++) {
        MarsRules rules = rules_of(each);
        rules.core_size += rules.core_size > 1000 ? 5000 : 0; /* past what a GPU takes */
        guint survivors = 0;
        for (guint i = 0; i < each->trials / 3; i++) {
            rules.max_cycles = 1 + evo_rng_below(&rng, 200);
            survivors += check_census(&rules, &rng);
        }
        g_assert_cmpuint(survivors, >, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/census/equals-the-reference", test_census);
    for (const Case *each = cases; each < cases + G_N_ELEMENTS(cases); each++) {
        g_autofree char *name = g_strdup_printf(
            "/kernel/%s-%u", each->layout != NULL ? each->layout : "alone", each->core_size);
        g_test_add_data_func(name, each, test_kernel);
    }
    return g_test_run();
}
