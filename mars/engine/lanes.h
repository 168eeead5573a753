/* Plays many duels side by side, one in each lane of a vector. lanes.c keeps the lanes filled, and
 * lanes-loop.h takes their turns. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/engine/engine.h"

#if defined(__x86_64__)
#define MARS_HAVE_LANES 1
#endif

enum {
    MARS_LANES = 32,
    MARS_FEWEST_LANES = 8, /* below so many rounds the scalar loop is faster */
    MARS_LANE_LEG = 32,    /* turns between looks at the clock, so a tie may run over by so many */
    MARS_CACHE_LINE = 64,
};

/* A number for each lane, aligned for vectors. */
typedef uint32_t MarsPerLane[MARS_LANES] __attribute__((aligned(MARS_CACHE_LINE)));

/* What the loop works on. All lanes move together: the warriors on side 0, then those on side 1.
 *
 * A lane's memory holds its core, then a queue of 16-bit addresses for each side. Every warrior
 * takes one process from its queue each cycle, so all queues share one head, which is half the
 * clock. When the clock reaches `slide_at`, the queues slide back to their start. */
typedef struct {
    MarsPerLane memory;       /* where each starts in `arena`, in cells */
    MarsPerLane processes[2]; /* by side */
    MarsPerLane turns_left;   /* signed */
    char *arena;
    uint32_t queue_offsets[2]; /* in bytes, from a lane's core */
    uint32_t core_size;
    uint32_t max_processes;
    uint32_t clock;           /* turns since the last slide */
    uint32_t slide_at;        /* a value of the clock */
    gboolean keeps_immediate; /* as in scalar-state.h */
    gboolean play_out;        /* every round ends at its last turn, no sooner and no later */
    guint busy; /* the first lanes, which hold rounds; the rest of their last vector idles */
} MarsLaneState;

typedef struct {
    guint width; /* lanes in a vector */
    /* Takes at least one turn, and stops after a round's last or at `slide_at`. Returns
     * a bit for each lane whose round is over. */
    uint64_t (*run)(MarsLaneState *state);
} MarsLaneLoop;

extern const MarsLaneLoop mars_lane_loop_avx2;
extern const MarsLaneLoop mars_lane_loop_avx512;

typedef struct MarsLanes MarsLanes;

/* Returns NULL if the rules do not suit the lanes. */
MarsLanes *mars_lanes_new(const MarsRules *rules, const MarsLaneLoop *loop);
void mars_lanes_free(MarsLanes *lanes);

/* Plays a round that does not suit the lanes, or with `paused` the rest of one. */
typedef void (*MarsLaneFallback)(MarsSimulator *simulator, MarsRound *round,
                                 const MarsPausedRound *paused);

/* Of the simulator, they use the controls, the inspector and the spare core. */
void mars_lanes_play(MarsLanes *lanes, MarsSimulator *simulator, MarsLaneFallback fallback,
                     MarsRound *rounds, gsize count);
