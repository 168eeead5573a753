#include "evolver/search/families/families.h"

#include "evolver/base/record.h"
#include "evolver/search/families/brood.h"
#include "evolver/search/families/founding.h"
#include "evolver/search/families/maturity.h"
#include "evolver/search/families/members.h"

typedef struct {
    EvoStrategy strategy;
    GPtrArray *pools;    /* EvoFamilyPool */
    GHashTable *records; /* as in founding.h */
    EvoWorkShares shares;
    gboolean has_seed_pools;

    /* Only within a generation. */
    EvoBrood *brood;           /* the one under way, or NULL */
    uint64_t broods;           /* that have been planned */
    EvoGenerationReport tally; /* of those, without members */
} Families;

static const EvoField fields[] = {EVO_FIELD(Families, has_seed_pools), {0}};

static const EvoField shares_fields[] = {
    EVO_FIELD(EvoWorkShares, all),
    EVO_FIELD(EvoWorkShares, seeds),
    EVO_FIELD(EvoWorkShares, scouting),
    EVO_FIELD(EvoWorkShares, refining),
    EVO_FIELD(EvoWorkShares, leading),
    EVO_FIELD(EvoWorkShares, children),
    {0},
};

static Families *new_families(const EvoSearchContext *context)
{
    Families *families = g_new(Families, 1);
    *families = (Families){
        .strategy = {&evo_families, context},
        .pools = g_ptr_array_new_with_free_func((GDestroyNotify)evo_family_pool_free),
        .records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .tally = {.islands = g_string_new(NULL)},
    };
    return families;
}

static EvoStrategy *create(const EvoSearchContext *context, G_GNUC_UNUSED EvoRng *rng)
{
    Families *families = new_families(context);
    evo_found_first_pools(context, families->pools);
    return &families->strategy;
}

static void free_families(EvoStrategy *strategy)
{
    Families *families = (Families *)strategy;
    g_clear_pointer(&families->brood, evo_brood_free);
    g_string_free(families->tally.islands, TRUE);
    g_ptr_array_unref(families->pools);
    g_hash_table_unref(families->records);
    g_free(families);
}

static void note_record(Families *families, const char *family, double score)
{
    const double *record = g_hash_table_lookup(families->records, family);
    if (record == NULL || score > *record) {
        g_hash_table_insert(families->records, g_strdup(family), g_memdup2(&score, sizeof score));
    }
}

static void copy_record(gpointer family, gpointer score, gpointer families)
{
    note_record(families, family, *(const double *)score);
}

static EvoStrategy *copy(const EvoStrategy *strategy)
{
    const Families *original = (const Families *)strategy;
    Families *families = new_families(strategy->context);
    families->shares = original->shares;
    families->has_seed_pools = original->has_seed_pools;
    g_hash_table_foreach(original->records, copy_record, families);
    for (guint i = 0; i < original->pools->len; i++) {
        g_ptr_array_add(families->pools, evo_family_pool_copy(original->pools->pdata[i]));
    }
    return &families->strategy;
}

/* In the order of their names, so that equal states give equal checkpoints. */
static GVariant *encode_records(GHashTable *records)
{
    GVariantBuilder stored;
    g_variant_builder_init(&stored, G_VARIANT_TYPE("a{sd}"));
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(records), (GCompareFunc)g_strcmp0);
    for (const GList *name = names; name != NULL; name = name->next) {
        g_variant_builder_add(&stored, "{sd}", name->data,
                              *(const double *)g_hash_table_lookup(records, name->data));
    }
    return g_variant_builder_end(&stored);
}

static GVariant *encode(const EvoStrategy *strategy)
{
    const Families *families = (const Families *)strategy;
    GVariantBuilder record;
    evo_record_begin(&record, fields, families);
    evo_record_add_fields(&record, shares_fields, &families->shares);
    evo_record_add(&record, "records", encode_records(families->records));
    evo_record_add(&record, "pools",
                   evo_records_new(families->pools, (EvoRecordEncoder)evo_family_pool_encode));
    return g_variant_builder_end(&record);
}

static EvoStrategy *decode(const EvoSearchContext *context, GVariant *record)
{
    Families *families = new_families(context);
    evo_record_read(record, fields, families);
    evo_record_read(record, shares_fields, &families->shares);
    g_autoptr(GVariant) records = evo_record_get(record, "records", "a{sd}");
    for (gsize i = 0; i < g_variant_n_children(records); i++) {
        const char *family = NULL;
        double score = 0;
        g_variant_get_child(records, i, "{&sd}", &family, &score);
        note_record(families, family, score);
    }
    g_autoptr(GPtrArray) pools = evo_records_get(record, "pools");
    for (guint i = 0; i < pools->len; i++) {
        g_ptr_array_add(families->pools, evo_family_pool_decode(pools->pdata[i], context));
    }
    return &families->strategy;
}

