/* What a warrior does when it has the core to itself. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/rules.h"
#include "mars/warrior.h"

typedef enum {
    EVO_CELL_EXECUTED = 1,
    EVO_CELL_READ = 2, /* as a pointer or as a value; code that is only booted has just this */
} EvoCellUse;

typedef struct {
    uint8_t *use;       /* EvoCellUse bits for each instruction */
    uint32_t processes; /* the most at once */
    uint32_t written;   /* distinct cells */
} EvoProfile;

/* Watches the first few core lengths of cycles. Code that runs only on meeting an enemy counts as
 * unused. */
EvoProfile *evo_profile_new(const MarsRules *rules, const MarsWarrior *warrior);
void evo_profile_free(EvoProfile *profile);

/* Whether the warrior kills itself before it could do anything. Much cheaper than a profile. */
gboolean evo_is_suicide(const MarsRules *rules, const MarsWarrior *warrior);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoProfile, evo_profile_free)
