#include "mars/engine/scalar.h"

#include <string.h>

#include "mars/engine/program.h"
#include "mars/engine/scalar-state.h"

/* A round is played in legs, and after each the queue slides back to its start. A leg is as long
 * as the queue, which keeps sliding cheap, and a short queue in few cache lines. */
enum { SHORTEST_LEG = 1024, SHORTEST_LAST_LEG = 64, CELLS_CLEARED_AT_ONCE = 512 };

struct MarsScalar {
    const MarsControls *controls;
    const MarsRules *rules; /* those of the controls */
    const MarsScalarLoop *loop;
    const MarsScalarLoop *duel_loop; /* runs two players on the cells of `loop` */
    char *cells;                     /* the core, then the two cells beyond it */
    char *empty_cells;
    guint capacity; /* players that the queue has room for */
    int32_t *queue;
    MarsPlayer players[MARS_MAX_WARRIORS];
    guint entrants; /* in the round that has been loaded */
};

static void *cell_at(const MarsScalar *scalar, uint32_t position)
{
    return scalar->cells + position * scalar->loop->cell_size;
}

static void make_room(MarsScalar *scalar, guint players)
{
    if (players > scalar->capacity) {
        /* An SPL at the limit writes a process past the longest span, and drops it. */
        const gsize longest = (gsize)players * (scalar->rules->max_processes + 1);
        scalar->capacity = players;
        scalar->queue = g_renew(int32_t, scalar->queue, MAX(longest, SHORTEST_LEG) + longest + 1);
    }
}

static const MarsScalarLoop *loop_for(const MarsRules *rules)
{
    if (mars_rules_have_limits(rules)) {
        return &mars_scalar_loop_limited;
    }
    return rules->core_size <= MARS_NARROW_MAX_CORE_SIZE ? &mars_scalar_loop_melee
                                                         : &mars_scalar_loop_wide;
}

MarsScalar *mars_scalar_new(const MarsControls *controls)
{
    const MarsRules *rules = &controls->rules;
    const MarsScalarLoop *loop = loop_for(rules);
    const MarsInstruction empty = mars_rules_empty_cell(rules);
    MarsScalar *scalar = g_new0(MarsScalar, 1);
    scalar->controls = controls;
    scalar->rules = rules;
    scalar->loop = loop;
    scalar->duel_loop = loop == &mars_scalar_loop_melee ? &mars_scalar_loop_duel : loop;
    scalar->cells = g_malloc_n(rules->core_size + MARS_CELLS_BEYOND, loop->cell_size);
    scalar->empty_cells = g_malloc_n(CELLS_CLEARED_AT_ONCE, loop->cell_size);
    for (guint i = 0; i < CELLS_CLEARED_AT_ONCE; i++) {
        loop->write(scalar->empty_cells + i * loop->cell_size, &empty, 1);
    }
    loop->write_beyond(cell_at(scalar, rules->core_size));
    make_room(scalar, MAX(rules->warriors, 2));
    return scalar;
}

void mars_scalar_free(MarsScalar *scalar)
{
    g_free(scalar->cells);
    g_free(scalar->empty_cells);
    g_free(scalar->queue);
    g_free(scalar);
}

void mars_scalar_read(const MarsScalar *scalar, uint32_t position, MarsInstruction *cells,
                      uint32_t count)
{
    scalar->loop->read(cell_at(scalar, position), cells, count);
}

void mars_scalar_write(MarsScalar *scalar, uint32_t position, const MarsInstruction *cells,
                       uint32_t count)
{
    const uint32_t before_end = MIN(count, scalar->rules->core_size - position);
    scalar->loop->write(cell_at(scalar, position), cells, before_end);
    scalar->loop->write(scalar->cells, cells + before_end, count - before_end);
}

/* A round under way. Its turns are counted as if it had always had the players that now live. */
typedef struct {
    MarsScalarState state;
    uint64_t played;
    uint64_t turns; /* until it is a tie */
    uint64_t alive; /* as in MarsEnding */
} Round;

static void seat_players(Round *round, guint count, const MarsRules *rules)
{
    MarsScalarState *state = &round->state;
    state->count = count;
    state->max_span = (intptr_t)count * rules->max_processes;
    for (guint i = 0; i < count; i++) {
        state->players[i].next = &state->players[i + 1 < count ? i + 1 : 0];
    }
}

/* Takes the player that has just died out of the order and out of the queue, so that the rest of a
 * melee spends no time on it. `longest` is at least every span. */
static void remove_player(Round *round, guint dead, gsize longest, const MarsRules *rules)
{
    MarsScalarState *state = &round->state;
    const guint count = (guint)state->count;
    for (gsize process = 1; process < longest / count; process++) {
        memmove(state->head + process * (count - 1), state->head + process * count,
                (count - 1) * sizeof *state->head);
    }
    for (guint i = 0; i + 1 < count; i++) {
        state->players[i] = state->players[i + (i >= dead)];
        state->players[i].span -= state->players[i].span / count;
    }
    seat_players(round, count - 1, rules);
    /* The dead player's turns go, and as in pMARS one more. */
    const uint64_t left = round->turns - round->played;
    round->played = (round->played - 1) / count * (count - 1) + dead;
    round->turns = round->played + left - MIN(left / count + 1, left);
}

