/* Takes turns in all the lanes. Each stage of a turn (lanes-step.h) runs for all vectors before
 * the next, so that one vector's loads hide behind another's sums. */
#pragma once

#include "mars/engine/lanes-step.h"

/* The head of the queue whose turn comes at `clock`, less the lane's own offset. */
INLINE char *head_at(const MarsLaneState *state, uint32_t clock)
{
    return state->arena + state->queue_offsets[clock % 2] + clock / 2 * sizeof(uint16_t);
}

/* Apart, so that its calls and its constants cost the usual case no registers. */
static __attribute__((noinline)) TARGET void execute_unusual(Turn *turn, const Setting *setting,
                                                             guint side)
{
    execute(turn, setting, side, TRUE);
}

/* Returns whether a warrior died. */
INLINE gboolean take_turn(Turn *turns, const Turn *end, const Setting *setting, guint side,
                          char *head, const char *next_head)
{
    for (Turn *turn = turns; turn < end; turn++) {
        fetch(turn, setting);
        take_process(turn, next_head);
    }
    for (Turn *turn = turns; turn < end; turn++) {
        follow_pointers(turn, setting);
    }
    guint dead = 0;
    for (Turn *turn = turns; turn < end; turn++) {
        if (G_UNLIKELY(lanes_of(flagged(turn->running.control, MARS_LANE_UNUSUAL)) != 0)) {
            execute_unusual(turn, setting, side);
        } else {
            execute(turn, setting, side, FALSE);
        }
        dead |= lanes_of(equal(turn->processes[side], each(0)));
    }
    for (const Turn *turn = turns; turn < end; turn++) {
        store(turn, setting->arena, head);
    }
    return dead != 0;
}

/* A warrior loses at most one process a cycle. So a round is tied as soon as both have more than
 * there are cycles left. */
INLINE uint64_t settle(MarsLaneState *state, const Turn *turns, guint vectors, uint32_t elapsed)
{
    uint64_t over = 0;
    for (guint v = 0; v < vectors; v++) {
        const SignedWords left = (SignedWords)(((Words *)state->turns_left)[v] -= elapsed);
        const Words fewer = lesser_fields(turns[v].processes[0], turns[v].processes[1]);
        const Words relied_on = lesser_fields(fewer, each(state->play_out ? 1 : UINT16_MAX));
        const Mask ended = equal(fewer, each(0)) | greater(relied_on, (Words)((left + 1) >> 1));
        over |= (uint64_t)lanes_of(ended) << v * WIDTH;
    }
    return over;
}

static TARGET uint64_t run(MarsLaneState *state)
{
    const guint vectors = (state->busy + WIDTH - 1) / WIDTH;
    const Setting setting = {.arena = state->arena,
                             .sizes = each(state->core_size * BOTH_FIELDS),
                             .max_processes = each(state->max_processes),
                             .keeping_mode =
                                 each(state->keeps_immediate ? MARS_IMMEDIATE : UINT32_MAX)};
    Turn turns[MARS_LANES / WIDTH];
    uint32_t clock = state->clock;
    for (guint v = 0; v < vectors; v++) {
        turns[v].core_at = ((const Words *)state->memory)[v];
        turns[v].processes[0] = ((const Words *)state->processes[0])[v];
        turns[v].processes[1] = ((const Words *)state->processes[1])[v];
        take_process(&turns[v], head_at(state, clock));
    }
    uint64_t over = 0;
    while (over == 0 && clock < state->slide_at) {
        const uint32_t start = clock;
        const uint32_t stop = MIN(clock + (state->play_out ? 1 : MARS_LANE_LEG), state->slide_at);
        gboolean death = FALSE;
        for (char *head = head_at(state, clock); clock < stop && !death; clock++) {
            char *next_head = head_at(state, clock + 1);
            death = take_turn(turns, turns + vectors, &setting, clock % 2, head, next_head);
            head = next_head;
        }
        over = settle(state, turns, vectors, clock - start);
    }
    for (guint v = 0; v < vectors; v++) {
        ((Words *)state->processes[0])[v] = turns[v].processes[0];
        ((Words *)state->processes[1])[v] = turns[v].processes[1];
    }
    state->clock = clock;
    return over;
}
