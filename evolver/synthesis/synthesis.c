#include "evolver/synthesis/synthesis.h"

#include <math.h>

#include "evolver/base/record.h"
#include "evolver/search/founders.h"
#include "evolver/synthesis/chain.h"

#define CASE_NAME_TYPE "(tt)"

/* Without seeds, one chain in so many goes on looking for other solutions than the leader's. */
enum { CHAINS_PER_EXPLORER = 2 };

/* A program with its figures on the yardstick. */
typedef struct {
    GPtrArray *ancestry; /* NULL for none */
    double error;        /* for a chain, these two are the best that it has had */
    double cost;
    uint32_t stalled; /* generations since then */
} Standing;

typedef struct {
    EvoStrategy strategy;
    Standing leader;
    GArray *standings;       /* Standing for each chain */
    GArray *counterexamples; /* EvoCaseName, the latest first */
    uint32_t next_seed;      /* in the shortlist */

    /* From planning until selecting. */
    GPtrArray *chains;
    EvoEditor *editor;
    GPtrArray *yardstick;
    EvoChainSetting setting;
} Synthesis;

static const Standing VACANT = {.error = INFINITY, .cost = INFINITY};

static const EvoField standing_fields[] = {
    EVO_FIELD(Standing, error), EVO_FIELD(Standing, cost), EVO_FIELD(Standing, stalled), {0}};

static const EvoField fields[] = {EVO_FIELD(Synthesis, next_seed), {0}};

static Standing *standing_at(const Synthesis *synthesis, guint index)
{
    return &g_array_index(synthesis->standings, Standing, index);
}

static void clear_standing(gpointer data)
{
    Standing *standing = data;
    g_clear_pointer(&standing->ancestry, g_ptr_array_unref);
    *standing = VACANT;
}

static Standing copy_standing(const Standing *standing)
{
    Standing copy = *standing;
    copy.ancestry = standing->ancestry != NULL ? g_ptr_array_ref(standing->ancestry) : NULL;
    return copy;
}

static EvoStrategy *create(const EvoSearchContext *context)
{
    Synthesis *synthesis = g_new(Synthesis, 1);
    *synthesis = (Synthesis){
        .strategy = {&evo_synthesis, context},
        .leader = VACANT,
        .standings = g_array_new(FALSE, FALSE, sizeof(Standing)),
        .counterexamples = g_array_new(FALSE, FALSE, sizeof(EvoCaseName)),
        .chains = g_ptr_array_new_with_free_func((GDestroyNotify)evo_chain_free),
    };
    g_array_set_clear_func(synthesis->standings, clear_standing);
    for (uint64_t i = 0; i < context->problem->parameters.chains; i++) {
        g_array_append_val(synthesis->standings, VACANT);
    }
    return &synthesis->strategy;
}

static void end_generation(Synthesis *synthesis)
{
    g_ptr_array_set_size(synthesis->chains, 0);
    g_clear_pointer(&synthesis->editor, evo_editor_free);
    g_clear_pointer(&synthesis->yardstick, g_ptr_array_unref);
}

static void free_synthesis(EvoStrategy *strategy)
{
    Synthesis *synthesis = (Synthesis *)strategy;
    end_generation(synthesis);
    clear_standing(&synthesis->leader);
    g_array_unref(synthesis->standings);
    g_array_unref(synthesis->counterexamples);
    g_ptr_array_unref(synthesis->chains);
    g_free(synthesis);
}

static EvoStrategy *copy(const EvoStrategy *strategy)
{
    const Synthesis *original = (const Synthesis *)strategy;
    Synthesis *synthesis = (Synthesis *)create(strategy->context);
    synthesis->leader = copy_standing(&original->leader);
    synthesis->next_seed = original->next_seed;
    for (guint i = 0; i < original->standings->len; i++) {
        *standing_at(synthesis, i) = copy_standing(standing_at(original, i));
    }
    g_array_append_vals(synthesis->counterexamples, original->counterexamples->data,
                        original->counterexamples->len);
    return &synthesis->strategy;
}

static GVariant *encode_standing(const Standing *standing)
{
    GVariantBuilder record;
    evo_record_begin(&record, standing_fields, standing);
    evo_record_add(&record, "ancestry", evo_ancestry_encode(standing->ancestry));
    return g_variant_builder_end(&record);
}

