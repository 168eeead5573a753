#include "evolver/search/lineage.h"

#include <math.h>

#define CHILD_FORMAT "(@" EVO_INDIVIDUAL_TYPE "duu@ay)"
#define FORMAT "(m@" EVO_INDIVIDUAL_TYPE "@" EVO_STANDING_TYPE "@ay@ay@a" EVO_CHILD_TYPE ")"

/* The usual spread of one round's points against one opponent, per 100 rounds. */
static const double ROUND_DEVIATION = 110;

EvoChild *evo_child_new(EvoIndividual *individual, double bar, uint32_t first, uint32_t operators)
{
    const EvoChild child = {individual, bar, first, operators, g_byte_array_new(), {0}};
    return g_memdup2(&child, sizeof child);
}

void evo_child_free(EvoChild *child)
{
    evo_individual_unref(child->individual);
    g_byte_array_unref(child->marks);
    evo_fighter_clear(&child->fighter);
    g_free(child);
}

EvoLineage *evo_lineage_new(const EvoIndividual *parent)
{
    EvoLineage *lineage = g_new0(EvoLineage, 1);
    lineage->parent = parent != NULL ? evo_individual_ref(parent) : NULL;
    lineage->marks = g_byte_array_new();
    lineage->use = g_byte_array_new();
    lineage->litter = g_ptr_array_new_with_free_func((GDestroyNotify)evo_child_free);
    return lineage;
}

void evo_lineage_free(EvoLineage *lineage)
{
    g_clear_pointer(&lineage->parent, evo_individual_unref);
    g_byte_array_unref(lineage->marks);
    g_byte_array_unref(lineage->use);
    g_ptr_array_unref(lineage->litter);
    g_free(lineage);
}

EvoLineage *evo_lineage_branch(const EvoLineage *lineage)
{
    EvoLineage *branch = evo_lineage_new(lineage->parent);
    branch->standing = lineage->standing;
    g_byte_array_append(branch->marks, lineage->marks->data, lineage->marks->len);
    g_byte_array_append(branch->use, lineage->use->data, lineage->use->len);
    return branch;
}

void evo_lineage_forget(EvoLineage *lineage)
{
    g_byte_array_set_size(lineage->marks, 0);
    g_ptr_array_set_size(lineage->litter, 0);
    lineage->standing = (EvoStanding){.niche = lineage->standing.niche};
}

gboolean evo_lineage_is_scored(const EvoLineage *lineage)
{
    return lineage->standing.evidence > 0;
}

double evo_lineage_hill_score(const EvoLineage *lineage)
{
    return lineage->standing.score + lineage->standing.hill_offset;
}

double evo_lineage_doubt(const EvoLineage *lineage)
{
    return ROUND_DEVIATION / sqrt(MAX(lineage->standing.evidence, 1));
}

static GVariant *encode_array(const GByteArray *array)
{
    return evo_bytes_encode(array->data, array->len);
}

static void decode_array(GVariant *variant, GByteArray *array)
{
    g_byte_array_set_size(array, g_variant_get_size(variant));
    evo_bytes_decode(variant, array->data, array->len);
}

GVariant *evo_lineage_encode(const EvoLineage *lineage)
{
    GVariantBuilder litter;
    g_variant_builder_init(&litter, G_VARIANT_TYPE("a" EVO_CHILD_TYPE));
    for (guint i = 0; i < lineage->litter->len; i++) {
        const EvoChild *child = lineage->litter->pdata[i];
        g_variant_builder_add(&litter, CHILD_FORMAT, evo_individual_encode(child->individual),
                              child->bar, child->first, child->operators,
                              encode_array(child->marks));
    }
    return g_variant_new(
        FORMAT, lineage->parent != NULL ? evo_individual_encode(lineage->parent) : NULL,
        evo_struct_encode(EVO_STANDING_TYPE, &lineage->standing, sizeof lineage->standing),
        encode_array(lineage->marks), encode_array(lineage->use), g_variant_builder_end(&litter));
}

static EvoChild *decode_child(GVariant *litter, gsize index, const MarsRules *rules)
{
    EvoChild *child = evo_child_new(NULL, 0, 0, 0);
    g_autoptr(GVariant) individual = NULL;
    g_autoptr(GVariant) marks = NULL;
    g_variant_get_child(litter, index, CHILD_FORMAT, &individual, &child->bar, &child->first,
                        &child->operators, &marks);
    child->individual = evo_individual_decode(individual, rules);
    decode_array(marks, child->marks);
    return child;
}

EvoLineage *evo_lineage_decode(GVariant *variant, const MarsRules *rules)
{
    EvoLineage *lineage = evo_lineage_new(NULL);
    g_autoptr(GVariant) parent = NULL;
    g_autoptr(GVariant) standing = NULL;
    g_autoptr(GVariant) marks = NULL;
    g_autoptr(GVariant) use = NULL;
    g_autoptr(GVariant) litter = NULL;
    g_variant_get(variant, FORMAT, &parent, &standing, &marks, &use, &litter);
    lineage->parent = parent != NULL ? evo_individual_decode(parent, rules) : NULL;
    evo_bytes_decode(standing, &lineage->standing, sizeof lineage->standing);
    decode_array(marks, lineage->marks);
    decode_array(use, lineage->use);
    for (gsize i = 0; i < g_variant_n_children(litter); i++) {
        g_ptr_array_add(lineage->litter, decode_child(litter, i, rules));
    }
    return lineage;
}
