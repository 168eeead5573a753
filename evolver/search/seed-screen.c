#include "evolver/search/seed-screen.h"

#include <math.h>

#include "evolver/analysis/likeness.h"

enum {
    SCREEN_STREAM = 100,
    LEAST_FIRST_ROUNDS = 24,
    MOST_FIRST_ROUNDS = 2000,
    /* The first stage takes as long as this many of the run's first generations. */
    FIRST_STAGE_GENERATIONS = 3,
};

/* The index of each entrant among the seeds: those of a wanted class, or all if there is none. */
static GArray *entrants_of(const EvoProblem *problem)
{
    GArray *entrants = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; problem->parameters.only != 0 && i < problem->seeds->len; i++) {
        if (evo_has_wanted_class(problem, problem->seeds->pdata[i])) {
            g_array_append_val(entrants, i);
        }
    }
    const gboolean takes_all = entrants->len == 0;
    for (uint32_t i = 0; takes_all && i < problem->seeds->len; i++) {
        g_array_append_val(entrants, i);
    }
    return entrants;
}

EvoRace *evo_seed_screen_new(const EvoSearchContext *context)
{
    const EvoProblem *problem = context->problem;
    g_autoptr(GArray) entrants = entrants_of(problem);
    const double affordable = FIRST_STAGE_GENERATIONS * evo_problem_generation_turns(problem) /
                              (evo_problem_round_turns(problem) * entrants->len);
    const EvoRaceTerms terms = {
        .seed = evo_seed_derive(problem->seed, SCREEN_STREAM),
        .first_rounds = (uint64_t)CLAMP(affordable, LEAST_FIRST_ROUNDS, MOST_FIRST_ROUNDS),
        .finalists = 1,
        .kept_share = 0.5,
        .tie_bonus = evo_problem_tie_bonus(problem)};
    EvoRace *race = evo_race_new(context->objective, &terms);
    for (guint i = 0; i < entrants->len; i++) {
        evo_race_enter(race, problem->seeds->pdata[g_array_index(entrants, uint32_t, i)], 0);
    }
    return race;
}

GArray *evo_seed_screen_shortlist(const EvoRace *screen, const EvoSearchContext *context)
{
    const EvoProblem *problem = context->problem;
    g_autoptr(GArray) entrants = entrants_of(problem);
    GArray *shortlist = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func((GDestroyNotify)evo_shape_free);
    for (guint i = 0; i < MIN(evo_race_size(screen), problem->parameters.shortlist); i++) {
        const uint32_t seed = g_array_index(entrants, uint32_t, evo_race_entrant(screen, i)->id);
        EvoShape *shape = evo_shape_new(&problem->rules, problem->seeds->pdata[seed]);
        if (!g_ptr_array_find_with_equal_func(shapes, shape, (GEqualFunc)evo_are_near_copies,
                                              NULL)) {
            g_array_append_val(shortlist, seed);
        }
        g_ptr_array_add(shapes, shape);
    }
    return shortlist;
}
