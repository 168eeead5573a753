/* What each opcode does, in the flags of lane-cell.h, which is included first. */
#pragma once

#include <stdint.h>

#include "mars/instruction.h"

#define FLAG(name) (UINT32_C(1) << MARS_LANE_##name)
#define GOES_ON FLAG(INVERTS)
#define CALCULATES (FLAG(READS_A) | FLAG(READS_B) | FLAG(WRITES) | GOES_ON)
#define COMPARES (FLAG(READS_A) | FLAG(TESTS) | FLAG(SKIPS))

/* Before the modifier has chosen the fields, and has kept or dropped the WHOLE flags. */
static const uint32_t opcode_flags[MARS_OPCODE_COUNT] = {
    [MARS_DAT] = 3 * FLAG(GROWTH),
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
    [MARS_SPL] = FLAG(GROWTH) | GOES_ON,
    [MARS_NOP] = GOES_ON,
    /* Only flag-step.h does more with these. A round with an LDP never enters a vector's lane, and
     * without one nothing can see an STP. */
    [MARS_LDP] = FLAG(READS_A) | FLAG(WRITES) | GOES_ON,
    [MARS_STP] = FLAG(READS_A) | FLAG(READS_B) | GOES_ON,
};
