/* Finds the places where a warrior looks for its enemy, by watching its first cycles. */
#pragma once

#include "evolver/analysis/tracer.h"

/* The first empty place away from the warrior that an operand compares. */
typedef struct {
    uint32_t origin;
    uint32_t cycle;
    EvoAddress place;
    gboolean once; /* it runs just once, where it was loaded: it is part of a quickscan */
} EvoScan;

/* The cycles in which any warrior of this length has booted and begun its work. */
uint32_t evo_opening_cycles(const MarsWarrior *warrior);

/* EvoScan, in the order in which they run. */
GArray *evo_scans_find(const MarsRules *rules, const MarsWarrior *warrior);
