#include "mars/simulator.h"

#include <string.h>

#include "mars/engine/engine.h"

MarsProgram *mars_program_new(G_GNUC_UNUSED const MarsRules *rules, const MarsWarrior *warrior)
{
    MarsProgram *program = g_malloc(sizeof *program + warrior->length * sizeof *program->code);
    *program = (MarsProgram){warrior->length,
                             warrior->start,
                             mars_warrior_reads_pspace(warrior),
                             {warrior->has_pin, warrior->pin}};
    for (uint32_t i = 0; i < warrior->length; i++) {
        program->code[i] = warrior->code[i];
    }
    return program;
}

void mars_program_free(MarsProgram *program)
{
    g_free(program);
}

static uint32_t ring_size(const MarsRules *rules)
{
    return 1U << g_bit_storage(rules->max_processes);
}

static void make_room(MarsSimulator *simulator, guint count)
{
    if (count > simulator->capacity) {
        const MarsRules *rules = &simulator->rules;
        simulator->capacity = count;
        simulator->queues = g_renew(uint32_t, simulator->queues, (gsize)count * ring_size(rules));
        simulator->pspace_cells =
            g_renew(uint32_t, simulator->pspace_cells, (gsize)count * rules->pspace_size);
    }
}

MarsSimulator *mars_simulator_new(const MarsRules *rules)
{
    MarsSimulator *simulator = g_new0(MarsSimulator, 1);
    simulator->rules = *rules;
    simulator->core = g_new(MarsInstruction, rules->core_size);
    simulator->deck = g_new(uint32_t, (gsize)2 * rules->core_size);
    make_room(simulator, MAX(rules->warriors, 2));
    return simulator;
}

void mars_simulator_free(MarsSimulator *simulator)
{
    if (simulator != NULL) {
        g_free(simulator->core);
        g_free(simulator->queues);
        g_free(simulator->deck);
        g_free(simulator->pspace_cells);
        g_free(simulator);
    }
}

MarsPspace *mars_simulator_renew_pspaces(MarsSimulator *simulator,
                                         const MarsProgram *const *programs, guint count)
{
    make_room(simulator, count);
    MarsPin pins[MARS_MAX_WARRIORS];
    for (guint i = 0; i < count; i++) {
        pins[i] = programs[i]->pin;
    }
    mars_pspace_assign(&simulator->rules, pins, count, simulator->pspace_cells, simulator->pspaces);
    return simulator->pspaces;
}

#define INLINE static inline __attribute__((always_inline))

INLINE uint32_t fold(uint32_t value, uint32_t size)
{
    return value >= size ? value - size : value;
}

INLINE uint32_t resolve(MarsInstruction *core, uint32_t size, uint32_t pc, MarsMode mode,
                        uint32_t number, MarsInstruction *copy)
{
    if (mode == MARS_IMMEDIATE) {
        return pc;
    }
    uint32_t at = fold(pc + number, size);
    if (mode == MARS_DIRECT) {
        *copy = core[at];
        return at;
    }
    uint32_t *field = mode >= MARS_A_INDIRECT ? &core[at].a : &core[at].b;
    if (mode == MARS_A_DECREMENT || mode == MARS_B_DECREMENT) {
        *field = fold(*field + size - 1, size);
    }
    at = fold(at + *field, size);
    *copy = core[at];
    if (mode == MARS_A_INCREMENT || mode == MARS_B_INCREMENT) {
        *field = fold(*field + 1, size);
    }
    return at;
}

INLINE gboolean calculate(MarsOpcode opcode, uint32_t *to, uint32_t left, uint32_t right,
                          uint32_t size)
{
    if (opcode == MARS_MOV) {
        *to = right;
    } else if (opcode == MARS_ADD) {
        *to = fold(left + right, size);
    } else if (opcode == MARS_SUB) {
        *to = fold(left + size - right, size);
    } else if (opcode == MARS_MUL) {
        *to = (uint32_t)((uint64_t)left * right % size);
    } else if (right == 0) {
        return FALSE;
    } else {
        *to = opcode == MARS_DIV ? left / right : left % right;
    }
    return TRUE;
}

typedef struct {
    uint32_t *ring;
    uint32_t head;
    uint32_t tail;
} Queue;

