/* From scores with intervals to places with intervals. Of two equal scores, the warrior that comes
 * earlier in the field ranks higher. */
#pragma once

#include <glib.h>

#include "evolver/base/tally.h"

/* Borrows its arrays, which have an element for each warrior. */
typedef struct {
    guint size;
    const EvoScore *scores;
    const guint *originals; /* equal for warriors of equal code, whose scores are equal too */
} EvoScoreboard;

typedef struct {
    guint likely; /* from 1 */
    guint best;   /* the interval, at EVO_CONFIDENCE_PERCENT */
    guint worst;
} EvoPlace;

/* The chance that the true order of the two is the reverse of that on the board; 0 where that is
 * out of the question. */
double evo_reversal_chance(const EvoScoreboard *board, guint warrior, guint other);

EvoPlace evo_place_of(const EvoScoreboard *board, guint subject);

/* A new array of the warriors' numbers, as guint, best first. */
GArray *evo_order_of(const EvoScoreboard *board);
