/* Evaluates an expression whose names have all been replaced, but for the registers. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/rules.h"

/* The one-letter variables, A to Z in either case. */
typedef struct {
    int64_t values[26];
} Registers;

typedef enum {
    GROUPING_PMARS_092 = MARS_PMARS_092, /* faulty: 10-2*3-1 is 5 */
    GROUPING_PMARS_094 = MARS_PMARS_094, /* right, but for some chains of comparisons */
    GROUPING_USUAL,                      /* as in C; only used to tell when the fault matters */
} Grouping;

typedef struct {
    int64_t value;
    const char *fault; /* the cause and the remedy, or NULL if there is a value */
    gboolean overflowed;
} Evaluation;

/* Recurses once a byte at worst, so the caller bounds the length of `text`. */
Evaluation mars_evaluate_text(const char *text, Grouping grouping, Registers *registers);
