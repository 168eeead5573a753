#include "evolver/search/lineage.h"

#include <math.h>

#define FORMAT                                                                                     \
    "(m@" EVO_INDIVIDUAL_TYPE "@" EVO_STANDING_TYPE "@ay@aym@" EVO_INDIVIDUAL_TYPE                 \
    "@" EVO_RACE_TYPE "@ayu)"

/* The usual spread of one round's points against one opponent, per 100 rounds. */
static const double ROUND_DEVIATION = 110;

EvoLineage *evo_lineage_new(const EvoIndividual *parent)
{
    EvoLineage *lineage = g_new0(EvoLineage, 1);
    lineage->parent = parent != NULL ? evo_individual_ref(parent) : NULL;
    lineage->marks = g_byte_array_new();
    lineage->use = g_byte_array_new();
    lineage->child_marks = g_byte_array_new();
    return lineage;
}

void evo_lineage_free(EvoLineage *lineage)
{
    g_clear_pointer(&lineage->parent, evo_individual_unref);
    g_clear_pointer(&lineage->child, evo_individual_unref);
    g_byte_array_unref(lineage->marks);
    g_byte_array_unref(lineage->use);
    g_byte_array_unref(lineage->child_marks);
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
    g_clear_pointer(&lineage->child, evo_individual_unref);
    g_byte_array_set_size(lineage->marks, 0);
    g_byte_array_set_size(lineage->child_marks, 0);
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

static GVariant *encode_maybe(const EvoIndividual *individual)
{
    return individual != NULL ? evo_individual_encode(individual) : NULL;
}

static EvoIndividual *decode_maybe(GVariant *variant, const MarsRules *rules)
{
    g_autoptr(EvoIndividual) individual =
        variant != NULL ? evo_individual_decode(variant, rules) : NULL;
    return individual != NULL && individual->warrior->length > 0 ? g_steal_pointer(&individual)
                                                                 : NULL;
}

static void decode_array(GVariant *variant, GByteArray *array)
{
    g_byte_array_set_size(array, g_variant_get_size(variant));
    evo_bytes_decode(variant, array->data, array->len);
}

GVariant *evo_lineage_encode(const EvoLineage *lineage)
{
    return g_variant_new(
        FORMAT, encode_maybe(lineage->parent),
        evo_struct_encode(EVO_STANDING_TYPE, &lineage->standing, sizeof lineage->standing),
        evo_bytes_encode(lineage->marks->data, lineage->marks->len),
        evo_bytes_encode(lineage->use->data, lineage->use->len), encode_maybe(lineage->child),
        evo_struct_encode(EVO_RACE_TYPE, &lineage->race, sizeof lineage->race),
        evo_bytes_encode(lineage->child_marks->data, lineage->child_marks->len),
        lineage->operators);
}

EvoLineage *evo_lineage_decode(GVariant *variant, const MarsRules *rules)
{
    EvoLineage *lineage = evo_lineage_new(NULL);
    g_autoptr(GVariant) parent = NULL;
    g_autoptr(GVariant) standing = NULL;
    g_autoptr(GVariant) marks = NULL;
    g_autoptr(GVariant) use = NULL;
    g_autoptr(GVariant) child = NULL;
    g_autoptr(GVariant) race = NULL;
    g_autoptr(GVariant) child_marks = NULL;
    g_variant_get(variant, FORMAT, &parent, &standing, &marks, &use, &child, &race, &child_marks,
                  &lineage->operators);
    lineage->parent = decode_maybe(parent, rules);
    lineage->child = decode_maybe(child, rules);
    evo_bytes_decode(standing, &lineage->standing, sizeof lineage->standing);
    evo_bytes_decode(race, &lineage->race, sizeof lineage->race);
    decode_array(marks, lineage->marks);
    decode_array(use, lineage->use);
    decode_array(child_marks, lineage->child_marks);
    return lineage;
}
