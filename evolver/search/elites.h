/* The archive of elites: the best warrior found with each kind of behaviour. It keeps families
 * alive that the islands have lost, and gives them donors and fresh starts. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/parameters.h"
#include "evolver/base/profile.h"
#include "evolver/base/rng.h"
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

static inline uint32_t evo_elite_niche(const EvoElite *elite)
{
    return elite->row * EVO_ELITE_COLUMNS + elite->column;
}

/* An array of EvoElite, kept best first. */
GPtrArray *evo_elites_new(void);

/* Keeps the ancestry if its heir is the best of its niche, or is the holder with a new score. */
void evo_elites_offer(GPtrArray *elites, uint32_t niche, const GPtrArray *ancestry, double score);

/* For when only the share `kept` of the opponents is as before. Each elite is taken to score
 * nothing against the others, so it soon yields to a warrior that has played them. */
void evo_elites_discount(GPtrArray *elites, double kept);

/* An ancestry, more often of a better elite; NULL when there are none. */
GPtrArray *evo_elites_pick(const GPtrArray *elites, const EvoParameters *parameters, EvoRng *rng);

/* An array of records. Decoding appends those of `records` (GVariant) to `elites`. */
GVariant *evo_elites_encode(const GPtrArray *elites);
void evo_elites_decode(GPtrArray *elites, const GPtrArray *records, const MarsRules *rules);
