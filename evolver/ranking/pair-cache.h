/* Keeps the results of pairs in the user's cache folder, so that no round is played twice.
 *
 * Any number of processes may share it. A cache that cannot be used is no error: it remembers its
 * first fault, and from then on holds nothing. One thread at a time. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/ranking/pair.h"

typedef struct EvoPairCache EvoPairCache;

/* A pair has a record for each number of rounds that was asked of it. */
typedef struct {
    uint64_t owner; /* the hash of the warrior under which it is filed */
    uint64_t other;
    EvoPairResult result;
} EvoPairRecord;

/* Opens or makes the cache in $XDG_CACHE_HOME/redbreed. Never NULL. */
EvoPairCache *evo_pair_cache_open(void);

/* The same in another folder. Once the records pass `most_bytes`, the oldest half is dropped. */
EvoPairCache *evo_pair_cache_open_at(const char *folder, int64_t most_bytes);
void evo_pair_cache_close(EvoPairCache *cache);

/* The first fault, as a warning for the user, or NULL. */
const char *evo_pair_cache_warning(const EvoPairCache *cache);

typedef void (*EvoPairVisitor)(const EvoPairRecord *record, gpointer data);

/* Visits the records filed under `owners`. `setting` is a hash of all that decides a pair's result
 * besides the two warriors. */
void evo_pair_cache_read(EvoPairCache *cache, uint64_t setting, const uint64_t *owners, guint count,
                         EvoPairVisitor visit, gpointer data);

/* Records of one owner take least room if they are adjacent. */
void evo_pair_cache_write(EvoPairCache *cache, uint64_t setting, const EvoPairRecord *records,
                          guint count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoPairCache, evo_pair_cache_close)
