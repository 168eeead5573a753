#include "mars/simulator.h"

#include "mars/engine/engine.h"
#include "mars/engine/lanes.h"

MarsProgram *mars_program_new(const MarsRules *rules, const MarsWarrior *warrior)
{
    const uint32_t length = warrior->length;
    MarsProgram *program =
        g_malloc(sizeof *program + length * (sizeof(MarsLaneCell) + sizeof(MarsInstruction)));
    *program = (MarsProgram){
        .length = length,
        .start = warrior->start % rules->core_size,
        .reads_pspace =
            mars_warrior_reads_pspace(warrior) || mars_rules_empty_cell(rules).opcode == MARS_LDP,
        .pin = {warrior->has_pin, warrior->pin},
        .code = (MarsInstruction *)(program->lane_code + length),
    };
    for (uint32_t i = 0; i < length; i++) {
        program->lane_code[i] = mars_lane_cell_encode(&warrior->code[i]);
        program->code[i] = warrior->code[i];
    }
    return program;
}

void mars_program_free(MarsProgram *program)
{
    g_free(program);
}

const char *mars_variant_name(MarsVariant variant)
{
    static const char *const names[MARS_VARIANT_COUNT] = {"scalar", "avx2", "avx512"};
    return names[variant];
}

/* NULL for the scalar variant, and for one that this processor cannot run. */
static const MarsLaneLoop *loop_of(G_GNUC_UNUSED MarsVariant variant)
{
#ifdef MARS_HAVE_LANES
    if (variant == MARS_VARIANT_AVX2 && __builtin_cpu_supports("avx2")) {
        return &mars_lane_loop_avx2;
    }
    if (variant == MARS_VARIANT_AVX512 && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
        return &mars_lane_loop_avx512;
    }
#endif
    return NULL;
}

gboolean mars_variant_available(MarsVariant variant)
{
    return variant == MARS_VARIANT_SCALAR || loop_of(variant) != NULL;
}

static void make_room_for_pspaces(MarsSimulator *simulator, guint count)
{
    if (count > simulator->pspace_capacity) {
        simulator->pspace_capacity = count;
        simulator->pspace_cells = g_renew(uint32_t, simulator->pspace_cells,
                                          (gsize)count * simulator->controls.rules.pspace_size);
    }
}

MarsSimulator *mars_simulator_new_variant(const MarsRules *rules, MarsVariant variant)
{
    g_assert(mars_variant_available(variant));
    const MarsLaneLoop *loop = loop_of(variant);
    MarsSimulator *simulator = g_new0(MarsSimulator, 1);
    simulator->controls.rules = *rules;
    simulator->scalar = mars_scalar_new(&simulator->controls);
    simulator->lanes = loop != NULL ? mars_lanes_new(rules, loop) : NULL;
    simulator->spare_core = g_new(MarsInstruction, rules->core_size);
    simulator->batch = g_new(MarsRound, MARS_BATTLE_BATCH);
    simulator->deck = g_new(uint32_t, (gsize)2 * rules->core_size);
    simulator->draws = g_new(uint32_t, (gsize)2 * rules->core_size);
    make_room_for_pspaces(simulator, MAX(rules->warriors, 2));
    return simulator;
}

MarsSimulator *mars_simulator_new(const MarsRules *rules)
{
    /* The variants give the same results; a name here only rules out those after it. */
    const char *ceiling = g_getenv("REDBREED_ENGINE");
    MarsVariant best = MARS_VARIANT_SCALAR;
    for (MarsVariant variant = best; variant < MARS_VARIANT_COUNT; variant++) {
        if (mars_variant_available(variant)) {
            best = variant;
        }
        if (g_strcmp0(ceiling, mars_variant_name(variant)) == 0) {
            break;
        }
    }
    return mars_simulator_new_variant(rules, best);
}

void mars_simulator_free(MarsSimulator *simulator)
{
    if (simulator != NULL) {
        mars_scalar_free(simulator->scalar);
        mars_lanes_free(simulator->lanes);
        g_free(simulator->deck);
        g_free(simulator->draws);
        g_free(simulator->batch);
        g_free(simulator->pspace_cells);
        g_free(simulator->spare_core);
        g_free(simulator);
    }
}

void mars_simulator_inspect(MarsSimulator *simulator, MarsInspector inspector, gpointer data)
{
    simulator->inspector = inspector;
    simulator->inspector_data = data;
    simulator->controls.play_out = inspector != NULL;
}

void mars_simulator_set_max_cycles(MarsSimulator *simulator, uint32_t max_cycles)
{
    simulator->controls.rules.max_cycles = max_cycles;
}

void mars_simulator_set_stop_test(MarsSimulator *simulator, MarsStopTest should_stop,
                                  gconstpointer data)
{
    simulator->controls.should_stop = should_stop;
    simulator->controls.stop_data = data;
}

MarsPspace *mars_simulator_renew_pspaces(MarsSimulator *simulator,
                                         const MarsProgram *const *programs, guint count)
{
    make_room_for_pspaces(simulator, count);
    MarsPin pins[MARS_MAX_WARRIORS];
    for (guint i = 0; i < count; i++) {
        pins[i] = programs[i]->pin;
    }
    mars_pspace_assign(&simulator->controls.rules, pins, count, simulator->pspace_cells,
                       simulator->pspaces);
    return simulator->pspaces;
}

static void record_ending(MarsSimulator *simulator, MarsRound *round, MarsEnding ending)
{
    G_STATIC_ASSERT(MARS_FIRST_WINS == 0 && MARS_SECOND_WINS == 1 && MARS_TIE == 2);
    round->outcome = (MarsOutcome)(ending.alive - 1);
    round->cycles = ending.cycles;
    if (simulator->inspector != NULL) {
        mars_scalar_read(simulator->scalar, 0, simulator->spare_core,
                         simulator->controls.rules.core_size);
        simulator->inspector(round, simulator->spare_core, simulator->inspector_data);
    }
}

static void play_scalar(MarsSimulator *simulator, MarsRound *round, const MarsPausedRound *paused)
{
    if (paused != NULL) {
        record_ending(simulator, round, mars_scalar_resume(simulator->scalar, paused));
        return;
    }
    const MarsProgram *programs[] = {round->first, round->second};
    MarsPspace *pspaces = mars_simulator_renew_pspaces(simulator, programs, 2);
    const MarsEntrant entrants[] = {{round->first, 0, &pspaces[0]},
                                    {round->second, round->distance, &pspaces[1]}};
    mars_scalar_load(simulator->scalar, entrants, 2);
    record_ending(simulator, round, mars_scalar_play(simulator->scalar));
}

void mars_simulator_play(MarsSimulator *simulator, MarsRound *rounds, gsize count)
{
    if (simulator->lanes != NULL && count >= MARS_FEWEST_LANES) {
        mars_lanes_play(simulator->lanes, simulator, play_scalar, rounds, count);
        return;
    }
    for (gsize i = 0; i < count; i++) {
        play_scalar(simulator, &rounds[i], NULL);
    }
}
