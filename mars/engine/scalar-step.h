/* What one instruction does. Every handler of scalar-loop.h is these functions with constant
 * arguments, which the compiler folds away. The including file defines the type Field. */
#pragma once

#include "mars/engine/multiply.h"
#include "mars/engine/scalar-state.h"
#include "mars/engine/tuning.h"

#define RARELY(condition) __builtin_expect_with_probability(condition, 1, 0.001)

#define INLINE MARS_INLINE

typedef struct {
    Field handler;   /* the two modes, and the operation if it has handlers of its own */
    Field operation; /* opcode and modifier */
} Form;

typedef struct {
    Field a;
    Field b;
    Form form;
} Cell;

/* A cell in one register. */
typedef uint32_t Whole
    __attribute__((vector_size(sizeof(Cell)), aligned(sizeof(Field)), may_alias));

typedef struct {
    intptr_t address; /* where it is read */
    intptr_t target;  /* where it is written, which only limits can make another cell */
    intptr_t a;       /* its fields when it was read */
    intptr_t b;
    Whole whole;
} Operand;

/* One instruction on its way. Lives in registers. */
typedef struct {
    const MarsScalarState *state;
    Cell *core;       /* its end */
    intptr_t first;   /* the lowest address */
    intptr_t largest; /* the highest value of a field */
    intptr_t pc;
    Operand a;
    Operand b;
} Turn;

/* Whether a far address wraps is unpredictable, so this must not branch. Compilers do not find the
 * three-instruction form. */
INLINE intptr_t advance(const Turn *turn, intptr_t address, intptr_t field)
{
#if defined(__x86_64__) && defined(__LP64__)
    intptr_t wrapped = 0;
    __asm__("add %2, %0\n\tlea (%0, %3), %1\n\tcmovns %1, %0"
            : "+&r"(field), "=r"(wrapped)
            : "r"(address), "r"(turn->first)
            : "cc");
    return field;
#else
    const intptr_t sum = address + field;
    return sum < 0 ? sum : sum + turn->first;
#endif
}

/* After the last cell this gives MARS_WRAP_ADDRESS. */
INLINE intptr_t following(intptr_t address)
{
    return address + 1;
}

INLINE intptr_t after_following(const Turn *turn, intptr_t address)
{
    return following(RARELY(following(address) == MARS_WRAP_ADDRESS) ? turn->first
                                                                     : following(address));
}

INLINE Field add(const Turn *turn, intptr_t left, intptr_t right)
{
    const intptr_t sum = left + right;
    return (Field)(sum > turn->largest ? sum + turn->first : sum);
}

INLINE intptr_t decremented(const Turn *turn, intptr_t field)
{
#if defined(__x86_64__) && defined(__LP64__)
    __asm__("sub $1, %0\n\tcmovb %1, %0" : "+&r"(field) : "r"(turn->largest) : "cc");
    return field;
#else
    return field == 0 ? turn->largest : field - 1;
#endif
}

INLINE Field incremented(const Turn *turn, intptr_t field)
{
    return (Field)(RARELY(field == turn->largest) ? 0 : field + 1);
}

INLINE Operand operand_at(const Turn *turn, intptr_t address)
{
    const Cell *cell = &turn->core[address];
    return (Operand){address, address, cell->a, cell->b, *(const Whole *)cell};
}

/* Under limits, `address` folded into the window of `limit` cells around the running one. */
INLINE intptr_t within(G_GNUC_UNUSED const Turn *turn, intptr_t address,
                       G_GNUC_UNUSED uint32_t limit)
{
#ifdef MARS_LIMITED
    const intptr_t size = turn->largest + 1;
    const intptr_t offset = (uint32_t)(address - turn->pc + size) % limit;
    return advance(turn, turn->pc, offset + (offset > limit / 2 ? size - limit : 0));
#else
    return address;
#endif
}

INLINE gboolean changes_pointer(MarsMode mode)
{
    return mode > MARS_B_INDIRECT && mode != MARS_A_INDIRECT;
}

INLINE Operand resolve(const Turn *turn, MarsMode mode, intptr_t number, Operand running)
{
    if (mode == MARS_IMMEDIATE) {
        return running;
    }
    const uint32_t read_limit = turn->state->read_limit;
    const uint32_t write_limit = turn->state->write_limit;
    const intptr_t named = advance(turn, turn->pc, number);
    intptr_t address = within(turn, named, changes_pointer(mode) ? write_limit : read_limit);
    Field *pointer = mode >= MARS_A_INDIRECT ? &turn->core[address].a : &turn->core[address].b;
    intptr_t offset = *pointer;
    if (mode == MARS_A_DECREMENT || mode == MARS_B_DECREMENT) {
        offset = decremented(turn, offset);
        *pointer = (Field)offset;
    }
    if (mode != MARS_DIRECT) {
        address = within(turn, advance(turn, address, offset), read_limit);
    }
    Operand operand = operand_at(turn, address);
#ifdef MARS_LIMITED
    operand.target =
        within(turn, advance(turn, named, mode != MARS_DIRECT ? offset : 0), write_limit);
#endif
    if (mode == MARS_A_INCREMENT || mode == MARS_B_INCREMENT) {
        *pointer = incremented(turn, offset);
    }
    return operand;
}

INLINE void resolve_both(Turn *turn, MarsMode a_mode, MarsMode b_mode)
{
    const Operand running = operand_at(turn, turn->pc);
    turn->a = resolve(turn, a_mode, running.a, running);
    /* The imp `mov.i #step, *0` is its own pointer. Each of its turns waits for the one before, so
     * the load that this saves counts in full. */
    if (a_mode == MARS_IMMEDIATE && b_mode == MARS_A_INDIRECT && G_LIKELY(running.b == 0)) {
        turn->b = resolve(turn, MARS_DIRECT, running.a, running);
    } else if (b_mode == MARS_IMMEDIATE && changes_pointer(a_mode) &&
               !turn->state->keeps_immediate) {
        turn->b = operand_at(turn, turn->pc);
    } else {
        turn->b = resolve(turn, b_mode, running.b, running);
    }
}

