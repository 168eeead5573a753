#include "evolver/analysis/replay.h"

typedef struct {
    MarsObserver observer;
    gpointer data;
    uint32_t cycle;
} Relay;

static void relay_event(const MarsEvent *event, gpointer data)
{
    Relay *relay = data;
    relay->cycle = event->cycle;
    if (relay->observer != NULL) {
        relay->observer(event, relay->data);
    }
}

static EvoReplayEnd play(const EvoReplay *replay, Relay relay, MarsInstruction *core)
{
    const gsize pspace_bytes = sizeof(uint32_t) * replay->count * replay->rules->pspace_size;
    g_autofree uint32_t *pspace = g_memdup2(replay->pspace, pspace_bytes);
    EvoReplayEnd end = {0};
    const MarsReferenceRound round = {
        replay->warriors, replay->positions, replay->count, replay->starter, pspace, end.processes};
    end.survivors = mars_reference_play(replay->rules, &round, relay_event, &relay, core);
    end.cycles = relay.cycle;
    return end;
}

EvoReplayEnd evo_replay_events(const EvoReplay *replay, MarsObserver observer, gpointer data)
{
    return play(replay, (Relay){observer, data, 0}, NULL);
}

/* Gathers a turn's events. The turn is known to be over when the next one begins. */
typedef struct {
    EvoTurnObserver observer;
    gpointer data;
    EvoTurn turn;
    uint32_t reads[EVO_MOST_TESTS]; /* the latest last; operands are read after their pointers */
} Gatherer;

static void finish_turn(Gatherer *gatherer)
{
    EvoTurn *turn = &gatherer->turn;
    if (turn->cycle == 0) {
        return;
    }
    const MarsOpcode opcode = turn->instruction.opcode;
    turn->tests = evo_opcode_skips(opcode) ? 2 : opcode == MARS_JMZ || opcode == MARS_JMN;
    for (guint i = 0; i < turn->tests; i++) {
        turn->tested[i] = gatherer->reads[EVO_MOST_TESTS - turn->tests + i];
    }
    turn->is_copy = opcode == MARS_MOV && turn->instruction.modifier == MARS_MOD_I;
    turn->source = gatherer->reads[EVO_MOST_TESTS - 1];
    gatherer->observer(turn, gatherer->data);
}

static void note_write(EvoTurn *turn, uint32_t address)
{
    turn->target = address;
    for (guint i = 0; i < turn->writes; i++) {
        if (turn->written[i] == address) {
            return;
        }
    }
    g_assert(turn->writes < EVO_MOST_WRITES);
    turn->written[turn->writes++] = address;
}

static void gather(const MarsEvent *event, gpointer data)
{
    Gatherer *gatherer = data;
    switch (event->kind) {
    case MARS_EVENT_EXECUTE:
        finish_turn(gatherer);
        gatherer->turn = (EvoTurn){.cycle = event->cycle,
                                   .warrior = event->warrior,
                                   .processes = event->processes,
                                   .address = event->address,
                                   .instruction = event->core[event->address],
                                   .core = event->core};
        break;
    case MARS_EVENT_READ:
        gatherer->reads[0] = gatherer->reads[1];
        gatherer->reads[1] = event->address;
        break;
    case MARS_EVENT_WRITE:
        note_write(&gatherer->turn, event->address);
        break;
    case MARS_EVENT_DEATH:
        gatherer->turn.is_last = TRUE;
        break;
    }
}

EvoReplayEnd evo_replay_turns(const EvoReplay *replay, EvoTurnObserver observer, gpointer data)
{
    /* The last turn is reported after the round, so the core must outlive the simulator. */
    g_autofree MarsInstruction *core = g_new(MarsInstruction, replay->rules->core_size);
    Gatherer gatherer = {.observer = observer, .data = data};
    const EvoReplayEnd end = play(replay, (Relay){gather, &gatherer, 0}, core);
    finish_turn(&gatherer);
    return end;
}

gboolean evo_play_alone(const MarsRules *rules, const MarsWarrior *warrior, uint32_t cycles,
                        uint32_t *pspace, MarsObserver observer, gpointer data,
                        MarsInstruction *core)
{
    MarsRules brief = *rules;
    brief.max_cycles = cycles;
    MarsReferenceRound round = {.warriors = &warrior, .positions = &(uint32_t){0}, .count = 1};
    round.pspace = pspace;
    return mars_reference_play(&brief, &round, observer, data, core) != 0;
}