INLINE void step(MarsInstruction *core, const MarsRules *rules, uint32_t mask, Queue *queue,
                 MarsPspace *pspace)
{
    const uint32_t size = rules->core_size;
    const uint32_t pc = queue->ring[queue->head++ & mask];
    const MarsInstruction now = core[pc];
    MarsInstruction a = now;
    MarsInstruction b = now;
    const uint32_t jump = resolve(core, size, pc, now.a_mode, now.a, &a);
    MarsInstruction *target = &core[resolve(core, size, pc, now.b_mode, now.b, &b)];
    uint32_t next = fold(pc + 1, size);
    const gboolean both = now.modifier >= MARS_MOD_F;
    const gboolean to_a = now.modifier == MARS_MOD_A || now.modifier == MARS_MOD_BA;
    const gboolean from_a =
        now.modifier == MARS_MOD_A || now.modifier == MARS_MOD_AB || now.modifier == MARS_MOD_X;
    uint32_t *to = to_a ? &target->a : &target->b;
    const uint32_t left = to_a ? b.a : b.b;
    const uint32_t right = from_a ? a.a : a.b;
    const uint32_t other = from_a ? a.b : a.a;
    switch (now.opcode) {
    case MARS_DAT:
        return;
    case MARS_NOP:
        break;
    case MARS_SPL:
        queue->ring[queue->tail++ & mask] = next;
        if (queue->tail - queue->head == rules->max_processes) {
            return;
        }
        G_GNUC_FALLTHROUGH;
    case MARS_JMP:
        next = jump;
        break;
    case MARS_JMZ:
    case MARS_JMN:
        next = (left == 0 && (!both || b.a == 0)) == (now.opcode == MARS_JMZ) ? jump : next;
        break;
    case MARS_DJN:
        *to = fold(*to + size - 1, size);
        if (both) {
            target->a = fold(target->a + size - 1, size);
        }
        next = left == 1 && (!both || b.a == 1) ? next : jump;
        break;
    case MARS_SLT:
        next = fold(next + (right < left && (!both || other < b.a)), size);
        break;
    case MARS_CMP:
    case MARS_SEQ:
    case MARS_SNE:
        next =
            fold(next + ((now.modifier == MARS_MOD_I ? memcmp(&a, &b, sizeof a) == 0
                                                     : right == left && (!both || other == b.a)) !=
                         (now.opcode == MARS_SNE)),
                 size);
        break;
    case MARS_LDP:
        *to = *mars_pspace_cell(pspace, both ? a.b : right);
        break;
    case MARS_STP:
        *mars_pspace_cell(pspace, left) = both ? a.b : right;
        break;
    default:
        if (now.opcode == MARS_MOV && now.modifier == MARS_MOD_I) {
            *target = a;
            break;
        }
        gboolean survives = calculate(now.opcode, to, left, right, size);
        if (both) {
            survives &= calculate(now.opcode, &target->a, b.a, other, size);
        }
        if (!survives) {
            return;
        }
    }
    queue->ring[queue->tail++ & mask] = next;
}

MarsEnding mars_simulator_play_one(MarsSimulator *simulator, const MarsEntrant *entrants,
                                   guint count)
{
    const MarsRules rules = simulator->rules;
    const uint32_t mask = ring_size(&rules) - 1;
    MarsInstruction *core = simulator->core;
    for (uint32_t i = 0; i < rules.core_size; i++) {
        core[i] = MARS_EMPTY_CELL;
    }
    Queue queues[MARS_MAX_WARRIORS];
    for (guint w = 0; w < count; w++) {
        const MarsProgram *program = entrants[w].program;
        for (uint32_t i = 0; i < program->length; i++) {
            core[fold(entrants[w].position + i, rules.core_size)] = program->code[i];
        }
        queues[w] = (Queue){simulator->queues + (gsize)w * (mask + 1), 0, 1};
        queues[w].ring[0] = (entrants[w].position + program->start) % rules.core_size;
    }
    uint64_t alive = (UINT64_C(1) << count) - 1;
    for (uint32_t cycle = 1; cycle <= rules.max_cycles; cycle++) {
        for (uint64_t waiting = alive; waiting != 0; waiting &= waiting - 1) {
            const int w = __builtin_ctzll(waiting);
            step(core, &rules, mask, &queues[w], entrants[w].pspace);
            if (queues[w].head == queues[w].tail) {
                alive &= ~(UINT64_C(1) << w);
                if ((alive & (alive - 1)) == 0) {
                    return (MarsEnding){alive, cycle};
                }
            }
        }
    }
    return (MarsEnding){alive, rules.max_cycles};
}

void mars_simulator_play(MarsSimulator *simulator, MarsRound *rounds, gsize count)
{
    for (MarsRound *round = rounds; round < rounds + count; round++) {
        const MarsProgram *programs[] = {round->first, round->second};
        MarsPspace *pspaces = mars_simulator_renew_pspaces(simulator, programs, 2);
        const MarsEntrant entrants[] = {{round->first, 0, &pspaces[0]},
                                        {round->second, round->distance, &pspaces[1]}};
        const MarsEnding ending = mars_simulator_play_one(simulator, entrants, 2);
        round->outcome = (MarsOutcome)(ending.alive - 1);
        round->cycles = ending.cycles;
    }
}
