#include "evolver/search/annealing/climb.h"

#include <math.h>

#include "evolver/base/profile.h"
#include "evolver/search/annealing/epoch.h"
#include "evolver/search/annealing/threshold.h"
#include "evolver/search/elites.h"
#include "evolver/search/founders.h"

/* The evidence of a panel that holds every position. */
static const double CERTAIN = 1e9;

struct EvoClimb {
    EvoPlanner planner;
    const EvoSearchContext *context;
    const EvoParameters *parameters;
    EvoClimbPlan plan;
    EvoLineage *lineage;
    GPtrArray *donors;
    EvoBreeder breeder;
    EvoRng rng;
    GHashTable *tried;  /* hashes of this generation's children */
    double parent_mean; /* of its results on the panel */
    GArray *stages;     /* uint32_t: each child's bouts in the batch; empty if it is the parent's */
    double last_batch_turns;
    gboolean has_new_parent;
    gboolean has_new_founder;
    uint64_t rounds;
    uint64_t children;
    EvoOperatorYield yields[EVO_OPERATOR_COUNT];
};

static EvoPanel panel_of(const EvoClimb *climb)
{
    return (EvoPanel){climb->context->objective, climb->lineage->panel_seed,
                      climb->lineage->panel_laps, NULL};
}

static uint32_t panel_size(const EvoClimb *climb)
{
    return climb->lineage->panel_laps * climb->context->objective->size;
}

static gboolean is_panel_exact(const EvoClimb *climb)
{
    const EvoPanel panel = panel_of(climb);
    return evo_panel_coverage(&panel, climb->lineage->scorecard->fighter) >= 1;
}

/* Whether children have played the panel so often that the parent may be overfitted to it. */
static gboolean is_panel_spent(const EvoClimb *climb)
{
    const EvoParameters *parameters = climb->parameters;
    const uint64_t uses =
        is_panel_exact(climb) ? parameters->whole_panel_uses : parameters->panel_uses;
    return climb->lineage->raced >= uses * panel_size(climb);
}

static void draw_panel(EvoClimb *climb)
{
    EvoLineage *lineage = climb->lineage;
    const EvoObjective *objective = climb->context->objective;
    g_clear_pointer(&lineage->scorecard, evo_scorecard_free);
    lineage->scorecard = evo_scorecard_new(objective, lineage->parent->warrior, 0);
    const uint64_t distinct = evo_objective_distinct_rounds(objective);
    uint64_t laps = MAX((climb->plan.panel_bouts + objective->size / 2) / objective->size, 1);
    if (evo_objective_has_matches(objective, lineage->scorecard->fighter)) {
        /* With fewer laps, one bout would be a long piece of work that cannot be divided. */
        laps = MAX(laps, climb->parameters->least_match_laps);
    } else if (distinct > 0 &&
               (double)laps >= climb->parameters->whole_panel_share * (double)distinct) {
        /* A panel of all positions has no sampling error, which is worth some extra bouts. */
        laps = distinct;
    }
    lineage->panel_laps = (uint32_t)laps;
    lineage->panel_seed = evo_rng_next64(&climb->rng);
    lineage->raced = 0;
}

/* Weighs a score on the whole panel, worth `bouts`, against what was known. */
static void learn_score(EvoClimb *climb, double score, double bouts)
{
    EvoLineage *lineage = climb->lineage;
    if (is_panel_exact(climb)) {
        lineage->score = climb->parent_mean;
        lineage->evidence = CERTAIN;
        return;
    }
    lineage->evidence += MAX(bouts, 1);
    lineage->score += (score - lineage->score) * MAX(bouts, 1) / lineage->evidence;
}

static void profile_parent(const EvoClimb *climb)
{
    EvoLineage *lineage = climb->lineage;
    const MarsRules *rules = &climb->context->problem->rules;
    if (lineage->use->len == 0) {
        g_autoptr(EvoProfile) profile = evo_profile_new(rules, lineage->parent->warrior);
        g_byte_array_append(lineage->use, profile->use, lineage->parent->warrior->length);
        lineage->niche = evo_niche_of(rules, profile);
    }
}

