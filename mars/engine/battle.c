#include "mars/battle.h"

#include <string.h>

#include "mars/engine/engine.h"
#include "mars/engine/placement.h"

enum { BATCH_CYCLES = 100000000 };

static void count_rounds(MarsBattleResult *result, guint count, uint64_t alive, uint32_t cycles,
                         uint32_t times)
{
    const int survivors = __builtin_popcountll(alive);
    for (guint i = 0; i < count; i++) {
        result->results[i][(alive >> i & 1) != 0 ? survivors : 0] += times;
    }
    result->turns += (uint64_t)cycles * count * times;
}

void mars_battle_set_counter(MarsSimulator *simulator, void (*counter)(uint64_t rounds))
{
    simulator->counter = counter;
}

static void tell_counter(const MarsSimulator *simulator, uint64_t rounds)
{
    if (simulator->counter != NULL) {
        simulator->counter(rounds);
    }
}

/* Of a battle's rounds, those that one call plays. */
typedef struct {
    uint32_t rounds; /* in the whole battle */
    guint part;
    guint parts;
} Share;

/* A duel's placement is its starter times the core size, plus the second warrior's position. */
static MarsRound round_at(const MarsProgram *const *programs, uint32_t size, uint32_t placement)
{
    return placement < size
               ? (MarsRound){.first = programs[0], .second = programs[1], .distance = placement}
               : (MarsRound){
                     .first = programs[1], .second = programs[0], .distance = 2 * size - placement};
}

/* Without an LDP no round can see another, so they may be played in any order, and a placement
 * that comes up again need not be played again. */
static void play_independent(MarsSimulator *simulator, const MarsProgram *const *programs,
                             MarsPlacer *placer, const Share *share, MarsBattleResult *result)
{
    const uint32_t size = simulator->controls.rules.core_size;
    uint32_t *draws = simulator->draws;
    memset(draws, 0, (gsize)2 * size * sizeof *draws);
    for (uint32_t i = 0; i < share->rounds; i++) {
        uint32_t positions[2];
        const guint starter = mars_placer_next(placer, positions);
        draws[starter * size + positions[1]] += positions[1] % share->parts == share->part;
    }
    MarsRound *rounds = simulator->batch;
    /* Long rounds go in smaller batches, so that a counter hears of them every second or so. */
    const uint32_t full =
        CLAMP(BATCH_CYCLES / simulator->controls.rules.max_cycles, 1, MARS_BATTLE_BATCH);
    for (uint32_t end = 0; end < 2 * size;) {
        uint32_t placement = end;
        uint32_t batch = 0;
        uint64_t drawn = 0;
        for (; end < 2 * size && batch < full; end++) {
            drawn += draws[end];
            if (draws[end] > 0) {
                rounds[batch++] = round_at(programs, size, end);
            }
        }
        mars_simulator_play(simulator, rounds, batch);
        tell_counter(simulator, drawn);
        for (const MarsRound *round = rounds; placement < end; placement++) {
            if (draws[placement] > 0) {
                const guint winner = (placement >= size) ^ (round->outcome == MARS_SECOND_WINS);
                count_rounds(result, 2, round->outcome == MARS_TIE ? 3 : 1U << winner,
                             round->cycles, draws[placement]);
                round++;
            }
        }
    }
}

/* Plays a round, and tells each warrior's P-space how it went. */
static MarsRoundResult play_round(MarsSimulator *simulator, const MarsProgram *const *programs,
                                  guint count, const uint32_t *positions, guint starter,
                                  MarsPspace *pspaces)
{
    MarsEntrant entrants[MARS_MAX_WARRIORS] = {0};
    for (guint turn = 0; turn < count; turn++) {
        const guint i = (starter + turn) % count;
        entrants[turn] = (MarsEntrant){programs[i], positions[i], &pspaces[i]};
    }
    mars_scalar_load(simulator->scalar, entrants, count);
    const MarsEnding ending = mars_scalar_play(simulator->scalar);
    const uint64_t alive = (ending.alive << starter | ending.alive >> (count - starter)) &
                           ((UINT64_C(1) << count) - 1);
    const uint32_t survivors = (uint32_t)__builtin_popcountll(alive);
    for (guint i = 0; i < count; i++) {
        pspaces[i].last_result =
            (alive >> i & 1) != 0 ? survivors % simulator->controls.rules.core_size : 0;
    }
    return (MarsRoundResult){alive, ending.cycles};
}

