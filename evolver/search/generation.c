/* Plays one generation of a search, and draws its conclusions. */
#include <math.h>

#include "evolver/search/nomination.h"
#include "evolver/search/search-internals.h"
#include "evolver/search/seed-screen.h"

/* Standard errors that are taken off a member's score when it is compared with the others for
 * show. Among many young lines some are lucky. */
static const double ELITE_ERRORS = 3;

/* Takes the figures, and offers each member to the elites. */
static void survey_members(EvoSearch *search, const GArray *members)
{
    double sum = 0;
    double best_bound = -INFINITY;
    for (guint i = 0; i < members->len; i++) {
        const EvoMember *member = &g_array_index(members, EvoMember, i);
        sum += member->score;
        if (member->score - ELITE_ERRORS * member->standard_error > best_bound) {
            best_bound = member->score - ELITE_ERRORS * member->standard_error;
            search->figures.best = member->score;
        }
        if (member->is_scored) {
            evo_elites_offer(search->elites, member->niche, member->ancestry,
                             member->score - ELITE_ERRORS * member->standard_error);
        }
    }
    search->figures.mean = sum / MAX(members->len, 1);
}

/* One generation under way. */
typedef struct {
    EvoSearch *search;
    EvoSearchState *state; /* the copy */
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
    EvoSearchState *state = generation->state;
    EvoSearchContext *context = &generation->search->context;
    if (context->problem->seeds->len == 0 || state->shortlist->len > 0) {
        return TRUE;
    }
    g_autoptr(EvoRace) screen = evo_seed_screen_new(context);
    g_ptr_array_add(generation->planners, evo_race_planner(screen));
    if (!run_planners(generation)) {
        return FALSE;
    }
    generation->report.rounds += evo_race_cost(screen).rounds;
    g_array_unref(state->shortlist);
    context->shortlist = state->shortlist = evo_seed_screen_shortlist(screen, context);
    const uint32_t best = g_array_index(state->shortlist, uint32_t, 0);
    if (state->standing->seed_score == NULL || state->standing->seed != best) {
        EvoRng rng = evo_search_stream(generation->search, EVO_STREAM_SEEDS);
        evo_seed_standing_set_seed(state->standing, best, &rng);
    }
    if (state->has_new_seeds) {
        state->strategy->kind->take_in_seeds(state->strategy);
        state->has_new_seeds = FALSE;
    }
    return TRUE;
}

static void plan_judges(Generation *generation)
{
    const EvoSearchState *state = generation->state;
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

/* The screen has played more rounds than any line, so it knows the best seed better. */
static GPtrArray *first_champion(const Generation *generation)
{
    const EvoSearchContext *context = &generation->search->context;
    const GArray *members = generation->report.members;
    const EvoMember *best = &g_array_index(members, EvoMember, 0);
    for (guint i = 0; context->shortlist->len > 0 && !best->is_chosen &&
                      evo_ancestry_is_seeded(best->ancestry) && i < members->len;
         i++) {
        GPtrArray *ancestry = g_array_index(members, EvoMember, i).ancestry;
        if (mars_warrior_same_code(
                evo_ancestry_heir(ancestry)->warrior,
                context->problem->seeds->pdata[generation->state->standing->seed])) {
            return ancestry;
        }
    }
    return best->ancestry;
}

static gboolean play(Generation *generation)
{
    EvoJudge *judge = generation->state->judge;
    if (!play_screen(generation) || !play_strategy(generation)) {
        return FALSE;
    }
    if (judge->champion == NULL) {
        /* The first generation ends by scoring its best member, so that it too has a champion. */
        evo_judge_appoint(judge, first_champion(generation), &generation->rng);
        plan_judges(generation);
    }
    return run_planners(generation);
}

/* Draws the conclusions of a generation whose state has replaced `earlier`. */
static void review(EvoSearch *search, const EvoSearchState *earlier,
                   const EvoGenerationReport *report)
{
    const EvoSearchState *state = &search->state;
    EvoRng rng = evo_search_stream(search, EVO_STREAM_REVIEW);
    EvoFigures *figures = &search->figures;
    figures->generation++;
    figures->children += report->children;
    figures->rounds += report->rounds + evo_judge_review(state->judge, figures->generation);
    figures->rounds += evo_seed_standing_review(state->standing, earlier->judge, state->judge,
                                                figures->generation);
    evo_operator_yields_add(search->yields, report->yields);
    g_string_assign(search->islands, report->islands->str);
    g_array_unref(search->designs);
    search->designs = g_array_ref(report->designs);
    evo_search_refresh(search);
    survey_members(search, report->members);
    const uint64_t bred = report->rounds - report->opening_rounds;
    evo_judge_earn(state->judge, bred);
    evo_nominate(state->judge, report->members, FALSE, &rng);
    if (state->standing->judge->champion != NULL) {
        /* Half of the work or more was the descendants'. */
        evo_judge_earn(state->standing->judge, bred / 2);
        evo_nominate(state->standing->judge, report->members, TRUE, &rng);
    }
    const guint newcomers = evo_league_admit(search->league, report->members, figures->generation);
    state->strategy->kind->select(state->strategy);
    if (newcomers > 0) {
        evo_search_change_league(search, &rng);
    }
}

gboolean evo_search_step(EvoSearch *search, EvoExecutor *executor, const atomic_bool *stop)
{
    g_auto(EvoSearchState) state = evo_search_state_copy(&search->state);
    g_autoptr(GPtrArray) planners = g_ptr_array_new();
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(EvoMember));
    g_autoptr(GString) islands = g_string_new(NULL);
    g_autoptr(GArray) designs = evo_design_standings_new();
    Generation generation = {
        .search = search,
        .state = &state,
        .executor = executor,
        .stop = stop,
        .planners = planners,
        .rng = evo_search_stream(search, EVO_STREAM_PLAN),
        .report = {.members = members, .designs = designs, .islands = islands},
    };
    search->context.generation = search->figures.generation + 1;
    if (!play(&generation)) {
        search->context.shortlist = search->state.shortlist;
        return FALSE;
    }
    const EvoSearchState earlier = search->state;
    search->state = state;
    state = earlier;
    review(search, &earlier, &generation.report);
    return TRUE;
}
