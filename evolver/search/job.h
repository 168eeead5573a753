/* One piece of the search's work, from proposing to an estimate. Many run at once, and none changes
 * anything but itself.
 *
 * A step proposes candidates, runs each alone, and races those that the surrogate ranks highest on
 * short rounds. In a climb the finalists then race the parent on fresh, whole rounds. Whichever
 * warrior the step leaves new is measured on rounds of its own. A job climbs until its turns are
 * spent; one that founds a line takes a founding step first. */
#pragma once

#include "evolver/search/proposer.h"

typedef enum {
    EVO_MOVE_MEASURE,   /* only estimates an unmeasured line */
    EVO_MOVE_CLIMB,     /* replaces the line's warrior by better children */
    EVO_MOVE_RESTART,   /* founds a line with the design of another, and new numbers */
    EVO_MOVE_NEIGHBOUR, /* founds a line with a design next to another's */
    EVO_MOVE_FOUND,     /* founds a line from nothing */
} EvoMove;

/* What the scheduler asks for. */
typedef struct {
    EvoMove move;
    const EvoSearchLine *line; /* borrowed; NULL for founding from nothing */
    EvoFounderSource source;
    uint64_t lineage; /* of a line from nothing */
    double turns;
    gboolean admits_any; /* a founder need not be one that the user will have */
} EvoJobOrder;

typedef struct {
    EvoSearchLine *line; /* the climbed or the founded one; NULL if no candidate was of use */
    gboolean has_gained; /* a child has clearly beaten its parent */
    double turns;
    uint64_t rounds;
    uint64_t opening_rounds; /* those of them that had only the first cycles */
    uint64_t children;
    EvoOperatorYield yields[EVO_OPERATOR_COUNT];
    EvoSurrogate lessons;
} EvoJobResult;

typedef struct EvoSearchJob EvoSearchJob;

/* Borrows all that the arguments point at. `donors` holds
 * EvoIndividual. No step takes more than `most_turns`. */
EvoSearchJob *evo_search_job_new(const EvoSearchContext *context, const EvoJobOrder *order,
                                 const EvoSurrogate *surrogate, const GPtrArray *donors,
                                 double most_turns, uint64_t seed);
void evo_search_job_free(EvoSearchJob *job);

EvoPlanner *evo_search_job_planner(EvoSearchJob *job);
const EvoJobOrder *evo_search_job_order(const EvoSearchJob *job);

/* Once the planner has finished. The caller may steal the line. */
EvoJobResult *evo_search_job_result(EvoSearchJob *job);

/* The family whose surrogate serves an order. */
uint64_t evo_order_family(const EvoJobOrder *order);
