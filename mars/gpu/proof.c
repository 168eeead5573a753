#include "mars/gpu/proof.h"

#include "mars/battle.h"
#include "mars/engine/lane-cell.h"
#include "mars/reference.h"

enum { MOST_LENGTH = 7, MOST_CYCLES = 300, ROUNDS = 2, PARCEL_ROUNDS = 65536 };

typedef struct {
    MarsRules rules; /* with the trial's cycles */
    MarsWarrior *warriors[2];
    MarsProgram *programs[2];
    uint32_t distances[ROUNDS];
    MarsTask task;
} Trial;

static uint32_t draw(GRand *rand, uint32_t bound)
{
    return (uint32_t)g_rand_int_range(rand, 0, (gint32)bound);
}

/* Mostly near, so that operands often meet each other and the running cell. */
static uint32_t random_field(GRand *rand, uint32_t size)
{
    return draw(rand, 5) > 0 ? mars_field_wrap(g_rand_int_range(rand, -2, 3), size)
                             : draw(rand, size);
}

/* SPL is common, so that rounds last. The first instruction to run takes each form in turn. */
static MarsWarrior *random_warrior(GRand *rand, const MarsRules *rules, guint number)
{
    const uint32_t length =
        1 + draw(rand, MIN(MIN(rules->max_length, rules->core_size / 2), MOST_LENGTH));
    const uint32_t start = draw(rand, length);
    MarsInstruction code[MOST_LENGTH];
    for (uint32_t i = 0; i < length; i++) {
        const guint form = i == start ? number : g_rand_int(rand);
        /* The counts of opcodes, modifiers and pairs of modes have no common divisor. */
        code[i].opcode = i != start && draw(rand, 4) == 0 ? MARS_SPL : form % MARS_OPCODE_COUNT;
        code[i].modifier = form % MARS_MODIFIER_COUNT;
        code[i].a_mode = form % MARS_MODE_COUNT;
        code[i].b_mode = form / MARS_MODE_COUNT % MARS_MODE_COUNT;
        code[i].a = random_field(rand, rules->core_size);
        code[i].b = random_field(rand, rules->core_size);
    }
    MarsWarrior *warrior = mars_warrior_new(code, length, start);
    warrior->has_pin = draw(rand, 2) == 0;
    return warrior;
}

static void begin_trial(Trial *trial, guint number, GRand *rand, MarsParcel *parcel)
{
    const gboolean is_alone = parcel->packing->is_alone;
    MarsRules *rules = &trial->rules;
    *rules = parcel->packing->rules;
    rules->max_cycles = 1 + draw(rand, 1 + draw(rand, MOST_CYCLES));
    for (guint seat = 0; seat < 2; seat++) {
        trial->warriors[seat] = random_warrior(rand, rules, seat == 0 ? number : g_rand_int(rand));
        trial->programs[seat] = mars_program_new(rules, trial->warriors[seat]);
    }
    trial->task = (MarsTask){.rounds = is_alone ? 1 : ROUNDS, .max_cycles = rules->max_cycles};
    const gboolean fits = mars_parcel_add(
        parcel, (const MarsProgram *[]){trial->programs[0], trial->programs[!is_alone]}, TRUE,
        &trial->task);
    g_assert(fits);
    for (guint i = 0; i < trial->task.rounds; i++) {
        /* Often close, so that short rounds bring the warriors together. */
        const uint32_t free_cells =
            rules->core_size + 1 - trial->warriors[0]->length - trial->warriors[1]->length;
        trial->distances[i] = trial->warriors[i]->length +
                              draw(rand, draw(rand, 2) == 0 ? MIN(free_cells, 4) : free_cells);
        *mars_parcel_at(parcel, trial->task.rounds_at + i) =
            mars_round_word(i, trial->distances[i], i == 0);
    }
}

static void note_cycle(const MarsEvent *event, gpointer data)
{
    *(uint32_t *)data = event->cycle;
}

