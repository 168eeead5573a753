#include "evolver/search/candidate.h"

#include "evolver/base/record.h"
#include "evolver/base/rng.h"

typedef enum { TRIAL_SEED, CERTIFICATE_SEED, HOLDOUT_SEED } SeedPart;

static const EvoField fields[] = {
    EVO_FIELD(EvoCandidate, estimate), EVO_FIELD(EvoCandidate, estimate_rounds), {0}};

static void renew(const EvoCandidate *candidate, EvoEvaluation **evaluation,
                  const EvoObjective *objective, uint64_t seed)
{
    g_clear_pointer(evaluation, evo_evaluation_free);
    *evaluation =
        evo_evaluation_new(objective, evo_ancestry_heir(candidate->ancestry)->warrior, seed);
}

void evo_candidate_forget_league(EvoCandidate *candidate, const EvoObjectives *objectives,
                                 uint64_t seed)
{
    candidate->estimate_rounds = 0;
    renew(candidate, &candidate->trial, objectives->league, evo_seed_derive(seed, TRIAL_SEED));
}

void evo_candidate_forget_hill(EvoCandidate *candidate, const EvoObjectives *objectives,
                               uint64_t seed)
{
    evo_candidate_forget_league(candidate, objectives, seed);
    renew(candidate, &candidate->certificate, objectives->hill,
          evo_seed_derive(seed, CERTIFICATE_SEED));
}

void evo_candidate_forget_holdout(EvoCandidate *candidate, const EvoObjectives *objectives,
                                  uint64_t seed)
{
    renew(candidate, &candidate->holdout, objectives->holdout, evo_seed_derive(seed, HOLDOUT_SEED));
}

EvoCandidate *evo_candidate_new(const EvoObjectives *objectives, GPtrArray *ancestry, uint64_t seed)
{
    EvoCandidate *candidate = g_new0(EvoCandidate, 1);
    candidate->ancestry = g_ptr_array_ref(ancestry);
    evo_candidate_forget_hill(candidate, objectives, seed);
    evo_candidate_forget_holdout(candidate, objectives, seed);
    return candidate;
}

EvoCandidate *evo_candidate_copy(const EvoCandidate *candidate)
{
    if (candidate == NULL) {
        return NULL;
    }
    EvoCandidate *copy = g_memdup2(candidate, sizeof *candidate);
    g_ptr_array_ref(copy->ancestry);
    copy->trial = evo_evaluation_copy(candidate->trial);
    copy->certificate = evo_evaluation_copy(candidate->certificate);
    copy->holdout = evo_evaluation_copy(candidate->holdout);
    return copy;
}

void evo_candidate_free(EvoCandidate *candidate)
{
    g_ptr_array_unref(candidate->ancestry);
    evo_evaluation_free(candidate->trial);
    evo_evaluation_free(candidate->certificate);
    evo_evaluation_free(candidate->holdout);
    g_free(candidate);
}

static void share_if_exact(const EvoEvaluation *from, EvoEvaluation **to)
{
    if (evo_evaluation_is_exact(from) && !evo_evaluation_is_exact(*to)) {
        evo_evaluation_free(*to);
        *to = evo_evaluation_copy(from);
    }
}

void evo_candidate_share_exact_score(EvoCandidate *candidate, const EvoObjectives *objectives)
{
    if (objectives->league == objectives->hill) {
        share_if_exact(candidate->trial, &candidate->certificate);
        share_if_exact(candidate->certificate, &candidate->trial);
    }
}

GVariant *evo_candidate_encode(const EvoCandidate *candidate)
{
    if (candidate == NULL) {
        return NULL;
    }
    GVariantBuilder record;
    evo_record_begin(&record, fields, candidate);
    evo_record_add(&record, "ancestry", evo_ancestry_encode(candidate->ancestry));
    evo_record_add(&record, "trial", evo_evaluation_encode(candidate->trial));
    evo_record_add(&record, "certificate", evo_evaluation_encode(candidate->certificate));
    evo_record_add(&record, "holdout", evo_evaluation_encode(candidate->holdout));
    return g_variant_builder_end(&record);
}

static EvoEvaluation *decode_evaluation(GVariant *record, const char *name,
                                        const EvoObjective *objective, const GPtrArray *ancestry)
{
    g_autoptr(GVariant) field = evo_record_get(record, name, EVO_RECORD_TYPE);
    return evo_evaluation_decode(field, objective, evo_ancestry_heir(ancestry)->warrior);
}

EvoCandidate *evo_candidate_decode(GVariant *record, const EvoObjectives *objectives)
{
    GPtrArray *ancestry = evo_ancestry_read(record, &objectives->hill->rules);
    if (ancestry == NULL) {
        return NULL;
    }
    EvoCandidate candidate = {
        .ancestry = ancestry,
        .trial = decode_evaluation(record, "trial", objectives->league, ancestry),
        .certificate = decode_evaluation(record, "certificate", objectives->hill, ancestry),
        .holdout = decode_evaluation(record, "holdout", objectives->holdout, ancestry)};
    evo_record_read(record, fields, &candidate);
    return g_memdup2(&candidate, sizeof candidate);
}
