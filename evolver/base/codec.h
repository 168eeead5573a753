/* Rules, warriors and arrays as GVariants, for checkpoints and for messages between machines.
 * The types are part of the stored formats. Encoders return floating references. */
#pragma once

#include <glib.h>

#include "mars/rules.h"
#include "mars/warrior.h"

#define EVO_RULES_TYPE "(suuuuuuubb)"
/* name, author, source, code (three words an instruction), start, PIN */
#define EVO_WARRIOR_TYPE "(ayayayauumx)"
#define EVO_WARRIORS_TYPE "a" EVO_WARRIOR_TYPE
#define EVO_TALLY_TYPE "(ttttt)"

GVariant *evo_rules_encode(const MarsRules *rules);
MarsRules evo_rules_decode(GVariant *variant);

/* The tournament rules, which EVO_RULES_TYPE lacks: bans, read limit, write limit, the empty core's
 * instruction (none, or three words), score formula and dialect. Decoding adds them to `rules`. */
#define EVO_TOURNAMENT_TYPE "(suuauayu)"
GVariant *evo_tournament_encode(const MarsRules *rules);
void evo_tournament_decode(GVariant *variant, MarsRules *rules);

/* Decoding gives a warrior that is safe to run under `rules`, whatever the bytes. */
GVariant *evo_warrior_encode(const MarsWarrior *warrior);
MarsWarrior *evo_warrior_decode(GVariant *variant, const MarsRules *rules);

GVariant *evo_warriors_encode(const GPtrArray *warriors);
GPtrArray *evo_warriors_decode(GVariant *variant, const MarsRules *rules);

/* Arrays of plain values, each laid out as `element_type` is. Decoding appends, and returns
 * `array`. */
GVariant *evo_array_encode(const char *element_type, GArray *array);
GArray *evo_array_decode(GVariant *variant, GArray *array);

/* Bytes or NULL, of type "may". */
GVariant *evo_maybe_bytes_encode(GBytes *bytes);
GBytes *evo_maybe_bytes_decode(GVariant *variant);

/* A variant's bytes in little-endian order, and back. Packing consumes a floating reference. */
GBytes *evo_variant_pack(GVariant *variant);
GVariant *evo_variant_unpack(const char *type, GBytes *bytes);

/* Returns `variant`, now held as one block: as a tree of small values it is many times larger. */
GVariant *evo_variant_flatten(GVariant *variant);
