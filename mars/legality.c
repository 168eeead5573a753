/* Which instructions and warriors the rules allow, and which rules allow a battle. */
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
            return mars_fail(error, MARS_ERROR_ILLEGAL,
                             "instruction %u uses %s, which is banned; remove it or lift the ban",
                             i + 1, offence);
        }
    }
    return TRUE;
}

gboolean mars_rules_check_warrior(const MarsRules *rules, const MarsWarrior *warrior,
                                  GError **error)
{
    if (warrior->length == 0) {
        return mars_fail(error, MARS_ERROR_ILLEGAL,
                         "there are no instructions; check that this is a Redcode warrior");
    }
    if (warrior->length > rules->max_length) {
        return mars_fail(
            error, MARS_ERROR_ILLEGAL,
            "%u instructions are more than the %u allowed; shorten it or use other --rules",
            warrior->length, rules->max_length);
    }
    if (!mars_rules_check_bans(rules, warrior, error)) {
        return FALSE;
    }
    for (uint32_t i = 0; i < warrior->length; i++) {
        if (!mars_rules_allow(rules, &warrior->code[i])) {
            return mars_fail(
                error, MARS_ERROR_ILLEGAL, "instruction %u (%s) %s; remove it or use other --rules",
                i + 1, mars_opcode_name(warrior->code[i].opcode),
                rules->icws88 ? "is not ICWS '88" : "uses P-space, which the rules forbid");
        }
    }
    return TRUE;
}

static gboolean check_limit(const char *what, uint32_t limit, uint32_t core_size, GError **error)
{
    if (limit == 0 || core_size % limit == 0) {
        return TRUE;
    }
    uint32_t divisor = MIN(limit, core_size);
    while (core_size % divisor != 0) {
        divisor--;
    }
    return mars_fail(
        error, MARS_ERROR_RULES,
        "the %s is %u, which does not divide the core size, %u; use a divisor such as %u", what,
        limit, core_size, divisor);
}

static gboolean check_tournament(const MarsRules *rules, GError **error)
{
    MarsOpcode opcode = 0;
    while (opcode < MARS_OPCODE_COUNT && !mars_rules_allow_opcode(rules, opcode)) {
        opcode++;
    }
    if (opcode == MARS_OPCODE_COUNT) {
        return mars_fail(error, MARS_ERROR_RULES,
                         "the bans leave no legal instruction; lift some of them");
    }
    const MarsInstruction empty = mars_rules_empty_cell(rules);
    if (MAX(empty.a, empty.b) >= rules->core_size) {
        return mars_fail(
            error, MARS_ERROR_RULES,
            "the empty core's instruction has a field beyond the core size, %u; reduce it",
            rules->core_size);
    }
    int64_t points[MARS_MAX_WARRIORS + 1];
    return check_limit("read limit (-R)", rules->read_limit, rules->core_size, error) &&
           check_limit("write limit (-W)", rules->write_limit, rules->core_size, error) &&
           mars_rules_points(rules, points, error);
}

gboolean mars_rules_check(const MarsRules *rules, GError **error)
{
    const struct {
        const char *what;
        uint32_t value;
        uint32_t most;
    } ranges[] = {
        {"the core size (-s)", rules->core_size, MARS_MAX_CORE_SIZE},
        {"the number of cycles (-c)", rules->max_cycles, MARS_MAX_CYCLES},
        {"the number of processes (-p)", rules->max_processes, MARS_MAX_PROCESSES},
        {"the warrior length (-l)", rules->max_length, MARS_MAX_LENGTH},
        {"the P-space size (-S)", rules->pspace_size, MARS_MAX_CORE_SIZE},
        {"the number of warriors", rules->warriors, MARS_MAX_WARRIORS},
    };
    for (guint i = 0; i < G_N_ELEMENTS(ranges); i++) {
        if (ranges[i].value < 1 || ranges[i].value > ranges[i].most) {
            return mars_fail(error, MARS_ERROR_RULES, "%s is %u; it must be from 1 to %u",
                             ranges[i].what, ranges[i].value, ranges[i].most);
        }
    }
    if (rules->min_distance < rules->max_length) {
        return mars_fail(error, MARS_ERROR_RULES,
                         "the distance %u is less than the length %u, so warriors could overlap; "
                         "raise -d or lower -l",
                         rules->min_distance, rules->max_length);
    }
    if ((uint64_t)rules->warriors * rules->min_distance > rules->core_size) {
        return mars_fail(error, MARS_ERROR_RULES,
                         "a core of %u is too small for %u warriors %u cells apart; "
                         "raise -s, or lower -l and -d",
                         rules->core_size, rules->warriors, rules->min_distance);
    }
    return check_tournament(rules, error);
}
