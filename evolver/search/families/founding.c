#include "evolver/search/families/founding.h"

#include <math.h>

#include "evolver/search/families/crosses.h"
#include "evolver/search/founders.h"

/* The families that are no body's. A blueprint's name has no brackets, so none can clash. */
static const char SEEDS[] = "(seed)";
static const char CROSSES[] = "(cross)";
static const char LIBRARY[] = "(library)";
static const char HYBRIDS[] = "(hybrid)";
static const char SWITCHERS[] = "(switch)";

/* Takes the place of tuned_body_weight once the body has had a pool. */
static const double REPEAT_WEIGHT = 0.01;

static EvoFamilyPool *add_pool(const EvoSearchContext *context, GPtrArray *pools, EvoSource source,
                               const char *family, gboolean is_tuned)
{
    const EvoParameters *parameters = &context->problem->parameters;
    EvoFamilyPool *pool = evo_family_pool_new(source, family);
    pool->youth = is_tuned ? parameters->tuned_youth : parameters->youth;
    pool->head_start = is_tuned ? parameters->tuned_children : 0;
    g_ptr_array_add(pools, pool);
    return pool;
}

void evo_found_first_pools(const EvoSearchContext *context, GPtrArray *pools)
{
    const EvoProblem *problem = context->problem;
    if (problem->tuning) {
        add_pool(context, pools, EVO_SOURCE_SEED, SEEDS, TRUE);
        return;
    }
    g_autoptr(GArray) bodies = evo_library_bodies(context->library);
    gboolean has_tuned = FALSE;
    gboolean has_closed = FALSE;
    for (guint i = 0; i < bodies->len; i++) {
        has_closed |= !g_array_index(bodies, EvoBody, i).is_open;
        has_tuned |= g_array_index(bodies, EvoBody, i).is_tuned;
    }
    if (bodies->len == 0 ? problem->seeds->len == 0 : has_closed) {
        add_pool(context, pools, EVO_SOURCE_LIBRARY, LIBRARY, has_tuned);
    }
    for (guint i = 0; i < bodies->len; i++) {
        const EvoBody *body = &g_array_index(bodies, EvoBody, i);
        if (body->is_open || !body->is_built_in) {
            add_pool(context, pools, EVO_SOURCE_BODY, body->name, body->is_tuned);
        }
    }
}

void evo_found_seed_pools(const EvoSearchContext *context, GPtrArray *pools, uint64_t children)
{
    for (guint i = pools->len; i-- > 0;) {
        const EvoFamilyPool *pool = pools->pdata[i];
        if (pool->source == EVO_SOURCE_SEED && pool->members->len == 0) {
            g_ptr_array_remove_index(pools, i);
        }
    }
    for (guint place = 0;
         place < MIN(context->shortlist->len, context->problem->parameters.seed_pools); place++) {
        add_pool(context, pools, EVO_SOURCE_SEED, SEEDS, TRUE)->seed = place;
    }
    if (context->shortlist->len > 0 && context->problem->parameters.cross_chance > 0) {
        add_pool(context, pools, EVO_SOURCE_CROSS, CROSSES, FALSE)->founded = children;
    }
}

static double best_record(GHashTable *records)
{
    GHashTableIter iterator;
    gpointer record = NULL;
    double best = 0;
    g_hash_table_iter_init(&iterator, records);
    while (g_hash_table_iter_next(&iterator, NULL, &record)) {
        best = fmax(best, *(const double *)record);
    }
    return best;
}

/* The family's last pool to be founded, but for `except`; NULL if it has none. */
static const EvoFamilyPool *latest_pool(const GPtrArray *pools, const char *family,
                                        const EvoFamilyPool *except)
{
    const EvoFamilyPool *latest = NULL;
    for (guint i = 0; i < pools->len; i++) {
        const EvoFamilyPool *pool = pools->pdata[i];
        if (pool != except && g_str_equal(pool->family, family) &&
            (latest == NULL || pool->founded > latest->founded)) {
            latest = pool;
        }
    }
    return latest;
}

/* How likely a family is to be tried again, beside the best one. */
static double promise(const EvoParameters *parameters, GHashTable *records, const char *family)
{
    const double *record = g_hash_table_lookup(records, family);
    const double gap = record != NULL ? best_record(records) - *record : parameters->untried_gap;
    return fmax(exp(-gap / parameters->family_temperature), G_MINDOUBLE);
}

