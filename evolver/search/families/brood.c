#include "evolver/search/families/brood.h"

#include <math.h>

#include "evolver/search/families/founding.h"
#include "evolver/search/families/maturity.h"
#include "evolver/search/families/nursery.h"
#include "evolver/search/families/review.h"
#include "evolver/search/founders.h"
#include "evolver/search/halving/work.h"

/* The children over which a pool's biases are averaged. */
enum { BIAS_CHILDREN = 100 };

/* The review of a pool that is still drawing founders is this many times shorter. */
enum { FOUNDING_THRIFT = 3 };

/* One pool's work. */
typedef struct {
    EvoFamilyPool *pool;
    EvoNurserySetting setting;
    GPtrArray *nurseries;
    EvoReview *review;
} Work;

/* The same for a mature pool. */
typedef struct {
    EvoFamilyPool *pool;
    EvoIslandWork *contests;
    double turns;
} MatureWork;

struct EvoBrood {
    const EvoSearchContext *context;
    GPtrArray *works;
    GPtrArray *mature_works;
    GPtrArray *leaders; /* EvoIndividual */
};

static void free_work(gpointer data)
{
    Work *work = data;
    g_ptr_array_unref(work->nurseries);
    evo_review_free(work->review);
    g_ptr_array_unref(work->setting.donors);
    g_free(work);
}

static void free_mature_work(gpointer data)
{
    MatureWork *work = data;
    evo_island_work_free(work->contests);
    g_free(work);
}

void evo_brood_free(EvoBrood *brood)
{
    g_ptr_array_unref(brood->works);
    g_ptr_array_unref(brood->mature_works);
    g_ptr_array_unref(brood->leaders);
    g_free(brood);
}

static uint64_t nursery_count(const EvoParameters *parameters)
{
    return MAX(parameters->population / parameters->nursery_population, 1);
}

uint64_t evo_broods_in_generation(const EvoProblem *problem)
{
    const double turns = (double)nursery_count(&problem->parameters) *
                         (double)problem->parameters.nursery_rounds * problem->rules.max_cycles;
    return MAX((uint64_t)(evo_problem_generation_turns(problem) / turns), 1);
}

/* A pool's own members, and the other pools' leaders. Only seeded pools take code from seeds,
 * so that every other line stays the run's own. */
static GPtrArray *donors_for(const EvoBrood *brood, const EvoFamilyPool *pool)
{
    const EvoSearchContext *context = brood->context;
    const gboolean is_seeded = evo_family_pool_is_seeded(pool);
    GPtrArray *donors = evo_individual_array_new();
    for (guint i = 0; i < pool->members->len; i++) {
        g_ptr_array_add(donors, evo_individual_ref(evo_belief_individual(pool->members->pdata[i])));
    }
    for (guint i = 0; i < brood->leaders->len; i++) {
        const EvoIndividual *leader = brood->leaders->pdata[i];
        if (is_seeded || leader->credits[0] == NULL) {
            g_ptr_array_add(donors, evo_individual_ref(leader));
        }
    }
    if (is_seeded) {
        evo_founders_add_shortlist(context, donors);
    }
    return donors;
}

static void add_work(EvoBrood *brood, EvoFamilyPool *pool, guint nurseries, double turns,
                     EvoRng *rng, GPtrArray *planners)
{
    const EvoSearchContext *context = brood->context;
    const EvoParameters *parameters = &context->problem->parameters;
    /* While founders are drawn, no member is a parent yet, and their order matters less. */
    const gboolean breeds = pool->children >= evo_pool_founders(context, pool);
    const double review_share =
        pool->members->len > 0 ? parameters->review_share / (breeds ? 1 : FOUNDING_THRIFT) : 0;
    const double review_turns = nurseries > 0 ? review_share * turns : turns;
    Work *work = g_new(Work, 1);
    *work = (Work){
        .pool = pool,
        .setting = {context, pool, brood->leaders, donors_for(brood, pool),
                    evo_model_fit(&pool->data, parameters)},
        .nurseries = g_ptr_array_new_with_free_func((GDestroyNotify)evo_nursery_free),
        .review = evo_review_new(context, pool, review_turns),
    };
    g_ptr_array_add(brood->works, work);
    g_ptr_array_add(planners, &work->review->planner);
    for (guint i = 0; i < nurseries; i++) {
        EvoNursery *nursery =
            evo_nursery_new(&work->setting, (turns - review_turns) / nurseries, rng);
        g_ptr_array_add(work->nurseries, nursery);
        g_ptr_array_add(planners, &nursery->planner);
    }
}

