/* Bouts give the same results with a GPU as without, even with one that goes wrong. */
#include <stdbool.h>

#include "evolver/evaluation/objectives.h"
#include "evolver/exec/thread-executor.h"
#include "mars/assembler.h"
#include "mars/gpu/gpu.h"
#include "mars/gpu/opencl.h"
#include "mars/gpu/parcel-format.h"

enum { PLANNERS = 3, BATCHES = 6, BOUTS = 24, MATCH_ROUNDS = 8 };

static const char *const SOURCES[] = {
    "spl #0, <-7\nmov 2, <-9\ndjn.f -1, {20\n",
    "mov 0, 1\n",
    "add #13, 1\nmov 2, 9\njmp -2\n",
    /* Counts the rounds in P-space, and dies in every third. */
    "ldp.ab #1, #0\nadd #1, -1\nstp.b -2, #1\nmod #3, -3\njmn 0, -4\n",
};

/* The last of them runs its fighters alone. Matches are cut in half, to carry their P-space over.
 */
typedef struct {
    EvoPlanner planner;
    EvoObjective *objective;
    const EvoObjective *field;
    guint number;
    guint batches;
    GBytes *pspaces[BOUTS];
    EvoBehaviour behaviours[BOUTS];
    GChecksum *results;
} Planner;

static void plan(EvoPlanner *planner, EvoBatch *batch)
{
    Planner *self = (Planner *)planner;
    const gboolean is_alone = self->number == PLANNERS - 1;
    batch->objective = self->objective;
    batch->round_turns = 500;
    for (guint i = 0; self->batches < BATCHES && i < BOUTS; i++) {
        *evo_batch_add(batch, 1) = (EvoBout){
            .fighter = self->field->opponents[i % self->field->size],
            .seed = self->number * BOUTS + i,
            .opponent = i / self->field->size % self->objective->size,
            .first_round = is_alone ? 0 : self->batches * MATCH_ROUNDS / 2,
            .rounds = is_alone ? 1 : MATCH_ROUNDS / 2,
            .follows = i == BOUTS - 1,
            .pspace = g_steal_pointer(&self->pspaces[i]),
            .behaviour = is_alone ? &self->behaviours[i] : NULL,
        };
    }
}

static void absorb(EvoPlanner *planner, EvoBatch *batch)
{
    Planner *self = (Planner *)planner;
    for (guint i = 0; i < BOUTS; i++) {
        EvoBout *bout = &batch->bouts[i];
        g_checksum_update(self->results, (const guchar *)&bout->tally, sizeof bout->tally);
        g_checksum_update(self->results, (const guchar *)&bout->turns, sizeof bout->turns);
        self->pspaces[i] = bout->follows ? NULL : g_steal_pointer(&bout->pspace);
    }
    g_checksum_update(self->results, (const guchar *)self->behaviours, sizeof self->behaviours);
    self->batches++;
}

static GString *printed;

static void note_print(const char *text)
{
    g_string_append(printed, text);
}

/* Returns a digest of all results, or NULL if it was stopped. */
static char *play_on(EvoExecutor *executor, const MarsRules *rules, const atomic_bool *stop)
{
    g_autoptr(GPtrArray) warriors = mars_warrior_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(SOURCES); i++) {
        g_ptr_array_add(warriors, mars_assemble(SOURCES[i], strlen(SOURCES[i]), rules, NULL, NULL));
    }
    g_autoptr(EvoObjective) field = evo_objective_new(rules, warriors, NULL, MATCH_ROUNDS);
    g_autoptr(EvoObjective) alone = evo_objective_alone(rules, 200);
    Planner planners[PLANNERS];
    EvoPlanner *list[PLANNERS];
    for (guint i = 0; i < PLANNERS; i++) {
        planners[i] = (Planner){.planner = {plan, absorb, 0},
                                .objective = i == PLANNERS - 1 ? alone : field,
                                .field = field,
                                .number = i,
                                .results = g_checksum_new(G_CHECKSUM_MD5)};
        list[i] = &planners[i].planner;
    }
    const gboolean is_done = evo_executor_run(executor, list, PLANNERS, stop);
    g_autoptr(GString) digest = g_string_new(NULL);
    for (guint i = 0; i < PLANNERS; i++) {
        g_string_append(digest, g_checksum_get_string(planners[i].results));
        g_checksum_free(planners[i].results);
        for (guint k = 0; k < BOUTS; k++) {
            g_clear_pointer(&planners[i].pspaces[k], g_bytes_unref);
        }
    }
    return is_done ? g_strdup(digest->str) : NULL;
}

typedef enum { SOUND, STOPPED, NO_MEMORY, FAILS_PROOF, VANISHES, DOES_NOTHING, MISCOUNTS } Fault;

static MarsOpenCL real;
static Fault fault;
static atomic_bool is_under_way; /* the GPU has been proved, and has played */
static atomic_bool stop;

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *status)
{
    *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return fault == NO_MEMORY ? NULL : real.CreateBuffer(context, flags, size, host, status);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    static const cl_int no_legs = 0;
    const gboolean is_begun = atomic_load(&is_under_way);
    atomic_store(&stop, fault == STOPPED && is_begun);
    return real.SetKernelArg(kernel, index, size,
                             fault == DOES_NOTHING && is_begun ? &no_legs : value);
}

