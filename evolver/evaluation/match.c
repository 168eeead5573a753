#include "evolver/evaluation/match.h"

#include "evolver/base/meter.h"

/* Between two looks at whether to stop. */
enum { BATCH_ROUNDS = 16 };

/* Most of P-space stays 0, so a paused match keeps only the other cells. They are little-endian,
 * since they go into checkpoints as they are. */
typedef struct {
    uint32_t index;
    uint32_t value;
} StoredCell;

GBytes *evo_pspace_store(const uint32_t *pspace, uint32_t size)
{
    GByteArray *stored = g_byte_array_new();
    for (uint32_t i = 0; i < size; i++) {
        if (pspace[i] != 0) {
            const StoredCell cell = {GUINT32_TO_LE(i), GUINT32_TO_LE(pspace[i])};
            g_byte_array_append(stored, (const guint8 *)&cell, sizeof cell);
        }
    }
    return g_byte_array_free_to_bytes(stored);
}

void evo_pspace_restore(GBytes *stored, const MarsRules *rules, uint32_t *pspace, uint32_t size)
{
    gsize length = 0;
    const char *bytes = g_bytes_get_data(stored, &length);
    for (gsize at = 0; at + sizeof(StoredCell) <= length; at += sizeof(StoredCell)) {
        StoredCell cell;
        memcpy(&cell, bytes + at, sizeof cell);
        pspace[GUINT32_FROM_LE(cell.index) % size] = GUINT32_FROM_LE(cell.value) % rules->core_size;
    }
}

void evo_match_play(const EvoObjective *objective, EvoSeater seater, MarsSimulator *simulator,
                    EvoBout *bout, const atomic_bool *stop)
{
    const MarsRules *rules = &objective->rules;
    const uint32_t length = evo_objective_match_rounds(objective, bout->fighter, bout->opponent);
    const uint32_t size = rules->warriors * rules->pspace_size;
    g_autofree uint32_t *pspace = g_new0(uint32_t, size);
    EvoBout *holder = bout->follows ? bout - 1 : bout;
    g_autoptr(GBytes) stored = g_steal_pointer(&holder->pspace);
    if (stored != NULL) {
        evo_pspace_restore(stored, rules, pspace, size);
    }
    const uint32_t end = bout->first_round + bout->rounds;
    for (uint32_t first = bout->first_round; first < end && !atomic_load(stop);
         first += BATCH_ROUNDS) {
        const uint32_t count = MIN(end - first, BATCH_ROUNDS);
        MarsBattleRound rounds[BATCH_ROUNDS];
        guint seats[BATCH_ROUNDS];
        for (uint32_t i = 0; i < count; i++) {
            seats[i] = seater(objective, bout, first + i, &rounds[i]);
            rounds[i].count = rules->warriors;
            rounds[i].pspace = pspace;
            rounds[i].begins_match = (first + i) % length == 0;
        }
        mars_battle_play_rounds(simulator, rounds, count);
        evo_meter_count(count);
        for (uint32_t i = 0; i < count; i++) {
            const uint64_t alive = rounds[i].result.survivors;
            const guint survivors = (alive >> seats[i] & 1) != 0 ? __builtin_popcountll(alive) : 0;
            evo_bout_count_round(bout, rules, &objective->points, survivors,
                                 rounds[i].result.cycles);
        }
    }
    bout->pspace = end % length != 0 ? evo_pspace_store(pspace, size) : NULL;
}
