#include "evolver/search/proposer.h"

#include <math.h>

#include "evolver/analysis/profile.h"
#include "evolver/collection/collection.h"
#include "evolver/recipe/relation.h"
#include "evolver/search/founders.h"
#include "evolver/tuning/tuning.h"

enum {
    NEIGHBOUR_TRIES = 60,
    MOST_MISSES = 2, /* after which a group's locus is taken to have no more to give */
    POLISHED_LENGTH = 20,
    /* What an attempt costs, in turns of a battle. */
    CODE_TURNS = 1000,
    GUESS_TURNS_PER_CELL = 300,
};

/* How often a child differs in a gene, in one instruction, and in a component or its start. */
static const double GENE_SHARE = 0.6;
static const double CELL_SHARE = 0.3;
static const double WHOLE_SHARE = 0.1;

/* Beside a cell that runs. An unused one can still matter, as a decoy or once an enemy is found. */
static const double UNUSED_CELL_WEIGHT = 0.15;

/* The share of new numberings that take over the relations of an earlier winner. */
static const double INHERITING_SHARE = 0.5;

struct EvoProposer {
    const EvoSearchContext *context;
    EvoIndividual *parent;
    EvoProfile *profile;
    /* A parent without a recipe has genes too: its numbers, as `tune` finds them in a load file. */
    EvoLibrary *own_library;
    EvoGenome *genome;
    gboolean *body_cells; /* only for a composition of blueprints */
    EvoBreeder breeder;
};

/* One request under way. */
typedef struct {
    const EvoProposer *proposer;
    const EvoRequest *request;
    EvoRng rng;
    GArray *proposals;
    GHashTable *seen; /* MarsWarrior, borrowed from the proposals */
    double turns;
} Draw;

/* In a few instructions every number is a pointer or a target, and genes would only hinder. */
static gboolean breeds_plain_code(const EvoProposer *proposer)
{
    return evo_problem_is_small(proposer->context->problem);
}

static void read_parent(EvoProposer *proposer, double *turns)
{
    const EvoSearchContext *context = proposer->context;
    const MarsRules *rules = &context->problem->rules;
    EvoIndividual *parent = proposer->parent;
    if (parent->recipe != NULL && !breeds_plain_code(proposer)) {
        proposer->genome = evo_genome_new(context->library, parent->recipe);
    }
    /* A recipe that another run wrote may build other code here. */
    if (proposer->genome != NULL && proposer->genome->warrior->length != parent->warrior->length) {
        g_clear_pointer(&proposer->genome, evo_genome_free);
    }
    if (proposer->genome == NULL) {
        g_clear_pointer(&parent->recipe, g_free);
    } else if (!context->problem->tuning) {
        proposer->body_cells = evo_genome_body_cells(proposer->genome);
    }
    if (proposer->genome == NULL && !breeds_plain_code(proposer)) {
        proposer->own_library = evo_library_new_for_code(parent->warrior, rules);
        *turns += (double)GUESS_TURNS_PER_CELL * rules->core_size;
    }
    if (proposer->own_library != NULL) {
        g_autofree char *recipe = evo_recipe_original(proposer->own_library);
        proposer->genome = evo_genome_new(proposer->own_library, recipe);
    }
    proposer->profile = evo_profile_new(rules, parent->warrior);
    proposer->breeder.parent = parent;
    proposer->breeder.genome = proposer->genome;
    proposer->breeder.use = proposer->profile->use;
}

EvoProposer *evo_proposer_new(const EvoSearchContext *context, const GPtrArray *parent,
                              const GPtrArray *donors, double *turns)
{
    EvoProposer *proposer = g_new(EvoProposer, 1);
    *proposer = (EvoProposer){.context = context,
                              .breeder = {.rules = &context->problem->rules,
                                          .library = context->library,
                                          .donors = donors}};
    if (parent != NULL) {
        proposer->parent = evo_ancestry_continue(parent);
        read_parent(proposer, turns);
    }
    return proposer;
}

void evo_proposer_free(EvoProposer *proposer)
{
    g_clear_pointer(&proposer->parent, evo_individual_unref);
    g_clear_pointer(&proposer->profile, evo_profile_free);
    g_clear_pointer(&proposer->genome, evo_genome_free);
    g_clear_pointer(&proposer->own_library, evo_library_free);
    g_free(proposer->body_cells);
    g_free(proposer);
}

