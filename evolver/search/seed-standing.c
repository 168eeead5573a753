#include "evolver/search/seed-standing.h"

#include "evolver/base/record.h"
#include "evolver/search/founders.h"

EvoSeedStanding *evo_seed_standing_new(const EvoSearchContext *context,
                                       const EvoObjectives *objectives)
{
    const EvoSeedStanding standing = {.context = context,
                                      .judge = evo_judge_new(context->problem, objectives)};
    return g_memdup2(&standing, sizeof standing);
}

EvoSeedStanding *evo_seed_standing_copy(const EvoSeedStanding *standing)
{
    EvoSeedStanding *copy = g_memdup2(standing, sizeof *standing);
    copy->judge = evo_judge_copy(standing->judge);
    if (standing->seed_score != NULL) {
        copy->seed_score = evo_evaluation_copy(standing->seed_score);
    }
    return copy;
}

void evo_seed_standing_free(EvoSeedStanding *standing)
{
    g_clear_pointer(&standing->seed_score, evo_evaluation_free);
    evo_judge_free(standing->judge);
    g_free(standing);
}

void evo_seed_standing_set_seed(EvoSeedStanding *standing, uint32_t seed, EvoRng *rng)
{
    const EvoSearchContext *context = standing->context;
    g_clear_pointer(&standing->seed_score, evo_evaluation_free);
    standing->seed = seed;
    standing->seed_score =
        evo_evaluation_new(standing->judge->objectives.hill, context->problem->seeds->pdata[seed],
                           evo_rng_next64(rng));
}

static gboolean has_seeded_champion(const EvoJudge *judge)
{
    return judge->champion != NULL && evo_ancestry_is_seeded(judge->champion->ancestry);
}

const EvoJudge *evo_seed_standing_judge(const EvoSeedStanding *standing, const EvoJudge *main)
{
    if (standing->seed_score == NULL) {
        return NULL;
    }
    if (has_seeded_champion(main)) {
        return main;
    }
    return standing->judge->champion != NULL ? standing->judge : NULL;
}

/* The seed's score is there to be compared with its descendant's, so it keeps pace with that. */
static void plan_seed(EvoSeedStanding *standing, const EvoJudge *judge, GPtrArray *planners)
{
    const uint64_t least = EVO_LEAST_SAMPLE_ROUNDS;
    const uint64_t wanted = MAX(evo_evaluation_rounds(judge->champion->certificate), least);
    if (standing->rounds_before < wanted && !evo_evaluation_is_exact(standing->seed_score)) {
        const uint64_t affordable = MAX(judge->credit, (int64_t)least);
        evo_judge_play(judge, standing->seed_score,
                       MIN(wanted - standing->rounds_before, affordable), planners);
    }
}

void evo_seed_standing_plan(EvoSeedStanding *standing, const EvoJudge *main, EvoRng *rng,
                            GPtrArray *planners)
{
    if (standing->seed_score == NULL) {
        return;
    }
    standing->rounds_before = evo_evaluation_rounds(standing->seed_score);
    if (evo_seed_standing_judge(standing, main) == NULL) {
        g_autoptr(EvoIndividual) seed = evo_founder_of_seed(standing->context, standing->seed);
        g_autoptr(GPtrArray) ancestry = evo_ancestry_extend(NULL, seed);
        evo_judge_appoint(standing->judge, ancestry, rng);
    }
    if (standing->judge->champion != NULL) {
        evo_judge_plan(standing->judge, standing->context->generation, planners);
    }
    plan_seed(standing, evo_seed_standing_judge(standing, main), planners);
}

uint64_t evo_seed_standing_review(EvoSeedStanding *standing, const EvoJudge *earlier,
                                  const EvoJudge *main, uint64_t generation)
{
    if (standing->seed_score == NULL) {
        return 0;
    }
    uint64_t rounds = evo_evaluation_rounds(standing->seed_score) - standing->rounds_before;
    if (standing->judge->champion != NULL) {
        rounds += evo_judge_review(standing->judge, generation);
    }
    if (has_seeded_champion(main)) {
        evo_judge_free(standing->judge);
        standing->judge = evo_judge_new(main->problem, &main->objectives);
    } else if (has_seeded_champion(earlier)) {
        /* The descendant has just lost the crown, and keeps its scores here. */
        evo_judge_free(standing->judge);
        standing->judge = evo_judge_copy(earlier);
        evo_judge_dismiss_contender(standing->judge);
    }
    return rounds;
}

static const EvoField fields[] = {EVO_FIELD(EvoSeedStanding, seed), {0}};

GVariant *evo_seed_standing_encode(const EvoSeedStanding *standing)
{
    GVariantBuilder record;
    evo_record_begin(&record, fields, standing);
    evo_record_add(&record, "judge", evo_judge_encode(standing->judge));
    if (standing->seed_score != NULL) {
        evo_record_add(&record, "seed_score", evo_evaluation_encode(standing->seed_score));
    }
    return g_variant_builder_end(&record);
}

void evo_seed_standing_decode(EvoSeedStanding *standing, GVariant *record)
{
    const EvoSearchContext *context = standing->context;
    g_autoptr(GVariant) judge = evo_record_get(record, "judge", EVO_RECORD_TYPE);
    g_autoptr(GVariant) score = evo_record_get(record, "seed_score", EVO_RECORD_TYPE);
    evo_record_read(record, fields, standing);
    evo_judge_decode(standing->judge, judge);
    if (g_variant_n_children(score) > 0 && standing->seed < context->problem->seeds->len) {
        standing->seed_score =
            evo_evaluation_decode(score, standing->judge->objectives.hill,
                                  context->problem->seeds->pdata[standing->seed]);
    }
}
