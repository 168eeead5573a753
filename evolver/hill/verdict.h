/* Decides a challenge: who stays, who ages and who leaves. For the files of this folder alone. */
#pragma once

#include "evolver/hill/ledger.h"
#include "evolver/hill/melees.h"

/* A warrior that has been sent to the hill. Borrows all that it points at. */
typedef struct {
    const MarsWarrior *warrior;
    const char *name; /* as the hill will know them */
    const char *author;
    const char *text; /* of its file as a member */
    GPtrArray *kills; /* the names on its ;kill lines; "" for a bare one */
} EvoChallenger;

/* The challenger's new entry, for the challenge with this number. */
EvoContender *evo_contender_of(const EvoChallenger *challenger, int64_t number);

/* Decides the challenge, inside a write transaction. The cache must hold its results against all
 * of `members`. The call changes that array. */
EvoVerdict *evo_verdict_reach(const EvoHill *hill, const EvoChallenger *challenger,
                              GPtrArray *members, const EvoMeleeField *melees);
