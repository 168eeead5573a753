/* Whose turn it is, while the scalar loop runs.
 *
 * Under MARS_DUEL there are two players, and the loop has a copy of every handler for each of them.
 * `side` names the copy, and is a constant there. Both spans stay in registers: a span in memory
 * delays the store to the queue, and the loads after it. Otherwise there is one copy, side 0. */
#pragma once

#include "mars/engine/scalar-state.h"
#include "mars/engine/tuning.h"

#ifdef MARS_DUEL

enum { SIDES = 2 };
#define EACH_SIDE(X) X(0) X(1)

typedef struct {
    intptr_t first_span;
    intptr_t second_span;
} Roster;

MARS_INLINE Roster roster_open(const MarsScalarState *state)
{
    return (Roster){state->players[0].span, state->players[1].span};
}

MARS_INLINE void roster_close(const Roster *roster, const MarsScalarState *state)
{
    state->players[0].span = roster->first_span;
    state->players[1].span = roster->second_span;
}

MARS_INLINE intptr_t roster_size(const MarsScalarState *state G_GNUC_UNUSED)
{
    return 2;
}

MARS_INLINE intptr_t *roster_span(Roster *roster, guint side)
{
    return side == 0 ? &roster->first_span : &roster->second_span;
}

MARS_INLINE void roster_pass_turn(Roster *roster G_GNUC_UNUSED)
{
}

MARS_INLINE const MarsPlayer *roster_player(const Roster *roster G_GNUC_UNUSED,
                                            const MarsScalarState *state, guint side)
{
    return &state->players[side];
}

#else

enum { SIDES = 1 };
#define EACH_SIDE(X) X(0)

typedef struct {
    MarsPlayer *player;
} Roster;

MARS_INLINE Roster roster_open(const MarsScalarState *state)
{
    return (Roster){&state->players[state->mover]};
}

MARS_INLINE void roster_close(const Roster *roster G_GNUC_UNUSED,
                              const MarsScalarState *state G_GNUC_UNUSED)
{
}

MARS_INLINE intptr_t roster_size(const MarsScalarState *state)
{
    return state->count;
}

MARS_INLINE intptr_t *roster_span(Roster *roster, guint side G_GNUC_UNUSED)
{
    return &roster->player->span;
}

MARS_INLINE void roster_pass_turn(Roster *roster)
{
    roster->player = roster->player->next;
}

MARS_INLINE const MarsPlayer *roster_player(const Roster *roster,
                                            const MarsScalarState *state G_GNUC_UNUSED,
                                            guint side G_GNUC_UNUSED)
{
    return roster->player;
}

#endif
