/* What two warriors have played against each other. */
#pragma once

#include <stdint.h>

/* The first rounds of a series that depends only on the two warriors' code, the rules and a seed.
 * Side 0 is the warrior whose code has the lower hash. In a melee, each side has played rounds of
 * its own, with the other among its opponents. */
typedef struct {
    uint32_t rounds;
    uint32_t wins[2];
    uint32_t ties[2];
    uint32_t points[2];
    /* The sum of each unit's points, squared. A unit is a round, or a match where P-space is read.
     */
    uint64_t squares[2];
    uint64_t turns;
} EvoPairResult;
