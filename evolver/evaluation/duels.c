#include "evolver/evaluation/duels.h"

#include "evolver/base/meter.h"
#include "evolver/base/rng.h"
#include "evolver/evaluation/match.h"
#include "evolver/evaluation/permutation.h"

/* Independent rounds go to the simulator in groups, which it plays side by side. A group cannot be
 * stopped, so it is kept to a fraction of a second. */
enum { MOST_GROUP_ROUNDS = 2048, MOST_GROUP_CYCLES = 40000000 };

typedef struct {
    guint count;
    MarsRound rounds[MOST_GROUP_ROUNDS];
    EvoBout *owners[MOST_GROUP_ROUNDS];
    uint8_t fighter_starts[MOST_GROUP_ROUNDS];
} Group;

uint32_t evo_duel_placement(const EvoBout *bout, uint32_t round, uint32_t placements)
{
    const uint32_t series = bout->seed_names_pair ? 0 : bout->opponent;
    const uint64_t part = (uint64_t)(round / placements) << 32 | series;
    return evo_permute(round % placements, placements, evo_seed_derive(bout->seed, part));
}

static guint seat_pair(const EvoObjective *objective, const EvoBout *bout, uint32_t round,
                       MarsBattleRound *seating)
{
    const uint32_t placement =
        evo_duel_placement(bout, round, 2 * mars_rules_positions(&objective->rules));
    seating->programs[0] = bout->fighter->program;
    seating->programs[1] = objective->opponents[bout->opponent]->program;
    seating->starter = placement % 2;
    seating->seed = placement / 2;
    return 0;
}

static void add_round(Group *group, const EvoObjective *objective, EvoBout *bout,
                      uint32_t placement)
{
    const MarsProgram *pair[] = {bout->fighter->program,
                                 objective->opponents[bout->opponent]->program};
    const guint starter = placement % 2;
    group->owners[group->count] = bout;
    group->fighter_starts[group->count] = starter == 0;
    group->rounds[group->count++] =
        (MarsRound){.first = pair[starter],
                    .second = pair[1 - starter],
                    .distance = objective->rules.min_distance + placement / 2};
}

static void play_group(Group *group, const EvoObjective *objective, MarsSimulator *simulator)
{
    static const uint8_t survivors[][3] = {
        [FALSE] = {[MARS_FIRST_WINS] = 0, [MARS_SECOND_WINS] = 1, [MARS_TIE] = 2},
        [TRUE] = {[MARS_FIRST_WINS] = 1, [MARS_SECOND_WINS] = 0, [MARS_TIE] = 2},
    };
    mars_simulator_play(simulator, group->rounds, group->count);
    for (guint i = 0; i < group->count; i++) {
        const MarsRound *round = &group->rounds[i];
        evo_bout_count_round(group->owners[i], &objective->rules, &objective->points,
                             survivors[group->fighter_starts[i]][round->outcome], round->cycles);
    }
    evo_meter_count(group->count);
    group->count = 0;
}

void evo_duels_play(const EvoObjective *objective, MarsSimulator *simulator, EvoBout *bouts,
                    guint count, const atomic_bool *stop)
{
    const MarsRules *rules = &objective->rules;
    const uint32_t placements = 2 * mars_rules_positions(rules);
    const guint full = CLAMP(MOST_GROUP_CYCLES / rules->max_cycles, 1, MOST_GROUP_ROUNDS);
    Group group;
    group.count = 0;
    for (EvoBout *bout = bouts; bout < bouts + count; bout++) {
        if (bout->fighter->reads_pspace || objective->opponents[bout->opponent]->reads_pspace) {
            evo_match_play(objective, seat_pair, simulator, bout, stop);
            continue;
        }
        for (uint32_t i = 0; i < bout->rounds; i++) {
            add_round(&group, objective, bout,
                      evo_duel_placement(bout, bout->first_round + i, placements));
            if (group.count == full) {
                play_group(&group, objective, simulator);
                if (atomic_load(stop)) {
                    return;
                }
            }
        }
    }
    play_group(&group, objective, simulator);
}
