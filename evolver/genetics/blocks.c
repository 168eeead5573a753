#include "evolver/genetics/blocks.h"

#include "evolver/analysis/profile.h"
#include "evolver/analysis/replay.h"
#include "evolver/genetics/splice.h"

/* Whether a process that runs the cell before may come to this one without a jump. */
static gboolean is_fallen_into(const MarsWarrior *warrior, const uint8_t *use, uint32_t cell)
{
    const MarsOpcode before = warrior->code[cell - 1].opcode;
    return ((use[cell - 1] & EVO_CELL_EXECUTED) != 0 && before != MARS_JMP && before != MARS_DAT) ||
           (cell > 1 && (use[cell - 2] & EVO_CELL_EXECUTED) != 0 &&
            evo_opcode_skips(warrior->code[cell - 2].opcode));
}

uint32_t *evo_blocks_new(const MarsRules *rules, const MarsWarrior *warrior)
{
    g_autoptr(EvoProfile) profile = evo_profile_new(rules, warrior);
    const uint8_t *use = profile->use;
    uint32_t *blocks = g_new0(uint32_t, warrior->length);
    for (uint32_t i = 1; i < warrior->length; i++) {
        const gboolean same_data = (use[i] & EVO_CELL_EXECUTED) == 0 && use[i] == use[i - 1];
        blocks[i] = blocks[i - 1] + (same_data || is_fallen_into(warrior, use, i) ? 0 : 1);
    }
    return blocks;
}

gboolean *evo_blocks_needed(const MarsRules *rules, const MarsWarrior *warrior,
                            const uint32_t *blocks, uint32_t cell)
{
    gboolean *needed = g_new0(gboolean, warrior->length);
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_val(waiting, blocks[cell]);
    for (guint next = 0; next < waiting->len; next++) {
        const uint32_t block = g_array_index(waiting, uint32_t, next);
        for (uint32_t i = 0; i < warrior->length; i++) {
            if (blocks[i] != block || needed[i]) {
                continue;
            }
            needed[i] = TRUE;
            for (guint field = 0; field < 2; field++) {
                int32_t target = 0;
                if (evo_field_target(warrior, i, field, rules->core_size, &target) && target >= 0 &&
                    target < (int32_t)warrior->length && blocks[target] != block) {
                    g_array_append_val(waiting, blocks[target]);
                }
            }
        }
    }
    return needed;
}
