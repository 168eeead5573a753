/* Finds a warrior's own boot, by watching it run. Only the plain kind is recognised: it copies one
 * block of code away, and starts one process in the copy. */
#pragma once

#include "evolver/analysis/anatomy.h"

typedef struct {
    gboolean *cells; /* for each of the warrior's: whether it is part of the boot */
    uint32_t from;   /* the block that it copies */
    uint32_t to;
    uint32_t entry; /* the cell of that block whose copy runs first */
} EvoBoot;

/* NULL if the warrior has no such boot. */
EvoBoot *evo_boot_find(const MarsRules *rules, const MarsWarrior *warrior,
                       const EvoAnatomy *anatomy);
void evo_boot_free(EvoBoot *boot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoBoot, evo_boot_free)
