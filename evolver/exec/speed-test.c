#include "evolver/exec/speed-test.h"

#include <time.h>

#include "evolver/base/rng.h"
#include "mars/gpu/proof.h"

enum {
    PAIR_ROUNDS = 16,
    SHARE_ROUNDS = 2048,
    LEAST_CYCLES = 10000000,
    LEAST_LANE_ROUNDS = 8,
    LEAST_LANE_CYCLES = 64000,
};

typedef struct {
    const MarsRules *rules;
    MarsRound *rounds;
    guint count;
    double seconds;
} Share;

static double thread_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void play_share(gpointer data, G_GNUC_UNUSED gpointer unused)
{
    Share *share = data;
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(share->rules);
    const double began = thread_seconds();
    mars_simulator_play(simulator, share->rounds, share->count);
    share->seconds = thread_seconds() - began;
}

static double turns_of(const MarsRound *rounds, guint count)
{
    double turns = 0;
    for (guint i = 0; i < count; i++) {
        turns += 2.0 * rounds[i].cycles;
    }
    return turns;
}

static void play_on_processor(EvoSpeedTest *test, const MarsRules *rules)
{
    MarsRound *rounds = (MarsRound *)test->rounds->data;
    const guint count = (test->checked + SHARE_ROUNDS - 1) / SHARE_ROUNDS;
    g_autofree Share *shares = g_new(Share, count);
    GThreadPool *pool =
        g_thread_pool_new(play_share, NULL, (gint)g_get_num_processors(), FALSE, NULL);
    for (guint i = 0, first = 0; i < count; i++, first += SHARE_ROUNDS) {
        shares[i] = (Share){rules, rounds + first, MIN(test->checked - first, SHARE_ROUNDS), 0};
        g_thread_pool_push(pool, &shares[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    double seconds = 0;
    for (guint i = 0; i < count; i++) {
        seconds += shares[i].seconds;
    }
    test->speed = turns_of(rounds, test->checked) / seconds;
}

EvoSpeedTest *evo_speed_test_new(const MarsRules *rules, const GPtrArray *warriors, guint rounds,
                                 guint checked)
{
    EvoSpeedTest *test = g_new(EvoSpeedTest, 1);
    GPtrArray *programs = g_ptr_array_new_with_free_func((GDestroyNotify)mars_program_free);
    *test = (EvoSpeedTest){programs, g_array_new(FALSE, FALSE, sizeof(MarsRound)),
                           MIN(checked, rounds), 0};
    for (guint i = 0; i < warriors->len; i++) {
        if (!mars_warrior_reads_pspace(warriors->pdata[i])) {
            g_ptr_array_add(programs, mars_program_new(rules, warriors->pdata[i]));
        }
    }
    EvoRng rng = evo_rng_new(1, 0);
    MarsRound round = {0};
    for (guint i = 0; i < rounds; i++) {
        if (i % PAIR_ROUNDS == 0) {
            round.first = programs->pdata[evo_rng_below(&rng, programs->len)];
            round.second = programs->pdata[evo_rng_below(&rng, programs->len)];
        }
        round.distance = rules->min_distance + evo_rng_below(&rng, mars_rules_positions(rules));
        g_array_append_val(test->rounds, round);
    }
    play_on_processor(test, rules);
    return test;
}

void evo_speed_test_free(EvoSpeedTest *test)
{
    g_ptr_array_unref(test->programs);
    g_array_unref(test->rounds);
    g_free(test);
}

guint evo_speed_test_rounds(const MarsDevice *device)
{
    const MarsLayout *layout = mars_device_layout(device);
    const uint32_t cycles = layout->packing.rules.max_cycles;
    return MAX(layout->lanes * MAX(LEAST_LANE_ROUNDS, LEAST_LANE_CYCLES / cycles),
               LEAST_CYCLES / cycles);
}

gboolean evo_speed_test_run(const EvoSpeedTest *test, MarsDevice *device, EvoGpuSpeed *speed,
                            GError **error)
{
    const guint count = test->rounds->len;
    const MarsRound *expected = (const MarsRound *)test->rounds->data;
    g_autofree MarsRound *rounds = g_memdup2(expected, count * sizeof *rounds);
    const double before = mars_device_pace(device).seconds_so_far;
    const gint64 began = g_get_monotonic_time();
    if (!mars_device_play(device, rounds, count, error)) {
        return FALSE;
    }
    const double seconds = (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC;
    const double turns = turns_of(rounds, count);
    *speed = (EvoGpuSpeed){turns / (mars_device_pace(device).seconds_so_far - before),
                           turns / seconds, 0};
    guint differing = 0;
    for (guint i = 0; i < count; i++) {
        speed->refused += rounds[i].cycles == 0;
        differing +=
            i < test->checked && rounds[i].cycles != 0 &&
            (rounds[i].cycles != expected[i].cycles || rounds[i].outcome != expected[i].outcome);
    }
    return differing == 0 ||
           mars_fail(error, MARS_ERROR_DEVICE, "it gave a wrong result in %u of %u rounds",
                     differing, test->checked);
}
