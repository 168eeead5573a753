#include "evolver/search/families/nursery.h"

#include <math.h>

#include "evolver/search/elites.h"
#include "evolver/search/families/founding.h"
#include "evolver/search/families/pairing.h"

enum {
    MILESTONES = 4,         /* in a member's ancestry; the checkpoint holds those of every member */
    FIRST_ENTRY_BOUTS = 64, /* a new pool's children enter sooner, as they will soon be replaced */
    WHOLE_LAP_BOUTS = 80,   /* after which a child plays whole laps */
    NEUTRAL_BOUTS = 50,     /* in which a child does just as its parent did before it is dropped */
    MOST_BARREN = 8,
    MOST_DRAWS = 40, /* of candidates for one child, while all look hopeless */
};

/* Of any score before the model has learnt: 40 points. It has halved when the model's data have the
 * weight of about ten children. */
static const double UNLEARNT_VARIANCE = 1600;
static const double HALF_LEARNT_WEIGHT = 0.02;

/* The best candidate so far for one child. */
typedef struct {
    EvoIndividual *individual; /* NULL for none */
    EvoBehaviour behaviour;
    EvoOperatorSet operators;
    double prediction;
    double merit;
} Choice;

static const EvoParameters *parameters_of(const EvoNursery *nursery)
{
    return &nursery->setting->context->problem->parameters;
}

/* Takes `candidate`, which may be NULL, as may `parent`. */
static void consider(EvoNursery *nursery, Choice *choice, EvoIndividual *candidate,
                     EvoOperatorSet operators, const EvoBelief *parent)
{
    const EvoNurserySetting *setting = nursery->setting;
    const EvoProblem *problem = setting->context->problem;
    g_autoptr(EvoIndividual) owned = candidate;
    nursery->cost.turns += evo_problem_breeding_turns(problem);
    if (candidate == NULL || evo_family_pool_holds(setting->pool, candidate->warrior)) {
        return;
    }
    Choice other = {.behaviour =
                        evo_problem_watch(problem, candidate->warrior, &nursery->cost.turns),
                    .operators = operators};
    other.prediction = evo_model_predict(&setting->model, &other.behaviour);
    other.merit = other.prediction +
                  problem->parameters.prediction_jitter * 4 * (evo_rng_unit(&nursery->rng) - 0.5);
    if (parent == NULL) {
        other.merit += problem->parameters.taste_share *
                       evo_taste_predict(&setting->pool->taste, candidate->recipe);
    }
    if (parent != NULL &&
        evo_model_distance(&setting->model, &other.behaviour, &parent->behaviour) == 0) {
        other.merit -= problem->parameters.sameness_penalty;
    }
    if (choice->individual == NULL || other.merit > choice->merit) {
        g_clear_pointer(&choice->individual, evo_individual_unref);
        *choice = other;
        choice->individual = g_steal_pointer(&owned);
    }
}

/* Considers one more candidate, which is bred from `model`. */
static void vary(EvoNursery *nursery, Choice *choice, const EvoIndividual *model,
                 const uint8_t *use, const EvoBelief *parent)
{
    const EvoSearchContext *context = nursery->setting->context;
    const EvoProblem *problem = context->problem;
    const double may_rewrite = evo_problem_may_rewrite(problem);
    const double may_reshape = evo_problem_may_reshape(problem, model->recipe != NULL);
    /* A founder keeps the components that it was drawn with. */
    double weights[EVO_OPERATOR_COUNT];
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        const gboolean is_barred = parent == NULL && evo_operator_locus(i) == EVO_LOCUS_WHOLE;
        weights[i] = is_barred ? 0 : context->operator_weights[i];
    }
    const EvoBreeder breeder = {
        .rules = &problem->rules,
        .parameters = &problem->parameters,
        .library = context->library,
        .donors = nursery->setting->donors,
        .weights = weights,
        .polish = parent != NULL ? may_rewrite * problem->parameters.pool_polish : 0,
        .reshape = may_reshape,
        .graft = may_reshape};
    const EvoOperatorSet earlier = model == choice->individual ? choice->operators : 0;
    EvoOperatorSet operators = 0;
    EvoIndividual *candidate = evo_breed(&breeder, model, use, NULL, &nursery->rng, &operators);
    consider(nursery, choice, candidate, operators | earlier, parent);
}

