/* One turn of Core War for a vector of rounds, without a branch on what each executes.
 *
 * Every lane does the work of the most demanding instruction, and flags decoded in advance
 * (lane-cell.h) choose which results count. The turn is cut into stages at its reads of memory.
 * Nothing is stored until the last; where a turn would read what it has itself changed, addresses
 * are compared and the value is taken from a register.
 *
 * The file that includes this defines WIDTH, INLINE, Words, Mask and the primitives. */
#pragma once

#include <string.h>

#include "mars/engine/lanes.h"

/* Words, seen as the two fields in each. */
typedef uint16_t Fields __attribute__((vector_size(sizeof(Words))));
typedef int16_t SignedFields __attribute__((vector_size(sizeof(Words))));
typedef int32_t SignedWords __attribute__((vector_size(sizeof(Words))));

enum { FIELD_A = 1, FIELD_B = 1 << MARS_LANE_B_HALF, BOTH_FIELDS = FIELD_A | FIELD_B };

/* By addressing mode, a 1 in the field that it follows, decrements or increments. */
static const Words follows = MODE_TABLE(0, 0, FIELD_B, FIELD_B, FIELD_B, FIELD_A, FIELD_A, FIELD_A);
static const Words decrements = MODE_TABLE(0, 0, 0, FIELD_B, 0, 0, FIELD_A, 0);
static const Words increments = MODE_TABLE(0, 0, 0, 0, FIELD_B, 0, 0, FIELD_A);

/* A name that ends in _at holds an index into the arena, where all the lanes' cores lie. */
typedef struct {
    Words pointer; /* the address that its number names */
    Words pointer_at;
    Words when_read;  /* that cell's fields, after a decrement */
    Words afterwards; /* ... and after an increment */
    Words address;    /* where the operand lies */
} Operand;

/* What one stage leaves for the next. */
typedef struct {
    Words core_at;
    Words processes[2]; /* by side */
    Words pc;
    Words next_pc; /* the other side's, taken early since this turn cannot change it */
    Words next_pc_at;
    Cells running;
    Operand a;
    Operand b;
    Words read_at; /* the one cell that a usual instruction needs beyond its two pointers */
    Words target_at;
    Words target[2]; /* whole cells, in the order that pack_cells gives */
    Words tail_at;   /* in addresses from the queue's head */
    Words queued;    /* the next address, and in the high half the one that an SPL adds */
} Turn;

/* Constant while the loop runs. */
typedef struct {
    Words sizes; /* the core size in both halves */
    Words max_processes;
    Words keeping_mode; /* the B mode that keeps the fetched fields; in 0.9.4 none does */
    char *arena;
} Setting;

INLINE Words each(uint32_t value)
{
    return (Words){0} + value;
}

/* Reduces fields below twice the core size: for one that is small enough the difference wraps. */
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

INLINE void take_process(Turn *turn, const char *head)
{
    turn->next_pc = gather_words(head, &turn->core_at) & UINT16_MAX;
    turn->next_pc_at = turn->core_at + turn->next_pc;
}

INLINE void fetch(Turn *turn, const Setting *setting)
{
    const Cells running = turn->running = gather_cells(setting->arena, &turn->next_pc_at);
    const Words pc = turn->pc = turn->next_pc;
    const Words numbers = where_fields_have(running.control, 7, running.fields);
    const Words pointers = fold((pc | pc << 16) + numbers, setting->sizes);
    turn->a.pointer = pointers & UINT16_MAX;
    turn->b.pointer = pointers >> 16;
    turn->a.pointer_at = turn->core_at + turn->a.pointer;
    turn->b.pointer_at = turn->core_at + turn->b.pointer;
}

INLINE void follow(Operand *operand, Words mode, Words fields, Words sizes)
{
    operand->when_read = subtract(fields, look_up(decrements, mode), sizes);
    operand->afterwards = fold(operand->when_read + look_up(increments, mode), sizes);
    const Words offset = weigh_fields(operand->when_read, look_up(follows, mode));
    operand->address = fold(operand->pointer + offset, sizes);
}

INLINE void follow_pointers(Turn *turn, const Setting *setting)
{
    const Words control = turn->running.control;
    Operand *a = &turn->a;
    Operand *b = &turn->b;
    const Words a_fields = gather_words(setting->arena, &a->pointer_at);
    const Words b_fields = gather_words(setting->arena, &b->pointer_at);
    follow(a, control, a_fields, setting->sizes);
    follow(b, control >> MARS_LANE_B_HALF,
           choose(equal(b->pointer, a->pointer), a->afterwards, b_fields), setting->sizes);
    turn->target_at = turn->core_at + b->address;
    turn->read_at =
        turn->core_at + choose(flagged(control, MARS_LANE_COPIES_WHOLE), a->address, b->address);
}

typedef struct {
    Cells a;
    Cells b;
    Words target; /* the fields at B's address once both operands are resolved */
} Values;

