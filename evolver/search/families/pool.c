#include "evolver/search/families/pool.h"

#include <math.h>

#include "evolver/base/record.h"

enum { SCORED_MEMBERS = 3 };

/* A member owes its place partly to luck: about this many of its standard errors. */
static const double LUCK_ERRORS = 1.2;

/* Of a score on another hill: a standard error of 50 points. */
static const double DOUBTFUL_VARIANCE = 2500;

static const EvoField fields[] = {
    EVO_FIELD(EvoFamilyPool, source),
    EVO_FIELD(EvoFamilyPool, seed),
    EVO_FIELD(EvoFamilyPool, founder_bias),
    EVO_FIELD(EvoFamilyPool, child_bias),
    EVO_FIELD(EvoFamilyPool, children),
    EVO_FIELD(EvoFamilyPool, turns),
    EVO_FIELD(EvoFamilyPool, head_start),
    EVO_FIELD(EvoFamilyPool, youth),
    EVO_FIELD(EvoFamilyPool, founded),
    EVO_FIELD(EvoFamilyPool, elders),
    {0},
};

static EvoBelief *member_at(const EvoFamilyPool *pool, guint place)
{
    return pool->members->pdata[place];
}

EvoFamilyPool *evo_family_pool_new(EvoSource source, const char *family)
{
    EvoFamilyPool *pool = g_new0(EvoFamilyPool, 1);
    pool->source = source;
    pool->family = g_strdup(family);
    pool->members = evo_belief_array_new();
    return pool;
}

EvoFamilyPool *evo_family_pool_copy(const EvoFamilyPool *pool)
{
    EvoFamilyPool *copy = g_memdup2(pool, sizeof *pool);
    copy->family = g_strdup(pool->family);
    copy->pattern = g_strdup(pool->pattern);
    copy->island = pool->island != NULL ? evo_halving_island_copy(pool->island) : NULL;
    copy->members = evo_belief_array_new();
    for (guint i = 0; i < pool->members->len; i++) {
        g_ptr_array_add(copy->members, evo_belief_copy(member_at(pool, i)));
    }
    return copy;
}

void evo_family_pool_free(EvoFamilyPool *pool)
{
    g_free(pool->family);
    g_free(pool->pattern);
    g_clear_pointer(&pool->island, evo_halving_island_free);
    g_ptr_array_unref(pool->members);
    g_free(pool);
}

const EvoBelief *evo_family_pool_leader(const EvoFamilyPool *pool)
{
    return pool->members->len > 0 ? member_at(pool, 0) : NULL;
}

double evo_family_pool_score(const EvoFamilyPool *pool)
{
    const guint count = MIN(pool->members->len, SCORED_MEMBERS);
    double sum = 0;
    for (guint i = 0; i < count; i++) {
        sum += evo_belief_bound(member_at(pool, i), -LUCK_ERRORS);
    }
    return sum / MAX(count, 1);
}

double evo_family_pool_threshold(const EvoFamilyPool *pool, const EvoParameters *parameters)
{
    const guint count = pool->members->len;
    return count >= parameters->pool_size ? member_at(pool, count - 1)->mean : -INFINITY;
}

gboolean evo_family_pool_holds(const EvoFamilyPool *pool, const MarsWarrior *warrior)
{
    for (guint i = 0; i < pool->members->len; i++) {
        if (mars_warrior_same_code(evo_belief_individual(member_at(pool, i))->warrior, warrior)) {
            return TRUE;
        }
    }
    return FALSE;
}

static gint higher_bound_first(gconstpointer a, gconstpointer b, gpointer errors)
{
    const double one = evo_belief_bound(*(EvoBelief *const *)a, *(const double *)errors);
    const double other = evo_belief_bound(*(EvoBelief *const *)b, *(const double *)errors);
    return (one < other) - (one > other);
}

static void sort_from(GPtrArray *members, guint first, double errors)
{
    if (first < members->len) {
        g_qsort_with_data(members->pdata + first, (gint)(members->len - first), sizeof(gpointer),
                          higher_bound_first, &errors);
    }
}

/* Among many children, some always look better than the pool's best by luck. If they could push it
 * out before they had played as much, the pool would drift downhill. So half of the places go by
 * what is sure of a member, and only the others by its mean. */
void evo_family_pool_settle(EvoFamilyPool *pool, const EvoParameters *parameters)
{
    sort_from(pool->members, 0, -parameters->proof_errors);
    sort_from(pool->members, (guint)((parameters->pool_size + 1) / 2), 0);
    g_ptr_array_set_size(pool->members, (gint)MIN(pool->members->len, parameters->pool_size));
}

void evo_family_pool_forget_scores(EvoFamilyPool *pool, const EvoSearchContext *context)
{
    if (pool->island != NULL && pool->island->ancestry != NULL) {
        evo_halving_island_forget_scores(pool->island, context);
    } else {
        g_clear_pointer(&pool->island, evo_halving_island_free);
    }
    pool->data = (EvoModelData){0};
    /* It gets a young pool's work, whatever its old scores were. */
    pool->youth = pool->children + pool->members->len;
    for (guint i = 0; i < pool->members->len; i++) {
        EvoBelief *member = member_at(pool, i);
        member->variance = DOUBTFUL_VARIANCE;
        member->mean = 0;
        member->total = 0;
        evo_belief_begin_series(member);
        member->bouts = 0;
        g_ptr_array_set_size(member->pspaces, 0);
    }
}

GVariant *evo_family_pool_encode(const EvoFamilyPool *pool)
{
    GVariantBuilder record;
    evo_record_begin(&record, fields, pool);
    evo_record_add(&record, "family", g_variant_new_string(pool->family));
    evo_record_add(&record, "pattern",
                   pool->pattern != NULL ? g_variant_new_string(pool->pattern) : NULL);
    evo_record_add(&record, "island",
                   pool->island != NULL ? evo_halving_island_encode(pool->island) : NULL);
    evo_record_add(&record, "data", evo_model_data_encode(&pool->data));
    evo_record_add_floats(&record, "taste", &pool->taste, sizeof pool->taste);
    evo_record_add(&record, "members",
                   evo_records_new(pool->members, (EvoRecordEncoder)evo_belief_encode));
    return g_variant_builder_end(&record);
}

EvoFamilyPool *evo_family_pool_decode(GVariant *record, const EvoSearchContext *context)
{
    g_autoptr(GVariant) pattern = evo_record_get(record, "pattern", "s");
    g_autoptr(GVariant) island = evo_record_get(record, "island", EVO_RECORD_TYPE);
    g_autoptr(GVariant) family = evo_record_get(record, "family", "s");
    g_autoptr(GPtrArray) members = evo_records_get(record, "members");
    EvoFamilyPool *pool = evo_family_pool_new(EVO_SOURCE_BODY, g_variant_get_string(family, NULL));
    evo_record_read(record, fields, pool);
    evo_model_data_read(record, "data", &pool->data);
    evo_record_read_floats(record, "taste", &pool->taste, sizeof pool->taste);
    for (guint i = 0; i < members->len; i++) {
        EvoBelief *member = evo_belief_decode(members->pdata[i], &context->problem->rules);
        if (member != NULL) {
            g_ptr_array_add(pool->members, member);
        }
    }
    if (*g_variant_get_string(pattern, NULL) != '\0') {
        pool->pattern = g_variant_dup_string(pattern, NULL);
    }
    if (g_variant_n_children(island) > 0 && pool->members->len > 0) {
        pool->island = evo_halving_island_decode(island, context);
    }
    return pool;
}
