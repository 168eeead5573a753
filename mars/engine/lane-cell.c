#include "mars/engine/lane-cell.h"

#include "mars/engine/multiply.h"
#include "mars/engine/opcode-flags.h"

MarsLaneCell mars_lane_cell_encode(const MarsInstruction *instruction)
{
    const gboolean acts_as_b =
        instruction->opcode >= MARS_LDP && instruction->modifier >= MARS_MOD_F;
    const MarsModifier modifier = acts_as_b ? MARS_MOD_B : instruction->modifier;
    const uint32_t per_field = opcode_flags[instruction->opcode] & (FLAG(WRITES) | FLAG(TESTS));
    uint32_t flags = opcode_flags[instruction->opcode] & ~per_field;
    if (modifier != MARS_MOD_B && modifier != MARS_MOD_AB) {
        flags |= per_field;
    }
    if (modifier != MARS_MOD_A && modifier != MARS_MOD_BA) {
        flags |= per_field << MARS_LANE_B_HALF;
    }
    if (modifier == MARS_MOD_AB || modifier == MARS_MOD_BA || modifier == MARS_MOD_X) {
        flags |= FLAG(CROSSES);
    }
    if (modifier != MARS_MOD_I) {
        flags &= ~(FLAG(COPIES_WHOLE) | FLAG(TESTS_WHOLE));
    }
    const gboolean a_is_far = instruction->a_mode > MARS_DIRECT;
    if ((flags & (FLAG(SKIPS) | FLAG(MULTIPLIES))) != 0 ||
        (a_is_far && (flags & (FLAG(READS_A) | FLAG(COPIES_WHOLE))) == FLAG(READS_A))) {
        flags |= FLAG(UNUSUAL);
    }
    return (MarsLaneCell){
        .fields = instruction->a | instruction->b << MARS_LANE_B_HALF,
        .control = flags | (uint32_t)instruction->opcode << MARS_LANE_OPCODE |
                   (uint32_t)instruction->modifier << MARS_LANE_MODIFIER | instruction->a_mode |
                   (uint32_t)instruction->b_mode << MARS_LANE_B_HALF,
    };
}

gboolean mars_lane_cell_multiply(uint32_t control, uint32_t left, uint32_t right,
                                 uint32_t core_size, uint32_t *fields)
{
    const MarsOpcode opcode = mars_lane_cell_decode((MarsLaneCell){0, control}).opcode;
    gboolean survives = TRUE;
    for (guint half = 0; half <= MARS_LANE_B_HALF; half += MARS_LANE_B_HALF) {
        uint32_t value = left >> half & UINT16_MAX;
        if ((control >> half & FLAG(WRITES)) == 0) {
            continue;
        }
        if (mars_multiply(opcode, &value, right >> half & UINT16_MAX, core_size)) {
            *fields = (*fields & ~((uint32_t)UINT16_MAX << half)) | value << half;
        } else {
            survives = FALSE;
        }
    }
    return survives;
}
