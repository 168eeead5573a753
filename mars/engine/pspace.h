/* The memory that warriors keep from round to round. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/rules.h"

typedef struct {
    gboolean present;
    int64_t number;
} MarsPin;

/* One warrior's view. */
typedef struct {
    uint32_t *cells; /* shared by warriors with the same PIN; cells[0] is unused */
    uint32_t size;
    uint32_t last_result; /* cell 0, which is never shared */
} MarsPspace;

/* The first warrior with this one's PIN. As in pMARS, one without a PIN joins an earlier PIN 0. */
guint mars_pspace_owner(const MarsPin *pins, guint warrior);

/* `storage` has pspace_size cells for each warrior, and the first of them holds its last result.
 * Attaching gives each warrior its view of it, and assigning clears it first. */
void mars_pspace_attach(const MarsRules *rules, const MarsPin *pins, guint count, uint32_t *storage,
                        MarsPspace *pspaces);
void mars_pspace_assign(const MarsRules *rules, const MarsPin *pins, guint count, uint32_t *storage,
                        MarsPspace *pspaces);

static inline uint32_t *mars_pspace_cell(MarsPspace *pspace, uint32_t index)
{
    const uint32_t wrapped = index % pspace->size;
    return wrapped == 0 ? &pspace->last_result : &pspace->cells[wrapped];
}
