/* The hill entry for a warrior of a run. Each entry borrows its arguments. */
#pragma once

#include "evolver/export/entry.h"
#include "evolver/storage/archive.h"

/* The entry for the last of an ancestry, without a score. Its text is an ancestor's source. */
EvoEntry evo_entry_of_heir(const EvoProblem *problem, const GPtrArray *ancestry);

/* With the champion's scores. */
EvoEntry evo_entry_of_champion(const EvoProblem *problem, const EvoChampion *champion);

/* The same with what is known of its hill: the entry that is sent to a hill. */
EvoEntry evo_entry_to_send(const EvoProblem *problem, const EvoArchivedChampion *found);
