/* The battles of a challenge, and its verdict. For the files of this folder alone.
 *
 * In a melee a warrior's result depends on all the others, so each challenge has the whole field
 * play anew. Those results are kept under a hash of the field, so an interrupted challenge goes on.
 */
#pragma once

#include "evolver/hill/ledger.h"

/* One attempt to decide a challenge, inside a write transaction. Borrows all that it points at. */
typedef struct {
    const EvoHill *hill;
    EvoContender challenger;
    const MarsWarrior *warrior;
    const char *text;    /* of its file as a member */
    GPtrArray *kills;    /* the names on its ;kill lines; "" for a bare one */
    GPtrArray *members;  /* as the transaction found them */
    uint64_t field;      /* on a hill of melees, the hash of the members and the challenger */
    EvoVerdict *verdict; /* while it is being reached */
} EvoChallenge;

/* The battles whose results are not in the cache. The array borrows nothing. Sets `field`. */
GArray *evo_battles_missing(EvoChallenge *challenge);

/* Outside a transaction: plays them and caches the results, those finished before a stop too. */
gboolean evo_battles_play(const EvoHill *hill, const GArray *battles, guint threads,
                          const atomic_bool *stop, GError **error);

/* Decides who stays, who ages and who leaves, once no battle is missing. Changes `members`. */
EvoVerdict *evo_verdict_reach(EvoChallenge *challenge);