static guint draw_candidate_count(EvoNursery *nursery)
{
    const guint mean = (guint)parameters_of(nursery)->nursery_candidates;
    return 1 + evo_rng_below(&nursery->rng, 2 * mean - 1);
}

/* Whether a battle would be wasted on the best candidate so far. */
static gboolean looks_hopeless(const EvoNursery *nursery, const Choice *choice)
{
    const EvoNurserySetting *setting = nursery->setting;
    const double threshold = evo_family_pool_threshold(setting->pool, parameters_of(nursery));
    return choice->individual == NULL || !evo_behaviour_survives(&choice->behaviour) ||
           choice->prediction <
               fmin(setting->model.mean_score, threshold - parameters_of(nursery)->hopeless_gap);
}

/* The best of a few designs, with its numbers tuned briefly against the model. A founder that was
 * tuned in advance is better left as it is. */
static Choice choose_founder(EvoNursery *nursery)
{
    const EvoNurserySetting *setting = nursery->setting;
    const EvoFamilyPool *pool = setting->pool;
    const gboolean is_drawn = pool->head_start == 0 && !evo_family_pool_is_seeded(pool);
    const guint count = is_drawn ? draw_candidate_count(nursery) : 1;
    Choice choice = {0};
    for (guint i = 0; i < count || (is_drawn && i < MOST_DRAWS && looks_hopeless(nursery, &choice));
         i++) {
        consider(nursery, &choice,
                 evo_pool_draw_founder(setting->context, pool, setting->leaders, &nursery->rng), 0,
                 NULL);
    }
    for (guint i = 0;
         is_drawn && choice.individual != NULL && setting->model.weight > 0 && i < count; i++) {
        vary(nursery, &choice, choice.individual, NULL, NULL);
    }
    return choice;
}

static Choice choose_child(EvoNursery *nursery, const EvoBelief *parent, const EvoIndividual *model)
{
    const EvoNurserySetting *setting = nursery->setting;
    g_autoptr(EvoProfile) profile =
        evo_profile_new(&setting->context->problem->rules, model->warrior);
    const double parent_prediction = evo_model_predict(&setting->model, &parent->behaviour);
    Choice choice = {0};
    const guint count = draw_candidate_count(nursery);
    for (guint i = 0; i < count || (i < MOST_DRAWS && looks_hopeless(nursery, &choice)); i++) {
        const gboolean climbs = choice.individual != NULL &&
                                choice.prediction > parent_prediction &&
                                evo_rng_chance(&nursery->rng, parameters_of(nursery)->climb_chance);
        vary(nursery, &choice, climbs ? choice.individual : model, climbs ? NULL : profile->use,
             parent);
    }
    return choice;
}

/* The model misses much, and a child that behaves as its parent does is likely to share what the
 * model misses in the parent. */
static void set_prior(const EvoNursery *nursery, EvoNursling *child)
{
    const EvoParameters *parameters = parameters_of(nursery);
    const EvoModel *model = &nursery->setting->model;
    const EvoFamilyPool *pool = nursery->setting->pool;
    const EvoBelief *parent = child->parent;
    const double error = parameters->model_error * parameters->model_error +
                         UNLEARNT_VARIANCE / (1 + model->weight / HALF_LEARNT_WEIGHT);
    child->prior_mean = evo_model_predict(model, &child->belief->behaviour);
    if (parent == NULL) {
        child->prior_mean += pool->founder_bias;
        child->own_variance = error + parameters->founder_deviation * parameters->founder_deviation;
    } else {
        const double distance =
            evo_model_distance(model, &child->belief->behaviour, &parent->behaviour);
        const double heredity =
            parameters->far_heredity + (parameters->near_heredity - parameters->far_heredity) *
                                           exp(-distance / parameters->heredity_distance);
        child->prior_mean +=
            heredity * (parent->mean - evo_model_predict(model, &parent->behaviour)) +
            pool->child_bias;
        child->own_variance = (1 - heredity * heredity) * error;
        child->inherited_variance = heredity * heredity * parent->variance;
    }
    child->belief->mean = child->prior_mean;
    child->belief->variance = child->own_variance + child->inherited_variance;
}

