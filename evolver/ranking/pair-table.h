/* The results of all pairs of a field, played or taken from the cache as they are asked for.
 *
 * A result depends only on the rounds that were asked for: not on the executor, on what the cache
 * held or, in duels, on who else is in the field. Warriors of equal code share their results. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/evaluation/executor.h"
#include "evolver/ranking/pair-cache.h"

/* The table takes 28 bytes times the square of the field, once every pair has played. */
#define EVO_MAX_FIELD 10000

/* More would overflow a melee's points. */
#define EVO_MAX_PAIR_ROUNDS 3000000

/* Borrows all that it points at. */
typedef struct {
    EvoExecutor *executor;
    EvoPairCache *cache; /* may be NULL */
    uint64_t seed;
    uint32_t match_rounds; /* played with one P-space; 0 for as many as on the hills */
} EvoPairSource;

/* Others only read it. */
typedef struct {
    EvoObjective *field; /* its opponents are the warriors */
    guint *original;     /* for each, the first that has the same code */
    uint64_t turns;      /* what all results have cost, those from the cache included */
    uint64_t rounds;     /* likewise */
    uint64_t played;     /* the rounds that were not found in the cache */
    EvoPairSource source;
    uint64_t *hashes;
    GHashTable *originals; /* from a pointer into `hashes` to one into `original` */
    EvoPairResult **rows;  /* an original i has its pairs with warriors 0 to i */
    uint64_t setting;      /* the cache's key */
    GArray *reserves;      /* cached results that are not asked for yet; NULL before reading */
} EvoPairTable;

/* `field` holds up to EVO_MAX_FIELD MarsWarrior, and may be freed afterwards. */
EvoPairTable *evo_pair_table_new(const MarsRules *rules, const GPtrArray *field,
                                 const EvoPairSource *source);
void evo_pair_table_free(EvoPairTable *table);

/* The pair's result so far, and in `side`, unless that is NULL, the side of `warrior`. */
const EvoPairResult *evo_pair_table_get(const EvoPairTable *table, guint warrior, guint opponent,
                                        guint *side);

/* The rounds that a pair of originals should have played. It is a whole number of matches, the same
 * for both orders of the two, and never less than at an earlier call. */
typedef uint32_t (*EvoPairGoal)(guint warrior, guint opponent, gconstpointer data);

/* Brings each pair with one of the `count` originals in `warriors` up to its goal. */
void evo_pair_table_fill(EvoPairTable *table, const guint *warriors, guint count, EvoPairGoal goal,
                         gconstpointer data);

/* What a round has cost on average, or a guess before the first. */
double evo_pair_table_round_turns(const EvoPairTable *table);
