#include "mars/engine/census.h"

#include "mars/engine/program.h"
#include "mars/engine/tuning.h"

#define INLINE MARS_INLINE

typedef struct {
    uint32_t a;
    uint32_t b;
    uint32_t form; /* a MarsLaneCell's control */
} Cell;

typedef struct {
    uint32_t core_size;
    uint32_t max_processes;
    uint32_t read_limit;
    uint32_t write_limit;
    gboolean keeps_immediate;
    Cell *core;
    uint32_t *queue;
    uint8_t *marks;
    MarsPspace *pspace;
    MarsCensus *census;
} Machine;

#define CORE_SIZE (m->core_size)
#define MAX_PROCESSES (m->max_processes)
#define READ_LIMIT (m->read_limit)
#define WRITE_LIMIT (m->write_limit)
#define KEEPS_IMMEDIATE (m->keeps_immediate)

#define load_cell(m, address) ((m)->core[address])
#define store_cell(m, address, cell) ((m)->core[address] = (cell))
#define control_of(m, form) ((void)(m), (form))
#define load_mark(m, address) ((m)->marks[address])
#define store_mark(m, address, mark) ((m)->marks[address] = (uint8_t)(mark))
#define mark_cell(m, address, mark) ((m)->marks[address] |= (mark))
#define load_process(m, side, place) ((void)(side), (m)->queue[place])
#define store_process(m, side, place, address) ((m)->queue[place] = (address))
#define load_pspace(m, index) (*mars_pspace_cell((m)->pspace, index))
#define store_pspace(m, index, value) (load_pspace(m, index) = (value))
#define report_count(m, sample, item, count) ((m)->census->counts[sample][item] = (count))

#include "mars/engine/census-step.h"
#include "mars/engine/opcode-flags.h"

/* Returns `control` again, but so that the compiler sees all that follows from the opcode. */
INLINE uint32_t spell_out(uint32_t control, MarsOpcode opcode, gboolean copies_whole)
{
    const uint32_t flags = opcode_flags[opcode];
    const uint32_t per_field = (flags & (FLAG(WRITES) | FLAG(TESTS))) * (1 + FLAG(B_HALF));
    const uint32_t modes = 7 * (1 + FLAG(B_HALF));
    if (copies_whole) {
        return (control & modes) | flags | per_field | opcode * FLAG(OPCODE);
    }
    const uint32_t open =
        modes | 7 * FLAG(MODIFIER) | per_field | FLAG(CROSSES) | (flags & FLAG(TESTS_WHOLE));
    return (control & open) | (flags & ~open & ~FLAG(COPIES_WHOLE)) | opcode * FLAG(OPCODE);
}

/* A processor predicts a lone warrior's branches, so each opcode gets a copy of the step. */
INLINE void take_turn_by_opcode(Machine *m, Warrior *warrior, uint32_t head)
{
    const Cell running = load_cell(m, warrior->pc);
    if (HAS(running.form, COPIES_WHOLE)) {
        execute(m, warrior, 0, head, running, spell_out(running.form, MARS_MOV, TRUE));
        return;
    }
    switch (opcode_of(running.form)) {
#define MARS_OPCODE(name, in_88)                                                                   \
    case MARS_##name:                                                                              \
        execute(m, warrior, 0, head, running, spell_out(running.form, MARS_##name, FALSE));        \
        break;
#include "mars/opcodes.def"
#undef MARS_OPCODE
    default:
        g_assert_not_reached();
    }
}

INLINE uint32_t run(Machine *m, uint32_t start, uint32_t last_cycle, gboolean is_usual)
{
    Warrior warrior = {start, 1};
    Counters counters = {0};
    uint32_t cycle = 0;
    for (uint32_t head = 0; warrior.processes > 0 && cycle < last_cycle;
         head = fold(head + 1, MAX_PROCESSES)) {
        count_turn(m, &counters, &warrior, ++cycle, last_cycle);
        if (is_usual) {
            take_turn_by_opcode(m, &warrior, head);
        } else {
            take_turn(m, &warrior, 0, head);
        }
    }
    return cycle;
}

uint32_t mars_census_take(const MarsRules *rules, const MarsProgram *program, MarsCensus *census)
{
    const uint32_t size = rules->core_size;
    g_autofree Cell *core = g_new(Cell, size);
    g_autofree uint32_t *queue = g_new(uint32_t, rules->max_processes);
    g_autofree uint8_t *marks = g_new0(uint8_t, size);
    g_autofree uint32_t *pspace_cells = g_new(uint32_t, rules->pspace_size);
    MarsPspace pspace;
    mars_pspace_assign(rules, &program->pin, 1, pspace_cells, &pspace);
    const MarsInstruction empty = mars_rules_empty_cell(rules);
    const Cell filling = {empty.a, empty.b, mars_lane_cell_encode(&empty).control};
    for (uint32_t i = 0; i < size; i++) {
        core[i] = filling;
    }
    for (uint32_t i = 0; i < program->length; i++) {
        core[i % size] =
            (Cell){program->code[i].a, program->code[i].b, program->lane_code[i].control};
    }
    *census = (MarsCensus){0};
    Machine machine = {.core_size = size,
                       .max_processes = rules->max_processes,
                       .keeps_immediate = mars_rules_dialect(rules) == MARS_PMARS_092,
                       .core = core,
                       .queue = queue,
                       .marks = marks,
                       .pspace = &pspace,
                       .census = census};
    /* Two copies of the loop, so that the usual one is compiled without limits. */
    if (mars_rules_have_limits(rules)) {
        machine.read_limit = rules->read_limit;
        machine.write_limit = rules->write_limit;
        return run(&machine, program->start, rules->max_cycles, FALSE);
    }
    return run(&machine, program->start, rules->max_cycles, TRUE);
}