/* Works out the belief anew from the prior. Bouts in which the child shares its parent's luck say
 * nothing of the parent, so that part of the doubt stays. */
static void weigh_beside_parent(const EvoNursling *child, const EvoPairedScore *paired)
{
    EvoBelief *belief = child->belief;
    const double lasting = child->inherited_variance * paired->shared * paired->shared;
    belief->mean = child->prior_mean;
    belief->variance = child->own_variance + child->inherited_variance - lasting;
    evo_belief_update(belief, paired->score, paired->variance);
    belief->variance += lasting;
}

/* Pairing shows that a child is no worse than its parent, but takes the parent's score on trust.
 * Were its verdict kept in full, each step of a line would add its luck to that of the last. */
static void end_pairing(const EvoParameters *parameters, EvoNursling *child, double shared)
{
    EvoBelief *belief = child->belief;
    child->is_paired = FALSE;
    const double doubt = shared * parameters->paired_doubt;
    belief->mean += doubt * (child->prior_mean - belief->mean);
    belief->variance +=
        shared * (child->own_variance + child->inherited_variance - belief->variance);
    evo_belief_begin_series(belief);
}

/* NULL while the pool is still drawing founders. */
static const EvoBelief *draw_parent(EvoNursery *nursery)
{
    const EvoFamilyPool *pool = nursery->setting->pool;
    if (pool->members->len == 0 ||
        pool->children < evo_pool_founders(nursery->setting->context, pool) ||
        (pool->source == EVO_SOURCE_BODY && pool->head_start == 0 &&
         evo_rng_chance(&nursery->rng, parameters_of(nursery)->late_founder_chance))) {
        return NULL;
    }
    return pool->members->pdata[evo_draw_high_rank(&nursery->rng, pool->members->len)];
}

static gboolean add_child(EvoNursery *nursery)
{
    const EvoBelief *parent = draw_parent(nursery);
    g_autoptr(EvoIndividual) model =
        parent != NULL ? evo_ancestry_continue(parent->ancestry) : NULL;
    const Choice choice =
        parent != NULL ? choose_child(nursery, parent, model) : choose_founder(nursery);
    g_autoptr(EvoIndividual) chosen = choice.individual;
    if (chosen == NULL) {
        return FALSE;
    }
    g_autoptr(EvoIndividual) heir =
        parent != NULL
            ? evo_heir_new(model, chosen, choice.operators, nursery->setting->context->generation)
            : evo_individual_ref(chosen);
    EvoNursling child = {.belief = evo_belief_new(
                             evo_ancestry_extend(parent != NULL ? parent->ancestry : NULL, heir),
                             &choice.behaviour, parent),
                         .parent = parent,
                         .operators = parent != NULL ? choice.operators : 0};
    child.is_paired = parent != NULL && parent->first_scores->len > 0;
    if (!child.is_paired) {
        evo_belief_begin_series(child.belief);
    }
    set_prior(nursery, &child);
    g_array_append_val(nursery->children, child);
    return TRUE;
}

static EvoNursling *last_child(const EvoNursery *nursery)
{
    return &g_array_index(nursery->children, EvoNursling, nursery->children->len - 1);
}

static void plan(EvoPlanner *planner, EvoBatch *batch)
{
    EvoNursery *nursery = (EvoNursery *)planner;
    const EvoNurserySetting *setting = nursery->setting;
    /* A seed is played once. */
    const gboolean is_done = setting->pool->source == EVO_SOURCE_SEED &&
                             setting->pool->members->len == 0 && nursery->children->len > 0;
    while (!nursery->is_playing && !is_done && nursery->barren < MOST_BARREN &&
           ((double)nursery->cost.turns < nursery->budget || nursery->children->len == 0)) {
        nursery->is_playing = add_child(nursery);
        nursery->barren += !nursery->is_playing;
    }
    planner->turns_left = nursery->budget - (double)nursery->cost.turns;
    if (nursery->is_playing) {
        EvoBelief *child = last_child(nursery)->belief;
        batch->objective = setting->context->objective;
        batch->round_turns = batch->objective->rules.max_cycles;
        evo_belief_plan(child, batch->objective, child->bouts >= WHOLE_LAP_BOUTS, batch);
    }
}