const EvoIndividual *evo_proposer_parent(const EvoProposer *proposer)
{
    return proposer->parent;
}

static void clear_proposal(gpointer data)
{
    evo_individual_unref(((EvoProposal *)data)->individual);
}

/* Takes `individual`, which may be NULL. Returns whether it is new. */
static gboolean add(Draw *draw, EvoIndividual *individual, EvoOperatorSet operators, guint group)
{
    g_autoptr(EvoIndividual) owned = individual;
    if (owned == NULL || g_hash_table_contains(draw->seen, owned->warrior)) {
        return FALSE;
    }
    g_hash_table_add(draw->seen, owned->warrior);
    const EvoProposal proposal = {
        .individual = g_steal_pointer(&owned), .operators = operators, .group = group};
    g_array_append_val(draw->proposals, proposal);
    return TRUE;
}

static EvoIndividual *breed(Draw *draw, const EvoLocus *locus, EvoOperatorSet allowed,
                            EvoOperatorSet *applied)
{
    draw->turns += locus != NULL && locus->kind != EVO_LOCUS_CELL ? EVO_GENE_TURNS : CODE_TURNS;
    return evo_breed(&draw->proposer->breeder, locus, allowed, &draw->rng, applied);
}

static EvoOperatorSet recipe_operators(void)
{
    return evo_operators_of_kind(EVO_OPERATORS_GENE) |
           evo_operators_of_kind(EVO_OPERATORS_COMPONENT);
}

static EvoOperatorSet operators_for(const EvoProposer *proposer, gboolean freely)
{
    const EvoProblem *problem = proposer->context->problem;
    EvoOperatorSet set = recipe_operators();
    if (evo_problem_may_rewrite(problem)) {
        set |= evo_operators_of_kind(EVO_OPERATORS_EDIT);
    }
    if (evo_problem_may_rewrite(problem) &&
        (freely || problem->tuning || proposer->parent->recipe == NULL)) {
        set |= evo_operators_of_kind(EVO_OPERATORS_RESHAPE) |
               evo_operators_of_kind(EVO_OPERATORS_GRAFT);
    }
    return set;
}

/* A boot's distance matters both at the start and later. */
static gboolean acts(const EvoLiveGene *gene, gboolean in_opening)
{
    const EvoRole role = evo_slot_role(gene->slot);
    return role == EVO_ROLE_BOOT ||
           (role == EVO_ROLE_BODY || role == EVO_ROLE_SWITCH) != in_opening;
}

gboolean evo_proposer_has_opening(const EvoProposer *proposer)
{
    const EvoGenome *genome = proposer->genome;
    return genome != NULL && proposer->context->problem->rules.warriors == 2 &&
           (evo_recipe_has(&genome->recipe, EVO_SLOT_QUICKSCAN) ||
            evo_recipe_has(&genome->recipe, EVO_SLOT_BOOT));
}

static EvoLocus draw_gene(Draw *draw, gboolean of_opening)
{
    const EvoGenome *genome = draw->proposer->genome;
    g_assert(genome != NULL);
    g_autofree double *weights = g_new(double, genome->genes->len);
    for (guint i = 0; i < genome->genes->len; i++) {
        const EvoLiveGene *gene = evo_genome_gene(genome, i);
        /* A step has thousands of values to try, and a mode has seven. */
        weights[i] = gene->weight * (gene->is_far ? 2 : 1) *
                     (acts(gene, of_opening) || !evo_proposer_has_opening(draw->proposer));
    }
    const guint index = evo_rng_weighted(&draw->rng, weights, genome->genes->len);
    return (EvoLocus){
        evo_genome_gene(genome, index)->is_number ? EVO_LOCUS_NUMBER : EVO_LOCUS_CHOICE, index};
}

static EvoLocus draw_cell(Draw *draw)
{
    const MarsWarrior *warrior = draw->proposer->parent->warrior;
    g_autofree double *weights = g_new(double, warrior->length);
    for (uint32_t i = 0; i < warrior->length; i++) {
        /* A warrior that sweeps the core reads its own padding too, which does not make it used. */
        const gboolean is_empty =
            memcmp(&warrior->code[i], &MARS_EMPTY_CELL, sizeof MARS_EMPTY_CELL) == 0;
        weights[i] = (draw->proposer->profile->use[i] == 0 || is_empty ? UNUSED_CELL_WEIGHT : 1) *
                     (is_empty ? UNUSED_CELL_WEIGHT : 1);
    }
    return (EvoLocus){EVO_LOCUS_CELL, evo_rng_weighted(&draw->rng, weights, warrior->length)};
}

