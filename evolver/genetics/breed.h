/* Makes children: draws operators, applies them, and keeps count of which pay. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/genetics/operators.h"

typedef struct {
    const MarsRules *rules;
    const EvoLibrary *library;
    const GPtrArray *donors;
    const double *weights; /* for each EvoOperator */
    /* For a parent with a recipe, the factors on operators that edit its cells and on those that
     * move them. Moving cells loses the recipe. */
    double polish;
    double reshape;
} EvoBreeder;

/* A child that differs from `parent` and is no suicide, or NULL if this attempt gave none. `use`
 * is the parent's profile. `applied` gets a bit for each operator; the child's
 * `changes` and `steps` are still the parent's. */
EvoIndividual *evo_breed(const EvoBreeder *breeder, const EvoIndividual *parent, const uint8_t *use,
                         EvoRng *rng, uint32_t *applied);

const char *evo_operator_name(EvoOperator which);

typedef struct {
    double tries;
    double gains;
    double points;
    double rounds;
} EvoOperatorYield;

/* For every operator, scales its yield by `kept` and adds `more`. */
void evo_operator_yields_add(EvoOperatorYield *yields, const EvoOperatorYield *more, double kept);

/* Weights that favour the operators with most points a round, within bounds that keep all in use.
 * With no evidence they are the defaults. */
void evo_operator_weights(const EvoOperatorYield *yields, double *weights);
