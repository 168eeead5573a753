#include "evolver/search/search.h"

#include "evolver/base/error.h"
#include "evolver/base/record.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/search/checkpoint.h"
#include "evolver/search/judge.h"
#include "evolver/search/nomination.h"
#include "evolver/search/seed-screen.h"
#include "evolver/search/seed-standing.h"
#include "evolver/search/strategies.h"
#include "evolver/search/yields.h"

/* Raise this with any change that makes a seed take another course, as the signature test shows. A
 * run that is resumed under another revision says so. */
enum { SEARCH_REVISION = 4 };

/* The revision from which P-space has been judged on hill-length matches. */
enum { FULL_MATCHES_REVISION = 2 };

/* All that a generation changes while it plays. It plays on a copy, so that it can be stopped. */
typedef struct {
    EvoSeedScreen *screen;
    EvoStrategy *strategy;
    EvoJudge *judge;
    EvoSeedStanding *standing;
    gboolean has_new_seeds; /* that the strategy is to take in when the screen is over */
} State;

static const EvoField state_fields[] = {EVO_FIELD(State, has_new_seeds), {0}};

static State copy_state(const State *state)
{
    return (State){evo_seed_screen_copy(state->screen),
                   state->strategy->kind->copy(state->strategy), evo_judge_copy(state->judge),
                   evo_seed_standing_copy(state->standing), state->has_new_seeds};
}