static void add_mature_work(EvoBrood *brood, EvoFamilyPool *pool, double turns, EvoRng *rng)
{
    const MatureWork work = {
        .pool = pool,
        .contests = evo_island_work_new(brood->context, pool->island, turns,
                                        donors_for(brood, pool), NULL, rng),
        .turns = turns,
    };
    g_ptr_array_add(brood->mature_works, g_memdup2(&work, sizeof work));
}

gboolean evo_brood_plan_more(EvoBrood *brood, GPtrArray *planners)
{
    const guint planned = planners->len;
    for (guint i = 0; i < brood->mature_works->len; i++) {
        evo_island_work_plan(((MatureWork *)brood->mature_works->pdata[i])->contests, planners);
    }
    return planners->len > planned;
}

EvoBrood *evo_brood_plan(const EvoSearchContext *context, GPtrArray *pools, EvoWorkShares *shares,
                         EvoRng *rng, GPtrArray *planners)
{
    const EvoProblem *problem = context->problem;
    EvoBrood *brood = g_new(EvoBrood, 1);
    *brood =
        (EvoBrood){context, g_ptr_array_new_with_free_func(free_work),
                   g_ptr_array_new_with_free_func(free_mature_work), evo_individual_array_new()};
    for (guint i = 0; i < pools->len; i++) {
        const EvoBelief *leader = evo_family_pool_leader(pools->pdata[i]);
        if (leader != NULL) {
            g_ptr_array_add(brood->leaders, evo_individual_ref(evo_belief_individual(leader)));
        }
    }
    const uint64_t count = nursery_count(&problem->parameters);
    const double each =
        evo_problem_generation_turns(problem) / (double)(count * evo_broods_in_generation(problem));
    g_autofree double *planned = g_new0(double, pools->len);
    g_autofree guint *nurseries = g_new0(guint, pools->len);
    for (uint64_t i = 0; i < count; i++) {
        const guint taker = evo_shares_take(shares, &problem->parameters, pools, planned);
        planned[taker] += each;
        nurseries[taker]++;
    }
    for (guint i = 0; i < pools->len; i++) {
        EvoFamilyPool *pool = pools->pdata[i];
        if (nurseries[i] > 0 && evo_pool_holds_contests(pool)) {
            add_mature_work(brood, pool, planned[i], rng);
        } else if (nurseries[i] > 0) {
            /* Once the opponents have changed, a mature pool first needs a review of its member. */
            add_work(brood, pool, pool->island != NULL ? 0 : nurseries[i], planned[i], rng,
                     planners);
        }
    }
    evo_brood_plan_more(brood, planners);
    return brood;
}

