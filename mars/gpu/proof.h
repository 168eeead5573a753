/* Holds a device to the processor's results. */
#pragma once

#include "mars/gpu/device.h"

enum { MARS_PROOF_TRIALS = 256 }; /* before a device is used */

/* Plays `trials` short bouts of seeded random programs, some with P-space, and fails unless the
 * survivors, cycles, P-spaces and final cores are the reference simulator's, or the censuses the
 * processor's. The device is idle. */
gboolean mars_device_prove(MarsDevice *device, guint trials, GError **error);

/* As mars_simulator_play, on an idle device for duels between programs that do not read P-space. A
 * round with too many forms for the layout is left with 0 cycles. */
gboolean mars_device_play(MarsDevice *device, MarsRound *rounds, gsize count, GError **error);
