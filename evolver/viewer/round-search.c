#include "evolver/viewer/round-search.h"

#include "evolver/base/error.h"
#include "evolver/evaluation/objectives.h"
#include "mars/battle.h"

enum { MOST_ROUNDS = 50000, MOST_TURNS = 1000000000 };

/* A prime above any core size, so that its multiples reach every position once. */
static const uint64_t POSITION_STRIDE = 2654435761U;

static EvoRoundResult round_result(uint64_t survivors)
{
    if ((survivors & 1) == 0) {
        return EVO_RESULT_LOSS;
    }
    return survivors == 1 ? EVO_RESULT_WIN : EVO_RESULT_TIE;
}

const char *evo_round_result_name(EvoRoundResult result)
{
    static const char *const names[EVO_RESULT_COUNT] = {"win", "loss", "tie"};
    return names[result];
}

EvoChosenRound *evo_round_at(const MarsRules *rules, const GPtrArray *warriors, uint32_t position,
                             guint starter)
{
    EvoChosenRound *round = g_new0(EvoChosenRound, 1);
    const MarsBattlePlan plan = {.rounds = 1, .seed = position - rules->min_distance};
    mars_battle_first_round(rules, warriors->len, &plan, round->positions);
    round->position = position;
    round->match_round = 1;
    round->replay = (EvoReplay){rules,
                                (const MarsWarrior *const *)warriors->pdata,
                                round->positions,
                                warriors->len,
                                starter,
                                NULL};
    return round;
}

void evo_chosen_round_free(EvoChosenRound *round)
{
    g_free(round->pspace);
    g_free(round);
}

/* A duel takes each position twice, so that either warrior starts there. */
static uint32_t seed_of(const MarsRules *rules, guint count, uint32_t index)
{
    return count == 2 ? (uint32_t)((index / 2 + 1) * POSITION_STRIDE % mars_rules_positions(rules))
                      : 1 + (uint32_t)((index + 1) * POSITION_STRIDE % (MARS_MAX_SEED / 2));
}

static void fail_to_find(const uint32_t *results, EvoRoundResult wanted, gboolean is_every_round,
                         GError **error)
{
    const uint32_t rounds =
        results[EVO_RESULT_WIN] + results[EVO_RESULT_LOSS] + results[EVO_RESULT_TIE];
    evo_fail(error, EVO_ERROR_FAILED,
             "found %s %s in %s %u rounds: the first warrior won %u, lost %u and tied %u; %s",
             results[wanted] == 0 ? "no" : "no further", evo_round_result_name(wanted),
             is_every_round ? "all" : "the first", rounds, results[EVO_RESULT_WIN],
             results[EVO_RESULT_LOSS], results[EVO_RESULT_TIE],
             results[wanted] == 0 ? "look for another result" : "lower --nth");
}

EvoChosenRound *evo_round_find(const MarsRules *rules, const GPtrArray *warriors,
                               EvoRoundResult wanted, uint32_t nth, GError **error)
{
    const guint count = warriors->len;
    g_assert(count >= 2);
    g_autoptr(GPtrArray) programs =
        g_ptr_array_new_with_free_func((GDestroyNotify)mars_program_free);
    gboolean reads_pspace = FALSE;
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(programs, mars_program_new(rules, warriors->pdata[i]));
        reads_pspace |= mars_warrior_reads_pspace(warriors->pdata[i]);
    }
    const uint32_t match_rounds = reads_pspace ? evo_hill_match_rounds(rules) : 1;
    const uint32_t distinct =
        count == 2 && !reads_pspace ? 2 * mars_rules_positions(rules) : UINT32_MAX;
    const gsize pspace_cells = (gsize)count * rules->pspace_size;
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(rules);
    g_autofree uint32_t *pspace = g_new(uint32_t, pspace_cells);
    uint32_t results[EVO_RESULT_COUNT] = {0};
    uint32_t index = 0;
    for (uint64_t turns = 0; index < MIN(distinct, MOST_ROUNDS) && turns < MOST_TURNS; index++) {
        if (index % match_rounds == 0) {
            mars_battle_clear_pspace(rules, count, pspace);
        }
        g_autofree uint32_t *before = g_memdup2(pspace, pspace_cells * sizeof *pspace);
        const uint32_t seed = seed_of(rules, count, index);
        const MarsRoundResult end =
            mars_battle_play_round(simulator, (const MarsProgram *const *)programs->pdata, count,
                                   seed, index % count, pspace);
        /* Clearing the core takes time too, however short the round. */
        turns += (uint64_t)end.cycles * count + rules->core_size;
        const EvoRoundResult result = round_result(end.survivors);
        if (++results[result] == nth && result == wanted) {
            EvoChosenRound *round =
                evo_round_at(rules, warriors, rules->min_distance + seed, index % count);
            round->match_round = index % match_rounds + 1;
            round->replay.pspace = round->pspace = g_steal_pointer(&before);
            return round;
        }
    }
    fail_to_find(results, wanted, index == distinct, error);
    return NULL;
}
