/* The archive of elites: the best warrior found with each kind of behaviour. The report and exports
 * show them; the search does not use them. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/analysis/profile.h"
#include "evolver/search/ancestry.h"

enum { EVO_ELITE_COLUMNS = 6, EVO_ELITE_ROWS = 5 };

typedef struct {
    guint column;        /* below EVO_ELITE_COLUMNS: how many processes it runs */
    guint row;           /* below EVO_ELITE_ROWS: how much of the core it writes */
    GPtrArray *ancestry; /* the heir's estimate ranks the elite */
} EvoElite;

/* Short captions for the map of elites, such as "2-7" processes and "under 20%" of the core. */
const char *evo_elite_column_label(guint column);
const char *evo_elite_row_label(guint row);

/* A column and row as one number. */
uint32_t evo_niche_of(const MarsRules *rules, const EvoProfile *profile);

/* An array of EvoElite, kept best first. */
GPtrArray *evo_elites_new(void);

/* Keeps the ancestry if its heir is the best of its niche, or is the holder with a new score. */
void evo_elites_offer(GPtrArray *elites, uint32_t niche, const GPtrArray *ancestry, double score);

/* An array of records. Decoding appends those of `records` (GVariant) to `elites`. */
GVariant *evo_elites_encode(const GPtrArray *elites);
void evo_elites_decode(GPtrArray *elites, const GPtrArray *records, const MarsRules *rules);