/* MOV.I needs nothing of B's cell. Other usual instructions need nothing of A's but the fields,
 * and only when it is the pointer's own cell. */
INLINE Values read_operands(const Turn *turn, const Setting *setting, gboolean unusual)
{
    const Operand *a = &turn->a;
    const Operand *b = &turn->b;
    Values values;
    values.a = values.b = gather_cells(setting->arena, &turn->read_at);
    if (unusual) {
        Words a_at = turn->core_at + a->address;
        __asm__("" : "+m"(a_at)); /* lanes are cheaper to load than to pick out of a register */
        values.a = gather_cells(setting->arena, &a_at);
    }
    values.a.fields = choose(equal(a->address, a->pointer), a->when_read, values.a.fields);
    const Words after_a = choose(equal(b->address, a->pointer), a->afterwards, values.b.fields);
    const Mask own_pointer = equal(b->address, b->pointer);
    values.target = choose(own_pointer, b->afterwards, after_a);
    /* In 0.9.2 an immediate B keeps the fetched fields, even if A has changed that cell since. */
    const Mask immediate = equal(turn->running.control & 7 * FIELD_B, setting->keeping_mode);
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

INLINE Words new_fields(Words control, const Values *values, Words right, Words sizes)
{
    const Words left = choose(flagged(control, MARS_LANE_COUNTS_DOWN), values->target,
                              only(flagged(control, MARS_LANE_READS_B), values->b.fields));
    const Words sum =
        fold(left + choose(flagged(control, MARS_LANE_SUBTRACTS), sizes - right, right), sizes);
    const Words written = fields_with(control, MARS_LANE_WRITES);
    return (sum & written) | (values->target & ~written);
}

INLINE Words next_address(const Turn *turn, const Values *values, Words right, gboolean unusual)
{
    const Words control = turn->running.control;
    const Words tested = fields_with(control, MARS_LANE_TESTS);
    Words failures = (right ^ values->b.fields) & tested;
    Words branch = turn->a.address;
    if (unusual) {
        const Words not_less = (Words)((SignedFields)right >= (SignedFields)values->b.fields);
        failures =
            choose(flagged(control, MARS_LANE_TESTS_LESS), not_less & tested, failures) |
            only(flagged(control, MARS_LANE_TESTS_WHOLE), values->a.control ^ values->b.control);
        branch = choose(flagged(control, MARS_LANE_SKIPS), turn->pc + 2, branch);
    }
    return choose(equal(failures, each(0)) ^ flagged(control, MARS_LANE_INVERTS), branch,
                  turn->pc + 1);
}

/* MUL, DIV and MOD have no vector form. Returns `control`, with a growth of -1 after a zero
 * divisor. */
INLINE Words multiply(Words control, const Values *values, Words right, uint32_t core_size,
                      Words *result)
{
    guint lanes = lanes_of(flagged(control, MARS_LANE_MULTIPLIES));
    for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        uint32_t fields = values->target[lane];
        if (!mars_lane_cell_multiply(control[lane], values->b.fields[lane], right[lane], core_size,
                                     &fields)) {
            control[lane] |= 3U << MARS_LANE_GROWTH;
        }
        (*result)[lane] = fields;
    }
    return control;
}

/* `unusual` is a constant, and must be TRUE if any lane's instruction has that flag. */
INLINE void execute(Turn *turn, const Setting *setting, guint side, gboolean unusual)
{
    Words control = turn->running.control;
    const Values values = read_operands(turn, setting, unusual);
    const Words right = right_value(control, values.a.fields);
    Cells target = {new_fields(control, &values, right, setting->sizes), values.b.control};
    const Words next = fold(next_address(turn, &values, right, unusual), setting->sizes);
    turn->queued = next | turn->a.address << 16;
    if (unusual) {
        control = multiply(control, &values, right, setting->sizes[0] >> 16, &target.fields);
    }
    pack_cells(target, turn->target);

    const Words change = (Words)((SignedWords)(control << (30 - MARS_LANE_GROWTH)) >> 30);
    const Words processes = turn->processes[side];
    turn->tail_at = turn->core_at * (uint32_t)(sizeof(MarsLaneCell) / sizeof(uint16_t)) + processes;
    turn->processes[side] = lesser_fields(processes + change, setting->max_processes);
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
    MARS_UNROLLED
    for (guint lane = 0; lane < WIDTH; lane++) {
        store_word(arena + cell * lane_of(&turn->a.pointer_at, lane), &turn->a.afterwards, lane);
        store_word(arena + cell * lane_of(&turn->b.pointer_at, lane), &turn->b.afterwards, lane);
        const guint packed = lane / 2 % 2 * (WIDTH / 2) + lane / 4 * 2 + lane % 2;
        memcpy(arena + cell * lane_of(&turn->target_at, lane),
               (const char *)turn->target + cell * packed, cell);
        store_word(head + sizeof(uint16_t) * lane_of(&turn->tail_at, lane), &turn->queued, lane);
    }
}
