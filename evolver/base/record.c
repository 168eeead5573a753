#include "evolver/base/record.h"

#include "evolver/base/codec.h"

static gsize size_of(const EvoField *field)
{
    return field->type == 'u' || field->type == 'i' ? sizeof(uint32_t) : sizeof(uint64_t);
}

void evo_record_begin(GVariantBuilder *record, const EvoField *fields, gconstpointer values)
{
    g_variant_builder_init(record, G_VARIANT_TYPE_VARDICT);
    evo_record_add_fields(record, fields, values);
}

void evo_record_add_fields(GVariantBuilder *record, const EvoField *fields, gconstpointer values)
{
    for (const EvoField *field = fields; field != NULL && field->name != NULL; field++) {
        const char type[] = {field->type, '\0'};
        g_autoptr(GBytes) bytes = g_bytes_new((const char *)values + field->offset, size_of(field));
        evo_record_add(record, field->name,
                       g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, TRUE));
    }
}

void evo_record_add(GVariantBuilder *record, const char *name, GVariant *value)
{
    if (value != NULL) {
        g_variant_builder_add(record, "{sv}", name, value);
    }
}

GVariant *evo_record_new(const EvoField *fields, gconstpointer values)
{
    GVariantBuilder record;
    evo_record_begin(&record, fields, values);
    return g_variant_builder_end(&record);
}

void evo_record_read(GVariant *record, const EvoField *fields, gpointer values)
{
    for (const EvoField *field = fields; field->name != NULL; field++) {
        const char type[] = {field->type, '\0'};
        g_variant_lookup(record, field->name, type, (char *)values + field->offset);
    }
}

GVariant *evo_record_get(GVariant *record, const char *name, const char *type)
{
    GVariant *value = g_variant_lookup_value(record, name, G_VARIANT_TYPE(type));
    return value != NULL ? value
                         : g_variant_ref_sink(g_variant_new_from_data(G_VARIANT_TYPE(type), NULL, 0,
                                                                      FALSE, NULL, NULL));
}

/* GVariant has no 32-bit floats, so each is stored as the integer with the same bits. */
void evo_record_add_floats(GVariantBuilder *record, const char *name, gconstpointer floats,
                           gsize size)
{
    evo_record_add(record, name,
                   g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, floats, size / sizeof(float),
                                             sizeof(float)));
}

void evo_record_read_floats(GVariant *record, const char *name, gpointer floats, gsize size)
{
    g_autoptr(GVariant) field = evo_record_get(record, name, "au");
    if (g_variant_get_size(field) == size) {
        g_variant_store(field, floats);
    }
}

GVariant *evo_records_new(const GPtrArray *items, EvoRecordEncoder encode)
{
    GVariantBuilder records;
    g_variant_builder_init(&records, G_VARIANT_TYPE(EVO_RECORDS_TYPE));
    for (guint i = 0; i < items->len; i++) {
        g_variant_builder_add_value(&records, evo_variant_flatten(encode(items->pdata[i])));
    }
    return g_variant_builder_end(&records);
}

GPtrArray *evo_records_get(GVariant *record, const char *name)
{
    g_autoptr(GVariant) array = evo_record_get(record, name, EVO_RECORDS_TYPE);
    GPtrArray *records = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    for (gsize i = 0; i < g_variant_n_children(array); i++) {
        g_ptr_array_add(records, g_variant_get_child_value(array, i));
    }
    return records;
}