static void clear_state(State *state)
{
    g_clear_pointer(&state->screen, evo_seed_screen_free);
    g_clear_pointer(&state->strategy, evo_strategy_free);
    g_clear_pointer(&state->judge, evo_judge_free);
    g_clear_pointer(&state->standing, evo_seed_standing_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(State, clear_state)

struct EvoSearch {
    EvoSearchContext context;
    EvoLibrary *library;
    EvoObjective *hill;
    EvoObjective *short_hill;
    EvoObjective *holdout;
    gboolean has_changed_course;

    /* The checkpoint. */
    EvoFigures figures;
    State state;
    GPtrArray *elites; /* EvoElite */
    EvoYields yields;

    /* Views for callers. */
    GString *islands;
    EvoChampion champion;
    EvoSeedResult seed_result; /* without a descendant if there is none */
    EvoOperatorRecord operators[EVO_OPERATOR_COUNT];
};

/* What the problem and the program were when a checkpoint was taken. */
typedef struct {
    uint64_t hill;
    uint64_t holdout;
    uint64_t seeds;
    uint32_t revision;
} Fingerprint;

static const EvoField fingerprint_fields[] = {
    EVO_FIELD(Fingerprint, hill),
    EVO_FIELD(Fingerprint, holdout),
    EVO_FIELD(Fingerprint, seeds),
    EVO_FIELD(Fingerprint, revision),
    {0},
};

static const EvoField figures_fields[] = {
    EVO_FIELD(EvoFigures, generation), EVO_FIELD(EvoFigures, rounds),
    EVO_FIELD(EvoFigures, children),   EVO_FIELD(EvoFigures, best),
    EVO_FIELD(EvoFigures, mean),       {0},
};

/* Each purpose has a generator of its own in each generation. */
typedef enum { STREAM_PLAN, STREAM_REVIEW, STREAM_START, STREAM_HOLDOUT, STREAM_SEEDS } Stream;

static EvoRng stream_of(const EvoSearch *search, Stream stream)
{
    const uint64_t run = evo_seed_derive(search->context.problem->seed, stream);
    return evo_rng_new(evo_seed_derive(run, search->figures.generation), stream);
}

static uint64_t hash_of_all(const GPtrArray *warriors)
{
    uint64_t hash = warriors->len;
    for (guint i = 0; i < warriors->len; i++) {
        hash = hash * UINT64_C(0x100000001b3) + mars_warrior_hash(warriors->pdata[i]);
    }
    return hash;
}

static Fingerprint fingerprint_of(const EvoProblem *problem)
{
    uint64_t hill = hash_of_all(problem->hill);
    for (guint i = 0; i < problem->weights->len; i++) {
        hill = evo_seed_derive(hill, g_double_hash(&g_array_index(problem->weights, double, i)));
    }
    return (Fingerprint){hill, hash_of_all(problem->holdout), problem->seeds->len, SEARCH_REVISION};
}

static void clear_champion_view(EvoChampion *view)
{
    g_clear_pointer(&view->tallies, g_array_unref);
    g_clear_pointer(&view->holdout_tallies, g_array_unref);
}

/* `judge` may be NULL, or have no champion. */
static void refresh_champion_view(EvoChampion *view, const EvoJudge *judge)
{
    const EvoCandidate *champion = judge != NULL ? judge->champion : NULL;
    clear_champion_view(view);
    *view = champion == NULL ? (EvoChampion){0}
                             : (EvoChampion){
                                   .ancestry = champion->ancestry,
                                   .crowned = judge->crowned,
                                   .score = evo_evaluation_score(champion->certificate),
                                   .holdout = evo_evaluation_score(champion->holdout),
                                   .tallies = evo_evaluation_tallies(champion->certificate),
                                   .holdout_tallies = evo_evaluation_tallies(champion->holdout),
                               };
}

/* Brings the strategy's context and the callers' views up to date. */
static void refresh_views(EvoSearch *search)
{
    EvoSearchContext *context = &search->context;
    const EvoJudge *judge = search->state.judge;
    const EvoSeedStanding *standing = search->state.standing;
    EvoSeedResult *seed_result = &search->seed_result;
    refresh_champion_view(&search->champion, judge);
    refresh_champion_view(&seed_result->descendant, evo_seed_standing_judge(standing, judge));
    if (standing->seed_score != NULL) {
        seed_result->seed = standing->seed;
        seed_result->seed_score = evo_evaluation_score(standing->seed_score);
    }
    if (judge->champion != NULL) {
        context->champion = judge->champion->ancestry;
        context->crowned = judge->crowned;
        context->champion_score = evo_judge_held_score(judge);
    }
    context->descendant = seed_result->descendant.ancestry;
    context->shortlist = evo_seed_screen_shortlist(search->state.screen);
    context->generation = search->figures.generation;
    evo_operator_weights(&context->problem->parameters, search->yields.recent,
                         context->operator_weights);
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        const EvoOperatorYield *yield = &search->yields.total[i];
        search->operators[i] = (EvoOperatorRecord){evo_operator_name(i), (uint64_t)yield->tries,
                                                   (uint64_t)yield->gains, yield->points};
    }
}

static void adapt_to_problem(EvoSearch *search, const Fingerprint *was)
{
    const Fingerprint is = fingerprint_of(search->context.problem);
    State *state = &search->state;
    EvoJudge *const judges[] = {state->judge, state->standing->judge};
    EvoRng rng = stream_of(search, STREAM_START);
    EvoRng holdout_rng = stream_of(search, STREAM_HOLDOUT);
    const gboolean had_short_matches = was->revision < FULL_MATCHES_REVISION;
    search->has_changed_course = was->revision != is.revision;
    if (is.seeds > was->seeds || is.hill != was->hill) {
        evo_seed_screen_free(state->screen);
        state->screen = evo_seed_screen_new(&search->context);
        state->has_new_seeds |= is.seeds > was->seeds;
        g_clear_pointer(&state->standing->seed_score, evo_evaluation_free);
    }
    if (is.hill != was->hill || (had_short_matches && search->hill->reads_pspace)) {
        evo_elites_forget_scores(search->elites);
        state->strategy->kind->forget_scores(state->strategy);
    }
    for (guint i = 0; i < G_N_ELEMENTS(judges); i++) {
        if (is.hill != was->hill || had_short_matches) {
            evo_judge_forget_hill(judges[i], &rng);
        }
        if (is.holdout != was->holdout || had_short_matches) {
            evo_judge_forget_holdout(judges[i], &holdout_rng);
        }
    }
}

static gboolean restore(EvoSearch *search, GBytes *checkpoint, GError **error)
{
    g_autoptr(GVariant) record = evo_checkpoint_unpack(checkpoint, error);
    if (record == NULL) {
        return FALSE;
    }
    g_autoptr(GVariant) name = evo_record_get(record, "strategy", "s");
    const EvoStrategyKind *kind = evo_strategy_of_checkpoint(g_variant_get_string(name, NULL));
    if (kind == NULL) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "the run has a search strategy that this redbreed lacks; install a newer "
                        "release");
    }
    g_autoptr(GVariant) judge = evo_record_get(record, "judge", EVO_RECORD_TYPE);
    g_autoptr(GVariant) screen = evo_record_get(record, "screen", EVO_RECORD_TYPE);
    g_autoptr(GVariant) standing = evo_record_get(record, "seed_standing", EVO_RECORD_TYPE);
    g_autoptr(GVariant) operators = evo_record_get(record, "operators", EVO_RECORD_TYPE);
    g_autoptr(GVariant) population = evo_record_get(record, "population", EVO_RECORD_TYPE);
    g_autoptr(GPtrArray) elites = evo_records_get(record, "elites");
    Fingerprint fingerprint = {0};
    evo_record_read(record, fingerprint_fields, &fingerprint);
    evo_record_read(record, figures_fields, &search->figures);
    evo_record_read(record, state_fields, &search->state);
    search->state.screen = evo_seed_screen_decode(screen, &search->context);
    evo_seed_standing_decode(search->state.standing, standing);
    evo_judge_decode(search->state.judge, judge);
    evo_yields_decode(operators, &search->yields);
    evo_elites_decode(search->elites, elites, &search->hill->rules);
    refresh_views(search);
    search->state.strategy = kind->decode(&search->context, population);
    adapt_to_problem(search, &fingerprint);
    return TRUE;
}

