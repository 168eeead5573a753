/* What the score command prints: a sheet for each warrior, their comparison, or a task's results.
 */
#pragma once

#include <glib.h>

#include "evolver/base/json.h"
#include "evolver/cli/field-options.h"
#include "evolver/evaluation/evaluation.h"
#include "evolver/report/class-summary.h"

/* One warrior's results against a hill. Borrows the first three. */
typedef struct {
    const MarsWarrior *warrior;
    const EvoObjective *objective;
    const GArray *opponent_classes; /* EvoClass */
    EvoClass class;
    EvoScore score;
    EvoTally total;
    EvoScore *scores; /* against each opponent */
    GArray *tallies;  /* EvoTally, likewise */
    GArray *by_class; /* EvoClassResult */
    uint64_t matches; /* that were played because P-space is read */
    guint match_opponents;
} EvoScoreSheet;

EvoScoreSheet *evo_score_sheet_new(const MarsWarrior *warrior, const EvoObjective *objective,
                                   const GArray *opponent_classes, const EvoEvaluation *evaluation);
void evo_score_sheet_free(EvoScoreSheet *sheet);

typedef enum {
    EVO_SHEET_TOTAL,   /* the warrior's name and its score */
    EVO_SHEET_SUMMARY, /* also the hardest opponents and the classes */
    EVO_SHEET_WHOLE,   /* also every opponent */
} EvoSheetDetail;

void evo_score_sheet_print(const EvoScoreSheet *sheet, EvoSheetDetail detail);

/* Prints a note for each opponent that lost code to a comment that ends in a backslash. */
void evo_score_sheet_print_notes(const EvoScoreSheet *sheet);

/* `baseline` is the sheet that differences are taken from, or NULL. */
JsonObject *evo_score_sheet_json(const EvoScoreSheet *sheet, const EvoScoreSheet *baseline);

/* `sheets` holds EvoScoreSheet. Differences are taken from the first. */
void evo_score_comparison_print(const GPtrArray *sheets, gboolean every_opponent);

/* `score --task`: checks programs on a task's cases, and ranks those that are correct. */
gboolean evo_score_task(const char *path, const EvoFieldOptions *options, char **files,
                        GError **error);
