/* The law of the hill: who stays, who ages and who goes. For the files of this folder alone. */
#pragma once

#include "evolver/hill/ledger.h"

/* A warrior at the gate. Borrows all that it points at. */
typedef struct {
    const MarsWarrior *warrior;
    const char *name; /* as the hill will know them */
    const char *author;
    const char *text; /* of its file as a member */
    GPtrArray *kills; /* the names on its ;kill lines; "" for a bare one */
} EvoChallenger;

/* Its record, as challenge `number`. */
EvoContender *evo_contender_of(const EvoChallenger *challenger, int64_t number);

/* Decides the challenge, inside a write transaction. Its results against all of `members`, which
 * the call changes, are in the cache. */
EvoVerdict *evo_verdict_reach(const EvoHill *hill, const EvoChallenger *challenger,
                              GPtrArray *members);