static cl_int get_event(cl_event event, cl_event_info name, size_t size, void *value, size_t *used)
{
    const cl_int status = real.GetEventInfo(event, name, size, value, used);
    if (fault == VANISHES && atomic_load(&is_under_way) && *(cl_int *)value == CL_COMPLETE) {
        *(cl_int *)value = CL_OUT_OF_RESOURCES;
    }
    return status;
}

/* Makes every round that took more than a cycle seem one shorter. */
static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                          size_t size, void *data, cl_uint waits, const cl_event *list,
                          cl_event *event)
{
    const cl_int status =
        real.EnqueueReadBuffer(queue, buffer, blocks, offset, size, data, waits, list, event);
    uint32_t *words = data;
    const gboolean errs =
        fault == FAILS_PROOF || (fault == MISCOUNTS && atomic_load(&is_under_way));
    for (gsize i = 0; errs && size != sizeof(MarsBoard) && i < size / sizeof *words; i++) {
        words[i] -= words[i] >> MARS_ROUND_CYCLES > 1 ? 1 << MARS_ROUND_CYCLES : 0;
    }
    return status;
}

static void test_fault(gconstpointer data)
{
    static const char *const causes[] = {[NO_MEMORY] = "it has too little free memory",
                                         [FAILS_PROOF] = "of its self-test",
                                         [VANISHES] = "it failed to finish a launch",
                                         [DOES_NOTHING] = "it gave an impossible result",
                                         [MISCOUNTS] = "it gave a wrong result."};
    g_autoptr(GError) error = NULL;
    if (mars_gpu_list(&error) == NULL) {
        g_test_skip(error->message);
        return;
    }
    MarsRules rules;
    mars_rules_lookup("nano", &rules, NULL);
    g_autoptr(EvoExecutor) plain = evo_thread_executor_new(&rules, 1);
    g_autofree char *expected = play_on(plain, &rules, NULL);

    g_autoptr(GString) messages = printed = g_string_new(NULL);
    g_set_printerr_handler(note_print);
    fault = GPOINTER_TO_INT(data);
    real = mars_cl;
    mars_cl.CreateBuffer = create_buffer;
    mars_cl.SetKernelArg = set_argument;
    mars_cl.GetEventInfo = get_event;
    mars_cl.EnqueueReadBuffer = read_buffer;
    EvoExecutor *executor = evo_gpu_executor_new(&rules, 2, &(EvoGpuChoice){EVO_GPU_NAMED, 0});
    for (guint run = 0; run < 3; run++) {
        atomic_store(&is_under_way, run == 1);
        atomic_store(&stop, false);
        g_autofree char *results = play_on(executor, &rules, &stop);
        g_assert_cmpstr(results, ==, fault == STOPPED && run == 1 ? NULL : expected);
    }
    g_assert_cmpint(executor->is_wide, ==, causes[fault] == NULL);
    evo_executor_free(executor);
    mars_cl = real;
    g_set_printerr_handler(NULL);

    g_auto(GStrv) warnings = g_strsplit(messages->str, "warning: GPU 0", 0);
    g_assert_cmpuint(g_strv_length(warnings), ==, causes[fault] != NULL ? 2 : 1);
    g_assert_true(causes[fault] == NULL || strstr(warnings[1], causes[fault]) != NULL);
    g_assert_cmpint(strstr(messages->str, ") played ") != NULL, ==,
                    fault != NO_MEMORY && fault != FAILS_PROOF);
}

static void plan_wide(EvoPlanner *planner, EvoBatch *batch)
{
    batch->objective = ((Planner *)planner)->objective;
    batch->round_turns = 1000;
    for (guint i = 0; i < 1000; i++) {
        evo_batch_add(batch, 1)->rounds = 1;
    }
}

/* The threads have a million turns to play, so half a million each. */
static void test_device_gets_only_what_it_plays_sooner(void)
{
    MarsRules rules;
    mars_rules_lookup("nano", &rules, NULL);
    g_autoptr(EvoObjective) alone = evo_objective_alone(&rules, 500);
    Planner planner = {.planner = {plan_wide, absorb, 0}, .objective = alone};
    const EvoCapacity capacity = evo_capacity_of_threads(2);
    g_autoptr(EvoScheduler) scheduler =
        evo_scheduler_new((EvoPlanner *[]){&planner.planner}, 1, &capacity, &stop);
    EvoJob job;
    g_assert_true(evo_scheduler_take(scheduler, &job));
    evo_job_do(&job, NULL, &stop);
    evo_scheduler_finish(scheduler, &job);
    EvoOrder order = {{.per_launch = 100000, .per_turn = 800}, alone->kind, 5000, 5000};
    g_assert_false(evo_scheduler_take_wide(scheduler, &order, &job));
    order.appetite.per_turn = 100;
    g_assert_true(evo_scheduler_take_wide(scheduler, &order, &job));
    g_assert_cmpuint(job.count, ==, 700);
    g_assert_false(evo_scheduler_take_wide(scheduler, &order, &job));
}

int main(int argc, char **argv)
{
    static const char *const names[] = {"is-sound",        "is-stopped", "lacks-memory",
                                        "fails-its-proof", "vanishes",   "does-nothing",
                                        "miscounts"};
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strconcat("/feeder/gpu-", names[i], NULL);
        g_test_add_data_func(path, GINT_TO_POINTER(i), test_fault);
    }
    g_test_add_func("/feeder/device-gets-only-what-it-plays-sooner",
                    test_device_gets_only_what_it_plays_sooner);
    return g_test_run();
}
