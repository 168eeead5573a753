/* The interpreter: threaded code with a handler for each pair of modes.
 *
 * Seven operations make up 95% of what warriors run, and under MARS_SPECIALISE each has 64 handlers
 * of its own. The rest share 64 that resolve the operands and then jump again, on the operation.
 *
 * A handler is looked up two turns before it runs. After a mispredicted jump the next target is
 * then already in a register, and not at the end of a chain of three loads. */
#pragma once

#include "mars/engine/scalar-roster.h"
#include "mars/engine/scalar-step.h"

typedef enum {
    SHARED,
    OWN_MOV_I,
    OWN_SPL,
    OWN_DAT,
    OWN_JMP,
    OWN_JMN_B,
    OWN_DJN_F,
    OWN_DJN_B
} Family;

#define HANDLER(family, a_mode, b_mode) ((family) << 6 | (a_mode) << 3 | (b_mode))
#define OPERATION(opcode, modifier) ((opcode) << 3 | (modifier))

#ifdef MARS_SPECIALISE
#define UNDER_ANY_MODIFIER(family)                                                                 \
    {                                                                                              \
        family, family, family, family, family, family, family                                     \
    }
static const uint8_t families[MARS_OPCODE_COUNT][MARS_MODIFIER_COUNT] = {
    [MARS_MOV] = {[MARS_MOD_I] = OWN_MOV_I},
    [MARS_SPL] = UNDER_ANY_MODIFIER(OWN_SPL),
    [MARS_DAT] = UNDER_ANY_MODIFIER(OWN_DAT),
    [MARS_JMP] = UNDER_ANY_MODIFIER(OWN_JMP),
    [MARS_JMN] = {[MARS_MOD_B] = OWN_JMN_B},
    [MARS_DJN] = {SHARED, OWN_DJN_B, SHARED, SHARED, OWN_DJN_F, OWN_DJN_F, OWN_DJN_F},
};
#define EACH_OWN_FAMILY(X, side)                                                                   \
    X(side, OWN_MOV_I)                                                                             \
    X(side, OWN_SPL)                                                                               \
    X(side, OWN_DAT) X(side, OWN_JMP) X(side, OWN_JMN_B) X(side, OWN_DJN_F) X(side, OWN_DJN_B)
enum { FAMILIES = OWN_DJN_B + 1 };
#else
enum { FAMILIES = SHARED + 1 };
static const uint8_t families[MARS_OPCODE_COUNT][MARS_MODIFIER_COUNT] = {{SHARED}};
#define EACH_OWN_FAMILY(X, side)
#endif

/* Of one side. The last is that of the cell at MARS_WRAP_ADDRESS. */
enum { HANDLERS = HANDLER(FAMILIES, 0, 0) + 1 };

static void write_cells(void *cells, const MarsInstruction *instructions, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const MarsInstruction *from = &instructions[i];
        ((Cell *)cells)[i] =
            (Cell){(Field)from->a,
                   (Field)from->b,
                   {HANDLER(families[from->opcode][from->modifier], from->a_mode, from->b_mode),
                    OPERATION(from->opcode, from->modifier)}};
    }
}

static void read_cells(const void *cells, MarsInstruction *instructions, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const Cell cell = ((const Cell *)cells)[i];
        instructions[i] = (MarsInstruction){.opcode = cell.form.operation >> 3,
                                            .modifier = cell.form.operation & 7,
                                            .a_mode = cell.form.handler >> 3 & 7,
                                            .b_mode = cell.form.handler & 7,
                                            .a = cell.a,
                                            .b = cell.b};
    }
}

static void write_beyond(void *core_end)
{
    Cell *cells = core_end;
    cells[MARS_WRAP_ADDRESS] = (Cell){.form.handler = HANDLER(FAMILIES, 0, 0)};
    write_cells(&cells[MARS_IDLE_ADDRESS], &(MarsInstruction){.opcode = MARS_JMP}, 1);
}

INLINE void split(const MarsScalarState *state, intptr_t *span, int32_t *head, intptr_t address)
{
    const intptr_t longer = *span + roster_size(state);
    head[longer] = (int32_t)address;
    *span = MIN(longer, state->max_span);
}

/* clang-format off */
#define EACH_MODIFIER(X, ...) X(__VA_ARGS__, 0) X(__VA_ARGS__, 1) X(__VA_ARGS__, 2) \
    X(__VA_ARGS__, 3) X(__VA_ARGS__, 4) X(__VA_ARGS__, 5) X(__VA_ARGS__, 6)
#define EACH_B_MODE(X, ...) EACH_MODIFIER(X, __VA_ARGS__) X(__VA_ARGS__, 7)
#define EACH_MODE_PAIR(X, ...) \
    EACH_B_MODE(X, __VA_ARGS__, 0) EACH_B_MODE(X, __VA_ARGS__, 1) EACH_B_MODE(X, __VA_ARGS__, 2) \
    EACH_B_MODE(X, __VA_ARGS__, 3) EACH_B_MODE(X, __VA_ARGS__, 4) EACH_B_MODE(X, __VA_ARGS__, 5) \
    EACH_B_MODE(X, __VA_ARGS__, 6) EACH_B_MODE(X, __VA_ARGS__, 7)

/* The handler with which a side runs the cell at an address. */
#define HANDLER_AT(side, address) handlers[(side) * HANDLERS + turn.core[address].form.handler]
#define OTHER(side) (((side) + 1) % SIDES)
#define SPAN(side) (*roster_span(&roster, side))