static EvoLocus draw_locus(Draw *draw)
{
    const EvoProposer *proposer = draw->proposer;
    const EvoProblem *problem = proposer->context->problem;
    const EvoIndividual *parent = proposer->parent;
    const gboolean has_genes = proposer->genome != NULL && proposer->genome->genes->len > 0;
    const double rewrites = evo_problem_may_rewrite(problem) || !has_genes;
    /* Most of a long composition is a quickscan, which an edit can only break. */
    const double polish = parent->recipe != NULL && !problem->tuning
                              ? MIN((double)POLISHED_LENGTH / parent->warrior->length, 1)
                              : 1;
    const double shares[] = {has_genes * GENE_SHARE, rewrites * polish * CELL_SHARE,
                             rewrites * WHOLE_SHARE};
    switch (evo_rng_weighted(&draw->rng, shares, G_N_ELEMENTS(shares))) {
    case 0:
        return draw_gene(draw, FALSE);
    case 1:
        return draw_cell(draw);
    default:
        return (EvoLocus){EVO_LOCUS_WHOLE, 0};
    }
}

static gboolean leaves_design(const EvoProposer *proposer, const EvoIndividual *child,
                              uint64_t design)
{
    return child->recipe != NULL && !g_str_equal(child->recipe, proposer->parent->recipe) &&
           evo_design_of(proposer->context, child) != design;
}

/* A body's numbers change only through its genes. Otherwise its recipe would no longer say what
 * they are, and relations could be neither read nor passed on. */
static EvoOperatorSet operators_at(const EvoProposer *proposer, const EvoLocus *locus,
                                   gboolean freely)
{
    const EvoOperatorSet allowed = operators_for(proposer, freely);
    if (locus->kind != EVO_LOCUS_CELL || proposer->body_cells == NULL ||
        !proposer->body_cells[locus->index]) {
        return allowed;
    }
    const EvoOperatorSet forms =
        1U << EVO_OPERATOR_change_opcode | 1U << EVO_OPERATOR_change_modifier |
        1U << EVO_OPERATOR_insert_instruction | 1U << EVO_OPERATOR_delete_instruction |
        1U << EVO_OPERATOR_swap_instructions | 1U << EVO_OPERATOR_duplicate_instructions;
    return freely ? allowed & forms : 0;
}

static void add_children(Draw *draw, gboolean freely)
{
    const EvoProposer *proposer = draw->proposer;
    const guint groups = draw->request->count;
    /* A design from blueprints is pinned. Otherwise a rich one, whose numbers are still poor, would
     * drop its extra lines and end as an easy one. */
    const gboolean is_pinned =
        proposer->parent->recipe != NULL && !proposer->context->problem->tuning;
    const uint64_t design = is_pinned ? evo_genome_design(proposer->genome) : 0;
    for (guint tries = 0, group = 0; group < groups && tries < 3 * groups; tries++) {
        const EvoLocus locus = draw_locus(draw);
        const EvoLocus *aim = breeds_plain_code(proposer) ? NULL : &locus;
        EvoOperatorSet used = 0;
        g_autoptr(EvoIndividual) first =
            breed(draw, aim, operators_at(proposer, &locus, freely), &used);
        if (first == NULL || (is_pinned && leaves_design(proposer, first, design)) ||
            !add(draw, g_steal_pointer(&first), used, group)) {
            continue;
        }
        const guint size =
            locus.kind == EVO_LOCUS_WHOLE && aim != NULL ? 1 : draw->request->screening;
        for (guint made = 1, misses = 0; made < size && misses < MOST_MISSES; made++) {
            EvoOperatorSet applied = 0;
            EvoIndividual *sibling = breed(draw, aim, used, &applied);
            misses += !add(draw, sibling, applied, group);
        }
        group++;
    }
}

static void add_openings(Draw *draw, guint count)
{
    const uint64_t design = evo_genome_design(draw->proposer->genome);
    for (guint i = 0; i < count; i++) {
        const EvoLocus locus = evo_rng_chance(&draw->rng, WHOLE_SHARE)
                                   ? (EvoLocus){EVO_LOCUS_WHOLE, 0}
                                   : draw_gene(draw, TRUE);
        EvoOperatorSet used = 0;
        g_autoptr(EvoIndividual) child = breed(draw, &locus, recipe_operators(), &used);
        if (child != NULL && !leaves_design(draw->proposer, child, design)) {
            add(draw, g_steal_pointer(&child), used, i);
        }
    }
}

