/* An interpreter's time goes in mispredicted jumps, so the operations that warriors mostly run get
 * one handler for each pair of modes, and take one jump. The others take a second, on the
 * operation. All handlers are instances of `resolve` and `execute`. */
#include "mars/engine/scalar.h"

#include "mars/engine/engine.h"

#define INLINE static inline __attribute__((always_inline))

typedef enum { UNCOMMON, COMMON_MOV_I, COMMON_SPL, COMMON_JMP, COMMON_DAT, COMMON_DJN_F } Family;

#define HANDLER(family, a_mode, b_mode) ((family) << 6 | (a_mode) << 3 | (b_mode))
#define OPERATION(opcode, modifier) ((opcode) << 3 | (modifier))

/* A living warrior. Its queue's indices only grow, and are masked when used. */
typedef struct Player {
    uint32_t *ring;
    uint32_t head;
    uint32_t tail;
    struct Player *next;
    MarsPspace *pspace;
} Player;

struct MarsScalar {
    MarsRules rules;
    MarsScalarCell *core;
    uint32_t ring_mask;
    guint capacity; /* rings */
    uint32_t *rings;
    Player players[MARS_MAX_WARRIORS];
};

/* One instruction on its way. Lives in registers. */
typedef struct {
    MarsScalarCell *core;
    uint32_t size;
    uint32_t ring_mask;
    uint32_t max_processes;
    Player *player;
    uint32_t pc;
    uint32_t a_address;
    uint32_t b_address;
    uint32_t a[2]; /* the operands' fields as they were read */
    uint32_t b[2];
} Turn;

static Family family_of(const MarsInstruction *instruction)
{
    switch (instruction->opcode) {
    case MARS_MOV:
        return instruction->modifier == MARS_MOD_I ? COMMON_MOV_I : UNCOMMON;
    case MARS_DJN:
        return instruction->modifier >= MARS_MOD_F ? COMMON_DJN_F : UNCOMMON;
    case MARS_SPL:
        return COMMON_SPL;
    case MARS_JMP:
        return COMMON_JMP;
    case MARS_DAT:
        return COMMON_DAT;
    default:
        return UNCOMMON;
    }
}

MarsScalarCell mars_scalar_cell_encode(const MarsInstruction *instruction)
{
    return (MarsScalarCell){
        .a = instruction->a,
        .b = instruction->b,
        .handler = HANDLER(family_of(instruction), instruction->a_mode, instruction->b_mode),
        .operation = OPERATION(instruction->opcode, instruction->modifier),
    };
}

MarsInstruction mars_scalar_cell_decode(MarsScalarCell cell)
{
    return (MarsInstruction){cell.operation >> 3,
                             cell.operation & 7,
                             cell.handler >> 3 & 7,
                             cell.handler & 7,
                             cell.a,
                             cell.b};
}

/* Reduces a number below twice the size. A minimum compiles to no branch. */
INLINE uint32_t fold(uint32_t value, uint32_t size)
{
    return MIN(value, value - size);
}

INLINE uint32_t decrement(uint32_t value, uint32_t size)
{
    return MIN(value - 1, size - 1);
}

/* Returns the operand's address. `fields` comes in as the running instruction's. */
INLINE uint32_t resolve(const Turn *turn, MarsMode mode, uint32_t number, uint32_t *fields)
{
    if (mode == MARS_IMMEDIATE) {
        return turn->pc;
    }
    uint32_t address = fold(turn->pc + number, turn->size);
    uint32_t *pointer = mode >= MARS_A_INDIRECT ? &turn->core[address].a : &turn->core[address].b;
    if (mode == MARS_A_DECREMENT || mode == MARS_B_DECREMENT) {
        *pointer = decrement(*pointer, turn->size);
    }
    if (mode != MARS_DIRECT) {
        address = fold(address + *pointer, turn->size);
    }
    fields[0] = turn->core[address].a;
    fields[1] = turn->core[address].b;
    if (mode == MARS_A_INCREMENT || mode == MARS_B_INCREMENT) {
        *pointer = fold(*pointer + 1, turn->size);
    }
    return address;
}

