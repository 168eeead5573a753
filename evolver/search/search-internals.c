/* Keeps the views that a search's callers and its strategy read. */
#include "evolver/search/search-internals.h"

EvoSearchState evo_search_state_copy(const EvoSearchState *state)
{
    return (EvoSearchState){g_array_ref(state->shortlist),
                            state->strategy->kind->copy(state->strategy),
                            evo_judge_copy(state->judge), evo_seed_standing_copy(state->standing),
                            state->has_new_seeds};
}

void evo_search_state_clear(EvoSearchState *state)
{
    g_clear_pointer(&state->shortlist, g_array_unref);
    g_clear_pointer(&state->strategy, evo_strategy_free);
    g_clear_pointer(&state->judge, evo_judge_free);
    g_clear_pointer(&state->standing, evo_seed_standing_free);
}

EvoRng evo_search_stream(const EvoSearch *search, EvoStream stream)
{
    const uint64_t run = evo_seed_derive(search->context.problem->seed, stream);
    return evo_rng_new(evo_seed_derive(run, search->figures.generation), stream);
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

void evo_search_refresh(EvoSearch *search)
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
    }
    context->shortlist = search->state.shortlist;
    context->generation = search->figures.generation;
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        const EvoOperatorYield *yield = &search->yields[i];
        search->operators[i] = (EvoOperatorRecord){evo_operator_name(i), (uint64_t)yield->tries,
                                                   (uint64_t)yield->gains, yield->points};
    }
}

void evo_search_use_league(EvoSearch *search)
{
    const EvoSearchState *state = &search->state;
    search->context.objective = search->league->objective;
    search->context.short_objective = search->league->short_objective;
    search->context.opening_objective = search->league->opening_objective;
    state->judge->objectives.league = search->league->objective;
    state->standing->judge->objectives.league = search->league->objective;
}

void evo_search_change_league(EvoSearch *search, EvoRng *rng)
{
    const EvoSearchState *state = &search->state;
    evo_search_use_league(search);
    evo_judge_forget_league(state->judge, rng);
    evo_judge_forget_league(state->standing->judge, rng);
    evo_search_refresh(search);
    g_ptr_array_set_size(search->elites, 0);
    state->strategy->kind->forget_scores(state->strategy);
}

void evo_search_learn(EvoSearch *search, guint first)
{
    const GPtrArray *experience = search->context.problem->experience;
    for (guint i = first; i < experience->len; i++) {
        search->state.strategy->kind->learn(search->state.strategy, experience->pdata[i]);
    }
}

void evo_search_free(EvoSearch *search)
{
    clear_champion_view(&search->champion);
    clear_champion_view(&search->seed_result.descendant);
    evo_search_state_clear(&search->state);
    g_string_free(search->islands, TRUE);
    g_ptr_array_unref(search->elites);
    g_array_unref(search->designs);
    evo_steering_free(search->steering);
    evo_league_free(search->league);
    evo_objective_unref(search->alone);
    evo_objective_unref(search->holdout);
    evo_library_free(search->library);
    g_free(search);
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

char *evo_search_objection(const EvoSearch *search)
{
    const GPtrArray *ancestry = search->champion.ancestry;
    return ancestry != NULL
               ? evo_steering_objection(search->steering, evo_ancestry_heir(ancestry)->warrior)
               : NULL;
}

guint evo_search_rivals(const EvoSearch *search)
{
    return search->league->rivals->len;
}

const GPtrArray *evo_search_elites(const EvoSearch *search)
{
    return search->elites;
}

const GArray *evo_search_designs(const EvoSearch *search)
{
    return search->designs;
}

const EvoOperatorRecord *evo_search_operators(const EvoSearch *search, guint *count)
{
    *count = EVO_OPERATOR_COUNT;
    return search->operators;
}
