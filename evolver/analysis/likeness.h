/* How much two warriors have in common. Numbers and DATs do not count, since new constants or a
 * new decoy do not make a new warrior. Thread-safe. */
#pragma once

#include "evolver/analysis/alignment.h"
#include "evolver/analysis/instruction.h"
#include "mars/rules.h"

/* From 0 to 1: the share of their instructions that line up. One that keeps only its opcode counts
 * half. */
double evo_likeness(const MarsWarrior *a, const MarsWarrior *b);

/* A warrior's instructions other than DAT, sorted by what they are for. Making one takes a brief
 * run alone, so keep it to compare a warrior with many. */
typedef struct {
    MarsWarrior *warrior;
    MarsWarrior *body;    /* what still runs when the opening is over, and all that it leads to */
    MarsWarrior *opening; /* the rest: a quickscan, a boot, or junk */
    MarsWarrior *used;    /* the body, and what runs of the opening */
} EvoShape;

EvoShape *evo_shape_new(const MarsRules *rules, const MarsWarrior *warrior);
void evo_shape_free(EvoShape *shape);

/* The EvoShape of each MarsWarrior. */
GPtrArray *evo_shapes_new(const MarsRules *rules, const GPtrArray *warriors);

/* Whether they are one warrior but for details: 85% line up, or all but one instruction is the
 * same. Junk that never runs does not hide a copy, and a long quickscan in common does not make a
 * stone a copy of a paper. */
gboolean evo_are_near_copies(const EvoShape *a, const EvoShape *b);

/* Whether `holder` has the body of `other`, behind any opening and beside any second body. A near
 * copy has. */
gboolean evo_holds_body(const EvoShape *holder, const EvoShape *other);

/* The one of `others` (EvoShape) whose body it holds, or NULL. Of several, the likest. */
const EvoShape *evo_find_held_body(const EvoShape *holder, const GPtrArray *others);

/* The fewest EvoEdit that turn `before` into `after`, in order. */
GArray *evo_edits_between(const MarsWarrior *before, const MarsWarrior *after);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoShape, evo_shape_free)
