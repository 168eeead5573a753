/* Operators that see an operand as the cell that it names. In a short warrior, operands that use
 * one cell as their pointer drive it together, and changing one number at a time breaks that up. */
#include "evolver/genetics/operators.h"

/* Chance that an operand that joins another's pointer takes its mode too. */
static const double SHARED_MODE_CHANCE = 0.5;

/* Operands are numbered from 0: a cell's A, and then its B. */
static uint32_t pick_operand(EvoDraft *draft)
{
    const uint32_t cell = evo_draft_pick_cell(draft);
    return 2 * cell + evo_rng_below(draft->rng, 2);
}

static MarsInstruction *instruction_of(const EvoDraft *draft, uint32_t operand)
{
    return &draft->child->warrior->code[operand / 2];
}

static uint8_t *mode_of(const EvoDraft *draft, uint32_t operand)
{
    MarsInstruction *instruction = instruction_of(draft, operand);
    return operand % 2 == 0 ? &instruction->a_mode : &instruction->b_mode;
}

static uint32_t *field_of(const EvoDraft *draft, uint32_t operand)
{
    MarsInstruction *instruction = instruction_of(draft, operand);
    return operand % 2 == 0 ? &instruction->a : &instruction->b;
}

static uint32_t target_of(const EvoDraft *draft, uint32_t operand)
{
    return (operand / 2 + *field_of(draft, operand)) % draft->rules->core_size;
}

static gboolean names(const EvoDraft *draft, uint32_t operand, uint32_t target)
{
    return *mode_of(draft, operand) != MARS_IMMEDIATE && target_of(draft, operand) == target;
}

static void aim(const EvoDraft *draft, uint32_t operand, int64_t target)
{
    *field_of(draft, operand) = mars_field_wrap(target - operand / 2, draft->rules->core_size);
}

static void set_mode(const EvoDraft *draft, uint32_t operand, uint8_t mode)
{
    *mode_of(draft, operand) = mode;
    evo_make_legal(draft->rules, instruction_of(draft, operand), draft->rng);
}

gboolean evo_share_pointer(EvoDraft *draft)
{
    const uint32_t own = pick_operand(draft);
    const uint32_t other = pick_operand(draft);
    if (own == other || *mode_of(draft, other) == MARS_IMMEDIATE) {
        return FALSE;
    }
    aim(draft, own, target_of(draft, other));
    if (evo_rng_chance(draft->rng, SHARED_MODE_CHANCE)) {
        set_mode(draft, own, *mode_of(draft, other));
    }
    return TRUE;
}

gboolean evo_move_pointer(EvoDraft *draft)
{
    const uint32_t operands = 2 * draft->child->warrior->length;
    const uint32_t from = target_of(draft, pick_operand(draft));
    guint users = 0;
    for (uint32_t i = 0; i < operands; i++) {
        users += names(draft, i, from);
    }
    if (users < 2) {
        return FALSE;
    }
    const int64_t to = evo_rng_chance(draft->rng, EVO_JOINT_NUDGE_CHANCE)
                           ? (int64_t)from + evo_random_nudge(draft->rng)
                           : (int64_t)evo_rng_below(draft->rng, draft->rules->core_size);
    for (uint32_t i = 0; i < operands; i++) {
        if (names(draft, i, from)) {
            aim(draft, i, to);
        }
    }
    return TRUE;
}

gboolean evo_trade_pointers(EvoDraft *draft)
{
    const uint32_t one = pick_operand(draft);
    const uint32_t two = pick_operand(draft);
    const uint32_t target = target_of(draft, one);
    const uint8_t modes[] = {*mode_of(draft, one), *mode_of(draft, two)};
    if (one == two || modes[0] == MARS_IMMEDIATE || modes[1] == MARS_IMMEDIATE) {
        return FALSE;
    }
    aim(draft, one, target_of(draft, two));
    aim(draft, two, target);
    set_mode(draft, one, modes[1]);
    set_mode(draft, two, modes[0]);
    return TRUE;
}
