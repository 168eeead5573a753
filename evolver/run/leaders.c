#include "evolver/run/leaders.h"

#include "evolver/analysis/class.h"
#include "evolver/search/elites.h"

enum { MOST_WATCHED = 8 };

EvoLeaders evo_leaders_of(const MarsRules *rules, const GPtrArray *elites)
{
    EvoLeaders found = {0};
    guint count = 0;
    for (guint i = 0; i < MIN(elites->len, MOST_WATCHED) && count < EVO_MOST_LEADERS; i++) {
        const EvoIndividual *elite =
            evo_ancestry_heir(((const EvoElite *)elites->pdata[i])->ancestry);
        const EvoClass class = evo_class_of(rules, elite->warrior);
        const char *name = evo_class_name(&class);
        gboolean is_new = TRUE;
        for (guint k = 0; k < count; k++) {
            is_new &= !g_str_equal(found.leaders[k].class, name);
        }
        if (is_new) {
            /* An estimate is a lower confidence bound, which after few rounds can be negative. */
            found.leaders[count++] = (EvoLeader){name, MAX(elite->estimate, 0)};
        }
    }
    return found;
}
