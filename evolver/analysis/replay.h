/* A round that is played again in the reference simulator, to be shown or studied. */
#pragma once

#include "evolver/analysis/instruction.h"
#include "mars/reference.h"

/* Borrows all that it points at. */
typedef struct {
    const MarsRules *rules;
    const MarsWarrior *const *warriors;
    const uint32_t *positions; /* where each one's first cell loads */
    guint count;
    guint starter;          /* the warrior that moves first */
    const uint32_t *pspace; /* before the round, as in mars/battle.h; NULL for new P-spaces */
} EvoReplay;

/* An instruction changes at most three cells: each operand may increment or decrement a pointer,
 * and the opcode writes one result. */
enum { EVO_MOST_WRITES = 3, EVO_MOST_TESTS = 2 };

/* One instruction that has been executed. */
typedef struct {
    uint32_t cycle;
    guint warrior;
    uint32_t processes; /* the warrior's, before the turn */
    uint32_t address;
    MarsInstruction instruction; /* as it was fetched */
    uint32_t written[EVO_MOST_WRITES];
    guint writes;
    uint32_t tested[EVO_MOST_TESTS]; /* the cells that a comparison, JMZ or JMN looked at */
    guint tests;
    gboolean is_copy; /* it was a MOV.I from `source` to `target` */
    uint32_t source;
    uint32_t target;
    gboolean is_last;            /* the warrior's last process died */
    const MarsInstruction *core; /* after the turn; borrowed for the call */
} EvoTurn;

typedef void (*EvoTurnObserver)(const EvoTurn *turn, gpointer data);

typedef struct {
    uint64_t survivors; /* bit i is set if warrior i survived */
    uint32_t cycles;
    uint32_t processes[MARS_MAX_WARRIORS];
} EvoReplayEnd;

/* Each plays the round. The first reports the simulator's own events, and the second whole turns.
 */
EvoReplayEnd evo_replay_events(const EvoReplay *replay, MarsObserver observer, gpointer data);
EvoReplayEnd evo_replay_turns(const EvoReplay *replay, EvoTurnObserver observer, gpointer data);

/* Plays a warrior that has the core to itself, from address 0, and returns whether it lived. Its
 * profile, class and anatomy all come from such a run. The rest is as in mars_reference_play. */
gboolean evo_play_alone(const MarsRules *rules, const MarsWarrior *warrior, uint32_t cycles,
                        uint32_t *pspace, MarsObserver observer, gpointer data,
                        MarsInstruction *core);