static EvoFamilyPool *add_body_pool(const EvoSearchContext *context, GPtrArray *pools,
                                    GHashTable *records, EvoRng *rng)
{
    g_autoptr(GArray) bodies = evo_library_bodies(context->library);
    if (bodies->len == 0 || context->problem->tuning) {
        return context->shortlist->len > 0 || context->problem->tuning
                   ? NULL
                   : add_pool(context, pools, EVO_SOURCE_LIBRARY, LIBRARY, FALSE);
    }
    g_autofree double *weights = g_new(double, bodies->len);
    for (guint i = 0; i < bodies->len; i++) {
        const EvoBody *body = &g_array_index(bodies, EvoBody, i);
        /* A second pool of a tuned body would begin with the same numbers as the first. */
        const double tuned_weight = g_hash_table_contains(records, body->name)
                                        ? REPEAT_WEIGHT
                                        : context->problem->parameters.tuned_body_weight;
        /* A record rises with the tries, so a family that has had many would get ever more. */
        const EvoFamilyPool *latest = latest_pool(pools, body->name, NULL);
        const double tries = latest != NULL ? (double)latest->elders + 1 : 1;
        weights[i] = body->weight * (body->is_tuned ? tuned_weight : 1) *
                     promise(&context->problem->parameters, records, body->name) / tries;
    }
    const EvoBody *body =
        &g_array_index(bodies, EvoBody, evo_rng_weighted(rng, weights, bodies->len));
    return add_pool(context, pools, EVO_SOURCE_BODY, body->name, body->is_tuned);
}

static EvoFamilyPool *add_joined_pool(const EvoSearchContext *context, GPtrArray *pools,
                                      GHashTable *records, EvoRng *rng)
{
    const EvoParameters *parameters = &context->problem->parameters;
    const MarsRules *rules = &context->problem->rules;
    const gboolean switched = mars_rules_allow_opcode(rules, MARS_LDP) && rules->pspace_size > 1 &&
                              evo_rng_chance(rng, parameters->switcher_chance);
    const char *family = switched ? SWITCHERS : HYBRIDS;
    if (context->problem->tuning || evo_library_is_empty(context->library) ||
        (g_hash_table_contains(records, family) &&
         !evo_rng_chance(rng, promise(parameters, records, family)))) {
        return NULL;
    }
    return add_pool(context, pools, switched ? EVO_SOURCE_SWITCH : EVO_SOURCE_HYBRID, family,
                    FALSE);
}

/* Crosses have no record, which would make all the run's own families look hopeless beside strong
 * seeds. Their best pool stands in for one. */
static EvoFamilyPool *add_cross_pool(const EvoSearchContext *context, GPtrArray *pools,
                                     GHashTable *records, EvoRng *rng)
{
    const EvoParameters *parameters = &context->problem->parameters;
    double best = -INFINITY;
    for (guint i = 0; i < pools->len; i++) {
        const EvoFamilyPool *pool = pools->pdata[i];
        if (pool->source == EVO_SOURCE_CROSS) {
            best = fmax(best, evo_family_pool_score(pool));
        }
    }
    const double gap = fmax(best_record(records) - best, 0);
    return isfinite(gap) && evo_rng_chance(rng, parameters->cross_chance *
                                                    exp(-gap / parameters->family_temperature))
               ? add_pool(context, pools, EVO_SOURCE_CROSS, CROSSES, FALSE)
               : NULL;
}

/* The recipe that leads the family's best mature pool, or NULL. */
static const char *refined_recipe(const GPtrArray *pools, const char *family)
{
    const EvoFamilyPool *best = NULL;
    for (guint i = 0; i < pools->len; i++) {
        const EvoFamilyPool *pool = pools->pdata[i];
        if (pool->island != NULL && g_str_equal(pool->family, family) &&
            (best == NULL || evo_family_pool_score(pool) > evo_family_pool_score(best))) {
            best = pool;
        }
    }
    return best != NULL ? evo_belief_individual(evo_family_pool_leader(best))->recipe : NULL;
}

