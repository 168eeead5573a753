#include "evolver/search/halving/learning.h"

#include <math.h>

static void fit_surrogate(EvoHalvingIsland *island, const EvoProblem *problem)
{
    const EvoParameters *parameters = &problem->parameters;
    const GPtrArray *siblings = island->siblings;
    g_autofree EvoObservation *observations = g_new(EvoObservation, siblings->len);
    for (guint i = 0; i < siblings->len; i++) {
        const EvoSibling *sibling = siblings->pdata[i];
        observations[i] = (EvoObservation){
            .change = &sibling->change,
            .effect = sibling->effect / evo_problem_point(problem),
            .variance = pow(parameters->sibling_deviation, 2) / sibling->bouts,
        };
    }
    evo_surrogate_learn(&island->surrogate, parameters, observations, siblings->len);
}

/* Those that played in the last stage count as successes. */
static void credit_loci(EvoHalvingIsland *island)
{
    const GPtrArray *siblings = island->siblings;
    const uint32_t last_bouts = island->race->finished;
    guint successes = 0;
    for (guint i = 0; i < siblings->len; i++) {
        successes += ((const EvoSibling *)siblings->pdata[i])->bouts == last_bouts;
    }
    for (guint i = 0; i < siblings->len; i++) {
        const EvoSibling *sibling = siblings->pdata[i];
        evo_locus_yields_note(island->loci, sibling->locus, sibling->bouts == last_bouts,
                              (double)successes / siblings->len);
    }
}

void evo_learn_from_selection(EvoHalvingIsland *island, const EvoProblem *problem,
                              EvoOperatorYield *yields)
{
    evo_locus_yields_fade(island->loci, problem->parameters.race_memory);
    evo_allocation_fade(island->allocation, problem->parameters.race_memory);
    fit_surrogate(island, problem);
    credit_loci(island);
    for (guint i = 0; i < island->siblings->len; i++) {
        const EvoSibling *sibling = island->siblings->pdata[i];
        evo_operator_yields_credit(yields, sibling->operators, 0);
    }
}

void evo_learn_from_winner(EvoHalvingIsland *island, const EvoProblem *problem,
                           const EvoSibling *winner, double gain, EvoOperatorYield *yields)
{
    for (uint64_t i = 0; *winner->locus != '\0' && i < problem->parameters.winner_successes; i++) {
        evo_locus_yields_note(island->loci, winner->locus, TRUE, 0);
    }
    /* The selection has counted its try. */
    EvoOperatorYield won[EVO_OPERATOR_COUNT] = {0};
    evo_operator_yields_credit(won, winner->operators, gain);
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        won[i].tries = 0;
    }
    evo_operator_yields_add(yields, won);
}
