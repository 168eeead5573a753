/* Decides, on as few bouts as will do, whether a child should replace its parent.
 *
 * Both play the same panel of bouts, so luck of position cancels out. The child must end above a
 * bar that is set before it plays, and drops out as soon as that looks unlikely. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    double bar;     /* in marks a bout, against the parent */
    uint32_t first; /* the bout of the panel that the child starts at */
    uint32_t played;
    uint64_t review;  /* the count of bouts at the next verdict */
    int64_t sum;      /* of the child's mark less the parent's */
    uint64_t squares; /* of the same */
} EvoRace;

typedef enum {
    EVO_RACE_ON,
    EVO_RACE_LOST,
    EVO_RACE_WON,
    EVO_RACE_NEUTRAL, /* the child did just as its parent did, in enough bouts to stop */
} EvoVerdict;

typedef struct {
    uint32_t size;  /* bouts in the panel */
    double sampled; /* the share of all possible bouts that it holds */
} EvoPanel;

EvoRace evo_race_new(const EvoPanel *panel, uint32_t first, double bar);

/* Records the next `count` bouts, which go no further than the review. */
void evo_race_record(EvoRace *race, const uint8_t *child, const uint8_t *parent, uint32_t count);

/* Gives EVO_RACE_ON until a review, and then sets the next one. */
EvoVerdict evo_race_review(EvoRace *race, const EvoPanel *panel);

/* The child's lead in marks a bout, less what luck on this panel may have given it. */
double evo_race_lead(const EvoRace *race, const EvoPanel *panel);
