#include "evolver/search/line.h"

#include <math.h>

#include "evolver/analysis/profile.h"
#include "evolver/base/record.h"
#include "evolver/search/elites.h"

/* Far below any score. */
static const double UNADMITTED_HANDICAP = 1e7;

static const EvoField fields[] = {
    EVO_FIELD(EvoSearchLine, lineage),     EVO_FIELD(EvoSearchLine, design),
    EVO_FIELD(EvoSearchLine, family),      EVO_FIELD(EvoSearchLine, score),
    EVO_FIELD(EvoSearchLine, variance),    EVO_FIELD(EvoSearchLine, work),
    EVO_FIELD(EvoSearchLine, credit),      EVO_FIELD(EvoSearchLine, scale),
    EVO_FIELD(EvoSearchLine, round_turns), EVO_FIELD(EvoSearchLine, niche),
    EVO_FIELD(EvoSearchLine, is_admitted), {0},
};

EvoSearchLine *evo_line_new(const EvoSearchContext *context, GPtrArray *ancestry)
{
    const EvoIndividual *heir = evo_ancestry_heir(ancestry);
    const EvoIndividual *founder = ancestry->pdata[0];
    const char *recipe = heir->recipe != NULL ? heir->recipe : founder->recipe;
    g_autofree char *family = recipe != NULL ? evo_recipe_family(recipe) : NULL;
    EvoSearchLine line = {.ancestry = g_ptr_array_ref(ancestry),
                          .score = heir->estimate,
                          .variance = INFINITY,
                          .scale = 1,
                          .round_turns = evo_problem_round_turns(context->problem)};
    if (family != NULL && !evo_problem_is_small(context->problem) &&
        !evo_ancestry_is_seeded(ancestry)) {
        line.family = g_str_hash(family);
    } else {
        line.family = mars_warrior_hash(founder->warrior);
    }
    return g_memdup2(&line, sizeof line);
}

EvoSearchLine *evo_line_copy(const EvoSearchLine *line)
{
    g_ptr_array_ref(line->ancestry);
    return g_memdup2(line, sizeof *line);
}

void evo_line_free(EvoSearchLine *line)
{
    g_ptr_array_unref(line->ancestry);
    g_free(line);
}

gboolean evo_line_is_measured(const EvoSearchLine *line)
{
    return isfinite(line->variance);
}

void evo_line_observe(EvoSearchLine *line, double score, double standard_error)
{
    static const double LEAST_VARIANCE = 1e-4;
    const double variance = fmax(standard_error * standard_error, LEAST_VARIANCE);
    const double gain = 1 / (1 + variance / line->variance);
    line->score += gain * (score - line->score);
    line->variance = gain * variance;
}

double evo_line_bound(const EvoSearchLine *line, double errors)
{
    if (!evo_line_is_measured(line)) {
        return -INFINITY;
    }
    return line->score - errors * sqrt(line->variance) -
           (line->is_admitted ? 0 : UNADMITTED_HANDICAP);
}

static uint64_t design_of_code(const MarsWarrior *warrior, uint32_t core_size)
{
    uint64_t design = warrior->start;
    for (uint32_t i = 0; i < warrior->length; i++) {
        const MarsInstruction *cell = &warrior->code[i];
        const uint32_t modes[] = {cell->a_mode, cell->b_mode};
        const uint32_t targets[] = {(i + cell->a) % core_size, (i + cell->b) % core_size};
        design = evo_seed_derive(design, cell->opcode);
        for (guint k = 0; k < 2 && cell->opcode != MARS_DAT; k++) {
            if (modes[k] != MARS_IMMEDIATE && targets[k] < warrior->length) {
                design = evo_seed_derive(design, (targets[k] * MARS_MODE_COUNT + modes[k]) * 2 + k);
            }
        }
    }
    return design;
}

uint64_t evo_design_of(const EvoSearchContext *context, const EvoIndividual *individual)
{
    g_autoptr(EvoGenome) genome =
        individual->recipe != NULL ? evo_genome_new(context->library, individual->recipe) : NULL;
    return genome != NULL ? evo_genome_design(genome)
                          : design_of_code(individual->warrior, context->problem->rules.core_size);
}

void evo_line_describe(EvoSearchLine *line, const EvoSearchContext *context)
{
    const MarsRules *rules = &context->problem->rules;
    const EvoIndividual *heir = evo_line_heir(line);
    g_autoptr(EvoProfile) profile = evo_profile_new(rules, heir->warrior);
    line->design = evo_design_of(context, heir) + line->lineage;
    line->niche = evo_niche_of(rules, profile);
    line->is_admitted = evo_steering_admits(context->steering, heir->warrior);
}

GVariant *evo_line_encode(gconstpointer item)
{
    const EvoSearchLine *line = item;
    GVariantBuilder record;
    evo_record_begin(&record, fields, line);
    evo_record_add(&record, "ancestry", evo_ancestry_encode(line->ancestry));
    return g_variant_builder_end(&record);
}

EvoSearchLine *evo_line_decode(GVariant *record, const EvoSearchContext *context)
{
    g_autoptr(GPtrArray) ancestry = evo_ancestry_read(record, &context->problem->rules);
    EvoSearchLine *line = ancestry != NULL ? evo_line_new(context, ancestry) : NULL;
    if (line != NULL && g_variant_lookup(record, "design", "t", NULL)) {
        evo_record_read(record, fields, line);
    }
    return line;
}
