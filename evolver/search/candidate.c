#include "evolver/search/candidate.h"

#include "evolver/search/jobs.h"

#define FORMAT "(@" EVO_ANCESTRY_TYPE "tuu@" EVO_TALLIES_TYPE "@" EVO_TALLIES_TYPE ")"

enum {
    LINEAGES_PER_JOB = 6,
    MOST_LAPS = 100000, /* where P-space or a melee keeps a score from ever being exact */
};

static const GPtrArray *opponents_on(const EvoProblem *problem, EvoGround ground)
{
    return ground == EVO_ON_HILL ? problem->hill : problem->holdout;
}

EvoCandidate *evo_candidate_new(const EvoProblem *problem, GPtrArray *ancestry, uint64_t seed)
{
    EvoCandidate *candidate = g_new0(EvoCandidate, 1);
    candidate->ancestry = g_ptr_array_ref(ancestry);
    candidate->seed = seed;
    evo_candidate_forget(candidate, problem, EVO_ON_HILL);
    evo_candidate_forget(candidate, problem, EVO_ON_HOLDOUT);
    return candidate;
}

void evo_candidate_free(EvoCandidate *candidate)
{
    g_ptr_array_unref(candidate->ancestry);
    g_array_unref(candidate->tallies[EVO_ON_HILL]);
    g_array_unref(candidate->tallies[EVO_ON_HOLDOUT]);
    g_free(candidate);
}

void evo_candidate_forget(EvoCandidate *candidate, const EvoProblem *problem, EvoGround ground)
{
    g_clear_pointer(&candidate->tallies[ground], g_array_unref);
    candidate->tallies[ground] = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(EvoTally)),
                                                  opponents_on(problem, ground)->len);
    candidate->laps[ground] = 0;
}

static gboolean can_be_exact(const EvoCandidate *candidate, const EvoProblem *problem,
                             EvoGround ground)
{
    const GPtrArray *opponents = opponents_on(problem, ground);
    for (guint i = 0; i < opponents->len; i++) {
        if (mars_warrior_reads_pspace(opponents->pdata[i])) {
            return FALSE;
        }
    }
    return problem->rules.warriors == 2 &&
           !mars_warrior_reads_pspace(evo_ancestry_heir(candidate->ancestry)->warrior);
}

uint32_t evo_candidate_laps_left(const EvoCandidate *candidate, const EvoProblem *problem,
                                 EvoGround ground)
{
    if (opponents_on(problem, ground)->len == 0) {
        return 0;
    }
    const uint32_t all =
        can_be_exact(candidate, problem, ground) ? evo_all_laps(&problem->rules) : MOST_LAPS;
    return all - MIN(candidate->laps[ground], all);
}

EvoScore evo_candidate_score(const EvoCandidate *candidate, const EvoProblem *problem,
                             EvoGround ground)
{
    const GArray *tallies = candidate->tallies[ground];
    return evo_score_of((const EvoTally *)tallies->data, tallies->len,
                        can_be_exact(candidate, problem, ground) &&
                            candidate->laps[ground] == evo_all_laps(&problem->rules));
}

/* Where part `part` of `parts` equal ones begins. */
static uint32_t boundary(uint32_t total, guint part, guint parts)
{
    return (uint64_t)total * part / parts;
}

EvoSitting evo_candidate_request(const EvoCandidate *candidate, const EvoProblem *problem,
                                 EvoGround ground, uint32_t laps, GArray *jobs)
{
    EvoSitting sitting = {ground, MIN(laps, evo_candidate_laps_left(candidate, problem, ground)),
                          jobs->len, 0};
    const guint opponents = opponents_on(problem, ground)->len;
    if (sitting.laps == 0 || opponents == 0) {
        return sitting;
    }
    const guint wanted = 2 + problem->settings.population / LINEAGES_PER_JOB;
    const guint ranges = CLAMP(wanted, 1, opponents);
    const guint spans = MIN(wanted / ranges, sitting.laps);
    for (; sitting.jobs < ranges * spans; sitting.jobs++) {
        const guint range = sitting.jobs % ranges;
        const guint span = sitting.jobs / ranges;
        const uint32_t first_lap = boundary(sitting.laps, span, spans);
        const uint32_t first_opponent = boundary(opponents, range, ranges);
        const EvoMeasurePlan plan = {
            {.seed = candidate->seed,
             .first_lap = candidate->laps[ground] + first_lap,
             .laps = boundary(sitting.laps, span + 1, spans) - first_lap,
             .first_opponent = first_opponent,
             .opponents = boundary(opponents, range + 1, ranges) - first_opponent},
            ground == EVO_ON_HOLDOUT};
        evo_jobs_add(jobs, sitting.jobs,
                     evo_measure_request(&plan, evo_ancestry_heir(candidate->ancestry)->warrior));
    }
    return sitting;
}

uint64_t evo_candidate_absorb(EvoCandidate *candidate, const EvoSitting *sitting,
                              const GArray *jobs)
{
    uint64_t rounds = 0;
    for (guint i = 0; i < sitting->jobs; i++) {
        rounds += evo_measure_reply(g_array_index(jobs, EvoJob, sitting->first_job + i).reply,
                                    candidate->tallies[sitting->ground]);
    }
    candidate->laps[sitting->ground] += sitting->laps;
    return rounds;
}

GVariant *evo_candidate_encode(const EvoCandidate *candidate)
{
    if (candidate == NULL) {
        return NULL;
    }
    return g_variant_new(FORMAT, evo_ancestry_encode(candidate->ancestry), candidate->seed,
                         candidate->laps[EVO_ON_HILL], candidate->laps[EVO_ON_HOLDOUT],
                         evo_tallies_encode(candidate->tallies[EVO_ON_HILL]),
                         evo_tallies_encode(candidate->tallies[EVO_ON_HOLDOUT]));
}

EvoCandidate *evo_candidate_decode(GVariant *variant, const MarsRules *rules)
{
    if (variant == NULL) {
        return NULL;
    }
    EvoCandidate candidate = {0};
    g_autoptr(GVariant) ancestry = NULL;
    g_autoptr(GVariant) hill = NULL;
    g_autoptr(GVariant) holdout = NULL;
    g_variant_get(variant, FORMAT, &ancestry, &candidate.seed, &candidate.laps[EVO_ON_HILL],
                  &candidate.laps[EVO_ON_HOLDOUT], &hill, &holdout);
    candidate.ancestry = evo_ancestry_decode(ancestry, rules);
    if (candidate.ancestry == NULL) {
        return NULL;
    }
    candidate.tallies[EVO_ON_HILL] = evo_tallies_decode(hill);
    candidate.tallies[EVO_ON_HOLDOUT] = evo_tallies_decode(holdout);
    return g_memdup2(&candidate, sizeof candidate);
}
