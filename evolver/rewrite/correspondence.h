/* Finds which instruction of a descendant each instruction of its ancestor became. */
#pragma once

#include <glib.h>

#include "mars/rules.h"
#include "mars/warrior.h"

typedef struct {
    int cell;       /* in the descendant, or -1 if the instruction was dropped */
    gboolean moved; /* it is out of order; those that are not have rising cells */
} EvoCounterpart;

typedef struct {
    EvoCounterpart *counterparts; /* for each instruction of the ancestor */
    gboolean *inherited;          /* for each of the descendant's: whether it is one of those */
    gboolean *grafted; /* likewise: whether it is part of a quickscan that the ancestor lacks */
} EvoCorrespondence;

EvoCorrespondence *evo_correspondence_new(const MarsWarrior *before, const MarsWarrior *after,
                                          const MarsRules *rules);
void evo_correspondence_free(EvoCorrespondence *correspondence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoCorrespondence, evo_correspondence_free)
