#include "evolver/search/island.h"

#include <math.h>

#include "evolver/search/jobs.h"

#define MEMBER_TYPE "(" EVO_LINEAGE_TYPE EVO_ANCESTRY_TYPE ")"
#define MEMBER_FORMAT "(@" EVO_LINEAGE_TYPE "@" EVO_ANCESTRY_TYPE ")"
#define FORMAT "(@" EVO_EPOCH_TYPE "@a" MEMBER_TYPE "@" EVO_WARRIORS_TYPE ")"

enum { MATES = 3, NEIGHBOURS = 2 };

/* From this progress on, a lineage that trails by so many degrees and standard errors gives way
 * to a branch of the best. */
static const double BRANCHING_BEGINS = 0.3;
static const double FIRST_GAP = 10;
static const double LAST_GAP = 2;
static const double GAP_ERRORS = 1.2;

static EvoMember *new_member(EvoLineage *lineage, GPtrArray *ancestry)
{
    EvoMember *member = g_new(EvoMember, 1);
    *member = (EvoMember){lineage, ancestry != NULL ? g_ptr_array_ref(ancestry) : NULL};
    return member;
}

static void free_member(gpointer data)
{
    EvoMember *member = data;
    evo_lineage_free(member->lineage);
    g_clear_pointer(&member->ancestry, g_ptr_array_unref);
    g_free(member);
}

EvoIsland *evo_island_new(guint size)
{
    EvoIsland *island = g_new0(EvoIsland, 1);
    island->epoch.size = size;
    island->members = g_ptr_array_new_with_free_func(free_member);
    island->rivals = mars_warrior_array_new();
    return island;
}

void evo_island_free(EvoIsland *island)
{
    g_ptr_array_unref(island->members);
    g_ptr_array_unref(island->rivals);
    g_free(island);
}

/* A copy that has taken no step beyond its ancestor. */
static EvoIndividual *at_milestone(const EvoIndividual *individual)
{
    EvoIndividual *copy = evo_individual_copy(individual);
    g_strfreev(copy->changes);
    copy->changes = g_new0(char *, 1);
    copy->steps = 0;
    return copy;
}

void evo_island_settle(EvoIsland *island, const GPtrArray *migrants, const GPtrArray *rivals)
{
    g_ptr_array_set_size(island->members, 0);
    for (guint i = 0; i < migrants->len; i++) {
        g_autoptr(EvoIndividual) heir = at_milestone(evo_ancestry_heir(migrants->pdata[i]));
        g_ptr_array_add(island->members, new_member(evo_lineage_new(heir), migrants->pdata[i]));
    }
    for (guint i = 0; migrants->len == 0 && i < island->epoch.starters; i++) {
        g_ptr_array_add(island->members, new_member(evo_lineage_new(NULL), NULL));
    }
    g_ptr_array_set_size(island->rivals, 0);
    for (guint i = 0; i < rivals->len; i++) {
        g_ptr_array_add(island->rivals, mars_warrior_ref(rivals->pdata[i]));
    }
}

/* Lines from one ancestor pool their gains by crossover, so an island that began from a known
 * warrior also draws on its neighbours. The others are there to find new families, which a strong
 * donor would swamp. */
static GPtrArray *draw_donors(const EvoIsland *island, guint member, const GPtrArray *neighbours,
                              EvoRng *rng)
{
    GPtrArray *donors = evo_individual_array_new();
    const guint count = island->members->len;
    for (guint i = 0; i < MIN(MATES, count - 1); i++) {
        const EvoMember *mate =
            island->members->pdata[(member + 1 + evo_rng_below(rng, count - 1)) % count];
        if (mate->lineage->parent != NULL) {
            g_ptr_array_add(donors, evo_individual_ref(mate->lineage->parent));
        }
    }
    const gboolean is_open =
        island->epoch.origin == EVO_ORIGIN_ELITES || island->epoch.origin == EVO_ORIGIN_SEEDS;
    for (guint i = 0; is_open && i < MIN(NEIGHBOURS, neighbours->len); i++) {
        g_ptr_array_add(donors,
                        evo_individual_ref(neighbours->pdata[evo_rng_below(rng, neighbours->len)]));
    }
    return donors;
}

void evo_island_request(const EvoIsland *island, const EvoProblem *problem, guint group,
                        const EvoClimbPlan *plan, const GPtrArray *neighbours, EvoRng *rng,
                        GArray *jobs)
{
    const EvoEpoch *epoch = &island->epoch;
    EvoClimbPlan own = *plan;
    own.temperature = evo_epoch_temperature(epoch, &problem->settings);
    own.progress = evo_epoch_progress(epoch);
    own.depth = evo_epoch_depth(epoch, problem);
    own.turns = problem->settings.effort * 1000 * epoch->size / island->members->len;
    own.origin = epoch->origin;
    for (guint i = 0; i < island->members->len; i++) {
        const EvoMember *member = island->members->pdata[i];
        own.random_seed = evo_rng_next64(rng);
        own.first_seed = i;
        g_autoptr(GPtrArray) donors = draw_donors(island, i, neighbours, rng);
        evo_jobs_add(jobs, group, evo_climb_request(&own, donors, island->rivals, member->lineage));
    }
}