static gboolean begin(EvoSearch *search, GError **error)
{
    const EvoProblem *problem = search->context.problem;
    const EvoStrategyKind *kind = problem->strategy != NULL
                                      ? evo_strategy_find(problem->strategy, error)
                                      : evo_strategy_default(problem, search->library);
    if (kind == NULL) {
        g_prefix_error(error, "the setting strategy ");
        return FALSE;
    }
    EvoRng rng = stream_of(search, STREAM_START);
    search->state.screen = evo_seed_screen_new(&search->context);
    search->state.strategy = kind->create(&search->context, &rng);
    return TRUE;
}

EvoSearch *evo_search_new(const EvoProblem *problem, GBytes *checkpoint, GError **error)
{
    EvoLibrary *library = evo_problem_library(problem, error);
    if (library == NULL) {
        return NULL;
    }
    g_autoptr(EvoSearch) search = g_new0(EvoSearch, 1);
    search->library = library;
    search->hill = evo_problem_objective(problem);
    search->holdout = evo_objective_new(&problem->rules, problem->holdout, NULL, 0);
    search->elites = evo_elites_new();
    search->islands = g_string_new(NULL);
    search->short_hill = evo_problem_short_objective(problem);
    search->context = (EvoSearchContext){.problem = problem,
                                         .library = library,
                                         .objective = search->hill,
                                         .short_objective = search->short_hill,
                                         .elites = search->elites};
    const EvoObjectives objectives = {search->hill, search->holdout};
    search->state.judge = evo_judge_new(&problem->parameters, &objectives);
    search->state.standing = evo_seed_standing_new(&search->context, &objectives);
    if (!(checkpoint != NULL ? restore(search, checkpoint, error) : begin(search, error))) {
        return NULL;
    }
    refresh_views(search);
    return g_steal_pointer(&search);
}

void evo_search_free(EvoSearch *search)
{
    clear_champion_view(&search->champion);
    clear_champion_view(&search->seed_result.descendant);
    clear_state(&search->state);
    g_string_free(search->islands, TRUE);
    g_ptr_array_unref(search->elites);
    evo_objective_unref(search->holdout);
    evo_objective_unref(search->short_hill);
    evo_objective_unref(search->hill);
    evo_library_free(search->library);
    g_free(search);
}

