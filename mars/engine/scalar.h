/* Plays one round at a time, under any rules and with any number of warriors. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/engine/pspace.h"
#include "mars/simulator.h"

/* What a simulator's user may change between rounds. Both of its engines borrow it. */
typedef struct {
    MarsRules rules;
    gboolean play_out;        /* without it, rounds end as soon as they are sure to be tied */
    MarsStopTest should_stop; /* or NULL */
    gconstpointer stop_data;
} MarsControls;

static inline gboolean mars_should_stop(const MarsControls *controls)
{
    return controls->should_stop != NULL && controls->should_stop(controls->stop_data);
}

typedef struct MarsScalar MarsScalar;

MarsScalar *mars_scalar_new(const MarsControls *controls);
void mars_scalar_free(MarsScalar *scalar);

/* Cells from `position` on. Writing wraps round the end of the core; reading does not. */
void mars_scalar_read(const MarsScalar *scalar, uint32_t position, MarsInstruction *cells,
                      uint32_t count);
void mars_scalar_write(MarsScalar *scalar, uint32_t position, const MarsInstruction *cells,
                       uint32_t count);

/* One warrior's place in a round. */
typedef struct {
    const MarsProgram *program;
    uint32_t position;
    MarsPspace *pspace;
} MarsEntrant;

typedef struct {
    uint64_t alive;  /* bit i is set if entrant i survived */
    uint32_t cycles; /* as in MarsRound */
} MarsEnding;

/* Sets up a round, in which the entrants move in the order given. Allocates only for more warriors
 * than the rules name and than any earlier round had. */
void mars_scalar_load(MarsScalar *scalar, const MarsEntrant *entrants, guint count);

/* Plays the round that has been loaded. */
MarsEnding mars_scalar_play(MarsScalar *scalar);

/* A duel without an LDP, stopped part of the way through. */
typedef struct {
    const MarsInstruction *core;
    const uint16_t *processes[2]; /* of the first warrior and the second, next to run first */
    uint32_t counts[2];
    uint32_t turns_played;
} MarsPausedRound;

MarsEnding mars_scalar_resume(MarsScalar *scalar, const MarsPausedRound *paused);
