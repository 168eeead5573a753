/* The arithmetic of one step of a job: how wide its races are, and which child replaces its parent.
 */
#pragma once

#include "evolver/evaluation/race.h"
#include "evolver/search/line.h"

enum {
    EVO_WATCHED_TURN_COST = 2, /* a turn alone takes as long as this many in a battle */
    EVO_GENE_TURNS = 8000,     /* and making one candidate from genes as long as these */
};

typedef struct {
    gboolean is_opening; /* it changes only the opening, and selects on the first cycles */
    guint entrants;
    guint preselections;           /* that make them */
    guint screening;               /* candidates for each entrant; with 1 they are not run alone */
    const EvoObjective *objective; /* of the selection */
    EvoRaceTerms selection;
    EvoRaceTerms confirmation;
    EvoRaceTerms measurement;
    double first_scale; /* of a line that the step founds */
} EvoStepPlan;

/* About what the line's next step of a climb will take. */
double evo_step_turns(const EvoProblem *problem, const EvoSearchLine *line, double most_turns);

/* For a step that has so many turns. One that does not climb founds a line. */
EvoStepPlan evo_step_plan(const EvoSearchContext *context, gboolean climbs, double turns,
                          double round_turns);
EvoStepPlan evo_opening_step_plan(const EvoSearchContext *context, const EvoSearchLine *line,
                                  double turns);

/* Pools a confirmed lead with the child's prior: its lead in the first cycles. */
void evo_step_pool_opening(const EvoProblem *problem, EvoEntrant *winner);

/* These take the winner of a confirmation, or all 0 if there was none. The second sets the scale of
 * the line's next step. */
gboolean evo_step_has_gained(const EvoEntrant *winner);
void evo_step_rescale(const EvoProblem *problem, EvoSearchLine *line, const EvoEntrant *winner,
                      double most_turns);
gboolean evo_step_accepts(const EvoProblem *problem, const EvoEntrant *winner,
                          gboolean loses_genes);
