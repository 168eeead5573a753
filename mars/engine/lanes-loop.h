/* One turn of Core War for a vector of rounds, without a branch on what they execute.
 *
 * An ordinary interpreter spends much of its time recovering from mispredicted jumps. Here every
 * lane does the work of the most demanding instruction, and flags decoded in advance (lane-cell.h)
 * choose which results count. A turn is cut into stages at its reads of memory, and each stage
 * runs for all vectors before the next, so that one vector's loads hide behind another's sums.
 * Nothing is stored until the last stage; where a turn would read what it has itself changed,
 * addresses are compared and the value is taken from a register.
 *
 * The file that includes this defines WIDTH, INLINE, Words, Mask and the primitives. */
#pragma once

#include <string.h>

#include "mars/engine/lanes.h"

/* Words, seen as the two fields in each. */
typedef uint16_t Fields __attribute__((vector_size(sizeof(Words))));
typedef int16_t SignedFields __attribute__((vector_size(sizeof(Words))));

enum { FIELD_A = 1, FIELD_B = 1 << MARS_LANE_B_HALF, BOTH_FIELDS = FIELD_A | FIELD_B };

/* By addressing mode, a 1 in the field that it follows, decrements or increments. */
static const ModeTable follows =
    MODE_TABLE(0, 0, FIELD_B, FIELD_B, FIELD_B, FIELD_A, FIELD_A, FIELD_A);
static const ModeTable decrements = MODE_TABLE(0, 0, 0, FIELD_B, 0, 0, FIELD_A, 0);
static const ModeTable increments = MODE_TABLE(0, 0, 0, 0, FIELD_B, 0, 0, FIELD_A);

/* Cells are named by their place: their index in the arena, which holds all the lanes' cores. */
typedef struct {
    Words pointer;    /* the address that its number names */
    Words pointer_at; /* that cell's place */
    Words when_read;  /* that cell's fields, after a decrement */
    Words afterwards; /* ... and after an increment */
    Words address;    /* where the operand lies */
    Words at;
} Operand;

/* What one stage leaves for the next. */
typedef struct {
    Words pc;
    Words next_pc; /* the other side's, taken early since this turn cannot change it */
    Words next_pc_at;
    Cells running;
    Operand a;
    Operand b;
    Words target[2]; /* whole cells, in the order that pack_cells gives */
    Words tail_at;
    Words queued; /* the next address, and in the high half the one that an SPL adds */
} Turn;

/* Constant while the loop runs. */
typedef struct {
    char *arena;
    Words sizes; /* the core size in both halves */
    Words max_processes;
} Setting;

INLINE Words each(uint32_t value)
{
    return (Words){0} + value;
}

/* Reduces fields below twice the core size; one that needs nothing wraps round to a large number.
 */
INLINE Words fold(Words fields, Words sizes)
{
    return lesser_fields(fields, (Words)((Fields)fields - (Fields)sizes));
}

INLINE Words subtract(Words left, Words right, Words sizes)
{
    const Fields difference = (Fields)left - (Fields)right;
    return lesser_fields((Words)difference, (Words)(difference + (Fields)sizes));
}

/* All ones in each field whose half of `control` has the bit. */
INLINE Words fields_with(Words control, MarsLaneBit bit)
{
    return (Words)((SignedFields)((Fields)control << (15 - bit)) >> 15);
}

INLINE void take_process(Turn *turn, const char *head, const Words *memory)
{
    turn->next_pc = gather_words(head, memory) & UINT16_MAX;
    turn->next_pc_at = *memory + turn->next_pc;
}

INLINE void fetch(Turn *turn, const Setting *setting, Words memory)
{
    const Cells running = turn->running = gather_cells(setting->arena, &turn->next_pc_at);
    const Words pc = turn->pc = turn->next_pc;
    const Words immediate = (Words)((Fields)(running.control & 7 * BOTH_FIELDS) == MARS_IMMEDIATE);
    const Words pointers = fold((pc | pc << 16) + (running.fields & ~immediate), setting->sizes);
    turn->a.pointer = pointers & UINT16_MAX;
    turn->b.pointer = pointers >> 16;
    turn->a.pointer_at = memory + turn->a.pointer;
    turn->b.pointer_at = memory + turn->b.pointer;
}

INLINE void follow(Operand *operand, Words mode, Words fields, Words sizes)
{
    operand->when_read = subtract(fields, look_up(decrements, mode), sizes);
    operand->afterwards = fold(operand->when_read + look_up(increments, mode), sizes);
    const Words offset = weigh_fields(operand->when_read, look_up(follows, mode));
    operand->address = fold(operand->pointer + offset, sizes);
}