INLINE void resolve_both(Turn *turn, MarsMode a_mode, MarsMode b_mode)
{
    turn->a[0] = turn->b[0] = turn->core[turn->pc].a;
    turn->a[1] = turn->b[1] = turn->core[turn->pc].b;
    turn->a_address = resolve(turn, a_mode, turn->a[0], turn->a);
    turn->b_address = resolve(turn, b_mode, turn->b[1], turn->b);
}

INLINE gboolean go_to(const Turn *turn, uint32_t address)
{
    turn->player->ring[turn->player->tail++ & turn->ring_mask] = address;
    return TRUE;
}

INLINE uint32_t following(const Turn *turn)
{
    return fold(turn->pc + 1, turn->size);
}

/* Each of these returns whether the process lives on. */

INLINE gboolean run_dat(G_GNUC_UNUSED const Turn *turn)
{
    return FALSE;
}

INLINE gboolean run_jmp(const Turn *turn)
{
    return go_to(turn, turn->a_address);
}

INLINE gboolean run_spl(const Turn *turn)
{
    Player *player = turn->player;
    go_to(turn, following(turn));
    player->ring[player->tail & turn->ring_mask] = turn->a_address;
    player->tail += player->tail - player->head < turn->max_processes;
    return TRUE;
}

INLINE gboolean run_mov_i(const Turn *turn)
{
    MarsScalarCell cell = turn->core[turn->a_address];
    cell.a = turn->a[0];
    cell.b = turn->a[1];
    turn->core[turn->b_address] = cell;
    return go_to(turn, following(turn));
}

INLINE gboolean run_djn(const Turn *turn, gboolean on_a, gboolean on_b)
{
    MarsScalarCell *target = &turn->core[turn->b_address];
    if (on_a) {
        target->a = decrement(target->a, turn->size);
    }
    if (on_b) {
        target->b = decrement(target->b, turn->size);
    }
    const gboolean stays = (!on_a || turn->b[0] == 1) && (!on_b || turn->b[1] == 1);
    return go_to(turn, stays ? following(turn) : turn->a_address);
}

INLINE gboolean run_djn_f(const Turn *turn)
{
    return run_djn(turn, TRUE, TRUE);
}

INLINE gboolean calculate(MarsOpcode opcode, uint32_t *field, uint32_t left, uint32_t right,
                          uint32_t size)
{
    if (opcode == MARS_MOV) {
        *field = right;
    } else if (opcode == MARS_ADD) {
        *field = fold(left + right, size);
    } else if (opcode == MARS_SUB) {
        *field = fold(left + size - right, size);
    } else if (mars_multiply(opcode, &left, right, size)) {
        *field = left;
    } else {
        return FALSE;
    }
    return TRUE;
}

INLINE gboolean same_form(const Turn *turn)
{
    const MarsScalarCell *a = &turn->core[turn->a_address];
    const MarsScalarCell *b = &turn->core[turn->b_address];
    return a->handler == b->handler && a->operation == b->operation;
}

INLINE gboolean execute(const Turn *turn, MarsOpcode opcode, MarsModifier modifier)
{
    const gboolean on_a = modifier != MARS_MOD_B && modifier != MARS_MOD_AB;
    const gboolean on_b = modifier != MARS_MOD_A && modifier != MARS_MOD_BA;
    const gboolean crosses =
        modifier == MARS_MOD_AB || modifier == MARS_MOD_BA || modifier == MARS_MOD_X;
    const uint32_t for_a = crosses ? turn->a[1] : turn->a[0];
    const uint32_t for_b = crosses ? turn->a[0] : turn->a[1];
    const uint32_t for_pspace = on_a && on_b ? turn->a[1] : (on_a ? for_a : for_b);
    const uint32_t *b = turn->b;
    const uint32_t next = following(turn);
    MarsScalarCell *target = &turn->core[turn->b_address];
    gboolean holds = TRUE;
    switch (opcode) {
    case MARS_JMZ:
    case MARS_JMN:
        holds = (!on_a || b[0] == 0) && (!on_b || b[1] == 0);
        return go_to(turn, holds == (opcode == MARS_JMZ) ? turn->a_address : next);
    case MARS_DJN:
        return run_djn(turn, on_a, on_b);
    case MARS_SLT:
        holds = (!on_a || for_a < b[0]) && (!on_b || for_b < b[1]);
        return go_to(turn, fold(next + holds, turn->size));
    case MARS_CMP:
    case MARS_SEQ:
    case MARS_SNE:
        holds = (!on_a || for_a == b[0]) && (!on_b || for_b == b[1]) &&
                (modifier != MARS_MOD_I || same_form(turn));
        return go_to(turn, fold(next + (holds != (opcode == MARS_SNE)), turn->size));
    case MARS_LDP:
        *(on_b ? &target->b : &target->a) = *mars_pspace_cell(turn->player->pspace, for_pspace);
        return go_to(turn, next);
    case MARS_STP:
        *mars_pspace_cell(turn->player->pspace, on_b ? b[1] : b[0]) = for_pspace;
        return go_to(turn, next);
    case MARS_NOP:
        return go_to(turn, next);
    case MARS_DAT:
    case MARS_JMP:
    case MARS_SPL:
        __builtin_unreachable(); /* common under every modifier */
    default:
        holds &= !on_a || calculate(opcode, &target->a, b[0], for_a, turn->size);
        holds &= !on_b || calculate(opcode, &target->b, b[1], for_b, turn->size);
        return holds && go_to(turn, next);
    }
}

