/* The rows of a task: consecutive cells that a case loads, or expects at the end. A row may be made
 * from the case's random list. docs/tasks.md has the notation. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/rules.h"

typedef struct {
    uint32_t address;
    gboolean is_expected;
    gboolean uses_list;
    guint lists;   /* of its items, those that may be as long as the list; any other is one cell */
    GArray *items; /* of a private type */
} EvoRow;

typedef struct {
    MarsInstruction instruction;
    gboolean is_number; /* written as one, so that only its B field is checked */
} EvoRowCell;

/* Reads what follows the "=" of a row into its items. The row is to be cleared, even on failure. */
gboolean evo_row_parse(EvoRow *row, const char *text, const MarsRules *rules, GError **error);
void evo_row_clear(gpointer row);

/* Appends its EvoRowCell for this `list`, which holds fields as uint32_t. */
void evo_row_expand(const EvoRow *row, const GArray *list, uint32_t core_size, GArray *cells);