static GVariant *encode(const EvoStrategy *strategy)
{
    const Synthesis *synthesis = (const Synthesis *)strategy;
    const GArray *names = synthesis->counterexamples;
    GVariantBuilder chains;
    g_variant_builder_init(&chains, G_VARIANT_TYPE(EVO_RECORDS_TYPE));
    for (guint i = 0; i < synthesis->standings->len; i++) {
        g_variant_builder_add_value(&chains, encode_standing(standing_at(synthesis, i)));
    }
    GVariantBuilder record;
    evo_record_begin(&record, fields, synthesis);
    evo_record_add(&record, "leader", encode_standing(&synthesis->leader));
    evo_record_add(&record, "chains", g_variant_builder_end(&chains));
    evo_record_add(&record, "counterexamples",
                   g_variant_new_fixed_array(G_VARIANT_TYPE(CASE_NAME_TYPE), names->data,
                                             names->len, sizeof(EvoCaseName)));
    return g_variant_builder_end(&record);
}

static void decode_standing(GVariant *record, const EvoSearchContext *context, Standing *standing)
{
    evo_record_read(record, standing_fields, standing);
    standing->ancestry = evo_ancestry_read(record, &context->problem->rules);
}

static EvoStrategy *decode(const EvoSearchContext *context, GVariant *record)
{
    Synthesis *synthesis = (Synthesis *)create(context);
    g_autoptr(GVariant) leader = evo_record_get(record, "leader", EVO_RECORD_TYPE);
    g_autoptr(GPtrArray) chains = evo_records_get(record, "chains");
    g_autoptr(GVariant) names = evo_record_get(record, "counterexamples", "a" CASE_NAME_TYPE);
    evo_record_read(record, fields, synthesis);
    decode_standing(leader, context, &synthesis->leader);
    for (guint i = 0; i < MIN(chains->len, synthesis->standings->len); i++) {
        decode_standing(chains->pdata[i], context, standing_at(synthesis, i));
    }
    gsize count = 0;
    gconstpointer data = g_variant_get_fixed_array(names, &count, sizeof(EvoCaseName));
    g_array_append_vals(synthesis->counterexamples, data, count);
    return &synthesis->strategy;
}

static GPtrArray *new_start(Synthesis *synthesis, guint chain, EvoRng *rng)
{
    const EvoSearchContext *context = synthesis->strategy.context;
    const guint seeds = context->problem->tuning ? 1 : context->shortlist->len;
    const gboolean explores =
        seeds == 0 ? chain % CHAINS_PER_EXPLORER == 0 : synthesis->next_seed < seeds;
    if (synthesis->leader.error == 0 && !explores) {
        return g_ptr_array_ref(synthesis->leader.ancestry);
    }
    g_autoptr(EvoIndividual) founder = NULL;
    if (context->problem->tuning) {
        founder = evo_founder_of_source(context);
        synthesis->next_seed++;
    } else if (seeds > 0) {
        founder = evo_founder_of_seed(
            context, g_array_index(context->shortlist, uint32_t, synthesis->next_seed++ % seeds));
    } else {
        g_autoptr(MarsWarrior) program = evo_editor_random_program(synthesis->editor, rng);
        founder = evo_individual_new(program);
        founder->generation = context->generation;
        evo_names_add(&founder->changes, "random code");
    }
    return evo_ancestry_extend(NULL, founder);
}

static void plan(EvoStrategy *strategy, EvoRng *rng, GPtrArray *planners)
{
    Synthesis *synthesis = (Synthesis *)strategy;
    const EvoProblem *problem = strategy->context->problem;
    const EvoParameters *parameters = &problem->parameters;
    if (synthesis->chains->len > 0) {
        return;
    }
    synthesis->editor = evo_editor_new(problem->task);
    synthesis->yardstick =
        evo_cases_new(problem->task, evo_seed_derive(problem->seed, 0),
                      evo_cases_of_each_kind(problem->task, parameters->yardstick_cases));
    synthesis->setting =
        (EvoChainSetting){strategy->context,
                          synthesis->editor,
                          synthesis->yardstick,
                          synthesis->counterexamples,
                          {.error = synthesis->leader.error, .cost = synthesis->leader.cost}};
    const guint count = synthesis->standings->len;
    /* The first generation only measures its programs, so that it shows what the run began with. */
    const double turns =
        strategy->context->champion != NULL ? evo_problem_generation_turns(problem) / count : 0;
    for (guint i = 0; i < count; i++) {
        Standing *standing = standing_at(synthesis, i);
        if (standing->ancestry == NULL) {
            standing->ancestry = new_start(synthesis, i, rng);
        }
        const double temperature =
            parameters->chain_cold *
            pow(parameters->chain_hot / parameters->chain_cold, (i + 0.5) / count);
        EvoChain *chain =
            evo_chain_new(&synthesis->setting, standing->ancestry, temperature, turns, rng);
        g_ptr_array_add(synthesis->chains, chain);
        g_ptr_array_add(planners, &chain->planner);
    }
}

