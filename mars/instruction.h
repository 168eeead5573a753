/* One Redcode instruction, as the assembler and the evolver see it. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef enum {
#define MARS_OPCODE(name, in_88) MARS_##name,
#include "mars/opcodes.def"
#undef MARS_OPCODE
    MARS_OPCODE_COUNT
} MarsOpcode;

typedef enum {
    MARS_MOD_A,
    MARS_MOD_B,
    MARS_MOD_AB,
    MARS_MOD_BA,
    MARS_MOD_F,
    MARS_MOD_X,
    MARS_MOD_I,
    MARS_MODIFIER_COUNT
} MarsModifier;

typedef enum {
    MARS_IMMEDIATE,   /* # */
    MARS_DIRECT,      /* $ */
    MARS_B_INDIRECT,  /* @ */
    MARS_B_DECREMENT, /* < */
    MARS_B_INCREMENT, /* > */
    MARS_A_INDIRECT,  /* * */
    MARS_A_DECREMENT, /* { */
    MARS_A_INCREMENT, /* } */
    MARS_MODE_COUNT
} MarsMode;

/* The modes' signs, indexed by MarsMode. */
#define MARS_MODE_SIGNS "#$@<>*{}"

/* Has no padding, so memcmp compares instructions. */
typedef struct {
    uint8_t opcode;   /* MarsOpcode */
    uint8_t modifier; /* MarsModifier */
    uint8_t a_mode;   /* MarsMode */
    uint8_t b_mode;   /* MarsMode */
    uint32_t a;       /* 0 to core size - 1 */
    uint32_t b;
} MarsInstruction;

/* What an empty core holds: DAT.F $0, $0. */
#define MARS_EMPTY_CELL ((MarsInstruction){MARS_DAT, MARS_MOD_F, MARS_DIRECT, MARS_DIRECT, 0, 0})

/* Upper-case names. */
const char *mars_opcode_name(MarsOpcode opcode);
const char *mars_modifier_name(MarsModifier modifier);

/* The modifier that an instruction gets when its source names none. */
MarsModifier mars_default_modifier(MarsOpcode opcode, MarsMode a_mode, MarsMode b_mode);

/* Whether ICWS '88 source can express the instruction, modifier included. */
gboolean mars_instruction_is_88(const MarsInstruction *instruction);

/* Reduces any number to a field, 0 to core_size - 1. */
uint32_t mars_field_wrap(int64_t value, uint32_t core_size);

/* A field as listings show it: negative above half the core. */
int32_t mars_field_signed(uint32_t field, uint32_t core_size);
