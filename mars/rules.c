#include "mars/rules.h"

#include <string.h>

#include "mars/error.h"

#define PRESET(title, core, cycles, processes, length, distance, pspace, count, is_88, has_pspace, \
               ...)                                                                                \
    {                                                                                              \
        .name = {title}, .core_size = (core), .max_cycles = (cycles),                              \
        .max_processes = (processes), .max_length = (length), .min_distance = (distance),          \
        .pspace_size = (pspace), .warriors = (count), .icws88 = (is_88),                           \
        .pspace_allowed = (has_pspace), __VA_ARGS__                                                \
    }

static const MarsRules presets[] = {
    PRESET("nano", 80, 800, 80, 5, 5, 5, 2, FALSE, TRUE),
    PRESET("tiny", 800, 8000, 800, 20, 20, 50, 2, FALSE, TRUE),
    PRESET("tinylp", 800, 8000, 8, 50, 50, 50, 2, FALSE, TRUE),
    PRESET("94", 8000, 80000, 8000, 100, 100, 500, 2, FALSE, TRUE),
    PRESET("94nop", 8000, 80000, 8000, 100, 100, 500, 2, FALSE, FALSE),
    PRESET("94b", 8000, 80000, 8000, 100, 100, 500, 2, FALSE, TRUE),
    PRESET("94m", 8000, 80000, 8000, 100, 100, 500, 10, FALSE, TRUE, .score_formula = "S==1"),
    PRESET("88", 8000, 80000, 8000, 100, 100, 500, 2, TRUE, FALSE),
    PRESET("lp", 8000, 80000, 8, 200, 200, 500, 2, FALSE, TRUE),
    PRESET("94x", 55440, 500000, 10000, 200, 200, 3465, 2, FALSE, TRUE),
    PRESET("icws", 8192, 100000, 8000, 300, 300, 512, 2, TRUE, FALSE),
    PRESET("94xm", 55440, 500000, 10000, 200, 200, 3465, 10, FALSE, TRUE),
    PRESET("mp", 8000, 80000, 64, 100, 100, 1, 2, FALSE, TRUE),
    PRESET("94t", 8192, 100000, 8000, 300, 300, 512, 2, FALSE, TRUE),
    PRESET("94f", 8000, 80000, 80, 400, 4000, 500, 2, FALSE, TRUE, .write_limit = 4000),
    PRESET("msw", 8000, 40000, 8000, 100, 100, 500, 2, FALSE, TRUE),
};

const MarsRules *mars_rules_preset(guint index)
{
    return index < G_N_ELEMENTS(presets) ? &presets[index] : NULL;
}

static const MarsRules *find_preset(const char *name)
{
    for (guint i = 0; i < G_N_ELEMENTS(presets); i++) {
        if (g_ascii_strcasecmp(name, presets[i].name) == 0) {
            return &presets[i];
        }
    }
    return NULL;
}

MarsRules mars_rules_default(void)
{
    return *find_preset("94");
}

gboolean mars_rules_lookup(const char *name, MarsRules *rules, GError **error)
{
    const MarsRules *preset = find_preset(name);
    if (preset != NULL) {
        *rules = *preset;
        return TRUE;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(presets); i++) {
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", presets[i].name);
    }
    return mars_fail(error, MARS_ERROR_RULES, "no rules are named '%s'; choose from %s", name,
                     names->str);
}

const MarsRules *mars_rules_for_tag(const char *tag)
{
    static const char *const aliases[][2] = {{"", "88"}, {"b", "94b"}, {"94lp", "lp"}};
    for (guint i = 0; i < G_N_ELEMENTS(aliases); i++) {
        if (g_ascii_strcasecmp(tag, aliases[i][0]) == 0) {
            return find_preset(aliases[i][1]);
        }
    }
    return find_preset(tag);
}

char *mars_rules_header(const MarsRules *rules)
{
    /* With another core size, the preset's name would send the warrior to a hill that it does not
     * fit, so the header names only the language. */
    const MarsRules *preset = find_preset(rules->name);
    const char *language = rules->icws88 ? "88" : "94";
    const char *name =
        preset != NULL && preset->core_size != rules->core_size ? language : rules->name;
    return g_str_equal(name, "88") ? g_strdup(";redcode") : g_strconcat(";redcode-", name, NULL);
}

static gboolean have_equal_tournament_rules(const MarsRules *a, const MarsRules *b)
{
    const MarsInstruction empty[] = {mars_rules_empty_cell(a), mars_rules_empty_cell(b)};
    return memcmp(&a->bans, &b->bans, sizeof a->bans) == 0 && a->read_limit == b->read_limit &&
           a->write_limit == b->write_limit && memcmp(&empty[0], &empty[1], sizeof *empty) == 0 &&
           g_str_equal(a->score_formula, b->score_formula) && a->dialect == b->dialect;
}

gboolean mars_rules_equal(const MarsRules *a, const MarsRules *b)
{
    return a->core_size == b->core_size && a->max_cycles == b->max_cycles &&
           a->max_processes == b->max_processes && a->max_length == b->max_length &&
           a->min_distance == b->min_distance &&
           (a->pspace_size == b->pspace_size || !a->pspace_allowed) && a->warriors == b->warriors &&
           a->icws88 == b->icws88 && a->pspace_allowed == b->pspace_allowed &&
           have_equal_tournament_rules(a, b);
}

gboolean mars_rules_are_for_tournament(const MarsRules *rules)
{
    return !have_equal_tournament_rules(rules, &presets[0]);
}

gboolean mars_rules_have_limits(const MarsRules *rules)
{
    return rules->read_limit % rules->core_size != 0 || rules->write_limit % rules->core_size != 0;
}

MarsDialect mars_rules_dialect(const MarsRules *rules)
{
    return rules->read_limit != 0 || rules->write_limit != 0 ? MARS_PMARS_094 : rules->dialect;
}

uint32_t mars_rules_pmars_version(const MarsRules *rules)
{
    return mars_rules_dialect(rules) == MARS_PMARS_094 ? 94 : 92;
}

MarsInstruction mars_rules_empty_cell(const MarsRules *rules)
{
    return rules->has_empty_cell ? rules->empty_cell : MARS_EMPTY_CELL;
}

uint32_t mars_default_pspace_size(uint32_t core_size)
{
    uint32_t divisor = 16;
    while (core_size % divisor != 0) {
        divisor--;
    }
    return core_size / divisor;
}

uint32_t mars_rules_positions(const MarsRules *rules)
{
    return rules->core_size - 2 * rules->min_distance + 1;
}
