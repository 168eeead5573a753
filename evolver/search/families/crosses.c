#include "evolver/search/families/crosses.h"

#include "evolver/base/profile.h"
#include "evolver/search/families/pool.h"
#include "evolver/search/founders.h"
#include "evolver/source/likeness.h"

enum {
    TRIES = 24,
    MOST_OVERLAP = 2, /* lines by which the two cuts of a one-point crossover may differ */
};

/* The rest of the crosses are grafts. */
static const double ONE_POINT_CHANCE = 0.3;

static EvoIndividual *graft(const EvoSearchContext *context, const EvoIndividual *host,
                            const EvoIndividual *donor, EvoRng *rng, EvoOperatorSet *applied)
{
    static const EvoOperator grafts[] = {EVO_OPERATOR_add_quickscan, EVO_OPERATOR_add_boot,
                                         EVO_OPERATOR_take_quickscan, EVO_OPERATOR_take_body};
    double weights[EVO_OPERATOR_COUNT] = {0};
    for (guint i = 0; i < G_N_ELEMENTS(grafts); i++) {
        weights[grafts[i]] = context->operator_weights[grafts[i]];
    }
    g_autoptr(GPtrArray) donors = evo_individual_array_new();
    g_ptr_array_add(donors, evo_individual_ref(donor));
    const EvoBreeder breeder = {.rules = &context->problem->rules,
                                .parameters = &context->problem->parameters,
                                .library = context->library,
                                .donors = donors,
                                .weights = weights,
                                .graft = 1};
    return evo_breed(&breeder, host, NULL, NULL, rng, applied);
}

/* The donor's first lines in place of the host's. Short warriors leave no room for a graft, but
 * most begin with their opening and end with their body. So the cuts count from the ends. */
static EvoIndividual *cross_at_one_point(const MarsRules *rules, const EvoIndividual *host,
                                         const EvoIndividual *donor, EvoRng *rng)
{
    const MarsWarrior *body = host->warrior;
    const MarsWarrior *opening = donor->warrior;
    const int64_t kept = 1 + evo_rng_below(rng, body->length);
    const int64_t taken =
        (int64_t)opening->length - kept + evo_rng_below(rng, 2 * MOST_OVERLAP + 1) - MOST_OVERLAP;
    if (taken <= opening->start || taken > opening->length || taken + kept > rules->max_length) {
        return NULL;
    }
    g_autoptr(EvoIndividual) child = evo_individual_clone(host);
    MarsWarrior *joined = child->warrior;
    joined->length = (uint32_t)(taken + kept);
    joined->start = opening->start;
    joined->code = g_renew(MarsInstruction, joined->code, joined->length);
    for (int64_t i = 0; i < taken + kept; i++) {
        joined->code[i] =
            i < taken ? opening->code[i] : body->code[body->length - kept + i - taken];
    }
    g_clear_pointer(&child->recipe, g_free);
    evo_names_merge(&child->credits, donor->credits);
    return mars_rules_check_bans(rules, joined, NULL) && !evo_is_suicide(rules, joined)
               ? g_steal_pointer(&child)
               : NULL;
}

EvoIndividual *evo_cross_draw(const EvoSearchContext *context, const GPtrArray *leaders,
                              EvoRng *rng)
{
    const EvoProblem *problem = context->problem;
    g_autoptr(GPtrArray) parents = evo_individual_array_new();
    for (guint i = 0; i < leaders->len; i++) {
        const EvoIndividual *leader = leaders->pdata[i];
        if (leader->credits[0] != NULL) {
            g_ptr_array_add(parents, evo_individual_ref(leader));
        }
    }
    evo_founders_add_shortlist(context, parents);
    for (guint i = 0; parents->len > 0 && i < TRIES; i++) {
        const EvoIndividual *host = parents->pdata[evo_draw_high_rank(rng, parents->len)];
        const EvoIndividual *donor = parents->pdata[evo_draw_high_rank(rng, parents->len)];
        EvoOperatorSet applied = 1U << EVO_OPERATOR_cross_run;
        g_autoptr(EvoIndividual) cross = evo_rng_chance(rng, ONE_POINT_CHANCE)
                                             ? cross_at_one_point(&problem->rules, host, donor, rng)
                                             : graft(context, host, donor, rng, &applied);
        if (cross != NULL && !evo_is_near_copy(cross->warrior, problem->seeds, &problem->rules)) {
            return evo_heir_new(host, cross, applied, context->generation);
        }
    }
    return NULL;
}
