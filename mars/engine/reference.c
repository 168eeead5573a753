/* Written to be checked by eye against the standard. It shares no instruction logic with the fast
 * simulator, so that each is a test of the other. */
#include "mars/reference.h"

#include <string.h>

#include "mars/engine/pspace.h"

typedef struct {
    uint32_t *addresses; /* a ring of max_processes */
    uint32_t head;
    uint32_t length;
} Queue;

typedef struct {
    const MarsRules *rules;
    MarsInstruction *core;
    Queue queues[MARS_MAX_WARRIORS];
    MarsPspace pspaces[MARS_MAX_WARRIORS];
    MarsObserver observer;
    gpointer data;
    MarsEvent now; /* the cycle, the warrior and its processes */
} Machine;

typedef struct {
    uint32_t address; /* where it is read */
    uint32_t target;  /* where it is written, which only limits can make another cell */
    MarsInstruction copy;
} Operand;

typedef enum { FIELD_A, FIELD_B } Field;

/* The fields that a modifier pairs: from[i] of the A operand with to[i] of the B operand. */
typedef struct {
    guint count;
    Field from[2];
    Field to[2];
} FieldPairs;

static const FieldPairs field_pairs[MARS_MODIFIER_COUNT] = {
    [MARS_MOD_A] = {1, {FIELD_A}, {FIELD_A}},
    [MARS_MOD_B] = {1, {FIELD_B}, {FIELD_B}},
    [MARS_MOD_AB] = {1, {FIELD_A}, {FIELD_B}},
    [MARS_MOD_BA] = {1, {FIELD_B}, {FIELD_A}},
    [MARS_MOD_F] = {2, {FIELD_A, FIELD_B}, {FIELD_A, FIELD_B}},
    [MARS_MOD_X] = {2, {FIELD_A, FIELD_B}, {FIELD_B, FIELD_A}},
    [MARS_MOD_I] = {2, {FIELD_A, FIELD_B}, {FIELD_A, FIELD_B}},
};

static void notify(Machine *machine, MarsEventKind kind, uint32_t address)
{
    if (machine->observer != NULL) {
        machine->now.kind = kind;
        machine->now.address = address;
        machine->observer(&machine->now, machine->data);
    }
}

static uint32_t wrap(const Machine *machine, uint32_t value)
{
    /* Watching warriors run is much of a search's work, and a division is slow. */
    const uint32_t size = machine->rules->core_size;
    const uint32_t reduced = value >= size ? value - size : value;
    return reduced < size ? reduced : reduced % MAX(size, 1);
}

static uint32_t field_of(const MarsInstruction *cell, Field field)
{
    return field == FIELD_A ? cell->a : cell->b;
}

static void write_field(Machine *machine, uint32_t address, Field field, uint32_t value)
{
    MarsInstruction *cell = &machine->core[address];
    *(field == FIELD_A ? &cell->a : &cell->b) = wrap(machine, value);
    notify(machine, MARS_EVENT_WRITE, address);
}

static void add_to_field(Machine *machine, uint32_t address, Field field, uint32_t amount)
{
    write_field(machine, address, field, field_of(&machine->core[address], field) + amount);
}

static void enqueue(Machine *machine, uint32_t address)
{
    Queue *queue = &machine->queues[machine->now.warrior];
    const uint32_t limit = machine->rules->max_processes;
    if (queue->length < limit) {
        const uint32_t tail = queue->head + queue->length++;
        queue->addresses[tail < limit ? tail : tail - limit] = wrap(machine, address);
    }
}

static uint32_t dequeue(Machine *machine)
{
    Queue *queue = &machine->queues[machine->now.warrior];
    const uint32_t address = queue->addresses[queue->head];
    queue->head = queue->head + 1 < machine->rules->max_processes ? queue->head + 1 : 0;
    queue->length--;
    return address;
}

