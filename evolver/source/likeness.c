#include "evolver/source/likeness.h"

#include <math.h>

#include "evolver/base/profile.h"

static const double NEAR_COPY = 0.85;
static const double VARIANT = 0.7;

/* So many unshared instructions, in two warriors together, can be two different bodies. */
static const double OWN_BODIES = 8;

/* The instructions other than DAT; with a profile, only those that it saw used. */
static MarsWarrior *working_part(const MarsWarrior *warrior, const EvoProfile *profile)
{
    MarsWarrior *part = mars_warrior_new(warrior->code, warrior->length, 0);
    part->length = 0;
    for (uint32_t i = 0; i < warrior->length; i++) {
        if (warrior->code[i].opcode != MARS_DAT && (profile == NULL || profile->use[i] != 0)) {
            part->code[part->length++] = warrior->code[i];
        }
    }
    return part;
}

static gboolean fight_alike(const EvoProfile *a, const EvoProfile *b, const MarsRules *rules)
{
    return MAX(a->processes, b->processes) <= 4 * MIN(a->processes, b->processes) &&
           MAX(a->written, b->written) - MIN(a->written, b->written) <= rules->core_size / 3;
}

gboolean evo_are_variants(const MarsWarrior *a, const MarsWarrior *b, const MarsRules *rules)
{
    g_autoptr(EvoProfile) left_profile = evo_profile_new(rules, a);
    g_autoptr(EvoProfile) right_profile = evo_profile_new(rules, b);
    g_autoptr(MarsWarrior) left = working_part(a, left_profile);
    g_autoptr(MarsWarrior) right = working_part(b, right_profile);
    const double likeness = fmax(evo_likeness(a, b), evo_likeness(left, right));
    const double unshared = (1 - likeness) * (left->length + right->length);
    return likeness >= VARIANT &&
           (unshared < OWN_BODIES || fight_alike(left_profile, right_profile, rules));
}

/* In a very short warrior, one changed instruction is a large share of the code. */
static gboolean differ_in_one_instruction(const MarsWarrior *a, const MarsWarrior *b)
{
    uint32_t different = 0;
    for (uint32_t i = 0; a->length == b->length && i < a->length; i++) {
        different += memcmp(&a->code[i], &b->code[i], sizeof *a->code) != 0;
    }
    return a->length == b->length && a->length > 1 && different <= 1;
}

const MarsWarrior *evo_nearest_seed(const MarsWarrior *warrior, const GPtrArray *seeds,
                                    const MarsRules *rules, double *likeness)
{
    g_autoptr(EvoProfile) profile = evo_profile_new(rules, warrior);
    g_autoptr(MarsWarrior) used = working_part(warrior, profile);
    const MarsWarrior *nearest = NULL;
    *likeness = 0;
    for (guint i = 0; i < seeds->len; i++) {
        const double whole = evo_likeness(warrior, seeds->pdata[i]);
        const double working = evo_likeness(used, seeds->pdata[i]);
        if (MAX(whole, working) > *likeness) {
            *likeness = MAX(whole, working);
            nearest = seeds->pdata[i];
        }
    }
    return nearest != NULL &&
                   (*likeness >= NEAR_COPY || differ_in_one_instruction(warrior, nearest))
               ? nearest
               : NULL;
}

/* Two warriors cannot line up more instructions than they have opcodes in common, and counting
 * those is far cheaper than lining them up. */
static gboolean are_nearly_alike(const MarsWarrior *a, const MarsWarrior *b)
{
    guint unmatched[MARS_OPCODE_COUNT] = {0};
    guint working = 0;
    guint shared = 0;
    for (uint32_t i = 0; i < a->length; i++) {
        unmatched[a->code[i].opcode]++;
        working += a->code[i].opcode != MARS_DAT;
    }
    for (uint32_t i = 0; i < b->length; i++) {
        const MarsOpcode opcode = b->code[i].opcode;
        working += opcode != MARS_DAT;
        if (opcode != MARS_DAT && unmatched[opcode] > 0) {
            unmatched[opcode]--;
            shared++;
        }
    }
    return (working == 0 || 2.0 * shared / working >= NEAR_COPY) && evo_likeness(a, b) >= NEAR_COPY;
}

gboolean evo_is_near_copy(const MarsWarrior *warrior, const GPtrArray *seeds,
                          const MarsRules *rules)
{
    g_autoptr(EvoProfile) profile = evo_profile_new(rules, warrior);
    g_autoptr(MarsWarrior) used = working_part(warrior, profile);
    for (guint i = 0; i < seeds->len; i++) {
        const MarsWarrior *seed = seeds->pdata[i];
        if (are_nearly_alike(warrior, seed) || are_nearly_alike(used, seed) ||
            differ_in_one_instruction(warrior, seed)) {
            return TRUE;
        }
    }
    return FALSE;
}