static void take_child(const Work *work, EvoNursling *child, EvoGenerationReport *report)
{
    const EvoProblem *problem = work->setting.context->problem;
    EvoFamilyPool *pool = work->pool;
    const EvoBelief *belief = child->belief;
    const double bouts = (double)belief->bouts;
    evo_model_learn(&pool->data, &work->setting.model, &problem->parameters, &belief->behaviour,
                    belief->total / bouts, evo_bouts_variance(&problem->parameters, bouts));
    if (child->parent == NULL) {
        /* A design is wanted for its best cases, so how badly the others fail does not count. */
        const double lead = belief->total / bouts - work->setting.model.mean_score;
        const double deviation = problem->parameters.founder_deviation;
        evo_taste_learn(&pool->taste, evo_belief_individual(belief)->recipe,
                        fmax(lead, -problem->parameters.founder_failure),
                        evo_bouts_variance(&problem->parameters, bouts) + deviation * deviation);
    }
    const double gain =
        child->is_fit && child->parent != NULL ? belief->mean - child->parent->mean : 0;
    evo_operator_yields_credit(report->yields, child->operators, gain * evo_problem_point(problem));
    if (child->is_fit && !evo_family_pool_holds(pool, evo_belief_individual(belief)->warrior)) {
        g_ptr_array_add(pool->members, g_steal_pointer(&child->belief));
    }
}

/* Moves a bias by the mean surprise of its kind of child, as far as their number warrants. */
static void correct_bias(const Work *work, gboolean of_founders, double *bias)
{
    double sum = 0;
    double count = 0;
    for (guint i = 0; i < work->nurseries->len; i++) {
        const GArray *children = ((const EvoNursery *)work->nurseries->pdata[i])->children;
        for (guint k = 0; k < children->len; k++) {
            const EvoNursling *child = &g_array_index(children, EvoNursling, k);
            sum += (child->parent == NULL) == of_founders ? child->surprise : 0;
            count += (child->parent == NULL) == of_founders;
        }
    }
    *bias += sum / (count + BIAS_CHILDREN);
}

static void gather_work(const Work *work, EvoGenerationReport *report)
{
    EvoFamilyPool *pool = work->pool;
    /* The children still point at these. */
    G_GNUC_UNUSED g_autoptr(GPtrArray) parents = pool->members;
    pool->members = g_ptr_array_ref(work->review->members);
    correct_bias(work, TRUE, &pool->founder_bias);
    correct_bias(work, FALSE, &pool->child_bias);
    EvoBatchCost cost = work->review->cost;
    for (guint i = 0; i < work->nurseries->len; i++) {
        const EvoNursery *nursery = work->nurseries->pdata[i];
        for (guint k = 0; k < nursery->children->len; k++) {
            take_child(work, &g_array_index(nursery->children, EvoNursling, k), report);
        }
        /* A pool that can make no children must grow up all the same. */
        pool->children += nursery->children->len + nursery->barren;
        report->children += nursery->children->len;
        cost.rounds += nursery->cost.rounds;
        cost.turns += nursery->cost.turns;
    }
    pool->turns += cost.turns;
    report->rounds += cost.rounds;
    evo_family_pool_settle(pool, &work->setting.context->problem->parameters);
    if (pool->island != NULL) {
        pool->youth = 0;
        evo_pool_inform_island(pool, work->setting.context->problem);
    }
}

GPtrArray *evo_brood_gather(const EvoBrood *brood, EvoGenerationReport *report)
{
    GPtrArray *grown = g_ptr_array_new();
    g_string_truncate(report->islands, 0);
    for (guint i = 0; i < brood->works->len; i++) {
        const Work *work = brood->works->pdata[i];
        const gboolean was_young = evo_family_pool_is_young(work->pool);
        gather_work(work, report);
        if (was_young && !evo_family_pool_is_young(work->pool)) {
            g_ptr_array_add(grown, work->pool);
        }
        evo_islands_append(report->islands, evo_family_pool_origin(work->pool),
                           was_young ? EVO_PHASE_SCOUTING : EVO_PHASE_REFINING);
    }
    for (guint i = 0; i < brood->mature_works->len; i++) {
        const MatureWork *work = brood->mature_works->pdata[i];
        evo_island_work_count(work->contests, report);
        evo_pool_follow_island(work->pool, brood->context->problem, work->turns);
        evo_islands_append(report->islands, evo_family_pool_origin(work->pool), EVO_PHASE_REFINING);
    }
    return grown;
}
