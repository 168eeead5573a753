/* What has become of a run's seeds, in the words that `status`, the closing message and the report
 * share. */
#pragma once

#include "evolver/storage/archive.h"

/* The values have names in the JSON of `status`. */
typedef enum {
    EVO_KINSHIP_NONE,       /* the champion holds no seed's code */
    EVO_KINSHIP_SEED,       /* it is a seed, unchanged */
    EVO_KINSHIP_DESCENDANT, /* it holds code of one */
} EvoKinship;

typedef struct {
    const EvoSeedResult *result; /* the archive's */
    char *seed;                  /* "NAME by AUTHOR", fit to print */
    char *descendant;            /* its name; NULL while the best is a seed itself */
    char *seed_line;             /* each with its score, for a terminal */
    char *descendant_line;
    gboolean is_weighted; /* its scores */
    EvoKinship champion;
    const char *conclusion; /* a sentence about the champion */
} EvoSeedSummary;

/* NULL if the run has no seeds, or has not screened them yet. */
EvoSeedSummary *evo_seed_summary_new(const EvoRunState *state, const EvoChampion *champion);
void evo_seed_summary_free(EvoSeedSummary *summary);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoSeedSummary, evo_seed_summary_free)
