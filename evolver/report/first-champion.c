#include "evolver/report/first-champion.h"

#include <math.h>

#include "evolver/evaluation/evaluation.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/report/class-summary.h"
#include "evolver/search/steering.h"

enum { STARTING_STREAM = 101 };

/* That the starting score may take. */
static const double MOST_STARTING_TURNS = 4e8;

/* A gain of so many margins is clear without more rounds. */
static const double CLEAR_MARGINS = 3;

typedef struct {
    uint64_t hash;
    double share;
} Member;

static int compare_members(gconstpointer left, gconstpointer right)
{
    const Member *a = left;
    const Member *b = right;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash)
                              : (a->share > b->share) - (a->share < b->share);
}

static GArray *sorted_members(const GPtrArray *hill, const GArray *weights)
{
    const double *given = evo_weights_data(weights);
    double total = 0;
    for (guint i = 0; i < hill->len; i++) {
        total += given != NULL ? given[i] : 1;
    }
    GArray *members = g_array_new(FALSE, FALSE, sizeof(Member));
    for (guint i = 0; i < hill->len; i++) {
        const Member member = {mars_warrior_hash(hill->pdata[i]),
                               (given != NULL ? given[i] : 1) / total};
        g_array_append_val(members, member);
    }
    g_array_sort(members, compare_members);
    return members;
}

gboolean evo_is_same_hill(const GPtrArray *one, const GArray *one_weights, const GPtrArray *other,
                          const GArray *other_weights)
{
    g_autoptr(GArray) ones = sorted_members(one, one_weights);
    g_autoptr(GArray) others = sorted_members(other, other_weights);
    gboolean is_same = one->len == other->len;
    for (guint i = 0; is_same && i < one->len; i++) {
        const Member *a = &g_array_index(ones, Member, i);
        const Member *b = &g_array_index(others, Member, i);
        is_same = a->hash == b->hash && fabs(a->share - b->share) < 1e-9;
    }
    return is_same;
}

/* The first champion after so many changes of the inputs, but none after generation `latest`. */
static EvoArchivedChampion *champion_after(EvoArchive *archive, guint changes, uint64_t latest,
                                           GError **error)
{
    const GArray *amendments = evo_archive_state(archive)->amendments;
    const uint64_t after =
        changes > 0 ? g_array_index(amendments, EvoAmendment, changes - 1).generation : 0;
    return evo_archive_champion(archive, MIN(after + 1, latest), error);
}

gboolean evo_has_kept_opponents(EvoArchive *archive)
{
    const EvoRunState *state = evo_archive_state(archive);
    const EvoProblem *now = state->problem;
    for (guint i = 0; i <= state->amendments->len; i++) {
        g_autoptr(EvoArchivedChampion) then =
            champion_after(archive, i, state->latest.figures.generation, NULL);
        if (then == NULL || !evo_is_same_hill(then->hill, then->weights, now->hill, now->weights) ||
            !evo_is_same_hill(then->holdout, NULL, now->holdout, NULL)) {
            return FALSE;
        }
    }
    return TRUE;
}

GArray *evo_reigns_on_hill(EvoArchive *archive, const EvoArchivedChampion *reigning, GError **error)
{
    g_autoptr(GArray) reigns = evo_archive_reigns(archive, error);
    if (reigns == NULL) {
        return NULL;
    }
    const GArray *amendments = evo_archive_state(archive)->amendments;
    g_autoptr(EvoSteering) steering =
        amendments->len > 0 ? evo_steering_new(evo_archive_state(archive)->problem) : NULL;
    uint64_t changed = 0;
    for (guint i = amendments->len; i-- > 0 && changed == 0;) {
        const uint64_t generation = g_array_index(amendments, EvoAmendment, i).generation;
        g_autoptr(EvoArchivedChampion) then = evo_archive_champion(archive, generation, error);
        if (then == NULL) {
            return NULL;
        }
        if (!evo_is_same_hill(then->hill, then->weights, reigning->hill, reigning->weights) ||
            !evo_steering_admits(steering, evo_ancestry_heir(then->champion.ancestry)->warrior)) {
            changed = generation;
        }
    }
    guint earlier = 0;
    while (earlier + 1 < reigns->len &&
           g_array_index(reigns, EvoReign, earlier).crowned <= changed) {
        earlier++;
    }
    g_array_remove_range(reigns, 0, earlier);
    return g_steal_pointer(&reigns);
}

EvoArchivedChampion *evo_first_champion_on_hill(EvoArchive *archive,
                                                const EvoArchivedChampion *reigning, GError **error)
{
    g_autoptr(GArray) reigns = evo_reigns_on_hill(archive, reigning, error);
    return reigns != NULL
               ? evo_archive_champion(archive, g_array_index(reigns, EvoReign, 0).crowned, error)
               : NULL;
}

EvoScore evo_starting_score(const EvoProblem *problem, const EvoChampion *first,
                            const EvoArchivedChampion *reigning, guint threads)
{
    const EvoScore *now = &reigning->champion.score;
    const EvoScore gain = evo_score_difference(now, &first->score);
    const double rounds =
        fmin((double)now->rounds, MOST_STARTING_TURNS / evo_problem_round_turns(problem));
    if (problem->task != NULL || first->score.margin == 0 ||
        rounds < 2 * (double)first->score.rounds || gain.score > CLEAR_MARGINS * gain.margin) {
        return first->score;
    }
    g_autoptr(EvoObjective) objective =
        evo_objective_new(&problem->rules, reigning->hill, evo_weights_data(reigning->weights), 0);
    g_autoptr(EvoEvaluation) evaluation =
        evo_evaluation_new(objective, evo_ancestry_heir(first->ancestry)->warrior,
                           evo_seed_derive(problem->seed, STARTING_STREAM));
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(&problem->rules, threads);
    evo_evaluation_spend(evaluation, (uint64_t)rounds);
    evo_evaluation_run(evaluation, executor, NULL);
    return evo_evaluation_score(evaluation);
}
