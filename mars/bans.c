#include "mars/bans.h"

#include <string.h>

#include "mars/error.h"
#include "mars/text.h"

enum { ALL_MODIFIERS = (1 << MARS_MODIFIER_COUNT) - 1 };

/* A bit for each modifier that `name` stands for; none if it is no modifier's name. */
static uint8_t modifiers_named(const char *name)
{
    for (MarsModifier modifier = 0; modifier < MARS_MODIFIER_COUNT; modifier++) {
        if (g_ascii_strcasecmp(name, mars_modifier_name(modifier)) == 0) {
            return 1U << modifier;
        }
    }
    return 0;
}

static gboolean add_item(MarsBans *bans, const char *item)
{
    const char *sign = item[1] == '\0' ? strchr(MARS_MODE_SIGNS, item[0]) : NULL;
    if (sign != NULL) {
        bans->modes |= 1U << (strlen(MARS_MODE_SIGNS) - strlen(sign));
        return TRUE;
    }
    g_auto(GStrv) parts = g_strsplit(item, ".", 2);
    const uint8_t modifiers = parts[1] != NULL ? modifiers_named(parts[1]) : ALL_MODIFIERS;
    gboolean found = FALSE;
    for (MarsOpcode opcode = 0; opcode < MARS_OPCODE_COUNT; opcode++) {
        if (*parts[0] == '\0' || g_ascii_strcasecmp(parts[0], mars_opcode_name(opcode)) == 0) {
            bans->modifiers[opcode] |= modifiers;
            found = modifiers != 0;
        }
    }
    bans->modifiers[MARS_CMP] = bans->modifiers[MARS_SEQ] |= bans->modifiers[MARS_CMP];
    return found;
}

gboolean mars_bans_add(MarsBans *bans, const char *list, GError **error)
{
    g_auto(GStrv) items = g_strsplit_set(list, ", \t", -1);
    for (char **item = items; *item != NULL; item++) {
        if (**item != '\0' && !add_item(bans, *item)) {
            g_autofree char *shown = mars_printable(*item);
            return mars_fail(
                error, MARS_ERROR_RULES,
                "'%s' cannot be banned; name an opcode such as SPL, one with a modifier "
                "such as MOV.I, a modifier such as .X, or one of the modes %s",
                shown, MARS_MODE_SIGNS);
        }
    }
    return TRUE;
}

static void list_modifiers(GPtrArray *items, const char *opcode, uint8_t modifiers)
{
    for (MarsModifier modifier = 0; modifier < MARS_MODIFIER_COUNT; modifier++) {
        if ((modifiers >> modifier & 1) != 0) {
            g_ptr_array_add(items, g_strconcat(opcode, ".", mars_modifier_name(modifier), NULL));
        }
    }
}

char *mars_bans_text(const MarsBans *bans)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    uint8_t everywhere = ALL_MODIFIERS;
    for (MarsOpcode opcode = 0; opcode < MARS_OPCODE_COUNT; opcode++) {
        everywhere &= bans->modifiers[opcode];
    }
    for (MarsOpcode opcode = 0; opcode < MARS_OPCODE_COUNT; opcode++) {
        if (bans->modifiers[opcode] == ALL_MODIFIERS) {
            g_ptr_array_add(items, g_strdup(mars_opcode_name(opcode)));
        } else {
            list_modifiers(items, mars_opcode_name(opcode), bans->modifiers[opcode] & ~everywhere);
        }
    }
    list_modifiers(items, "", everywhere != ALL_MODIFIERS ? everywhere : 0);
    for (MarsMode mode = 0; mode < MARS_MODE_COUNT; mode++) {
        if ((bans->modes >> mode & 1) != 0) {
            g_ptr_array_add(items, g_strndup(&MARS_MODE_SIGNS[mode], 1));
        }
    }
    g_ptr_array_add(items, NULL);
    return g_strjoinv(",", (char **)items->pdata);
}

gboolean mars_bans_are_empty(const MarsBans *bans)
{
    return memcmp(bans, &(MarsBans){0}, sizeof *bans) == 0;
}

gboolean mars_bans_allow(const MarsBans *bans, const MarsInstruction *instruction)
{
    return ((bans->modifiers[instruction->opcode] >> instruction->modifier |
             bans->modes >> instruction->a_mode | bans->modes >> instruction->b_mode) &
            1) == 0;
}

char *mars_bans_offence(const MarsBans *bans, const MarsInstruction *instruction)
{
    const uint8_t modifiers = bans->modifiers[instruction->opcode];
    const char *opcode = mars_opcode_name(instruction->opcode);
    if (modifiers == ALL_MODIFIERS) {
        return g_strdup(opcode);
    }
    if ((modifiers >> instruction->modifier & 1) != 0) {
        return g_strconcat(opcode, ".", mars_modifier_name(instruction->modifier), NULL);
    }
    const gboolean is_a = (bans->modes >> instruction->a_mode & 1) != 0;
    return g_strdup_printf("the mode %c",
                           MARS_MODE_SIGNS[is_a ? instruction->a_mode : instruction->b_mode]);
}
