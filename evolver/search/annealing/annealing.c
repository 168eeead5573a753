#include "evolver/search/annealing/annealing.h"

#include "evolver/base/record.h"
#include "evolver/search/annealing/climb.h"
#include "evolver/search/annealing/island.h"
#include "evolver/search/annealing/migration.h"
#include "evolver/search/elites.h"

typedef struct {
    EvoStrategy strategy;
    GPtrArray *islands; /* EvoIsland */
    uint64_t refined;   /* when the latest champion to get an epoch from elites was crowned */
    GPtrArray *climbs;  /* EvoClimb for each lineage, from planning until gathering */
} Annealing;

static const EvoField fields[] = {EVO_FIELD(Annealing, refined), {0}};

static Annealing *new_annealing(const EvoSearchContext *context)
{
    Annealing *annealing = g_new(Annealing, 1);
    *annealing = (Annealing){
        .strategy = {&evo_annealing, context},
        .islands = g_ptr_array_new_with_free_func((GDestroyNotify)evo_island_free),
        .climbs = g_ptr_array_new_with_free_func((GDestroyNotify)evo_climb_free),
    };
    return annealing;
}

static void free_annealing(EvoStrategy *strategy)
{
    Annealing *annealing = (Annealing *)strategy;
    g_ptr_array_unref(annealing->climbs);
    g_ptr_array_unref(annealing->islands);
    g_free(annealing);
}

static void restart(Annealing *annealing, guint number, EvoOrigin origin, EvoRng *rng)
{
    const EvoSearchContext *context = annealing->strategy.context;
    const gboolean is_refined = annealing->refined == context->crowned;
    if (origin == EVO_ORIGIN_ELITES) {
        annealing->refined = context->crowned;
    }
    EvoIsland *island = annealing->islands->pdata[number];
    g_autoptr(GPtrArray) migrants =
        evo_migration_begin_epoch(context, &island->epoch, number, origin, is_refined, rng);
    evo_island_settle(island, migrants);
}

static void restart_as_due(Annealing *annealing, guint number, EvoRng *rng)
{
    const EvoIsland *island = annealing->islands->pdata[number];
    const EvoOrigin origin =
        evo_migration_next_origin(annealing->strategy.context, &island->epoch, number, rng);
    restart(annealing, number, origin, rng);
}

static EvoStrategy *create(const EvoSearchContext *context, EvoRng *rng)
{
    const EvoParameters *parameters = &context->problem->parameters;
    const guint count = MIN(parameters->islands, parameters->population);
    Annealing *annealing = new_annealing(context);
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(annealing->islands, evo_island_new((parameters->population + i) / count));
        restart_as_due(annealing, i, rng);
    }
    return &annealing->strategy;
}

static EvoStrategy *copy(const EvoStrategy *strategy)
{
    const Annealing *original = (const Annealing *)strategy;
    Annealing *annealing = new_annealing(strategy->context);
    annealing->refined = original->refined;
    for (guint i = 0; i < original->islands->len; i++) {
        g_ptr_array_add(annealing->islands, evo_island_copy(original->islands->pdata[i]));
    }
    return &annealing->strategy;
}

static GVariant *encode(const EvoStrategy *strategy)
{
    const Annealing *annealing = (const Annealing *)strategy;
    GVariantBuilder record;
    evo_record_begin(&record, fields, annealing);
    evo_record_add(&record, "islands",
                   evo_records_new(annealing->islands, (EvoRecordEncoder)evo_island_encode));
    return g_variant_builder_end(&record);
}

static EvoStrategy *decode(const EvoSearchContext *context, GVariant *record)
{
    Annealing *annealing = new_annealing(context);
    g_autoptr(GPtrArray) islands = evo_records_get(record, "islands");
    evo_record_read(record, fields, annealing);
    for (guint i = 0; i < islands->len; i++) {
        g_ptr_array_add(annealing->islands, evo_island_decode(islands->pdata[i], context));
    }
    return &annealing->strategy;
}

/* Donors from across the search (EvoIndividual): each island's best, and an elite. */
static GPtrArray *foreign_donors(const Annealing *annealing, EvoRng *rng)
{
    const EvoSearchContext *context = annealing->strategy.context;
    const EvoParameters *parameters = &context->problem->parameters;
    GPtrArray *donors = evo_individual_array_new();
    if (context->elites->len == 0 || parameters->migration == 0) {
        return donors;
    }
    for (guint i = 0; i < annealing->islands->len; i++) {
        const EvoLineage *best = evo_island_best(annealing->islands->pdata[i]);
        if (best->parent != NULL) {
            g_ptr_array_add(donors, evo_individual_ref(best->parent));
        }
    }
    const GPtrArray *elite = evo_elites_pick(context->elites, parameters, rng);
    g_ptr_array_add(donors, evo_individual_ref(evo_ancestry_heir(elite)));
    return donors;
}