GPtrArray *evo_lineage_ancestry(EvoLineage *lineage, const GPtrArray *before)
{
    g_autoptr(EvoIndividual) milestone = lineage->parent;
    milestone->estimate = evo_lineage_hill_score(lineage);
    lineage->parent = at_milestone(milestone);
    return evo_ancestry_extend(before, milestone);
}

void evo_island_absorb(EvoIsland *island, const MarsRules *rules, const EvoJob *jobs,
                       EvoClimbOutcome *total)
{
    for (guint i = 0; i < island->members->len; i++) {
        EvoMember *member = island->members->pdata[i];
        EvoClimbOutcome outcome;
        evo_lineage_free(member->lineage);
        member->lineage = evo_climb_reply(jobs[i].reply, rules, &outcome);
        if (outcome.accepted) {
            g_autoptr(GPtrArray) before = member->ancestry;
            member->ancestry =
                evo_lineage_ancestry(member->lineage, outcome.refounded ? NULL : before);
        }
        island->epoch.played += outcome.rounds;
        total->rounds += outcome.rounds;
        total->children += outcome.children;
        evo_operator_yields_add(total->yields, outcome.yields, 1);
    }
}

static gint by_score(gconstpointer a, gconstpointer b)
{
    const double one = (*(const EvoMember *const *)a)->lineage->standing.score;
    const double two = (*(const EvoMember *const *)b)->lineage->standing.score;
    return (one < two) - (one > two);
}

static gboolean straggles(const EvoLineage *lineage, const EvoLineage *best, double gap,
                          double point)
{
    const double doubt = hypot(evo_lineage_doubt(lineage), evo_lineage_doubt(best));
    return lineage->standing.score + (gap + GAP_ERRORS * doubt) * point < best->standing.score;
}

void evo_island_select(EvoIsland *island, const EvoProblem *problem)
{
    GPtrArray *members = island->members;
    g_ptr_array_sort(members, by_score);
    for (guint i = 0; i < members->len; i++) {
        if (!evo_lineage_is_scored(((const EvoMember *)members->pdata[i])->lineage)) {
            return;
        }
    }
    const EvoEpoch *epoch = &island->epoch;
    g_ptr_array_set_size(members,
                         (gint)MIN(members->len, evo_epoch_survivors(epoch, &problem->settings)));
    const double progress = evo_epoch_progress(epoch);
    if (progress < BRANCHING_BEGINS) {
        return;
    }
    const double gap = (FIRST_GAP + (LAST_GAP - FIRST_GAP) * progress) *
                       evo_epoch_temperature(epoch, &problem->settings);
    const EvoMember *best = members->pdata[0];
    for (guint i = 1; i < members->len; i++) {
        EvoMember *member = members->pdata[i];
        if (straggles(member->lineage, best->lineage, gap, evo_problem_point(problem))) {
            members->pdata[i] = new_member(evo_lineage_branch(best->lineage), best->ancestry);
            free_member(member);
        }
    }
}

GVariant *evo_island_encode(const EvoIsland *island)
{
    GVariantBuilder members;
    g_variant_builder_init(&members, G_VARIANT_TYPE("a" MEMBER_TYPE));
    for (guint i = 0; i < island->members->len; i++) {
        const EvoMember *member = island->members->pdata[i];
        g_variant_builder_add(&members, MEMBER_FORMAT,
                              evo_variant_flatten(evo_lineage_encode(member->lineage)),
                              evo_variant_flatten(evo_ancestry_encode(member->ancestry)));
    }
    return g_variant_new(FORMAT,
                         evo_struct_encode(EVO_EPOCH_TYPE, &island->epoch, sizeof island->epoch),
                         g_variant_builder_end(&members), evo_warriors_encode(island->rivals));
}

EvoIsland *evo_island_decode(GVariant *variant, const MarsRules *rules)
{
    g_autoptr(GVariant) epoch = NULL;
    g_autoptr(GVariant) members = NULL;
    g_autoptr(GVariant) rivals = NULL;
    g_variant_get(variant, FORMAT, &epoch, &members, &rivals);
    EvoIsland *island = evo_island_new(0);
    evo_bytes_decode(epoch, &island->epoch, sizeof island->epoch);
    g_ptr_array_extend_and_steal(island->rivals, evo_warriors_decode(rivals, rules));
    for (gsize i = 0; i < g_variant_n_children(members); i++) {
        g_autoptr(GVariant) lineage = NULL;
        g_autoptr(GVariant) stored = NULL;
        g_variant_get_child(members, i, MEMBER_FORMAT, &lineage, &stored);
        g_autoptr(GPtrArray) ancestry = evo_ancestry_decode(stored, rules);
        g_ptr_array_add(island->members, new_member(evo_lineage_decode(lineage, rules), ancestry));
    }
    return island;
}
