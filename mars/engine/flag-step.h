/* One turn of one round, steered by the flags that lane-cell.h decodes in advance. No branch picks
 * an opcode, so rounds that run in lockstep stay together. This is both C and OpenCL C: it is the
 * step of the GPU's kernel, and of the processor's census.
 *
 * The file that includes this defines INLINE, Machine, and Cell with `a`, `b` and `form`; the rules
 * as CORE_SIZE, MAX_PROCESSES, READ_LIMIT, WRITE_LIMIT and KEEPS_IMMEDIATE, which may use `m`; and
 * load_cell, store_cell, control_of, mark_cell, load_process, store_process, load_pspace and
 * store_pspace. */
#pragma once

#include "mars/engine/census-format.h"
#include "mars/engine/lane-cell.h"
#include "mars/engine/multiply.h"

#define HAS(control, flag) (((control) >> (MARS_LANE_##flag) & 1) != 0)
#define HAS_FOR_B(control, flag) HAS((control) >> MARS_LANE_B_HALF, flag)

/* Sets of addressing modes. */
enum {
    DECREMENTING = 1 << MARS_A_DECREMENT | 1 << MARS_B_DECREMENT,
    INCREMENTING = 1 << MARS_A_INCREMENT | 1 << MARS_B_INCREMENT,
};

typedef struct {
    uint32_t address; /* where it is read */
    uint32_t target;  /* where it is written, which only limits can make another cell */
    Cell now;         /* what `address` holds once the operand is resolved */
    Cell value;       /* ... and held before a postincrement */
} Operand;

/* The process that runs next is kept out of the queue, so one alone never touches that. */
typedef struct {
    uint32_t pc;
    uint32_t processes;
} Warrior;

/* Reduces a value below twice the size: for one that is small enough the difference wraps. */
INLINE uint32_t fold(uint32_t value, uint32_t size)
{
    const uint32_t less = value - size;
    return less < value ? less : value;
}

INLINE uint32_t opcode_of(uint32_t control)
{
    return control >> MARS_LANE_OPCODE & 31;
}

/* The cell at `offset` from `pc`, folded into the window of `limit` cells around it. */
INLINE uint32_t reach(const Machine *m, uint32_t pc, uint32_t offset, uint32_t limit)
{
    if (limit != 0) {
        offset %= limit;
        offset += offset > limit / 2 ? CORE_SIZE - limit : 0;
    }
    return fold(pc + offset, CORE_SIZE);
}

/* Leaves the operand's cells unread unless `is_needed`. */
INLINE Operand resolve(Machine *m, uint32_t pc, uint32_t mode, uint32_t number, gboolean is_needed)
{
    const gboolean changes = ((DECREMENTING | INCREMENTING) >> mode & 1) != 0;
    const gboolean follows_a = mode >= MARS_A_INDIRECT;
    number = mode == MARS_IMMEDIATE ? 0 : number;
    /* As in pMARS, a pointer that changes is found within the write limit, and read there too. */
    const uint32_t pointer =
        changes ? reach(m, pc, number, WRITE_LIMIT) : reach(m, pc, number, READ_LIMIT);
    Operand operand = {pointer, pointer, {0, 0, 0}, {0, 0, 0}};
    uint32_t offset = 0;
    if (mode > MARS_DIRECT) {
        Cell cell = load_cell(m, pointer);
        offset = follows_a ? cell.a : cell.b;
        mark_cell(m, pointer, changes ? MARS_CENSUS_READ | MARS_CENSUS_WRITTEN : MARS_CENSUS_READ);
        if (changes) {
            const gboolean increments = (INCREMENTING >> mode & 1) != 0;
            const uint32_t afterwards = fold(offset + (increments ? 1 : CORE_SIZE - 1), CORE_SIZE);
            offset = increments ? offset : afterwards;
            cell.a = follows_a ? afterwards : cell.a;
            cell.b = follows_a ? cell.b : afterwards;
            store_cell(m, pointer, cell);
        }
        operand.address = operand.target = fold(pointer + offset, CORE_SIZE);
    }
    if ((READ_LIMIT | WRITE_LIMIT) != 0) {
        const uint32_t to_address = fold(operand.address + CORE_SIZE - pc, CORE_SIZE);
        operand.address = reach(m, pc, to_address, READ_LIMIT);
        operand.target = reach(m, pc, fold(number + offset, CORE_SIZE), WRITE_LIMIT);
    }
    if (is_needed) {
        operand.now = load_cell(m, operand.address);
    }
    const gboolean is_own_pointer = changes && operand.address == pointer;
    operand.value.a = is_own_pointer && follows_a ? offset : operand.now.a;
    operand.value.b = is_own_pointer && !follows_a ? offset : operand.now.b;
    operand.value.form = operand.now.form;
    return operand;
}

/* The new value of one field. */
INLINE uint32_t add(const Machine *m, uint32_t control, uint32_t target, uint32_t b, uint32_t right)
{
    const uint32_t operand = HAS(control, READS_B) ? b : 0;
    const uint32_t left = HAS(control, COUNTS_DOWN) ? target : operand;
    return fold(left + (HAS(control, SUBTRACTS) ? CORE_SIZE - right : right), CORE_SIZE);
}

