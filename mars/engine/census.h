/* Counts what a warrior does when it has the core to itself. */
#pragma once

#include <stdint.h>

#include "mars/engine/census-format.h"
#include "mars/simulator.h"

/* Runs the program with a new P-space, and returns for how many cycles it ran. */
uint32_t mars_census_take(const MarsRules *rules, const MarsProgram *program, MarsCensus *census);