/* The ways in which a handler ends. They use the variables of `run`. The empty asm gives each
 * handler a last block, and so a jump, of its own. */
#define NEXT_TURN(side) { \
        roster_pass_turn(&roster); \
        if (G_UNLIKELY(++head == state->stop && OTHER(side) == 0)) { goto stopped; } \
        const void *const due = coming[OTHER(side)]; \
        coming[side] = HANDLER_AT(side, head[1]); \
        turn.pc = *head; \
        __asm__ volatile("" : "+r"(turn.pc), "+r"(head)); \
        goto *due; }
#define QUEUE(side, address) head[SPAN(side)] = (int32_t)(address);
#define GO_TO(side, address) QUEUE(side, address) NEXT_TURN(side)
#define DIE(side) \
    if (G_UNLIKELY((SPAN(side) -= roster_size(state)) == 0)) { goto died; } \
    NEXT_TURN(side)

#define END_OWN_MOV_I(side) \
    QUEUE(side, execute_mov_i(&turn)) \
    if (G_UNLIKELY(turn.b.target == head[1])) { goto overwrote_next_##side; } \
    NEXT_TURN(side)
#define END_OWN_SPL(side) \
    QUEUE(side, following(turn.pc)) \
    split(state, &SPAN(side), head, turn.a.address); \
    NEXT_TURN(side)
#define END_OWN_DAT(side) DIE(side)
#define END_OWN_JMP(side) GO_TO(side, turn.a.address)
#define END_OWN_JMN_B(side) GO_TO(side, execute(&turn, MARS_JMN, MARS_MOD_B, NULL))
#define END_OWN_DJN_F(side) GO_TO(side, execute_djn(&turn, MARS_MOD_F))
#define END_OWN_DJN_B(side) GO_TO(side, execute_djn(&turn, MARS_MOD_B))
#define END_SHARED(side) goto operate_##side;

#define LABEL(side, family, a_mode, b_mode) &&family##_##a_mode##_##b_mode##_##side,
#define CODE(side, family, a_mode, b_mode) \
    family##_##a_mode##_##b_mode##_##side: resolve_both(&turn, a_mode, b_mode); END_##family(side)
#define FAMILY_LABELS(side, family) EACH_MODE_PAIR(LABEL, side, family)
#define FAMILY_CODE(side, family) EACH_MODE_PAIR(CODE, side, family)
#define SIDE_LABELS(side) \
    FAMILY_LABELS(side, SHARED) EACH_OWN_FAMILY(FAMILY_LABELS, side) &&wrap_##side,
#define SIDE_CODE(side) \
    FAMILY_CODE(side, SHARED) \
    EACH_OWN_FAMILY(FAMILY_CODE, side) \
    operate_##side: { \
        const guint operation = turn.core[turn.pc].form.operation; \
        const intptr_t next = operate(&turn, operation, roster_player(&roster, state, side)); \
        if (next == DEAD) { DIE(side) } \
        QUEUE(side, next) \
        if (operation >> 3 == MARS_SPL) { split(state, &SPAN(side), head, turn.a.address); } \
        if (turn.b.target == head[1]) { goto overwrote_next_##side; } \
        NEXT_TURN(side) } \
    wrap_##side: \
        turn.pc = turn.first; \
        goto *HANDLER_AT(side, turn.pc); \
    overwrote_next_##side: \
        coming[OTHER(side)] = HANDLER_AT(OTHER(side), head[1]); \
        NEXT_TURN(side)
#define OPERATION_CASE(opcode, modifier) \
    case OPERATION(opcode, modifier): return execute(turn, opcode, modifier, player);

INLINE intptr_t operate(const Turn *turn, guint operation, const MarsPlayer *player)
{
    switch (operation) {
#define MARS_OPCODE(name, in_88) EACH_MODIFIER(OPERATION_CASE, MARS_##name)
#include "mars/opcodes.def"
#undef MARS_OPCODE
    default: __builtin_unreachable();
    }
}

/* NOLINTNEXTLINE(readability-function-size) */
static gboolean run(MarsScalarState *given)
{
    static const void *const handlers[] = {EACH_SIDE(SIDE_LABELS)};
    /* Reading a copy on the stack takes no register. The asm keeps the copy there. */
    const MarsScalarState copy = *given;
    const MarsScalarState *const state = &copy;
    __asm__ volatile("" : : "r"(state) : "memory");
    int32_t *head = state->head;
    Roster roster = roster_open(state);
    Turn turn = {.state = state, .core = state->core_end, .first = -state->core_size,
                 .largest = state->core_size - 1, .pc = *head};
    /* For each side, the handler of its next turn. The side that moves first sets its own. */
    const void *coming[SIDES];
    coming[0] = HANDLER_AT(OTHER(state->mover), head[1]);
    coming[SIDES - 1] = HANDLER_AT(OTHER(state->mover), head[1]);
    goto *HANDLER_AT(state->mover % SIDES, turn.pc);

    EACH_SIDE(SIDE_CODE)

died:
    given->head = head + 1;
    roster_close(&roster, state);
    return TRUE;
stopped:
    given->head = head;
    roster_close(&roster, state);
    return FALSE;
}

#define THIS_LOOP {sizeof(Cell), write_cells, read_cells, write_beyond, run}
/* clang-format on */
