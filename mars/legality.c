/* Which instructions and warriors the rules allow. */
#include "mars/error.h"
#include "mars/rules.h"

gboolean mars_rules_allow(const MarsRules *rules, const MarsInstruction *instruction)
{
    if (!mars_bans_allow(&rules->bans, instruction)) {
        return FALSE;
    }
    if (rules->icws88) {
        return mars_instruction_is_88(instruction);
    }
    return rules->pspace_allowed ||
           (instruction->opcode != MARS_LDP && instruction->opcode != MARS_STP);
}

gboolean mars_rules_allow_opcode(const MarsRules *rules, MarsOpcode opcode)
{
    MarsInstruction probe = {.opcode = opcode};
    for (probe.modifier = 0; probe.modifier < MARS_MODIFIER_COUNT; probe.modifier++) {
        for (probe.a_mode = 0; probe.a_mode < MARS_MODE_COUNT; probe.a_mode++) {
            for (probe.b_mode = 0; probe.b_mode < MARS_MODE_COUNT; probe.b_mode++) {
                if (mars_rules_allow(rules, &probe)) {
                    return TRUE;
                }
            }
        }
    }
    return FALSE;
}

gboolean mars_rules_check_bans(const MarsRules *rules, const MarsWarrior *warrior, GError **error)
{
    for (uint32_t i = 0; i < warrior->length; i++) {
        if (!mars_bans_allow(&rules->bans, &warrior->code[i])) {
            g_autofree char *offence = mars_bans_offence(&rules->bans, &warrior->code[i]);
            g_set_error(error, MARS_ERROR, MARS_ERROR_ILLEGAL,
                        "instruction %u uses %s, which is banned; remove it or lift the ban", i + 1,
                        offence);
            return FALSE;
        }
    }
    return TRUE;
}

gboolean mars_rules_check_warrior(const MarsRules *rules, const MarsWarrior *warrior,
                                  GError **error)
{
    if (warrior->length == 0) {
        g_set_error(error, MARS_ERROR, MARS_ERROR_ILLEGAL,
                    "there are no instructions; check that this is a Redcode warrior");
        return FALSE;
    }
    if (warrior->length > rules->max_length) {
        g_set_error(error, MARS_ERROR, MARS_ERROR_ILLEGAL,
                    "%u instructions are more than the %u allowed; shorten it or use other --rules",
                    warrior->length, rules->max_length);
        return FALSE;
    }
    if (!mars_rules_check_bans(rules, warrior, error)) {
        return FALSE;
    }
    for (uint32_t i = 0; i < warrior->length; i++) {
        if (!mars_rules_allow(rules, &warrior->code[i])) {
            g_set_error(error, MARS_ERROR, MARS_ERROR_ILLEGAL,
                        "instruction %u (%s) %s; remove it or use other --rules", i + 1,
                        mars_opcode_name(warrior->code[i].opcode),
                        rules->icws88 ? "is not ICWS '88" : "uses P-space, which the rules forbid");
            return FALSE;
        }
    }
    return TRUE;
}
