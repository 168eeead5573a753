/* Plays one generation of a search, and draws its conclusions. */
#include "evolver/search/nomination.h"
#include "evolver/search/search-internals.h"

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
    EvoRng rng = evo_search_stream(generation->search, EVO_STREAM_SEEDS);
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
    evo_league_plan(generation->state->league, &generation->search->context,
                    generation->report.members, &generation->rng, generation->planners);
    return run_planners(generation);
}

static gboolean play(Generation *generation)
{
    const EvoSearchState *state = generation->state;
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
static void review(EvoSearch *search, const EvoSearchState *earlier,
                   const EvoGenerationReport *report)
{
    const EvoSearchState *state = &search->state;
    EvoRng rng = evo_search_stream(search, EVO_STREAM_REVIEW);
    EvoFigures *figures = &search->figures;
    figures->generation++;
    figures->children += report->children;
    figures->rounds += report->rounds + evo_judge_review(state->judge, figures->generation);
    figures->rounds += evo_league_rounds(state->league);
    figures->rounds += evo_seed_standing_review(state->standing, earlier->judge, state->judge,
                                                figures->generation);
    evo_operator_yields_add(search->yields, report->yields);
    g_string_assign(search->islands, report->islands->str);
    evo_search_refresh(search);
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
    const double newcomers = evo_league_admit(state->league, figures->generation);
    if (newcomers > 0) {
        evo_search_change_league(search, 1 - newcomers / state->league->objective->size, &rng);
    }
}

gboolean evo_search_step(EvoSearch *search, EvoExecutor *executor, const atomic_bool *stop)
{
    g_auto(EvoSearchState) state = evo_search_state_copy(&search->state);
    g_autoptr(GPtrArray) planners = g_ptr_array_new();
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(EvoMember));
    g_autoptr(GString) islands = g_string_new(NULL);
    Generation generation = {
        .search = search,
        .state = &state,
        .executor = executor,
        .stop = stop,
        .planners = planners,
        .rng = evo_search_stream(search, EVO_STREAM_PLAN),
        .report = {.members = members, .islands = islands},
    };
    search->context.generation = search->figures.generation + 1;
    if (!play(&generation)) {
        search->context.shortlist = evo_seed_screen_shortlist(search->state.screen);
        return FALSE;
    }
    const EvoSearchState earlier = search->state;
    search->state = state;
    state = earlier;
    review(search, &earlier, &generation.report);
    return TRUE;
}