/* clang-format off */
#define EACH_MODIFIER(X, ...) X(__VA_ARGS__, 0) X(__VA_ARGS__, 1) X(__VA_ARGS__, 2) \
    X(__VA_ARGS__, 3) X(__VA_ARGS__, 4) X(__VA_ARGS__, 5) X(__VA_ARGS__, 6)
#define EACH_B_MODE(X, ...) EACH_MODIFIER(X, __VA_ARGS__) X(__VA_ARGS__, 7)
#define EACH_MODE_PAIR(X, ...) \
    EACH_B_MODE(X, __VA_ARGS__, 0) EACH_B_MODE(X, __VA_ARGS__, 1) EACH_B_MODE(X, __VA_ARGS__, 2) \
    EACH_B_MODE(X, __VA_ARGS__, 3) EACH_B_MODE(X, __VA_ARGS__, 4) EACH_B_MODE(X, __VA_ARGS__, 5) \
    EACH_B_MODE(X, __VA_ARGS__, 6) EACH_B_MODE(X, __VA_ARGS__, 7)

#define OPERATION_CASE(opcode, modifier) \
    case OPERATION(opcode, modifier): return execute(turn, opcode, modifier);
#define COMMON_CASE(family, run, a_mode, b_mode) \
    case HANDLER(family, a_mode, b_mode): resolve_both(turn, a_mode, b_mode); return run(turn);
#define UNCOMMON_CASE(family, a_mode, b_mode) \
    case HANDLER(family, a_mode, b_mode): resolve_both(turn, a_mode, b_mode); break;

INLINE gboolean run_process(Turn *turn)
{
    switch (turn->core[turn->pc].handler) {
        EACH_MODE_PAIR(COMMON_CASE, COMMON_MOV_I, run_mov_i)
        EACH_MODE_PAIR(COMMON_CASE, COMMON_SPL, run_spl)
        EACH_MODE_PAIR(COMMON_CASE, COMMON_JMP, run_jmp)
        EACH_MODE_PAIR(COMMON_CASE, COMMON_DAT, run_dat)
        EACH_MODE_PAIR(COMMON_CASE, COMMON_DJN_F, run_djn_f)
        EACH_MODE_PAIR(UNCOMMON_CASE, UNCOMMON)
    default: __builtin_unreachable();
    }
    switch (turn->core[turn->pc].operation) {
#define MARS_OPCODE(name, in_88) EACH_MODIFIER(OPERATION_CASE, MARS_##name)
#include "mars/opcodes.def"
#undef MARS_OPCODE
    default: __builtin_unreachable();
    }
}
/* clang-format on */

/* Gives turns, to `player` first, until `*turns_left` are spent or a warrior dies. Returns the
 * dead one, or NULL. */
