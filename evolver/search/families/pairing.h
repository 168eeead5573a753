/* Judges a child beside its parent, on the bouts that both have played. As far as the child's luck
 * follows the parent's, that luck is known and can be taken out: the parent is a control variate. A
 * small change then shows in far fewer bouts.
 */
#pragma once

#include "evolver/search/families/belief.h"

typedef struct {
    guint bouts;  /* that both have played; 0 leaves the rest unset */
    double score; /* the child's, without the luck that it shares */
    double variance;
    double shared;       /* how much of the parent's luck that is, from 0 to 1 */
    gboolean is_neutral; /* their scores were the same in every bout */
} EvoPairedScore;

/* `parent` may be NULL. */
EvoPairedScore evo_paired_score(const EvoParameters *parameters, const EvoBelief *child,
                                const EvoBelief *parent);
