/* Whose turn it is, while the scalar loop runs. Under MARS_DUEL there are two players, and their
 * spans stay in registers: a span in memory delays the store to the queue, and the loads after it.
 */
#pragma once

#include "mars/engine/scalar-state.h"
#include "mars/engine/tuning.h"

#ifdef MARS_DUEL

typedef struct {
    intptr_t span;
    intptr_t other_span;
} Roster;

MARS_INLINE Roster roster_open(const MarsScalarState *state)
{
    return (Roster){state->player->span, state->player->next->span};
}

MARS_INLINE intptr_t roster_size(const MarsScalarState *state G_GNUC_UNUSED)
{
    return 2;
}

MARS_INLINE intptr_t *roster_span(Roster *roster)
{
    return &roster->span;
}

MARS_INLINE void roster_pass_turn(Roster *roster)
{
    *roster = (Roster){roster->other_span, roster->span};
}

MARS_INLINE MarsPlayer *roster_player(const Roster *roster G_GNUC_UNUSED,
                                      const MarsScalarState *state, const int32_t *head)
{
    return (head - state->head) & 1 ? state->player->next : state->player;
}

#else

typedef struct {
    MarsPlayer *player;
} Roster;

MARS_INLINE Roster roster_open(const MarsScalarState *state)
{
    return (Roster){state->player};
}

MARS_INLINE intptr_t roster_size(const MarsScalarState *state)
{
    return state->players;
}

MARS_INLINE intptr_t *roster_span(Roster *roster)
{
    return &roster->player->span;
}

MARS_INLINE void roster_pass_turn(Roster *roster)
{
    roster->player = roster->player->next;
}

MARS_INLINE MarsPlayer *roster_player(const Roster *roster,
                                      const MarsScalarState *state G_GNUC_UNUSED,
                                      const int32_t *head G_GNUC_UNUSED)
{
    return roster->player;
}

#endif

/* Leaves in `state` where play goes on. */
MARS_INLINE void roster_close(const Roster *roster, MarsScalarState *state, int32_t *head)
{
    state->player = roster_player(roster, state, head);
    state->head = head;
#ifdef MARS_DUEL
    state->player->span = roster->span;
    state->player->next->span = roster->other_span;
#endif
}
