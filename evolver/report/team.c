#include "evolver/report/team.h"

#include <stdlib.h>

#include "evolver/analysis/class.h"
#include "evolver/analysis/likeness.h"
#include "evolver/base/meter.h"
#include "evolver/evaluation/evaluation.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/exec/thread-executor.h"

enum {
    FORMER_CHAMPIONS = 40,
    RIVALS_FOR_A_PLACE = 3, /* from each run, since the search's own estimates are rough */
    SCREEN_ROUNDS = 8000,   /* for each of them */
};

/* No search draws its positions from these. */
enum { SCREEN_SEED = 0x73637265, STATED_SEED = 0x73746174 };

static void candidate_free(gpointer data)
{
    EvoTeamMember *candidate = data;
    g_ptr_array_unref(candidate->ancestry);
    evo_shape_free(candidate->shape);
    g_free(candidate);
}

/* Its score is only the search's estimate. */
static EvoEntry *add_candidate(GPtrArray *candidates, const EvoProblem *problem,
                               GPtrArray *ancestry)
{
    EvoTeamMember *member = g_new0(EvoTeamMember, 1);
    member->entry = evo_entry_of_heir(problem, ancestry);
    member->entry.score.score = evo_ancestry_heir(ancestry)->estimate;
    member->problem = problem;
    member->ancestry = g_ptr_array_ref(ancestry);
    member->shape = evo_shape_new(&problem->rules, member->entry.warrior);
    g_ptr_array_add(candidates, member);
    return &member->entry;
}

static int best_first(const void *left, const void *right)
{
    const EvoEntry *a = &(*(EvoTeamMember *const *)left)->entry;
    const EvoEntry *b = &(*(EvoTeamMember *const *)right)->entry;
    const uint64_t hashes[] = {mars_warrior_hash(a->warrior), mars_warrior_hash(b->warrior)};
    return a->score.score != b->score.score ? (a->score.score < b->score.score ? 1 : -1)
                                            : (hashes[0] > hashes[1]) - (hashes[0] < hashes[1]);
}

/* A first one that has the code of `leader` stays first. */
static void sort_candidates(GPtrArray *candidates, const MarsWarrior *leader)
{
    if (candidates->len > 1) {
        const EvoTeamMember *first = candidates->pdata[0];
        const guint fixed = leader != NULL && mars_warrior_same_code(first->entry.warrior, leader);
        qsort(candidates->pdata + fixed, candidates->len - fixed, sizeof(gpointer), best_first);
    }
}

static const MarsWarrior *champion_of(const EvoTeamRun *run)
{
    return evo_ancestry_heir(run->reigning->champion.ancestry)->warrior;
}

/* The champion, and then the others by the search's estimates. */
static GPtrArray *gather(const EvoTeamRun *run, uint64_t generation, GError **error)
{
    const EvoRunState *state = evo_archive_state(run->archive);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(candidate_free);
    add_candidate(found, state->problem, run->reigning->champion.ancestry);
    uint64_t crowned = run->reigning->champion.crowned;
    for (guint i = 0; i < FORMER_CHAMPIONS && crowned > 1; i++) {
        g_autoptr(EvoArchivedChampion) former =
            evo_archive_champion(run->archive, crowned - 1, error);
        if (former == NULL) {
            return NULL;
        }
        add_candidate(found, state->problem, former->champion.ancestry);
        crowned = former->champion.crowned;
    }
    for (guint i = 0; i < state->elites->len; i++) {
        const EvoElite *elite = state->elites->pdata[i];
        if (generation == 0 || evo_ancestry_heir(elite->ancestry)->generation <= generation) {
            add_candidate(found, state->problem, elite->ancestry);
        }
    }
    sort_candidates(found, champion_of(run));
    return g_steal_pointer(&found);
}

/* `places` is how many of one class the team takes, or 0 for any number. */
static gboolean adds_to(const GPtrArray *team, EvoTeamMember *candidate, guint places)
{
    if (places > 0 && candidate->class == NULL) {
        const EvoClass class = evo_class_of(candidate->entry.rules, candidate->entry.warrior);
        candidate->class = evo_class_name(&class);
    }
    guint classmates = 0;
    for (guint i = 0; i < team->len; i++) {
        const EvoTeamMember *other = team->pdata[i];
        if (evo_holds_body(candidate->shape, other->shape) ||
            evo_holds_body(other->shape, candidate->shape)) {
            return FALSE;
        }
        classmates += g_strcmp0(other->class, candidate->class) == 0;
    }
    return places == 0 || classmates < places;
}

