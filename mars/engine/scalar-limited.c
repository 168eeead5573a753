/* The scalar loop for rules with read and write limits, in a core of any size. */
#include <stdint.h>

#define MARS_LIMITED 1

typedef uint32_t Field;

#include "mars/engine/scalar-loop.h"

const MarsScalarLoop mars_scalar_loop_limited = THIS_LOOP;
