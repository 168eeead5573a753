/* What each operator has gained in a run. An array of yields has one for each operator. */
#pragma once

#include "evolver/genetics/breed.h"

typedef struct {
    double tries;
    double gains;
    double points;
} EvoOperatorYield;

/* Count a child that has raced, and one that has beaten its parent. A gain is shared among the
 * operators that made it. */
void evo_operator_yields_count(EvoOperatorYield *yields, EvoOperatorSet applied);
void evo_operator_yields_reward(EvoOperatorYield *yields, EvoOperatorSet applied, double gain);

/* For every operator, adds `more` to its yield. */
void evo_operator_yields_add(EvoOperatorYield *yields, const EvoOperatorYield *more);

/* A record with a field for each operator's name. */
GVariant *evo_operator_yields_encode(const EvoOperatorYield *yields);
void evo_operator_yields_decode(GVariant *record, EvoOperatorYield *yields);
