#include "evolver/search/evolution.h"

#include <math.h>

#include "evolver/search/founders.h"
#include "evolver/search/scheduler.h"

enum {
    DONORS = 8,
    MOST_FIRST_PASSES = 40, /* that look for a first champion that the user will have */
};

/* The standard deviation of one round's score, in points. */
static const double ROUND_DEVIATION = 110;

typedef struct {
    EvoStrategy strategy;
    EvoPopulation *population;

    /* Within a generation. */
    GPtrArray *jobs;   /* EvoSearchJob */
    GPtrArray *donors; /* EvoIndividual */
    guint passes;
    EvoGenerationReport totals;
} Evolution;

static EvoStrategy *wrap(const EvoSearchContext *context, EvoPopulation *population)
{
    Evolution *evolution = g_new(Evolution, 1);
    *evolution =
        (Evolution){.strategy = {&evo_evolution, context},
                    .population = population,
                    .jobs = g_ptr_array_new_with_free_func((GDestroyNotify)evo_search_job_free),
                    .donors = evo_individual_array_new(),
                    .totals.islands = g_string_new(NULL)};
    return &evolution->strategy;
}

/* Takes `founder`. */
static void add_founder(EvoStrategy *strategy, EvoIndividual *founder)
{
    g_autoptr(EvoIndividual) owned = founder;
    g_autoptr(GPtrArray) ancestry = evo_ancestry_extend(NULL, owned);
    evo_population_add(((Evolution *)strategy)->population,
                       evo_line_new(strategy->context, ancestry));
}

static EvoStrategy *create(const EvoSearchContext *context)
{
    EvoStrategy *strategy = wrap(context, evo_population_new());
    if (context->problem->tuning) {
        add_founder(strategy, evo_founder_of_source(context));
    }
    return strategy;
}

static EvoStrategy *decode(const EvoSearchContext *context, GVariant *record)
{
    return wrap(context, evo_population_decode(record, context));
}

static GVariant *encode(const EvoStrategy *strategy)
{
    return evo_population_encode(((const Evolution *)strategy)->population);
}

static EvoStrategy *copy(const EvoStrategy *strategy)
{
    return wrap(strategy->context, evo_population_copy(((const Evolution *)strategy)->population));
}

static void free_evolution(EvoStrategy *strategy)
{
    Evolution *evolution = (Evolution *)strategy;
    g_ptr_array_unref(evolution->jobs);
    g_ptr_array_unref(evolution->donors);
    g_string_free(evolution->totals.islands, TRUE);
    evo_population_free(evolution->population);
    g_free(evolution);
}

static EvoOrigin origin_of(const EvoSearchLine *line)
{
    const EvoIndividual *founder = line->ancestry->pdata[0];
    if (evo_ancestry_is_seeded(line->ancestry)) {
        return EVO_ORIGIN_SEEDS;
    }
    return founder->recipe != NULL ? EVO_ORIGIN_BLUEPRINTS : EVO_ORIGIN_RANDOM;
}

static void file_jobs(Evolution *evolution)
{
    static const EvoPhase phases[] = {[EVO_MOVE_MEASURE] = EVO_PHASE_MEASURING,
                                      [EVO_MOVE_CLIMB] = EVO_PHASE_CLIMBING,
                                      [EVO_MOVE_RESTART] = EVO_PHASE_RESTARTING,
                                      [EVO_MOVE_NEIGHBOUR] = EVO_PHASE_BRANCHING,
                                      [EVO_MOVE_FOUND] = EVO_PHASE_FOUNDING};
    const EvoSearchContext *context = evolution->strategy.context;
    for (guint i = 0; i < evolution->jobs->len; i++) {
        EvoSearchJob *job = evolution->jobs->pdata[i];
        const EvoJobOrder *order = evo_search_job_order(job);
        const EvoJobResult *result = evo_search_job_result(job);
        evolution->totals.rounds += result->rounds;
        evolution->totals.opening_rounds += result->opening_rounds;
        evolution->totals.children += result->children;
        evo_operator_yields_add(evolution->totals.yields, result->yields);
        if (result->line != NULL) {
            evo_islands_append(evolution->totals.islands, origin_of(result->line),
                               phases[order->move]);
        }
        evo_population_file(evolution->population, context, job);
    }
    g_ptr_array_set_size(evolution->jobs, 0);
    evo_population_cull(evolution->population, &context->problem->parameters);
}

static const EvoSearchLine *leader_of(const Evolution *evolution)
{
    const GPtrArray *lines = evolution->population->lines;
    g_assert(lines->len == 0 || lines->pdata[0] != NULL);
    return lines->len > 0 && evo_line_is_measured(lines->pdata[0]) ? lines->pdata[0] : NULL;
}

static void choose_donors(Evolution *evolution)
{
    const GPtrArray *lines = evolution->population->lines;
    g_ptr_array_set_size(evolution->donors, 0);
    /* One crossover copies most of a small warrior, so every line would soon be the leader's twin.
     */
    const guint donors = evo_problem_is_small(evolution->strategy.context->problem) ? 0 : DONORS;
    for (guint i = 0; i < MIN(lines->len, donors); i++) {
        g_ptr_array_add(evolution->donors, evo_individual_ref(evo_line_heir(lines->pdata[i])));
    }
    evo_founders_add_shortlist(evolution->strategy.context, evolution->donors);
}

