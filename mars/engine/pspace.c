#include "mars/engine/pspace.h"

#include <string.h>

#include "mars/battle.h"

guint mars_pspace_owner(const MarsPin *pins, guint warrior)
{
    const int64_t number = pins[warrior].present ? pins[warrior].number : 0;
    for (guint i = 0; i < warrior; i++) {
        if (pins[i].present && pins[i].number == number) {
            return i;
        }
    }
    return warrior;
}

void mars_battle_clear_pspace(const MarsRules *rules, guint count, uint32_t *pspace)
{
    memset(pspace, 0, (gsize)count * rules->pspace_size * sizeof *pspace);
    for (gsize i = 0; i < count; i++) {
        pspace[i * rules->pspace_size] = rules->core_size - 1;
    }
}

void mars_pspace_attach(const MarsRules *rules, const MarsPin *pins, guint count, uint32_t *storage,
                        MarsPspace *pspaces)
{
    for (guint i = 0; i < count; i++) {
        uint32_t *cells = storage + (gsize)mars_pspace_owner(pins, i) * rules->pspace_size;
        pspaces[i] =
            (MarsPspace){cells, rules->pspace_size, storage[(gsize)i * rules->pspace_size]};
    }
}

void mars_pspace_assign(const MarsRules *rules, const MarsPin *pins, guint count, uint32_t *storage,
                        MarsPspace *pspaces)
{
    mars_battle_clear_pspace(rules, count, storage);
    mars_pspace_attach(rules, pins, count, storage, pspaces);
}
