/* A recipe that has been read once, so that many variants can be made of it. */
#pragma once

#include "evolver/recipe/recipe.h"

/* A gene that can change now: not inside an alternative that is not live, nor one that follows from
 * others. */
typedef struct {
    EvoSlot slot;
    guint index;        /* in the slot's blueprint */
    gboolean is_number; /* else a choice, an order or a part of an instruction's form */
    gboolean is_far;    /* a step or a distance */
    double weight;      /* a prior for how much it matters */
} EvoLiveGene;

/* Read-only, so threads may share it. Borrows its library. */
typedef struct {
    EvoRecipe recipe;
    MarsWarrior *warrior; /* that the recipe builds */
    GArray *genes;        /* EvoLiveGene */
} EvoGenome;

/* NULL if the recipe does not build. */
EvoGenome *evo_genome_new(const EvoLibrary *library, const char *recipe);
void evo_genome_free(EvoGenome *genome);

static inline const EvoLiveGene *evo_genome_gene(const EvoGenome *genome, guint index)
{
    return &g_array_index(genome->genes, EvoLiveGene, index);
}

static inline const EvoGene *evo_genome_mark(const EvoGenome *genome, guint index)
{
    const EvoLiveGene *gene = evo_genome_gene(genome, index);
    return evo_blueprint_gene(genome->recipe.slots[gene->slot].blueprint, gene->index);
}

static inline int64_t evo_genome_value(const EvoGenome *genome, guint index)
{
    const EvoLiveGene *gene = evo_genome_gene(genome, index);
    return genome->recipe.slots[gene->slot].values[gene->index];
}

/* Names the bodies and their opcodes, which stay the same when numbers, modes or the opening
 * change.
 */
uint64_t evo_genome_design(const EvoGenome *genome);

/* For each cell of its warrior, whether it belongs to a body. The caller frees it. */
gboolean *evo_genome_body_cells(const EvoGenome *genome);

/* A recipe with what it builds. Both are NULL if a change gave no legal code, or no other code. */
typedef struct {
    char *recipe;
    MarsWarrior *warrior;
} EvoVariant;

void evo_variant_clear(EvoVariant *variant);

/* The variant of a changed copy of the genome's recipe, whose genes are settled. */
EvoVariant evo_genome_vary(const EvoGenome *genome, const EvoRecipe *changed);

/* Another value for one gene: any, or one `nearby`. */
EvoVariant evo_genome_mutate(const EvoGenome *genome, guint gene, gboolean nearby, EvoRng *rng);

/* `one` with the genes that `other` has changed since `base`. NULL if both have changed the same
 * gene, or if `other` has other components. The caller frees it. */
char *evo_recipe_merge(const EvoLibrary *library, const char *base, const char *one,
                       const char *other);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EvoVariant, evo_variant_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoGenome, evo_genome_free)
