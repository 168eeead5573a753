#include "evolver/search/halving/population.h"

#include <math.h>

#include "evolver/base/record.h"
#include "evolver/search/founders.h"
#include "evolver/search/halving/work.h"

typedef struct {
    EvoStrategy strategy;
    GPtrArray *islands; /* EvoHalvingIsland */
    uint32_t next_seed; /* the place in the shortlist of the first seed that no island has had */
    GPtrArray *works;   /* EvoIslandWork for each island, from planning until selecting */
} Population;

static const EvoField fields[] = {EVO_FIELD(Population, next_seed), {0}};

static Population *new_population(const EvoSearchContext *context)
{
    const Population population = {
        .strategy = {&evo_halving_strategy, context},
        .islands = g_ptr_array_new_with_free_func((GDestroyNotify)evo_halving_island_free),
        .works = g_ptr_array_new_with_free_func((GDestroyNotify)evo_island_work_free),
    };
    return g_memdup2(&population, sizeof population);
}

static void free_population(EvoStrategy *strategy)
{
    Population *population = (Population *)strategy;
    g_ptr_array_unref(population->works);
    g_ptr_array_unref(population->islands);
    g_free(population);
}

static EvoHalvingIsland *island_at(const Population *population, guint index)
{
    return population->islands->pdata[index];
}

static gboolean is_seeded(const EvoHalvingIsland *island)
{
    return island->origin == EVO_ORIGIN_SEEDS;
}

/* Gives the seeds half of the islands, or all if there is nothing else to breed from. */
static void add_seeded_islands(Population *population)
{
    const EvoSearchContext *context = population->strategy.context;
    const uint64_t islands = context->problem->parameters.islands;
    const uint64_t wanted = evo_library_is_empty(context->library) ? islands : (islands + 1) / 2;
    for (guint i = 0; i < MIN(wanted, context->problem->seeds->len); i++) {
        g_ptr_array_add(population->islands, evo_halving_island_new(context, EVO_ORIGIN_SEEDS));
    }
}

static EvoStrategy *create(const EvoSearchContext *context, G_GNUC_UNUSED EvoRng *rng)
{
    const EvoProblem *problem = context->problem;
    Population *population = new_population(context);
    /* Gains add up along one line, so a tuning puts all its work there. */
    if (problem->tuning) {
        g_ptr_array_add(population->islands, evo_halving_island_new(context, EVO_ORIGIN_SEEDS));
        return &population->strategy;
    }
    add_seeded_islands(population);
    const gboolean has_blueprints = !evo_library_is_empty(context->library);
    while ((has_blueprints || problem->seeds->len == 0) &&
           population->islands->len < problem->parameters.islands) {
        const EvoOrigin origin = has_blueprints ? EVO_ORIGIN_BLUEPRINTS : EVO_ORIGIN_RANDOM;
        g_ptr_array_add(population->islands, evo_halving_island_new(context, origin));
    }
    return &population->strategy;
}

static EvoStrategy *copy(const EvoStrategy *strategy)
{
    const Population *original = (const Population *)strategy;
    Population *population = new_population(strategy->context);
    population->next_seed = original->next_seed;
    for (guint i = 0; i < original->islands->len; i++) {
        g_ptr_array_add(population->islands, evo_halving_island_copy(island_at(original, i)));
    }
    return &population->strategy;
}

static GVariant *encode(const EvoStrategy *strategy)
{
    const Population *population = (const Population *)strategy;
    GVariantBuilder record;
    evo_record_begin(&record, fields, population);
    evo_record_add(
        &record, "islands",
        evo_records_new(population->islands, (EvoRecordEncoder)evo_halving_island_encode));
    return g_variant_builder_end(&record);
}

static EvoStrategy *decode(const EvoSearchContext *context, GVariant *record)
{
    Population *population = new_population(context);
    g_autoptr(GPtrArray) islands = evo_records_get(record, "islands");
    evo_record_read(record, fields, population);
    for (guint i = 0; i < islands->len; i++) {
        g_ptr_array_add(population->islands, evo_halving_island_decode(islands->pdata[i], context));
    }
    return &population->strategy;
}

