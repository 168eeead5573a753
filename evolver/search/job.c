#include "evolver/search/job.h"

#include <math.h>

#include "evolver/collection/collection.h"
#include "evolver/genetics/merge.h"
#include "evolver/search/preselection.h"

enum { MILESTONES = 8 };

/* A line from blueprints may leave the grammar once its steps have grown to this scale. */
static const double FREE_SCALE = 6;

/* The standard deviation, in points, of what a child that is accepted truly gains. */
static const double GAIN_DEVIATION = 1.5;

typedef enum { PROPOSING, PRESELECTING, SELECTING, CONFIRMING, MEASURING, FINISHED } Phase;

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
    GPtrArray *preselections;
    GArray *entrants;  /* EvoProposal, by their ids in the race; these borrow their individuals */
    GPtrArray *merged; /* owns those that are no proposals */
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
    job->phase = phase;
    const EvoObjective *objective = phase == SELECTING ? job->step.objective : context->objective;
    const uint64_t all = (uint64_t)evo_objective_distinct_rounds(objective) * objective->size;
    g_autoptr(EvoRace) last = job->race;
    terms.seed = evo_rng_next64(&job->rng);
    if (all > 0 && !objective->reads_pspace &&
        (terms.most_rounds == 0 || terms.most_rounds > all)) {
        terms.most_rounds = all;
    }
    terms.tie_bonus =
        phase == SELECTING ? terms.tie_bonus : evo_problem_tie_bonus(context->problem);
    terms.earlier = phase == MEASURING || job->step.is_opening ? NULL : last;
    job->race = evo_race_new(objective, &terms);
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
    /* Freeing thousands of candidates takes a while, so it is done here, beside other jobs. */
    g_ptr_array_set_size(job->preselections, 0);
}

static EvoProposalKind proposal_kind(const EvoSearchJob *job)
{
    static const EvoProposalKind kinds[] = {[EVO_MOVE_CLIMB] = EVO_PROPOSE_CHILDREN,
                                            [EVO_MOVE_RESTART] = EVO_PROPOSE_RESTARTS,
                                            [EVO_MOVE_NEIGHBOUR] = EVO_PROPOSE_NEIGHBOURS,
                                            [EVO_MOVE_FOUND] = EVO_PROPOSE_FOUNDERS};
    if (job->step.is_opening) {
        return EVO_PROPOSE_OPENINGS;
    }
    return climbs(job) && job->result.line->scale >= FREE_SCALE ? EVO_PROPOSE_FREE_CHILDREN
                                                                : kinds[job->move];
}

static void begin_preselections(EvoSearchJob *job)
{
    const guint count = job->step.preselections;
    EvoPreselectionTerms terms = {.context = job->context,
                                  .proposer = job->proposer,
                                  .surrogate = job->surrogate,
                                  .request = {.kind = proposal_kind(job),
                                              .source = job->order.source,
                                              .screening = job->step.screening,
                                              .race_seed = evo_rng_next64(&job->rng)},
                                  .turns_left = job->planner.turns_left,
                                  .must_be_admitted = !climbs(job) && !job->order.admits_any};
    for (guint i = 0; i < count; i++) {
        terms.request.count = (job->step.entrants + i) / count;
        terms.request.seed = evo_rng_next64(&job->rng);
        g_ptr_array_add(job->preselections, evo_preselection_new(&terms));
    }
    job->phase = PRESELECTING;
}

