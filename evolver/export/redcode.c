#include "evolver/export/redcode.h"

#include <inttypes.h>

#include "evolver/analysis/profile.h"
#include "evolver/analysis/replay.h"
#include "mars/assembler.h"

enum { LABEL_WIDTH = 8, OPCODE_WIDTH = 8 };

/* What other instructions use a cell for. A label is named after the cell's highest role. */
typedef enum { ROLE_NONE, ROLE_DATA, ROLE_CODE, ROLE_LOOP, ROLE_START, ROLE_COUNT } Role;

typedef struct {
    char label[16];
    char a[24];
    char b[24];
    Role role;
    gboolean reached; /* some path from the start leads here */
    gboolean used;
} Line;

static gboolean jumps(MarsOpcode opcode)
{
    return opcode == MARS_JMP || opcode == MARS_JMZ || opcode == MARS_JMN || opcode == MARS_DJN ||
           opcode == MARS_SPL;
}

/* The other cell of the warrior that an operand of cell `from` names, or -1. */
static int target_of(const MarsWarrior *warrior, const MarsRules *rules, uint32_t from,
                     MarsMode mode, uint32_t field)
{
    const uint32_t cell = (from + field) % rules->core_size;
    return mode != MARS_IMMEDIATE && field != 0 && cell < warrior->length ? (int)cell : -1;
}

static void find_roles(const MarsWarrior *warrior, const MarsRules *rules, Line *lines)
{
    for (uint32_t i = 0; i < warrior->length; i++) {
        const MarsInstruction *cell = &warrior->code[i];
        const int targets[] = {target_of(warrior, rules, i, cell->a_mode, cell->a),
                               target_of(warrior, rules, i, cell->b_mode, cell->b)};
        for (guint operand = 0; operand < G_N_ELEMENTS(targets); operand++) {
            const int target = targets[operand];
            if (target < 0) {
                continue;
            }
            /* Code that is booted runs only as a copy, so the profile does not show it running. */
            Role role = warrior->code[target].opcode != MARS_DAT ? ROLE_CODE : ROLE_DATA;
            if (operand == 0 && jumps(cell->opcode) && cell->a_mode == MARS_DIRECT) {
                role = target < (int)i ? ROLE_LOOP : ROLE_CODE;
            }
            lines[target].role = MAX(lines[target].role, role);
        }
    }
    if (warrior->start < warrior->length) {
        lines[warrior->start].role = ROLE_START;
    }
}

/* Marks the cells that a reached cell may go on to, or names. Returns whether any is new. */
static gboolean follow(const MarsWarrior *warrior, const MarsRules *rules, Line *lines,
                       uint32_t index)
{
    const MarsInstruction *cell = &warrior->code[index];
    const struct {
        int target;
        gboolean runs;
    } leads[] = {
        {cell->opcode != MARS_DAT && cell->opcode != MARS_JMP ? (int)index + 1 : -1, TRUE},
        {evo_opcode_skips(cell->opcode) ? (int)index + 2 : -1, TRUE},
        {target_of(warrior, rules, index, cell->a_mode, cell->a),
         jumps(cell->opcode) && cell->a_mode == MARS_DIRECT},
        {target_of(warrior, rules, index, cell->b_mode, cell->b), FALSE},
    };
    gboolean news = FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(leads); i++) {
        if (leads[i].target >= 0 && leads[i].target < (int)warrior->length) {
            Line *line = &lines[leads[i].target];
            news |= leads[i].runs && !line->reached;
            line->reached |= leads[i].runs;
            line->used = TRUE;
        }
    }
    return news;
}

/* A round alone never takes the branches that attack an enemy, so every branch is followed too. */
static void find_uses(const MarsWarrior *warrior, const MarsRules *rules, const EvoProfile *profile,
                      Line *lines)
{
    for (uint32_t i = 0; i < warrior->length; i++) {
        lines[i].reached = (profile->use[i] & EVO_CELL_EXECUTED) != 0;
        lines[i].used = profile->use[i] != 0;
    }
    for (gboolean news = TRUE; news;) {
        news = FALSE;
        for (uint32_t i = 0; i < warrior->length; i++) {
            news |= lines[i].reached && follow(warrior, rules, lines, i);
        }
    }
}

static void name_labels(Line *lines, uint32_t length)
{
    static const char *const names[ROLE_COUNT] = {"", "data", "code", "loop", "start"};
    guint totals[ROLE_COUNT] = {0};
    guint seen[ROLE_COUNT] = {0};
    for (uint32_t i = 0; i < length; i++) {
        totals[lines[i].role]++;
    }
    for (uint32_t i = 0; i < length; i++) {
        const Role role = lines[i].role;
        if (role == ROLE_NONE || totals[role] == 1) {
            g_strlcpy(lines[i].label, names[role], sizeof lines[i].label);
        } else {
            g_snprintf(lines[i].label, sizeof lines[i].label, "%s%u", names[role], ++seen[role]);
        }
    }
}