/* The fields of B that a modifier uses, and the field of A that it pairs with each. */
typedef struct {
    gboolean on_a;
    gboolean on_b;
    intptr_t for_a;
    intptr_t for_b;
} FieldPairs;

INLINE FieldPairs pair(const Turn *turn, MarsModifier modifier)
{
    const gboolean crosses =
        modifier == MARS_MOD_AB || modifier == MARS_MOD_BA || modifier == MARS_MOD_X;
    return (FieldPairs){.on_a = modifier != MARS_MOD_B && modifier != MARS_MOD_AB,
                        .on_b = modifier != MARS_MOD_A && modifier != MARS_MOD_BA,
                        .for_a = crosses ? turn->a.b : turn->a.a,
                        .for_b = crosses ? turn->a.a : turn->a.b};
}

INLINE gboolean calculate(const Turn *turn, MarsOpcode opcode, Field *field, uint32_t left,
                          uint32_t right)
{
    if (opcode == MARS_MOV) {
        *field = (Field)right;
    } else if (opcode == MARS_ADD) {
        *field = add(turn, left, right);
    } else if (opcode == MARS_SUB) {
        *field = add(turn, left, turn->largest + 1 - right);
    } else if (mars_multiply(opcode, &left, right, (uint32_t)turn->largest + 1)) {
        *field = (Field)left;
    } else {
        return FALSE;
    }
    return TRUE;
}

INLINE gboolean skips(const Turn *turn, MarsOpcode opcode, MarsModifier modifier)
{
    const FieldPairs p = pair(turn, modifier);
    const Operand *b = &turn->b;
    if (opcode == MARS_SLT) {
        return (!p.on_a || p.for_a < b->a) && (!p.on_b || p.for_b < b->b);
    }
    const Form *a = &turn->core[turn->a.address].form;
    const Form *target = &turn->core[turn->b.address].form;
    const gboolean equal = (!p.on_a || p.for_a == b->a) && (!p.on_b || p.for_b == b->b) &&
                           (modifier != MARS_MOD_I ||
                            (a->handler == target->handler && a->operation == target->operation));
    return equal != (opcode == MARS_SNE);
}

INLINE gboolean b_fields_are(const Turn *turn, FieldPairs p, intptr_t value)
{
    return (!p.on_a || turn->b.a == value) && (!p.on_b || turn->b.b == value);
}

/* What `execute` returns for a process that dies. */
enum { DEAD = MARS_IDLE_ADDRESS + 1 };

/* The functions below return where the process goes on. An SPL's new process is the loop's job. */

/* A branch: a conditional move would make the next turn wait for a cell that is far away. */
INLINE intptr_t either(gboolean condition, intptr_t if_so, intptr_t if_not)
{
    if (condition) {
        __asm__ volatile("");
        return if_so;
    }
    return if_not;
}

INLINE intptr_t execute_mov_i(const Turn *turn)
{
    *(Whole *)&turn->core[turn->b.target] = turn->a.whole;
    return following(turn->pc);
}

INLINE intptr_t execute_djn(const Turn *turn, MarsModifier modifier)
{
    const FieldPairs p = pair(turn, modifier);
    Cell *target = &turn->core[turn->b.target];
    if (p.on_a) {
        target->a = (Field)decremented(turn, target->a);
    }
    if (p.on_b) {
        target->b = (Field)decremented(turn, target->b);
    }
    return either(G_UNLIKELY(b_fields_are(turn, p, 1)), following(turn->pc), turn->a.address);
}

INLINE intptr_t execute(const Turn *turn, MarsOpcode opcode, MarsModifier modifier,
                        const MarsPlayer *player)
{
    const FieldPairs p = pair(turn, modifier);
    const intptr_t single = p.on_a && p.on_b ? turn->a.b : (p.on_a ? p.for_a : p.for_b);
    const intptr_t next = following(turn->pc);
    const Operand *b = &turn->b;
    Cell *target = &turn->core[turn->b.target];
    switch (opcode) {
    case MARS_DAT:
        return DEAD;
    case MARS_JMP:
        return turn->a.address;
    case MARS_SPL:
    case MARS_NOP:
        return next;
    case MARS_JMZ:
    case MARS_JMN:
        return either(b_fields_are(turn, p, 0) == (opcode == MARS_JMZ), turn->a.address, next);
    case MARS_DJN:
        return execute_djn(turn, modifier);
    case MARS_CMP:
    case MARS_SEQ:
    case MARS_SNE:
    case MARS_SLT:
        return either(skips(turn, opcode, modifier), after_following(turn, turn->pc), next);
    case MARS_LDP:
        *(p.on_b ? &target->b : &target->a) = (Field)*mars_pspace_cell(player->pspace, single);
        return next;
    case MARS_STP:
        *mars_pspace_cell(player->pspace, p.on_b ? b->b : b->a) = single;
        return next;
    default:
        break;
    }
    if (opcode == MARS_MOV && modifier == MARS_MOD_I) {
        return execute_mov_i(turn);
    }
    const gboolean a_done = !p.on_a || calculate(turn, opcode, &target->a, b->a, p.for_a);
    const gboolean b_done = !p.on_b || calculate(turn, opcode, &target->b, b->b, p.for_b);
    return a_done && b_done ? next : DEAD;
}
