#include "evolver/search/families/belief.h"

#include <math.h>

#include "evolver/base/record.h"

enum { LEAST_STAGE = 16, MOST_STAGE = 32, MOST_WHOLE_STAGE = 128 };

static const EvoField fields[] = {
    EVO_FIELD(EvoBelief, niche),        EVO_FIELD(EvoBelief, mean),
    EVO_FIELD(EvoBelief, variance),     EVO_FIELD(EvoBelief, total),
    EVO_FIELD(EvoBelief, bouts),        EVO_FIELD(EvoBelief, series),
    EVO_FIELD(EvoBelief, series_bouts), {0},
};

static gpointer share_pspace(gconstpointer pspace, G_GNUC_UNUSED gpointer data)
{
    return pspace != NULL ? g_bytes_ref((GBytes *)pspace) : NULL;
}

static GPtrArray *copy_pspaces(const EvoBelief *belief)
{
    return belief != NULL ? g_ptr_array_copy(belief->pspaces, share_pspace, NULL)
                          : g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
}

EvoBelief *evo_belief_new(GPtrArray *ancestry, const EvoBehaviour *behaviour,
                          const EvoBelief *parent)
{
    EvoBelief *belief = g_new(EvoBelief, 1);
    *belief = (EvoBelief){.ancestry = ancestry,
                          .behaviour = *behaviour,
                          .pspaces = copy_pspaces(parent),
                          .series = parent != NULL ? parent->series : 0,
                          .first_scores = g_array_new(FALSE, TRUE, sizeof(float))};
    return belief;
}

EvoBelief *evo_belief_copy(const EvoBelief *belief)
{
    EvoBelief *copy = g_memdup2(belief, sizeof *belief);
    g_ptr_array_ref(copy->ancestry);
    copy->first_scores = g_array_copy(belief->first_scores);
    copy->pspaces = copy_pspaces(belief);
    copy->fighter = NULL;
    return copy;
}

void evo_belief_free(EvoBelief *belief)
{
    g_ptr_array_unref(belief->ancestry);
    g_ptr_array_unref(belief->pspaces);
    g_array_unref(belief->first_scores);
    g_clear_pointer(&belief->fighter, evo_fighter_unref);
    g_free(belief);
}

GPtrArray *evo_belief_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)evo_belief_free);
}

double evo_belief_bound(const EvoBelief *belief, double errors)
{
    return belief->mean + errors * sqrt(belief->variance);
}

double evo_bouts_variance(const EvoParameters *parameters, double bouts)
{
    return fmax(parameters->round_deviation * parameters->round_deviation, 1) / bouts;
}

double evo_belief_shown_score(const EvoBelief *belief)
{
    return belief->bouts > 0 ? fmin(belief->mean, belief->total / (double)belief->bouts) : 0;
}

void evo_belief_begin_series(EvoBelief *belief)
{
    belief->series =
        evo_seed_derive(belief->series, mars_warrior_hash(evo_belief_individual(belief)->warrior));
    belief->series_bouts = 0;
    g_array_set_size(belief->first_scores, 0);
}

guint evo_belief_bout_rounds(const EvoObjective *objective)
{
    return (LEAST_STAGE + objective->size - 1) / objective->size;
}

void evo_belief_plan(EvoBelief *belief, const EvoObjective *objective, gboolean whole,
                     EvoBatch *batch)
{
    if (belief->fighter == NULL) {
        belief->fighter =
            evo_fighter_new(&objective->rules, evo_belief_individual(belief)->warrior);
    }
    const guint size = objective->size;
    const gboolean has_matches = evo_objective_has_matches(objective, belief->fighter);
    g_ptr_array_set_size(belief->pspaces, has_matches ? (gint)size : 0);
    const guint parts = (size + MOST_STAGE - 1) / MOST_STAGE;
    const guint rounds = evo_belief_bout_rounds(objective);
    belief->planned = whole ? MIN(size, MOST_WHOLE_STAGE) : (size + parts - 1) / parts;
    EvoBout *bouts = evo_batch_add(batch, belief->planned);
    for (guint i = 0; i < belief->planned; i++) {
        /* Each series begins with other opponents, so that no few of them decide for all. */
        const uint64_t bout = belief->series_bouts + i;
        const uint32_t opponent = objective->lap_order[(belief->series % size + bout) % size];
        GBytes *pspace = has_matches ? share_pspace(belief->pspaces->pdata[opponent], NULL) : NULL;
        /* Round 0 would begin a new match. */
        bouts[i] = (EvoBout){.fighter = belief->fighter,
                             .seed = belief->series,
                             .opponent = opponent,
                             .first_round = (uint32_t)((1 + bout / size * rounds) % G_MAXINT32),
                             .rounds = rounds,
                             .pspace = pspace};
    }
}

