/* The kernel on one GPU, compiled for one set of rules. Parcels stream through it: more may be sent
 * between any two launches, and each comes back when its last round has ended. Launches are kept
 * short. One thread at a time may use a device, and after an error it may only be freed. */
#pragma once

#include <stdatomic.h>

#include "mars/gpu/layout.h"

typedef struct MarsDevice MarsDevice;

/* Compiles the kernel, which can take seconds. The arguments are mars_layout_choose's. */
MarsDevice *mars_device_new(const MarsGpu *gpu, const MarsRules *rules, gboolean is_alone,
                            const char *wish, GError **error);
void mars_device_free(MarsDevice *device);

const MarsLayout *mars_device_layout(const MarsDevice *device);

/* How many more tasks it needs to stay full. */
guint mars_device_demand(const MarsDevice *device);

/* By the latest launches. */
typedef struct {
    double launch_seconds;
    double turn_seconds;   /* in one lane */
    guint width;           /* the tasks that keep it full */
    double seconds_so_far; /* in all launches */
} MarsDevicePace;

MarsDevicePace mars_device_pace(const MarsDevice *device);

/* The most words that a parcel may have. */
gsize mars_device_largest_parcel(const MarsDevice *device);

/* Borrows a parcel that has a task, until it comes back. */
void mars_device_send(MarsDevice *device, MarsParcel *parcel);

/* Whether any parcel has yet to come back. */
gboolean mars_device_is_busy(const MarsDevice *device);

/* Starts a launch, and returns at once. Until mars_device_await, only sending is allowed. */
gboolean mars_device_launch(MarsDevice *device, GError **error);

/* Waits for it, and adds the parcels that are now played to `played`. Fails for a launch that does
 * not end, and sooner if `stop`, which may be NULL, becomes true. */
gboolean mars_device_await(MarsDevice *device, const atomic_bool *stop, GPtrArray *played,
                           GError **error);

/* Forgets all parcels. */
gboolean mars_device_abandon(MarsDevice *device, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MarsDevice, mars_device_free)
