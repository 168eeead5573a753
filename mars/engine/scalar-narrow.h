/* The scalar loop with 8-byte cells, for the cores that hills use. */
#pragma once

#include <stdint.h>

#include "mars/engine/tuning.h"

#ifdef MARS_TUNED
#define MARS_SPECIALISE 1
#endif

/* GCC would merge the handlers' ends, and with them the jumps that the processor tells apart. */
#if !defined(__clang__)
#pragma GCC optimize("no-crossjumping", "no-gcse", "no-tree-tail-merge", "no-tree-vectorize")
#endif

typedef uint16_t Field;

#include "mars/engine/scalar-loop.h"
