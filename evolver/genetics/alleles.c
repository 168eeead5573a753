#include "evolver/genetics/alleles.h"

enum { LONGEST_RANDOM_WARRIOR = 10 };

MarsOpcode evo_random_opcode(const MarsRules *rules, EvoRng *rng)
{
    /* LDP and STP are missing: alone they do nothing, and they force rounds to be played in
     * order. P-space comes in with seeds and blueprints. */
    static const double weights[MARS_OPCODE_COUNT] = {
        [MARS_MOV] = 40,  [MARS_SPL] = 17,  [MARS_DJN] = 13, [MARS_ADD] = 4, [MARS_SUB] = 2,
        [MARS_JMP] = 4,   [MARS_DAT] = 4,   [MARS_JMZ] = 3,  [MARS_JMN] = 2, [MARS_SNE] = 2,
        [MARS_SEQ] = 2,   [MARS_CMP] = 1,   [MARS_SLT] = 1,  [MARS_MUL] = 1, [MARS_DIV] = 0.5,
        [MARS_MOD] = 0.5, [MARS_NOP] = 0.5,
    };
    for (;;) {
        const MarsOpcode opcode = evo_rng_weighted(rng, weights, MARS_OPCODE_COUNT);
        /* Every opcode of '88 is legal with these modes. */
        const MarsMode mode = MARS_B_DECREMENT;
        const MarsInstruction probe = {
            opcode, mars_default_modifier(opcode, mode, mode), mode, mode, 0, 0};
        if (mars_rules_allow(rules, &probe)) {
            return opcode;
        }
    }
}

MarsModifier evo_random_modifier(MarsOpcode opcode, EvoRng *rng)
{
    if (opcode == MARS_MOV && evo_rng_chance(rng, 0.85)) {
        return MARS_MOD_I;
    }
    return evo_rng_below(rng, MARS_MODIFIER_COUNT);
}

MarsMode evo_random_mode(const MarsRules *rules, EvoRng *rng)
{
    return evo_rng_below(rng, rules->icws88 ? MARS_B_DECREMENT + 1 : MARS_MODE_COUNT);
}

uint32_t evo_random_field(const MarsRules *rules, uint32_t cell, uint32_t length, EvoRng *rng)
{
    if (evo_rng_chance(rng, 0.5)) {
        return evo_rng_below(rng, rules->core_size);
    }
    const int32_t reach = evo_rng_chance(rng, 0.5) ? 4 : (int32_t)length;
    const int32_t lowest = MAX(-(int32_t)cell - 1, -reach);
    const int32_t highest = MIN((int32_t)length - (int32_t)cell, reach);
    return mars_field_wrap(evo_rng_between(rng, lowest, highest), rules->core_size);
}

int32_t evo_random_nudge(EvoRng *rng)
{
    const int32_t size = evo_rng_between(rng, 1, evo_rng_chance(rng, 0.6) ? 2 : 8);
    return evo_rng_chance(rng, 0.5) ? size : -size;
}

void evo_make_legal(const MarsRules *rules, MarsInstruction *instruction, EvoRng *rng)
{
    while (rules->icws88) {
        instruction->modifier =
            mars_default_modifier(instruction->opcode, instruction->a_mode, instruction->b_mode);
        if (mars_rules_allow(rules, instruction)) {
            return;
        }
        uint8_t *mode = evo_rng_chance(rng, 0.5) ? &instruction->a_mode : &instruction->b_mode;
        *mode = evo_random_mode(rules, rng);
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
    MarsInstruction code[LONGEST_RANDOM_WARRIOR];
    const uint32_t length = MIN(rules->max_length, LONGEST_RANDOM_WARRIOR);
    for (uint32_t i = 0; i < length; i++) {
        code[i] = evo_random_instruction(rules, i, length, rng);
    }
    return mars_warrior_new(code, length,
                            evo_rng_chance(rng, 0.7) ? 0 : evo_rng_below(rng, length));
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
