/* A pool: the few best warriors of one line of designs, and what it has learnt from the others. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/search/families/belief.h"
#include "evolver/search/families/model.h"
#include "evolver/search/halving/island.h"

/* Where a pool's founders come from. The numbers are stored. */
typedef enum {
    EVO_SOURCE_BODY = 0,    /* compositions around one body, which is the pool's family */
    EVO_SOURCE_LIBRARY = 1, /* any blueprints, mostly as written; random code if there are none */
    EVO_SOURCE_HYBRID = 2,  /* two other pools' leaders, side by side */
    EVO_SOURCE_SWITCH = 3,  /* the same behind a P-space switch */
    EVO_SOURCE_SEED = 4,    /* one of the user's seeds, or when tuning the source */
    EVO_SOURCE_CROSS = 5,   /* parts of several seeds, as in crosses.h */
} EvoSource;

typedef struct {
    uint32_t source;    /* EvoSource */
    char *family;       /* the body's name, or else a word for the source */
    uint32_t seed;      /* for a seed's pool, its place in the shortlist */
    GPtrArray *members; /* EvoBelief, best first */
    EvoModelData data;
    EvoTaste taste;   /* learnt from founders */
    uint64_t founded; /* the run's children at that time */
    uint64_t elders;  /* the pools that its family had had by then */
    /* By how many points founders, and children of members, do better than was predicted. */
    double founder_bias;
    double child_bias;
    uint64_t children;   /* with the founders */
    uint64_t turns;      /* that they and the members have cost */
    uint64_t head_start; /* children that it counts as having had before it began */
    uint64_t youth;      /* children until it has grown up */
    char *pattern;       /* for an offshoot, the recipe that its founders renumber; else NULL */
    EvoHalvingIsland *island; /* NULL until it is mature, as in maturity.h */
} EvoFamilyPool;

EvoFamilyPool *evo_family_pool_new(EvoSource source, const char *family);
EvoFamilyPool *evo_family_pool_copy(const EvoFamilyPool *pool);
void evo_family_pool_free(EvoFamilyPool *pool);

static inline gboolean evo_family_pool_is_young(const EvoFamilyPool *pool)
{
    return pool->children < pool->youth;
}

/* Whether its members have code from the user's warriors. */
static inline gboolean evo_family_pool_is_seeded(const EvoFamilyPool *pool)
{
    return pool->source == EVO_SOURCE_SEED || pool->source == EVO_SOURCE_CROSS;
}

static inline EvoOrigin evo_family_pool_origin(const EvoFamilyPool *pool)
{
    return evo_family_pool_is_seeded(pool) ? EVO_ORIGIN_SEEDS : EVO_ORIGIN_BLUEPRINTS;
}

/* A rank below `count`, and more often a high one: half of the draws are in the best quarter. */
static inline guint evo_draw_high_rank(EvoRng *rng, guint count)
{
    const double drawn = evo_rng_unit(rng);
    return (guint)(drawn * drawn * count);
}

/* NULL while it has no members. */
const EvoBelief *evo_family_pool_leader(const EvoFamilyPool *pool);

/* The mean score of its best few members, less their likely luck; 0 without any. */
double evo_family_pool_score(const EvoFamilyPool *pool);

/* The score that earns a place in it. */
double evo_family_pool_threshold(const EvoFamilyPool *pool, const EvoParameters *parameters);

gboolean evo_family_pool_holds(const EvoFamilyPool *pool, const MarsWarrior *warrior);

/* Sorts the members, and drops those for whom there is no place. */
void evo_family_pool_settle(EvoFamilyPool *pool, const EvoParameters *parameters);

/* Keeps the members, and doubts all that is known of them. */
void evo_family_pool_forget_scores(EvoFamilyPool *pool, const EvoSearchContext *context);

/* A record. */
GVariant *evo_family_pool_encode(const EvoFamilyPool *pool);
EvoFamilyPool *evo_family_pool_decode(GVariant *record, const EvoSearchContext *context);
