/* Reads a run, finished or live. An archive shows the run as of the checkpoint that was the last
 * when it was opened, and holds no lock between calls, so it never keeps the writer waiting. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/search/search.h"

typedef struct EvoArchive EvoArchive;

/* One generation's line of the history. Its scores are kept to a thousandth of a point. */
typedef struct {
    EvoFigures figures;
    double seconds;      /* of wall time spent searching since the run began */
    double champion;     /* the champion's score as it was then known */
    double holdout;      /* NAN without a holdout */
    const char *islands; /* as in search/phase.h; empty if not recorded. Interned. */
} EvoHistoryPoint;

/* A champion in brief. */
typedef struct {
    uint64_t crowned;
    EvoScore score;
    EvoScore holdout; /* no rounds when there is no holdout */
} EvoReign;

/* A champion in full, with the warriors that its tallies refer to. After a change of hill these
 * differ from the problem's. */
typedef struct {
    EvoChampion champion;
    GPtrArray *hill;    /* MarsWarrior */
    GArray *weights;    /* as in EvoProblem */
    GPtrArray *holdout; /* MarsWarrior */
} EvoArchivedChampion;

/* A change of inputs or parameters on resuming. */
typedef struct {
    uint64_t generation; /* the last one before the change */
    char *description;   /* such as "hill replaced by 50 warriors" */
} EvoAmendment;

/* How a run stands. The archive owns all of it. */
typedef struct {
    EvoProblem *problem;    /* with the latest hill, holdout and seeds */
    EvoHistoryPoint latest; /* generation 0 until the first one is saved */
    GPtrArray *elites;      /* EvoElite */
    GArray *designs;        /* EvoDesignStanding, best first; none for a task or an older format */
    const EvoSeedResult *seed_result; /* NULL without seeds, or until they have been screened */
    GArray *operators;                /* EvoOperatorRecord */
    GArray *amendments;               /* EvoAmendment, oldest first */
    GKeyFile *settings;               /* as a settings file would hold them */
    char *command;                    /* the command line that began the run, in UTF-8 */
    int64_t created;                  /* Unix time */
    int64_t saved;                    /* Unix time of the last checkpoint */
    uint64_t previous;                /* the generation of the checkpoint before that */
} EvoRunState;

/* Fails with EVO_ERROR_INPUT if `directory` holds no run, a damaged one or a newer format. */
EvoArchive *evo_archive_open(const char *directory, GError **error);
void evo_archive_free(EvoArchive *archive);

const EvoRunState *evo_archive_state(const EvoArchive *archive);

/* The champion at the end of `generation`; 0 means the latest. Fails, saying why, if the run has
 * not got that far. */
EvoArchivedChampion *evo_archive_champion(EvoArchive *archive, uint64_t generation, GError **error);
void evo_archived_champion_free(EvoArchivedChampion *champion);

/* The best warrior that descends from a seed, or is one. Fails, saying why, if there is none. */
EvoArchivedChampion *evo_archive_descendant(EvoArchive *archive, GError **error);

/* EvoReign for every champion, oldest first. */
GArray *evo_archive_reigns(EvoArchive *archive, GError **error);

/* EvoHistoryPoint for at most `most` (2 or more) evenly spaced generations, the first and the
 * latest among them. The time that it takes does not depend on the run's length. */
GArray *evo_archive_history(EvoArchive *archive, guint most, GError **error);

/* EvoHistoryPoint for each of `count` generations from `first`, as far as the run goes. */
GArray *evo_archive_generations(EvoArchive *archive, uint64_t first, guint count, GError **error);

/* Checks the whole database, and sets `state` to the search's checkpoint, or to NULL before
 * generation 1. While another process writes the run, that may be a later one than the archive's.
 */
gboolean evo_archive_checkpoint(EvoArchive *archive, GBytes **state, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoArchive, evo_archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoArchivedChampion, evo_archived_champion_free)
