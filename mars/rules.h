/* The settings of a battle, and those of the public hills. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/bans.h"
#include "mars/warrior.h"

#define MARS_MAX_CORE_SIZE 1000000
#define MARS_MAX_PROCESSES 1000000
#define MARS_MAX_CYCLES 1000000000
#define MARS_MAX_LENGTH 1000
#define MARS_MAX_WARRIORS 36
#define MARS_MAX_FORMULA 255

/* The release of pMARS to agree with. docs/redcode.md lists the differences. */
typedef enum { MARS_PMARS_092, MARS_PMARS_094 } MarsDialect;

/* A plain value: copy it freely. */
typedef struct {
    char name[16]; /* the preset that these rules began as */
    uint32_t core_size;
    uint32_t max_cycles; /* turns for each warrior before a tie */
    uint32_t max_processes;
    uint32_t max_length;
    uint32_t min_distance;
    uint32_t pspace_size; /* at least 1, also where P-space is forbidden */
    uint32_t warriors;    /* in the core at once when a hill scores: 2, or more for a melee */
    gboolean icws88;
    gboolean pspace_allowed; /* whether LDP and STP are legal */

    /* Tournament rules. Where they are all zero, the rules are those of an ordinary hill. */
    MarsBans bans;
    uint32_t read_limit; /* as pMARS's -R and -W: a divisor of the core size, or 0 for none */
    uint32_t write_limit;
    gboolean has_empty_cell; /* whether the core starts full of `empty_cell` */
    MarsInstruction empty_cell;
    char score_formula[MARS_MAX_FORMULA + 1]; /* as pMARS's -=; empty for its default */
    MarsDialect dialect;
} MarsRules;

/* pMARS's defaults, which are the preset "94". */
MarsRules mars_rules_default(void);

/* The presets in turn, then NULL. */
const MarsRules *mars_rules_preset(guint index);

/* Finds a preset by name. The error lists the names. */
gboolean mars_rules_lookup(const char *name, MarsRules *rules, GError **error);

/* The preset that a ";redcode-TAG" line asks for, or NULL. The tag "" is a bare ";redcode". */
const MarsRules *mars_rules_for_tag(const char *tag);

/* The first line of a hill entry, such as ";redcode-nano". A preset whose core size was changed
 * gives ";redcode-94", or ";redcode" for ICWS '88. The caller frees it. */
char *mars_rules_header(const MarsRules *rules);

/* The rules in words, such as "nano (core 80, ...)". The caller frees it. */
char *mars_rules_describe(const MarsRules *rules);

/* Whether battles go the same way under both; the names do not count. */
gboolean mars_rules_equal(const MarsRules *a, const MarsRules *b);

/* Whether any tournament rule is set. */
gboolean mars_rules_are_for_tournament(const MarsRules *rules);

/* Whether reads or writes cannot reach the whole core. */
gboolean mars_rules_have_limits(const MarsRules *rules);

/* The dialect that applies. Limits bring that of 0.9.4 with them, since 0.9.2 has none. */
MarsDialect mars_rules_dialect(const MarsRules *rules);

/* The number that the dialect's VERSION stands for: 92 or 94. */
uint32_t mars_rules_pmars_version(const MarsRules *rules);

/* What every cell holds before the warriors are loaded. */
MarsInstruction mars_rules_empty_cell(const MarsRules *rules);

/* Fills in, for s from 0 to `rules->warriors`, the points for ending a round as one of s survivors.
 * Fails with MARS_ERROR_RULES if the score formula has no value, or one beyond 31 bits. */
gboolean mars_rules_points(const MarsRules *rules, int64_t *points, GError **error);

/* pMARS's P-space size for a core: the core over its largest divisor up to 16. */
uint32_t mars_default_pspace_size(uint32_t core_size);

/* How many places the second of two warriors can take. */
uint32_t mars_rules_positions(const MarsRules *rules);

/* Fails with MARS_ERROR_RULES unless `rules->warriors` warriors can battle. */
gboolean mars_rules_check(const MarsRules *rules, GError **error);

/* Whether some instruction with this opcode is legal. */
gboolean mars_rules_allow_opcode(const MarsRules *rules, MarsOpcode opcode);

gboolean mars_rules_allow(const MarsRules *rules, const MarsInstruction *instruction);

/* Fails with MARS_ERROR_ILLEGAL if a hill would refuse the warrior: empty, too long, or with a
 * forbidden instruction. */
gboolean mars_rules_check_warrior(const MarsRules *rules, const MarsWarrior *warrior,
                                  GError **error);

/* The part of that check which concerns the bans. */
gboolean mars_rules_check_bans(const MarsRules *rules, const MarsWarrior *warrior, GError **error);