/* A generation is one pass, unless that leaves the run without a line that could be champion. */
static void plan(EvoStrategy *strategy, EvoRng *rng, GPtrArray *planners)
{
    Evolution *evolution = (Evolution *)strategy;
    const EvoSearchContext *context = strategy->context;
    EvoPopulation *population = evolution->population;
    file_jobs(evolution);
    const EvoSearchLine *leader = leader_of(evolution);
    const gboolean is_patient = context->champion == NULL && evolution->passes < MOST_FIRST_PASSES;
    if (evolution->passes > 0 && leader != NULL && (leader->is_admitted || !is_patient)) {
        return;
    }
    evolution->passes++;
    choose_donors(evolution);
    const double turns = evo_most_step_turns(context->problem, population->work);
    g_autoptr(GArray) orders = evo_schedule(population, context, rng);
    for (guint i = 0; i < orders->len; i++) {
        EvoJobOrder *order = &g_array_index(orders, EvoJobOrder, i);
        order->admits_any = leader == NULL && evolution->passes >= MOST_FIRST_PASSES;
        EvoSearchJob *job = evo_search_job_new(
            context, order, evo_population_family(population, evo_order_family(order))->surrogate,
            evolution->donors, turns, evo_rng_next64(rng));
        g_ptr_array_add(evolution->jobs, job);
        g_ptr_array_add(planners, evo_search_job_planner(job));
    }
}

static void report_designs(const EvoPopulation *population, GArray *standings)
{
    for (guint i = 0; i < population->lines->len; i++) {
        const EvoSearchLine *line = population->lines->pdata[i];
        if (line->is_admitted && line == evo_population_best_of(population, line->design)) {
            const EvoDesign *design = evo_population_design(population, line->design);
            const EvoDesignStanding standing = {evo_individual_ref(evo_line_heir(line)),
                                                line->score, sqrt(line->variance),
                                                design->spent / population->work, design->gained};
            g_array_append_val(standings, standing);
        }
    }
}

static void gather(EvoStrategy *strategy, EvoGenerationReport *report)
{
    const Evolution *evolution = (Evolution *)strategy;
    const EvoSearchContext *context = strategy->context;
    const GPtrArray *lines = evolution->population->lines;
    const EvoSearchLine *leader = leader_of(evolution);
    report->rounds += evolution->totals.rounds;
    report->opening_rounds += evolution->totals.opening_rounds;
    report->children += evolution->totals.children;
    evo_operator_yields_add(report->yields, evolution->totals.yields);
    g_string_append(report->islands, evolution->totals.islands->str);
    /* A line that the user will not have can only be the first champion, for want of another. */
    const gboolean may_contend = leader->is_admitted;
    const gboolean must_abdicate =
        context->champion != NULL && leader->is_admitted &&
        !evo_steering_admits(context->steering, evo_ancestry_heir(context->champion)->warrior);
    const double deviation = ROUND_DEVIATION * evo_problem_point(context->problem);
    for (guint i = 0; i < lines->len; i++) {
        const EvoSearchLine *line = lines->pdata[i];
        if (evo_line_is_measured(line) && line->is_admitted == leader->is_admitted) {
            const EvoMember member = {line->ancestry,
                                      line->score,
                                      sqrt(line->variance),
                                      (uint64_t)(deviation * deviation / line->variance),
                                      may_contend,
                                      line->niche,
                                      .is_chosen = must_abdicate && line == leader};
            g_array_append_val(report->members, member);
        }
    }
    report_designs(evolution->population, report->designs);
}

static void select_survivors(G_GNUC_UNUSED EvoStrategy *strategy)
{
}

static void forget_scores(EvoStrategy *strategy)
{
    const GPtrArray *lines = ((Evolution *)strategy)->population->lines;
    for (guint i = 0; i < lines->len; i++) {
        ((EvoSearchLine *)lines->pdata[i])->variance = INFINITY;
    }
}

static void take_in_seeds(EvoStrategy *strategy)
{
    const GArray *shortlist = strategy->context->shortlist;
    for (guint i = 0; i < shortlist->len; i++) {
        add_founder(strategy,
                    evo_founder_of_seed(strategy->context, g_array_index(shortlist, uint32_t, i)));
    }
}

static void learn(EvoStrategy *strategy, GVariant *experience)
{
    evo_population_learn(((Evolution *)strategy)->population, experience, strategy->context);
}

const EvoStrategyKind evo_evolution = {
    .name = "evolution",
    .create = create,
    .decode = decode,
    .encode = encode,
    .copy = copy,
    .free = free_evolution,
    .plan = plan,
    .gather = gather,
    .select = select_survivors,
    .forget_scores = forget_scores,
    .take_in_seeds = take_in_seeds,
    .learn = learn,
};
