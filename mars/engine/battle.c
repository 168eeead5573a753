#include "mars/battle.h"

#include "mars/engine/engine.h"
#include "mars/engine/placement.h"

static void count_round(MarsBattleResult *result, guint count, uint64_t alive, uint32_t cycles)
{
    const int survivors = __builtin_popcountll(alive);
    for (guint i = 0; i < count; i++) {
        result->results[i][(alive >> i & 1) != 0 ? survivors : 0]++;
    }
    result->turns += (uint64_t)cycles * count;
}

/* Without an LDP no round can see another, so they may be played in any order. */
static void play_independent(MarsSimulator *simulator, const MarsProgram *const *programs,
                             MarsPlacer *placer, uint32_t total, MarsBattleResult *result)
{
    MarsRound *rounds = simulator->batch;
    uint8_t starters[MARS_BATTLE_BATCH];
    for (uint32_t left = total; left > 0;) {
        const uint32_t batch = MIN(left, MARS_BATTLE_BATCH);
        for (uint32_t i = 0; i < batch; i++) {
            uint32_t positions[2];
            const guint starter = starters[i] = mars_placer_next(placer, positions);
            rounds[i] = (MarsRound){
                .first = programs[starter],
                .second = programs[1 - starter],
                .distance = starter == 0 ? positions[1] : placer->rules->core_size - positions[1],
            };
        }
        mars_simulator_play(simulator, rounds, batch);
        for (uint32_t i = 0; i < batch; i++) {
            const guint winner = starters[i] ^ (rounds[i].outcome == MARS_SECOND_WINS);
            count_round(result, 2, rounds[i].outcome == MARS_TIE ? 3 : 1U << winner,
                        rounds[i].cycles);
        }
        left -= batch;
    }
}

static void play_consecutive(MarsSimulator *simulator, const MarsProgram *const *programs,
                             MarsPlacer *placer, uint32_t total, MarsBattleResult *result)
{
    const guint count = placer->count;
    MarsPspace *pspaces = mars_simulator_renew_pspaces(simulator, programs, count);
    for (uint32_t round = 0; round < total; round++) {
        uint32_t positions[MARS_MAX_WARRIORS];
        const guint starter = mars_placer_next(placer, positions);
        MarsEntrant entrants[MARS_MAX_WARRIORS];
        for (guint turn = 0; turn < count; turn++) {
            const guint i = (starter + turn) % count;
            entrants[turn] = (MarsEntrant){programs[i], positions[i], &pspaces[i]};
        }
        const MarsEnding ending = mars_scalar_play(simulator->scalar, entrants, count);
        const uint64_t alive = (ending.alive << starter | ending.alive >> (count - starter)) &
                               ((UINT64_C(1) << count) - 1);
        count_round(result, count, alive, ending.cycles);
        const uint32_t survivors = (uint32_t)__builtin_popcountll(alive);
        for (guint i = 0; i < count; i++) {
            pspaces[i].last_result =
                (alive >> i & 1) != 0 ? survivors % placer->rules->core_size : 0;
        }
    }
}

void mars_battle_run(MarsSimulator *simulator, const MarsProgram *const *programs, guint count,
                     const MarsBattlePlan *plan, MarsBattleResult *result)
{
    MarsPlacer placer = mars_placer_new(&simulator->rules, count, plan, simulator->deck);
    *result = (MarsBattleResult){0};
    if (count == 2 && !programs[0]->reads_pspace && !programs[1]->reads_pspace) {
        play_independent(simulator, programs, &placer, plan->rounds, result);
    } else {
        play_consecutive(simulator, programs, &placer, plan->rounds, result);
    }
}

uint64_t mars_battle_points(const MarsBattleResult *result, guint count, guint warrior)
{
    uint64_t points = 0;
    for (guint survivors = 1; survivors <= count; survivors++) {
        points += (uint64_t)result->results[warrior][survivors] * ((count * count - 1) / survivors);
    }
    return points;
}
