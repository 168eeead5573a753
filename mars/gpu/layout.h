/* How the kernel lays out its rounds in a device's memory. Every layout gives the same results. */
#pragma once

#include "mars/gpu/gpu.h"
#include "mars/gpu/parcel.h"

enum { MARS_GPU_MAX_CORE_SIZE = 65536 };

typedef struct {
    MarsPacking packing;
    const char *name;
    gboolean is_local; /* the cores lie in local memory */
    gboolean has_local_queues;
    guint group; /* lanes in a work-group */
    guint lanes;
    gsize core_bytes; /* for each lane, as are the next two */
    gsize queue_bytes;
    gsize mark_bytes;
    gsize arena_words;
} MarsLayout;

/* `wish` is "local", "narrow" or "wide", and may end in a colon and the lanes for each of the
 * device's units. NULL takes it from REDBREED_GPU_LAYOUT, or else chooses. Fails if the rules do
 * not fit. Runs alone are always wide. */
gboolean mars_layout_choose(const MarsGpu *gpu, const MarsRules *rules, gboolean is_alone,
                            const char *wish, MarsLayout *layout, GError **error);

/* The compiler's options for the kernel. The caller frees them. */
char *mars_layout_options(const MarsLayout *layout);

/* The kernel's source: memory.cl, the shared headers, and kernel.cl. */
extern const char MARS_KERNEL_SOURCE[];