/* Says whether the measure is the best that the standing has had, and if so notes it. */
static gboolean improves(Standing *standing, const EvoMeasure *measure)
{
    if (!evo_measure_is_better(measure,
                               &(EvoMeasure){.error = standing->error, .cost = standing->cost})) {
        return FALSE;
    }
    standing->error = measure->error;
    standing->cost = measure->cost;
    return TRUE;
}

static void move_to(Standing *standing, GPtrArray *ancestry)
{
    G_GNUC_UNUSED g_autoptr(GPtrArray) earlier = standing->ancestry;
    standing->ancestry = g_ptr_array_ref(ancestry);
}

static void add_member(EvoGenerationReport *report, GPtrArray *ancestry, gboolean is_chosen)
{
    const EvoMember member = {.ancestry = ancestry,
                              .score = evo_ancestry_heir(ancestry)->estimate,
                              .is_chosen = is_chosen};
    g_array_insert_val(report->members, is_chosen ? 0 : report->members->len, member);
}

static void gather(EvoStrategy *strategy, EvoGenerationReport *report)
{
    Synthesis *synthesis = (Synthesis *)strategy;
    GArray *counterexamples = synthesis->counterexamples;
    for (guint i = 0; i < synthesis->chains->len; i++) {
        const EvoChain *chain = synthesis->chains->pdata[i];
        Standing *standing = standing_at(synthesis, i);
        report->rounds += chain->attempts;
        report->children += chain->children;
        move_to(standing, chain->ancestry);
        standing->stalled = improves(standing, &chain->measure) ? 0 : standing->stalled + 1;
        if (chain->best != NULL && improves(&synthesis->leader, &chain->measure)) {
            move_to(&synthesis->leader, chain->best);
        }
        g_array_prepend_vals(counterexamples, chain->failures->data, chain->failures->len);
        add_member(report, chain->ancestry, FALSE);
    }
    g_array_set_size(counterexamples, MIN(counterexamples->len,
                                          strategy->context->problem->parameters.counterexamples));
    const GPtrArray *leader = synthesis->leader.ancestry;
    if (leader != NULL) {
        add_member(report, synthesis->leader.ancestry, TRUE);
    }
    evo_islands_append(report->islands,
                       leader != NULL && evo_ancestry_is_seeded(leader) ? EVO_ORIGIN_SEEDS
                                                                        : EVO_ORIGIN_RANDOM,
                       synthesis->leader.error == 0 ? EVO_PHASE_REFINING : EVO_PHASE_SCOUTING);
}

static void select_survivors(EvoStrategy *strategy)
{
    Synthesis *synthesis = (Synthesis *)strategy;
    const EvoParameters *parameters = &strategy->context->problem->parameters;
    end_generation(synthesis);
    for (guint i = 0; i < synthesis->standings->len; i++) {
        Standing *standing = standing_at(synthesis, i);
        if (standing->stalled >=
            (standing->error == 0 ? parameters->correct_patience : parameters->chain_patience)) {
            clear_standing(standing);
        }
    }
}

/* A run's task never changes. */
static void forget_scores(G_GNUC_UNUSED EvoStrategy *strategy)
{
}

static void take_in_seeds(EvoStrategy *strategy)
{
    Synthesis *synthesis = (Synthesis *)strategy;
    synthesis->next_seed = 0;
    for (guint i = 0; i < synthesis->standings->len; i++) {
        clear_standing(standing_at(synthesis, i));
    }
}

const EvoStrategyKind evo_synthesis = {
    .name = "synthesis",
    .create = create,
    .decode = decode,
    .encode = encode,
    .copy = copy,
    .free = free_synthesis,
    .plan = plan,
    .gather = gather,
    .select = select_survivors,
    .forget_scores = forget_scores,
    .take_in_seeds = take_in_seeds,
};
