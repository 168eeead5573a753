/* Rearranges instructions so that each reference still points at the cell that it meant. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/warrior.h"

typedef struct {
    gboolean guest; /* from the guest, not from the host */
    uint32_t index;
} EvoPick;

/* Whether field 0 (A) or 1 (B) of a cell refers to a place in or just beside the warrior. If so,
 * `target` is that place, counted from the first instruction. */
gboolean evo_field_target(const MarsWarrior *warrior, uint32_t cell, guint field,
                          uint32_t core_size, int32_t *target);

/* Replaces the host's code by the picked cells, at least one of them its own. A reference to a
 * dropped cell moves on to the next one kept. The guest may be the host itself, to duplicate
 * cells, or NULL when no pick is a guest's. */
void evo_splice(MarsWarrior *host, const MarsWarrior *guest, const EvoPick *picks, uint32_t count,
                uint32_t core_size);
