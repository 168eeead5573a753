#include "tests/support/traits.h"

#include <stddef.h>

enum { PLACES = 7, SECTORS = 10, TARGET_LENGTH = 18 };

Subject *subject_of(const MarsRules *rules, MarsWarrior *warrior)
{
    Subject *subject = g_new(Subject, 1);
    *subject = (Subject){*rules, warrior, conduct_watch(rules, warrior, NULL, 0)};
    return subject;
}

void subject_free(Subject *subject)
{
    mars_warrior_unref(subject->warrior);
    conduct_free(subject->alone);
    g_free(subject);
}

MarsWarrior *target_new(const MarsRules *rules)
{
    MarsInstruction code[TARGET_LENGTH];
    const uint32_t length = MIN(rules->max_length, TARGET_LENGTH);
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t onward = i + 1 < length ? 1 : rules->core_size - i;
        code[i] = (MarsInstruction){MARS_JMP, MARS_MOD_B, MARS_DIRECT, MARS_DIRECT, onward, i + 2};
    }
    return mars_warrior_new(code, length, 0);
}

typedef gboolean (*Verdict)(const Subject *subject, const Conduct *round, uint32_t position);

/* Whether `verdict` holds against `rival` in most of some places spread over the core. */
static gboolean mostly_against(const Subject *subject, const MarsWarrior *rival, Verdict verdict)
{
    const MarsRules *rules = &subject->rules;
    guint held = 0;
    for (guint i = 0; i < PLACES && held <= PLACES / 2; i++) {
        const uint32_t position = rules->min_distance + mars_rules_positions(rules) * i / PLACES;
        g_autoptr(Conduct) round = conduct_watch(rules, subject->warrior, rival, position);
        held += verdict(subject, round, position) ? 1 : 0;
    }
    return held > PLACES / 2;
}

static gboolean mostly(const Subject *subject, Verdict verdict)
{
    g_autoptr(MarsWarrior) target = target_new(&subject->rules);
    return mostly_against(subject, target, verdict);
}

static gboolean won(const Subject *subject G_GNUC_UNUSED, const Conduct *round,
                    uint32_t position G_GNUC_UNUSED)
{
    return round->survived && !round->rival_survived;
}

gboolean kills(const Subject *subject)
{
    return mostly(subject, won);
}

gboolean gates(const Subject *subject)
{
    const MarsInstruction move = {MARS_MOV, MARS_MOD_I, MARS_DIRECT, MARS_DIRECT, 0, 1};
    g_autoptr(MarsWarrior) imp = mars_warrior_new(&move, 1, 0);
    return mostly_against(subject, imp, won);
}

static gboolean slowed(const Subject *subject G_GNUC_UNUSED, const Conduct *round,
                       uint32_t position G_GNUC_UNUSED)
{
    return round->rival_most_processes > TARGET_LENGTH;
}

gboolean stuns(const Subject *subject)
{
    return mostly(subject, slowed);
}

static uint32_t first_copy_into_target(const Conduct *conduct, uint32_t position)
{
    uint32_t first = UINT32_MAX;
    for (uint32_t i = position; i < position + TARGET_LENGTH; i++) {
        first = conduct->cells[i].copied != 0 ? MIN(first, conduct->cells[i].copied) : first;
    }
    return first;
}

