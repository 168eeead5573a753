#include "evolver/search/upgrade-1.h"

#include "evolver/base/record.h"

/* Adds the members of a tuple as fields. `names` has a word for each; "-" drops the member. */
static void add_tuple(GVariantBuilder *record, GVariant *tuple, const char *names)
{
    g_auto(GStrv) words = g_strsplit(names, " ", -1);
    for (gsize i = 0; words[i] != NULL; i++) {
        g_autoptr(GVariant) member = g_variant_get_child_value(tuple, i);
        if (!g_str_equal(words[i], "-")) {
            evo_record_add(record, words[i], member);
        }
    }
}

static void add_inner_tuple(GVariantBuilder *record, GVariant *outer, gsize index,
                            const char *names)
{
    g_autoptr(GVariant) tuple = g_variant_get_child_value(outer, index);
    add_tuple(record, tuple, names);
}

/* The records that `convert` makes of an array, which is member `index` of `outer`. */
static GVariant *convert_array(GVariant *outer, gsize index, GVariant *(*convert)(GVariant *))
{
    g_autoptr(GVariant) array = g_variant_get_child_value(outer, index);
    GVariantBuilder records;
    g_variant_builder_init(&records, G_VARIANT_TYPE(EVO_RECORDS_TYPE));
    for (gsize i = 0; i < g_variant_n_children(array); i++) {
        g_autoptr(GVariant) item = g_variant_get_child_value(array, i);
        g_variant_builder_add_value(&records, convert(item));
    }
    return g_variant_builder_end(&records);
}

/* Between generations, a lineage's parent is the last of its ancestry. */
static GVariant *convert_member(GVariant *member)
{
    GVariantBuilder record;
    evo_record_begin(&record, NULL, NULL);
    add_tuple(&record, member, "- ancestry");
    return g_variant_builder_end(&record);
}

static GVariant *convert_island(GVariant *island)
{
    GVariantBuilder record;
    evo_record_begin(&record, NULL, NULL);
    evo_record_add(&record, "lineages", convert_array(island, 1, convert_member));
    return g_variant_builder_end(&record);
}

static GVariant *convert_elite(GVariant *elite)
{
    GVariantBuilder record;
    evo_record_begin(&record, NULL, NULL);
    add_tuple(&record, elite, "column row ancestry");
    return g_variant_builder_end(&record);
}

static GVariant *convert_population(GVariant *state)
{
    GVariantBuilder record;
    evo_record_begin(&record, NULL, NULL);
    evo_record_add(&record, "islands", convert_array(state, 2, convert_island));
    return g_variant_builder_end(&record);
}

static GVariant *convert_judge(GVariant *state)
{
    g_autoptr(GVariant) judge = g_variant_get_child_value(state, 5);
    g_autoptr(GVariant) champion = NULL;
    g_variant_get_child(judge, 1, "m@" EVO_V1_CANDIDATE, &champion);
    GVariantBuilder record;
    evo_record_begin(&record, NULL, NULL);
    add_inner_tuple(&record, judge, 0, "bred credit");
    if (champion != NULL) {
        GVariantBuilder candidate;
        evo_record_begin(&candidate, NULL, NULL);
        add_tuple(&candidate, champion, "ancestry");
        evo_record_add(&record, "champion", g_variant_builder_end(&candidate));
    }
    return g_variant_builder_end(&record);
}

static GVariant *convert_operators(GVariant *state)
{
    static const char names[] = "tries gains points -";
    g_autoptr(GVariant) operators = g_variant_get_child_value(state, 6);
    GVariantBuilder record;
    evo_record_begin(&record, NULL, NULL);
    for (gsize i = 0; i < g_variant_n_children(operators); i++) {
        g_autoptr(GVariant) row = g_variant_get_child_value(operators, i);
        g_autofree char *name = NULL;
        g_variant_get_child(row, 0, "s", &name);
        GVariantBuilder total;
        evo_record_begin(&total, NULL, NULL);
        add_inner_tuple(&total, row, 1, names);
        evo_record_add(&record, name, g_variant_builder_end(&total));
    }
    return g_variant_builder_end(&record);
}

GVariant *evo_checkpoint_upgrade_1(GVariant *state)
{
    GVariantBuilder record;
    evo_record_begin(&record, NULL, NULL);
    add_inner_tuple(&record, state, 0, "hill holdout seeds");
    add_inner_tuple(&record, state, 1, "generation rounds children best mean");
    evo_record_add(&record, "revision", g_variant_new_uint32(1));
    evo_record_add(&record, "strategy", g_variant_new_string("annealing"));
    evo_record_add(&record, "population", convert_population(state));
    evo_record_add(&record, "elites", convert_array(state, 3, convert_elite));
    evo_record_add(&record, "judge", convert_judge(state));
    evo_record_add(&record, "operators", convert_operators(state));
    return g_variant_builder_end(&record);
}