static void play_consecutive(MarsSimulator *simulator, const MarsProgram *const *programs,
                             MarsPlacer *placer, const Share *share, MarsBattleResult *result)
{
    const guint count = placer->count;
    MarsPspace *pspaces = mars_simulator_renew_pspaces(simulator, programs, count);
    for (uint32_t round = 0; round < share->rounds; round++) {
        uint32_t positions[MARS_MAX_WARRIORS];
        const guint starter = mars_placer_next(placer, positions);
        if (round % share->parts == share->part) {
            const MarsRoundResult ending =
                play_round(simulator, programs, count, positions, starter, pspaces);
            count_rounds(result, count, ending.survivors, ending.cycles, 1);
            tell_counter(simulator, 1);
        }
    }
}

MarsRoundResult mars_battle_play_round(MarsSimulator *simulator, const MarsProgram *const *programs,
                                       guint count, uint32_t seed, guint starter, uint32_t *pspace)
{
    const MarsRules *rules = &simulator->controls.rules;
    uint32_t positions[MARS_MAX_WARRIORS];
    mars_battle_first_round(rules, count, &(MarsBattlePlan){.rounds = 1, .seed = seed}, positions);
    MarsPin pins[MARS_MAX_WARRIORS] = {0};
    for (guint i = 0; i < count; i++) {
        pins[i] = programs[i]->pin;
    }
    MarsPspace pspaces[MARS_MAX_WARRIORS];
    mars_pspace_attach(rules, pins, count, pspace, pspaces);
    const MarsRoundResult result =
        play_round(simulator, programs, count, positions, starter, pspaces);
    for (gsize i = 0; i < count; i++) {
        pspace[i * rules->pspace_size] = pspaces[i].last_result;
    }
    return result;
}

void mars_battle_play_rounds(MarsSimulator *simulator, MarsBattleRound *rounds, gsize count)
{
    for (MarsBattleRound *round = rounds; round < rounds + count; round++) {
        if (round->begins_match) {
            mars_battle_clear_pspace(&simulator->controls.rules, round->count, round->pspace);
        }
        round->result = mars_battle_play_round(simulator, round->programs, round->count,
                                               round->seed, round->starter, round->pspace);
    }
}

gboolean mars_battle_is_divisible(const MarsProgram *const *programs, guint count)
{
    for (guint i = 0; i < count; i++) {
        if (programs[i]->reads_pspace) {
            return FALSE;
        }
    }
    return TRUE;
}

void mars_battle_run_part(MarsSimulator *simulator, const MarsProgram *const *programs, guint count,
                          const MarsBattlePlan *plan, guint part, guint parts,
                          MarsBattleResult *result)
{
    MarsPlacer placer = mars_placer_new(&simulator->controls.rules, count, plan, simulator->deck);
    const Share share = {plan->rounds, part, parts};
    *result = (MarsBattleResult){0};
    if (count == 2 && mars_battle_is_divisible(programs, count)) {
        play_independent(simulator, programs, &placer, &share, result);
    } else {
        play_consecutive(simulator, programs, &placer, &share, result);
    }
}

void mars_battle_run(MarsSimulator *simulator, const MarsProgram *const *programs, guint count,
                     const MarsBattlePlan *plan, MarsBattleResult *result)
{
    mars_battle_run_part(simulator, programs, count, plan, 0, 1, result);
}

uint64_t mars_battle_points(const MarsBattleResult *result, guint count, guint warrior)
{
    uint64_t points = 0;
    for (guint survivors = 1; survivors <= count; survivors++) {
        points += (uint64_t)result->results[warrior][survivors] * ((count * count - 1) / survivors);
    }
    return points;
}
