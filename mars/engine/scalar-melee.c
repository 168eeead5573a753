/* The narrow scalar loop for any number of players. */
#include "mars/engine/scalar-narrow.h"

const MarsScalarLoop mars_scalar_loop_melee = THIS_LOOP;