static gboolean wants_newcomer(EvoClimb *climb)
{
    const EvoParameters *parameters = climb->parameters;
    return climb->plan.origin == EVO_ORIGIN_BLUEPRINTS &&
           climb->plan.progress < parameters->scouting_ends &&
           evo_rng_chance(&climb->rng, parameters->newcomer_chance *
                                           (1 - climb->plan.progress / parameters->scouting_ends));
}

/* May add nothing, as when the child is a clone or a suicide. */
static void add_child(EvoClimb *climb)
{
    EvoLineage *lineage = climb->lineage;
    const EvoProblem *problem = climb->context->problem;
    lineage->turns_owed += (int64_t)(climb->parameters->breeding_turns + problem->rules.core_size);
    profile_parent(climb);
    EvoChild child = {0};
    g_autoptr(EvoIndividual) individual =
        wants_newcomer(climb) ? evo_founder_new(climb->context, climb->plan.origin,
                                                evo_rng_next(&climb->rng), &climb->rng)
                              : evo_breed(&climb->breeder, lineage->parent, lineage->use->data,
                                          NULL, &climb->rng, &child.operators);
    if (individual == NULL) {
        return;
    }
    const uint64_t hash = mars_warrior_hash(individual->warrior);
    if (!g_hash_table_add(climb->tried, g_memdup2(&hash, sizeof hash))) {
        return;
    }
    /* The Metropolis rule, with its random number drawn first so that a race can test it. */
    const double temperature =
        climb->plan.temperature * evo_problem_point(problem) *
        evo_temperature_factor(climb->parameters, individual->warrior->length);
    child.threshold = temperature * log(evo_rng_unit(&climb->rng));
    child.scorecard = evo_scorecard_new(climb->context->objective, individual->warrior,
                                        evo_rng_below(&climb->rng, panel_size(climb)));
    child.individual = g_steal_pointer(&individual);
    g_ptr_array_add(lineage->children, g_memdup2(&child, sizeof child));
    climb->children++;
}

/* The bouts that the lineage plans at once. A large batch feeds more threads, but its children
 * cannot build on each other's gains. */
static uint32_t batch_bouts(const EvoClimb *climb)
{
    const EvoParameters *parameters = climb->parameters;
    return (uint32_t)MAX((double)parameters->batch_bouts * climb->plan.share,
                         (double)parameters->least_batch_bouts);
}

/* Plans up to `wanted` of a scorecard's bouts, as far as `*turns` go and at least one, and takes
 * their likely cost off `*turns`. Returns how many. */
static uint32_t plan_bouts(const EvoClimb *climb, const EvoScorecard *scorecard, uint32_t wanted,
                           double *turns, EvoBatch *batch)
{
    const EvoPanel panel = panel_of(climb);
    const double cost = batch->round_turns * evo_scorecard_bout_rounds(scorecard, &panel);
    const uint32_t count = (uint32_t)CLAMP(ceil(*turns / cost), 1, wanted);
    evo_scorecard_plan(scorecard, &panel, count, batch);
    *turns -= count * cost;
    return count;
}

/* The next stage of each child in turn, with new children while there is room. */
static void plan_races(EvoClimb *climb, double turns, EvoBatch *batch)
{
    EvoLineage *lineage = climb->lineage;
    const uint32_t full = batch_bouts(climb);
    const guint most_children = MAX(full / climb->parameters->bouts_per_child, 1);
    while (climb->stages->len < most_children && batch->count < full && turns > 0) {
        if (climb->stages->len < lineage->children->len) {
            const EvoChild *child = lineage->children->pdata[climb->stages->len];
            const uint32_t played = evo_scorecard_played(child->scorecard);
            const uint32_t stage =
                evo_threshold_next_review(climb->parameters, played, panel_size(climb)) - played;
            const uint32_t count = plan_bouts(climb, child->scorecard, stage, &turns, batch);
            g_array_append_val(climb->stages, count);
        } else if (is_panel_spent(climb) || (lineage->turns_owed >= 0 && batch->count == 0) ||
                   (double)lineage->turns_owed >= turns) {
            break;
        } else {
            add_child(climb);
        }
    }
}

