/* The rules in words. */
#include "mars/assembler.h"
#include "mars/rules.h"

static void describe_tournament(const MarsRules *rules, GString *text)
{
    if (!mars_bans_are_empty(&rules->bans)) {
        g_autofree char *bans = mars_bans_text(&rules->bans);
        g_string_append_printf(text, ", without %s", bans);
    }
    if (rules->read_limit != 0) {
        g_string_append_printf(text, ", read limit %u", rules->read_limit);
    }
    if (rules->write_limit != 0) {
        g_string_append_printf(text, ", write limit %u", rules->write_limit);
    }
    if (rules->has_empty_cell) {
        g_autofree char *cell = mars_instruction_text(&rules->empty_cell, rules);
        g_string_append_printf(text, ", empty core '%s'", cell);
    }
    if (*rules->score_formula != '\0') {
        g_string_append_printf(text, ", scored by %s", rules->score_formula);
    }
    if (rules->dialect == MARS_PMARS_094) {
        g_string_append(text, ", as pMARS 0.9.4");
    }
}

/* A preset with another core has nothing left of its hill, so it loses the name. */
static char *name_of(const MarsRules *rules, const MarsRules *preset)
{
    if (preset != NULL && mars_rules_equal(preset, rules)) {
        return g_strdup(rules->name);
    }
    for (guint i = 0; mars_rules_preset(i) != NULL; i++) {
        if (mars_rules_equal(mars_rules_preset(i), rules)) {
            return g_strdup(mars_rules_preset(i)->name);
        }
    }
    return preset != NULL && preset->core_size != rules->core_size
               ? g_strdup("custom")
               : g_strconcat("changed ", rules->name, NULL);
}

char *mars_rules_describe(const MarsRules *rules)
{
    MarsRules named;
    const MarsRules *preset = mars_rules_lookup(rules->name, &named, NULL) ? &named : NULL;
    g_autofree char *name = name_of(rules, preset);
    GString *text = g_string_new(name);
    g_string_append_printf(text, " (core %u, %u cycles, %u processes, length %u, distance %u%s",
                           rules->core_size, rules->max_cycles, rules->max_processes,
                           rules->max_length, rules->min_distance,
                           rules->icws88 ? ", ICWS '88" : "");
    if (preset != NULL && rules->warriors != preset->warriors) {
        g_string_append_printf(text, ", %u at a time", rules->warriors);
    }
    describe_tournament(rules, text);
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}
