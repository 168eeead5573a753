/* What scalar.c and the instances of scalar-loop.h share. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/engine/pspace.h"

/* Addresses count back from the end of the core, from -core_size to -1, so that the sign of a sum
 * says whether it must wrap. Two cells follow the core, out of every operand's reach. A process
 * that steps off the end lands on the first, which runs the core's first cell in its place. The
 * second jumps to itself: a process there holds the second place when a warrior runs alone. */
enum { MARS_WRAP_ADDRESS, MARS_IDLE_ADDRESS, MARS_CELLS_BEYOND };

typedef struct MarsPlayer {
    intptr_t span; /* its processes, times the number of players */
    struct MarsPlayer *next;
    MarsPspace *pspace;
    guint entrant; /* its place in the order of the first cycle */
} MarsPlayer;

/* All the players' processes wait in one queue, interleaved in the order that they will run. A
 * turn takes the slot at the head, and puts the process back one span further on. */
typedef struct {
    void *core_end;
    intptr_t core_size;
    uint32_t read_limit; /* the core size where there is none */
    uint32_t write_limit;
    /* Whether an immediate B operand has the fields that were fetched, as in pMARS 0.9.2, even if
     * the A operand has changed the running cell since. */
    gboolean keeps_immediate;
    MarsPlayer *players; /* those that live, in their order */
    intptr_t count;      /* at least 2 */
    intptr_t max_span;
    guint mover; /* the player whose turn is at the head */
    int32_t *head;
    const int32_t *stop; /* for the duel loop, after a turn of the second player */
} MarsScalarState;

typedef struct {
    gsize cell_size;
    void (*write)(void *cells, const MarsInstruction *instructions, uint32_t count);
    void (*read)(const void *cells, MarsInstruction *instructions, uint32_t count);
    void (*write_beyond)(void *core_end); /* the two cells after the core */
    /* Takes at least one turn, until the head reaches `stop` or a player's last process dies.
     * Updates the head and the spans, and returns whether a player died. */
    gboolean (*run)(MarsScalarState *state);
} MarsScalarLoop;

#define MARS_NARROW_MAX_CORE_SIZE 65536
/* The two narrow loops have the same cells. */
extern const MarsScalarLoop mars_scalar_loop_duel;
extern const MarsScalarLoop mars_scalar_loop_melee;
extern const MarsScalarLoop mars_scalar_loop_wide;
extern const MarsScalarLoop mars_scalar_loop_limited;
