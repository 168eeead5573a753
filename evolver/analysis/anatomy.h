/* Tells a warrior's quickscan and its boot from the rest of it, by watching it run: alone, and with
 * an enemy at each place that it scans. */
#pragma once

#include "mars/rules.h"

typedef enum {
    EVO_PART_QUICKSCAN = 1, /* the scans, the decoder, its table and the attack */
    EVO_PART_BODY = 2,      /* all that runs or is used afterwards, with any boot */
} EvoPart;

typedef struct {
    gboolean has_quickscan;
    uint32_t entry;      /* the body's first instruction */
    gboolean moves_away; /* soon nothing runs where it was loaded */
    uint8_t parts[];     /* EvoPart bits for each address, with the warrior at 0 */
} EvoAnatomy;

EvoAnatomy *evo_anatomy_new(const MarsRules *rules, const MarsWarrior *warrior);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoAnatomy, g_free)

/* A plain boot: it copies one block of code away, and starts one process in the copy. */
typedef struct {
    gboolean cells[MARS_MAX_LENGTH]; /* for each of the warrior's: whether it is part of the boot */
    uint32_t from;                   /* the block that it copies */
    uint32_t to;
    uint32_t entry; /* the cell of that block whose copy runs first */
} EvoBoot;

/* FALSE if the warrior has no such boot. */
gboolean evo_boot_find(const MarsRules *rules, const MarsWarrior *warrior,
                       const EvoAnatomy *anatomy, EvoBoot *boot);
