/* A run that this process has the right to write. */
#pragma once

#include <glib.h>

#include "evolver/storage/archive.h"
#include "evolver/storage/recorder.h"
#include "evolver/storage/settings.h"

typedef struct {
    char *directory;
    EvoRecorder *recorder;
    EvoArchive *archive; /* as it was when opened or amended */
    GBytes *checkpoint;  /* NULL before generation 1, and once a search has taken it up */
} EvoRun;

/* Makes a run in the settings' `out`, or in a new folder named for the rules and the time: under
 * results/ when the program runs from a checkout, else in the current folder. */
EvoRun *evo_run_create(const EvoProblem *problem, const EvoSettings *settings, const char *command,
                       GError **error);
EvoRun *evo_run_open(const char *directory, GError **error);
void evo_run_free(EvoRun *run);

/* A new run too searches the problem as it was stored, so that resuming can change nothing. */
const EvoProblem *evo_run_problem(const EvoRun *run);

/* The strategy that suits the problem. */
const EvoStrategyKind *evo_strategy_for(const EvoProblem *problem);

/* The kept settings, less those that hold for one start only: when to stop, and the threads. */
EvoSettings *evo_run_settings(const EvoRun *run, GError **error);

/* Keeps `settings`, and takes in the inputs and parameters that they were given. Sets
 * `description` as evo_inputs_amend does. After a failure the run may only be freed. */
gboolean evo_run_amend(EvoRun *run, const EvoSettings *settings, GPtrArray *warnings,
                       char **description, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoRun, evo_run_free)
