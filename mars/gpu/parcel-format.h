/* What the host and the kernel exchange, in both C and OpenCL C. All is made of 32-bit words.
 *
 * A parcel is a block of the device's arena: its data, and then its tasks. A name that ends in _at
 * holds an index into the parcel's data, or 0 for none. */
#pragma once

#include <stdint.h>

/* Rounds that one lane plays in order. */
typedef struct {
    uint32_t programs_at[2]; /* by seat; a run alone has only the first */
    uint32_t rounds_at;
    uint32_t rounds;
    uint32_t max_cycles;
    uint32_t pspace_at;     /* laid out as in pspace.h */
    uint32_t shares_pspace; /* whether the seats have the same PIN */
    uint32_t report_at;     /* a run alone's MarsCensus, or the digest of a duel's final core */
} MarsTask;

/* A program is this header, a control for each of its forms, and its cells. A wide cell is a
 * MarsLaneCell. A narrow one is a word: A, B, and above them the number of its form, from 1. */
enum { MARS_PROGRAM_LENGTH, MARS_PROGRAM_START, MARS_PROGRAM_FORMS, MARS_PROGRAM_HEADER };

/* A round is a word. Playing replaces the first line below with the second.
 *
 *     31 ... 4                       3             2        1 0
 *     where the second mover loads   begins match  starter  0
 *     cycles                                                the seats that survived, or 3 if none
 */
enum {
    MARS_ROUND_ENDING = 3,
    MARS_ROUND_CYCLES = 2,
    MARS_ROUND_STARTER = 2,
    MARS_ROUND_BEGINS_MATCH = 3,
    MARS_ROUND_DISTANCE = 4,
};

enum {
    MARS_MOST_PARCELS = 64,
    MARS_LANE_WORDS = 20, /* that a lane keeps between launches, apart from its core and queues */
    MARS_KERNEL_LEG = 16, /* cycles between looks for lanes whose round is over */
};

/* Written before each launch, and read after it. */
typedef struct {
    uint32_t taken; /* tasks, counted through `waiting`; it may run past `offered` */
    uint32_t offered;
    uint32_t held;                          /* tasks that lanes keep for the next launch */
    uint32_t unfinished[MARS_MOST_PARCELS]; /* tasks, by the parcel's slot */
    struct {
        uint32_t end; /* the value of `taken` at which this parcel has no task left */
        uint32_t slot;
        uint32_t data;      /* its place in the arena */
        uint32_t tasks_end; /* likewise */
    } waiting[MARS_MOST_PARCELS];
} MarsBoard;

/* Adds a cell to the digest of a core, which starts at 0. */
static inline uint32_t mars_digest_cell(uint32_t digest, uint32_t a, uint32_t b, uint32_t control)
{
    const uint32_t mixed = ((digest ^ control) * 0x9e3779b1U ^ (a | b << 16)) * 0x85ebca6bU;
    return mixed ^ mixed >> 15;
}
