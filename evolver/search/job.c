#include "evolver/search/job.h"

#include <math.h>

#include "evolver/genetics/merge.h"

enum { MILESTONES = 8 };

/* A line from blueprints may leave the grammar once its steps have grown to this scale. */
static const double FREE_SCALE = 6;

/* Points that are taken off the prediction for a candidate that kills itself. */
static const double DEATH_PENALTY = 30;

/* The standard deviation, in points, of what a child that is accepted truly gains. */
static const double GAIN_DEVIATION = 1.5;

typedef enum { PROPOSING, WATCHING, SELECTING, CONFIRMING, MEASURING, FINISHED } Phase;

struct EvoSearchJob {
    EvoPlanner planner;
    const EvoSearchContext *context;
    EvoJobOrder order;
    const EvoSurrogate *surrogate;
    const GPtrArray *donors;
    double most_turns;
    EvoRng rng;
    EvoJobResult result;

    EvoMove move; /* of this step */
    Phase phase;
    EvoStepPlan step;
    EvoProposer *proposer; /* lasts while the parent does */
    EvoBehaviour parent_behaviour;
    GArray *proposals;   /* EvoProposal */
    GPtrArray *fighters; /* of the batch that runs them alone */
    GArray *entrants;    /* EvoProposal, by their ids in the race; these borrow their individuals */
    GPtrArray *merged;   /* owns those that are no proposals */
    EvoRace *race;
};

uint64_t evo_order_family(const EvoJobOrder *order)
{
    g_autofree char *family = order->source.recipe != NULL ? evo_recipe_family(order->source.recipe)
                                                           : g_strdup(order->source.body);
    if (order->line != NULL) {
        return order->line->family;
    }
    return family != NULL ? g_str_hash(family) : 0;
}

static double point(const EvoSearchJob *job)
{
    return evo_problem_point(job->context->problem);
}

static gboolean climbs(const EvoSearchJob *job)
{
    return job->move == EVO_MOVE_CLIMB;
}

static EvoProposal *entrant_at(const EvoSearchJob *job, guint place)
{
    return &g_array_index(job->entrants, EvoProposal, evo_race_entrant(job->race, place)->id);
}

/* Fills in the terms that all races share. The last race lends its allocation, except to a
 * measurement, which can be exact only with equal shares. */
static void begin_race(EvoSearchJob *job, Phase phase, EvoRaceTerms terms)
{
    const EvoSearchContext *context = job->context;
    const EvoObjective *objective =
        phase == SELECTING ? context->short_objective : context->objective;
    const uint64_t all = (uint64_t)evo_objective_distinct_rounds(objective) * objective->size;
    g_autoptr(EvoRace) last = job->race;
    terms.seed = evo_rng_next64(&job->rng);
    if (all > 0 && !objective->reads_pspace &&
        (terms.most_rounds == 0 || terms.most_rounds > all)) {
        terms.most_rounds = all;
    }
    terms.tie_bonus = evo_problem_tie_bonus(context->problem);
    terms.earlier = phase == MEASURING ? NULL : last;
    job->race = evo_race_new(objective, &terms);
    job->phase = phase;
}

static void begin_measurement(EvoSearchJob *job)
{
    begin_race(job, MEASURING, job->step.measurement);
    evo_race_enter(job->race, evo_line_heir(job->result.line)->warrior, 0);
}

static void end_step(EvoSearchJob *job)
{
    const EvoSearchLine *line = job->result.line;
    const gboolean goes_on =
        line != NULL && job->move != EVO_MOVE_MEASURE &&
        job->result.turns + evo_step_turns(job->context->problem, line, job->most_turns) / 2 <=
            job->order.turns;
    job->move = EVO_MOVE_CLIMB;
    job->phase = goes_on ? PROPOSING : FINISHED;
}

static GArray *draw_proposals(EvoSearchJob *job)
{
    const guint entrants = job->step.entrants;
    const guint count = entrants * job->step.screening;
    switch (job->move) {
    case EVO_MOVE_CLIMB:
        return evo_propose_children(job->proposer, entrants, job->step.screening,
                                    job->result.line->scale >= FREE_SCALE);
    case EVO_MOVE_RESTART:
        return evo_propose_restarts(job->proposer, count);
    case EVO_MOVE_NEIGHBOUR:
        return evo_propose_neighbours(job->proposer, count);
    default:
        /* Whole compositions take long to draw. */
        return evo_propose_founders(job->proposer, &job->order.source,
                                    job->order.source.recipe != NULL ? count
                                                                     : MAX(count / 2, entrants));
    }
}

