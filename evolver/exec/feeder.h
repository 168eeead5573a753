/* Keeps a GPU full with the bouts of all planners, beside the threads that play the rest.
 *
 * A kernel is compiled and proved in the background, once there is work that could use it. After
 * any fault the feeder prints one warning, leaves what the GPU held to the threads, and retires. */
#pragma once

#include "evolver/exec/gpu-choice.h"
#include "evolver/exec/scheduler.h"

typedef struct EvoFeeder EvoFeeder;

/* Loads nothing. Returns NULL where it is plain that no GPU will be used. */
EvoFeeder *evo_feeder_new(const MarsRules *rules, const EvoGpuChoice *choice);

/* Prints how many rounds the GPU played, if any. */
void evo_feeder_free(EvoFeeder *feeder);

/* Returns when the scheduler closes, or FALSE as soon as the feeder retires. */
gboolean evo_feeder_serve(EvoFeeder *feeder, EvoScheduler *scheduler);