INLINE gboolean branches(const Machine *m, uint32_t control, Cell right, Cell b)
{
    const gboolean tests_less = HAS(control, TESTS_LESS);
    const gboolean a_fails = tests_less ? right.a >= b.a : right.a != b.a;
    const gboolean b_fails = tests_less ? right.b >= b.b : right.b != b.b;
    gboolean fails = (a_fails & HAS(control, TESTS)) | (b_fails & HAS_FOR_B(control, TESTS));
    if (HAS(control, TESTS_WHOLE) && !fails && right.form != b.form) {
        fails = control_of(m, right.form) != control_of(m, b.form);
    }
    return fails == HAS(control, INVERTS);
}

/* MUL, DIV, MOD, LDP and STP, which replace `sum`. Returns `control` without the W flag of a field
 * that has a zero divisor, and then with a growth of -1. */
INLINE uint32_t execute_rare(Machine *m, uint32_t control, Cell right, Cell b, Cell *sum)
{
    const MarsOpcode opcode = (MarsOpcode)opcode_of(control);
    const uint32_t modifier = control >> MARS_LANE_MODIFIER & 7;
    const gboolean uses_a = modifier == MARS_MOD_A || modifier == MARS_MOD_BA;
    if (opcode == MARS_LDP) {
        sum->a = sum->b = load_pspace(m, uses_a ? right.a : right.b);
    } else if (opcode == MARS_STP) {
        store_pspace(m, uses_a ? b.a : b.b, uses_a ? right.a : right.b);
    } else {
        const uint32_t writes = 1U << MARS_LANE_WRITES;
        uint32_t failed = mars_multiply(opcode, &b.a, right.a, CORE_SIZE) ? 0 : writes;
        failed |= mars_multiply(opcode, &b.b, right.b, CORE_SIZE) ? 0 : writes << MARS_LANE_B_HALF;
        *sum = b;
        return (control & failed) != 0 ? (control & ~failed) | 3U << MARS_LANE_GROWTH : control;
    }
    return control;
}

/* Every warrior takes one process a cycle, so all queues are rings with the same `head`. The cell
 * at the warrior's pc is `running`, and has that control. */
INLINE void execute(Machine *m, Warrior *warrior, uint32_t side, uint32_t head, Cell running,
                    uint32_t control)
{
    const uint32_t tests = 1U << MARS_LANE_TESTS | 1U << (MARS_LANE_TESTS + MARS_LANE_B_HALF);
    const uint32_t writes = 1U << MARS_LANE_WRITES | 1U << (MARS_LANE_WRITES + MARS_LANE_B_HALF);
    const uint32_t pc = warrior->pc;
    const uint32_t waiting = warrior->processes - 1;
    if (waiting != 0) {
        warrior->pc = load_process(m, side, head);
    }
    const gboolean reads_a = HAS(control, READS_A);
    const gboolean reads_b = (control & (tests | 1U << MARS_LANE_READS_B)) != 0;
    const gboolean changes_fields = (control & writes) != 0 && !HAS(control, COPIES_WHOLE);
    const uint32_t b_mode = control >> MARS_LANE_B_HALF & 7;
    const Operand a = resolve(m, pc, control & 7, running.a, reads_a);
    Operand b = resolve(m, pc, b_mode, running.b, reads_b | changes_fields);
    if (reads_a) {
        mark_cell(m, a.address, MARS_CENSUS_READ);
    }
    if (reads_b) {
        mark_cell(m, b.address, MARS_CENSUS_READ);
    }
    /* In 0.9.2 an immediate B keeps the fetched fields, even if A has changed that cell since. */
    if (KEEPS_IMMEDIATE && b_mode == MARS_IMMEDIATE) {
        b.value = running;
    }

    const uint32_t unread = HAS(control, COUNTS_DOWN);
    const uint32_t from_a = reads_a ? a.value.a : unread;
    const uint32_t from_b = reads_a ? a.value.b : unread;
    const gboolean crosses = HAS(control, CROSSES);
    const Cell right = {crosses ? from_b : from_a, crosses ? from_a : from_b, a.value.form};
    Cell target = (READ_LIMIT | WRITE_LIMIT) != 0 ? load_cell(m, b.target) : b.now;
    Cell sum = {add(m, control, target.a, b.value.a, right.a),
                add(m, control, target.b, b.value.b, right.b), 0};
    if (HAS(control, MULTIPLIES) || opcode_of(control) >= MARS_LDP) {
        control = execute_rare(m, control, right, b.value, &sum);
    }
    if ((control & writes) != 0) {
        target.a = HAS(control, WRITES) ? sum.a : target.a;
        target.b = HAS_FOR_B(control, WRITES) ? sum.b : target.b;
        target.form = HAS(control, COPIES_WHOLE) ? right.form : target.form;
        store_cell(m, b.target, target);
        mark_cell(m, b.target, MARS_CENSUS_WRITTEN);
    }

    const uint32_t branch = HAS(control, SKIPS) ? pc + 2 : a.address;
    const uint32_t next = fold(branches(m, control, right, b.value) ? branch : pc + 1, CORE_SIZE);
    const uint32_t growth = control >> MARS_LANE_GROWTH & 3;
    const uint32_t tail = fold(head + waiting, MAX_PROCESSES);
    const gboolean splits = growth == 1 && warrior->processes < MAX_PROCESSES;
    if (waiting == 0) {
        warrior->pc = next;
    } else {
        store_process(m, side, tail, next);
    }
    if (splits) {
        store_process(m, side, fold(tail + 1, MAX_PROCESSES), a.address);
    }
    warrior->processes = waiting + (growth != 3) + splits;
}

INLINE void take_turn(Machine *m, Warrior *warrior, uint32_t side, uint32_t head)
{
    const Cell running = load_cell(m, warrior->pc);
    execute(m, warrior, side, head, running, control_of(m, running.form));
}
