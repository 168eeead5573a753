#include "tests/support/conduct.h"

#include "mars/reference.h"

typedef struct {
    Conduct *conduct;
    gboolean copying;    /* whether the running instruction is a MOV.I */
    uint32_t last_write; /* a MOV writes its target after any pointer that it changes */
    uint32_t write_cycle;
    MarsOpcode written;
} Watcher;

static void note_first(uint32_t *first, uint32_t cycle)
{
    if (*first == 0) {
        *first = cycle;
    }
}

static void note_copy(Watcher *watcher)
{
    const uint32_t cycle = watcher->write_cycle;
    watcher->write_cycle = 0;
    if (cycle == 0 || !watcher->copying) {
        return;
    }
    CellHistory *cell = &watcher->conduct->cells[watcher->last_write];
    note_first(&cell->copied, cycle);
    if (watcher->written == MARS_SPL) {
        note_first(&cell->stunned, cycle);
    } else if (watcher->written == MARS_DAT) {
        note_first(&cell->killed, cycle);
        note_first(&cell->killed_stunned, cell->stunned != 0 ? cycle : 0);
    }
}

static uint32_t imp_step(const MarsInstruction *move)
{
    if (move->a_mode != MARS_IMMEDIATE && (move->a_mode != MARS_DIRECT || move->a != 0)) {
        return 0;
    }
    if (move->b_mode == MARS_A_INDIRECT && move->b == 0) {
        return move->a;
    }
    return move->b_mode == MARS_DIRECT ? move->b : 0;
}

static void note_turn(Watcher *watcher, const MarsEvent *event)
{
    Conduct *conduct = watcher->conduct;
    CellHistory *cell = &conduct->cells[event->address];
    const MarsInstruction *instruction = &event->core[event->address];
    if (event->warrior != 0) {
        note_first(&cell->rival_ran, event->cycle);
        conduct->rival_most_processes = MAX(conduct->rival_most_processes, event->processes);
        return;
    }
    note_first(&cell->ran, event->cycle);
    conduct->processes = event->processes;
    cell->ran_split |= instruction->opcode == MARS_SPL;
    watcher->copying = instruction->opcode == MARS_MOV && instruction->modifier == MARS_MOD_I;
    if (watcher->copying && cell->imp_step == 0) {
        cell->imp_step = imp_step(instruction);
    }
}

static void observe(const MarsEvent *event, gpointer data)
{
    Watcher *watcher = data;
    if (event->kind == MARS_EVENT_EXECUTE) {
        watcher->written = event->core[watcher->last_write].opcode;
        note_copy(watcher);
        note_turn(watcher, event);
    } else if (event->kind == MARS_EVENT_WRITE && event->warrior == 0) {
        watcher->last_write = event->address;
        watcher->write_cycle = event->cycle;
    }
}

Conduct *conduct_watch(const MarsRules *rules, const MarsWarrior *warrior, const MarsWarrior *rival,
                       uint32_t position)
{
    Conduct *conduct = g_new0(Conduct, 1);
    conduct->rules = *rules;
    conduct->cells = g_new0(CellHistory, rules->core_size);

    Watcher watcher = {.conduct = conduct};
    const MarsWarrior *const warriors[] = {warrior, rival};
    const uint32_t positions[] = {0, position};
    const uint64_t alive = mars_reference_watch(rules, warriors, positions, rival != NULL ? 2 : 1,
                                                observe, &watcher, NULL);
    conduct->survived = (alive & 1U) != 0;
    conduct->rival_survived = (alive & 2U) != 0;
    return conduct;
}

void conduct_free(Conduct *conduct)
{
    g_free(conduct->cells);
    g_free(conduct);
}