static gboolean duel_agrees(const Trial *trial, const MarsParcel *parcel)
{
    const MarsRules *rules = &trial->rules;
    const gsize pspace_size = (gsize)2 * rules->pspace_size;
    g_autofree MarsInstruction *core = g_new(MarsInstruction, rules->core_size);
    g_autofree uint32_t *pspace = g_new(uint32_t, pspace_size);
    mars_battle_clear_pspace(rules, 2, pspace);
    gboolean agrees = TRUE;
    for (guint i = 0; i < ROUNDS; i++) {
        uint32_t positions[2] = {0};
        positions[1 - i] = trial->distances[i];
        const MarsReferenceRound round = {
            (const MarsWarrior *const *)trial->warriors, positions, 2, i, pspace, NULL};
        uint32_t cycles = 0;
        const uint64_t alive = mars_reference_play(rules, &round, note_cycle, &cycles, core);
        agrees &= *mars_parcel_at(parcel, trial->task.rounds_at + i) ==
                  (cycles << MARS_ROUND_CYCLES | alive);
    }
    uint32_t digest = 0;
    for (uint32_t i = 0; i < rules->core_size; i++) {
        digest =
            mars_digest_cell(digest, core[i].a, core[i].b, mars_lane_cell_encode(&core[i]).control);
    }
    return agrees && digest == *mars_parcel_at(parcel, trial->task.report_at) &&
           (trial->task.pspace_at == 0 ||
            memcmp(pspace, mars_parcel_at(parcel, trial->task.pspace_at),
                   pspace_size * sizeof *pspace) == 0);
}

static gboolean census_agrees(const Trial *trial, const MarsParcel *parcel)
{
    MarsCensus census;
    const uint32_t cycles = mars_census_take(&trial->rules, trial->programs[0], &census);
    return cycles == *mars_parcel_at(parcel, trial->task.rounds_at) >> MARS_ROUND_CYCLES &&
           memcmp(&census, mars_parcel_at(parcel, trial->task.report_at), sizeof census) == 0;
}

static gboolean drain(MarsDevice *device, GError **error)
{
    g_autoptr(GPtrArray) played = g_ptr_array_new();
    while (mars_device_is_busy(device)) {
        if (!mars_device_launch(device, error) || !mars_device_await(device, NULL, played, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean mars_device_prove(MarsDevice *device, guint trials, GError **error)
{
    const MarsPacking *packing = &mars_device_layout(device)->packing;
    g_autoptr(GRand) rand = g_rand_new_with_seed(packing->rules.core_size);
    g_autoptr(MarsParcel) parcel = mars_parcel_new(packing);
    g_autofree Trial *list = g_new(Trial, trials);
    guint count = 0;
    for (; count < trials && mars_parcel_size(parcel) < mars_device_largest_parcel(device) / 2;
         count++) {
        begin_trial(&list[count], count, rand, parcel);
    }
    mars_device_send(device, parcel);
    gboolean is_proved = drain(device, error);
    for (guint i = 0; i < count; i++) {
        if (is_proved && !(packing->is_alone ? census_agrees : duel_agrees)(&list[i], parcel)) {
            is_proved = mars_fail(error, MARS_ERROR_DEVICE,
                                  "it gave a wrong result in trial %u of its self-test", i);
        }
        for (guint seat = 0; seat < 2; seat++) {
            mars_program_free(list[i].programs[seat]);
            mars_warrior_unref(list[i].warriors[seat]);
        }
    }
    return is_proved;
}

gboolean mars_device_play(MarsDevice *device, MarsRound *rounds, gsize count, GError **error)
{
    const MarsPacking *packing = &mars_device_layout(device)->packing;
    g_autoptr(GPtrArray) parcels = g_ptr_array_new_with_free_func((GDestroyNotify)mars_parcel_free);
    /* Until the results are in, a round's cycles say where it lies in its parcel. */
    for (gsize first = 0; first < count; first += PARCEL_ROUNDS) {
        MarsParcel *parcel = mars_parcel_new(packing);
        g_ptr_array_add(parcels, parcel);
        const MarsRound *end = rounds + MIN(first + PARCEL_ROUNDS, count);
        for (MarsRound *round = rounds + first; round < end;) {
            const MarsProgram *pair[] = {round->first, round->second};
            MarsTask task = {.rounds = 1, .max_cycles = packing->rules.max_cycles};
            while (round + task.rounds < end && round[task.rounds].first == pair[0] &&
                   round[task.rounds].second == pair[1]) {
                task.rounds++;
            }
            const gboolean fits = mars_parcel_add(parcel, pair, FALSE, &task);
            for (uint32_t i = 0; i < task.rounds; i++, round++) {
                round->cycles = fits ? task.rounds_at + i : 0;
                *mars_parcel_at(parcel, round->cycles) = mars_round_word(0, round->distance, TRUE);
            }
        }
        if (parcel->tasks->len > 0) {
            mars_device_send(device, parcel);
        }
    }
    if (!drain(device, error)) {
        return FALSE;
    }
    for (gsize i = 0; i < count; i++) {
        if (rounds[i].cycles != 0) {
            const uint32_t result =
                *mars_parcel_at(parcels->pdata[i / PARCEL_ROUNDS], rounds[i].cycles);
            rounds[i].outcome = (MarsOutcome)((result & MARS_ROUND_ENDING) - 1);
            rounds[i].cycles = result >> MARS_ROUND_CYCLES;
        }
    }
    return TRUE;
}
