#include "evolver/search/step.h"

#include <math.h>

enum {
    FINALISTS = 3,
    LEAST_ENTRANTS = 4,
    /* The candidates that one thread makes in a few milliseconds, with genes and without. */
    PRESELECTION_CANDIDATES = 96,
    SMALL_PRESELECTION = 512,
    /* An undecided confirmation may grow to so many times its first stage. */
    CONFIRMATION_GROWTH = 16,
    SMALL_CONFIRMATION_GROWTH = 4,
};

/* How a step's rounds are spent. A race plays about RACE_LENGTH times its first stage, and a
 * confirmation CONFIRMATION_LENGTH times one entrant's. */
static const double SELECTION_SHARE = 0.55;
static const double CONFIRMATION_SHARE = 0.35;
static const double MEASUREMENT_SHARE = 0.12;
static const double RACE_LENGTH = 2.6;
static const double CONFIRMATION_LENGTH = 12;

/* A founder of a few instructions shows its worth only in a climb, which gets the rest. */
static const double SMALL_FOUNDING_SHARE = 0.1;

/* A selection's first stage has this many rounds in a step of the least size, and grows with this
 * power of the size. The rest of the growth goes to more entrants. */
static const double FIRST_ROUNDS = 20;
static const double DEPTH_POWER = 0.4;

/* Two warriors take turns, and such short rounds also pay for clearing the core. */
static const double OPENING_TURNS_PER_CYCLE = 2;

/* The standard deviation, in points, of what a new opening changes after the first cycles. */
static const double LATE_DEVIATION = 2;

/* Leads, in standard errors: one that counts as a gain, and one that needs no more rounds. */
static const double CLEAR_ERRORS = 1.5;
static const double DECISIVE_ERRORS = 2.5;

double evo_step_turns(const EvoProblem *problem, const EvoSearchLine *line, double most_turns)
{
    return fmin((double)problem->parameters.step_rounds * line->scale * line->round_turns,
                most_turns);
}

EvoStepPlan evo_step_plan(const EvoSearchContext *context, gboolean climbs, double turns,
                          double round_turns)
{
    const EvoParameters *parameters = &context->problem->parameters;
    const gboolean is_small = evo_problem_is_small(context->problem);
    const double rounds = turns * (is_small && !climbs ? SMALL_FOUNDING_SHARE : 1) / round_turns;
    const double scale = rounds / (double)parameters->step_rounds;
    /* What a round of the selection costs, beside a whole one. */
    const double cost = (1 + parameters->short_round_share) / 2;
    const double first = ceil(FIRST_ROUNDS * pow(scale, DEPTH_POWER));
    const uint64_t confirming = (uint64_t)ceil(CONFIRMATION_SHARE * rounds / CONFIRMATION_LENGTH);
    /* Where rounds are hardly longer than runs alone, a surrogate does not pay. */
    const guint screening = is_small ? 1 : (guint)parameters->screening;
    const double screening_turns =
        screening *
        (EVO_GENE_TURNS + (double)EVO_WATCHED_TURN_COST * context->alone->rules.max_cycles);
    const double entrant_rounds =
        RACE_LENGTH * first * cost + (screening > 1 ? screening_turns / round_turns : 0);
    const double share = SELECTION_SHARE + (climbs ? 0 : CONFIRMATION_SHARE);
    const guint entrants = (guint)fmax(share * rounds / entrant_rounds, LEAST_ENTRANTS);
    const double piece =
        is_small ? SMALL_PRESELECTION : PRESELECTION_CANDIDATES / (double)screening;
    return (EvoStepPlan){
        .entrants = entrants,
        .preselections = (guint)ceil(entrants / fmax(piece, 1)),
        .screening = screening,
        .objective = context->short_objective,
        .selection = {.first_rounds = (uint64_t)first,
                      .finalists = climbs ? FINALISTS : 1,
                      .prior_rounds = screening > 1 ? parameters->prediction_rounds : 0,
                      .optimism = parameters->optimism,
                      .tie_bonus = evo_problem_tie_bonus(context->problem)},
        .confirmation = {.first_rounds = confirming,
                         .most_rounds = confirming * (is_small ? SMALL_CONFIRMATION_GROWTH
                                                               : CONFIRMATION_GROWTH),
                         .finalists = 1,
                         .clear_errors = DECISIVE_ERRORS},
        .measurement = evo_race_one_stage(MEASUREMENT_SHARE * rounds),
        /* Far smaller races than the one that chose a founder would seldom better it. */
        .first_scale = is_small ? 1 : fmax(sqrt(scale), 1),
    };
}

