/* Stores what each operator has gained in a run. */
#pragma once

#include "evolver/genetics/breed.h"

/* A record with a field for each operator's name. `yields` has EVO_OPERATOR_COUNT entries. */
GVariant *evo_yields_encode(const EvoOperatorYield *yields);
void evo_yields_decode(GVariant *record, EvoOperatorYield *yields);