/* A blind attack reaches a place at the same time whether or not anything is there. */
static gboolean attacked_on_sight(const Subject *subject, const Conduct *round, uint32_t position)
{
    for (uint32_t i = position; i < position + TARGET_LENGTH; i++) {
        const uint32_t blind = subject->alone->cells[i].stunned;
        if (round->cells[i].stunned != 0 && (blind == 0 || round->cells[i].stunned < blind)) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean scans(const Subject *subject)
{
    return mostly(subject, attacked_on_sight);
}

/* The cells side by side that are stunned within a moment of the first hit on the target. */
static gboolean carpeted(const Subject *subject G_GNUC_UNUSED, const Conduct *round,
                         uint32_t position)
{
    enum { MOMENT = 40, WIDTH = 5 };
    const uint32_t hit = first_copy_into_target(round, position);
    guint run = 0;
    for (uint32_t i = position - TARGET_LENGTH; i < position + 2 * TARGET_LENGTH; i++) {
        const uint32_t stunned = round->cells[i % round->rules.core_size].stunned;
        run = stunned != 0 && ABS((int64_t)stunned - hit) < MOMENT ? run + 1 : 0;
        if (run == WIDTH) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean carpets(const Subject *subject)
{
    return mostly(subject, carpeted);
}

static gboolean hit_elsewhere_too(const Subject *subject G_GNUC_UNUSED, const Conduct *round,
                                  uint32_t position)
{
    const uint32_t hit = first_copy_into_target(round, position);
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < round->rules.core_size; i++) {
        if (round->cells[i].copied != 0 && ABS((int64_t)round->cells[i].copied - hit) <= 2) {
            lowest = MIN(lowest, i);
            highest = i;
        }
    }
    return highest > lowest && highest - lowest > 3;
}

gboolean strikes_two_places(const Subject *subject)
{
    return mostly(subject, hit_elsewhere_too);
}

static gboolean captured(const Subject *subject, const Conduct *round,
                         uint32_t position G_GNUC_UNUSED)
{
    for (uint32_t i = 0; i < subject->warrior->length; i++) {
        if (round->cells[i].rival_ran != 0 && round->cells[i].ran == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean captures(const Subject *subject)
{
    return mostly(subject, captured);
}

/* Early on, it has dropped lone bombs over half of the core or more. */
gboolean bombs(const Subject *subject)
{
    const uint32_t size = subject->rules.core_size;
    const CellHistory *cells = subject->alone->cells;
    uint32_t sectors = 0;
    for (uint32_t i = 2; i + 2 < size; i++) {
        const uint32_t cycle = cells[i].copied;
        const gboolean lone = (cells[i - 2].copied == 0 || cells[i - 2].copied > size / 4) &&
                              (cells[i + 2].copied == 0 || cells[i + 2].copied > size / 4);
        const gboolean entered = cells[i].ran != 0 && cells[i].ran <= size / 4;
        if (cycle != 0 && cycle <= size / 4 && lone && !entered) {
            sectors |= 1U << (i * SECTORS / size);
        }
    }
    return __builtin_popcount(sectors) >= SECTORS / 2;
}

static gboolean covers_core(const Subject *subject, size_t field)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < subject->rules.core_size; i++) {
        count += G_STRUCT_MEMBER(uint32_t, &subject->alone->cells[i], field) != 0 ? 1 : 0;
    }
    return count >= subject->rules.core_size / 2;
}

gboolean overwrites(const Subject *subject)
{
    return covers_core(subject, offsetof(CellHistory, copied));
}

gboolean clears(const Subject *subject)
{
    return covers_core(subject, offsetof(CellHistory, killed));
}

gboolean clears_twice(const Subject *subject)
{
    return covers_core(subject, offsetof(CellHistory, killed_stunned));
}

/* It runs SPLs of its own making in more places than any boot could account for. */
gboolean replicates(const Subject *subject)
{
    guint copies = 0;
    for (uint32_t i = 0; i < subject->rules.core_size; i++) {
        const CellHistory *cell = &subject->alone->cells[i];
        copies += cell->ran_split && cell->stunned != 0 ? 1 : 0;
    }
    return copies > 3;
}

guint imp_cells(const Subject *subject, uint32_t points)
{
    guint count = 0;
    for (uint32_t i = 0; i < subject->rules.core_size; i++) {
        const uint32_t step = subject->alone->cells[i].imp_step;
        count += step * points % subject->rules.core_size == 1 ? 1 : 0;
    }
    return count;
}

gboolean launches_imps(const Subject *subject)
{
    guint most = 0;
    for (uint32_t points = 3; points < 20; points += 2) {
        most = MAX(most, imp_cells(subject, points));
    }
    return most >= MIN(subject->rules.core_size / 4, 60);
}