static void plan(EvoStrategy *strategy, EvoRng *rng, GPtrArray *planners)
{
    Annealing *annealing = (Annealing *)strategy;
    if (annealing->climbs->len > 0) {
        return;
    }
    g_autoptr(GPtrArray) donors = foreign_donors(annealing, rng);
    for (guint i = 0; i < annealing->islands->len; i++) {
        evo_island_plan(annealing->islands->pdata[i], strategy->context, donors, rng,
                        annealing->climbs);
    }
    for (guint i = 0; i < annealing->climbs->len; i++) {
        g_ptr_array_add(planners, evo_climb_planner(annealing->climbs->pdata[i]));
    }
}

static void gather(EvoStrategy *strategy, EvoGenerationReport *report)
{
    Annealing *annealing = (Annealing *)strategy;
    const EvoProblem *problem = strategy->context->problem;
    guint next = 0;
    for (guint i = 0; i < annealing->islands->len; i++) {
        EvoIsland *island = annealing->islands->pdata[i];
        const uint64_t rounds_before = report->rounds;
        evo_islands_append(report->islands, island->epoch.origin,
                           evo_epoch_phase(&island->epoch, &problem->parameters));
        for (guint k = 0; k < island->lineages->len; k++) {
            evo_climb_finish(annealing->climbs->pdata[next++], report);
            const EvoMember member = evo_lineage_member(island->lineages->pdata[k], problem);
            g_array_append_val(report->members, member);
        }
        island->epoch.played += report->rounds - rounds_before;
    }
    g_ptr_array_set_size(annealing->climbs, 0);
}

static void select_survivors(EvoStrategy *strategy, EvoRng *rng)
{
    Annealing *annealing = (Annealing *)strategy;
    const EvoProblem *problem = strategy->context->problem;
    const EvoScore *held = &strategy->context->champion_score;
    for (guint i = 0; i < annealing->islands->len; i++) {
        EvoIsland *island = annealing->islands->pdata[i];
        evo_island_select(island, problem);
        const EvoLineage *best = evo_island_best(island);
        if (evo_lineage_is_scored(best) &&
            evo_epoch_review(&island->epoch, problem, best->score, held->score - held->margin)) {
            restart_as_due(annealing, i, rng);
        }
    }
}

static void forget_scores(EvoStrategy *strategy)
{
    const Annealing *annealing = (const Annealing *)strategy;
    for (guint i = 0; i < annealing->islands->len; i++) {
        EvoIsland *island = annealing->islands->pdata[i];
        island->epoch.record = 0;
        for (guint k = 0; k < island->lineages->len; k++) {
            evo_lineage_forget(island->lineages->pdata[k]);
        }
    }
}

/* Of the islands that are kept for seeds, those with no descendant of one begin anew. If all have
 * one, the island with least to lose does. */
static void take_in_seeds(EvoStrategy *strategy, EvoRng *rng)
{
    Annealing *annealing = (Annealing *)strategy;
    const EvoIsland *weakest = NULL;
    guint weakest_number = 0;
    gboolean has_restarted = FALSE;
    for (guint i = 0; i < annealing->islands->len; i++) {
        const EvoIsland *island = annealing->islands->pdata[i];
        const GPtrArray *ancestry = evo_island_best(island)->ancestry;
        if (!evo_migration_keeps_seeds(strategy->context->problem, i)) {
            continue;
        }
        if (ancestry == NULL || !evo_ancestry_is_seeded(ancestry)) {
            restart(annealing, i, EVO_ORIGIN_SEEDS, rng);
            has_restarted = TRUE;
        } else if (weakest == NULL || island->epoch.record < weakest->epoch.record) {
            weakest = island;
            weakest_number = i;
        }
    }
    if (!has_restarted) {
        restart(annealing, weakest_number, EVO_ORIGIN_SEEDS, rng);
    }
}

const EvoStrategyKind evo_annealing = {
    .name = "annealing",
    .create = create,
    .decode = decode,
    .encode = encode,
    .copy = copy,
    .free = free_annealing,
    .plan = plan,
    .gather = gather,
    .select = select_survivors,
    .forget_scores = forget_scores,
    .take_in_seeds = take_in_seeds,
};