/* `model` with the code and the recipe of the variant, which it takes. NULL if that is empty. */
static EvoIndividual *embody(const EvoIndividual *model, const EvoGenome *genome,
                             EvoVariant variant)
{
    g_autoptr(EvoIndividual) child = evo_individual_clone(model);
    EvoDraft draft = {.genome = genome, .child = child};
    return evo_draft_adopt_variant(&draft, variant) ? g_steal_pointer(&child) : NULL;
}

/* The relations (a GArray each) of the genome, and of the donors that have its first body. */
static GPtrArray *winners_relations(const EvoProposer *proposer, const EvoGenome *genome)
{
    GPtrArray *relations = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_ptr_array_add(relations, evo_relations_of(genome));
    for (guint i = 0; i < proposer->breeder.donors->len; i++) {
        const EvoIndividual *donor = proposer->breeder.donors->pdata[i];
        g_autoptr(EvoGenome) other = donor->recipe != NULL
                                         ? evo_genome_new(proposer->context->library, donor->recipe)
                                         : NULL;
        if (other != NULL && other->recipe.slots[EVO_SLOT_BODY].blueprint ==
                                 genome->recipe.slots[EVO_SLOT_BODY].blueprint) {
            g_ptr_array_add(relations, evo_relations_of(other));
        }
    }
    return relations;
}

static void add_numberings(Draw *draw, const EvoIndividual *model, const EvoGenome *genome,
                           guint count)
{
    g_autoptr(GPtrArray) relations = winners_relations(draw->proposer, genome);
    /* A line's other numbers have been tuned, and random ones would hide good steps. But the
     * candidates that keep most would always win, so all in one race keep the same share. */
    EvoRng shared = evo_rng_new(draw->request->race_seed, 0);
    const double kept_share = draw->proposer->parent != NULL ? sqrt(evo_rng_unit(&shared)) : 0;
    for (guint i = 0; i < count; i++) {
        const double rank = evo_rng_unit(&draw->rng) * evo_rng_unit(&draw->rng);
        const GArray *inherited = evo_rng_chance(&draw->rng, INHERITING_SHARE)
                                      ? relations->pdata[(guint)(rank * relations->len)]
                                      : NULL;
        const EvoVariant variant = evo_genome_renumber(genome, kept_share, inherited, &draw->rng);
        add(draw, embody(model, genome, variant), 0, i);
    }
    draw->turns += (double)count * EVO_GENE_TURNS;
}

static void add_restarts(Draw *draw, guint count)
{
    const EvoProposer *proposer = draw->proposer;
    g_autoptr(EvoIndividual) model = evo_individual_copy(proposer->parent);
    evo_names_add(&model->changes, "new numbers");
    if (proposer->genome != NULL) {
        add_numberings(draw, model, proposer->genome, count);
    }
    for (guint i = 0; proposer->genome == NULL && i < count; i++) {
        EvoIndividual *child = evo_individual_copy(model);
        mars_warrior_unref(child->warrior);
        child->warrior = evo_random_recast(proposer->breeder.rules, model->warrior, &draw->rng);
        add(draw, child, 0, i);
        draw->turns += CODE_TURNS;
    }
}

/* A child of another design, or NULL. */
static EvoIndividual *draw_neighbour(Draw *draw, EvoOperatorSet *applied)
{
    const EvoProposer *proposer = draw->proposer;
    const EvoIndividual *parent = proposer->parent;
    const uint64_t design = evo_design_of(proposer->context, parent);
    const EvoOperatorSet grafts = evo_operators_of_kind(EVO_OPERATORS_GRAFT);
    for (guint i = 0; i < NEIGHBOUR_TRIES; i++) {
        const EvoLocus locus =
            parent->recipe != NULL ? draw_locus(draw) : (EvoLocus){EVO_LOCUS_WHOLE, 0};
        if (locus.kind == EVO_LOCUS_CELL ||
            (locus.kind == EVO_LOCUS_NUMBER &&
             evo_genome_gene(proposer->genome, locus.index)->is_far)) {
            continue;
        }
        g_autoptr(EvoIndividual) child =
            breeds_plain_code(proposer) ? breed(draw, NULL, operators_for(proposer, TRUE), applied)
                                        : breed(draw, &locus,
                                                operators_for(proposer, FALSE) &
                                                    (parent->recipe != NULL ? ~grafts : grafts),
                                                applied);
        if (child != NULL && evo_design_of(proposer->context, child) != design) {
            return g_steal_pointer(&child);
        }
    }
    return NULL;
}

