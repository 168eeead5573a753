/* The opcodes, modifiers and addressing modes that a tournament forbids. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/instruction.h"

/* A plain value. All zero forbids nothing. */
typedef struct {
    uint8_t modifiers[MARS_OPCODE_COUNT]; /* for each opcode, a bit for each MarsModifier */
    uint8_t modes;                        /* a bit for each MarsMode */
} MarsBans;

/* Adds a list such as "SPL, MOV.I, .X, }" to the bans. Commas or blanks separate its items, and
 * case does not matter. CMP and SEQ are two names of one operation, so a ban on either is a ban on
 * both. Fails with MARS_ERROR_RULES. */
gboolean mars_bans_add(MarsBans *bans, const char *list, GError **error);

/* A list that gives these bans, or "" if there are none. The caller frees it. */
char *mars_bans_text(const MarsBans *bans);

gboolean mars_bans_are_empty(const MarsBans *bans);
gboolean mars_bans_allow(const MarsBans *bans, const MarsInstruction *instruction);

/* The part of a banned instruction that is at fault, such as "SPL", "MOV.I" or "the mode }". The
 * caller frees it. */
char *mars_bans_offence(const MarsBans *bans, const MarsInstruction *instruction);
