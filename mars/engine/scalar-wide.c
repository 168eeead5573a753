/* The scalar loop for cores whose fields need more than 16 bits. */
#include <stdint.h>

typedef uint32_t Field;

#include "mars/engine/scalar-loop.h"

const MarsScalarLoop mars_scalar_loop_wide = THIS_LOOP;
