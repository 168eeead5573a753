/* The hill's database, for the files of this folder alone. The calls that take an EvoDatabase
 * belong inside a transaction, whose commit reports their faults. */
#pragma once

#include "evolver/hill/hill.h"
#include "evolver/storage/database.h"

#define EVO_HILL_FILE "hill.sqlite"

struct EvoHill {
    char *directory;
    EvoDatabase *database;
    EvoHillSettings settings;
    EvoPoints points;
};

static inline gboolean evo_hill_is_melee(const EvoHill *hill)
{
    return hill->settings.rules.warriors > 2;
}

/* Sets its name and author, which are "Unknown" and "Anonymous" where a header would be blank. */
void evo_contender_name(EvoContender *contender, const char *name, const char *author);

/* The members, by rank. */
GPtrArray *evo_ledger_members(const EvoHill *hill);

int64_t evo_ledger_challenges(EvoDatabase *database);

MarsWarrior *evo_ledger_warrior(const EvoHill *hill, const EvoContender *contender);

/* Enters a new contender with the text of its file, and stores what has changed of any. */
void evo_ledger_add(EvoDatabase *database, const EvoContender *contender,
                    const MarsWarrior *warrior, const char *text);
void evo_ledger_update(const EvoHill *hill, const GPtrArray *contenders);

/* Whether `a` is the first warrior of its battle with `b`. This depends on the code alone, so a
 * pair's result does not depend on who came first to the hill. */
gboolean evo_ledger_leads(const EvoContender *a, const EvoContender *b);

/* The cache of results, for `a` or for `code`. FALSE means that it has yet to be played. */
gboolean evo_ledger_pair(const EvoHill *hill, const EvoContender *a, const EvoContender *b,
                         EvoTally *tally);
gboolean evo_ledger_melee(const EvoHill *hill, uint64_t field, int64_t code, EvoTally *tally);

/* The keys are the leader's code and the follower's, or a field's hash and a code. */
void evo_ledger_add_result(const EvoHill *hill, const int64_t keys[2], const EvoTally *tally);

/* The name of a contender's .red file. The caller frees it. */
char *evo_member_file_name(int64_t number, const char *name);
