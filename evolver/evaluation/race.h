/* Finds the best of many warriors by successive halving (Karnin, Koren and Somekh, 2013). All play
 * the same bouts, the best share is kept, those play as many bouts again, and so on.
 *
 * An opponent gets rounds in proportion to the standard deviation of the entrants' results against
 * it, over the root of what a round against it costs (Neyman's allocation). Results are weighted
 * back. Where P-space is read, each stage goes on with the matches of the last.
 *
 * A race of one entrant and one stage is a plain measurement. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/evaluation/executor.h"

typedef struct {
    guint id;              /* its place in the order of entering */
    double prior;          /* its expected score, less any amount that is the same for all */
    uint64_t rounds;       /* played */
    uint64_t turns;        /* that those took */
    double score;          /* on those rounds, so too high for one that has outlasted others */
    double standard_error; /* errs on the high side */
    double stage_score;    /* on the rounds of its last stage alone */
    double lead;           /* over the incumbent on the same rounds, if there is one */
    double lead_error;     /* its standard error; 0 if they had the same result in every round */
} EvoEntrant;

typedef struct EvoRace EvoRace;

typedef struct {
    uint64_t seed;
    uint64_t first_rounds; /* of the first stage, over all opponents; may be fewer than those */
    uint64_t most_rounds;  /* for one entrant; 0 for no limit */
    guint finalists;       /* the race ends when no more are left */
    double kept_share;     /* after each stage; 0 stands for EVO_RACE_KEPT_SHARE */
    double prior_rounds;   /* what an entrant's prior is worth */
    /* Standard errors of its lead that are added to an entrant's merit. Without them, near copies
     * of the incumbent would crowd out the entrants that might be much better. */
    double optimism;
    /* Makes the race a sequential test against the incumbent, or 0. An entrant is dropped as soon
     * as it trails, and the last one plays on until it leads by this many standard errors. */
    double clear_errors;
    double tie_bonus; /* points that a tie gets beyond the rules' own; may be negative */
    /* An earlier race of like warriors on the same opponents, from which the first stage learns
     * how to share its rounds. NULL shares them equally. It is read only by evo_race_new. */
    const EvoRace *earlier;
    /* Called after each stage, while all that played it are still running. May be NULL. */
    void (*observe)(const EvoRace *race, uint64_t stage_rounds, gpointer data);
    gpointer data;
} EvoRaceTerms;

#define EVO_RACE_KEPT_SHARE 0.4

/* Terms for a plain measurement, or one comparison with an incumbent. Rounds up. */
EvoRaceTerms evo_race_one_stage(double rounds);

/* Borrows the objective. */
EvoRace *evo_race_new(const EvoObjective *objective, const EvoRaceTerms *terms);
void evo_race_free(EvoRace *race);

/* Both come before the race is run. The incumbent plays every stage, and an entrant that trails it
 * hopelessly is dropped even if that leaves fewer than the finalists. */
void evo_race_enter(EvoRace *race, const MarsWarrior *warrior, double prior);
void evo_race_set_incumbent(EvoRace *race, const MarsWarrior *warrior);

/* Have an executor run this, or call its functions from a planner of your own. */
EvoPlanner *evo_race_planner(EvoRace *race);

/* All entrants, and those that have not been dropped. */
guint evo_race_size(const EvoRace *race);
guint evo_race_running(const EvoRace *race);

/* By place, from 0. Those that lasted longer come first. */
const EvoEntrant *evo_race_entrant(const EvoRace *race, guint place);
const EvoEntrant *evo_race_incumbent(const EvoRace *race);

/* So far, the incumbent's included. */
EvoBatchCost evo_race_cost(const EvoRace *race);

/* The rounds that a race of so many entrants will play, if it has no incumbent. */
uint64_t evo_race_planned_rounds(const EvoRaceTerms *terms, guint entrants);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoRace, evo_race_free)
