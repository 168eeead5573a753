/* Whether a run is still gaining, in the figures and words that `status`, the progress line and the
 * report share. Only champions' stated scores count, since no choice has used their rounds. */
#pragma once

#include "evolver/storage/archive.h"

/* A gain of less is not worth as much work again. In a duel's points. */
#define EVO_USEFUL_GAIN 1.0

/* The champion's score less that of the one who reigned when some share of the work was left. */
typedef struct {
    uint64_t since; /* that generation */
    EvoScore gain;
} EvoGain;

/* The work is the rounds that have been played since the first of evo_reigns_on_hill began. */
typedef struct {
    EvoGain half;
    EvoGain tenth;
    uint64_t last_gain; /* as evo_last_gain finds it, as a generation */
    double seconds_since_gain;
    /* "early" with too little to go by, "gaining" by more than the margin, "flat" where a useful
     * gain is ruled out, and otherwise "unclear". */
    const char *trend;
    char outlook[192]; /* a sentence on whether going on is likely to pay */
} EvoGains;

gboolean evo_gains_find(EvoArchive *archive, const EvoArchivedChampion *reigning, EvoGains *gains,
                        GError **error);

/* The index among `reigns` of the last measured gain: the first that beats, by more than the margin
 * of the difference, the latest that any has so beaten. 0 if there is none. */
guint evo_last_gain(const GArray *reigns);

/* The run's seconds of searching since the end of a generation. 0 if the run has no such. */
double evo_seconds_since_generation(EvoArchive *archive, uint64_t generation);

/* A line of the table of leading designs. */
typedef struct {
    char *name;        /* its bodies, or else its origin; fit to print */
    const char *class; /* lasts for ever */
    EvoScore score;    /* the search's estimate of its best line */
    double share;      /* of the run's work */
    uint64_t last_gain;
    double seconds_since_gain;
} EvoDesignRow;

/* EvoDesignRow for the best few, best first. */
GArray *evo_leading_designs(EvoArchive *archive);