void evo_found_pool(const EvoSearchContext *context, GPtrArray *pools, GHashTable *records,
                    uint64_t children, EvoRng *rng)
{
    const EvoParameters *parameters = &context->problem->parameters;
    EvoFamilyPool *pool = add_cross_pool(context, pools, records, rng);
    if (pool == NULL && evo_rng_chance(rng, parameters->hybrid_chance)) {
        pool = add_joined_pool(context, pools, records, rng);
    }
    pool = pool != NULL ? pool : add_body_pool(context, pools, records, rng);
    if (pool == NULL) {
        return;
    }
    pool->youth = MAX(pool->youth, (uint64_t)(parameters->youth_share * (double)children));
    pool->founded = children;
    /* It starts with what its family's latest pool has learnt. */
    const EvoFamilyPool *teacher = latest_pool(pools, pool->family, pool);
    if (teacher != NULL) {
        pool->elders = teacher->elders + 1;
        pool->data = teacher->data;
        pool->taste = teacher->taste;
    }
    if (pool->source == EVO_SOURCE_BODY && pool->head_start == 0 &&
        evo_rng_chance(rng, parameters->offshoot_chance)) {
        pool->pattern = g_strdup(refined_recipe(pools, pool->family));
    }
}

uint64_t evo_pool_founders(const EvoSearchContext *context, const EvoFamilyPool *pool)
{
    const EvoParameters *parameters = &context->problem->parameters;
    switch (pool->source) {
    case EVO_SOURCE_SEED:
        return 0;
    case EVO_SOURCE_CROSS:
        return G_MAXUINT64;
    case EVO_SOURCE_LIBRARY:
        return parameters->library_founders;
    default:
        /* A longer youth has more founders in proportion. */
        return parameters->pool_founders * pool->youth / parameters->youth;
    }
}

static char *draw_joined(const EvoLibrary *library, const GPtrArray *leaders, gboolean switched,
                         EvoRng *rng)
{
    if (leaders->len == 0) {
        return NULL;
    }
    const char *first =
        ((EvoIndividual *)leaders->pdata[evo_draw_high_rank(rng, leaders->len)])->recipe;
    const char *second =
        ((EvoIndividual *)leaders->pdata[evo_rng_below(rng, leaders->len)])->recipe;
    /* A body that is too weak to lead a pool, such as an imp, may still be a good partner. */
    g_autofree char *stranger = evo_rng_chance(rng, 0.5) ? evo_recipe_random(library, rng) : NULL;
    second = stranger != NULL ? stranger : second;
    return first != NULL && second != NULL ? evo_recipe_join(library, first, second, switched, rng)
                                           : NULL;
}

/* Good steps are rare, and seldom stay good when the design changes. So a design is judged by the
 * best of many numberings, and the designs that have given members get more of them. */
static char *draw_design(const EvoSearchContext *context, const EvoFamilyPool *pool, EvoRng *rng)
{
    const EvoParameters *parameters = &context->problem->parameters;
    const GPtrArray *members = pool->members;
    const char *recipe =
        pool->head_start == 0 && members->len >= parameters->pool_size &&
                evo_rng_chance(rng, parameters->renumber_chance)
            ? evo_belief_individual(members->pdata[evo_rng_below(rng, members->len)])->recipe
            : pool->pattern;
    return recipe != NULL
               ? evo_recipe_renumber(context->library, recipe, &pool->taste, rng)
               : evo_recipe_random_around(context->library, pool->family, &pool->taste, rng);
}

EvoIndividual *evo_pool_draw_founder(const EvoSearchContext *context, const EvoFamilyPool *pool,
                                     const GPtrArray *leaders, EvoRng *rng)
{
    if (pool->source == EVO_SOURCE_SEED) {
        return evo_founder_new(context, EVO_ORIGIN_SEEDS, pool->seed, rng);
    }
    if (pool->source == EVO_SOURCE_CROSS) {
        return evo_cross_draw(context, leaders, rng);
    }
    if (pool->source == EVO_SOURCE_LIBRARY) {
        const gboolean has_none = evo_library_is_empty(context->library);
        return evo_founder_new(context, has_none ? EVO_ORIGIN_RANDOM : EVO_ORIGIN_BLUEPRINTS, 0,
                               rng);
    }
    g_autofree char *recipe =
        pool->source == EVO_SOURCE_BODY
            ? draw_design(context, pool, rng)
            : draw_joined(context->library, leaders, pool->source == EVO_SOURCE_SWITCH, rng);
    EvoIndividual *founder = evo_founder_of_recipe(context->library, recipe);
    if (founder == NULL) {
        /* A run's first generation must find some champion. */
        return leaders->len == 0 ? evo_founder_new(context, EVO_ORIGIN_BLUEPRINTS, 0, rng) : NULL;
    }
    founder->generation = context->generation;
    return founder;
}