static void spell_operands(const MarsWarrior *warrior, const MarsRules *rules, Line *lines,
                           uint32_t index)
{
    const MarsInstruction *cell = &warrior->code[index];
    const MarsMode modes[] = {cell->a_mode, cell->b_mode};
    const uint32_t fields[] = {cell->a, cell->b};
    char *const texts[] = {lines[index].a, lines[index].b};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        /* Direct is the default, and a blank keeps the column straight. */
        const int sign = modes[i] == MARS_DIRECT ? ' ' : MARS_MODE_SIGNS[modes[i]];
        const char *comma = i == 0 ? "," : "";
        const int target = target_of(warrior, rules, index, modes[i], fields[i]);
        if (target >= 0) {
            g_snprintf(texts[i], sizeof lines->a, "%c%s%s", sign, lines[target].label, comma);
        } else {
            g_snprintf(texts[i], sizeof lines->a, "%c%d%s", sign,
                       mars_field_signed(fields[i], rules->core_size), comma);
        }
    }
}

static char *spell_opcode(const MarsInstruction *cell, const MarsRules *rules)
{
    g_autofree char *upper = g_strconcat(mars_opcode_name(cell->opcode), rules->icws88 ? NULL : ".",
                                         mars_modifier_name(cell->modifier), NULL);
    return g_ascii_strdown(upper, -1);
}

static void append_lines(GString *text, const MarsWarrior *warrior, const MarsRules *rules,
                         const Line *lines)
{
    int a_width = 0;
    int b_width = 0;
    for (uint32_t i = 0; i < warrior->length; i++) {
        a_width = MAX(a_width, (int)strlen(lines[i].a));
        b_width = MAX(b_width, (int)strlen(lines[i].b));
    }
    for (uint32_t i = 0; i < warrior->length; i++) {
        const gboolean used = lines[i].used;
        g_autofree char *opcode = spell_opcode(&warrior->code[i], rules);
        g_string_append_printf(text, "%-*s %-*s%-*s %-*s%s\n", LABEL_WIDTH - 1, lines[i].label,
                               OPCODE_WIDTH, opcode, a_width, lines[i].a, used ? 0 : b_width,
                               lines[i].b, used ? "" : "  ; unused");
    }
}

static void append_directive(GString *text, const char *directive, const char *operand)
{
    g_string_append_printf(text, "%*s%-*s %s\n", LABEL_WIDTH, "", OPCODE_WIDTH, directive, operand);
}

char *evo_redcode_body(const MarsWarrior *warrior, const MarsRules *rules)
{
    g_autoptr(EvoProfile) profile = evo_profile_new(rules, warrior);
    g_autofree Line *lines = g_new0(Line, warrior->length);
    find_uses(warrior, rules, profile, lines);
    find_roles(warrior, rules, lines);
    name_labels(lines, warrior->length);
    for (uint32_t i = 0; i < warrior->length; i++) {
        spell_operands(warrior, rules, lines, i);
    }

    g_autofree char *start = warrior->start < warrior->length
                                 ? g_strdup(lines[warrior->start].label)
                                 : g_strdup_printf("%u", warrior->start);
    GString *text = g_string_new(NULL);
    g_string_printf(text, ";assert CORESIZE == %u\n\n", rules->core_size);
    /* ICWS '88 has no ORG and no PIN, and names the start after END. */
    if (rules->icws88) {
        append_lines(text, warrior, rules, lines);
        append_directive(text, "end", start);
        return g_string_free(text, FALSE);
    }
    if (warrior->has_pin) {
        g_autofree char *pin = g_strdup_printf("%" PRId64, warrior->pin);
        append_directive(text, "pin", pin);
    }
    append_directive(text, "org", start);
    append_lines(text, warrior, rules, lines);
    g_string_append_printf(text, "%*send\n", LABEL_WIDTH, "");
    return g_string_free(text, FALSE);
}

const MarsRules *evo_redcode_preset(const MarsRules *rules)
{
    /* An entry means the same in either dialect. */
    MarsRules plain = *rules;
    plain.dialect = MARS_PMARS_092;
    const MarsRules *found = NULL;
    const MarsRules *preset = NULL;
    for (guint i = 0; (preset = mars_rules_preset(i)) != NULL; i++) {
        if (mars_rules_equal(preset, &plain) &&
            (found == NULL || g_str_equal(preset->name, rules->name))) {
            found = preset;
        }
    }
    return found;
}

char *evo_redcode_head(const MarsRules *rules, const char *name, const char *author)
{
    /* "-s 80 -c 800 -p 80 -l 5" is the nano hill, whatever preset it overrode. */
    const MarsRules *preset = evo_redcode_preset(rules);
    g_autofree char *header = mars_rules_header(preset != NULL ? preset : rules);
    g_autofree char *safe_name = evo_redcode_field(name);
    g_autofree char *safe_author = evo_redcode_field(author);
    return g_strdup_printf("%s\n;name %s\n;author %s\n", header,
                           *safe_name != '\0' ? safe_name : "Unknown",
                           *safe_author != '\0' ? safe_author : "Anonymous");
}