static void add_neighbours(Draw *draw, guint count)
{
    const EvoProposer *proposer = draw->proposer;
    EvoOperatorSet applied = 0;
    if (proposer->parent->recipe == NULL) {
        /* Each has numbers of its own already. */
        for (guint i = 0; i < count / 2; i++) {
            EvoIndividual *neighbour = draw_neighbour(draw, &applied);
            if (neighbour == NULL) {
                break;
            }
            add(draw, neighbour, applied, i);
        }
        return;
    }
    Draw shared = {.proposer = proposer, .rng = evo_rng_new(draw->request->race_seed, 0)};
    g_autoptr(EvoIndividual) neighbour = draw_neighbour(&shared, &applied);
    draw->turns += shared.turns;
    g_autoptr(EvoGenome) genome =
        neighbour != NULL && neighbour->recipe != NULL
            ? evo_genome_new(proposer->context->library, neighbour->recipe)
            : NULL;
    for (guint i = 0; genome != NULL && i < count; i++) {
        add(draw,
            i == 0 ? evo_individual_ref(neighbour)
                   : embody(neighbour, genome,
                            evo_genome_complete(genome, proposer->genome, &draw->rng)),
            applied, i);
        draw->turns += EVO_GENE_TURNS;
    }
}

static void add_founders(Draw *draw, guint count)
{
    const EvoFounderSource *source = &draw->request->source;
    const EvoSearchContext *context = draw->proposer->context;
    if (source->recipe != NULL) {
        g_autoptr(EvoGenome) genome = evo_genome_new(context->library, source->recipe);
        g_autoptr(EvoIndividual) model = evo_founder_of_recipe(context->library, source->recipe);
        if (genome != NULL) {
            add_numberings(draw, model, genome, count);
        }
        if (draw->proposals->len == 0) {
            /* It has no number to draw. */
            add(draw, g_steal_pointer(&model), 0, 0);
        }
        return;
    }
    const gboolean has_bodies = !evo_library_is_empty(context->library);
    for (guint i = 0; i < count; i++) {
        g_autofree char *recipe = NULL;
        if (has_bodies) {
            recipe = source->body != NULL
                         ? evo_recipe_random_around(context->library, source->body, &draw->rng)
                         : evo_recipe_random(context->library, &draw->rng);
        }
        add(draw,
            has_bodies ? evo_founder_of_recipe(context->library, recipe)
                       : evo_founder_of_random_code(draw->proposer->breeder.rules, &draw->rng),
            0, i);
        draw->turns += has_bodies ? 4 * EVO_GENE_TURNS : CODE_TURNS;
    }
}

GArray *evo_propose(const EvoProposer *proposer, const EvoRequest *request, double *turns)
{
    const guint count = request->count * request->screening;
    g_autoptr(GHashTable) seen = evo_code_table_new(NULL, NULL);
    Draw draw = {.proposer = proposer,
                 .request = request,
                 .rng = evo_rng_new(request->seed, 0),
                 .proposals = g_array_new(FALSE, FALSE, sizeof(EvoProposal)),
                 .seen = seen};
    g_array_set_clear_func(draw.proposals, clear_proposal);
    switch (request->kind) {
    case EVO_PROPOSE_CHILDREN:
    case EVO_PROPOSE_FREE_CHILDREN:
        add_children(&draw, request->kind == EVO_PROPOSE_FREE_CHILDREN);
        break;
    case EVO_PROPOSE_OPENINGS:
        add_openings(&draw, count);
        break;
    case EVO_PROPOSE_RESTARTS:
        add_restarts(&draw, count);
        break;
    case EVO_PROPOSE_NEIGHBOURS:
        add_neighbours(&draw, count);
        break;
    case EVO_PROPOSE_FOUNDERS:
        /* Whole compositions take long to draw. */
        add_founders(&draw,
                     request->source.recipe != NULL ? count : MAX(count / 2, request->count));
        break;
    }
    *turns += draw.turns;
    return draw.proposals;
}
