#include "evolver/search/annealing/lineage.h"

#include <math.h>

#include "evolver/base/record.h"
#include "evolver/search/ancestry.h"

void evo_child_free(EvoChild *child)
{
    evo_individual_unref(child->individual);
    evo_scorecard_free(child->scorecard);
    g_free(child);
}

static gpointer copy_child(gconstpointer original, G_GNUC_UNUSED gpointer data)
{
    EvoChild *child = g_memdup2(original, sizeof *child);
    evo_individual_ref(child->individual);
    child->scorecard = evo_scorecard_copy(child->scorecard);
    return child;
}

/* Takes the ancestry, which may be NULL. */
static void adopt_ancestry(EvoLineage *lineage, GPtrArray *ancestry)
{
    g_clear_pointer(&lineage->ancestry, g_ptr_array_unref);
    g_clear_pointer(&lineage->parent, evo_individual_unref);
    lineage->ancestry = ancestry;
    lineage->parent = ancestry != NULL ? evo_ancestry_continue(ancestry) : NULL;
}

EvoLineage *evo_lineage_new(GPtrArray *ancestry)
{
    EvoLineage *lineage = g_new0(EvoLineage, 1);
    adopt_ancestry(lineage, ancestry != NULL ? g_ptr_array_ref(ancestry) : NULL);
    lineage->use = g_byte_array_new();
    lineage->children = g_ptr_array_new_with_free_func((GDestroyNotify)evo_child_free);
    return lineage;
}

EvoLineage *evo_lineage_copy(const EvoLineage *lineage)
{
    EvoLineage *copy = g_memdup2(lineage, sizeof *lineage);
    if (lineage->parent != NULL) {
        g_ptr_array_ref(lineage->ancestry);
        evo_individual_ref(lineage->parent);
    }
    copy->use = g_byte_array_append(g_byte_array_new(), lineage->use->data, lineage->use->len);
    copy->scorecard = lineage->scorecard != NULL ? evo_scorecard_copy(lineage->scorecard) : NULL;
    copy->children = g_ptr_array_copy(lineage->children, copy_child, NULL);
    return copy;
}

void evo_lineage_free(EvoLineage *lineage)
{
    adopt_ancestry(lineage, NULL);
    g_byte_array_unref(lineage->use);
    g_clear_pointer(&lineage->scorecard, evo_scorecard_free);
    g_ptr_array_unref(lineage->children);
    g_free(lineage);
}

void evo_lineage_forget(EvoLineage *lineage)
{
    g_clear_pointer(&lineage->scorecard, evo_scorecard_free);
    g_ptr_array_set_size(lineage->children, 0);
    lineage->score = lineage->evidence = 0;
    lineage->turns_owed = 0;
}

void evo_lineage_record_parent(EvoLineage *lineage, gboolean is_founder)
{
    lineage->parent->estimate = lineage->score;
    adopt_ancestry(lineage,
                   evo_ancestry_extend(is_founder ? NULL : lineage->ancestry, lineage->parent));
}

gboolean evo_lineage_is_scored(const EvoLineage *lineage)
{
    return lineage->evidence > 0;
}

double evo_lineage_standard_error(const EvoLineage *lineage, const EvoProblem *problem)
{
    return evo_problem_point(problem) * problem->parameters.round_deviation /
           sqrt(MAX(lineage->evidence, 1));
}

EvoMember evo_lineage_member(const EvoLineage *lineage, const EvoProblem *problem)
{
    return (EvoMember){lineage->ancestry,
                       lineage->score,
                       evo_lineage_standard_error(lineage, problem),
                       evo_lineage_is_scored(lineage),
                       FALSE,
                       lineage->niche,
                       FALSE};
}

static const EvoField child_fields[] = {EVO_FIELD(EvoChild, threshold), {0}};

static const EvoField fields[] = {
    EVO_FIELD(EvoLineage, niche),
    EVO_FIELD(EvoLineage, panel_seed),
    EVO_FIELD(EvoLineage, panel_laps),
    EVO_FIELD(EvoLineage, raced),
    EVO_FIELD(EvoLineage, score),
    EVO_FIELD(EvoLineage, evidence),
    EVO_FIELD(EvoLineage, round_turns),
    EVO_FIELD(EvoLineage, turns_owed),
    {0},
};

static GVariant *encode_child(gconstpointer item)
{
    const EvoChild *child = item;
    g_auto(GStrv) operators = evo_operator_set_names(child->operators);
    GVariantBuilder record;
    evo_record_begin(&record, child_fields, child);
    evo_record_add(&record, "individual", evo_individual_encode(child->individual));
    evo_record_add(&record, "operators", g_variant_new_strv((const char *const *)operators, -1));
    evo_record_add(&record, "scorecard", evo_scorecard_encode(child->scorecard));
    return g_variant_builder_end(&record);
}

GVariant *evo_lineage_encode(const EvoLineage *lineage)
{
    GVariantBuilder record;
    evo_record_begin(&record, fields, lineage);
    evo_record_add(&record, "ancestry", evo_ancestry_encode(lineage->ancestry));
    if (lineage->scorecard != NULL) {
        evo_record_add(&record, "scorecard", evo_scorecard_encode(lineage->scorecard));
    }
    evo_record_add(&record, "children", evo_records_new(lineage->children, encode_child));
    return g_variant_builder_end(&record);
}

static EvoChild *decode_child(GVariant *record, const EvoObjective *objective)
{
    g_autoptr(GVariant) individual = evo_record_get(record, "individual", EVO_INDIVIDUAL_TYPE);
    g_autoptr(GVariant) operators = evo_record_get(record, "operators", "as");
    g_autoptr(GVariant) scorecard = evo_record_get(record, "scorecard", EVO_RECORD_TYPE);
    g_auto(GStrv) names = g_variant_dup_strv(operators, NULL);
    EvoChild *child = g_new0(EvoChild, 1);
    evo_record_read(record, child_fields, child);
    child->individual = evo_individual_decode(individual, &objective->rules);
    child->operators = evo_operator_set_of(names);
    child->scorecard = evo_scorecard_decode(scorecard, objective, child->individual->warrior);
    return child;
}

EvoLineage *evo_lineage_decode(GVariant *record, const EvoObjective *objective)
{
    g_autoptr(GPtrArray) ancestry = evo_ancestry_read(record, &objective->rules);
    g_autoptr(GVariant) scorecard = evo_record_get(record, "scorecard", EVO_RECORD_TYPE);
    g_autoptr(GPtrArray) children = evo_records_get(record, "children");
    EvoLineage *lineage = evo_lineage_new(ancestry);
    evo_record_read(record, fields, lineage);
    if (lineage->parent != NULL && g_variant_n_children(scorecard) > 0) {
        lineage->scorecard = evo_scorecard_decode(scorecard, objective, lineage->parent->warrior);
    }
    for (guint i = 0; i < children->len; i++) {
        g_ptr_array_add(lineage->children, decode_child(children->pdata[i], objective));
    }
    return lineage;
}
