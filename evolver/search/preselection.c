#include "evolver/search/preselection.h"

#include "evolver/base/order.h"

/* Points that are taken off the prediction for a candidate that kills itself. */
static const double DEATH_PENALTY = 30;

static EvoProposal *proposal_at(const EvoPreselection *preselection, guint index)
{
    return &g_array_index(preselection->proposals, EvoProposal, index);
}

static void add_run_alone(EvoPreselection *preselection, EvoBatch *batch,
                          const EvoIndividual *individual, EvoBehaviour *behaviour)
{
    EvoFighter *fighter =
        evo_fighter_new(&preselection->terms.context->problem->rules, individual->warrior);
    g_ptr_array_add(preselection->fighters, fighter);
    *evo_batch_add(batch, 1) = (EvoBout){.fighter = fighter, .rounds = 1, .behaviour = behaviour};
}

static void run_alone(EvoPreselection *preselection, EvoBatch *batch)
{
    const EvoIndividual *parent = evo_proposer_parent(preselection->terms.proposer);
    batch->objective = preselection->terms.context->alone;
    batch->round_turns = EVO_WATCHED_TURN_COST * (double)batch->objective->rules.max_cycles;
    if (parent != NULL) {
        add_run_alone(preselection, batch, parent, &preselection->parent_behaviour);
    }
    for (guint i = 0; i < preselection->proposals->len; i++) {
        EvoProposal *proposal = proposal_at(preselection, i);
        add_run_alone(preselection, batch, proposal->individual, &proposal->behaviour);
    }
}

static void predict(EvoPreselection *preselection)
{
    const EvoPreselectionTerms *terms = &preselection->terms;
    const EvoPredictor predictor = evo_surrogate_fit(terms->surrogate);
    const EvoBehaviour *parent =
        evo_proposer_parent(terms->proposer) != NULL ? &preselection->parent_behaviour : NULL;
    /* A parent may die alone in the end, as some scanners do. */
    const gboolean must_survive = parent == NULL || evo_behaviour_survives(parent);
    for (guint i = 0; i < preselection->proposals->len; i++) {
        EvoProposal *proposal = proposal_at(preselection, i);
        proposal->features = evo_features_of(&proposal->behaviour, parent);
        const gboolean dies = must_survive && !evo_behaviour_survives(&proposal->behaviour);
        proposal->prediction =
            evo_problem_point(terms->context->problem) *
            (evo_predict(&predictor, &proposal->features) - (dies ? DEATH_PENALTY : 0));
    }
}

static void keep_best(EvoPreselection *preselection)
{
    const EvoPreselectionTerms *terms = &preselection->terms;
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    guint kept = 0;
    evo_sort_by(preselection->proposals, offsetof(EvoProposal, prediction), EVO_FALLING);
    for (guint i = 0; i < preselection->proposals->len && kept < terms->request.count; i++) {
        const EvoProposal proposal = *proposal_at(preselection, i);
        if (g_hash_table_add(groups, GUINT_TO_POINTER(proposal.group)) &&
            (!terms->must_be_admitted ||
             evo_steering_admits(terms->context->steering, proposal.individual->warrior))) {
            *proposal_at(preselection, i) = *proposal_at(preselection, kept);
            *proposal_at(preselection, kept++) = proposal;
        }
    }
    g_array_set_size(preselection->proposals, kept);
}

static void plan(EvoPlanner *planner, EvoBatch *batch)
{
    EvoPreselection *preselection = (EvoPreselection *)planner;
    const EvoPreselectionTerms *terms = &preselection->terms;
    if (preselection->proposals == NULL) {
        preselection->proposals =
            evo_propose(terms->proposer, &terms->request, &preselection->turns);
        if (terms->request.screening > 1) {
            run_alone(preselection, batch);
        }
    }
    if (batch->count == 0) {
        keep_best(preselection);
    }
}

static void absorb(EvoPlanner *planner, EvoBatch *batch)
{
    EvoPreselection *preselection = (EvoPreselection *)planner;
    /* A bout counts the turns of all seats. */
    preselection->turns += EVO_WATCHED_TURN_COST * (double)evo_batch_cost(batch).turns /
                           batch->objective->rules.warriors;
    predict(preselection);
    g_ptr_array_set_size(preselection->fighters, 0);
}

EvoPreselection *evo_preselection_new(const EvoPreselectionTerms *terms)
{
    const EvoPreselection preselection = {.planner = {plan, absorb, terms->turns_left},
                                          .terms = *terms,
                                          .fighters = evo_fighter_array_new()};
    return g_memdup2(&preselection, sizeof preselection);
}

void evo_preselection_free(EvoPreselection *preselection)
{
    g_clear_pointer(&preselection->proposals, g_array_unref);
    g_ptr_array_unref(preselection->fighters);
    g_free(preselection);
}