/* Takes up to `most` out of the candidates, in their order, that hold no `taken` body. */
static GPtrArray *pick(GPtrArray *candidates, guint most, guint places, const GPtrArray *taken)
{
    GPtrArray *team = g_ptr_array_new_with_free_func(candidate_free);
    while (team->len < most && candidates->len > 0) {
        EvoTeamMember *candidate = g_ptr_array_steal_index(candidates, 0);
        if (adds_to(team, candidate, places) &&
            evo_find_held_body(candidate->shape, taken) == NULL) {
            g_ptr_array_add(team, candidate);
        } else {
            candidate_free(candidate);
        }
    }
    return team;
}

static GPtrArray *shapes_of_inputs(const GArray *runs, guint count)
{
    GPtrArray *shapes = g_ptr_array_new_with_free_func((GDestroyNotify)evo_shape_free);
    for (guint i = 0; i < count; i++) {
        const EvoTeamRun *run = &g_array_index(runs, EvoTeamRun, i);
        const EvoProblem *problem = evo_archive_state(run->archive)->problem;
        const GPtrArray *inputs[] = {problem->seeds, run->reigning->hill, run->reigning->holdout};
        for (guint k = 0; k < G_N_ELEMENTS(inputs); k++) {
            g_ptr_array_extend_and_steal(shapes, evo_shapes_new(&problem->rules, inputs[k]));
        }
    }
    return shapes;
}

/* All play the same positions. `rounds` is as in the request. */
static void score_all(const GPtrArray *team, const EvoObjective *objective, gboolean is_holdout,
                      uint32_t rounds, uint64_t seed, EvoExecutor *executor)
{
    for (guint i = 0; i < team->len; i++) {
        EvoEntry *member = &((EvoTeamMember *)team->pdata[i])->entry;
        g_autoptr(EvoEvaluation) evaluation = evo_evaluation_new(objective, member->warrior, seed);
        if (rounds > 0) {
            evo_evaluation_request_laps(evaluation, rounds);
        } else {
            evo_evaluation_request_bounded(evaluation);
        }
        evo_meter_begin_part(team->len - i - 1);
        evo_meter_expect(evo_evaluation_rounds_left(evaluation));
        evo_evaluation_run(evaluation, executor, NULL);
        *(is_holdout ? &member->holdout : &member->score) = evo_evaluation_score(evaluation);
    }
}

/* The rounds that choose the team are not those that its scores are stated from. */
static GPtrArray *choose(GPtrArray *candidates, const GArray *runs, const EvoTeamRequest *request)
{
    const EvoTeamRun *first = &g_array_index(runs, EvoTeamRun, 0);
    const EvoArchivedChampion *reigning = first->reigning;
    const MarsRules *rules = &evo_archive_state(first->archive)->problem->rules;
    const MarsWarrior *leader = runs->len == 1 ? champion_of(first) : NULL;
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(rules, 0);
    g_autoptr(EvoObjective) hill =
        evo_objective_new(rules, reigning->hill, evo_weights_data(reigning->weights), 0);
    const uint32_t screen = CLAMP(SCREEN_ROUNDS / reigning->hill->len, 2, evo_default_laps(rules));
    score_all(candidates, hill, FALSE, request->rounds > 0 ? request->rounds : screen, SCREEN_SEED,
              executor);
    sort_candidates(candidates, leader);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    GPtrArray *team = pick(candidates, request->most, request->one_per_class ? 1 : 0, none);
    score_all(team, hill, FALSE, request->rounds, STATED_SEED, executor);
    if (reigning->holdout->len > 0) {
        g_autoptr(EvoObjective) holdout = evo_objective_new(rules, reigning->holdout, NULL, 0);
        score_all(team, holdout, TRUE, request->rounds, STATED_SEED, executor);
    }
    sort_candidates(team, leader);
    return team;
}

GPtrArray *evo_team_select(const GArray *runs, const EvoTeamRequest *request, GError **error)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(candidate_free);
    if (runs->len == 1 && request->most == 1 && !request->original) {
        const EvoTeamRun *run = &g_array_index(runs, EvoTeamRun, 0);
        const EvoChampion *champion = &run->reigning->champion;
        EvoEntry *member =
            add_candidate(candidates, evo_archive_state(run->archive)->problem, champion->ancestry);
        member->score = champion->score;
        member->holdout = champion->holdout;
        return g_steal_pointer(&candidates);
    }
    g_autoptr(GPtrArray) taken = shapes_of_inputs(runs, request->original ? runs->len : 0);
    for (guint i = 0; i < runs->len; i++) {
        g_autoptr(GPtrArray) found =
            gather(&g_array_index(runs, EvoTeamRun, i), request->generation, error);
        if (found == NULL) {
            return NULL;
        }
        g_ptr_array_extend_and_steal(candidates,
                                     pick(found, RIVALS_FOR_A_PLACE * request->most,
                                          request->one_per_class ? RIVALS_FOR_A_PLACE : 0, taken));
    }
    return choose(candidates, runs, request);
}
