/* A line is one warrior that the search keeps, and replaces by its better children. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/search/strategy.h"

typedef struct {
    GPtrArray *ancestry; /* its heir is the warrior */
    uint64_t lineage;    /* the number of the challenger that it descends from, or 0 */
    uint64_t design;     /* evo_design_of its warrior, plus its lineage */
    uint64_t family;     /* lines of one family share a surrogate model */
    /* The estimate: a normal distribution, updated only by rounds that did not select the warrior.
     * Until it has been measured on today's opponents, the variance is infinite. */
    double score;
    double variance;
    double work;        /* turns that it has been granted, and those that it counts as having had */
    double credit;      /* the part of them that it has yet to spend */
    double scale;       /* of its races; it grows as gains get rarer and smaller */
    double round_turns; /* what one of its rounds costs */
    uint32_t niche;     /* as in elites.h */
    gboolean is_admitted; /* as in steering.h */
} EvoSearchLine;

/* An unmeasured line. Takes a reference to the ancestry. */
EvoSearchLine *evo_line_new(const EvoSearchContext *context, GPtrArray *ancestry);
EvoSearchLine *evo_line_copy(const EvoSearchLine *line);
void evo_line_free(EvoSearchLine *line);

static inline const EvoIndividual *evo_line_heir(const EvoSearchLine *line)
{
    return evo_ancestry_heir(line->ancestry);
}

gboolean evo_line_is_measured(const EvoSearchLine *line);

/* Updates the estimate by Bayes's rule. */
void evo_line_observe(EvoSearchLine *line, double score, double standard_error);

/* Its score less so many standard errors. One that is not admitted comes after all that are, and
 * one that is unmeasured comes last. */
double evo_line_bound(const EvoSearchLine *line, double errors);

/* Works out its design, niche and admission anew. */
void evo_line_describe(EvoSearchLine *line, const EvoSearchContext *context);

/* What stays the same when a warrior's numbers change. For one with a recipe it is the opcodes of
 * its bodies; for other code, all its opcodes and the pointers that it has to itself. */
uint64_t evo_design_of(const EvoSearchContext *context, const EvoIndividual *individual);

/* A record. Decoding gives NULL for one without an ancestry. One that holds nothing else, as from
 * an earlier release, gives an unmeasured line. */
GVariant *evo_line_encode(gconstpointer item);
EvoSearchLine *evo_line_decode(GVariant *record, const EvoSearchContext *context);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoSearchLine, evo_line_free)
