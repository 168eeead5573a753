#include "evolver/blueprint/alleles.h"

/* Chance that a new MOV is made MOV.I outright. */
static const double MOV_I_CHANCE = 0.85;
/* Chance that a number that is not far lies near its line, and not anywhere in the warrior. */
static const double NEAR_FIELD_CHANCE = 0.5;
/* Chance that a nudge is a small one. */
static const double SMALL_NUDGE_CHANCE = 0.6;
/* The most that a small nudge moves a number. */
static const uint32_t SMALL_NUDGE = 2;
/* The most that any other does. */
static const uint32_t LARGE_NUDGE = 8;
/* Instructions in a warrior of random code, where the rules allow. */
static const uint32_t RANDOM_LENGTH = 10;
/* Chance that the start of random code is drawn, and is not its first instruction. */
static const double RANDOM_START_CHANCE = 0.3;

MarsOpcode evo_random_opcode(const MarsRules *rules, EvoRng *rng)
{
    /* LDP and STP are missing: alone they do nothing, and they force rounds to be played in
     * order. P-space comes in with seeds and blueprints. */
    double weights[MARS_OPCODE_COUNT] = {
        [MARS_MOV] = 40,  [MARS_SPL] = 17,  [MARS_DJN] = 13, [MARS_ADD] = 4, [MARS_SUB] = 2,
        [MARS_JMP] = 4,   [MARS_DAT] = 4,   [MARS_JMZ] = 3,  [MARS_JMN] = 2, [MARS_SNE] = 2,
        [MARS_SEQ] = 2,   [MARS_CMP] = 1,   [MARS_SLT] = 1,  [MARS_MUL] = 1, [MARS_DIV] = 0.5,
        [MARS_MOD] = 0.5, [MARS_NOP] = 0.5,
    };
    /* Each opcode that proves illegal is struck off, so this ends whatever the rules. */
    for (guint struck = 0; struck < MARS_OPCODE_COUNT; struck++) {
        const MarsOpcode opcode = evo_rng_weighted(rng, weights, MARS_OPCODE_COUNT);
        if (weights[opcode] == 0) {
            break;
        }
        if (mars_rules_allow_opcode(rules, opcode)) {
            return opcode;
        }
        weights[opcode] = 0;
    }
    MarsOpcode legal = 0;
    while (!mars_rules_allow_opcode(rules, legal)) {
        legal++;
    }
    return legal;
}

MarsModifier evo_random_modifier(MarsOpcode opcode, EvoRng *rng)
{
    if (opcode == MARS_MOV && evo_rng_chance(rng, MOV_I_CHANCE)) {
        return MARS_MOD_I;
    }
    return evo_rng_below(rng, MARS_MODIFIER_COUNT);
}

MarsMode evo_random_mode(const MarsRules *rules, EvoRng *rng)
{
    for (;;) {
        const MarsMode mode =
            evo_rng_below(rng, rules->icws88 ? MARS_B_DECREMENT + 1 : MARS_MODE_COUNT);
        if ((rules->bans.modes >> mode & 1) == 0) {
            return mode;
        }
    }
}

uint32_t evo_random_field(const MarsRules *rules, uint32_t cell, uint32_t length, EvoRng *rng)
{
    if (evo_rng_chance(rng, EVO_FAR_FIELD_CHANCE)) {
        return evo_rng_below(rng, rules->core_size);
    }
    const int32_t reach =
        evo_rng_chance(rng, NEAR_FIELD_CHANCE) ? EVO_NEAR_FIELD_REACH : (int32_t)length;
    const int32_t lowest = MAX(-(int32_t)cell - 1, -reach);
    const int32_t highest = MIN((int32_t)length - (int32_t)cell, reach);
    return mars_field_wrap(evo_rng_between(rng, lowest, highest), rules->core_size);
}

int32_t evo_random_nudge(EvoRng *rng)
{
    const uint64_t most = evo_rng_chance(rng, SMALL_NUDGE_CHANCE) ? SMALL_NUDGE : LARGE_NUDGE;
    const int32_t size = evo_rng_between(rng, 1, (int32_t)most);
    return evo_rng_chance(rng, 0.5) ? size : -size;
}

void evo_make_legal(const MarsRules *rules, MarsInstruction *instruction, EvoRng *rng)
{
    for (;;) {
        if (rules->icws88) {
            instruction->modifier = mars_default_modifier(instruction->opcode, instruction->a_mode,
                                                          instruction->b_mode);
        }
        if (mars_rules_allow(rules, instruction) ||
            !mars_rules_allow_opcode(rules, instruction->opcode)) {
            return;
        }
        if (!rules->icws88 &&
            (rules->bans.modifiers[instruction->opcode] >> instruction->modifier & 1) != 0) {
            instruction->modifier = evo_rng_below(rng, MARS_MODIFIER_COUNT);
            continue;
        }
        /* A banned mode is the one to change; under '88 it may be either. */
        const gboolean is_a = rules->icws88 ? evo_rng_chance(rng, 0.5)
                                            : (rules->bans.modes >> instruction->a_mode & 1) != 0;
        *(is_a ? &instruction->a_mode : &instruction->b_mode) = evo_random_mode(rules, rng);
    }
}

MarsInstruction evo_random_instruction(const MarsRules *rules, uint32_t cell, uint32_t length,
                                       EvoRng *rng)
{
    MarsInstruction instruction = {.opcode = evo_random_opcode(rules, rng)};
    instruction.modifier = evo_random_modifier(instruction.opcode, rng);
    instruction.a_mode = evo_random_mode(rules, rng);
    instruction.b_mode = evo_random_mode(rules, rng);
    instruction.a = evo_random_field(rules, cell, length, rng);
    instruction.b = evo_random_field(rules, cell, length, rng);
    evo_make_legal(rules, &instruction, rng);
    return instruction;
}

MarsWarrior *evo_random_warrior(const MarsRules *rules, EvoRng *rng)
{
    const uint32_t length = MIN(rules->max_length, RANDOM_LENGTH);
    g_autofree MarsInstruction *code = g_new(MarsInstruction, length);
    for (uint32_t i = 0; i < length; i++) {
        code[i] = evo_random_instruction(rules, i, length, rng);
    }
    const gboolean draws_start = evo_rng_chance(rng, RANDOM_START_CHANCE);
    return mars_warrior_new(code, length, draws_start ? evo_rng_below(rng, length) : 0);
}

MarsWarrior *evo_random_recast(const MarsRules *rules, const MarsWarrior *model, EvoRng *rng)
{
    MarsWarrior *warrior = mars_warrior_copy(model);
    for (uint32_t i = 0; i < 2 * warrior->length; i++) {
        uint32_t *field = i % 2 == 0 ? &warrior->code[i / 2].a : &warrior->code[i / 2].b;
        if ((i / 2 + *field) % rules->core_size >= warrior->length) {
            *field = evo_rng_below(rng, rules->core_size);
        }
    }
    return warrior;
}