/* The cell at `offset` from the running one, folded into the window of `limit` cells around it. */
static uint32_t reach(const Machine *machine, const Operand *running, uint32_t offset,
                      uint32_t limit)
{
    if (limit != 0) {
        offset %= limit;
        offset += offset > limit / 2 ? machine->rules->core_size - limit : 0;
    }
    return wrap(machine, running->address + offset);
}

static Operand operand_at(const Machine *machine, const Operand *running, uint32_t read_offset,
                          uint32_t write_offset)
{
    const uint32_t address = reach(machine, running, read_offset, machine->rules->read_limit);
    return (Operand){address, reach(machine, running, write_offset, machine->rules->write_limit),
                     machine->core[address]};
}

static Operand resolve(Machine *machine, const Operand *running, MarsMode mode, uint32_t number)
{
    const MarsRules *rules = machine->rules;
    if (mode == MARS_IMMEDIATE) {
        /* They differ for a B operand, when the A operand has just changed the running cell. */
        return mars_rules_dialect(rules) == MARS_PMARS_092 ? *running
                                                           : operand_at(machine, running, 0, 0);
    }
    if (mode == MARS_DIRECT) {
        return operand_at(machine, running, number, number);
    }
    /* As in pMARS, a pointer that changes is found within the write limit, and read there too. */
    const gboolean changes = mode != MARS_A_INDIRECT && mode != MARS_B_INDIRECT;
    const uint32_t pointer =
        reach(machine, running, number, changes ? rules->write_limit : rules->read_limit);
    const Field field = mode >= MARS_A_INDIRECT ? FIELD_A : FIELD_B;
    notify(machine, MARS_EVENT_READ, pointer);
    if (mode == MARS_A_DECREMENT || mode == MARS_B_DECREMENT) {
        add_to_field(machine, pointer, field, rules->core_size - 1);
    }
    const uint32_t offset = field_of(&machine->core[pointer], field);
    const uint32_t to_pointer = wrap(machine, pointer + rules->core_size - running->address);
    const Operand operand = operand_at(machine, running, wrap(machine, to_pointer + offset),
                                       wrap(machine, number + offset));
    if (mode == MARS_A_INCREMENT || mode == MARS_B_INCREMENT) {
        add_to_field(machine, pointer, field, 1);
    }
    return operand;
}

/* MOV on fields, and arithmetic. Returns FALSE after a zero divisor. */
static gboolean calculate(Machine *machine, MarsOpcode opcode, const FieldPairs *pairs,
                          const Operand *a, const Operand *b)
{
    const uint32_t size = machine->rules->core_size;
    gboolean survives = TRUE;
    for (guint i = 0; i < pairs->count; i++) {
        const uint32_t left = field_of(&b->copy, pairs->to[i]);
        const uint32_t right = field_of(&a->copy, pairs->from[i]);
        uint32_t result = right;
        if (opcode == MARS_ADD) {
            result = left + right;
        } else if (opcode == MARS_SUB) {
            result = left + size - right;
        } else if (opcode == MARS_MUL) {
            result = (uint32_t)((uint64_t)left * right % size);
        } else if (opcode == MARS_DIV || opcode == MARS_MOD) {
            if (right == 0) {
                survives = FALSE;
                continue;
            }
            result = opcode == MARS_DIV ? left / right : left % right;
        }
        write_field(machine, b->target, pairs->to[i], result);
    }
    return survives;
}

