/* What a warrior does in one round of the reference simulator, summed up cell by cell. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/rules.h"
#include "mars/warrior.h"

/* The cycle in which each thing first happened to a cell, or 0 if it never did. */
typedef struct {
    uint32_t stunned;        /* the warrior turned it into a SPL */
    uint32_t killed;         /* the warrior copied a DAT to it */
    uint32_t killed_stunned; /* the same, some time after stunning it */
    uint32_t copied;         /* the warrior copied anything to it */
    uint32_t ran;            /* the warrior ran it */
    uint32_t rival_ran;
    gboolean ran_split;
    uint32_t imp_step; /* if the warrior ran it as a MOV that copies itself, how far; else 0 */
} CellHistory;

typedef struct {
    MarsRules rules;
    CellHistory *cells;
    uint32_t processes; /* in the warrior's last turn */
    uint32_t rival_most_processes;
    gboolean survived;
    gboolean rival_survived;
} Conduct;

/* `warrior` loads at 0, and `rival`, unless NULL, at `position`. */
Conduct *conduct_watch(const MarsRules *rules, const MarsWarrior *warrior, const MarsWarrior *rival,
                       uint32_t position);
void conduct_free(Conduct *conduct);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Conduct, conduct_free)