EvoStepPlan evo_opening_step_plan(const EvoSearchContext *context, const EvoSearchLine *line,
                                  double turns)
{
    const EvoParameters *parameters = &context->problem->parameters;
    const EvoObjective *objective = context->opening_objective;
    const double rounds = turns / line->round_turns;
    const double scale = rounds / (double)parameters->step_rounds;
    const double cost =
        fmin(OPENING_TURNS_PER_CYCLE * objective->rules.max_cycles / line->round_turns, 1);
    const double first = ceil(FIRST_ROUNDS * pow(scale, DEPTH_POWER) / cost);
    const guint entrants =
        (guint)fmax(SELECTION_SHARE * rounds / (RACE_LENGTH * first * cost), LEAST_ENTRANTS);
    return (EvoStepPlan){
        .is_opening = TRUE,
        .entrants = entrants,
        .preselections = (guint)ceil(entrants / (double)PRESELECTION_CANDIDATES),
        .screening = 1,
        .objective = objective,
        /* A round that outlasts the opening is worth about what the line scores. */
        .selection = {.first_rounds = (uint64_t)first,
                      .finalists = 1,
                      .optimism = parameters->optimism,
                      .tie_bonus = line->score / 100 - objective->points.by_survivors[2]},
        /* The selection tells more than a sequential test could. */
        .confirmation = evo_race_one_stage(CONFIRMATION_SHARE * rounds / 2),
        .measurement = evo_race_one_stage(MEASUREMENT_SHARE * rounds),
    };
}

void evo_step_pool_opening(const EvoProblem *problem, EvoEntrant *winner)
{
    const double prior_variance = pow(LATE_DEVIATION * evo_problem_point(problem), 2);
    const double weight = prior_variance / (prior_variance + pow(winner->lead_error, 2));
    winner->lead = weight * winner->lead + (1 - weight) * winner->prior;
    winner->lead_error *= sqrt(weight);
}

gboolean evo_step_has_gained(const EvoEntrant *winner)
{
    return winner->lead > CLEAR_ERRORS * winner->lead_error;
}

/* A few instructions have many peaks. So there the luck of a confirmation serves as the temperature
 * of simulated annealing: any lead is accepted, and the races grow slowly and steadily. Long
 * warriors get none of it, since their code can decay unnoticed. */
void evo_step_rescale(const EvoProblem *problem, EvoSearchLine *line, const EvoEntrant *winner,
                      double most_turns)
{
    const EvoParameters *parameters = &problem->parameters;
    const double growth =
        evo_step_has_gained(winner) ? parameters->step_shrinkage : parameters->step_growth;
    const double scale =
        line->scale * (evo_problem_is_small(problem) ? parameters->cooling : growth);
    line->scale =
        fmax(fmin(scale, most_turns / ((double)parameters->step_rounds * line->round_turns)), 1);
}

/* Most finalists are worse than their parent: by 2.4 points, with a spread of 3.3, on tiny. Under
 * such a prior the lead that is needed grows with its variance. */
gboolean evo_step_accepts(const EvoProblem *problem, const EvoEntrant *winner, gboolean loses_genes)
{
    if (evo_problem_is_small(problem)) {
        return winner->lead > 0;
    }
    const double errors =
        problem->parameters.caution * winner->lead_error / evo_problem_point(problem);
    return winner->lead >
           (loses_genes ? fmax(errors, DECISIVE_ERRORS) : errors) * winner->lead_error;
}
