/* The genetic operators. Each changes a draft in place, or returns FALSE if it does not apply. */
#pragma once

#include <glib.h>

#include "evolver/analysis/likeness.h"
#include "evolver/base/rng.h"
#include "evolver/blueprint/alleles.h"
#include "evolver/genetics/individual.h"
#include "evolver/genetics/splice.h"
#include "evolver/recipe/genome.h"

typedef enum {
#define EVO_OPERATOR(function, name, kind, locus, weight) EVO_OPERATOR_##function,
#include "evolver/genetics/operators.def"
#undef EVO_OPERATOR
    EVO_OPERATOR_COUNT
} EvoOperator;

typedef enum {
    EVO_LOCUS_NUMBER, /* a gene */
    EVO_LOCUS_CHOICE, /* a gene that picks an alternative or an order */
    EVO_LOCUS_CELL,
    EVO_LOCUS_WHOLE, /* the whole warrior */
} EvoLocusKind;

/* The place in a parent that a mutation is aimed at. */
typedef struct {
    EvoLocusKind kind;
    uint32_t index; /* the gene in the genome, or the cell */
} EvoLocus;

/* A child in the making. */
typedef struct {
    const MarsRules *rules;
    const EvoLibrary *library;
    const EvoGenome *genome; /* the parent's; may be NULL */
    const GPtrArray *donors; /* EvoIndividual; may be empty */
    const uint8_t *use;      /* EvoCellUse for each cell, or NULL once cells have moved */
    EvoRng *rng;
    EvoIndividual *child;  /* not yet shared, and neither is its warrior */
    const EvoLocus *locus; /* NULL leaves the place to chance, as does picking its cell once */
} EvoDraft;

#define EVO_OPERATOR(function, name, kind, locus, weight) gboolean evo_##function(EvoDraft *draft);
#include "evolver/genetics/operators.def"
#undef EVO_OPERATOR

/* The chance that numbers which move together are nudged, and not drawn anew. */
#define EVO_JOINT_NUDGE_CHANCE 0.5

/* Says that instructions have changed places, so that the use map and the recipe no longer fit. */
void evo_draft_note_move(EvoDraft *draft);

/* evo_splice on the child, which moves its instructions. */
void evo_draft_splice(EvoDraft *draft, const MarsWarrior *guest, const EvoPick *picks,
                      uint32_t count);

/* Builds the child from another recipe, and keeps the edits that were made to its instructions.
 * Takes `changed`; returns FALSE if that is NULL or does not build. */
gboolean evo_draft_adopt_recipe(EvoDraft *draft, char *changed);

/* The same for a variant of the draft's genome. A child without a recipe gets none. */
gboolean evo_draft_adopt_variant(EvoDraft *draft, EvoVariant variant);

/* A cell to change: the locus, or else any, but seldom an unused one. */
uint32_t evo_draft_pick_cell(EvoDraft *draft);

/* NULL when there are none. */
const EvoIndividual *evo_draft_pick_donor(const EvoDraft *draft);