static gsize longest_span(const MarsScalarState *state)
{
    intptr_t longest = 0;
    for (intptr_t i = 0; i < state->count; i++) {
        longest = MAX(longest, state->players[i].span);
    }
    return longest;
}

/* The turns to take before looking at the round again; 0 if it is sure to be a tie. */
static uint64_t next_leg(const MarsScalar *scalar, const Round *round)
{
    const MarsScalarState *state = &round->state;
    intptr_t shortest = state->max_span;
    for (intptr_t i = 0; i < state->count; i++) {
        shortest = MIN(shortest, state->players[i].span);
    }
    /* A warrior loses at most one process a cycle, so nobody can die in so many turns. */
    const uint64_t safe = scalar->controls->play_out ? 0 : shortest - state->count;
    const uint64_t left = round->turns - round->played;
    if (left <= safe) {
        return 0;
    }
    const uint64_t usual = MAX(longest_span(state), SHORTEST_LEG);
    const uint64_t leg = MIN(MIN(usual, MAX(left - safe, SHORTEST_LAST_LEG)), left);
    /* The duel loop can stop only after an even number of turns. */
    return leg - (leg > 1 && (round->played + leg) % 2 != 0);
}

/* Plays on from `played` turns, with the players' spans and the queue filled in. */
static MarsEnding play(MarsScalar *scalar, uint64_t played)
{
    const MarsRules *rules = scalar->rules;
    const guint players = MAX(scalar->entrants, 2);
    Round round = {
        .state = {.core_end = cell_at(scalar, rules->core_size),
                  .core_size = rules->core_size,
                  .read_limit = rules->read_limit != 0 ? rules->read_limit : rules->core_size,
                  .write_limit = rules->write_limit != 0 ? rules->write_limit : rules->core_size,
                  .keeps_immediate = mars_rules_dialect(rules) == MARS_PMARS_092,
                  .players = scalar->players,
                  .head = scalar->queue},
        .played = played,
        .turns = (uint64_t)rules->max_cycles * players,
        .alive = (UINT64_C(1) << scalar->entrants) - 1,
    };
    MarsScalarState *state = &round.state;
    seat_players(&round, players, rules);
    for (uint64_t leg = next_leg(scalar, &round); leg > 0 && !mars_should_stop(scalar->controls);
         leg = next_leg(scalar, &round)) {
        const guint count = (guint)state->count;
        memmove(scalar->queue, state->head, longest_span(state) * sizeof *state->head);
        state->head = scalar->queue;
        state->stop = state->head + leg;
        state->mover = round.played % count;
        const gboolean is_duel = count == 2 && (round.played + leg) % 2 == 0;
        const gboolean died = (is_duel ? scalar->duel_loop : scalar->loop)->run(state);
        round.played += state->head - scalar->queue;
        if (died) {
            const guint dead = (round.played - 1) % count;
            round.alive &= ~(UINT64_C(1) << state->players[dead].entrant);
            if (count == 2) {
                return (MarsEnding){round.alive, (uint32_t)((round.played + 1) / 2)};
            }
            remove_player(&round, dead, longest_span(state), rules);
        }
    }
    return (MarsEnding){round.alive, rules->max_cycles};
}

static void clear_core(MarsScalar *scalar)
{
    const uint32_t size = scalar->rules->core_size;
    for (uint32_t i = 0; i < size; i += CELLS_CLEARED_AT_ONCE) {
        memcpy(cell_at(scalar, i), scalar->empty_cells,
               MIN(size - i, CELLS_CLEARED_AT_ONCE) * scalar->loop->cell_size);
    }
}

static int32_t address_of(const MarsScalar *scalar, uint32_t position)
{
    return (int32_t)position - (int32_t)scalar->rules->core_size;
}

void mars_scalar_load(MarsScalar *scalar, const MarsEntrant *entrants, guint count)
{
    const guint players = MAX(count, 2);
    make_room(scalar, players);
    clear_core(scalar);
    scalar->entrants = count;
    for (guint i = 0; i < players; i++) {
        scalar->players[i] = (MarsPlayer){.span = players, .entrant = i};
        scalar->queue[i] = MARS_IDLE_ADDRESS;
    }
    for (guint i = 0; i < count; i++) {
        const MarsProgram *program = entrants[i].program;
        const uint32_t position = entrants[i].position;
        mars_scalar_write(scalar, position, program->code, program->length);
        scalar->players[i].pspace = entrants[i].pspace;
        scalar->queue[i] =
            address_of(scalar, (position + program->start) % scalar->rules->core_size);
    }
}

MarsEnding mars_scalar_play(MarsScalar *scalar)
{
    return play(scalar, 0);
}

MarsEnding mars_scalar_resume(MarsScalar *scalar, const MarsPausedRound *paused)
{
    MarsPspace unread = {.size = 1};
    scalar->loop->write(scalar->cells, paused->core, scalar->rules->core_size);
    for (guint w = 0; w < 2; w++) {
        const intptr_t count = paused->counts[w];
        int32_t *slots = scalar->queue + (paused->turns_played + w) % 2;
        for (intptr_t i = 0; i < count; i++) {
            slots[2 * i] = address_of(scalar, paused->processes[w][i]);
        }
        scalar->players[w] = (MarsPlayer){.span = 2 * count, .pspace = &unread, .entrant = w};
    }
    scalar->entrants = 2;
    return play(scalar, paused->turns_played);
}
