/* The battles of a challenge to a hill of melees. For the files of this folder alone.
 *
 * A warrior's result there depends on all the others, so each challenge has the whole field play
 * anew. Results are kept under a hash of the field, so an interrupted challenge goes on. */
#pragma once

#include "evolver/hill/ledger.h"

/* The members and the challenger. */
typedef struct EvoMeleeField EvoMeleeField;

/* These need a transaction. The field owns copies of what it needs. */
EvoMeleeField *evo_melee_field_new(const EvoHill *hill, const GPtrArray *members,
                                   const MarsWarrior *challenger);
void evo_melee_field_free(EvoMeleeField *field);

/* How many of the field have yet to play. */
guint evo_melee_field_missing(const EvoMeleeField *field);

/* Once none has, gives each of `contenders`, which are of the field, its tally. */
void evo_melee_field_score(const EvoMeleeField *field, GPtrArray *contenders);

/* Outside a transaction: plays what is missing and keeps the results, those finished before a stop
 * too. */
gboolean evo_melee_field_play(const EvoMeleeField *field, guint threads, const atomic_bool *stop,
                              GError **error);
