/* Questions about instructions and their fields. */
#pragma once

#include <string.h>

#include "mars/warrior.h"

/* Whether two instructions differ in no more than their numbers. */
static inline gboolean evo_same_form(const MarsInstruction *a, const MarsInstruction *b)
{
    return memcmp(a, b, offsetof(MarsInstruction, a)) == 0;
}

static inline gboolean evo_same_cell(const MarsInstruction *a, const MarsInstruction *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static inline gboolean evo_is_empty(const MarsInstruction *cell)
{
    return evo_same_cell(cell, &MARS_EMPTY_CELL);
}

/* Whether it compares two cells, and may skip the next instruction. */
static inline gboolean evo_opcode_skips(MarsOpcode opcode)
{
    return opcode == MARS_CMP || opcode == MARS_SEQ || opcode == MARS_SNE || opcode == MARS_SLT;
}

/* Whether it may send its process to its A operand. */
static inline gboolean evo_opcode_jumps(MarsOpcode opcode)
{
    return opcode == MARS_JMP || opcode == MARS_JMZ || opcode == MARS_JMN || opcode == MARS_DJN;
}

/* Whether a process may go on to the next cell. */
static inline gboolean evo_opcode_runs_on(MarsOpcode opcode)
{
    return opcode != MARS_JMP && opcode != MARS_DAT;
}

/* The fields of a warrior are numbered 2 * cell for A, and 2 * cell + 1 for B. */
static inline uint32_t evo_field_value(const MarsWarrior *warrior, uint32_t field)
{
    return field % 2 == 0 ? warrior->code[field / 2].a : warrior->code[field / 2].b;
}

/* Any number as the field that a listing shows: negative above half the core. */
static inline int32_t evo_signed_field(int64_t value, uint32_t core_size)
{
    return mars_field_signed(mars_field_wrap(value, core_size), core_size);
}

/* The shorter way round the core from one address to another. */
static inline uint32_t evo_distance(uint32_t from, uint32_t to, uint32_t core_size)
{
    const uint32_t gap = from > to ? from - to : to - from;
    return MIN(gap, core_size - gap);
}
