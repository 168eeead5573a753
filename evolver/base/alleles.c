#include "evolver/base/alleles.h"

MarsOpcode evo_random_opcode(const EvoAlleles *alleles, EvoRng *rng)
{
    const EvoParameters *p = alleles->parameters;
    /* LDP and STP are missing: alone they do nothing, and they force rounds to be played in
     * order. P-space comes in with seeds and blueprints. */
    double weights[MARS_OPCODE_COUNT] = {
        [MARS_MOV] = p->opcode_mov, [MARS_SPL] = p->opcode_spl, [MARS_DJN] = p->opcode_djn,
        [MARS_ADD] = p->opcode_add, [MARS_SUB] = p->opcode_sub, [MARS_JMP] = p->opcode_jmp,
        [MARS_DAT] = p->opcode_dat, [MARS_JMZ] = p->opcode_jmz, [MARS_JMN] = p->opcode_jmn,
        [MARS_SNE] = p->opcode_sne, [MARS_SEQ] = p->opcode_seq, [MARS_CMP] = p->opcode_cmp,
        [MARS_SLT] = p->opcode_slt, [MARS_MUL] = p->opcode_mul, [MARS_DIV] = p->opcode_div,
        [MARS_MOD] = p->opcode_mod, [MARS_NOP] = p->opcode_nop,
    };
    /* Each opcode that proves illegal is struck off, so this ends whatever the rules. */
    for (guint struck = 0; struck < MARS_OPCODE_COUNT; struck++) {
        const MarsOpcode opcode = evo_rng_weighted(rng, weights, MARS_OPCODE_COUNT);
        if (weights[opcode] == 0) {
            break;
        }
        if (mars_rules_allow_opcode(alleles->rules, opcode)) {
            return opcode;
        }
        weights[opcode] = 0;
    }
    MarsOpcode legal = 0;
    while (!mars_rules_allow_opcode(alleles->rules, legal)) {
        legal++;
    }
    return legal;
}

MarsModifier evo_random_modifier(const EvoAlleles *alleles, MarsOpcode opcode, EvoRng *rng)
{
    if (opcode == MARS_MOV && evo_rng_chance(rng, alleles->parameters->mov_i_chance)) {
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

uint32_t evo_random_field(const EvoAlleles *alleles, uint32_t cell, uint32_t length, EvoRng *rng)
{
    const MarsRules *rules = alleles->rules;
    const EvoParameters *parameters = alleles->parameters;
    if (evo_rng_chance(rng, parameters->far_field_chance)) {
        return evo_rng_below(rng, rules->core_size);
    }
    const int32_t reach = evo_rng_chance(rng, parameters->near_field_chance)
                              ? (int32_t)parameters->near_field_reach
                              : (int32_t)length;
    const int32_t lowest = MAX(-(int32_t)cell - 1, -reach);
    const int32_t highest = MIN((int32_t)length - (int32_t)cell, reach);
    return mars_field_wrap(evo_rng_between(rng, lowest, highest), rules->core_size);
}

int32_t evo_random_nudge(const EvoAlleles *alleles, EvoRng *rng)
{
    const EvoParameters *parameters = alleles->parameters;
    const uint64_t most = evo_rng_chance(rng, parameters->small_nudge_chance)
                              ? parameters->small_nudge
                              : parameters->large_nudge;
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

MarsInstruction evo_random_instruction(const EvoAlleles *alleles, uint32_t cell, uint32_t length,
                                       EvoRng *rng)
{
    const MarsRules *rules = alleles->rules;
    MarsInstruction instruction = {.opcode = evo_random_opcode(alleles, rng)};
    instruction.modifier = evo_random_modifier(alleles, instruction.opcode, rng);
    instruction.a_mode = evo_random_mode(rules, rng);
    instruction.b_mode = evo_random_mode(rules, rng);
    instruction.a = evo_random_field(alleles, cell, length, rng);
    instruction.b = evo_random_field(alleles, cell, length, rng);
    evo_make_legal(rules, &instruction, rng);
    return instruction;
}

MarsWarrior *evo_random_warrior(const EvoAlleles *alleles, EvoRng *rng)
{
    const uint32_t length = MIN(alleles->rules->max_length, alleles->parameters->random_length);
    g_autofree MarsInstruction *code = g_new(MarsInstruction, length);
    for (uint32_t i = 0; i < length; i++) {
        code[i] = evo_random_instruction(alleles, i, length, rng);
    }
    const gboolean draws_start = evo_rng_chance(rng, alleles->parameters->random_start_chance);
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