void evo_belief_update(EvoBelief *belief, double score, double noise)
{
    const double gain = belief->variance / (belief->variance + noise);
    belief->mean += gain * (score - belief->mean);
    belief->variance *= 1 - gain;
}

void evo_belief_absorb(EvoBelief *belief, const EvoSearchContext *context, EvoBout *bouts)
{
    const double *weights = context->objective->weights;
    double sum = 0;
    double weight = 0;
    for (guint i = 0; i < belief->planned; i++) {
        weight += weights[bouts[i].opponent] / belief->planned;
    }
    for (EvoBout *bout = bouts; bout < bouts + belief->planned; bout++) {
        const float score =
            (float)(weights[bout->opponent] / weight * evo_tally_score(&bout->tally) /
                    evo_problem_point(context->problem));
        sum += score;
        if (belief->series_bouts++ * bout->rounds < context->problem->parameters.entry_bouts) {
            g_array_append_val(belief->first_scores, score);
        }
        if (belief->pspaces->len > 0) {
            g_bytes_unref(belief->pspaces->pdata[bout->opponent]);
            belief->pspaces->pdata[bout->opponent] = g_steal_pointer(&bout->pspace);
        }
    }
    const guint rounds = belief->planned * bouts->rounds;
    evo_belief_update(belief, sum / belief->planned,
                      evo_bouts_variance(&context->problem->parameters, rounds));
    belief->total += sum * bouts->rounds;
    belief->bouts += rounds;
}

GVariant *evo_belief_encode(const EvoBelief *belief)
{
    GVariantBuilder pspaces;
    g_variant_builder_init(&pspaces, G_VARIANT_TYPE("aay"));
    g_autoptr(GBytes) none = g_bytes_new(NULL, 0);
    for (guint i = 0; i < belief->pspaces->len; i++) {
        GBytes *pspace = belief->pspaces->pdata[i] != NULL ? belief->pspaces->pdata[i] : none;
        g_variant_builder_add_value(
            &pspaces, g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, pspace, TRUE));
    }
    GVariantBuilder record;
    evo_record_begin(&record, fields, belief);
    evo_record_add(&record, "ancestry", evo_ancestry_encode(belief->ancestry));
    evo_record_add_floats(&record, "behaviour", &belief->behaviour, sizeof belief->behaviour);
    evo_record_add_floats(&record, "first_scores", belief->first_scores->data,
                          belief->first_scores->len * sizeof(float));
    evo_record_add(&record, "first_count", g_variant_new_uint32(belief->first_scores->len));
    evo_record_add(&record, "pspaces", g_variant_builder_end(&pspaces));
    return g_variant_builder_end(&record);
}

EvoBelief *evo_belief_decode(GVariant *record, const MarsRules *rules)
{
    GPtrArray *ancestry = evo_ancestry_read(record, rules);
    if (ancestry == NULL) {
        return NULL;
    }
    EvoBelief *belief = evo_belief_new(ancestry, &(EvoBehaviour){0}, NULL);
    evo_record_read(record, fields, belief);
    evo_record_read_floats(record, "behaviour", &belief->behaviour, sizeof belief->behaviour);
    g_autoptr(GVariant) count = evo_record_get(record, "first_count", "u");
    /* A damaged count cannot ask for more than the record could hold. */
    g_array_set_size(belief->first_scores,
                     MIN(g_variant_get_uint32(count), g_variant_get_size(record)));
    evo_record_read_floats(record, "first_scores", belief->first_scores->data,
                           belief->first_scores->len * sizeof(float));
    g_autoptr(GVariant) pspaces = evo_record_get(record, "pspaces", "aay");
    for (gsize i = 0; i < g_variant_n_children(pspaces); i++) {
        g_autoptr(GVariant) pspace = g_variant_get_child_value(pspaces, i);
        g_ptr_array_add(belief->pspaces,
                        g_bytes_new(g_variant_get_data(pspace), g_variant_get_size(pspace)));
    }
    return belief;
}
