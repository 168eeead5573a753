/* A cell as the lanes hold it: decoded in advance, so that executing it takes no branch. */
#pragma once

#include <stdint.h>

#include "mars/engine/scalar.h"
#include "mars/instruction.h"

/* A sum of two fields must fit 16 bits, and a field must be positive as a signed number. */
#define MARS_LANE_MAX_CORE_SIZE 32768

typedef struct {
    uint32_t fields; /* A in the low half, B in the high */
    uint32_t control;
} MarsLaneCell;

/* The bits of `control`. What concerns A lies in the low half, and the same for B 16 bits higher:
 *
 *     15  14  13 ... 8  7 ... 3  2 1 0       31  30  29 ... 22  21 20 19  18 17 16
 *     W   T   flags     opcode   A mode      W   T   flags      modifier  B mode
 *
 * Every instruction does the same thing with two values, `left` and `right`. It stores
 * left + right in the W fields of its target. It branches if its B operand equals `right` in all
 * of the T fields. The flags bend that into each opcode. */
typedef enum {
    MARS_LANE_OPCODE = 3,
    MARS_LANE_READS_A = 8, /* right is the A operand, and otherwise 0 */
    MARS_LANE_CROSSES,     /* ... with its fields exchanged */
    MARS_LANE_READS_B,     /* left is the B operand, and otherwise 0 */
    MARS_LANE_COUNTS_DOWN, /* right is 1, and left is the target as it now stands */
    MARS_LANE_SUBTRACTS,   /* left - right */
    MARS_LANE_MULTIPLIES,  /* MUL, DIV or MOD: worked out lane by lane */
    MARS_LANE_TESTS,       /* T */
    MARS_LANE_WRITES,      /* W */
    MARS_LANE_B_HALF,
    MARS_LANE_MODIFIER = 19,
    MARS_LANE_COPIES_WHOLE = 22, /* the target also takes the A operand's control */
    MARS_LANE_TESTS_WHOLE,       /* the operands' controls must be equal too */
    MARS_LANE_TESTS_LESS,        /* right must be less, not equal */
    MARS_LANE_INVERTS,           /* branch if the test fails; with no T fields, never */
    MARS_LANE_SKIPS,             /* the branch skips an instruction, and otherwise goes to A */
    MARS_LANE_USES_B,            /* it has W or T fields */
    MARS_LANE_GROWTH = 28,       /* two bits: the change in the number of processes, plus 1 */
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

/* Replaces the written halves of `fields` with left times, over or modulo right. Returns FALSE
 * after a zero divisor. Inline, since a call would cost the loop its vector registers. */
static inline __attribute__((always_inline)) gboolean
mars_lane_cell_multiply(uint32_t control, uint32_t left, uint32_t right, uint32_t core_size,
                        uint32_t *fields)
{
    const MarsOpcode opcode = mars_lane_cell_decode((MarsLaneCell){0, control}).opcode;
    gboolean survives = TRUE;
    for (guint half = 0; half <= MARS_LANE_B_HALF; half += MARS_LANE_B_HALF) {
        uint32_t value = left >> half & UINT16_MAX;
        if ((control >> half & 1U << MARS_LANE_WRITES) == 0) {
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
