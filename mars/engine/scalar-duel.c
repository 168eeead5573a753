/* The narrow scalar loop for two players. */
#define MARS_DUEL 1

#include "mars/engine/scalar-narrow.h"

const MarsScalarLoop mars_scalar_loop_duel = THIS_LOOP;