static void add_run_alone(EvoSearchJob *job, EvoBatch *batch, const MarsWarrior *warrior,
                          EvoBehaviour *behaviour)
{
    EvoFighter *fighter = evo_fighter_new(&job->context->problem->rules, warrior);
    g_ptr_array_add(job->fighters, fighter);
    *evo_batch_add(batch, 1) = (EvoBout){.fighter = fighter, .rounds = 1, .behaviour = behaviour};
}

static void propose(EvoSearchJob *job, EvoBatch *batch)
{
    const EvoProblem *problem = job->context->problem;
    const EvoSearchLine *parent = climbs(job) ? job->result.line : job->order.line;
    g_assert(parent != NULL || !climbs(job));
    const double turns =
        climbs(job) ? evo_step_turns(problem, parent, job->most_turns) : job->order.turns;
    job->step =
        evo_step_plan(job->context, climbs(job), turns,
                      parent != NULL ? parent->round_turns : evo_problem_round_turns(problem));
    if (job->proposer == NULL) {
        job->proposer = evo_proposer_new(job->context, parent != NULL ? parent->ancestry : NULL,
                                         job->donors, &job->rng);
    }
    g_clear_pointer(&job->proposals, g_array_unref);
    job->proposals = draw_proposals(job);
    job->result.turns += evo_proposer_take_turns(job->proposer);
    job->phase = WATCHING;
    if (job->step.screening == 1) {
        return;
    }
    batch->objective = job->context->alone;
    batch->round_turns = EVO_WATCHED_TURN_COST * (double)batch->objective->rules.max_cycles;
    if (parent != NULL) {
        add_run_alone(job, batch, evo_line_heir(parent)->warrior, &job->parent_behaviour);
    }
    for (guint i = 0; i < job->proposals->len; i++) {
        EvoProposal *proposal = &g_array_index(job->proposals, EvoProposal, i);
        add_run_alone(job, batch, proposal->individual->warrior, &proposal->behaviour);
    }
}

static void predict(EvoSearchJob *job)
{
    const EvoPredictor predictor = evo_surrogate_fit(job->surrogate);
    const gboolean has_parent = evo_proposer_parent(job->proposer) != NULL;
    /* A parent may die alone in the end, as some scanners do. */
    const gboolean must_survive = !has_parent || evo_behaviour_survives(&job->parent_behaviour);
    for (guint i = 0; i < job->proposals->len; i++) {
        EvoProposal *proposal = &g_array_index(job->proposals, EvoProposal, i);
        proposal->features =
            evo_features_of(&proposal->behaviour, has_parent ? &job->parent_behaviour : NULL);
        const gboolean dies = must_survive && !evo_behaviour_survives(&proposal->behaviour);
        proposal->prediction = point(job) * (evo_predict(&predictor, &proposal->features) -
                                             (dies ? DEATH_PENALTY : 0));
    }
}

static int by_prediction(gconstpointer a, gconstpointer b)
{
    const double one = ((const EvoProposal *)a)->prediction;
    const double other = ((const EvoProposal *)b)->prediction;
    return (one < other) - (one > other);
}

static void learn(const EvoRace *race, uint64_t rounds, gpointer data)
{
    EvoSearchJob *job = data;
    const guint count = evo_race_running(race);
    g_autofree const EvoFeatures **features = g_new(const EvoFeatures *, count);
    g_autofree double *scores = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        features[i] = &entrant_at(job, i)->features;
        scores[i] = evo_race_entrant(race, i)->stage_score / point(job);
    }
    evo_surrogate_learn(&job->result.lessons, features, scores, count, (double)rounds);
}

/* A line that is admitted stays so, and so must any new one, unless the run has none yet. */
static gboolean may_enter(const EvoSearchJob *job, const EvoProposal *proposal)
{
    const gboolean is_free = climbs(job) ? !job->result.line->is_admitted : job->order.admits_any;
    return is_free || evo_steering_admits(job->context->steering, proposal->individual->warrior);
}

static void enter(EvoSearchJob *job, const EvoProposal *proposal)
{
    g_array_append_vals(job->entrants, proposal, 1);
    evo_race_enter(job->race, proposal->individual->warrior, proposal->prediction);
}

