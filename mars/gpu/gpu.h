/* The OpenCL devices of this machine. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/error.h"

typedef struct {
    gpointer id; /* a cl_device_id */
    char name[256];
    gboolean is_processor;     /* such as PoCL's, which only emulates a GPU */
    gboolean is_integrated;    /* with the processor, whose memory it shares */
    gboolean has_local_memory; /* that is faster than its global memory */
    uint32_t units;            /* multiprocessors */
    uint64_t memory;           /* in bytes, as are the next two */
    uint64_t largest_buffer;
    uint64_t local_memory; /* for a work-group */
} MarsGpu;

/* An array of MarsGpu that lasts until the program ends, with graphics cards first. If there is
 * none, returns NULL, and the error says what to install. The first call loads every driver. */
const GArray *mars_gpu_list(GError **error);

/* Whether the system has a driver's device file for any graphics card. It loads nothing. */
gboolean mars_gpu_may_exist(void);