static void begin_step(EvoSearchJob *job)
{
    const EvoProblem *problem = job->context->problem;
    const EvoSearchLine *parent = climbs(job) ? job->result.line : job->order.line;
    g_assert(parent != NULL || !climbs(job));
    if (job->proposer == NULL) {
        job->proposer = evo_proposer_new(job->context, parent != NULL ? parent->ancestry : NULL,
                                         job->donors, &job->result.turns);
    }
    const double turns =
        climbs(job) ? evo_step_turns(problem, parent, job->most_turns) : job->order.turns;
    const double round_turns =
        parent != NULL ? parent->round_turns : evo_problem_round_turns(problem);
    job->step = climbs(job) && evo_proposer_has_opening(job->proposer) &&
                        evo_rng_chance(&job->rng, problem->parameters.opening_share)
                    ? evo_opening_step_plan(job->context, parent, turns)
                    : evo_step_plan(job->context, climbs(job), turns, round_turns);
    begin_preselections(job);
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

static void enter(EvoSearchJob *job, const EvoProposal *proposal)
{
    g_array_append_vals(job->entrants, proposal, 1);
    evo_race_enter(job->race, proposal->individual->warrior, proposal->prediction);
}

static void begin_selection(EvoSearchJob *job)
{
    g_array_set_size(job->entrants, 0);
    job->step.selection.observe = job->step.screening > 1 ? learn : NULL;
    job->step.selection.data = job;
    begin_race(job, SELECTING, job->step.selection);
    if (climbs(job)) {
        evo_race_set_incumbent(job->race, evo_line_heir(job->result.line)->warrior);
    }
    g_autoptr(GHashTable) seen = evo_code_table_new(NULL, NULL);
    for (guint i = 0; i < job->preselections->len; i++) {
        const EvoPreselection *preselection = job->preselections->pdata[i];
        job->result.turns += preselection->turns;
        for (guint k = 0; k < preselection->proposals->len; k++) {
            const EvoProposal *proposal = &g_array_index(preselection->proposals, EvoProposal, k);
            if (g_hash_table_add(seen, proposal->individual->warrior)) {
                enter(job, proposal);
            }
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
            const EvoEntrant *finalist = evo_race_entrant(job->race, i);
            entrant_at(job, i)->prediction = finalist->lead - finalist->lead_error;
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
        const EvoProposal *finalist = &g_array_index(finalists, EvoProposal, i);
        /* A line that is admitted stays so. */
        if (!job->result.line->is_admitted ||
            evo_steering_admits(job->context->steering, finalist->individual->warrior)) {
            enter(job, finalist);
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
    job->result.line->lineage = parent != NULL ? parent->lineage : job->order.lineage;
    job->result.line->scale = job->step.first_scale;
    g_clear_pointer(&job->proposer, evo_proposer_free);
    begin_measurement(job);
}

static void end_confirmation(EvoSearchJob *job)
{
    const EvoProblem *problem = job->context->problem;
    EvoSearchLine *line = job->result.line;
    const gboolean has_played = evo_race_size(job->race) > 0;
    EvoEntrant best = has_played ? *evo_race_entrant(job->race, 0) : (EvoEntrant){0};
    if (has_played) {
        evo_line_observe(line, evo_race_incumbent(job->race)->score,
                         evo_race_incumbent(job->race)->standard_error);
    }
    if (job->step.is_opening) {
        evo_step_pool_opening(problem, &best);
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
    job->result.opening_rounds += job->phase == SELECTING && job->step.is_opening ? cost.rounds : 0;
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
    while (batch->count == 0 && batch->children == NULL && job->phase != FINISHED) {
        if (job->phase == PROPOSING) {
            begin_step(job);
            batch->children = job->preselections;
        } else if (job->phase == PRESELECTING) {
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
    EvoPlanner *race = evo_race_planner(((EvoSearchJob *)planner)->race);
    race->absorb(race, batch);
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
                          .preselections =
                              g_ptr_array_new_with_free_func((GDestroyNotify)evo_preselection_free),
                          .entrants = g_array_new(FALSE, FALSE, sizeof(EvoProposal)),
                          .merged = evo_individual_array_new()};
    if (order->move == EVO_MOVE_CLIMB || order->move == EVO_MOVE_MEASURE) {
        job->result.line = evo_line_copy(order->line);
    }
    if (order->move == EVO_MOVE_MEASURE) {
        job->step.measurement = evo_race_one_stage(order->turns / order->line->round_turns);
        begin_measurement(job);
    }
    return job;
}

void evo_search_job_free(EvoSearchJob *job)
{
    g_clear_pointer(&job->result.line, evo_line_free);
    g_clear_pointer(&job->proposer, evo_proposer_free);
    g_clear_pointer(&job->race, evo_race_free);
    g_ptr_array_unref(job->preselections);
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