GBytes *evo_search_checkpoint(const EvoSearch *search)
{
    const Fingerprint fingerprint = fingerprint_of(search->context.problem);
    const State *state = &search->state;
    const EvoStrategyKind *kind = state->strategy->kind;
    GVariantBuilder record;
    evo_record_begin(&record, fingerprint_fields, &fingerprint);
    evo_record_add_fields(&record, figures_fields, &search->figures);
    evo_record_add(&record, "strategy", g_variant_new_string(kind->name));
    evo_record_add(&record, "population", kind->encode(state->strategy));
    evo_record_add_fields(&record, state_fields, state);
    evo_record_add(&record, "screen", evo_seed_screen_encode(state->screen));
    evo_record_add(&record, "seed_standing", evo_seed_standing_encode(state->standing));
    evo_record_add(&record, "elites", evo_elites_encode(search->elites));
    evo_record_add(&record, "judge", evo_judge_encode(state->judge));
    evo_record_add(&record, "operators", evo_yields_encode(&search->yields));
    return evo_checkpoint_pack(g_variant_builder_end(&record));
}

/* Takes the figures, and offers each member to the elites. */
static void survey_members(EvoSearch *search, const GArray *members)
{
    const double elite_errors = search->context.problem->parameters.elite_errors;
    double sum = 0;
    search->figures.best = 0;
    for (guint i = 0; i < members->len; i++) {
        const EvoMember *member = &g_array_index(members, EvoMember, i);
        sum += member->score;
        search->figures.best = MAX(search->figures.best, member->score);
        if (member->is_scored) {
            evo_elites_offer(search->elites, member->niche, member->ancestry,
                             member->score - elite_errors * member->standard_error);
        }
    }
    search->figures.mean = sum / MAX(members->len, 1);
}

static GPtrArray *best_ancestry(const GArray *members)
{
    const EvoMember *best = &g_array_index(members, EvoMember, 0);
    for (guint i = 1; i < members->len; i++) {
        const EvoMember *member = &g_array_index(members, EvoMember, i);
        best = member->score > best->score ? member : best;
    }
    return best->ancestry;
}

/* One generation under way. */
typedef struct {
    EvoSearch *search;
    State *state; /* the copy */
    EvoExecutor *executor;
    const atomic_bool *stop;
    GPtrArray *planners;
    EvoRng rng;
    EvoGenerationReport report;
} Generation;

static gboolean run_planners(const Generation *generation)
{
    GPtrArray *planners = generation->planners;
    const gboolean done =
        planners->len == 0 ||
        evo_executor_run(generation->executor, (EvoPlanner *const *)planners->pdata, planners->len,
                         generation->stop);
    g_ptr_array_set_size(planners, 0);
    return done;
}

static gboolean play_screen(Generation *generation)
{
    State *state = generation->state;
    if (!evo_seed_screen_is_over(state->screen)) {
        evo_seed_screen_plan(state->screen, generation->planners);
        if (!run_planners(generation)) {
            return FALSE;
        }
        evo_seed_screen_gather(state->screen, &generation->report);
    }
    if (!evo_seed_screen_is_over(state->screen)) {
        evo_islands_append(generation->report.islands, EVO_ORIGIN_SEEDS, EVO_PHASE_SCREENING);
        return TRUE;
    }
    const GArray *shortlist = evo_seed_screen_shortlist(state->screen);
    EvoRng rng = stream_of(generation->search, STREAM_SEEDS);
    generation->search->context.shortlist = shortlist;
    if (shortlist->len > 0 && state->standing->seed_score == NULL) {
        evo_seed_standing_set_seed(state->standing, g_array_index(shortlist, uint32_t, 0), &rng);
    }
    if (state->has_new_seeds) {
        state->strategy->kind->take_in_seeds(state->strategy, &rng);
        state->has_new_seeds = FALSE;
    }
    return TRUE;
}

static void plan_judges(Generation *generation)
{
    const State *state = generation->state;
    evo_judge_plan(state->judge, generation->search->context.generation, generation->planners);
    evo_seed_standing_plan(state->standing, state->judge, &generation->rng, generation->planners);
}

/* The judges' rounds are played beside the strategy's first, where they help to fill the threads.
 */
