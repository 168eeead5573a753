#include "evolver/search/league.h"

#include <math.h>

#include "evolver/base/record.h"
#include "evolver/evaluation/evaluation.h"
#include "evolver/search/elites.h"
#include "evolver/source/likeness.h"

typedef struct {
    MarsWarrior *warrior;
    uint32_t niche;
    EvoEvaluation *evaluation; /* against the champion alone */
} Challenger;

static const EvoField fields[] = {EVO_FIELD(EvoLeague, season_end), {0}};

static void clear_challenger(gpointer data)
{
    Challenger *challenger = data;
    mars_warrior_unref(challenger->warrior);
    evo_evaluation_free(challenger->evaluation);
}

static GArray *new_challengers(void)
{
    GArray *challengers = g_array_new(FALSE, FALSE, sizeof(Challenger));
    g_array_set_clear_func(challengers, clear_challenger);
    return challengers;
}

static void make_objectives(EvoLeague *league)
{
    const EvoProblem *problem = league->problem;
    g_clear_pointer(&league->objective, evo_objective_unref);
    g_clear_pointer(&league->short_objective, evo_objective_unref);
    league->objective = league->rivals->len > 0 ? evo_problem_objective(problem, league->rivals)
                                                : evo_objective_ref(league->hill);
    league->short_objective = evo_problem_short_objective(problem, league->rivals);
}

EvoLeague *evo_league_new(const EvoProblem *problem)
{
    EvoLeague *league = g_new(EvoLeague, 1);
    *league = (EvoLeague){.problem = problem,
                          .rivals = mars_warrior_array_new(),
                          .season_end = problem->parameters.first_season,
                          .hill = evo_problem_objective(problem, NULL),
                          .challengers = new_challengers()};
    make_objectives(league);
    return league;
}

EvoLeague *evo_league_copy(const EvoLeague *league)
{
    EvoLeague *copy = g_new(EvoLeague, 1);
    *copy = (EvoLeague){.problem = league->problem,
                        .rivals = mars_warrior_array_new(),
                        .season_end = league->season_end,
                        .hill = evo_objective_ref(league->hill),
                        .objective = evo_objective_ref(league->objective),
                        .short_objective = evo_objective_ref(league->short_objective),
                        .challengers = new_challengers()};
    evo_warriors_extend(copy->rivals, league->rivals);
    return copy;
}

void evo_league_free(EvoLeague *league)
{
    g_array_unref(league->challengers);
    g_clear_pointer(&league->champion, mars_warrior_unref);
    evo_objective_unref(league->short_objective);
    evo_objective_unref(league->objective);
    evo_objective_unref(league->hill);
    g_ptr_array_unref(league->rivals);
    g_free(league);
}

static gboolean has_code(GPtrArray *warriors, const MarsWarrior *warrior)
{
    return g_ptr_array_find_with_equal_func(warriors, warrior, (GEqualFunc)mars_warrior_same_code,
                                            NULL);
}

static gboolean is_opponent(const EvoLeague *league, const MarsWarrior *warrior)
{
    return has_code(league->rivals, warrior) || has_code(league->problem->hill, warrior);
}

static void add_challenger(EvoLeague *league, const EvoObjective *champion,
                           const GPtrArray *ancestry, uint32_t niche, uint64_t seed)
{
    const MarsWarrior *warrior = evo_ancestry_heir(ancestry)->warrior;
    gboolean is_new =
        !is_opponent(league, warrior) && !mars_warrior_same_code(warrior, league->champion);
    for (guint i = 0; is_new && i < league->challengers->len; i++) {
        is_new = !mars_warrior_same_code(g_array_index(league->challengers, Challenger, i).warrior,
                                         warrior);
    }
    if (is_new && league->challengers->len < league->problem->parameters.challengers) {
        const Challenger challenger = {mars_warrior_ref(warrior), niche,
                                       evo_evaluation_new(champion, warrior, seed)};
        g_array_append_val(league->challengers, challenger);
    }
}

void evo_league_plan(EvoLeague *league, const EvoSearchContext *context, const GArray *members,
                     EvoRng *rng, GPtrArray *planners)
{
    const EvoProblem *problem = league->problem;
    if (!evo_problem_has_league(problem) || context->generation < league->season_end ||
        context->champion == NULL) {
        return;
    }
    league->champion = mars_warrior_ref(evo_ancestry_heir(context->champion)->warrior);
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, league->champion);
    const uint32_t rounds = (uint32_t)problem->parameters.challenge_rounds;
    g_autoptr(EvoObjective) champion = evo_objective_new(&problem->rules, alone, NULL, rounds);
    const uint64_t seed = evo_rng_next64(rng);
    for (guint i = 0; i < context->elites->len; i++) {
        const EvoElite *elite = context->elites->pdata[i];
        add_challenger(league, champion, elite->ancestry, evo_elite_niche(elite), seed);
    }
    for (guint i = 0; i < members->len; i++) {
        const EvoMember *member = &g_array_index(members, EvoMember, i);
        if (member->is_scored) {
            add_challenger(league, champion, member->ancestry, member->niche, seed);
        }
    }
    for (guint i = 0; i < league->challengers->len; i++) {
        EvoEvaluation *evaluation = g_array_index(league->challengers, Challenger, i).evaluation;
        evo_evaluation_spend(evaluation, rounds);
        g_ptr_array_add(planners, evo_evaluation_planner(evaluation));
    }
}

