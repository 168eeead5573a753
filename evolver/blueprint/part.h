/* Assembles one component of a warrior. A child shares most components with its parent, so the
 * latest ones are remembered. Thread-safe. */
#pragma once

#include "evolver/blueprint/genes.h"
#include "evolver/collection/extract.h"
#include "mars/assembler.h"

typedef struct EvoPartCache EvoPartCache;

/* With `tuning`, a part is assembled from the very text that `tune` writes back. */
EvoPartCache *evo_part_cache_new(gboolean tuning);
void evo_part_cache_free(EvoPartCache *cache);

/* `genes` are settled. The rules allow the code that it gives. */
MarsWarrior *evo_part_assemble(EvoPartCache *cache, const EvoGenes *genes, GError **error);

/* The same without a cache, from the very text that `tune` writes back. */
MarsWarrior *evo_genes_assemble(const EvoGenes *genes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoPartCache, evo_part_cache_free)

/* The WARRIORS and ROUNDS of a hill's battles, with which collections are read too. Every source
 * that is scored is assembled with these. */
static inline MarsAssemblyOptions evo_hill_assembly(const MarsRules *rules)
{
    return (MarsAssemblyOptions){.warriors = rules->warriors, .rounds = EVO_HILL_ROUNDS};
}