static gboolean play_strategy(Generation *generation)
{
    EvoStrategy *strategy = generation->state->strategy;
    strategy->kind->plan(strategy, &generation->rng, generation->planners);
    if (generation->state->judge->champion != NULL) {
        plan_judges(generation);
    }
    while (generation->planners->len > 0) {
        if (!run_planners(generation)) {
            return FALSE;
        }
        strategy->kind->plan(strategy, &generation->rng, generation->planners);
    }
    strategy->kind->gather(strategy, &generation->report);
    return TRUE;
}

static gboolean play(Generation *generation)
{
    const State *state = generation->state;
    if (!play_screen(generation)) {
        return FALSE;
    }
    const gboolean breeds = evo_seed_screen_is_over(state->screen);
    if (breeds && !play_strategy(generation)) {
        return FALSE;
    }
    if (state->judge->champion == NULL) {
        /* The first generation ends by scoring its best member, so that it too has a champion. */
        evo_judge_appoint(state->judge, best_ancestry(generation->report.members),
                          &generation->rng);
    } else if (breeds) {
        return TRUE;
    }
    plan_judges(generation);
    return run_planners(generation);
}

/* Draws the conclusions of a generation whose state has replaced `earlier`. */
static void review(EvoSearch *search, const State *earlier, const EvoGenerationReport *report)
{
    const State *state = &search->state;
    EvoRng rng = stream_of(search, STREAM_REVIEW);
    EvoFigures *figures = &search->figures;
    figures->generation++;
    figures->children += report->children;
    figures->rounds += report->rounds + evo_judge_review(state->judge, figures->generation);
    figures->rounds += evo_seed_standing_review(state->standing, earlier->judge, state->judge,
                                                figures->generation);
    evo_yields_add(&search->yields, &search->context.problem->parameters, report->yields,
                   report->children);
    g_string_assign(search->islands, report->islands->str);
    refresh_views(search);
    survey_members(search, report->members);
    evo_judge_earn(state->judge, report->rounds);
    evo_nominate(state->judge, report->members, search->elites, FALSE, &rng);
    if (state->standing->judge->champion != NULL) {
        /* Half of the work or more was the descendants'. */
        evo_judge_earn(state->standing->judge, report->rounds / 2);
        evo_nominate(state->standing->judge, report->members, search->elites, TRUE, &rng);
    }
    if (evo_seed_screen_is_over(state->screen)) {
        state->strategy->kind->select(state->strategy, &rng);
    }
}

gboolean evo_search_step(EvoSearch *search, EvoExecutor *executor, const atomic_bool *stop)
{
    g_auto(State) state = copy_state(&search->state);
    g_autoptr(GPtrArray) planners = g_ptr_array_new();
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(EvoMember));
    g_autoptr(GString) islands = g_string_new(NULL);
    Generation generation = {
        .search = search,
        .state = &state,
        .executor = executor,
        .stop = stop,
        .planners = planners,
        .rng = stream_of(search, STREAM_PLAN),
        .report = {.members = members, .islands = islands},
    };
    search->context.generation = search->figures.generation + 1;
    if (!play(&generation)) {
        search->context.shortlist = evo_seed_screen_shortlist(search->state.screen);
        return FALSE;
    }
    const State earlier = search->state;
    search->state = state;
    state = earlier;
    review(search, &earlier, &generation.report);
    return TRUE;
}

gboolean evo_search_has_changed_course(const EvoSearch *search)
{
    return search->has_changed_course;
}

const EvoFigures *evo_search_figures(const EvoSearch *search)
{
    return &search->figures;
}

const char *evo_search_islands(const EvoSearch *search)
{
    return search->islands->str;
}

const EvoChampion *evo_search_champion(const EvoSearch *search)
{
    return search->champion.ancestry != NULL ? &search->champion : NULL;
}

const EvoSeedResult *evo_search_seed_result(const EvoSearch *search)
{
    return search->seed_result.descendant.ancestry != NULL ? &search->seed_result : NULL;
}

const GPtrArray *evo_search_elites(const EvoSearch *search)
{
    return search->elites;
}

const EvoOperatorRecord *evo_search_operators(const EvoSearch *search, guint *count)
{
    *count = EVO_OPERATOR_COUNT;
    return search->operators;
}
