#include "mars/engine/lane-cell.h"

#define FLAG(name) (UINT32_C(1) << MARS_LANE_##name)
#define GOES_ON FLAG(INVERTS)
#define CALCULATES (FLAG(READS_A) | FLAG(READS_B) | FLAG(WRITES) | GOES_ON)
#define COMPARES (FLAG(READS_A) | FLAG(TESTS) | FLAG(SKIPS))

/* Before the modifier has chosen the fields, and has kept or dropped the WHOLE flags. */
static const uint32_t opcode_flags[MARS_OPCODE_COUNT] = {
    [MARS_DAT] = 0,
    [MARS_MOV] = FLAG(READS_A) | FLAG(WRITES) | FLAG(COPIES_WHOLE) | GOES_ON,
    [MARS_ADD] = CALCULATES,
    [MARS_SUB] = CALCULATES | FLAG(SUBTRACTS),
    [MARS_MUL] = CALCULATES | FLAG(MULTIPLIES),
    [MARS_DIV] = CALCULATES | FLAG(MULTIPLIES),
    [MARS_MOD] = CALCULATES | FLAG(MULTIPLIES),
    [MARS_JMP] = 0,
    [MARS_JMZ] = FLAG(TESTS),
    [MARS_JMN] = FLAG(TESTS) | FLAG(INVERTS),
    [MARS_DJN] = FLAG(COUNTS_DOWN) | FLAG(SUBTRACTS) | FLAG(WRITES) | FLAG(TESTS) | FLAG(INVERTS),
    [MARS_CMP] = COMPARES | FLAG(TESTS_WHOLE),
    [MARS_SEQ] = COMPARES | FLAG(TESTS_WHOLE),
    [MARS_SNE] = COMPARES | FLAG(TESTS_WHOLE) | FLAG(INVERTS),
    [MARS_SLT] = COMPARES | FLAG(TESTS_LESS),
    [MARS_SPL] = GOES_ON,
    [MARS_NOP] = GOES_ON,
    /* A round with an LDP never enters a lane, and without one nothing can see an STP. */
    [MARS_LDP] = GOES_ON,
    [MARS_STP] = GOES_ON,
};

MarsLaneCell mars_lane_cell_encode(const MarsInstruction *instruction)
{
    const MarsModifier modifier = instruction->modifier;
    const uint32_t per_field = opcode_flags[instruction->opcode] & (FLAG(WRITES) | FLAG(TESTS));
    uint32_t flags = opcode_flags[instruction->opcode] & ~per_field;
    flags |= per_field != 0 ? FLAG(USES_B) : 0;
    flags |=
        FLAG(GROWTH) * (1 + (instruction->opcode == MARS_SPL) - (instruction->opcode == MARS_DAT));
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
    return (MarsLaneCell){
        .fields = instruction->a | instruction->b << MARS_LANE_B_HALF,
        .control = flags | (uint32_t)instruction->opcode << MARS_LANE_OPCODE |
                   (uint32_t)modifier << MARS_LANE_MODIFIER | instruction->a_mode |
                   (uint32_t)instruction->b_mode << MARS_LANE_B_HALF,
    };
}
