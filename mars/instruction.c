#include "mars/instruction.h"

static const struct {
    const char *name;
    gboolean in_88;
} opcodes[] = {
#define MARS_OPCODE(name, in_88) {#name, in_88},
#include "mars/opcodes.def"
#undef MARS_OPCODE
};

const char *mars_opcode_name(MarsOpcode opcode)
{
    g_assert(opcode < MARS_OPCODE_COUNT);
    return opcodes[opcode].name;
}

const char *mars_modifier_name(MarsModifier modifier)
{
    static const char *const names[] = {"A", "B", "AB", "BA", "F", "X", "I"};
    g_assert(modifier < MARS_MODIFIER_COUNT);
    return names[modifier];
}

MarsModifier mars_default_modifier(MarsOpcode opcode, MarsMode a_mode, MarsMode b_mode)
{
    MarsModifier otherwise = MARS_MOD_F;
    switch (opcode) {
    case MARS_DAT:
    case MARS_NOP:
        return MARS_MOD_F;
    case MARS_JMP:
    case MARS_JMZ:
    case MARS_JMN:
    case MARS_DJN:
    case MARS_SPL:
        return MARS_MOD_B;
    case MARS_SLT:
    case MARS_LDP:
    case MARS_STP:
        otherwise = MARS_MOD_B;
        break;
    case MARS_MOV:
    case MARS_CMP:
    case MARS_SEQ:
    case MARS_SNE:
        otherwise = MARS_MOD_I;
        break;
    default:
        break;
    }
    if (a_mode == MARS_IMMEDIATE) {
        return MARS_MOD_AB;
    }
    return b_mode == MARS_IMMEDIATE ? MARS_MOD_B : otherwise;
}

static gboolean is_88_data_mode(MarsMode mode)
{
    return mode == MARS_IMMEDIATE || mode == MARS_B_DECREMENT;
}

gboolean mars_instruction_is_88(const MarsInstruction *instruction)
{
    const MarsOpcode opcode = instruction->opcode;
    const MarsMode a_mode = instruction->a_mode;
    const MarsMode b_mode = instruction->b_mode;
    if (!opcodes[opcode].in_88 || a_mode > MARS_B_DECREMENT || b_mode > MARS_B_DECREMENT ||
        instruction->modifier != mars_default_modifier(opcode, a_mode, b_mode)) {
        return FALSE;
    }
    switch (opcode) {
    case MARS_DAT:
        return is_88_data_mode(a_mode) && is_88_data_mode(b_mode);
    case MARS_MOV:
    case MARS_ADD:
    case MARS_SUB:
    case MARS_CMP:
        return b_mode != MARS_IMMEDIATE;
    case MARS_SLT:
        return TRUE;
    default:
        return a_mode != MARS_IMMEDIATE;
    }
}

uint32_t mars_field_wrap(int64_t value, uint32_t core_size)
{
    const int64_t remainder = value % core_size;
    return (uint32_t)(remainder < 0 ? remainder + core_size : remainder);
}

int32_t mars_field_signed(uint32_t field, uint32_t core_size)
{
    return field > core_size / 2 ? (int32_t)field - (int32_t)core_size : (int32_t)field;
}
