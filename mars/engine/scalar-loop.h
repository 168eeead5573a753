/* The interpreter: threaded code with a handler for each pair of modes.
 *
 * Six operations make up 95% of what warriors run, and under MARS_SPECIALISE each has 64 handlers
 * of its own. The rest share 64 that resolve the operands and then jump again, on the operation.
 *
 * A handler is looked up two turns before it runs. After a mispredicted jump the next target is
 * then already in a register, and not at the end of a chain of three loads. */
#pragma once

#include "mars/engine/scalar-roster.h"
#include "mars/engine/scalar-step.h"

typedef enum { SHARED, OWN_MOV_I, OWN_SPL, OWN_DAT, OWN_JMP, OWN_DJN_F, OWN_DJN_B } Family;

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
    [MARS_DJN] = {SHARED, OWN_DJN_B, SHARED, SHARED, OWN_DJN_F, OWN_DJN_F, OWN_DJN_F},
};
#define EACH_OWN_FAMILY(X) X(OWN_MOV_I) X(OWN_SPL) X(OWN_DAT) X(OWN_JMP) X(OWN_DJN_F) X(OWN_DJN_B)
enum { FAMILIES = OWN_DJN_B + 1 };
#else
enum { FAMILIES = SHARED + 1 };
static const uint8_t families[MARS_OPCODE_COUNT][MARS_MODIFIER_COUNT] = {{SHARED}};
#define EACH_OWN_FAMILY(X)
#endif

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

INLINE void split(const MarsScalarState *state, Roster *roster, int32_t *head, intptr_t address)
{
    const intptr_t span = *roster_span(roster) + roster_size(state);
    head[span] = (int32_t)address;
    *roster_span(roster) = MIN(span, state->max_span);
}

/* clang-format off */
#define EACH_MODIFIER(X, ...) X(__VA_ARGS__, 0) X(__VA_ARGS__, 1) X(__VA_ARGS__, 2) \
    X(__VA_ARGS__, 3) X(__VA_ARGS__, 4) X(__VA_ARGS__, 5) X(__VA_ARGS__, 6)
#define EACH_B_MODE(X, ...) EACH_MODIFIER(X, __VA_ARGS__) X(__VA_ARGS__, 7)
#define EACH_MODE_PAIR(X, ...) \
    EACH_B_MODE(X, __VA_ARGS__, 0) EACH_B_MODE(X, __VA_ARGS__, 1) EACH_B_MODE(X, __VA_ARGS__, 2) \
    EACH_B_MODE(X, __VA_ARGS__, 3) EACH_B_MODE(X, __VA_ARGS__, 4) EACH_B_MODE(X, __VA_ARGS__, 5) \
    EACH_B_MODE(X, __VA_ARGS__, 6) EACH_B_MODE(X, __VA_ARGS__, 7)

/* The ways in which a handler ends. They use the variables of `run`. The empty asm gives each
 * handler a last block, and so a jump, of its own. */
#define NEXT_TURN() { \
        roster_pass_turn(&roster); \
        if (G_UNLIKELY(++head == stop)) { goto stopped; } \
        const void *const due = coming; \
        coming = handlers[turn.core[head[1]].form.handler]; \
        turn.pc = *head; \
        __asm__ volatile("" : "+r"(turn.pc), "+r"(head)); \
        goto *due; }
#define QUEUE(address) head[*roster_span(&roster)] = (int32_t)(address);
#define GO_TO(address) QUEUE(address) NEXT_TURN()
#define DIE() \
    if (G_UNLIKELY((*roster_span(&roster) -= roster_size(state)) == 0)) { goto died; } \
    NEXT_TURN()

#define END_OWN_MOV_I() \
    QUEUE(execute_mov_i(&turn)) \
    if (G_UNLIKELY(turn.b.address == head[1])) { goto overwrote_next; } \
    NEXT_TURN()
#define END_OWN_SPL() \
    QUEUE(following(turn.pc)) \
    split(state, &roster, head, turn.a.address); \
    NEXT_TURN()
#define END_OWN_DAT() DIE()
#define END_OWN_JMP() GO_TO(turn.a.address)
#define END_OWN_DJN_F() GO_TO(execute_djn(&turn, MARS_MOD_F))
#define END_OWN_DJN_B() GO_TO(execute_djn(&turn, MARS_MOD_B))
#define END_SHARED() goto operate;

#define LABEL(family, a_mode, b_mode) &&family##_##a_mode##_##b_mode,
#define CODE(family, a_mode, b_mode) \
    family##_##a_mode##_##b_mode: resolve_both(&turn, a_mode, b_mode); END_##family()
#define FAMILY_LABELS(family) EACH_MODE_PAIR(LABEL, family)
#define FAMILY_CODE(family) EACH_MODE_PAIR(CODE, family)
#define OPERATION_CASE(opcode, modifier) \
    case OPERATION(opcode, modifier): \
        next = execute(&turn, opcode, modifier, roster_player(&roster, state, head)); break;

/* NOLINTNEXTLINE(readability-function-size) */
static MarsPlayer *run(MarsScalarState *state)
{
    static const void *const table[] = {FAMILY_LABELS(SHARED) EACH_OWN_FAMILY(FAMILY_LABELS) &&wrap};
    const void *const *handlers = table;
    __asm__("" : "+r"(handlers)); /* keeps it in a register */
    int32_t *head = state->head;
    const int32_t *const stop = state->stop;
    Roster roster = roster_open(state);
    Turn turn = {.core = state->core_end, .first = -state->core_size, .largest = state->core_size - 1,
                 .pc = *head};
    const void *coming = handlers[turn.core[head[1]].form.handler];
    goto *handlers[turn.core[turn.pc].form.handler];

    FAMILY_CODE(SHARED)
    EACH_OWN_FAMILY(FAMILY_CODE)

operate: {
    const guint operation = turn.core[turn.pc].form.operation;
    intptr_t next = DEAD;
    switch (operation) {
#define MARS_OPCODE(name, in_88) EACH_MODIFIER(OPERATION_CASE, MARS_##name)
#include "mars/opcodes.def"
#undef MARS_OPCODE
    default: __builtin_unreachable();
    }
    if (next == DEAD) { DIE() }
    QUEUE(next)
    if (operation >> 3 == MARS_SPL) { split(state, &roster, head, turn.a.address); }
    if (turn.b.address == head[1]) { goto overwrote_next; }
    NEXT_TURN()
}
wrap:
    turn.pc = turn.first;
    goto *handlers[turn.core[turn.pc].form.handler];
overwrote_next:
    coming = handlers[turn.core[head[1]].form.handler];
    NEXT_TURN()
died: {
    MarsPlayer *dead = roster_player(&roster, state, head);
    roster_pass_turn(&roster);
    roster_close(&roster, state, head + 1);
    return dead;
}
stopped:
    roster_close(&roster, state, head);
    return NULL;
}

#define THIS_LOOP {sizeof(Cell), write_cells, read_cells, write_beyond, run}
/* clang-format on */