INLINE void follow_pointers(Turn *turn, const Setting *setting, Words memory)
{
    const Words control = turn->running.control;
    Operand *a = &turn->a;
    Operand *b = &turn->b;
    follow(a, control, gather_words(setting->arena, &a->pointer_at), setting->sizes);
    follow(b, control >> MARS_LANE_B_HALF,
           choose(equal(b->pointer_at, a->pointer_at), a->afterwards,
                  gather_words(setting->arena, &b->pointer_at)),
           setting->sizes);
    /* An operand whose value is not wanted stays at its pointer, which is in the cache. */
    a->at = choose(flagged(control, MARS_LANE_READS_A), memory + a->address, a->pointer_at);
    b->at = choose(flagged(control, MARS_LANE_USES_B), memory + b->address, b->pointer_at);
}

typedef struct {
    Cells a;
    Cells b;
    Words target; /* the fields at B's address once both operands are resolved */
} Values;

INLINE Values read_operands(const Turn *turn, const Setting *setting)
{
    const Operand *a = &turn->a;
    const Operand *b = &turn->b;
    Values values = {.a = gather_cells(setting->arena, &a->at),
                     .b = gather_cells(setting->arena, &b->at)};
    values.a.fields = choose(equal(a->at, a->pointer_at), a->when_read, values.a.fields);
    const Words after_a = choose(equal(b->at, a->pointer_at), a->afterwards, values.b.fields);
    const Mask own_pointer = equal(b->at, b->pointer_at);
    values.target = choose(own_pointer, b->afterwards, after_a);
    /* An immediate B keeps the fetched fields, even if A has changed that cell since. */
    const Mask immediate = equal(turn->running.control & 7 * FIELD_B, each(MARS_IMMEDIATE));
    values.b.fields =
        choose(immediate, turn->running.fields, choose(own_pointer, b->when_read, after_a));
    return values;
}

INLINE Words right_value(Words control, Words a_fields)
{
    const Words paired =
        choose(flagged(control, MARS_LANE_CROSSES), a_fields << 16 | a_fields >> 16, a_fields);
    return choose(flagged(control, MARS_LANE_READS_A), paired,
                  only(flagged(control, MARS_LANE_COUNTS_DOWN), each(BOTH_FIELDS)));
}

INLINE Cells new_target(Words control, const Values *values, Words right, Words sizes)
{
    const Words left = choose(flagged(control, MARS_LANE_COUNTS_DOWN), values->target,
                              only(flagged(control, MARS_LANE_READS_B), values->b.fields));
    const Words sum =
        fold(left + choose(flagged(control, MARS_LANE_SUBTRACTS), sizes - right, right), sizes);
    const Words written = fields_with(control, MARS_LANE_WRITES);
    return (Cells){
        .fields = (sum & written) | (values->target & ~written),
        .control =
            choose(flagged(control, MARS_LANE_COPIES_WHOLE), values->a.control, values->b.control),
    };
}

INLINE Words next_address(const Turn *turn, const Values *values, Words right, Words sizes)
{
    const Words control = turn->running.control;
    const Words b = values->b.fields;
    const Words not_less = (Words)((SignedFields)right >= (SignedFields)b);
    const Words failures =
        (choose(flagged(control, MARS_LANE_TESTS_LESS), not_less, right ^ b) &
         fields_with(control, MARS_LANE_TESTS)) |
        only(flagged(control, MARS_LANE_TESTS_WHOLE), values->a.control ^ values->b.control);
    const Mask branches = equal(failures, each(0)) ^ flagged(control, MARS_LANE_INVERTS);
    const Words branch = choose(flagged(control, MARS_LANE_SKIPS), turn->pc + 2, turn->a.address);
    return fold(choose(branches, branch, turn->pc + 1), sizes);
}

/* MUL, DIV and MOD have no vector form and are rare. */
typedef struct {
    Words control; /* a zero divisor lowers its growth */
    Words left;
    Words right;
    Words target;
    Words result;
} Product;

INLINE void multiply(Product *product, guint lanes, uint32_t core_size)
{
    for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        uint32_t fields = product->target[lane];
        if (!mars_lane_cell_multiply(product->control[lane], product->left[lane],
                                     product->right[lane], core_size, &fields)) {
            product->control[lane] -= 1U << MARS_LANE_GROWTH;
        }
        product->result[lane] = fields;
    }
}

