/* Tells a warrior's quickscan from the rest of it, by watching it run: alone, and with an enemy at
 * each place that it scans. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/rules.h"
#include "mars/warrior.h"

typedef enum {
    EVO_PART_QUICKSCAN = 1, /* the scans, the decoder, its table and the attack */
    EVO_PART_BODY = 2,      /* all that runs or is used afterwards, with any boot */
} EvoPart;

typedef struct {
    uint8_t *parts; /* EvoPart bits for each address, with the warrior at 0 */
    gboolean has_quickscan;
    uint32_t entry;      /* the body's first instruction */
    gboolean moves_away; /* soon nothing runs where it was loaded */
} EvoAnatomy;

EvoAnatomy *evo_anatomy_new(const MarsRules *rules, const MarsWarrior *warrior);
void evo_anatomy_free(EvoAnatomy *anatomy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoAnatomy, evo_anatomy_free)
