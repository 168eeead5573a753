/* MUL, DIV and MOD on one field, for both the scalar loop and the lanes. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/instruction.h"

/* A zero divisor leaves `value` alone and returns FALSE. */
static inline gboolean mars_multiply(MarsOpcode opcode, uint32_t *value, uint32_t by,
                                     uint32_t core_size)
{
    if (opcode == MARS_MUL) {
        *value = (uint32_t)((uint64_t)*value * by % core_size);
    } else if (by == 0) {
        return FALSE;
    } else {
        *value = opcode == MARS_DIV ? *value / by : *value % by;
    }
    return TRUE;
}
