#include "evolver/search/experience.h"

#include "evolver/base/record.h"
#include "evolver/search/ancestry.h"

static void collect_lines(GVariant *value, GVariantBuilder *lines)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    g_ptr_array_add(waiting, g_variant_ref(value));
    for (guint i = 0; i < waiting->len; i++) {
        GVariant *next = waiting->pdata[i];
        const gboolean is_record = g_variant_is_of_type(next, G_VARIANT_TYPE(EVO_RECORD_TYPE));
        g_autoptr(GVariant) ancestry =
            is_record ? g_variant_lookup_value(next, "ancestry", G_VARIANT_TYPE(EVO_ANCESTRY_TYPE))
                      : NULL;
        if (ancestry != NULL) {
            g_variant_builder_add_value(lines, next);
        }
        /* Only these hold records. */
        const gboolean is_opened = strchr(g_variant_get_type_string(next), 'v') != NULL;
        for (gsize k = 0; is_opened && k < g_variant_n_children(next); k++) {
            g_ptr_array_add(waiting, g_variant_get_child_value(next, k));
        }
    }
}

GVariant *evo_experience_of(GVariant *checkpoint)
{
    g_autoptr(GVariant) population = evo_record_get(checkpoint, "population", EVO_RECORD_TYPE);
    g_autoptr(GVariant) judge = evo_record_get(checkpoint, "judge", EVO_RECORD_TYPE);
    g_autoptr(GVariant) elites = evo_record_get(checkpoint, "elites", EVO_RECORDS_TYPE);
    g_autoptr(GVariant) families = evo_record_get(population, "families", EVO_RECORDS_TYPE);
    GVariantBuilder lines;
    g_variant_builder_init(&lines, G_VARIANT_TYPE(EVO_RECORDS_TYPE));
    collect_lines(population, &lines);
    collect_lines(judge, &lines);
    collect_lines(elites, &lines);
    GVariantBuilder record;
    evo_record_begin(&record, NULL, NULL);
    evo_record_add(&record, "lines", g_variant_builder_end(&lines));
    evo_record_add(&record, "families", families);
    return g_variant_ref_sink(g_variant_builder_end(&record));
}
