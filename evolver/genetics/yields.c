#include "evolver/genetics/yields.h"

#include "evolver/base/record.h"

static const EvoField fields[] = {
    EVO_FIELD(EvoOperatorYield, tries),
    EVO_FIELD(EvoOperatorYield, gains),
    EVO_FIELD(EvoOperatorYield, points),
    {0},
};

void evo_operator_yields_count(EvoOperatorYield *yields, EvoOperatorSet applied)
{
    for (EvoOperatorSet left = applied; left != 0; left &= left - 1) {
        yields[__builtin_ctz(left)].tries++;
    }
}

void evo_operator_yields_reward(EvoOperatorYield *yields, EvoOperatorSet applied, double gain)
{
    const double share = 1.0 / MAX(__builtin_popcount(applied), 1);
    for (EvoOperatorSet left = applied; left != 0; left &= left - 1) {
        EvoOperatorYield *yield = &yields[__builtin_ctz(left)];
        yield->gains += gain > 0;
        yield->points += share * MAX(gain, 0);
    }
}

void evo_operator_yields_add(EvoOperatorYield *yields, const EvoOperatorYield *more)
{
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        yields[i].tries += more[i].tries;
        yields[i].gains += more[i].gains;
        yields[i].points += more[i].points;
    }
}

GVariant *evo_operator_yields_encode(const EvoOperatorYield *yields)
{
    GVariantBuilder record;
    evo_record_begin(&record, NULL, NULL);
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        evo_record_add(&record, evo_operator_name(i), evo_record_new(fields, &yields[i]));
    }
    return g_variant_builder_end(&record);
}

void evo_operator_yields_decode(GVariant *record, EvoOperatorYield *yields)
{
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        g_autoptr(GVariant) one = evo_record_get(record, evo_operator_name(i), EVO_RECORD_TYPE);
        evo_record_read(one, fields, &yields[i]);
    }
}
