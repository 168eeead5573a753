#include "evolver/search/search.h"

#include <math.h>

#include "evolver/search/jobs.h"
#include "evolver/search/state.h"

enum {
    HILL_PER_RIVAL = 4,
    MOST_RIVALS = 16,
    YIELD_HALF_LIFE = 20000, /* children */
};

/* A generation has one stream for planning its jobs and one for acting on their replies. */
typedef enum { STREAM_PLAN, STREAM_REVIEW, STREAM_SETTLE, STREAM_COUNT } Stream;

static EvoRng stream_of(const EvoSearch *search, Stream stream)
{
    /* PCG's neighbouring streams of one seed are alike, so the seed is drawn too. */
    EvoRng mixer = evo_rng_new(
        search->problem->seed + search->figures.generation * UINT64_C(0x9e3779b97f4a7c15), stream);
    return evo_rng_new(evo_rng_next64(&mixer), search->figures.generation * STREAM_COUNT + stream);
}

static void refresh_views(EvoSearch *search)
{
    const EvoCandidate *champion = search->judge->champion;
    if (champion != NULL) {
        search->champion = (EvoChampion){
            .ancestry = champion->ancestry,
            .crowned = search->judge->books.crowned,
            .score = evo_candidate_score(champion, search->problem, EVO_ON_HILL),
            .holdout = evo_candidate_score(champion, search->problem, EVO_ON_HOLDOUT),
            .tallies = champion->tallies[EVO_ON_HILL],
            .holdout_tallies = champion->tallies[EVO_ON_HOLDOUT],
        };
    }
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        const EvoOperatorYield *yield = &search->yields[i];
        search->operators[i] = (EvoOperatorRecord){evo_operator_name(i), (uint64_t)yield->tries,
                                                   (uint64_t)yield->gains, yield->points};
    }
}

static void populate(EvoSearch *search)
{
    const EvoSearchSettings *settings = &search->problem->settings;
    const guint count = MIN(settings->islands, settings->population);
    EvoRng rng = stream_of(search, STREAM_SETTLE);
    search->elites = evo_elites_new();
    search->rivals = mars_warrior_array_new();
    search->judge = evo_judge_new();
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(search->islands, evo_island_new((settings->population + i) / count));
        evo_search_resettle(search, i, evo_search_next_origin(search, i, &rng), &rng);
    }
}

static void forget_hill(EvoSearch *search)
{
    evo_judge_forget(search->judge, search->problem, EVO_ON_HILL);
    evo_elites_forget_scores(search->elites);
    for (guint i = 0; i < search->islands->len; i++) {
        EvoIsland *island = search->islands->pdata[i];
        island->epoch.record = 0;
        for (guint k = 0; k < island->members->len; k++) {
            evo_lineage_forget(((EvoMember *)island->members->pdata[k])->lineage);
        }
    }
}

/* New seeds get the island that has least to lose. */
static void take_in_seeds(EvoSearch *search)
{
    guint weakest = 0;
    for (guint i = 1; i < search->islands->len; i++) {
        const EvoIsland *island = search->islands->pdata[i];
        const EvoIsland *held = search->islands->pdata[weakest];
        weakest = island->epoch.record < held->epoch.record ? i : weakest;
    }
    EvoRng rng = stream_of(search, STREAM_SETTLE);
    evo_search_resettle(search, weakest, EVO_ORIGIN_SEEDS, &rng);
}

static void adapt_to_problem(EvoSearch *search, const EvoFingerprint *was)
{
    const EvoFingerprint is = evo_fingerprint_of(search->problem);
    if (is.seeds > was->seeds) {
        take_in_seeds(search);
    }
    if (is.hill != was->hill) {
        forget_hill(search);
    }
    if (is.holdout != was->holdout) {
        evo_judge_forget(search->judge, search->problem, EVO_ON_HOLDOUT);
    }
}

EvoSearch *evo_search_new(const EvoProblem *problem, GBytes *checkpoint, GError **error)
{
    g_autoptr(EvoLibrary) library = evo_problem_library(problem, error);
    if (library == NULL) {
        return NULL;
    }
    g_autoptr(EvoSearch) search = g_new0(EvoSearch, 1);
    search->problem = problem;
    search->has_blueprints = !evo_library_is_empty(library);
    search->islands = g_ptr_array_new_with_free_func((GDestroyNotify)evo_island_free);
    EvoFingerprint fingerprint = {0};
    if (checkpoint == NULL) {
        populate(search);
    } else if (evo_search_restore(search, checkpoint, &fingerprint, error)) {
        adapt_to_problem(search, &fingerprint);
    } else {
        return NULL;
    }
    refresh_views(search);
    return g_steal_pointer(&search);
}