uint64_t evo_league_rounds(const EvoLeague *league)
{
    uint64_t rounds = 0;
    for (guint i = 0; i < league->challengers->len; i++) {
        rounds +=
            evo_evaluation_rounds(g_array_index(league->challengers, Challenger, i).evaluation);
    }
    return rounds;
}

static gint better_challenger_first(gconstpointer a, gconstpointer b)
{
    const double one = evo_evaluation_score(((const Challenger *)a)->evaluation).score;
    const double other = evo_evaluation_score(((const Challenger *)b)->evaluation).score;
    return (one < other) - (one > other);
}

/* Variants of one design share their faults. Many of them would count as one opponent of great
 * weight, and the run would learn those faults instead of strength. */
static void add_unless_variant(const EvoLeague *league, GPtrArray *rivals,
                               const MarsWarrior *warrior)
{
    for (guint i = 0; i < rivals->len; i++) {
        if (evo_are_variants(rivals->pdata[i], warrior, &league->problem->rules)) {
            return;
        }
    }
    g_ptr_array_add(rivals, mars_warrior_ref(warrior));
}

/* The best challenger of each niche comes before the second best of any, since warriors that behave
 * alike exploit the same weakness. */
static void add_exploiters(const EvoLeague *league, GPtrArray *newcomers)
{
    G_STATIC_ASSERT(EVO_ELITE_ROWS * EVO_ELITE_COLUMNS <= 64);
    const guint most = newcomers->len + (guint)league->problem->parameters.exploiters;
    g_array_sort(league->challengers, better_challenger_first);
    for (guint pass = 0; pass < 2; pass++) {
        uint64_t niches = 0;
        for (guint i = 0; i < league->challengers->len && newcomers->len < most; i++) {
            const Challenger *challenger = &g_array_index(league->challengers, Challenger, i);
            const uint64_t niche = UINT64_C(1) << challenger->niche % 64;
            if (((niches & niche) == 0) == (pass == 0)) {
                add_unless_variant(league, newcomers, challenger->warrior);
            }
            niches |= niche;
        }
    }
}

guint evo_league_admit(EvoLeague *league, uint64_t generation)
{
    const EvoParameters *parameters = &league->problem->parameters;
    if (league->champion == NULL) {
        return 0;
    }
    g_autoptr(GPtrArray) newcomers = mars_warrior_array_new();
    if (!is_opponent(league, league->champion)) {
        g_ptr_array_add(newcomers, mars_warrior_ref(league->champion));
    }
    add_exploiters(league, newcomers);
    g_array_set_size(league->challengers, 0);
    g_clear_pointer(&league->champion, mars_warrior_unref);
    league->season_end =
        generation + MAX((uint64_t)ceil(parameters->season_share * (double)generation),
                         parameters->first_season);
    if (newcomers->len == 0) {
        return 0;
    }
    const guint joined = MIN(newcomers->len, parameters->rivals);
    for (guint i = 0; i < league->rivals->len; i++) {
        add_unless_variant(league, newcomers, league->rivals->pdata[i]);
    }
    g_ptr_array_set_size(newcomers, (gint)MIN(newcomers->len, parameters->rivals));
    g_ptr_array_unref(league->rivals);
    league->rivals = g_steal_pointer(&newcomers);
    make_objectives(league);
    return joined;
}

GVariant *evo_league_encode(const EvoLeague *league)
{
    GVariantBuilder record;
    evo_record_begin(&record, fields, league);
    evo_record_add(&record, "rivals", evo_warriors_encode(league->rivals));
    return g_variant_builder_end(&record);
}

void evo_league_decode(EvoLeague *league, GVariant *record)
{
    evo_record_read(record, fields, league);
    if (evo_problem_has_league(league->problem)) {
        g_autoptr(GVariant) rivals = evo_record_get(record, "rivals", EVO_WARRIORS_TYPE);
        g_ptr_array_extend_and_steal(league->rivals,
                                     evo_warriors_decode(rivals, &league->problem->rules));
        make_objectives(league);
    }
}
