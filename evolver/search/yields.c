#include "evolver/search/yields.h"

#include "evolver/base/record.h"

static const EvoField fields[] = {
    EVO_FIELD(EvoOperatorYield, tries),
    EVO_FIELD(EvoOperatorYield, gains),
    EVO_FIELD(EvoOperatorYield, points),
    {0},
};

GVariant *evo_yields_encode(const EvoOperatorYield *yields)
{
    GVariantBuilder record;
    evo_record_begin(&record, NULL, NULL);
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        evo_record_add(&record, evo_operator_name(i), evo_record_new(fields, &yields[i]));
    }
    return g_variant_builder_end(&record);
}

void evo_yields_decode(GVariant *record, EvoOperatorYield *yields)
{
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        g_autoptr(GVariant) one = evo_record_get(record, evo_operator_name(i), EVO_RECORD_TYPE);
        evo_record_read(one, fields, &yields[i]);
    }
}
