/* A bred warrior as a hill entry, ready to send. */
#pragma once

#include <glib.h>

#include "evolver/search/search.h"

/* Borrows all that it points at. */
typedef struct {
    const MarsRules *rules;
    const EvoIndividual *individual;
    const char *name;   /* NULL for one made from the code, such as "Redbreed 3f9a2c" */
    const char *author; /* NULL for "redbreed" */
    EvoScore score;     /* stated unless it has no rounds */
    guint opponents;
    EvoScore holdout; /* likewise */
    guint holdout_opponents;
} EvoEntry;

EvoEntry evo_entry_of_champion(const MarsRules *rules, const EvoChampion *champion);

/* Source that assembles to the individual's code. It plays one round alone to find the unused
 * cells. The caller frees it. */
char *evo_entry_text(const EvoEntry *entry);

/* The name that the text gives it. The caller frees it. */
char *evo_entry_name(const EvoEntry *entry);
const char *evo_entry_author(const EvoEntry *entry);
