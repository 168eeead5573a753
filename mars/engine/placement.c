#include "mars/engine/placement.h"

/* How often a clashing position is drawn again, and how often the draws then start over. */
enum { REDRAWS = 20, RESTARTS = 4 };

/* Park and Miller's minimal standard generator. */
uint32_t mars_battle_next_seed(uint32_t seed)
{
    return (uint32_t)(UINT64_C(16807) * seed % INT32_MAX);
}

static uint32_t draw(MarsPlacer *placer, uint32_t bound)
{
    placer->series = mars_battle_next_seed(placer->series);
    return placer->series % bound;
}

/* For two warriors the series is used first and advanced after, which lets -F fix a position. */
static uint32_t take(MarsPlacer *placer, uint32_t bound)
{
    g_assert(bound > 0);
    const uint32_t value = placer->series % bound;
    placer->series = mars_battle_next_seed(placer->series);
    return value;
}

/* The first warrior too close to `warrior`, or `warrior` itself. */
static guint find_clash(const MarsPlacer *placer, const uint32_t *positions, guint warrior)
{
    for (guint i = 1; i < warrior; i++) {
        const uint32_t gap =
            MAX(positions[i], positions[warrior]) - MIN(positions[i], positions[warrior]);
        if (gap < placer->rules->min_distance) {
            return i;
        }
    }
    return warrior;
}

static gboolean scatter(MarsPlacer *placer, uint32_t *positions)
{
    const MarsRules *rules = placer->rules;
    guint redraws = REDRAWS;
    guint restarts = RESTARTS;
    for (guint warrior = 1; warrior < placer->count;) {
        positions[warrior] = rules->min_distance + draw(placer, mars_rules_positions(rules));
        const guint clash = find_clash(placer, positions, warrior);
        if (clash == warrior) {
            warrior++;
        } else if (restarts == 0) {
            return FALSE;
        } else if (redraws == 0) {
            warrior = clash;
            redraws = REDRAWS;
            restarts--;
        } else {
            redraws--;
        }
    }
    return TRUE;
}

/* For a crowded core: shares out the spare cells, then shuffles the warriors. */
static void pack(MarsPlacer *placer, uint32_t *positions)
{
    const uint32_t distance = placer->rules->min_distance;
    const uint32_t spare = placer->rules->core_size - placer->count * distance;
    for (guint k = 1; k < placer->count; k++) {
        const uint32_t offset = draw(placer, spare + 1);
        guint at = k;
        for (; at > 1 && positions[at - 1] > offset; at--) {
            positions[at] = positions[at - 1];
        }
        positions[at] = offset;
    }
    for (guint k = 1; k < placer->count; k++) {
        positions[k] += k * distance;
    }
    for (guint k = 1; k < placer->count; k++) {
        const guint other = k + draw(placer, placer->count - k);
        const uint32_t position = positions[k];
        positions[k] = positions[other];
        positions[other] = position;
    }
}

static guint deal(MarsPlacer *placer, uint32_t *positions)
{
    if (placer->undealt == 0) {
        placer->undealt = 2 * mars_rules_positions(placer->rules);
        for (uint32_t i = 0; i < placer->undealt; i++) {
            placer->deck[i] = i;
        }
    }
    const uint32_t index = take(placer, placer->undealt);
    const uint32_t card = placer->deck[index];
    placer->deck[index] = placer->deck[--placer->undealt];
    positions[1] = placer->rules->min_distance + card / 2;
    return card % 2;
}

MarsPlacer mars_placer_new(const MarsRules *rules, guint count, const MarsBattlePlan *plan,
                           uint32_t *deck)
{
    g_assert(count >= 1 && count <= MARS_MAX_WARRIORS);
    g_assert((uint64_t)count * rules->min_distance <= rules->core_size);
    g_assert(!plan->permute || count == 2);
    return (MarsPlacer){.rules = rules,
                        .count = count,
                        .series = plan->seed,
                        .round = plan->starter,
                        .deck = plan->permute ? deck : NULL};
}

guint mars_placer_next(MarsPlacer *placer, uint32_t *positions)
{
    const MarsRules *rules = placer->rules;
    positions[0] = 0;
    if (placer->deck != NULL) {
        return deal(placer, positions);
    }
    if (placer->count == 2) {
        positions[1] = rules->min_distance + take(placer, mars_rules_positions(rules));
    } else if (!scatter(placer, positions)) {
        pack(placer, positions);
    }
    return placer->round++ % placer->count;
}

guint mars_battle_first_round(const MarsRules *rules, guint count, const MarsBattlePlan *plan,
                              uint32_t *positions)
{
    g_autofree uint32_t *deck =
        plan->permute ? g_new(uint32_t, (gsize)2 * mars_rules_positions(rules)) : NULL;
    MarsPlacer placer = mars_placer_new(rules, count, plan, deck);
    return mars_placer_next(&placer, positions);
}

/* pMARS marks the modes that use the A field with a high bit. */
static uint32_t mode_number(MarsMode mode)
{
    return mode >= MARS_A_INDIRECT ? 128 + mode - (MARS_A_INDIRECT - MARS_B_INDIRECT) : mode;
}

uint32_t mars_battle_checksum_seed(const MarsWarrior *const *warriors, guint count)
{
    uint32_t sum = 0;
    uint32_t index = 0;
    for (guint w = 0; w < count; w++) {
        for (uint32_t i = 0; i < warriors[w]->length; i++) {
            const MarsInstruction *cell = &warriors[w]->code[i];
            const uint32_t values[] = {8U * cell->opcode + cell->modifier,
                                       mode_number(cell->a_mode), mode_number(cell->b_mode),
                                       cell->a, cell->b};
            for (guint k = 0; k < G_N_ELEMENTS(values); k++) {
                sum += values[k] ^ index++;
            }
        }
    }
    return mars_battle_next_seed(sum);
}
