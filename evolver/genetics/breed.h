/* Makes children: draws operators, applies them, and keeps count of which pay. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/genetics/operators.h"

/* A bit for each EvoOperator. The numbers may differ between builds, so what is stored is names. */
typedef uint32_t EvoOperatorSet;

/* Borrows all that it points at. */
typedef struct {
    const MarsRules *rules;
    const EvoLibrary *library;
    const EvoIndividual *parent;
    const EvoGenome *genome; /* that its code was built from; may be NULL */
    const uint8_t *use;      /* its profile's */
    const GPtrArray *donors; /* EvoIndividual */
} EvoBreeder;

/* A child that differs from the parent and is no suicide, or NULL if this attempt gave none. With a
 * `locus` the child has one change, there; with NULL it has one or more, in any instructions.
 * `applied` gets a bit for each operator, which is one of those `allowed`. The child's `changes`
 * and `steps` are still the parent's. */
EvoIndividual *evo_breed(const EvoBreeder *breeder, const EvoLocus *locus, EvoOperatorSet allowed,
                         EvoRng *rng, EvoOperatorSet *applied);

typedef enum {
    EVO_OPERATORS_EDIT,
    EVO_OPERATORS_RESHAPE,
    EVO_OPERATORS_GENE,
    EVO_OPERATORS_COMPONENT,
    EVO_OPERATORS_GRAFT,
} EvoOperatorKind;

/* As operators.def describes them. */
EvoOperatorSet evo_operators_of_kind(EvoOperatorKind kind);

/* The child as its parent's successor, with its own `changes`, `steps` and generation. */
EvoIndividual *evo_heir_new(const EvoIndividual *child, EvoOperatorSet applied,
                            uint64_t generation);

const char *evo_operator_name(EvoOperator which);
GStrv evo_operator_set_names(EvoOperatorSet set);