/* Returns the change in the number of processes, before the limit. */
INLINE Words execute(Turn *turn, const Setting *setting)
{
    Words control = turn->running.control;
    const Values values = read_operands(turn, setting);
    const Words right = right_value(control, values.a.fields);
    Cells target = new_target(control, &values, right, setting->sizes);
    turn->queued = next_address(turn, &values, right, setting->sizes) | turn->a.address << 16;
    const guint multiplying = lanes_of(flagged(control, MARS_LANE_MULTIPLIES));
    if (G_UNLIKELY(multiplying != 0)) {
        Product product = {control, values.b.fields, right, values.target, target.fields};
        multiply(&product, multiplying, setting->sizes[0] & UINT16_MAX);
        control = product.control;
        target.fields = product.result;
    }
    pack_cells(target, turn->target);
    return (control >> MARS_LANE_GROWTH & 3) - 1;
}

/* A lane of a vector in memory. Loading it is cheaper than picking it out of a register. */
INLINE gsize lane_of(const Words *words, guint lane)
{
    return ((const volatile uint32_t *)words)[lane];
}

INLINE void store_word(char *address, const Words *words, guint lane)
{
    const uint32_t word = lane_of(words, lane);
    memcpy(address, &word, sizeof word);
}

/* Cells that a turn leaves alone are written back as they were. */
INLINE void store(const Turn *turn, char *arena, char *head)
{
    const gsize cell = sizeof(MarsLaneCell);
#pragma GCC unroll 16
    for (guint lane = 0; lane < WIDTH; lane++) {
        store_word(arena + cell * lane_of(&turn->a.pointer_at, lane), &turn->a.afterwards, lane);
        store_word(arena + cell * lane_of(&turn->b.pointer_at, lane), &turn->b.afterwards, lane);
        const guint packed = lane / 2 % 2 * (WIDTH / 2) + lane / 4 * 2 + lane % 2;
        memcpy(arena + cell * lane_of(&turn->b.at, lane),
               (const char *)turn->target + cell * packed, cell);
        store_word(head + sizeof(uint16_t) * lane_of(&turn->tail_at, lane), &turn->queued, lane);
    }
}

/* The head of the queue whose turn comes at `clock`, less the lane's own offset. */
INLINE char *head_at(const MarsLaneState *state, uint32_t clock)
{
    return state->arena + state->queue_offsets[clock % 2] + clock / 2 * sizeof(uint16_t);
}

INLINE uint64_t run_lanes(MarsLaneState *state)
{
    const guint vectors = (state->busy + WIDTH - 1) / WIDTH;
    const Words *memory = (const Words *)state->memory;
    Words *turns_left = (Words *)state->turns_left;
    const Setting setting = {.arena = state->arena,
                             .sizes = each(state->core_size * BOTH_FIELDS),
                             .max_processes = each(state->max_processes)};
    Turn turns[MARS_MAX_LANES / WIDTH];
    uint32_t clock = state->clock;
    for (guint v = 0; v < vectors; v++) {
        take_process(&turns[v], head_at(state, clock), &memory[v]);
    }
    uint64_t ended = 0;
    do {
        Words *processes = (Words *)state->processes[clock % 2];
        const Words *rivals = (const Words *)state->processes[1 - clock % 2];
        for (guint v = 0; v < vectors; v++) {
            fetch(&turns[v], &setting, memory[v]);
            take_process(&turns[v], head_at(state, clock + 1), &memory[v]);
        }
        for (guint v = 0; v < vectors; v++) {
            follow_pointers(&turns[v], &setting, memory[v]);
        }
        for (guint v = 0; v < vectors; v++) {
            const Words change = execute(&turns[v], &setting);
            turns[v].tail_at = memory[v] * 4 + processes[v];
            processes[v] = lesser_fields(processes[v] + change, setting.max_processes);
            turns_left[v] -= 1;
            const Words fewer =
                lesser_fields(lesser_fields(processes[v], rivals[v]), each(state->foresight));
            const Mask over =
                equal(processes[v], each(0)) | greater(fewer, (turns_left[v] + 1) >> 1);
            ended |= (uint64_t)lanes_of(over) << v * WIDTH;
        }
        for (guint v = 0; v < vectors; v++) {
            store(&turns[v], setting.arena, head_at(state, clock));
        }
    } while (++clock < state->runway && ended == 0);
    state->clock = clock;
    return ended;
}
