/* Assembled code as text. */
#include "mars/assembler.h"

static void append_line(GString *text, const char *label, const MarsInstruction *cell,
                        const MarsRules *rules)
{
    g_string_append_printf(
        text, "%-7s%s%c%-2s %c%6d, %c%6d     \n", label, mars_opcode_name(cell->opcode),
        rules->icws88 ? ' ' : '.', rules->icws88 ? "" : mars_modifier_name(cell->modifier),
        MARS_MODE_SIGNS[cell->a_mode], mars_field_signed(cell->a, rules->core_size),
        MARS_MODE_SIGNS[cell->b_mode], mars_field_signed(cell->b, rules->core_size));
}

char *mars_listing(const MarsWarrior *warrior, const MarsRules *rules)
{
    g_autofree char *name = mars_without_controls(warrior->name);
    g_autofree char *author = mars_without_controls(warrior->author);
    GString *listing = g_string_new(NULL);
    g_string_printf(listing, "Program \"%s\" (length %u) by \"%s\"\n\n", name, warrior->length,
                    author);
    const gboolean starts_inside = warrior->start < warrior->length;
    if (starts_inside && !rules->icws88) {
        g_string_append(listing, "       ORG      START\n");
    }
    for (uint32_t i = 0; i < warrior->length; i++) {
        append_line(listing, i == warrior->start ? "START" : "", &warrior->code[i], rules);
    }
    if (starts_inside && rules->icws88) {
        g_string_append(listing, "       END      START\n");
    }
    g_string_append_c(listing, '\n');
    return g_string_free(listing, FALSE);
}

char *mars_load_file(const MarsWarrior *warrior, const MarsRules *rules)
{
    GString *text = g_string_new(NULL);
    if (!rules->icws88) {
        g_string_append_printf(text, "       ORG     %6u\n", warrior->start);
    }
    for (uint32_t i = 0; i < warrior->length; i++) {
        append_line(text, "", &warrior->code[i], rules);
    }
    if (warrior->has_pin) {
        g_string_append_printf(text, "       PIN     %6" G_GINT64_FORMAT "\n",
                               (gint64)warrior->pin);
    }
    g_string_append(text, "       END");
    if (rules->icws88) {
        g_string_append_printf(text, "     %6u", warrior->start);
    }
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

char *mars_instruction_text(const MarsInstruction *instruction, const MarsRules *rules)
{
    g_autofree char *text = g_strdup_printf(
        "%s%s%s %c%d, %c%d", mars_opcode_name(instruction->opcode), rules->icws88 ? "" : ".",
        rules->icws88 ? "" : mars_modifier_name(instruction->modifier),
        MARS_MODE_SIGNS[instruction->a_mode], mars_field_signed(instruction->a, rules->core_size),
        MARS_MODE_SIGNS[instruction->b_mode], mars_field_signed(instruction->b, rules->core_size));
    return g_ascii_strdown(text, -1);
}
