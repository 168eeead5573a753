#include "evolver/base/behaviour.h"

#include <math.h>

#include "mars/reference.h"

typedef struct {
    uint8_t is_written;
    uint8_t is_read;
    uint8_t executed_as; /* 1 + the opcode that it last ran with; 0 if it never ran */
} Cell;

typedef struct {
    EvoBehaviour *behaviour;
    uint32_t core_size;
    uint32_t cycle;
    uint32_t last_cycle;
    uint32_t next_cycle; /* of a sample */
    guint samples;       /* taken so far */
    Cell *cells;
    uint32_t executions[MARS_OPCODE_COUNT];
    uint32_t self_hits;
} Observer;

static uint32_t sample_cycle(const Observer *observer)
{
    return observer->last_cycle >> 2 * (EVO_BEHAVIOUR_SAMPLES - 1 - observer->samples);
}

static void take_sample(Observer *observer, const MarsEvent *event)
{
    double counts[EVO_TRAIT_COUNT] = {
        [EVO_TRAIT_PROCESSES] = event->processes,
        [EVO_TRAIT_DATS_EXECUTED] = observer->executions[MARS_DAT],
        [EVO_TRAIT_SPLS_EXECUTED] = observer->executions[MARS_SPL],
        [EVO_TRAIT_MOVS_EXECUTED] = observer->executions[MARS_MOV],
        [EVO_TRAIT_SELF_HITS] = observer->self_hits,
    };
    uint64_t squared_gaps = 0;
    uint64_t gap = 0;
    for (uint32_t i = 0; i < observer->core_size; i++) {
        const Cell cell = observer->cells[i];
        counts[EVO_TRAIT_CELLS_EXECUTED] += cell.executed_as != 0;
        counts[EVO_TRAIT_CELLS_WRITTEN] += cell.is_written;
        counts[EVO_TRAIT_CELLS_READ] += cell.is_read;
        counts[EVO_TRAIT_BOMBS_LYING] += cell.is_written && event->core[i].opcode == MARS_DAT;
        /* A gap's square grows by 2n + 1 when its length grows from n to n + 1. */
        squared_gaps += cell.is_written ? 0 : 2 * gap + 1;
        gap = cell.is_written ? 0 : gap + 1;
    }
    counts[EVO_TRAIT_GAP] = (double)squared_gaps / observer->core_size;
    for (guint i = 0; i < EVO_TRAIT_COUNT; i++) {
        observer->behaviour->traits[observer->samples * EVO_TRAIT_COUNT + i] =
            (float)log1p(counts[i]);
    }
    observer->samples++;
    observer->next_cycle =
        observer->samples < EVO_BEHAVIOUR_SAMPLES ? sample_cycle(observer) : UINT32_MAX;
}

static void observe(const MarsEvent *event, gpointer data)
{
    Observer *observer = data;
    Cell *cell = &observer->cells[event->address];
    if (event->kind == MARS_EVENT_WRITE) {
        cell->is_written = TRUE;
    } else if (event->kind == MARS_EVENT_READ) {
        cell->is_read = TRUE;
    } else if (event->kind == MARS_EVENT_EXECUTE) {
        const uint8_t opcode = event->core[event->address].opcode;
        observer->cycle = event->cycle;
        observer->executions[opcode]++;
        observer->self_hits += cell->executed_as != 0 && cell->executed_as != opcode + 1;
        cell->executed_as = opcode + 1;
        while (event->cycle >= observer->next_cycle) {
            take_sample(observer, event);
        }
    }
}

uint32_t evo_behaviour_watch(const MarsRules *rules, const MarsWarrior *warrior,
                             EvoBehaviour *behaviour)
{
    *behaviour = (EvoBehaviour){0};
    g_autofree Cell *cells = g_new0(Cell, rules->core_size);
    Observer observer = {.behaviour = behaviour,
                         .core_size = rules->core_size,
                         .last_cycle = rules->max_cycles,
                         .cells = cells};
    observer.next_cycle = sample_cycle(&observer);
    const uint32_t position = 0;
    mars_reference_watch(rules, &warrior, &position, 1, observe, &observer, NULL);
    return observer.cycle;
}

EvoBehaviour evo_behaviour_of(const MarsRules *rules, const MarsWarrior *warrior, uint32_t cycles)
{
    EvoBehaviour behaviour;
    MarsRules brief = *rules;
    brief.max_cycles = CLAMP(cycles, 1, rules->max_cycles);
    evo_behaviour_watch(&brief, warrior, &behaviour);
    return behaviour;
}
