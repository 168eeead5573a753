#include "evolver/report/team.h"

#include <stdlib.h>

#include "evolver/base/meter.h"
#include "evolver/evaluation/evaluation.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/source/likeness.h"

enum { FORMER_CHAMPIONS = 40, LEAST_ROUNDS = 4 };

/* For all the quick samples together, if every round were a tie. */
static const double SAMPLE_CYCLES = 4e7;

static void member_free(gpointer data)
{
    EvoTeamMember *member = data;
    g_ptr_array_unref(member->ancestry);
    g_free(member);
}

/* Its score is only the search's estimate, and has no rounds. */
static EvoTeamMember *member_of_heir(GPtrArray *ancestry)
{
    EvoTeamMember *member = g_new0(EvoTeamMember, 1);
    member->ancestry = g_ptr_array_ref(ancestry);
    member->individual = evo_ancestry_heir(ancestry);
    member->score.score = member->individual->estimate;
    return member;
}

static EvoTeamMember *member_of_champion(const EvoArchivedChampion *archived,
                                         const EvoArchivedChampion *reigning)
{
    EvoTeamMember *member = member_of_heir(archived->champion.ancestry);
    if (archived->hill == reigning->hill) {
        member->score = archived->champion.score;
        member->holdout = archived->champion.holdout;
    }
    return member;
}

static gboolean add_former_champions(GPtrArray *candidates, EvoArchive *archive,
                                     const EvoArchivedChampion *reigning, GError **error)
{
    uint64_t crowned = reigning->champion.crowned;
    for (guint i = 0; i < FORMER_CHAMPIONS && crowned > 1; i++) {
        g_autoptr(EvoArchivedChampion) former = evo_archive_champion(archive, crowned - 1, error);
        if (former == NULL) {
            return FALSE;
        }
        g_ptr_array_add(candidates, member_of_champion(former, reigning));
        crowned = former->champion.crowned;
    }
    return TRUE;
}

static void add_elites(GPtrArray *candidates, const GPtrArray *elites, uint64_t generation)
{
    for (guint i = 0; i < elites->len; i++) {
        const EvoElite *elite = elites->pdata[i];
        if (evo_ancestry_heir(elite->ancestry)->generation <= generation) {
            g_ptr_array_add(candidates, member_of_heir(elite->ancestry));
        }
    }
}

static int best_first(gconstpointer left, gconstpointer right)
{
    const double a = (*(EvoTeamMember *const *)left)->score.score;
    const double b = (*(EvoTeamMember *const *)right)->score.score;
    return (a < b) - (a > b);
}

static gboolean is_variant(const EvoTeamMember *member, const GPtrArray *others,
                           const MarsRules *rules)
{
    for (guint i = 0; i < others->len; i++) {
        const EvoTeamMember *other = others->pdata[i];
        if (evo_are_variants(member->individual->warrior, other->individual->warrior, rules)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* For each opponent. */
static uint32_t rounds_to_play(const MarsRules *rules, guint pairings, uint32_t wanted)
{
    const double cycles = (double)rules->max_cycles * rules->warriors / 2;
    const uint32_t affordable = (uint32_t)MIN(SAMPLE_CYCLES / cycles / pairings, G_MAXINT32);
    return wanted > 0 ? wanted : MAX(affordable, LEAST_ROUNDS);
}

static void score_afresh(GPtrArray *team, const MarsRules *rules,
                         const EvoArchivedChampion *reigning, uint32_t wanted)
{
    const GPtrArray *hill = reigning->hill;
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(rules, 0);
    g_autoptr(EvoObjective) objective =
        evo_objective_new(rules, hill, evo_weights_data(reigning->weights), 0);
    const uint64_t rounds = rounds_to_play(rules, MAX(team->len - 1, 1) * hill->len, wanted);
    for (guint i = 0; i < team->len; i++) {
        EvoTeamMember *member = team->pdata[i];
        if (member->score.rounds > 0) {
            continue;
        }
        const MarsWarrior *warrior = member->individual->warrior;
        g_autoptr(EvoEvaluation) evaluation =
            evo_evaluation_new(objective, warrior, mars_warrior_hash(warrior));
        evo_evaluation_spend(evaluation, rounds * hill->len);
        evo_meter_begin_part(team->len - i - 1);
        evo_meter_expect(evo_evaluation_rounds_left(evaluation));
        evo_evaluation_run(evaluation, executor, NULL);
        member->score = evo_evaluation_score(evaluation);
    }
}

GPtrArray *evo_team_select(EvoArchive *archive, const EvoArchivedChampion *reigning,
                           const EvoTeamRequest *request, GError **error)
{
    const EvoRunState *state = evo_archive_state(archive);
    const MarsRules *rules = &state->problem->rules;
    g_autoptr(GPtrArray) team = g_ptr_array_new_with_free_func(member_free);
    g_ptr_array_add(team, member_of_champion(reigning, reigning));
    if (request->most == 1) {
        return g_steal_pointer(&team);
    }
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(member_free);
    if (!add_former_champions(candidates, archive, reigning, error)) {
        return NULL;
    }
    add_elites(candidates, state->elites, request->generation);
    g_ptr_array_sort(candidates, best_first);
    while (team->len < request->most && candidates->len > 0) {
        if (is_variant(candidates->pdata[0], team, rules)) {
            g_ptr_array_remove_index(candidates, 0);
        } else {
            g_ptr_array_add(team, g_ptr_array_steal_index(candidates, 0));
        }
    }
    score_afresh(team, rules, reigning, request->rounds);
    qsort(team->pdata + 1, team->len - 1, sizeof *team->pdata, best_first);
    return g_steal_pointer(&team);
}
