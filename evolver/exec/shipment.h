/* Bouts on a device: packed into a parcel, checked when it comes back, and only then given their
 * results. So until the end the processor can still play them. */
#pragma once

#include "evolver/exec/scheduler.h"
#include "mars/gpu/parcel.h"

typedef struct {
    MarsParcel *parcel;
    GArray *jobs;   /* EvoJob */
    GArray *places; /* of each of their bouts in the parcel */
    uint64_t rounds;
} EvoShipment;

EvoShipment *evo_shipment_new(const MarsPacking *packing);
void evo_shipment_free(EvoShipment *shipment);

/* Limits the order to what adds at most about `words` to a parcel. */
void evo_shipment_limit_order(const MarsPacking *packing, gsize words, EvoOrder *order);

/* Packs the job's bouts, and gives back to the scheduler those that a device should not play. */
void evo_shipment_add(EvoShipment *shipment, const EvoJob *job, const EvoOrder *order,
                      EvoScheduler *scheduler);

/* Replays a sample of a played shipment, and adds its rounds and turns to `cost`. Returns whether
 * all agreed. */
gboolean evo_shipment_check(const EvoShipment *shipment, MarsSimulator *simulator, uint64_t seed,
                            EvoBatchCost *cost);

/* One of these ends a shipment's jobs: with its results, or by leaving them to the threads. */
void evo_shipment_deliver(const EvoShipment *shipment, EvoScheduler *scheduler);
void evo_shipment_give_back(const EvoShipment *shipment, EvoScheduler *scheduler);