static void plan(EvoPlanner *planner, EvoBatch *batch)
{
    EvoClimb *climb = (EvoClimb *)planner;
    EvoLineage *lineage = climb->lineage;
    if (lineage->parent == NULL) {
        lineage->parent = evo_founder_new(climb->context, climb->plan.origin,
                                          climb->plan.first_seed, &climb->rng);
        climb->has_new_parent = climb->has_new_founder = TRUE;
    }
    batch->objective = climb->context->objective;
    batch->round_turns = lineage->round_turns > 0
                             ? lineage->round_turns
                             : (double)evo_longest_round_turns(&batch->objective->rules);
    g_array_set_size(climb->stages, 0);
    /* A small remainder is carried over: as a batch, it would keep most threads waiting. */
    while (batch->count == 0 && (double)-lineage->turns_owed > climb->last_batch_turns / 2) {
        double turns = (double)-lineage->turns_owed;
        if (lineage->scorecard == NULL || (lineage->children->len == 0 && is_panel_spent(climb))) {
            draw_panel(climb);
        }
        const uint32_t unplayed = panel_size(climb) - evo_scorecard_played(lineage->scorecard);
        if (unplayed > 0) {
            plan_bouts(climb, lineage->scorecard, unplayed, &turns, batch);
        } else {
            plan_races(climb, turns, batch);
        }
    }
    if (batch->count == 0) {
        profile_parent(climb);
        if (climb->has_new_parent) {
            evo_lineage_record_parent(lineage, climb->has_new_founder);
        }
    }
}

static void replace_parent(EvoClimb *climb, const EvoChild *child)
{
    EvoLineage *lineage = climb->lineage;
    g_autoptr(EvoIndividual) parent = lineage->parent;
    g_byte_array_set_size(lineage->use, 0);
    climb->has_new_parent = TRUE;
    if (child->operators != 0) {
        lineage->parent =
            evo_heir_new(parent, child->individual, child->operators, climb->context->generation);
        return;
    }
    lineage->parent = evo_individual_copy(child->individual);
    climb->has_new_founder = TRUE;
    /* The other children descend from the line that has just ended. */
    g_ptr_array_set_size(lineage->children, 0);
}

static void take_results_of_winner(EvoClimb *climb, EvoChild *child, double gain)
{
    EvoLineage *lineage = climb->lineage;
    EvoScorecard *old = lineage->scorecard;
    lineage->scorecard = child->scorecard;
    child->scorecard = old;
    evo_scorecard_rewind(lineage->scorecard);
    climb->parent_mean = evo_scorecard_mean(lineage->scorecard);
    lineage->evidence = 0;
    learn_score(climb, MIN(lineage->score + gain, climb->parent_mean),
                panel_size(climb) * climb->parameters->winner_evidence);
}

/* A neutral child inherits its parent's results, which the next panel corrects. */
static gboolean may_drift(const EvoClimb *climb, const EvoChild *child)
{
    const EvoLineage *lineage = climb->lineage;
    return !climb->context->problem->tuning &&
           child->scorecard->fighter->reads_pspace == lineage->scorecard->fighter->reads_pspace &&
           child->individual->warrior->length <=
               MIN(lineage->parent->warrior->length, climb->parameters->drifting_length);
}

/* Ends a child's race if it is decided, and says so. Its siblings race on against whichever warrior
 * is then the parent. */
static gboolean review_child(EvoClimb *climb, guint index)
{
    EvoLineage *lineage = climb->lineage;
    EvoChild *child = lineage->children->pdata[index];
    const EvoPanel panel = panel_of(climb);
    const uint32_t played = evo_scorecard_played(child->scorecard);
    if (played != evo_threshold_next_review(climb->parameters, played - 1, panel_size(climb))) {
        return FALSE;
    }
    const EvoThreshold race = {climb->parameters,  &panel,           lineage->scorecard,
                               climb->parent_mean, child->scorecard, child->threshold};
    double gain = 0;
    const EvoThresholdResult result = evo_threshold_review(&race, &gain);
    if (result == EVO_RACE_UNDECIDED) {
        return FALSE;
    }
    g_ptr_array_steal_index(lineage->children, index);
    evo_operator_yields_credit(climb->yields, child->operators, result == EVO_RACE_WON ? gain : 0);
    if (result == EVO_RACE_WON) {
        take_results_of_winner(climb, child, gain);
        replace_parent(climb, child);
    } else if (result == EVO_RACE_NEUTRAL && may_drift(climb, child)) {
        replace_parent(climb, child);
    }
    evo_child_free(child);
    return TRUE;
}

