/* The rules as a user gives them: a preset, and what is changed of it. */
#pragma once

#include <glib.h>

#include "mars/rules.h"

/* As typed; NULL where an option was not given. Start it zeroed. */
typedef struct {
#define EVO_RULE(field, ...) char *field;
#include "evolver/base/rules-options.def"
    gboolean icws88;
} EvoRulesOptions;

void evo_rules_options_clear(EvoRulesOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EvoRulesOptions, evo_rules_options_clear)

/* Copies into `options` each one that `later` gives. */
void evo_rules_options_merge(EvoRulesOptions *options, const EvoRulesOptions *later);

/* Whether any of the sizes or the language is given, which a preset would otherwise set. */
gboolean evo_rules_options_override(const EvoRulesOptions *options);

/* Whether anything at all is given. */
gboolean evo_rules_options_are_given(const EvoRulesOptions *options);

/* The named preset, or `fallback` (NULL: pMARS's defaults), with the other options applied.
 * mars_rules_check has yet to be called, since a battle sets the number of warriors first. */
gboolean evo_rules_options_apply(const EvoRulesOptions *options, const MarsRules *fallback,
                                 MarsRules *rules, GError **error);

/* Reads a whole number from `least` to `most`. NULL text leaves `value` alone. */
gboolean evo_parse_count(const char *option, const char *text, guint64 least, guint64 most,
                         guint64 *value, GError **error);

/* Reads one line of Redcode, whatever the rules forbid. */
gboolean evo_parse_instruction(const char *text, const MarsRules *rules,
                               MarsInstruction *instruction, GError **error);
