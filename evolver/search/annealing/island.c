#include "evolver/search/annealing/island.h"

#include <math.h>

#include "evolver/base/record.h"
#include "evolver/search/annealing/climb.h"

EvoIsland *evo_island_new(guint size)
{
    EvoIsland *island = g_new0(EvoIsland, 1);
    island->epoch.size = size;
    island->lineages = g_ptr_array_new_with_free_func((GDestroyNotify)evo_lineage_free);
    return island;
}

EvoIsland *evo_island_copy(const EvoIsland *island)
{
    EvoIsland *copy = evo_island_new(0);
    copy->epoch = island->epoch;
    for (guint i = 0; i < island->lineages->len; i++) {
        g_ptr_array_add(copy->lineages, evo_lineage_copy(island->lineages->pdata[i]));
    }
    return copy;
}

void evo_island_free(EvoIsland *island)
{
    g_ptr_array_unref(island->lineages);
    g_free(island);
}

void evo_island_settle(EvoIsland *island, const GPtrArray *migrants)
{
    g_ptr_array_set_size(island->lineages, 0);
    for (guint i = 0; i < island->epoch.starters; i++) {
        g_ptr_array_add(island->lineages,
                        evo_lineage_new(i < migrants->len ? migrants->pdata[i] : NULL));
    }
}

/* Lines from one ancestor pool their gains by crossover, so an island that began from a known
 * warrior also draws on the other islands. The rest are there to find new families, which a strong
 * donor would swamp. */
static GPtrArray *draw_donors(const EvoIsland *island, const EvoParameters *parameters,
                              guint lineage, const GPtrArray *foreigners, EvoRng *rng)
{
    GPtrArray *donors = evo_individual_array_new();
    const guint count = island->lineages->len;
    for (guint i = 0; i < MIN(parameters->island_donors, count - 1); i++) {
        const EvoLineage *other =
            island->lineages->pdata[(lineage + 1 + evo_rng_below(rng, count - 1)) % count];
        if (other->parent != NULL) {
            g_ptr_array_add(donors, evo_individual_ref(other->parent));
        }
    }
    const gboolean is_open =
        island->epoch.origin == EVO_ORIGIN_ELITES || island->epoch.origin == EVO_ORIGIN_SEEDS;
    for (guint i = 0; is_open && i < MIN(parameters->foreign_donors, foreigners->len); i++) {
        g_ptr_array_add(donors,
                        evo_individual_ref(foreigners->pdata[evo_rng_below(rng, foreigners->len)]));
    }
    return donors;
}

void evo_island_plan(EvoIsland *island, const EvoSearchContext *context,
                     const GPtrArray *foreigners, EvoRng *rng, GPtrArray *climbs)
{
    const EvoEpoch *epoch = &island->epoch;
    const EvoParameters *parameters = &context->problem->parameters;
    EvoClimbPlan plan = {
        .origin = epoch->origin,
        .temperature = evo_epoch_temperature(epoch, parameters),
        .progress = evo_epoch_progress(epoch),
        .panel_bouts = evo_epoch_panel_bouts(epoch, context->problem),
        .share = (double)epoch->size / island->lineages->len / (double)parameters->population,
    };
    for (guint i = 0; i < island->lineages->len; i++) {
        plan.random_seed = evo_rng_next64(rng);
        plan.first_seed = i;
        GPtrArray *donors = draw_donors(island, parameters, i, foreigners, rng);
        g_ptr_array_add(climbs, evo_climb_new(context, &plan, donors, island->lineages->pdata[i]));
    }
}

static gint by_score(gconstpointer a, gconstpointer b)
{
    const double one = (*(const EvoLineage *const *)a)->score;
    const double two = (*(const EvoLineage *const *)b)->score;
    return (one < two) - (one > two);
}

static gboolean is_far_behind(const EvoIsland *island, const EvoProblem *problem,
                              const EvoLineage *lineage)
{
    const EvoParameters *parameters = &problem->parameters;
    const EvoLineage *best = evo_island_best(island);
    const double degrees = parameters->first_branching_gap +
                           (parameters->last_branching_gap - parameters->first_branching_gap) *
                               evo_epoch_progress(&island->epoch);
    const double gap =
        degrees * evo_epoch_temperature(&island->epoch, parameters) * evo_problem_point(problem);
    const double standard_error = hypot(evo_lineage_standard_error(lineage, problem),
                                        evo_lineage_standard_error(best, problem));
    return lineage->score + gap + parameters->branching_errors * standard_error < best->score;
}

void evo_island_select(EvoIsland *island, const EvoProblem *problem)
{
    GPtrArray *lineages = island->lineages;
    g_ptr_array_sort(lineages, by_score);
    for (guint i = 0; i < lineages->len; i++) {
        if (!evo_lineage_is_scored(lineages->pdata[i])) {
            return;
        }
    }
    const guint survivors = evo_epoch_survivors(&island->epoch, &problem->parameters);
    g_ptr_array_set_size(lineages, (gint)MIN(lineages->len, survivors));
    if (evo_epoch_progress(&island->epoch) < problem->parameters.branching_begins) {
        return;
    }
    for (guint i = 1; i < lineages->len; i++) {
        if (is_far_behind(island, problem, lineages->pdata[i])) {
            EvoLineage *branch = evo_lineage_copy(evo_island_best(island));
            g_ptr_array_set_size(branch->children, 0);
            evo_lineage_free(lineages->pdata[i]);
            lineages->pdata[i] = branch;
        }
    }
}

static const EvoField epoch_fields[] = {
    EVO_FIELD(EvoEpoch, number),
    EVO_FIELD(EvoEpoch, length),
    EVO_FIELD(EvoEpoch, played),
    EVO_FIELD(EvoEpoch, earlier),
    EVO_FIELD(EvoEpoch, start),
    EVO_FIELD(EvoEpoch, record),
    EVO_FIELD(EvoEpoch, record_at),
    EVO_FIELD(EvoEpoch, origin),
    EVO_FIELD(EvoEpoch, size),
    EVO_FIELD(EvoEpoch, starters),
    {0},
};

GVariant *evo_island_encode(const EvoIsland *island)
{
    GVariantBuilder record;
    evo_record_begin(&record, NULL, NULL);
    evo_record_add(&record, "epoch", evo_record_new(epoch_fields, &island->epoch));
    evo_record_add(&record, "lineages",
                   evo_records_new(island->lineages, (EvoRecordEncoder)evo_lineage_encode));
    return g_variant_builder_end(&record);
}

EvoIsland *evo_island_decode(GVariant *record, const EvoSearchContext *context)
{
    g_autoptr(GVariant) epoch = evo_record_get(record, "epoch", EVO_RECORD_TYPE);
    g_autoptr(GVariant) rivals = evo_record_get(record, "rivals", EVO_WARRIORS_TYPE);
    g_autoptr(GPtrArray) lineages = evo_records_get(record, "lineages");
    EvoIsland *island = evo_island_new(0);
    evo_record_read(epoch, epoch_fields, &island->epoch);
    for (guint i = 0; i < lineages->len; i++) {
        EvoLineage *lineage = evo_lineage_decode(lineages->pdata[i], context->objective);
        /* In run format 1 an island could have opponents of its own, which its results include. */
        if (g_variant_n_children(rivals) > 0) {
            evo_lineage_forget(lineage);
        }
        g_ptr_array_add(island->lineages, lineage);
    }
    return island;
}
