/* Decides, on as few bouts as will do, whether a child should replace its parent.
 *
 * Both play the same panel of bouts, so luck of position cancels out. The child must end above a
 * bar that is set before it plays, and drops out as soon as that looks unlikely. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The parent's results. */
typedef struct {
    const uint8_t *marks;
    uint32_t size;
    double mean;
    double sampled; /* the share of all possible bouts that the panel holds */
} EvoPanel;

/* The child plays the panel from `first` on, and wraps round. */
typedef struct {
    double bar; /* in marks a bout, against the parent */
    uint32_t first;
    const uint8_t *marks; /* in the order played */
    uint32_t played;
} EvoRace;

typedef enum {
    EVO_RACE_ON,
    EVO_RACE_LOST,
    EVO_RACE_WON,
    EVO_RACE_NEUTRAL, /* the child did just as its parent did, in enough bouts to stop */
} EvoVerdict;

/* How many bouts a child that has played `played` should play before its next review. */
uint32_t evo_race_stage(uint32_t played, uint32_t panel_size);

/* For a winner, `lead` receives its lead in marks a bout, less what luck may have given it. */
EvoVerdict evo_race_review(const EvoRace *race, const EvoPanel *panel, double *lead);