static gboolean all_fields_are(const FieldPairs *pairs, const Operand *b, uint32_t value)
{
    for (guint i = 0; i < pairs->count; i++) {
        if (field_of(&b->copy, pairs->to[i]) != value) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean skips(const MarsInstruction *instruction, const Operand *a, const Operand *b)
{
    const FieldPairs *pairs = &field_pairs[instruction->modifier];
    gboolean equal = TRUE;
    gboolean less = TRUE;
    for (guint i = 0; i < pairs->count; i++) {
        const uint32_t left = field_of(&a->copy, pairs->from[i]);
        const uint32_t right = field_of(&b->copy, pairs->to[i]);
        equal = equal && left == right;
        less = less && left < right;
    }
    if (instruction->opcode == MARS_SLT) {
        return less;
    }
    if (instruction->modifier == MARS_MOD_I) {
        equal = memcmp(&a->copy, &b->copy, sizeof a->copy) == 0;
    }
    return instruction->opcode == MARS_SNE ? !equal : equal;
}

static void use_pspace(Machine *machine, const MarsInstruction *instruction, const Operand *a,
                       const Operand *b)
{
    const FieldPairs *pairs = &field_pairs[instruction->modifier];
    if (pairs->count == 2) {
        pairs = &field_pairs[MARS_MOD_B];
    }
    MarsPspace *pspace = &machine->pspaces[machine->now.warrior];
    const uint32_t source = field_of(&a->copy, pairs->from[0]);
    if (instruction->opcode == MARS_LDP) {
        write_field(machine, b->target, pairs->to[0], *mars_pspace_cell(pspace, source));
    } else {
        *mars_pspace_cell(pspace, field_of(&b->copy, pairs->to[0])) = source;
    }
}

static void notify_operands_read(Machine *machine, MarsOpcode opcode, const Operand *a,
                                 const Operand *b)
{
    if (opcode == MARS_DAT || opcode == MARS_NOP || opcode == MARS_JMP || opcode == MARS_SPL) {
        return;
    }
    if (opcode != MARS_JMZ && opcode != MARS_JMN && opcode != MARS_DJN) {
        notify(machine, MARS_EVENT_READ, a->address);
    }
    if (opcode != MARS_MOV && opcode != MARS_LDP) {
        notify(machine, MARS_EVENT_READ, b->address);
    }
}

static void execute(Machine *machine, const Operand *running, const Operand *a, const Operand *b)
{
    const MarsInstruction *instruction = &running->copy;
    const MarsOpcode opcode = instruction->opcode;
    const FieldPairs *pairs = &field_pairs[instruction->modifier];
    const uint32_t next = running->address + 1;
    if (opcode == MARS_MOV && instruction->modifier == MARS_MOD_I) {
        machine->core[b->target] = a->copy;
        notify(machine, MARS_EVENT_WRITE, b->target);
        enqueue(machine, next);
        return;
    }
    switch (opcode) {
    case MARS_DAT:
        break;
    case MARS_NOP:
        enqueue(machine, next);
        break;
    case MARS_JMP:
        enqueue(machine, a->address);
        break;
    case MARS_SPL:
        enqueue(machine, next);
        enqueue(machine, a->address);
        break;
    case MARS_JMZ:
        enqueue(machine, all_fields_are(pairs, b, 0) ? a->address : next);
        break;
    case MARS_JMN:
        enqueue(machine, all_fields_are(pairs, b, 0) ? next : a->address);
        break;
    case MARS_DJN:
        for (guint i = 0; i < pairs->count; i++) {
            add_to_field(machine, b->target, pairs->to[i], machine->rules->core_size - 1);
        }
        enqueue(machine, all_fields_are(pairs, b, wrap(machine, 1)) ? next : a->address);
        break;
    case MARS_CMP:
    case MARS_SEQ:
    case MARS_SNE:
    case MARS_SLT:
        enqueue(machine, skips(instruction, a, b) ? next + 1 : next);
        break;
    case MARS_LDP:
    case MARS_STP:
        use_pspace(machine, instruction, a, b);
        enqueue(machine, next);
        break;
    default:
        if (calculate(machine, opcode, pairs, a, b)) {
            enqueue(machine, next);
        }
    }
}

/* Returns whether the warrior still lives. */
static gboolean take_turn(Machine *machine, guint warrior)
{
    machine->now.warrior = warrior;
    machine->now.processes = machine->queues[warrior].length;
    const uint32_t address = dequeue(machine);
    notify(machine, MARS_EVENT_EXECUTE, address);
    const Operand running = {address, address, machine->core[address]};
    const Operand a = resolve(machine, &running, running.copy.a_mode, running.copy.a);
    const Operand b = resolve(machine, &running, running.copy.b_mode, running.copy.b);
    notify_operands_read(machine, running.copy.opcode, &a, &b);
    execute(machine, &running, &a, &b);
    if (machine->queues[warrior].length == 0) {
        notify(machine, MARS_EVENT_DEATH, address);
        return FALSE;
    }
    return TRUE;
}

static uint64_t play(Machine *machine, guint count, guint starter)
{
    uint64_t alive = (UINT64_C(1) << count) - 1;
    int64_t living = count;
    int64_t turns_left = living * machine->rules->max_cycles;
    for (machine->now.cycle = 1; turns_left > 0; machine->now.cycle++) {
        for (guint seat = starter; seat < starter + count && turns_left > 0; seat++) {
            const guint i = seat < count ? seat : seat - count;
            if (machine->queues[i].length == 0) {
                continue;
            }
            turns_left--;
            if (!take_turn(machine, i)) {
                alive &= ~(UINT64_C(1) << i);
                if (living <= 2) {
                    return alive;
                }
                /* The dead warrior's turns go, and as in pMARS one more. */
                turns_left -= turns_left / living-- + 1;
            }
        }
    }
    return alive;
}

static void record_results(const Machine *machine, const MarsReferenceRound *round, uint64_t alive)
{
    const uint32_t survivors = (uint32_t)__builtin_popcountll(alive);
    for (gsize i = 0; i < round->count; i++) {
        if (round->pspace != NULL) {
            round->pspace[i * machine->rules->pspace_size] =
                (alive >> i & 1) != 0 ? wrap(machine, survivors) : 0;
        }
        if (round->processes != NULL) {
            round->processes[i] = machine->queues[i].length;
        }
    }
}

uint64_t mars_reference_play(const MarsRules *rules, const MarsReferenceRound *round,
                             MarsObserver observer, gpointer data, MarsInstruction *core)
{
    const MarsWarrior *const *warriors = round->warriors;
    const uint32_t *positions = round->positions;
    const guint count = round->count;
    g_assert(count >= 1 && count <= MARS_MAX_WARRIORS && rules->core_size > 0);
    g_autofree MarsInstruction *own_core =
        core == NULL ? g_new(MarsInstruction, rules->core_size) : NULL;
    g_autofree uint32_t *addresses = g_new(uint32_t, (gsize)count * rules->max_processes);
    g_autofree uint32_t *pspace_cells = g_new(uint32_t, (gsize)count * rules->pspace_size);
    Machine machine = {
        .rules = rules, .core = core != NULL ? core : own_core, .observer = observer, .data = data};
    machine.now.core = machine.core;
    for (uint32_t i = 0; i < rules->core_size; i++) {
        machine.core[i] = mars_rules_empty_cell(rules);
    }
    MarsPin pins[MARS_MAX_WARRIORS] = {0};
    for (guint i = 0; i < count; i++) {
        for (uint32_t k = 0; k < warriors[i]->length; k++) {
            machine.core[wrap(&machine, positions[i] + k)] = warriors[i]->code[k];
        }
        pins[i] = (MarsPin){warriors[i]->has_pin, warriors[i]->pin};
        machine.queues[i].addresses = addresses + (gsize)i * rules->max_processes;
        machine.now.warrior = i;
        enqueue(&machine, positions[i] + warriors[i]->start);
    }
    if (round->pspace != NULL) {
        mars_pspace_attach(rules, pins, count, round->pspace, machine.pspaces);
    } else {
        mars_pspace_assign(rules, pins, count, pspace_cells, machine.pspaces);
    }
    const uint64_t alive = play(&machine, count, round->starter);
    record_results(&machine, round, alive);
    return alive;
}

uint64_t mars_reference_watch(const MarsRules *rules, const MarsWarrior *const *warriors,
                              const uint32_t *positions, guint count, MarsObserver observer,
                              gpointer data, MarsInstruction *core)
{
    const MarsReferenceRound round = {.warriors = warriors, .positions = positions, .count = count};
    return mars_reference_play(rules, &round, observer, data, core);
}