void evo_search_free(EvoSearch *search)
{
    g_ptr_array_unref(search->islands);
    g_clear_pointer(&search->elites, g_ptr_array_unref);
    g_clear_pointer(&search->rivals, g_ptr_array_unref);
    g_clear_pointer(&search->judge, evo_judge_free);
    g_free(search);
}

static gint by_members(gconstpointer a, gconstpointer b, gpointer data)
{
    const GPtrArray *islands = data;
    const EvoIsland *one = islands->pdata[*(const guint *)a];
    const EvoIsland *two = islands->pdata[*(const guint *)b];
    return (gint)one->members->len - (gint)two->members->len;
}

/* Islands with few members have the longest jobs, which go first so that threads end together.
 * Returns the order. */
static GArray *request_climbs(const EvoSearch *search, EvoRng *rng, GArray *jobs)
{
    static const EvoOperatorYield no_evidence[EVO_OPERATOR_COUNT];
    EvoClimbPlan plan = {.generation = search->figures.generation + 1};
    evo_operator_weights(search->problem->settings.fixed_weights ? no_evidence
                                                                 : search->recent_yields,
                         plan.weights);
    GArray *order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < search->islands->len; i++) {
        g_array_append_val(order, i);
    }
    g_autoptr(GPtrArray) neighbours = evo_search_neighbours(search, rng);
    g_array_sort_with_data(order, by_members, search->islands);
    for (guint i = 0; i < order->len; i++) {
        const guint group = g_array_index(order, guint, i);
        evo_island_request(search->islands->pdata[group], search->problem, group, &plan, neighbours,
                           rng, jobs);
    }
    return order;
}

static gboolean run_jobs(GArray *jobs, EvoJobRunner runner, gpointer data)
{
    return runner((EvoJob *)jobs->data, jobs->len, data);
}

/* The first generation has no champion to measure beside its climbs, so the best of their replies
 * is measured in a second batch. Returns a judge that has crowned it. */
static EvoJudge *judge_founders(const EvoSearch *search, const GArray *climbs, EvoRng *rng,
                                EvoJobRunner runner, gpointer data, uint64_t *rounds)
{
    const EvoProblem *problem = search->problem;
    g_autoptr(EvoLineage) best = NULL;
    for (guint i = 0; i < climbs->len; i++) {
        EvoClimbOutcome outcome;
        EvoLineage *lineage =
            evo_climb_reply(g_array_index(climbs, EvoJob, i).reply, &problem->rules, &outcome);
        if (best == NULL || lineage->standing.score > best->standing.score) {
            g_clear_pointer(&best, evo_lineage_free);
            best = lineage;
        } else {
            evo_lineage_free(lineage);
        }
    }
    g_assert(best != NULL);
    g_autoptr(GPtrArray) ancestry = evo_lineage_ancestry(best, NULL);
    g_autoptr(EvoJudge) judge = evo_judge_new();
    judge->champion = evo_candidate_new(problem, ancestry, evo_rng_next64(rng));
    g_autoptr(GArray) jobs = evo_jobs_new();
    const EvoDocket docket = evo_judge_request(judge, problem, 1, jobs);
    if (!run_jobs(jobs, runner, data)) {
        return NULL;
    }
    *rounds = evo_judge_absorb(judge, problem, 1, &docket, jobs, rng);
    return g_steal_pointer(&judge);
}

static void absorb_climbs(EvoSearch *search, const GArray *order, const GArray *jobs)
{
    EvoClimbOutcome total = {0};
    guint next = 0;
    for (guint i = 0; i < order->len; i++) {
        EvoIsland *island = search->islands->pdata[g_array_index(order, guint, i)];
        evo_island_absorb(island, &search->problem->rules, &g_array_index(jobs, EvoJob, next),
                          &total);
        next += island->members->len;
    }
    search->figures.rounds += total.rounds;
    search->figures.children += total.children;
    evo_operator_yields_add(search->yields, total.yields, 1);
    evo_operator_yields_add(search->recent_yields, total.yields,
                            exp2(-(double)total.children / YIELD_HALF_LIFE));
    evo_judge_pay(search->judge, total.rounds);
}

/* The most promising warrior that the judge has not yet heard. */
typedef struct {
    GPtrArray *ancestry;
    double promise;
} Nominee;

static void consider(const EvoSearch *search, GPtrArray *ancestry, double score, double doubt,
                     Nominee *nominee)
{
    const EvoScore *held = &search->champion.score;
    if (score + doubt > held->score - held->margin / 2 &&
        (nominee->ancestry == NULL || score - doubt > nominee->promise) &&
        evo_judge_would_hear(search->judge, evo_ancestry_heir(ancestry)->warrior)) {
        *nominee = (Nominee){ancestry, score - doubt};
    }
}

