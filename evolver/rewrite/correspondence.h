/* Finds which instruction of a descendant each instruction of its ancestor became. */
#pragma once

#include "mars/rules.h"

typedef struct {
    int cell;       /* in the descendant, or -1 if the instruction was dropped */
    gboolean moved; /* it is out of order; those that are not have rising cells */
} EvoCounterpart;

/* A plain value that borrows the warriors. */
typedef struct {
    const MarsWarrior *before;
    const MarsWarrior *after;
    uint32_t core_size;

    /* For each instruction of the ancestor. */
    EvoCounterpart counterparts[MARS_MAX_LENGTH];
    gboolean retired[MARS_MAX_LENGTH]; /* it is in a quickscan that was replaced */

    /* For each of the descendant's. */
    gboolean inherited[MARS_MAX_LENGTH]; /* it is one of those */
    gboolean grafted[MARS_MAX_LENGTH];   /* it is part of a quickscan that the ancestor lacks */
} EvoCorrespondence;

EvoCorrespondence evo_correspondence_of(const MarsWarrior *before, const MarsWarrior *after,
                                        const MarsRules *rules);