static gboolean is_held(const Population *population, const MarsWarrior *seed)
{
    for (guint i = 0; i < population->islands->len; i++) {
        const GPtrArray *ancestry = island_at(population, i)->ancestry;
        if (ancestry != NULL &&
            mars_warrior_same_code(((const EvoIndividual *)ancestry->pdata[0])->warrior, seed)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Gives each seeded island without a parent the best seed that none has had. An island for which
 * there is none waits. */
static void settle_seeds(Population *population, EvoRng *rng)
{
    const EvoSearchContext *context = population->strategy.context;
    const guint seeds = context->problem->tuning ? 1 : context->shortlist->len;
    for (guint i = 0; i < population->islands->len; i++) {
        EvoHalvingIsland *island = island_at(population, i);
        while (is_seeded(island) && island->ancestry == NULL && population->next_seed < seeds) {
            g_autoptr(EvoIndividual) seed =
                evo_founder_new(context, EVO_ORIGIN_SEEDS, population->next_seed++, rng);
            if (!is_held(population, seed->warrior)) {
                evo_halving_island_set_parent(island, context, seed);
            }
        }
    }
}

/* An island's weight falls with each one of its group, seeded or not, that scores more. Islands are
 * founded one at a time, so that each can avoid the families of those before it. */
static double weight_of(const Population *population, guint index)
{
    const EvoHalvingIsland *island = island_at(population, index);
    guint ahead = 0;
    for (guint i = 0; i < population->islands->len; i++) {
        const EvoHalvingIsland *other = island_at(population, i);
        if (is_seeded(other) != is_seeded(island)) {
            continue;
        }
        if (island->ancestry == NULL && other->ancestry == NULL && i < index) {
            return 0;
        }
        ahead += island->evidence > 0 && other->score > island->score;
    }
    return island->ancestry == NULL && is_seeded(island)
               ? 0
               : pow(population->strategy.context->problem->parameters.runner_up_share, ahead);
}

static double share_of(const Population *population, guint index)
{
    double totals[2] = {0};
    double best[2] = {0};
    for (guint i = 0; i < population->islands->len; i++) {
        const EvoHalvingIsland *island = island_at(population, i);
        totals[is_seeded(island)] += weight_of(population, i);
        best[is_seeded(island)] = MAX(best[is_seeded(island)], island->score);
    }
    const EvoParameters *parameters = &population->strategy.context->problem->parameters;
    double seeded_share =
        best[TRUE] > best[FALSE] ? parameters->leading_seed_share : parameters->seed_share;
    if (totals[TRUE] == 0 || totals[FALSE] == 0) {
        seeded_share = totals[TRUE] > 0;
    }
    const gboolean group = is_seeded(island_at(population, index));
    const double weight = weight_of(population, index);
    return weight > 0 ? (group ? seeded_share : 1 - seeded_share) * weight / totals[group] : 0;
}

static EvoIslandWork *new_work(const Population *population, guint index, EvoRng *rng)
{
    const EvoSearchContext *context = population->strategy.context;
    GPtrArray *donors = evo_individual_array_new();
    GStrv families = g_new0(char *, 1);
    for (guint i = 0; i < population->islands->len; i++) {
        const EvoIndividual *other = evo_halving_island_parent(island_at(population, i));
        if (i == index || other == NULL) {
            continue;
        }
        g_ptr_array_add(donors, evo_individual_ref(other));
        if (other->recipe != NULL) {
            g_autofree char *family = evo_recipe_family(other->recipe);
            evo_names_add(&families, family);
        }
    }
    if (is_seeded(island_at(population, index))) {
        evo_founders_add_shortlist(context, donors);
    }
    const double turns =
        share_of(population, index) * evo_problem_generation_turns(context->problem);
    return evo_island_work_new(context, island_at(population, index), turns, donors, families, rng);
}

static void plan(EvoStrategy *strategy, EvoRng *rng, GPtrArray *planners)
{
    Population *population = (Population *)strategy;
    if (population->works->len == 0) {
        settle_seeds(population, rng);
        for (guint i = 0; i < population->islands->len; i++) {
            g_ptr_array_add(population->works, new_work(population, i, rng));
        }
    }
    for (guint i = 0; i < population->works->len; i++) {
        evo_island_work_plan(population->works->pdata[i], planners);
    }
}

static void gather(EvoStrategy *strategy, EvoGenerationReport *report)
{
    const Population *population = (const Population *)strategy;
    for (guint i = 0; i < population->islands->len; i++) {
        const EvoHalvingIsland *island = island_at(population, i);
        evo_island_work_report(population->works->pdata[i], report);
        evo_islands_append(report->islands, island->origin,
                           island->ancestry != NULL ? EVO_PHASE_REFINING : EVO_PHASE_SCOUTING);
    }
}

static void restart(Population *population, guint index)
{
    const EvoOrigin origin = island_at(population, index)->origin;
    evo_halving_island_free(island_at(population, index));
    population->islands->pdata[index] =
        evo_halving_island_new(population->strategy.context, origin);
}

/* Restarts the last island of a group, seeded or not, once it has had its time. */
static void restart_last(Population *population, gboolean group)
{
    const EvoSearchContext *context = population->strategy.context;
    const EvoParameters *parameters = &context->problem->parameters;
    guint members = 0;
    guint last = 0;
    for (guint i = 0; i < population->islands->len; i++) {
        const EvoHalvingIsland *island = island_at(population, i);
        if (is_seeded(island) == group &&
            (members++ == 0 || island->score < island_at(population, last)->score)) {
            last = i;
        }
    }
    if (members < 2 || island_at(population, last)->evidence == 0) {
        return;
    }
    const double life = MAX((double)parameters->least_island_life,
                            parameters->island_life_share * (double)context->generation);
    if ((double)(context->generation - island_at(population, last)->founded) >= life) {
        restart(population, last);
    }
}

static void select_survivors(EvoStrategy *strategy, G_GNUC_UNUSED EvoRng *rng)
{
    Population *population = (Population *)strategy;
    const EvoSearchContext *context = strategy->context;
    g_ptr_array_set_size(population->works, 0);
    if (context->problem->parameters.no_restarts) {
        return;
    }
    restart_last(population, FALSE);
    if (population->next_seed < context->shortlist->len) {
        restart_last(population, TRUE);
    }
}

static void forget_scores(EvoStrategy *strategy)
{
    const Population *population = (const Population *)strategy;
    for (guint i = 0; i < population->islands->len; i++) {
        evo_halving_island_forget_scores(island_at(population, i), strategy->context);
    }
}

/* The best seeded island stays. The others make way for the best of the new shortlist. */
static void take_in_seeds(EvoStrategy *strategy, G_GNUC_UNUSED EvoRng *rng)
{
    Population *population = (Population *)strategy;
    EvoHalvingIsland *kept = NULL;
    for (guint i = 0; i < population->islands->len; i++) {
        EvoHalvingIsland *island = island_at(population, i);
        if (is_seeded(island) && (kept == NULL || island->score > kept->score)) {
            kept = island;
        }
    }
    for (guint i = population->islands->len; i-- > 0;) {
        if (is_seeded(island_at(population, i)) && island_at(population, i) != kept) {
            g_ptr_array_remove_index(population->islands, i);
        }
    }
    const guint before = population->islands->len;
    add_seeded_islands(population);
    if (kept != NULL && population->islands->len > before + 1) {
        g_ptr_array_set_size(population->islands, (gint)population->islands->len - 1);
    }
    population->next_seed = 0;
}

const EvoStrategyKind evo_halving_strategy = {
    .name = "halving",
    .create = create,
    .decode = decode,
    .encode = encode,
    .copy = copy,
    .free = free_population,
    .plan = plan,
    .gather = gather,
    .select = select_survivors,
    .forget_scores = forget_scores,
    .take_in_seeds = take_in_seeds,
};