/* Takes the figures, offers each member to the elites, and the most promising to the judge. */
static void survey_members(EvoSearch *search, EvoRng *rng)
{
    const double point = evo_problem_point(search->problem);
    Nominee nominee = {0};
    double sum = 0;
    guint count = 0;
    search->figures.best = 0;
    for (guint i = 0; i < search->islands->len; i++) {
        const EvoIsland *island = search->islands->pdata[i];
        for (guint k = 0; k < island->members->len; k++, count++) {
            const EvoMember *member = island->members->pdata[k];
            const EvoLineage *lineage = member->lineage;
            const double score = evo_lineage_hill_score(lineage);
            const double doubt = point * evo_lineage_doubt(lineage);
            sum += score;
            search->figures.best = MAX(search->figures.best, score);
            if (evo_lineage_is_scored(lineage)) {
                evo_elites_offer(search->elites, lineage->standing.niche, member->ancestry,
                                 score - 2 * doubt);
                consider(search, member->ancestry, score, doubt, &nominee);
            }
        }
    }
    search->figures.mean = sum / MAX(count, 1);
    /* An elite's lineage may have wandered off while the judge was busy. */
    for (guint i = 0; i < search->elites->len; i++) {
        GPtrArray *ancestry = ((EvoElite *)search->elites->pdata[i])->ancestry;
        consider(search, ancestry, evo_ancestry_heir(ancestry)->estimate, 0, &nominee);
    }
    if (nominee.ancestry != NULL) {
        evo_judge_hear(search->judge, search->problem, nominee.ancestry, rng);
    }
}

/* Rivals are champions of the latest epochs, not of the latest generations, which are too alike. */
static void enlist_champion(EvoSearch *search)
{
    const MarsWarrior *champion = evo_ancestry_heir(search->champion.ancestry)->warrior;
    GPtrArray *rivals = search->rivals;
    if (!g_ptr_array_find_with_equal_func(rivals, champion, (GEqualFunc)mars_warrior_same_code,
                                          NULL)) {
        g_ptr_array_insert(rivals, 0, mars_warrior_ref(champion));
    }
    const guint most = CLAMP(search->problem->hill->len / HILL_PER_RIVAL, 1, MOST_RIVALS);
    g_ptr_array_set_size(rivals, (gint)MIN(rivals->len, most));
}

static void review_islands(EvoSearch *search, EvoRng *rng)
{
    const EvoProblem *problem = search->problem;
    const EvoScore *held = &search->champion.score;
    for (guint i = 0; i < search->islands->len; i++) {
        EvoIsland *island = search->islands->pdata[i];
        evo_island_select(island, problem);
        const EvoLineage *best = ((const EvoMember *)island->members->pdata[0])->lineage;
        if (!evo_lineage_is_scored(best) ||
            !evo_epoch_review(&island->epoch, problem, evo_lineage_hill_score(best),
                              held->score - held->margin)) {
            continue;
        }
        if (problem->settings.coevolve) {
            enlist_champion(search);
        }
        evo_search_resettle(search, i, evo_search_next_origin(search, i, rng), rng);
    }
}

gboolean evo_search_step(EvoSearch *search, EvoJobRunner runner, gpointer data)
{
    const uint64_t generation = search->figures.generation + 1;
    EvoRng planning = stream_of(search, STREAM_PLAN);
    EvoRng reviewing = stream_of(search, STREAM_REVIEW);
    g_autoptr(GArray) jobs = evo_jobs_new();
    g_autoptr(GArray) order = request_climbs(search, &planning, jobs);
    const EvoDocket docket = evo_judge_request(search->judge, search->problem, generation, jobs);
    if (!run_jobs(jobs, runner, data)) {
        return FALSE;
    }
    uint64_t judged = 0;
    if (search->judge->champion == NULL) {
        EvoJudge *judge = judge_founders(search, jobs, &reviewing, runner, data, &judged);
        if (judge == NULL) {
            return FALSE;
        }
        evo_judge_free(search->judge);
        search->judge = judge;
    } else {
        judged =
            evo_judge_absorb(search->judge, search->problem, generation, &docket, jobs, &reviewing);
    }
    search->figures.generation = generation;
    search->figures.rounds += judged;
    absorb_climbs(search, order, jobs);
    refresh_views(search);
    survey_members(search, &reviewing);
    review_islands(search, &reviewing);
    return TRUE;
}

const EvoFigures *evo_search_figures(const EvoSearch *search)
{
    return &search->figures;
}

const EvoChampion *evo_search_champion(const EvoSearch *search)
{
    return search->judge->champion != NULL ? &search->champion : NULL;
}

const GPtrArray *evo_search_elites(const EvoSearch *search)
{
    return search->elites;
}

const EvoOperatorRecord *evo_search_operators(const EvoSearch *search, guint *count)
{
    *count = EVO_OPERATOR_COUNT;
    return search->operators;
}