static void absorb_races(EvoClimb *climb, EvoBatch *batch)
{
    EvoLineage *lineage = climb->lineage;
    const EvoPanel panel = panel_of(climb);
    EvoBout *bouts = batch->bouts;
    for (guint i = 0; i < climb->stages->len; i++) {
        const EvoChild *child = lineage->children->pdata[i];
        const uint32_t count = g_array_index(climb->stages, uint32_t, i);
        evo_scorecard_absorb(child->scorecard, &panel, count, bouts);
        bouts += count;
    }
    lineage->raced += batch->count;
    guint index = 0;
    for (guint i = 0; i < climb->stages->len && index < lineage->children->len; i++) {
        index += !review_child(climb, index);
    }
}

static void absorb_parent(EvoClimb *climb, EvoBatch *batch)
{
    EvoLineage *lineage = climb->lineage;
    const EvoPanel panel = panel_of(climb);
    evo_scorecard_absorb(lineage->scorecard, &panel, batch->count, batch->bouts);
    climb->parent_mean = evo_scorecard_mean(lineage->scorecard);
    if (evo_scorecard_played(lineage->scorecard) == panel_size(climb)) {
        learn_score(climb, climb->parent_mean, panel_size(climb));
    } else if (!evo_lineage_is_scored(lineage)) {
        lineage->score = climb->parent_mean;
    }
}

static void absorb(EvoPlanner *planner, EvoBatch *batch)
{
    EvoClimb *climb = (EvoClimb *)planner;
    EvoLineage *lineage = climb->lineage;
    const EvoBatchCost cost = evo_batch_cost(batch);
    climb->rounds += cost.rounds;
    climb->last_batch_turns = (double)cost.turns;
    lineage->turns_owed += (int64_t)cost.turns;
    lineage->round_turns = (double)cost.turns / (double)cost.rounds;
    planner->turns_left = (double)-lineage->turns_owed;
    (climb->stages->len > 0 ? absorb_races : absorb_parent)(climb, batch);
}

/* A warrior with a recipe mostly has that changed. Its instructions are polished late in an epoch,
 * and less often the longer warriors are, since few changes of one instruction then matter. */
static EvoBreeder breeder_for(const EvoClimb *climb)
{
    const EvoSearchContext *context = climb->context;
    const EvoParameters *parameters = climb->parameters;
    const MarsRules *rules = &context->problem->rules;
    EvoBreeder breeder = {
        rules, parameters, context->library, climb->donors, context->operator_weights, 0, 0, 0};
    if (!context->problem->tuning) {
        const gboolean is_late = climb->plan.progress > parameters->polishing_begins ||
                                 evo_problem_is_small(context->problem);
        const double scale = MIN((double)parameters->polish_length / rules->max_length, 1);
        breeder.polish = (is_late ? parameters->late_polish : parameters->early_polish) * scale;
        breeder.reshape = is_late ? scale : 0;
    }
    return breeder;
}

EvoClimb *evo_climb_new(const EvoSearchContext *context, const EvoClimbPlan *climb_plan,
                        GPtrArray *donors, EvoLineage *lineage)
{
    lineage->turns_owed -=
        (int64_t)ceil(evo_problem_generation_turns(context->problem) * climb_plan->share);
    EvoClimb *climb = g_new(EvoClimb, 1);
    *climb = (EvoClimb){
        .planner = {plan, absorb, (double)-lineage->turns_owed},
        .context = context,
        .parameters = &context->problem->parameters,
        .plan = *climb_plan,
        .lineage = lineage,
        .donors = donors,
        .rng = evo_rng_new(climb_plan->random_seed, context->generation),
        .tried = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .parent_mean = lineage->scorecard != NULL ? evo_scorecard_mean(lineage->scorecard) : 0,
        .stages = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
    };
    climb->breeder = breeder_for(climb);
    return climb;
}

void evo_climb_free(EvoClimb *climb)
{
    g_array_unref(climb->stages);
    g_hash_table_unref(climb->tried);
    g_ptr_array_unref(climb->donors);
    g_free(climb);
}

EvoPlanner *evo_climb_planner(EvoClimb *climb)
{
    return &climb->planner;
}

void evo_climb_finish(const EvoClimb *climb, EvoGenerationReport *report)
{
    report->rounds += climb->rounds;
    report->children += climb->children;
    evo_operator_yields_add(report->yields, climb->yields);
}