static gint better_pool_first(gconstpointer a, gconstpointer b)
{
    const double one = evo_family_pool_score(*(EvoFamilyPool *const *)a);
    const double other = evo_family_pool_score(*(EvoFamilyPool *const *)b);
    return (one < other) - (one > other);
}

/* One pool at a time is young, once the first ones have grown up. */
static void renew_pools(Families *families, EvoRng *rng)
{
    const EvoSearchContext *context = families->strategy.context;
    const EvoParameters *parameters = &context->problem->parameters;
    if (!families->has_seed_pools && !context->problem->tuning) {
        evo_found_seed_pools(context, families->pools, families->shares.children);
        families->has_seed_pools = TRUE;
    }
    for (guint i = 0; i < families->pools->len; i++) {
        if (evo_family_pool_is_young(families->pools->pdata[i])) {
            return;
        }
    }
    if (!parameters->no_restarts && evo_shares_favour_scouting(&families->shares, parameters)) {
        evo_found_pool(context, families->pools, families->records, families->shares.children, rng);
        evo_shares_cull(context, families->pools);
    }
}

static void end_brood(Families *families, EvoRng *rng)
{
    const EvoParameters *parameters = &families->strategy.context->problem->parameters;
    const uint64_t children_before = families->tally.children;
    g_autoptr(GPtrArray) grown = evo_brood_gather(families->brood, &families->tally);
    for (guint i = 0; i < families->pools->len; i++) {
        EvoFamilyPool *pool = families->pools->pdata[i];
        if (evo_shares_give_up(parameters, families->pools, pool)) {
            pool->youth = pool->children;
            g_ptr_array_add(grown, pool);
        }
    }
    for (guint i = 0; i < grown->len; i++) {
        const EvoFamilyPool *pool = grown->pdata[i];
        if (!evo_family_pool_is_seeded(pool)) {
            note_record(families, pool->family, evo_shares_outlook(parameters, pool));
        }
    }
    for (guint i = 0; i < families->pools->len; i++) {
        evo_pool_mature_if_due(families->pools->pdata[i], families->strategy.context, rng);
    }
    families->shares.children += families->tally.children - children_before;
    g_clear_pointer(&families->brood, evo_brood_free);
    g_ptr_array_sort(families->pools, better_pool_first);
}

static void plan(EvoStrategy *strategy, EvoRng *rng, GPtrArray *planners)
{
    Families *families = (Families *)strategy;
    const EvoSearchContext *context = strategy->context;
    if (families->brood != NULL) {
        if (evo_brood_plan_more(families->brood, planners)) {
            return;
        }
        end_brood(families, rng);
    }
    /* The first generation is short, so that its champion shows what the run began with. */
    const uint64_t broods =
        context->champion != NULL ? evo_broods_in_generation(context->problem) : 1;
    const guint planned = planners->len;
    while (families->broods < broods) {
        families->broods++;
        renew_pools(families, rng);
        families->brood =
            evo_brood_plan(context, families->pools, &families->shares, rng, planners);
        if (planners->len > planned) {
            return;
        }
        /* Its islands had played their share in advance. */
        end_brood(families, rng);
    }
}

static void gather(EvoStrategy *strategy, EvoGenerationReport *report)
{
    const Families *families = (Families *)strategy;
    report->rounds += families->tally.rounds;
    report->children += families->tally.children;
    evo_operator_yields_add(report->yields, families->tally.yields);
    g_string_append(report->islands, families->tally.islands->str);
    evo_report_members(strategy->context, families->pools, report->members);
}

/* Each brood has done its own selecting. */
static void select_survivors(G_GNUC_UNUSED EvoStrategy *strategy, G_GNUC_UNUSED EvoRng *rng)
{
}

static void forget_scores(EvoStrategy *strategy)
{
    Families *families = (Families *)strategy;
    g_hash_table_remove_all(families->records);
    for (guint i = 0; i < families->pools->len; i++) {
        evo_family_pool_forget_scores(families->pools->pdata[i], strategy->context);
    }
}

static void take_in_seeds(EvoStrategy *strategy, G_GNUC_UNUSED EvoRng *rng)
{
    ((Families *)strategy)->has_seed_pools = FALSE;
}

const EvoStrategyKind evo_families = {
    .name = "families",
    .create = create,
    .decode = decode,
    .encode = encode,
    .copy = copy,
    .free = free_families,
    .plan = plan,
    .gather = gather,
    .select = select_survivors,
    .forget_scores = forget_scores,
    .take_in_seeds = take_in_seeds,
};
