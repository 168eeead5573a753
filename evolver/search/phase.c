#include "evolver/search/phase.h"

void evo_islands_append(GString *islands, EvoOrigin origin, EvoPhase phase)
{
    const char kind[] = {(char)origin, (char)phase, '\0'};
    if (strstr(islands->str, kind) == NULL) {
        g_string_append(islands, kind);
    }
}

static const char *name_of(char letter)
{
    static const struct {
        char letter;
        const char *name;
    } names[] = {
        {EVO_ORIGIN_RANDOM, "random"},
        {EVO_ORIGIN_BLUEPRINTS, "blueprints"},
        {EVO_ORIGIN_SEEDS, "seeds"},
        {EVO_PHASE_MEASURING, "measuring"},
        {EVO_PHASE_CLIMBING, "climbing"},
        {EVO_PHASE_RESTARTING, "restarting"},
        {EVO_PHASE_BRANCHING, "branching"},
        {EVO_PHASE_FOUNDING, "founding"},
        {EVO_PHASE_SCOUTING, "scouting"},
        {EVO_PHASE_REFINING, "refining"},
        /* Of the islands of earlier releases. */
        {'E', "elites"},
        {'t', "thinning"},
        {'c', "screening"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i].letter == letter) {
            return names[i].name;
        }
    }
    return "unknown";
}

char *evo_islands_describe(const char *islands)
{
    GString *text = g_string_new(NULL);
    const gsize count = strlen(islands) / 2;
    for (gsize i = 0; i < count; i++) {
        g_string_append_printf(text, "%s%s %s", i > 0 ? ", " : "", name_of(islands[2 * i]),
                               name_of(islands[2 * i + 1]));
    }
    return g_string_free(text, FALSE);
}