static Player *play_until_death(const MarsScalar *scalar, Player *player, uint64_t *turns_left)
{
    Turn turn = {.core = scalar->core,
                 .size = scalar->rules.core_size,
                 .ring_mask = scalar->ring_mask,
                 .max_processes = scalar->rules.max_processes};
    for (uint64_t left = *turns_left; left > 0; left--, player = player->next) {
        turn.player = player;
        turn.pc = player->ring[player->head++ & turn.ring_mask];
        if (!run_process(&turn) && player->head == player->tail) {
            *turns_left = left - 1;
            return player;
        }
    }
    return NULL;
}

static MarsEnding play(MarsScalar *scalar, guint count, uint32_t turns_played)
{
    Player *players = scalar->players;
    for (guint i = 0; i < count; i++) {
        players[i].next = &players[(i + 1) % count];
    }
    const uint32_t max_cycles = scalar->rules.max_cycles;
    uint64_t turns_left = (uint64_t)max_cycles * count - turns_played;
    uint64_t alive = (UINT64_C(1) << count) - 1;
    Player *player = &players[turns_played % count];
    for (guint living = count; living > 0; living--) {
        const Player *dead = play_until_death(scalar, player, &turns_left);
        if (dead == NULL) {
            break;
        }
        alive &= ~(UINT64_C(1) << (dead - players));
        const uint32_t cycles_left = (uint32_t)(turns_left / living);
        if (living <= 2) {
            return (MarsEnding){alive, max_cycles - cycles_left};
        }
        turns_left -= cycles_left;
        while (player->next != dead) {
            player = player->next;
        }
        player = player->next = dead->next;
    }
    return (MarsEnding){alive, max_cycles};
}

static void make_room(MarsScalar *scalar, guint count)
{
    if (count > scalar->capacity) {
        scalar->capacity = count;
        scalar->rings = g_renew(uint32_t, scalar->rings, (gsize)count * (scalar->ring_mask + 1));
    }
}

static Player *seat(MarsScalar *scalar, guint index, uint32_t processes, MarsPspace *pspace)
{
    scalar->players[index] =
        (Player){.ring = scalar->rings + (gsize)index * (scalar->ring_mask + 1),
                 .tail = processes,
                 .pspace = pspace};
    return &scalar->players[index];
}

MarsEnding mars_scalar_play(MarsScalar *scalar, const MarsEntrant *entrants, guint count)
{
    g_assert(count >= 1);
    make_room(scalar, count);
    const uint32_t size = scalar->rules.core_size;
    const MarsScalarCell empty = mars_scalar_cell_encode(&MARS_EMPTY_CELL);
    MarsScalarCell *core = scalar->core;
    for (uint32_t i = 0; i < size; i++) {
        core[i] = empty;
    }
    for (guint w = 0; w < count; w++) {
        const MarsProgram *program = entrants[w].program;
        for (uint32_t i = 0; i < program->length; i++) {
            core[fold(entrants[w].position + i, size)] = program->scalar_code[i];
        }
        seat(scalar, w, 1, entrants[w].pspace)->ring[0] =
            fold(entrants[w].position + program->start, size);
    }
    return play(scalar, count, 0);
}

MarsEnding mars_scalar_resume(MarsScalar *scalar, const MarsAdjournment *adjournment)
{
    MarsPspace unread = {.size = 1};
    for (guint w = 0; w < 2; w++) {
        uint32_t *ring = seat(scalar, w, adjournment->counts[w], &unread)->ring;
        for (uint32_t i = 0; i < adjournment->counts[w]; i++) {
            ring[i] = adjournment->processes[w][i];
        }
    }
    return play(scalar, 2, adjournment->turns_played);
}

MarsScalar *mars_scalar_new(const MarsRules *rules)
{
    MarsScalar *scalar = g_new0(MarsScalar, 1);
    scalar->rules = *rules;
    scalar->core = g_new(MarsScalarCell, rules->core_size);
    /* An SPL at the limit writes one slot past a full queue. */
    scalar->ring_mask = (1U << g_bit_storage(rules->max_processes)) - 1;
    make_room(scalar, MAX(rules->warriors, 2));
    return scalar;
}

void mars_scalar_free(MarsScalar *scalar)
{
    g_free(scalar->core);
    g_free(scalar->rings);
    g_free(scalar);
}

MarsScalarCell *mars_scalar_core(MarsScalar *scalar)
{
    return scalar->core;
}
