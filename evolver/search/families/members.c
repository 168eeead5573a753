#include "evolver/search/families/members.h"

#include <math.h>

enum { REPORTED_MEMBERS = 3 }; /* of each pool */

/* A score that the warrior's own rounds vouch for, whatever was predicted of it. A nursery's member
 * was selected from hundreds by those very rounds, and a mature pool's was not. */
static double assured_score(const EvoProblem *problem, const EvoFamilyPool *pool,
                            const EvoBelief *belief)
{
    const EvoParameters *parameters = &problem->parameters;
    const EvoHalvingIsland *island = pool->island;
    if (belief->bouts == 0) {
        return -G_MAXDOUBLE;
    }
    if (island != NULL && island->cautious_evidence > 0) {
        return island->cautious_score / evo_problem_point(problem) -
               parameters->mature_crowning_errors *
                   sqrt(evo_bouts_variance(parameters, island->cautious_evidence));
    }
    return evo_belief_shown_score(belief) -
           parameters->crowning_errors *
               sqrt(evo_bouts_variance(parameters, (double)belief->bouts));
}

/* A leading member has played more rounds than the judge could give it in a trial. `holder` is the
 * ancestry of the warrior that has the title now, or NULL. */
static const EvoBelief *choose(const EvoProblem *problem, const GPtrArray *pools,
                               const GPtrArray *holder, gboolean seeded_only)
{
    const EvoParameters *parameters = &problem->parameters;
    const EvoBelief *chosen = NULL;
    double best = -INFINITY;
    for (guint i = 0; i < pools->len; i++) {
        const EvoFamilyPool *pool = pools->pdata[i];
        const GPtrArray *members = pool->members;
        const double handicap = pool->source == EVO_SOURCE_SEED ? parameters->seed_handicap : 0;
        for (guint k = 0; k < members->len; k++) {
            const EvoBelief *belief = members->pdata[k];
            const gboolean holds =
                holder != NULL && mars_warrior_same_code(evo_belief_individual(belief)->warrior,
                                                         evo_ancestry_heir(holder)->warrior);
            const double score = assured_score(problem, pool, belief) +
                                 (holds ? parameters->crowning_lead : 0) - handicap;
            if (score > best && (!seeded_only || evo_ancestry_is_seeded(belief->ancestry))) {
                chosen = belief;
                best = score;
            }
        }
    }
    return chosen;
}

static void add_member(const EvoProblem *problem, const EvoBelief *belief, gboolean is_chosen,
                       GArray *members)
{
    const double point = evo_problem_point(problem);
    const EvoMember member = {.ancestry = belief->ancestry,
                              .score = belief->mean * point,
                              .standard_error = sqrt(belief->variance) * point,
                              .is_scored = belief->bouts > 0,
                              .niche = belief->niche,
                              .is_chosen = is_chosen};
    g_array_append_val(members, member);
}

void evo_report_members(const EvoSearchContext *context, const GPtrArray *pools, GArray *members)
{
    const EvoProblem *problem = context->problem;
    const EvoBelief *const chosen[] = {choose(problem, pools, context->champion, FALSE),
                                       choose(problem, pools, context->descendant, TRUE)};
    for (guint i = 0; i < G_N_ELEMENTS(chosen); i++) {
        if (chosen[i] != NULL) {
            add_member(problem, chosen[i], TRUE, members);
        }
    }
    for (guint i = 0; i < pools->len; i++) {
        const GPtrArray *beliefs = ((const EvoFamilyPool *)pools->pdata[i])->members;
        for (guint k = 0; k < MIN(beliefs->len, REPORTED_MEMBERS); k++) {
            if (beliefs->pdata[k] != chosen[0] && beliefs->pdata[k] != chosen[1]) {
                add_member(problem, beliefs->pdata[k], FALSE, members);
            }
        }
    }
}
