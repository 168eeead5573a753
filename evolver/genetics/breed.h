/* Makes children: draws operators, applies them, and keeps count of which pay. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/genetics/operators.h"

/* A bit for each EvoOperator. The numbers may differ between builds, so what is stored is names. */
typedef uint32_t EvoOperatorSet;

typedef struct {
    const MarsRules *rules;
    const EvoParameters *parameters;
    const EvoLibrary *library;
    const GPtrArray *donors;
    const double *weights; /* for each EvoOperator */
    /* For a parent with a recipe, the factors on operators that edit its cells and on those that
     * move them. Moving cells loses the recipe. */
    double polish;
    double reshape;
    double graft; /* the factor on operators that graft a component onto any warrior */
} EvoBreeder;

/* A child that differs from `parent` and is no suicide, or NULL if this attempt gave none. `use`
 * is the parent's profile. With a `locus` the child has one change, there; with NULL it has one or
 * more, anywhere. `applied` gets a bit for each operator; the child's `changes` and `steps` are
 * still the parent's. */
EvoIndividual *evo_breed(const EvoBreeder *breeder, const EvoIndividual *parent, const uint8_t *use,
                         const EvoLocus *locus, EvoRng *rng, EvoOperatorSet *applied);

/* How often the breeder draws an operator, relative to the others. */
double evo_operator_weight(const EvoBreeder *breeder, EvoOperator which, gboolean has_recipe);
EvoLocusKind evo_operator_locus(EvoOperator which);

/* The child as its parent's successor, with its own `changes`, `steps` and generation. */
EvoIndividual *evo_heir_new(const EvoIndividual *parent, const EvoIndividual *child,
                            EvoOperatorSet applied, uint64_t generation);

const char *evo_operator_name(EvoOperator which);
GStrv evo_operator_set_names(EvoOperatorSet set);
EvoOperatorSet evo_operator_set_of(char *const *names);

/* What an operator has done, for the report. */
typedef struct {
    double tries;
    double gains;
    double points;
} EvoOperatorYield;

/* Counts one child, whose gain is shared among the operators that made it. */
void evo_operator_yields_credit(EvoOperatorYield *yields, EvoOperatorSet applied, double gain);

/* For every operator, adds `more` to its yield. */
void evo_operator_yields_add(EvoOperatorYield *yields, const EvoOperatorYield *more);

/* Fills in each operator's weight from the parameters. */
void evo_operator_weights(const EvoParameters *parameters, double *weights);
