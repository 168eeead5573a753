#include "evolver/search/halving/breeding.h"

#include <math.h>

#include "evolver/base/profile.h"
#include "evolver/blueprint/gene-keys.h"
#include "evolver/search/founders.h"

/* The checkpoint holds them all. */
static const double MOST_SIBLINGS = 100000;

typedef struct {
    EvoPlanner planner;
    const EvoBreeding *breeding;
    EvoRng rng;
    EvoSibling *sibling; /* NULL if none was found */
    uint64_t turns;
} Job;

struct EvoBreeding {
    const EvoSearchContext *context;
    const EvoParameters *parameters;
    EvoOrigin origin;
    Job *jobs;
    guint job_count;

    /* Only for children. */
    const EvoHalvingIsland *island;
    EvoIndividual *parent;
    GPtrArray *donors;
    EvoProfile *profile;
    EvoBehaviour behaviour;
    EvoPredictor predictor;
    EvoLoci *loci;
    /* A parent without a recipe has genes too: its numbers, as `tune` finds them in a load file.
     * These are that library and the parent with its recipe there, or NULL. */
    EvoLibrary *own_library;
    EvoIndividual *own_parent;
};

static EvoBreeding *new_breeding(const EvoSearchContext *context, uint64_t jobs)
{
    const EvoBreeding breeding = {.context = context,
                                  .parameters = &context->problem->parameters,
                                  .jobs = g_new0(Job, jobs),
                                  .job_count = (guint)jobs};
    return g_memdup2(&breeding, sizeof breeding);
}

EvoBreeding *evo_breeding_of_founders(const EvoSearchContext *context, EvoOrigin origin)
{
    EvoBreeding *breeding = new_breeding(context, context->problem->parameters.founders);
    breeding->origin = origin;
    return breeding;
}

static EvoBreeder breeder_of(const EvoBreeding *breeding, const EvoLibrary *library)
{
    const EvoSearchContext *context = breeding->context;
    const double may_reshape =
        evo_problem_may_reshape(context->problem, breeding->parent->recipe != NULL);
    return (EvoBreeder){.rules = &context->problem->rules,
                        .parameters = breeding->parameters,
                        .library = library,
                        .donors = breeding->donors,
                        .weights = context->operator_weights,
                        .polish = 1,
                        .reshape = may_reshape,
                        .graft = may_reshape};
}

static void list_genes(EvoBreeding *breeding)
{
    const EvoIndividual *parent = breeding->parent;
    const double share = breeding->parameters->locus_weight_genes;
    if (parent->recipe != NULL) {
        evo_loci_add_genes(breeding->loci, breeding->context->library, parent->recipe, share);
        return;
    }
    breeding->own_library =
        evo_library_new_for_code(parent->warrior, &breeding->context->problem->rules);
    if (breeding->own_library != NULL) {
        evo_library_set_parameters(breeding->own_library, breeding->parameters);
        breeding->own_parent = evo_individual_copy(parent);
        breeding->own_parent->recipe = evo_recipe_original(breeding->own_library);
        evo_loci_add_genes(breeding->loci, breeding->own_library, breeding->own_parent->recipe,
                           share);
    }
}

EvoBreeding *evo_breeding_of_children(const EvoSearchContext *context,
                                      const EvoHalvingIsland *island, GPtrArray *donors)
{
    const EvoParameters *parameters = &context->problem->parameters;
    const EvoIndividual *parent = evo_halving_island_parent(island);
    const double siblings =
        (double)parameters->siblings * pow(island->race_scale, parameters->race_breadth);
    EvoBreeding *breeding = new_breeding(context, (uint64_t)MIN(siblings, MOST_SIBLINGS));
    breeding->island = island;
    breeding->parent = evo_individual_ref(parent);
    breeding->donors = g_ptr_array_ref(donors);
    breeding->profile = evo_profile_new(&context->problem->rules, parent->warrior);
    breeding->behaviour = evo_problem_watch(context->problem, parent->warrior, NULL);
    breeding->predictor = evo_surrogate_fit(&island->surrogate, parameters);
    breeding->loci = evo_loci_new();
    list_genes(breeding);
    if (evo_problem_may_rewrite(context->problem)) {
        const EvoBreeder breeder = breeder_of(breeding, context->library);
        evo_loci_add_cells(breeding->loci, parameters, parent->warrior, breeding->profile->use,
                           parameters->locus_weight_cells);
        /* A tuned source has a recipe, but no components to exchange. */
        evo_loci_add_whole(breeding->loci, &breeder,
                           parent->recipe != NULL && !context->problem->tuning,
                           parameters->locus_weight_whole);
    }
    evo_loci_reweigh(breeding->loci, island->loci, parameters);
    return breeding;
}

void evo_breeding_free(EvoBreeding *breeding)
{
    for (guint i = 0; i < breeding->job_count; i++) {
        g_clear_pointer(&breeding->jobs[i].sibling, evo_sibling_free);
    }
    g_free(breeding->jobs);
    g_clear_pointer(&breeding->parent, evo_individual_unref);
    g_clear_pointer(&breeding->donors, g_ptr_array_unref);
    g_clear_pointer(&breeding->profile, evo_profile_free);
    g_clear_pointer(&breeding->loci, evo_loci_free);
    g_clear_pointer(&breeding->own_library, evo_library_free);
    g_clear_pointer(&breeding->own_parent, evo_individual_unref);
    g_free(breeding);
}

