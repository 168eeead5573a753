/* Numbers that move together.
 *
 * The best papers have steps X and Y with Y = aX + c for small a and c, so that their copies land
 * on each other and free trapped processes (inversed calls this resonance). Other numbers do best
 * near a half or a third of the core. Independent draws seldom hit such a line, and changing one
 * number at a time always leaves it. Nothing records a relation: it is read from the numbers that
 * have it, so it is passed on whenever their warrior does well. */
#pragma once

#include "evolver/recipe/genome.h"

/* One gene is `factor` times another, plus `offset`, in the core's arithmetic. */
typedef struct {
    const EvoGene *follower;
    const EvoGene *leader; /* NULL for a gene that lies near a fraction of the core */
    int64_t factor;
    int64_t offset; /* without a leader, that fraction */
} EvoRelation;

/* An EvoRelation for each that holds among the far genes of one body. Some hold by chance. */
GArray *evo_relations_of(const EvoGenome *genome);

/* Another value for a far gene, which takes a related gene with it. */
EvoVariant evo_genome_move_along(const EvoGenome *genome, guint gene, EvoRng *rng);

/* Puts a far gene in a new relation. */
EvoVariant evo_genome_relate(const EvoGenome *genome, guint gene, EvoRng *rng);

/* The same design with new steps, which are the far genes that have "step" in their names, or else
 * all. Its bodies' other far genes are each kept with the chance `kept_share`. Some new values lie
 * on the `relations` (which may be NULL), and some on new ones. */
EvoVariant evo_genome_renumber(const EvoGenome *genome, double kept_share, const GArray *relations,
                               EvoRng *rng);

/* For a neighbour of `origin`: new values for the genes that it could not borrow from there, and
 * for a few others. */
EvoVariant evo_genome_complete(const EvoGenome *genome, const EvoGenome *origin, EvoRng *rng);