static void begin_selection(EvoSearchJob *job)
{
    const gboolean is_screened = job->step.screening > 1;
    if (is_screened) {
        predict(job);
        g_array_sort(job->proposals, by_prediction);
    }
    g_ptr_array_set_size(job->fighters, 0);
    g_array_set_size(job->entrants, 0);
    job->step.selection.observe = is_screened ? learn : NULL;
    job->step.selection.data = job;
    begin_race(job, SELECTING, job->step.selection);
    if (climbs(job)) {
        evo_race_set_incumbent(job->race, evo_line_heir(job->result.line)->warrior);
    }
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < job->proposals->len && job->entrants->len < job->step.entrants; i++) {
        const EvoProposal *proposal = &g_array_index(job->proposals, EvoProposal, i);
        if (g_hash_table_add(groups, GUINT_TO_POINTER(proposal->group)) &&
            (climbs(job) || may_enter(job, proposal))) {
            enter(job, proposal);
        }
    }
    job->result.children += job->entrants->len;
}

/* Finalists that changed different places may hold separate gains, so their unions race too. */
static void begin_confirmation(EvoSearchJob *job)
{
    g_autoptr(GArray) finalists = g_array_new(FALSE, FALSE, sizeof(EvoProposal));
    for (guint i = 0; i < evo_race_size(job->race); i++) {
        evo_operator_yields_count(job->result.yields, entrant_at(job, i)->operators);
        if (i < MIN(evo_race_running(job->race), job->step.selection.finalists) &&
            evo_race_entrant(job->race, i)->lead_error > 0) {
            g_array_append_vals(finalists, entrant_at(job, i), 1);
        }
    }
    const guint count = finalists->len;
    EvoProposal all = count > 0 ? g_array_index(finalists, EvoProposal, 0) : (EvoProposal){0};
    for (guint i = 1; i < count; i++) {
        const EvoProposal *next = &g_array_index(finalists, EvoProposal, i);
        EvoIndividual *merged =
            evo_merge_siblings(job->context->library, evo_proposer_parent(job->proposer),
                               all.individual, next->individual);
        if (merged != NULL) {
            all = (EvoProposal){.individual = merged, .operators = all.operators | next->operators};
            g_ptr_array_add(job->merged, merged);
            g_array_append_val(finalists, all);
        }
    }
    g_array_set_size(job->entrants, 0);
    begin_race(job, CONFIRMING, job->step.confirmation);
    evo_race_set_incumbent(job->race, evo_line_heir(job->result.line)->warrior);
    for (guint i = 0; i < finalists->len; i++) {
        if (may_enter(job, &g_array_index(finalists, EvoProposal, i))) {
            enter(job, &g_array_index(finalists, EvoProposal, i));
        }
    }
}

/* `ancestry` may be NULL. */
static GPtrArray *succeed(const EvoSearchJob *job, const GPtrArray *ancestry,
                          const EvoProposal *winner)
{
    const uint64_t generation = job->context->generation;
    g_autoptr(EvoIndividual) heir =
        ancestry != NULL ? evo_heir_new(winner->individual, winner->operators, generation)
                         : evo_individual_copy(winner->individual);
    heir->generation = generation;
    g_autoptr(GPtrArray) longer = evo_ancestry_extend(ancestry, heir);
    return evo_ancestry_shorten(longer, MILESTONES);
}

static void found_line(EvoSearchJob *job)
{
    if (evo_race_size(job->race) == 0) {
        end_step(job);
        return;
    }
    const EvoSearchLine *parent = job->order.line;
    g_autoptr(GPtrArray) ancestry =
        succeed(job, parent != NULL ? parent->ancestry : NULL, entrant_at(job, 0));
    job->result.line = evo_line_new(job->context, ancestry);
    job->result.line->scale = job->step.first_scale;
    g_clear_pointer(&job->proposer, evo_proposer_free);
    begin_measurement(job);
}

static void end_confirmation(EvoSearchJob *job)
{
    const EvoProblem *problem = job->context->problem;
    EvoSearchLine *line = job->result.line;
    const gboolean has_played = evo_race_size(job->race) > 0;
    const EvoEntrant best = has_played ? *evo_race_entrant(job->race, 0) : (EvoEntrant){0};
    if (has_played) {
        evo_line_observe(line, evo_race_incumbent(job->race)->score,
                         evo_race_incumbent(job->race)->standard_error);
    }
    evo_step_rescale(problem, line, &best, job->most_turns);
    const gboolean leaves = has_played && evo_proposer_parent(job->proposer)->recipe != NULL &&
                            entrant_at(job, 0)->individual->recipe == NULL;
    if (!evo_step_accepts(problem, &best, leaves)) {
        end_step(job);
        return;
    }
    job->result.has_gained |= evo_step_has_gained(&best);
    evo_operator_yields_reward(job->result.yields, entrant_at(job, 0)->operators, best.lead);
    g_autoptr(GPtrArray) earlier = line->ancestry;
    line->ancestry = succeed(job, earlier, entrant_at(job, 0));
    /* The lead selected the child, so it only says how far the estimate may have to move. */
    line->variance += best.lead * best.lead + pow(GAIN_DEVIATION * point(job), 2);
    g_clear_pointer(&job->proposer, evo_proposer_free);
    begin_measurement(job);
}

