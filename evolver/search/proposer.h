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

typedef enum {
    /* Groups of children, each from one operator at one locus. A surrogate that chose among all
     * children would take those that change least. */
    EVO_PROPOSE_CHILDREN,
    /* The same, but their instructions may move, which costs a warrior from blueprints its genes.
     */
    EVO_PROPOSE_FREE_CHILDREN,
    EVO_PROPOSE_OPENINGS,   /* children that differ in what runs before the bodies, or in layout */
    EVO_PROPOSE_RESTARTS,   /* the parent's design with new numbers */
    EVO_PROPOSE_NEIGHBOURS, /* a design next to the parent's, which borrows its numbers */
    EVO_PROPOSE_FOUNDERS,   /* these alone need no parent */
} EvoProposalKind;

/* Where founders come from: the design of a `recipe`, the designs around a `body`, or else all the
 * library's other bodies. Without any of these they are random code. */
typedef struct {
    const char *recipe;
    const char *body;
} EvoFounderSource;

typedef struct {
    EvoProposalKind kind;
    EvoFounderSource source;
    guint count;        /* of entrants */
    guint screening;    /* candidates for each of those */
    uint64_t race_seed; /* for the choices that all requests for one race must share */
    uint64_t seed;
} EvoRequest;

/* What is known of a parent. It never changes, so threads may share it. */
typedef struct EvoProposer EvoProposer;

/* Borrows the context and the donors (EvoIndividual). `parent` is an ancestry, or NULL. Adds the
 * work that it takes to `*turns`, and so does proposing. */
EvoProposer *evo_proposer_new(const EvoSearchContext *context, const GPtrArray *parent,
                              const GPtrArray *donors, double *turns);
void evo_proposer_free(EvoProposer *proposer);

/* The parent as its children see it; NULL if there is none. */
const EvoIndividual *evo_proposer_parent(const EvoProposer *proposer);

/* Whether EVO_PROPOSE_OPENINGS applies. */
gboolean evo_proposer_has_opening(const EvoProposer *proposer);

/* Different EvoProposal, and fewer than were asked for if there are few. */
GArray *evo_propose(const EvoProposer *proposer, const EvoRequest *request, double *turns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoProposer, evo_proposer_free)
