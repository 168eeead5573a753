/* Rounds packed for a device (parcel-format.h), and afterwards their results. */
#pragma once

#include <glib.h>

#include "mars/engine/census.h"
#include "mars/gpu/parcel-format.h"
#include "mars/simulator.h"

/* What a device's kernel was compiled for. */
typedef struct {
    MarsRules rules;
    gboolean is_alone; /* it takes censuses, and plays no duels */
    guint field_bits;  /* of a narrow cell */
    guint forms;       /* that narrow cells can tell apart; 0 if cells are wide */
} MarsPacking;

typedef struct {
    const MarsPacking *packing; /* borrowed */
    GArray *data;               /* uint32_t */
    GArray *tasks;              /* MarsTask */
    GHashTable *programs;       /* where each lies in the data */
} MarsParcel;

MarsParcel *mars_parcel_new(const MarsPacking *packing);
void mars_parcel_free(MarsParcel *parcel);

/* In words. */
gsize mars_parcel_size(const MarsParcel *parcel);

/* Adds `task.rounds` rounds of `task.max_cycles`, and fills in the rest of the task; the caller
 * then sets each round. Programs that read P-space get one, all 0, and play their rounds in order.
 * A run alone has one round, and one program twice. Returns FALSE if the programs have too many
 * forms. */
gboolean mars_parcel_add(MarsParcel *parcel, const MarsProgram *const programs[2],
                         gboolean wants_digest, MarsTask *task);

/* Valid until more is added. */
static inline uint32_t *mars_parcel_at(const MarsParcel *parcel, uint32_t at)
{
    return &g_array_index(parcel->data, uint32_t, at);
}

/* The warrior in the seat `starter` loads at 0 and moves first, and the other at `distance`. */
static inline uint32_t mars_round_word(guint starter, uint32_t distance, gboolean begins_match)
{
    return distance << MARS_ROUND_DISTANCE | starter << MARS_ROUND_STARTER |
           (uint32_t)begins_match << MARS_ROUND_BEGINS_MATCH;
}

/* Whether the device has put a result in each of the rounds. */
gboolean mars_parcel_is_played(const MarsParcel *parcel);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MarsParcel, mars_parcel_free)
