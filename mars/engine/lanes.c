#include "mars/engine/lanes.h"

#include <stdlib.h>
#include <string.h>

/* The arithmetic would allow 32,768 of each. But in larger cores rounds are longer and more
 * regular, and the scalar loop is faster. */
enum { MAX_CORE_SIZE = 256, MAX_PROCESSES = 32768 };

struct MarsLanes {
    MarsLaneState state;
    const MarsLaneLoop *loop;
    uint32_t turns; /* in a tied round */
    MarsLaneCell idle;
    MarsLaneCell empty;
    MarsRound *rounds[MARS_LANES];
    MarsRound *waiting;
    const MarsRound *end;
    MarsSimulator *simulator;
    MarsLaneFallback fallback;
};

static gsize round_up(gsize size, gsize unit)
{
    return (size + unit - 1) / unit * unit;
}

static void *allocate(gsize size, gsize alignment)
{
    void *memory = aligned_alloc(alignment, round_up(size, alignment));
    if (memory == NULL) {
        g_error("failed to allocate %zu bytes", size);
    }
    return memory;
}

MarsLanes *mars_lanes_new(const MarsRules *rules, const MarsLaneLoop *loop)
{
    if (rules->core_size > MAX_CORE_SIZE || rules->max_processes > MAX_PROCESSES ||
        mars_rules_have_limits(rules)) {
        return NULL;
    }
    const MarsInstruction empty = mars_rules_empty_cell(rules);
    MarsLanes *lanes = allocate(sizeof *lanes, MARS_CACHE_LINE);
    *lanes = (MarsLanes){
        .loop = loop,
        .idle = mars_lane_cell_encode(&(MarsInstruction){.opcode = MARS_JMP}),
        .empty = mars_lane_cell_encode(&empty),
    };
    MarsLaneState *state = &lanes->state;
    state->core_size = rules->core_size;
    state->max_processes = rules->max_processes;
    state->keeps_immediate = mars_rules_dialect(rules) == MARS_PMARS_092;
    state->slide_at = 2 * CLAMP(rules->max_processes / 2, 256, 2048);
    /* Each turn writes two addresses at the tail, whether or not it needs them. */
    const gsize queue = (state->slide_at / 2 + rules->max_processes + 2) * sizeof(uint16_t);
    const gsize core = round_up(rules->core_size * sizeof(MarsLaneCell), MARS_CACHE_LINE);
    state->queue_offsets[0] = core;
    state->queue_offsets[1] = core + queue;
    /* An odd number of lines spreads the lanes over the cache's sets. */
    const gsize stride = round_up(core + 2 * queue, MARS_CACHE_LINE) | MARS_CACHE_LINE;
    state->arena = allocate(stride * MARS_LANES, MARS_CACHE_LINE);
    for (guint lane = 0; lane < MARS_LANES; lane++) {
        state->memory[lane] = lane * stride / sizeof(MarsLaneCell);
    }
    return lanes;
}

void mars_lanes_free(MarsLanes *lanes)
{
    if (lanes != NULL) {
        free(lanes->state.arena);
        free(lanes);
    }
}

static MarsLaneCell *core_of(const MarsLaneState *state, guint lane)
{
    return (MarsLaneCell *)state->arena + state->memory[lane];
}

static uint16_t *queue_start(const MarsLaneState *state, guint lane, guint side)
{
    return (uint16_t *)((char *)core_of(state, lane) + state->queue_offsets[side]);
}

/* The queue of the warrior whose turn comes when the clock shows `clock`. */
static uint16_t *queue_at(const MarsLaneState *state, guint lane, uint32_t clock)
{
    return queue_start(state, lane, clock % 2) + clock / 2;
}

static void start_process(MarsLaneState *state, guint lane, uint32_t clock, uint32_t address)
{
    *queue_at(state, lane, clock) = (uint16_t)address;
    state->processes[clock % 2][lane] = 1;
}

/* Keeps a lane harmlessly turning: both sides jump on the spot. */
static void park(MarsLanes *lanes, guint lane)
{
    MarsLaneState *state = &lanes->state;
    core_of(state, lane)[0] = lanes->idle;
    start_process(state, lane, state->clock, 0);
    start_process(state, lane, state->clock + 1, 0);
    state->turns_left[lane] = INT32_MAX;
}

static void load_warrior(MarsLaneState *state, guint lane, uint32_t clock,
                         const MarsProgram *program, uint32_t position)
{
    const uint32_t size = state->core_size;
    MarsLaneCell *core = core_of(state, lane);
    const uint32_t before_end = MIN(program->length, size - position);
    memcpy(core + position, program->lane_code, before_end * sizeof *core);
    if (before_end < program->length) {
        memcpy(core, program->lane_code + before_end,
               (program->length - before_end) * sizeof *core);
    }
    const uint32_t start = position + program->start;
    start_process(state, lane, clock, start < size ? start : start - size);
}

/* A core is padded to whole cache lines, and a loop over one line compiles to vector stores. */
static void clear_core(MarsLaneCell *core, uint32_t size, MarsLaneCell empty)
{
    enum { LINE = MARS_CACHE_LINE / sizeof *core };
    MarsLaneCell line[LINE];
    for (guint i = 0; i < LINE; i++) {
        line[i] = empty;
    }
    for (uint32_t i = 0; i < size; i += LINE) {
        memcpy(core + i, line, sizeof line);
    }
}

