/* Writes a run. Generations gather in memory and reach the database with a checkpoint, in one
 * transaction, so the database always shows a state that the search can go on from. */
#pragma once

#include <glib.h>

#include "evolver/search/search.h"

#define EVO_CHAMPIONS_FOLDER "champions"

/* Holds the run's lock. */
typedef struct EvoRecorder EvoRecorder;

/* Makes `directory` if need be, and a run in it; never replaces one. `settings` is a key file. */
EvoRecorder *evo_recorder_create(const char *directory, const EvoProblem *problem,
                                 const char *settings, const char *command, GError **error);
EvoRecorder *evo_recorder_open(const char *directory, GError **error);
void evo_recorder_free(EvoRecorder *recorder);

/* Keeps new settings and blueprints. With a `description`, also records that the search goes on
 * with this problem's hill, holdout, seeds and experience. */
gboolean evo_recorder_amend(EvoRecorder *recorder, const EvoProblem *problem, const char *settings,
                            const char *description, GError **error);

/* Notes a generation that ended `seconds` into the run. */
void evo_recorder_note(EvoRecorder *recorder, const EvoFigures *figures,
                       const EvoChampion *champion, const char *islands, double seconds);

/* The search as of the last generation noted. */
typedef struct {
    GBytes *state;
    const GPtrArray *elites;
    const GArray *designs;            /* EvoDesignStanding */
    const EvoSeedResult *seed_result; /* may be NULL */
    const EvoOperatorRecord *operators;
    guint operator_count;
} EvoSnapshot;

typedef enum { EVO_SAVED, EVO_SAVE_POSTPONED, EVO_SAVE_FAILED } EvoSaveResult;

/* Another program's long read postpones the save, unless `insist` is set; the notes are kept. */
EvoSaveResult evo_recorder_save(EvoRecorder *recorder, const EvoSnapshot *snapshot, gboolean insist,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoRecorder, evo_recorder_free)
