/* Times a GPU on rounds between random pairs of warriors, and compares its results. */
#pragma once

#include "mars/gpu/device.h"

typedef struct {
    GPtrArray *programs;
    GArray *rounds; /* MarsRound */
    guint checked;  /* the first rounds, which the processor has played */
    double speed;   /* of one of its threads, in turns a second */
} EvoSpeedTest;

/* Leaves out warriors that read P-space; there is at least one other. */
EvoSpeedTest *evo_speed_test_new(const MarsRules *rules, const GPtrArray *warriors, guint rounds,
                                 guint checked);
void evo_speed_test_free(EvoSpeedTest *test);

/* Rounds that keep the device full for most of the test. */
guint evo_speed_test_rounds(const MarsDevice *device);

/* In turns a second. */
typedef struct {
    double kernel;  /* during launches, the last and emptiest ones included */
    double overall; /* with packing and copying, none of which overlaps a launch here */
    guint refused;  /* rounds with too many forms for the layout */
} EvoGpuSpeed;

/* Fails if a checked round differs in its outcome or its cycles. */
gboolean evo_speed_test_run(const EvoSpeedTest *test, MarsDevice *device, EvoGpuSpeed *speed,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoSpeedTest, evo_speed_test_free)