static void end_measurement(EvoSearchJob *job)
{
    EvoSearchLine *line = job->result.line;
    const EvoEntrant *measured = evo_race_entrant(job->race, 0);
    evo_line_observe(line, measured->score, measured->standard_error);
    line->round_turns = (double)measured->turns / (double)measured->rounds;
    g_autoptr(GPtrArray) unrated = line->ancestry;
    line->ancestry = evo_ancestry_rate(unrated, line->score);
    evo_line_describe(line, job->context);
    end_step(job);
}

static void end_race(EvoSearchJob *job)
{
    const EvoBatchCost cost = evo_race_cost(job->race);
    job->result.rounds += cost.rounds;
    job->result.turns += (double)cost.turns;
    if (job->phase == MEASURING) {
        end_measurement(job);
    } else if (job->phase == CONFIRMING) {
        end_confirmation(job);
    } else if (climbs(job)) {
        begin_confirmation(job);
    } else {
        found_line(job);
    }
}

static void plan(EvoPlanner *planner, EvoBatch *batch)
{
    EvoSearchJob *job = (EvoSearchJob *)planner;
    while (batch->count == 0 && job->phase != FINISHED) {
        if (job->phase == PROPOSING) {
            propose(job, batch);
        } else if (job->phase == WATCHING) {
            begin_selection(job);
        } else {
            EvoPlanner *race = evo_race_planner(job->race);
            race->plan(race, batch);
            if (batch->count == 0) {
                end_race(job);
            }
        }
    }
    planner->turns_left = fmax(job->order.turns - job->result.turns, 0);
}

static void absorb(EvoPlanner *planner, EvoBatch *batch)
{
    EvoSearchJob *job = (EvoSearchJob *)planner;
    if (job->phase == WATCHING) {
        /* A bout counts the turns of all seats. */
        job->result.turns += EVO_WATCHED_TURN_COST * (double)evo_batch_cost(batch).turns /
                             batch->objective->rules.warriors;
    } else {
        EvoPlanner *race = evo_race_planner(job->race);
        race->absorb(race, batch);
    }
}

EvoSearchJob *evo_search_job_new(const EvoSearchContext *context, const EvoJobOrder *order,
                                 const EvoSurrogate *surrogate, const GPtrArray *donors,
                                 double most_turns, uint64_t seed)
{
    EvoSearchJob *job = g_new(EvoSearchJob, 1);
    *job = (EvoSearchJob){.planner = {plan, absorb, order->turns},
                          .context = context,
                          .order = *order,
                          .surrogate = surrogate,
                          .donors = donors,
                          .most_turns = most_turns,
                          .rng = evo_rng_new(seed, 0),
                          .move = order->move,
                          .fighters = evo_fighter_array_new(),
                          .entrants = g_array_new(FALSE, FALSE, sizeof(EvoProposal)),
                          .merged = evo_individual_array_new()};
    if (order->move == EVO_MOVE_CLIMB || order->move == EVO_MOVE_MEASURE) {
        job->result.line = evo_line_copy(order->line);
    }
    if (order->move == EVO_MOVE_MEASURE) {
        job->step.measurement =
            (EvoRaceTerms){.first_rounds = (uint64_t)ceil(order->turns / order->line->round_turns),
                           .finalists = 1};
        begin_measurement(job);
    }
    return job;
}

void evo_search_job_free(EvoSearchJob *job)
{
    g_clear_pointer(&job->result.line, evo_line_free);
    g_clear_pointer(&job->proposer, evo_proposer_free);
    g_clear_pointer(&job->proposals, g_array_unref);
    g_clear_pointer(&job->race, evo_race_free);
    g_ptr_array_unref(job->fighters);
    g_array_unref(job->entrants);
    g_ptr_array_unref(job->merged);
    g_free(job);
}

EvoPlanner *evo_search_job_planner(EvoSearchJob *job)
{
    return &job->planner;
}

const EvoJobOrder *evo_search_job_order(const EvoSearchJob *job)
{
    return &job->order;
}

EvoJobResult *evo_search_job_result(EvoSearchJob *job)
{
    return &job->result;
}
