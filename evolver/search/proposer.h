/* Makes the candidates for one race. */
#pragma once

#include "evolver/search/step.h"
#include "evolver/search/surrogate.h"

typedef struct {
    EvoIndividual *individual;
    EvoOperatorSet operators;
    guint group; /* of each, only the best predicted may race */
    EvoBehaviour behaviour;
    EvoFeatures features;
    double prediction;
} EvoProposal;

typedef struct EvoProposer EvoProposer;

/* Borrows the context, the donors (EvoIndividual) and the generator. Without a `parent` (an
 * ancestry) it can only propose founders. */
EvoProposer *evo_proposer_new(const EvoSearchContext *context, const GPtrArray *parent,
                              const GPtrArray *donors, EvoRng *rng);
void evo_proposer_free(EvoProposer *proposer);

/* The parent as its children see it; NULL if there is none. */
const EvoIndividual *evo_proposer_parent(const EvoProposer *proposer);

/* The work that proposing has taken since this was last asked. */
double evo_proposer_take_turns(EvoProposer *proposer);

/* Each gives an array of different EvoProposal, with fewer than were asked for if there are few. */

/* Groups of `group_size` children, each group from one operator at one locus. A surrogate that
 * chose among all children would take those that change least. Moving the instructions of a
 * warrior from blueprints loses its genes, so that is only done `freely`. */
GArray *evo_propose_children(EvoProposer *proposer, guint groups, guint group_size,
                             gboolean freely);

/* The parent's design with new numbers. */
GArray *evo_propose_restarts(EvoProposer *proposer, guint count);

/* A design next to the parent's, which borrows its numbers. */
GArray *evo_propose_neighbours(EvoProposer *proposer, guint count);

/* Where founders come from: the design of a `recipe`, the designs around a `body`, or else all the
 * library's other bodies. Without any of these they are random code. */
typedef struct {
    const char *recipe;
    const char *body;
} EvoFounderSource;

GArray *evo_propose_founders(EvoProposer *proposer, const EvoFounderSource *source, guint count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoProposer, evo_proposer_free)
