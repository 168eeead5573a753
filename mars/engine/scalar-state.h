/* What scalar.c and the instances of scalar-loop.h share. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/engine/pspace.h"

/* Addresses count back from the end of the core, from -core_size to -1, so that the sign of a sum
 * says whether it must wrap. Two cells follow the core, out of every operand's reach. A process
 * that steps off the end lands on the first, which runs the core's first cell in its place. The
 * second jumps to itself: a process there holds the place of a warrior that is dead. */
enum { MARS_WRAP_ADDRESS, MARS_IDLE_ADDRESS, MARS_CELLS_BEYOND };

typedef struct MarsPlayer {
    intptr_t span; /* its processes, times the number of players */
    struct MarsPlayer *next;
    MarsPspace *pspace;
} MarsPlayer;

/* All the players' processes wait in one queue, interleaved in the order that they will run. A
 * turn takes the slot at the head, and puts the process back one span further on. */
typedef struct {
    void *core_end;
    intptr_t core_size;
    intptr_t players; /* at least 2 */
    intptr_t max_span;
    MarsPlayer *player; /* whose turn is next */
    int32_t *head;
    const int32_t *stop;
} MarsScalarState;

typedef struct {
    gsize cell_size;
    void (*write)(void *cells, const MarsInstruction *instructions, uint32_t count);
    void (*read)(const void *cells, MarsInstruction *instructions, uint32_t count);
    void (*write_beyond)(void *core_end); /* the two cells after the core */
    /* Takes at least one turn, until the head reaches `stop` or a player's last process dies.
     * Returns that player, or NULL. */
    MarsPlayer *(*run)(MarsScalarState *state);
} MarsScalarLoop;

#define MARS_NARROW_MAX_CORE_SIZE 65536
/* The two narrow loops have the same cells. */
extern const MarsScalarLoop mars_scalar_loop_duel;
extern const MarsScalarLoop mars_scalar_loop_melee;
extern const MarsScalarLoop mars_scalar_loop_wide;
