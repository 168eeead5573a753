/* The values of a blueprint's genes under given rules. */
#pragma once

#include "evolver/base/rng.h"
#include "evolver/blueprint/blueprint.h"
#include "mars/rules.h"

/* A plain value that borrows its blueprint and rules. */
typedef struct {
    const EvoBlueprint *blueprint;
    const MarsRules *rules;
    int64_t values[EVO_MAX_GENES];
} EvoGenes;

/* An EvoNameLookup for CORESIZE and its kind; `rules` is a MarsRules. */
gboolean evo_rules_constant(const char *name, gsize length, int64_t *value, gconstpointer rules);

/* Leaves every gene unset. */
void evo_genes_init(EvoGenes *genes, const EvoBlueprint *blueprint, const MarsRules *rules);

/* Gives each active gene an allowed value, the nearest to the one it has or else to the written
 * one, and derives the rest. Fails if some gene has no allowed value. */
gboolean evo_genes_settle(EvoGenes *genes, GError **error);

/* Settles the genes, drawing each at random with the chance `share`. One without a value is drawn
 * too, unless its written value is to be used. */
gboolean evo_genes_draw(EvoGenes *genes, double share, gboolean untuned, EvoRng *rng);

/* The same, but it draws the genes for which `chosen` is set. */
gboolean evo_genes_redraw(EvoGenes *genes, const gboolean *chosen, gboolean untuned, EvoRng *rng);

/* Gives one active gene another value: any, or one nearby. FALSE if it finds none. Genes that
 * this makes active take their written values, or are drawn if those are not to be used. */
gboolean evo_genes_change(EvoGenes *genes, guint index, gboolean nearby, gboolean untuned,
                          EvoRng *rng);

/* Whether the gene is in no alternative or in live ones only, and in no unused copy of a line. */
gboolean evo_genes_is_active(const EvoGenes *genes, guint index);

/* Whether the mark of an active number allows `value`. */
gboolean evo_genes_allow(const EvoGenes *genes, guint index, int64_t value);

/* Whether an active gene is a step or a distance, which may lead anywhere in the core. */
gboolean evo_genes_is_far(const EvoGenes *genes, guint index);

/* Gives such a gene the value that leads to the same cell as `value`. Settle the genes next. */
void evo_genes_aim(EvoGenes *genes, guint index, int64_t value);

/* What the EQU's text comes to beside the earlier genes, or EVO_UNSET. */
int64_t evo_genes_written(const EvoGenes *genes, guint index);

/* The index of the active EQU with this name, or -1. */
int evo_genes_find(const EvoGenes *genes, const char *name);

/* Fills `order` with the permutation of `count` blocks that `value` numbers. */
void evo_order_decode(int64_t value, guint count, guint *order);

/* Whether a search may use the blueprint's written values. If not, it draws every gene. */
static inline gboolean evo_blueprint_is_tuned(const EvoBlueprint *blueprint, gboolean untuned)
{
    return !blueprint->open && !(blueprint->is_built_in && untuned);
}
