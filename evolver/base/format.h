/* Figures as text for people. */
#pragma once

#include "evolver/base/tally.h"

/* Returned by value, so a call can stand among printf's arguments: evo_format_score(&gain).text. */
typedef struct {
    char text[64];
} EvoFormatted;

G_GNUC_PRINTF(1, 2) EvoFormatted evo_format(const char *format, ...);

EvoFormatted evo_format_score(const EvoScore *score); /* "151.20", or "151.20 +/- 1.31" */
EvoFormatted evo_format_duration(double seconds);     /* "1h02m" */
EvoFormatted evo_format_amount(double amount);        /* "1.25k" or "3M" */
EvoFormatted evo_format_count(double count);          /* the same, but "1250" below 10,000 */

/* As g_strdup_printf and then mars_printable, for a line that holds a user's text. */
G_GNUC_PRINTF(1, 2) char *evo_printable(const char *format, ...);