/* Does here, on a thread, what only a child that may stay is worth. */
static void prepare_for_pool(const EvoNursery *nursery, EvoBelief *child)
{
    const EvoProblem *problem = nursery->setting->context->problem;
    g_autoptr(EvoProfile) profile =
        evo_profile_new(&problem->rules, evo_belief_individual(child)->warrior);
    g_autoptr(GPtrArray) whole = child->ancestry;
    g_autoptr(GPtrArray) rated = evo_ancestry_rate(whole, child->mean * evo_problem_point(problem));
    child->niche = evo_niche_of(&problem->rules, profile);
    child->ancestry = evo_ancestry_shorten(rated, MILESTONES);
}

static void absorb(EvoPlanner *planner, EvoBatch *batch)
{
    EvoNursery *nursery = (EvoNursery *)planner;
    const EvoParameters *parameters = parameters_of(nursery);
    const EvoFamilyPool *pool = nursery->setting->pool;
    const EvoBatchCost cost = evo_batch_cost(batch);
    nursery->cost.rounds += cost.rounds;
    nursery->cost.turns += cost.turns;

    EvoNursling *child = last_child(nursery);
    EvoBelief *belief = child->belief;
    const gboolean is_first = belief->bouts == 0;
    evo_belief_absorb(belief, nursery->setting->context, batch->bouts);
    const EvoPairedScore paired =
        evo_paired_score(parameters, belief, child->is_paired ? child->parent : NULL);
    if (child->is_paired) {
        weigh_beside_parent(child, &paired);
    }
    if (is_first) {
        const double score =
            paired.bouts > 0 ? paired.score : belief->total / (double)belief->bouts;
        child->surprise = score - child->prior_mean;
    }
    child->is_fit = evo_belief_bound(belief, parameters->hope_errors) >
                        evo_family_pool_threshold(pool, parameters) &&
                    !(paired.is_neutral && paired.bouts >= NEUTRAL_BOUTS);
    const gboolean has_time = (double)nursery->cost.turns < parameters->overtime * nursery->budget;
    /* Pairing is over once the parent's scores run out, and of little use without shared luck. */
    if (child->is_fit && child->is_paired &&
        (paired.bouts == child->parent->first_scores->len || !has_time ||
         paired.shared < parameters->least_shared_luck)) {
        end_pairing(parameters, child, paired.shared);
    }
    const uint64_t own_rounds =
        child->is_paired ? 0 : belief->series_bouts * evo_belief_bout_rounds(batch->objective);
    nursery->is_playing =
        child->is_fit && has_time &&
        own_rounds < MIN(parameters->entry_bouts, FIRST_ENTRY_BOUTS + pool->children);
    if (child->is_fit && !nursery->is_playing) {
        prepare_for_pool(nursery, belief);
    }
}

static void clear_child(gpointer child)
{
    g_clear_pointer(&((EvoNursling *)child)->belief, evo_belief_free);
}

EvoNursery *evo_nursery_new(const EvoNurserySetting *setting, double turns, EvoRng *rng)
{
    EvoNursery *nursery = g_new(EvoNursery, 1);
    *nursery = (EvoNursery){.planner = {plan, absorb, turns},
                            .setting = setting,
                            .rng = evo_rng_new(evo_rng_next64(rng), 0),
                            .budget = turns,
                            .children = g_array_new(FALSE, FALSE, sizeof(EvoNursling))};
    g_array_set_clear_func(nursery->children, clear_child);
    return nursery;
}

void evo_nursery_free(EvoNursery *nursery)
{
    g_array_unref(nursery->children);
    g_free(nursery);
}
