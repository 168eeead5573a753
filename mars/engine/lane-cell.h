/* A cell as the lanes hold it: decoded in advance, so that executing it takes no branch. */
#pragma once

#include <stdint.h>

#include "mars/instruction.h"

typedef struct {
    uint32_t fields; /* A in the low half, B in the high */
    uint32_t control;
} MarsLaneCell;

/* The bits of `control`. What concerns A lies in the low half, and the same for B 16 bits higher:
 *
 *     31  30  29 ... 22  21 20 19  18 17 16     15  14  13 ... 8  7 ... 3  2 1 0
 *     W   T   flags      modifier  B mode       W   T   flags     opcode   A mode
 *
 * Every instruction does the same with two values, `left` and `right`. It stores left + right in
 * the W fields of its target, and it branches if its B operand equals `right` in all of the T
 * fields. The flags bend that into each opcode. */
typedef enum {
    MARS_LANE_OPCODE = 3,
    MARS_LANE_READS_A = 8, /* right is the A operand, and otherwise 0 */
    MARS_LANE_CROSSES,     /* ... with its fields exchanged */
    MARS_LANE_READS_B,     /* left is the B operand, and otherwise 0 */
    MARS_LANE_COUNTS_DOWN, /* right is 1, and left is the target as it now stands */
    MARS_LANE_SUBTRACTS,   /* left - right */
    MARS_LANE_UNUSUAL,     /* it compares or multiplies, or needs the cells of both operands */
    MARS_LANE_TESTS,       /* T */
    MARS_LANE_WRITES,      /* W */
    MARS_LANE_B_HALF,
    MARS_LANE_MODIFIER = 19,
    MARS_LANE_COPIES_WHOLE = 22, /* the target also takes the A operand's control */
    MARS_LANE_TESTS_WHOLE,       /* the operands' controls must be equal too */
    MARS_LANE_TESTS_LESS,        /* right must be less, not equal */
    MARS_LANE_INVERTS,           /* branch if the test fails; with no T fields, never */
    MARS_LANE_SKIPS,             /* the branch skips an instruction, and otherwise goes to A */
    MARS_LANE_MULTIPLIES,        /* MUL, DIV or MOD: worked out lane by lane */
    MARS_LANE_GROWTH,            /* two bits, with a sign: the change in the number of processes */
} MarsLaneBit;

MarsLaneCell mars_lane_cell_encode(const MarsInstruction *instruction);

static inline MarsInstruction mars_lane_cell_decode(MarsLaneCell cell)
{
    return (MarsInstruction){
        .opcode = cell.control >> MARS_LANE_OPCODE & 31,
        .modifier = cell.control >> MARS_LANE_MODIFIER & 7,
        .a_mode = cell.control & 7,
        .b_mode = cell.control >> MARS_LANE_B_HALF & 7,
        .a = cell.fields & UINT16_MAX,
        .b = cell.fields >> MARS_LANE_B_HALF,
    };
}

/* Replaces the W halves of `fields` with left times, over or modulo right. Returns FALSE after a
 * zero divisor. */
gboolean mars_lane_cell_multiply(uint32_t control, uint32_t left, uint32_t right,
                                 uint32_t core_size, uint32_t *fields);