/* Puts the next waiting round in the lane, with its first warrior on the side that moves next.
 * Returns FALSE if there is none. */
static gboolean load_next(MarsLanes *lanes, guint lane)
{
    MarsLaneState *state = &lanes->state;
    while (lanes->waiting < lanes->end) {
        MarsRound *round = lanes->waiting++;
        if (round->first->reads_pspace || round->second->reads_pspace) {
            lanes->fallback(lanes->simulator, round, NULL);
            continue;
        }
        clear_core(core_of(state, lane), state->core_size, lanes->empty);
        load_warrior(state, lane, state->clock, round->first, 0);
        load_warrior(state, lane, state->clock + 1, round->second, round->distance);
        state->turns_left[lane] = lanes->turns;
        lanes->rounds[lane] = round;
        return TRUE;
    }
    return FALSE;
}

static void read_core(const MarsLaneState *state, guint lane, MarsInstruction *core)
{
    const MarsLaneCell *cells = core_of(state, lane);
    for (uint32_t i = 0, size = state->core_size; i < size; i++) {
        core[i] = mars_lane_cell_decode(cells[i]);
    }
}

static void record_ending(const MarsLanes *lanes, guint lane)
{
    MarsSimulator *simulator = lanes->simulator;
    const MarsLaneState *state = &lanes->state;
    MarsRound *round = lanes->rounds[lane];
    const uint32_t played = lanes->turns - state->turns_left[lane];
    const MarsOutcome by_death = played % 2 == 0 ? MARS_FIRST_WINS : MARS_SECOND_WINS;
    const gboolean died = state->processes[(state->clock + 1) % 2][lane] == 0;
    round->outcome = died && played <= lanes->turns ? by_death : MARS_TIE;
    round->cycles = round->outcome == MARS_TIE ? lanes->turns / 2 : (played + 1) / 2;
    if (simulator->inspector != NULL) {
        read_core(state, lane, simulator->spare_core);
        simulator->inspector(round, simulator->spare_core, simulator->inspector_data);
    }
}

/* Moves the last busy lane into this one, so that busy lanes fill as few vectors as they can. */
static void close_lane(MarsLanes *lanes, guint lane)
{
    MarsLaneState *state = &lanes->state;
    const guint last = --state->busy;
    const uint32_t spare = state->memory[lane];
    state->memory[lane] = state->memory[last];
    state->memory[last] = spare;
    state->processes[0][lane] = state->processes[0][last];
    state->processes[1][lane] = state->processes[1][last];
    state->turns_left[lane] = state->turns_left[last];
    lanes->rounds[lane] = lanes->rounds[last];
    park(lanes, last);
}

static guint turning_lanes(const MarsLanes *lanes)
{
    return round_up(lanes->state.busy, lanes->loop->width);
}

static void slide_queues(MarsLanes *lanes)
{
    MarsLaneState *state = &lanes->state;
    const guint turning = turning_lanes(lanes);
    for (guint lane = 0; lane < turning; lane++) {
        for (guint side = 0; side < 2; side++) {
            memmove(queue_start(state, lane, side), queue_at(state, lane, state->clock + side),
                    state->processes[side][lane] * sizeof(uint16_t));
        }
    }
    state->clock = 0;
}

static void hand_to_scalar(const MarsLanes *lanes, guint lane)
{
    MarsSimulator *simulator = lanes->simulator;
    const MarsLaneState *state = &lanes->state;
    MarsPausedRound paused = {.core = simulator->spare_core,
                              .turns_played = lanes->turns - state->turns_left[lane]};
    for (guint ahead = 0; ahead < 2; ahead++) {
        const guint warrior = (paused.turns_played + ahead) % 2;
        paused.processes[warrior] = queue_at(state, lane, state->clock + ahead);
        paused.counts[warrior] = state->processes[(state->clock + ahead) % 2][lane];
    }
    read_core(state, lane, simulator->spare_core);
    lanes->fallback(simulator, lanes->rounds[lane], &paused);
}

void mars_lanes_play(MarsLanes *lanes, MarsSimulator *simulator, MarsLaneFallback fallback,
                     MarsRound *rounds, gsize count)
{
    MarsLaneState *state = &lanes->state;
    lanes->simulator = simulator;
    lanes->fallback = fallback;
    lanes->turns = 2 * simulator->controls.rules.max_cycles;
    lanes->waiting = rounds;
    lanes->end = rounds + count;
    state->clock = 0;
    state->busy = 0;
    state->play_out = simulator->controls.play_out;
    while (state->busy < MARS_LANES && load_next(lanes, state->busy)) {
        state->busy++;
    }
    for (guint lane = state->busy; lane < turning_lanes(lanes); lane++) {
        park(lanes, lane);
    }
    while (state->busy >= MARS_FEWEST_LANES) {
        /* From the top, since closing a lane moves a higher one. */
        for (uint64_t ended = lanes->loop->run(state); ended != 0;) {
            const guint lane = 63 - __builtin_clzll(ended);
            ended ^= UINT64_C(1) << lane;
            record_ending(lanes, lane);
            if (!load_next(lanes, lane)) {
                close_lane(lanes, lane);
            }
        }
        if (state->clock == state->slide_at) {
            slide_queues(lanes);
            if (mars_should_stop(&simulator->controls)) {
                return;
            }
        }
    }
    for (guint lane = 0; lane < state->busy; lane++) {
        hand_to_scalar(lanes, lane);
    }
}
