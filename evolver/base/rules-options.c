#include "evolver/base/rules-options.h"

#include <string.h>

#include "evolver/base/error.h"
#include "mars/assembler.h"

void evo_rules_options_clear(EvoRulesOptions *options)
{
#define EVO_RULE(field, ...) g_free(options->field);
#include "evolver/base/rules-options.def"
    *options = (EvoRulesOptions){0};
}

static void replace(char **text, const char *later)
{
    if (later != NULL) {
        g_free(*text);
        *text = g_strdup(later);
    }
}

void evo_rules_options_merge(EvoRulesOptions *options, const EvoRulesOptions *later)
{
#define EVO_RULE(field, ...) replace(&options->field, later->field);
#include "evolver/base/rules-options.def"
    options->icws88 |= later->icws88;
}

gboolean evo_rules_options_override(const EvoRulesOptions *options)
{
    return options->core_size != NULL || options->cycles != NULL || options->processes != NULL ||
           options->length != NULL || options->distance != NULL || options->pspace_size != NULL ||
           options->icws88;
}

gboolean evo_rules_options_are_given(const EvoRulesOptions *options)
{
    gboolean are_given = options->icws88;
#define EVO_RULE(field, ...) are_given |= options->field != NULL;
#include "evolver/base/rules-options.def"
    return are_given;
}

gboolean evo_parse_count(const char *option, const char *text, guint64 least, guint64 most,
                         guint64 *value, GError **error)
{
    if (text == NULL || g_ascii_string_to_unsigned(text, 10, least, most, value, NULL)) {
        return TRUE;
    }
    return evo_fail(error, EVO_ERROR_USAGE,
                    "%s needs a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT
                    ", not '%s'",
                    option, least, most, text);
}

gboolean evo_parse_instruction(const char *text, const MarsRules *rules,
                               MarsInstruction *instruction, GError **error)
{
    MarsRules lenient = *rules;
    lenient.icws88 = FALSE;
    g_autoptr(MarsWarrior) code = mars_assemble(text, strlen(text), &lenient, NULL, NULL);
    if (code == NULL || code->length != 1) {
        g_autofree char *shown = mars_printable(text);
        return evo_fail(error, EVO_ERROR_USAGE,
                        "'%.60s' is not one instruction; write one such as 'dat.f #1, #1'", shown);
    }
    *instruction = code->code[0];
    return TRUE;
}

static gboolean apply_counts(const EvoRulesOptions *options, MarsRules *rules, GError **error)
{
    const struct {
        const char *option;
        const char *text;
        uint32_t least;
        uint32_t most;
        uint32_t *field;
    } counts[] = {
        {"the core size (-s)", options->core_size, 1, MARS_MAX_CORE_SIZE, &rules->core_size},
        {"the cycle limit (-c)", options->cycles, 1, MARS_MAX_CYCLES, &rules->max_cycles},
        {"the process limit (-p)", options->processes, 1, MARS_MAX_PROCESSES,
         &rules->max_processes},
        {"the length (-l)", options->length, 1, MARS_MAX_LENGTH, &rules->max_length},
        {"the distance (-d)", options->distance, 1, MARS_MAX_CORE_SIZE, &rules->min_distance},
        {"the P-space size (-S)", options->pspace_size, 1, MARS_MAX_CORE_SIZE, &rules->pspace_size},
        {"the read limit (-R)", options->read_limit, 1, MARS_MAX_CORE_SIZE, &rules->read_limit},
        {"the write limit (-W)", options->write_limit, 1, MARS_MAX_CORE_SIZE, &rules->write_limit},
        {"--warriors", options->warriors, 2, MARS_MAX_WARRIORS, &rules->warriors},
    };
    for (guint i = 0; i < G_N_ELEMENTS(counts); i++) {
        guint64 value = *counts[i].field;
        if (!evo_parse_count(counts[i].option, counts[i].text, counts[i].least, counts[i].most,
                             &value, error)) {
            return FALSE;
        }
        *counts[i].field = (uint32_t)value;
    }
    /* As in pMARS, the distance follows the length and P-space follows the core. */
    if (options->length != NULL && options->distance == NULL) {
        rules->min_distance = rules->max_length;
    }
    if (options->core_size != NULL && options->pspace_size == NULL) {
        rules->pspace_size = mars_default_pspace_size(rules->core_size);
    }
    return TRUE;
}

static gboolean apply_dialect(const char *text, MarsRules *rules, GError **error)
{
    if (!g_str_equal(text, "0.9.2") && !g_str_equal(text, "0.9.4")) {
        return evo_fail(error, EVO_ERROR_USAGE, "--dialect needs 0.9.2 or 0.9.4, not '%s'", text);
    }
    rules->dialect = g_str_equal(text, "0.9.4") ? MARS_PMARS_094 : MARS_PMARS_092;
    return mars_rules_dialect(rules) == rules->dialect ||
           evo_fail(error, EVO_ERROR_USAGE,
                    "pMARS 0.9.2 has no read or write limits; leave out --dialect, or -R and -W");
}

static gboolean apply_formula(const char *text, MarsRules *rules, GError **error)
{
    if (*text == '\0' || strlen(text) > MARS_MAX_FORMULA) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "the score formula needs from 1 to %d characters, such as '(W*W-1)/S'",
                        MARS_MAX_FORMULA);
    }
    g_strlcpy(rules->score_formula, text, sizeof rules->score_formula);
    return TRUE;
}

static gboolean apply_empty_core(const char *text, MarsRules *rules, GError **error)
{
    if (!evo_parse_instruction(text, rules, &rules->empty_cell, error)) {
        g_prefix_error(error, "--empty-core: ");
        return FALSE;
    }
    rules->has_empty_cell = TRUE;
    return TRUE;
}

gboolean evo_rules_options_apply(const EvoRulesOptions *options, const MarsRules *fallback,
                                 MarsRules *rules, GError **error)
{
    *rules = fallback != NULL ? *fallback : mars_rules_default();
    if (options->rules != NULL && !mars_rules_lookup(options->rules, rules, error)) {
        return FALSE;
    }
    if (options->icws88) {
        rules->icws88 = TRUE;
        rules->pspace_allowed = FALSE;
    }
    return apply_counts(options, rules, error) &&
           (options->dialect == NULL || apply_dialect(options->dialect, rules, error)) &&
           (options->formula == NULL || apply_formula(options->formula, rules, error)) &&
           (options->empty_core == NULL || apply_empty_core(options->empty_core, rules, error)) &&
           (options->ban == NULL || mars_bans_add(&rules->bans, options->ban, error));
}
