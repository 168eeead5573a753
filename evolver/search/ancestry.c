#include "evolver/search/ancestry.h"

#include <math.h>

#include "evolver/base/record.h"

enum { MOST_MILESTONES = 16 };

static GPtrArray *copy_ancestry(const GPtrArray *ancestry)
{
    GPtrArray *copy = evo_individual_array_new();
    for (guint i = 0; ancestry != NULL && i < ancestry->len; i++) {
        g_ptr_array_add(copy, evo_individual_ref(ancestry->pdata[i]));
    }
    return copy;
}

/* Replaces a milestone by a copy that may be changed. */
static EvoIndividual *own_copy(GPtrArray *ancestry, guint index)
{
    g_autoptr(EvoIndividual) shared = ancestry->pdata[index];
    ancestry->pdata[index] = evo_individual_copy(shared);
    return ancestry->pdata[index];
}

static void merge_least_step(GPtrArray *ancestry)
{
    EvoIndividual *const *milestones = (EvoIndividual *const *)ancestry->pdata;
    guint least = 1;
    double least_gain = INFINITY;
    for (guint i = 1; i + 1 < ancestry->len; i++) {
        const double gain = milestones[i + 1]->estimate - milestones[i - 1]->estimate;
        /* An export takes its source from the last ancestor that has a recipe. */
        const gboolean is_source =
            milestones[i]->recipe != NULL && milestones[i + 1]->recipe == NULL;
        if (gain < least_gain && !is_source) {
            least = i;
            least_gain = gain;
        }
    }
    EvoIndividual *next = own_copy(ancestry, least + 1);
    evo_names_merge(&next->changes, milestones[least]->changes);
    next->steps += milestones[least]->steps;
    g_ptr_array_remove_index(ancestry, least);
}

GPtrArray *evo_ancestry_extend(const GPtrArray *ancestry, const EvoIndividual *heir)
{
    GPtrArray *longer = copy_ancestry(ancestry);
    g_ptr_array_add(longer, evo_individual_ref(heir));
    if (longer->len > MOST_MILESTONES) {
        merge_least_step(longer);
    }
    return longer;
}

GPtrArray *evo_ancestry_shorten(const GPtrArray *ancestry, guint most)
{
    GPtrArray *shorter = copy_ancestry(ancestry);
    while (shorter->len > MAX(most, 3)) {
        merge_least_step(shorter);
    }
    return shorter;
}

GPtrArray *evo_ancestry_rate(const GPtrArray *ancestry, double estimate)
{
    GPtrArray *rated = copy_ancestry(ancestry);
    own_copy(rated, rated->len - 1)->estimate = estimate;
    return rated;
}

const EvoIndividual *evo_ancestry_heir(const GPtrArray *ancestry)
{
    return ancestry->pdata[ancestry->len - 1];
}

gboolean evo_ancestry_is_seeded(const GPtrArray *ancestry)
{
    return ((const EvoIndividual *)ancestry->pdata[0])->credits[0] != NULL;
}

EvoIndividual *evo_ancestry_continue(const GPtrArray *ancestry)
{
    EvoIndividual *copy = evo_individual_copy(evo_ancestry_heir(ancestry));
    g_strfreev(copy->changes);
    copy->changes = g_new0(char *, 1);
    copy->steps = 0;
    return copy;
}

GVariant *evo_ancestry_encode(const GPtrArray *ancestry)
{
    return ancestry != NULL ? evo_individuals_encode(ancestry)
                            : g_variant_new(EVO_ANCESTRY_TYPE, NULL);
}

GPtrArray *evo_ancestry_read(GVariant *record, const MarsRules *rules)
{
    g_autoptr(GVariant) variant = evo_record_get(record, "ancestry", EVO_ANCESTRY_TYPE);
    g_autoptr(GPtrArray) ancestry = evo_individuals_decode(variant, rules);
    if (ancestry->len == 0 || evo_ancestry_heir(ancestry)->warrior->length == 0) {
        return NULL;
    }
    return g_steal_pointer(&ancestry);
}
