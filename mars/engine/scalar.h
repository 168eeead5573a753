/* Plays one round at a time, under any rules and with any number of warriors. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/engine/pspace.h"
#include "mars/simulator.h"

typedef struct {
    uint32_t a;
    uint32_t b;
    uint16_t handler;   /* the two modes, and the operation if it is a common one */
    uint16_t operation; /* opcode and modifier */
} MarsScalarCell;

MarsScalarCell mars_scalar_cell_encode(const MarsInstruction *instruction);
MarsInstruction mars_scalar_cell_decode(MarsScalarCell cell);

typedef struct MarsScalar MarsScalar;

MarsScalar *mars_scalar_new(const MarsRules *rules);
void mars_scalar_free(MarsScalar *scalar);
MarsScalarCell *mars_scalar_core(MarsScalar *scalar);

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

/* Plays a round, in which the entrants move in the order given. Allocates only for more warriors
 * than the rules name and than any earlier round had. */
MarsEnding mars_scalar_play(MarsScalar *scalar, const MarsEntrant *entrants, guint count);

/* A duel without an LDP, stopped part of the way through. */
typedef struct {
    const uint16_t *processes[2]; /* of the first warrior and the second, next to run first */
    uint32_t counts[2];
    uint32_t turns_played;
} MarsAdjournment;

/* Plays the rest of it, in a core that the caller has filled in. */
MarsEnding mars_scalar_resume(MarsScalar *scalar, const MarsAdjournment *adjournment);

/* MUL, DIV or MOD on one field. A zero divisor leaves it alone and returns FALSE. */
static inline gboolean mars_multiply(MarsOpcode opcode, uint32_t *value, uint32_t by,
                                     uint32_t core_size)
{
    if (opcode == MARS_MUL) {
        *value = (uint32_t)((uint64_t)*value * by % core_size);
    } else if (by == 0) {
        return FALSE;
    } else {
        *value = opcode == MARS_DIV ? *value / by : *value % by;
    }
    return TRUE;
}