static void count_breeding(Job *job)
{
    job->turns += evo_problem_breeding_turns(job->breeding->context->problem);
}

/* Uses only the operators in `allowed`. NULL if this attempt gave no child. */
static EvoSibling *new_candidate(Job *job, const EvoLocus *locus, EvoOperatorSet allowed)
{
    const EvoBreeding *breeding = job->breeding;
    const gboolean is_own_gene = locus->kind == EVO_LOCUS_NUMBER && breeding->own_library != NULL;
    EvoBreeder breeder =
        breeder_of(breeding, is_own_gene ? breeding->own_library : breeding->context->library);
    double weights[EVO_OPERATOR_COUNT];
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        weights[i] = (allowed >> i & 1) != 0 ? breeder.weights[i] : 0;
    }
    breeder.weights = weights;
    EvoOperatorSet operators = 0;
    EvoIndividual *child =
        evo_breed(&breeder, is_own_gene ? breeding->own_parent : breeding->parent,
                  breeding->profile->use, locus, &job->rng, &operators);
    count_breeding(job);
    if (child == NULL) {
        return NULL;
    }
    if (is_own_gene) {
        g_clear_pointer(&child->recipe, g_free);
    }
    EvoSibling *candidate = evo_sibling_new(child, operators, locus->key);
    if (breeding->parameters->candidates > 0) {
        const EvoBehaviour behaviour =
            evo_problem_watch(breeding->context->problem, child->warrior, &job->turns);
        candidate->change = evo_behaviour_change(&breeding->behaviour, &behaviour);
        candidate->prediction = evo_predict_gain(&breeding->predictor, &candidate->change);
    }
    return candidate;
}

/* A child that behaves just as its parent does is predicted to lose nothing, but is unlikely to
 * gain anything either. So it comes last among those that have any hope. */
static double promise_of(const EvoParameters *parameters, const EvoSibling *candidate)
{
    return evo_behaviour_is_unchanged(&candidate->change) ? -parameters->hopeless_loss
                                                          : candidate->prediction;
}

/* All candidates come from one operator. Otherwise the one that changes least would nearly always
 * win. */
static EvoSibling *best_candidate(Job *job, const EvoLocus *locus)
{
    const EvoParameters *parameters = job->breeding->parameters;
    EvoSibling *best = NULL;
    for (uint64_t i = 0; i < MAX(parameters->candidates, 1); i++) {
        g_autoptr(EvoSibling) candidate =
            new_candidate(job, locus, best != NULL ? best->operators : G_MAXUINT32);
        if (candidate != NULL &&
            (best == NULL || promise_of(parameters, candidate) > promise_of(parameters, best)) &&
            evo_halving_island_admits(job->breeding->island, job->breeding->context->problem,
                                      candidate->individual)) {
            g_clear_pointer(&best, evo_sibling_free);
            best = g_steal_pointer(&candidate);
        }
    }
    return best;
}

static void make_child(EvoPlanner *planner, G_GNUC_UNUSED EvoBatch *batch)
{
    Job *job = (Job *)planner;
    const EvoParameters *parameters = job->breeding->parameters;
    for (uint64_t i = 0; i < parameters->locus_attempts; i++) {
        const EvoLocus *locus = evo_loci_draw(job->breeding->loci, &job->rng);
        g_autoptr(EvoSibling) child = locus != NULL ? best_candidate(job, locus) : NULL;
        if (child == NULL) {
            continue;
        }
        g_clear_pointer(&job->sibling, evo_sibling_free);
        job->sibling = g_steal_pointer(&child);
        if (job->sibling->prediction > -parameters->hopeless_loss) {
            break;
        }
    }
    if (job->sibling != NULL) {
        job->sibling->prediction *= evo_problem_point(job->breeding->context->problem);
    }
}

static void make_founder(EvoPlanner *planner, G_GNUC_UNUSED EvoBatch *batch)
{
    Job *job = (Job *)planner;
    const EvoBreeding *breeding = job->breeding;
    job->sibling =
        evo_sibling_new(evo_founder_new(breeding->context, breeding->origin, 0, &job->rng), 0, "");
    count_breeding(job);
}

void evo_breeding_plan(EvoBreeding *breeding, EvoRng *rng, GPtrArray *planners)
{
    const uint64_t seed = evo_rng_next64(rng);
    for (guint i = 0; i < breeding->job_count; i++) {
        /* They come first, since the island's race must wait for the last of them. */
        breeding->jobs[i] = (Job){
            .planner = {breeding->parent != NULL ? make_child : make_founder, NULL, INFINITY},
            .breeding = breeding,
            .rng = evo_rng_new(evo_seed_derive(seed, i), 0),
        };
        g_ptr_array_add(planners, &breeding->jobs[i].planner);
    }
}

uint64_t evo_breeding_finish(EvoBreeding *breeding, GPtrArray *siblings)
{
    uint64_t turns = breeding->parameters->breeding_turns;
    for (guint i = 0; i < breeding->job_count; i++) {
        turns += breeding->jobs[i].turns;
        evo_siblings_add(siblings, g_steal_pointer(&breeding->jobs[i].sibling));
    }
    return turns;
}
