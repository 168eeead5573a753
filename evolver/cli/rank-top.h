/* rank --top: cuts a collection down to its strongest warriors, and writes them to folders. */
#pragma once

#include <glib.h>

#include "evolver/cli/field-options.h"
#include "evolver/cli/rank-output.h"

/* Start it zeroed. */
typedef struct {
    char *top; /* these three as typed */
    char *to;
    char *holdout_to;
    guint count;         /* 0 without --top */
    GPtrArray *findings; /* EvoFinding, for each that was chosen */
} EvoTopChoice;

void evo_top_choice_clear(EvoTopChoice *choice);
void evo_top_choice_add_options(EvoTopChoice *choice, GOptionContext *context);

/* Sets `count`. Fails unless the folders are apart, new or empty, and can be written to. */
gboolean evo_top_choice_settle(EvoTopChoice *choice, GError **error);

/* Reads the collection and returns the chosen, as MarsWarrior. */
GPtrArray *evo_top_choice_make(EvoTopChoice *choice, const EvoFieldOptions *options,
                               const EvoFieldPlan *plan, EvoExecutor *executor, GError **error);

/* Fills the folders that were named. The ranking's members are the chosen. */
gboolean evo_top_choice_write(const EvoTopChoice *choice, const EvoRanking *ranking,
                              GError **error);
