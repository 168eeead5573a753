#include "evolver/search/halving/island.h"

#include "evolver/base/record.h"
#include "evolver/search/elites.h"
#include "evolver/source/likeness.h"

EvoHalvingIsland *evo_halving_island_new(const EvoSearchContext *context, EvoOrigin origin)
{
    EvoHalvingIsland *island = g_new0(EvoHalvingIsland, 1);
    island->origin = origin;
    island->siblings = evo_siblings_new();
    island->race_scale = 1;
    island->loci = evo_locus_yields_new();
    island->allocation = evo_allocation_new(context->objective->size);
    return island;
}

EvoHalvingIsland *evo_halving_island_copy(const EvoHalvingIsland *island)
{
    EvoHalvingIsland *copy = g_memdup2(island, sizeof *island);
    copy->ancestry = island->ancestry != NULL ? g_ptr_array_ref(island->ancestry) : NULL;
    copy->siblings = evo_siblings_copy(island->siblings);
    copy->race = island->race != NULL ? evo_halving_copy(island->race) : NULL;
    copy->loci = evo_locus_yields_copy(island->loci);
    copy->allocation = evo_allocation_copy(island->allocation);
    return copy;
}

void evo_halving_island_free(EvoHalvingIsland *island)
{
    g_clear_pointer(&island->ancestry, g_ptr_array_unref);
    g_ptr_array_unref(island->siblings);
    g_clear_pointer(&island->race, evo_halving_free);
    evo_locus_yields_free(island->loci);
    evo_allocation_free(island->allocation);
    g_free(island);
}

const EvoIndividual *evo_halving_island_parent(const EvoHalvingIsland *island)
{
    return island->ancestry != NULL ? evo_ancestry_heir(island->ancestry) : NULL;
}

gboolean evo_halving_island_admits(const EvoHalvingIsland *island, const EvoProblem *problem,
                                   const EvoIndividual *child)
{
    return !island->shuns_copies ||
           !evo_is_near_copy(child->warrior, problem->seeds, &problem->rules);
}

void evo_halving_island_set_parent(EvoHalvingIsland *island, const EvoSearchContext *context,
                                   const EvoIndividual *heir)
{
    const MarsRules *rules = &context->problem->rules;
    g_autoptr(GPtrArray) earlier = island->ancestry;
    g_autoptr(EvoIndividual) rated = evo_individual_copy(heir);
    g_autoptr(EvoProfile) profile = evo_profile_new(rules, heir->warrior);
    rated->estimate = island->score;
    island->ancestry = evo_ancestry_extend(earlier, rated);
    island->niche = evo_niche_of(rules, profile);
    if (earlier == NULL) {
        island->founded = context->generation;
    }
}

void evo_halving_island_end_race(EvoHalvingIsland *island)
{
    g_clear_pointer(&island->race, evo_halving_free);
    g_ptr_array_set_size(island->siblings, 0);
    island->step = EVO_STEP_BREEDING;
}

void evo_halving_island_forget_scores(EvoHalvingIsland *island, const EvoSearchContext *context)
{
    evo_halving_island_end_race(island);
    evo_allocation_free(island->allocation);
    island->allocation = evo_allocation_new(context->objective->size);
    island->score = island->evidence = 0;
    island->cautious_score = island->cautious_evidence = 0;
    island->race_scale = 1;
}

const EvoObjective *evo_step_objective(const EvoSearchContext *context, EvoStep step)
{
    return step == EVO_STEP_SELECTION ? context->short_objective : context->objective;
}

static const EvoField fields[] = {
    EVO_FIELD(EvoHalvingIsland, origin),         EVO_FIELD(EvoHalvingIsland, founded),
    EVO_FIELD(EvoHalvingIsland, shuns_copies),   EVO_FIELD(EvoHalvingIsland, niche),
    EVO_FIELD(EvoHalvingIsland, score),          EVO_FIELD(EvoHalvingIsland, evidence),
    EVO_FIELD(EvoHalvingIsland, cautious_score), EVO_FIELD(EvoHalvingIsland, cautious_evidence),
    EVO_FIELD(EvoHalvingIsland, step),           EVO_FIELD(EvoHalvingIsland, race_scale),
    EVO_FIELD(EvoHalvingIsland, turns_owed),     {0},
};

GVariant *evo_halving_island_encode(const EvoHalvingIsland *island)
{
    GVariantBuilder record;
    evo_record_begin(&record, fields, island);
    evo_record_add(&record, "ancestry", evo_ancestry_encode(island->ancestry));
    evo_record_add(&record, "siblings",
                   evo_records_new(island->siblings, (EvoRecordEncoder)evo_sibling_encode));
    evo_record_add(&record, "race", island->race != NULL ? evo_halving_encode(island->race) : NULL);
    evo_record_add_floats(&record, "surrogate", &island->surrogate, sizeof island->surrogate);
    evo_record_add(&record, "loci", evo_locus_yields_encode(island->loci));
    evo_record_add(&record, "allocation", evo_allocation_encode(island->allocation));
    return g_variant_builder_end(&record);
}

static void decode_race(EvoHalvingIsland *island, GVariant *record, const EvoSearchContext *context)
{
    g_autoptr(GPtrArray) siblings = evo_records_get(record, "siblings");
    g_autoptr(GVariant) race = evo_record_get(record, "race", EVO_RECORD_TYPE);
    g_autoptr(GPtrArray) warriors = g_ptr_array_new();
    for (guint i = 0; i < siblings->len; i++) {
        EvoSibling *sibling = evo_sibling_decode(siblings->pdata[i], &context->problem->rules);
        g_ptr_array_add(island->siblings, sibling);
        g_ptr_array_add(warriors, sibling->individual->warrior);
    }
    const EvoIndividual *parent = evo_halving_island_parent(island);
    island->race = evo_halving_decode(race, evo_step_objective(context, island->step), warriors,
                                      parent != NULL ? parent->warrior : NULL);
}

EvoHalvingIsland *evo_halving_island_decode(GVariant *record, const EvoSearchContext *context)
{
    g_autoptr(GVariant) loci = evo_record_get(record, "loci", EVO_LOCUS_YIELDS_TYPE);
    g_autoptr(GVariant) allocation = evo_record_get(record, "allocation", EVO_FLOATS_TYPE);
    EvoHalvingIsland *island = g_new0(EvoHalvingIsland, 1);
    evo_record_read(record, fields, island);
    if (island->cautious_evidence == 0) {
        /* Checkpoints from before search revision 9 have no cautious score. */
        island->cautious_score = island->score;
        island->cautious_evidence = island->evidence;
    }
    evo_record_read_floats(record, "surrogate", &island->surrogate, sizeof island->surrogate);
    island->ancestry = evo_ancestry_read(record, &context->problem->rules);
    island->siblings = evo_siblings_new();
    island->loci = evo_locus_yields_decode(loci);
    island->allocation = evo_allocation_decode(allocation, context->objective->size);
    if (island->step != EVO_STEP_BREEDING) {
        decode_race(island, record, context);
    }
    return island;
}
