/* Makes a search, anew or from a checkpoint, and stores it in one. */
#include "evolver/base/record.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/search/checkpoint.h"
#include "evolver/search/experience.h"
#include "evolver/search/search-internals.h"

/* Raise this with any change that makes a seed take another course, as the signature test shows. A
 * run that is resumed under another revision says so. */
enum { SEARCH_REVISION = 13 };

/* The revisions that releases stored. */
enum { REVISION_OF_3DF9221 = 1, REVISION_OF_2794CFF = 9 };

static const EvoField state_fields[] = {EVO_FIELD(EvoSearchState, has_new_seeds), {0}};

/* What the problem and the program were when a checkpoint was taken. */
typedef struct {
    uint64_t hill;
    uint64_t holdout;
    uint64_t seeds;
    uint64_t rivals;
    uint64_t steering;
    uint32_t experience;
    uint32_t revision;
} Fingerprint;

static const EvoField fingerprint_fields[] = {
    EVO_FIELD(Fingerprint, hill),     EVO_FIELD(Fingerprint, holdout),
    EVO_FIELD(Fingerprint, seeds),    EVO_FIELD(Fingerprint, rivals),
    EVO_FIELD(Fingerprint, steering), EVO_FIELD(Fingerprint, experience),
    EVO_FIELD(Fingerprint, revision), {0},
};

static const EvoField figures_fields[] = {
    EVO_FIELD(EvoFigures, generation), EVO_FIELD(EvoFigures, rounds),
    EVO_FIELD(EvoFigures, children),   EVO_FIELD(EvoFigures, best),
    EVO_FIELD(EvoFigures, mean),       {0},
};

static uint64_t hash_of_all(const GPtrArray *warriors)
{
    uint64_t hash = warriors->len;
    for (guint i = 0; i < warriors->len; i++) {
        hash = hash * UINT64_C(0x100000001b3) + mars_warrior_hash(warriors->pdata[i]);
    }
    return hash;
}

static Fingerprint fingerprint_of(const EvoSearch *search)
{
    const EvoProblem *problem = search->context.problem;
    uint64_t hill = hash_of_all(problem->hill);
    for (guint i = 0; i < problem->weights->len; i++) {
        hill = evo_seed_derive(hill, g_double_hash(&g_array_index(problem->weights, double, i)));
    }
    /* 0 for a run that is not steered, as none of an earlier release was. */
    const double tie_bonus = evo_problem_tie_bonus(problem);
    const uint64_t steering = (uint64_t)g_double_hash(&tie_bonus) << 32U |
                              problem->parameters.only << 1U | (guint)problem->parameters.original;
    return (Fingerprint){
        hill,     hash_of_all(problem->holdout), problem->seeds->len, search->league->rivals->len,
        steering, problem->experience->len,      SEARCH_REVISION};
}

/* Whether the stored scores are of P-space matches that are shorter than today's, as 2794cff's were
 * in melees and in cores with few placements. */
static gboolean has_short_matches(const EvoSearch *search, uint32_t revision)
{
    const MarsRules *rules = &search->context.problem->rules;
    const EvoJudge *const judges[] = {search->state.judge, search->state.standing->judge};
    gboolean reads_pspace =
        search->league->objective->reads_pspace || search->holdout->reads_pspace;
    for (guint i = 0; i < G_N_ELEMENTS(judges); i++) {
        const EvoCandidate *champion = judges[i]->champion;
        reads_pspace |= champion != NULL &&
                        mars_warrior_reads_pspace(evo_ancestry_heir(champion->ancestry)->warrior);
    }
    return revision == REVISION_OF_2794CFF && reads_pspace &&
           (rules->warriors > 2 || 2 * mars_rules_positions(rules) < evo_hill_match_rounds(rules));
}

static void adapt_to_problem(EvoSearch *search, const Fingerprint *was)
{
    const EvoProblem *problem = search->context.problem;
    const Fingerprint is = fingerprint_of(search);
    EvoSearchState *state = &search->state;
    EvoJudge *const judges[] = {state->judge, state->standing->judge};
    EvoRng rng = evo_search_stream(search, EVO_STREAM_START);
    EvoRng holdout_rng = evo_search_stream(search, EVO_STREAM_HOLDOUT);
    const gboolean had_short_matches =
        was->revision == REVISION_OF_3DF9221 || has_short_matches(search, was->revision);
    search->has_changed_course = was->revision != is.revision;
    const gboolean has_other_classes = (uint32_t)is.steering >> 1U != (uint32_t)was->steering >> 1U;
    const gboolean has_other_seeds = is.seeds > was->seeds || (is.seeds > 0 && has_other_classes);
    if (has_other_seeds || is.hill != was->hill) {
        g_array_set_size(state->shortlist, 0);
        state->has_new_seeds |= has_other_seeds;
        g_clear_pointer(&state->standing->seed_score, evo_evaluation_free);
    }
    if (is.hill != was->hill || is.rivals != was->rivals || is.steering != was->steering ||
        (problem->parameters.original && is.seeds > was->seeds) ||
        (had_short_matches && search->league->hill->reads_pspace)) {
        evo_search_change_league(search, &rng);
        evo_judge_dismiss_contender(state->judge);
    }
    evo_search_learn(search, was->experience);
    for (guint i = 0; i < G_N_ELEMENTS(judges); i++) {
        if (is.hill != was->hill || had_short_matches) {
            evo_judge_forget_hill(judges[i], &rng);
        }
        if (is.holdout != was->holdout || had_short_matches) {
            evo_judge_forget_holdout(judges[i], &holdout_rng);
        }
    }
}

static gboolean restore(EvoSearch *search, const EvoStrategyKind *kind, GBytes *checkpoint,
                        GError **error)
{
    g_autoptr(GVariant) record = evo_checkpoint_unpack(checkpoint, error);
    if (record == NULL) {
        return FALSE;
    }
    g_autoptr(GVariant) name = evo_record_get(record, "strategy", "s");
    g_autoptr(GVariant) league = evo_record_get(record, "league", EVO_RECORD_TYPE);
    g_autoptr(GVariant) judge = evo_record_get(record, "judge", EVO_RECORD_TYPE);
    g_autoptr(GVariant) shortlist = evo_record_get(record, "shortlist", "au");
    g_autoptr(GVariant) standing = evo_record_get(record, "seed_standing", EVO_RECORD_TYPE);
    g_autoptr(GVariant) operators = evo_record_get(record, "operators", EVO_RECORD_TYPE);
    g_autoptr(GVariant) population = evo_record_get(record, "population", EVO_RECORD_TYPE);
    g_autoptr(GPtrArray) elites = evo_records_get(record, "elites");
    Fingerprint fingerprint = {0};
    evo_record_read(record, fingerprint_fields, &fingerprint);
    evo_record_read(record, figures_fields, &search->figures);
    evo_record_read(record, state_fields, &search->state);
    evo_league_decode(search->league, league);
    evo_search_use_league(search);
    gsize count = 0;
    const uint32_t *seeds = g_variant_get_fixed_array(shortlist, &count, sizeof *seeds);
    g_array_append_vals(search->state.shortlist, seeds, count);
    evo_seed_standing_decode(search->state.standing, standing);
    evo_judge_decode(search->state.judge, judge);
    evo_operator_yields_decode(operators, search->yields);
    evo_elites_decode(search->elites, elites, &search->context.problem->rules);
    evo_search_refresh(search);
    if (g_str_equal(g_variant_get_string(name, NULL), kind->name)) {
        search->state.strategy = kind->decode(&search->context, population);
    } else {
        /* The warriors of an earlier release's strategy become lines. */
        g_autoptr(GVariant) experience = evo_experience_of(record);
        search->state.strategy = kind->create(&search->context);
        search->state.has_new_seeds = search->context.problem->seeds->len > 0;
        if (kind->learn != NULL) {
            kind->learn(search->state.strategy, experience);
        }
    }
    adapt_to_problem(search, &fingerprint);
    return TRUE;
}

EvoSearch *evo_search_new(const EvoProblem *problem, const EvoStrategyKind *kind,
                          GBytes *checkpoint, GError **error)
{
    EvoLibrary *library = evo_problem_library(problem, error);
    if (library == NULL) {
        return NULL;
    }
    g_autoptr(EvoSearch) search = g_new0(EvoSearch, 1);
    search->library = library;
    const EvoLeague *league = search->league = evo_league_new(problem);
    search->holdout = evo_objective_new(&problem->rules, problem->holdout, NULL, 0);
    search->alone = evo_problem_alone_objective(problem);
    search->steering = evo_steering_new(problem);
    search->designs = evo_design_standings_new();
    search->state.shortlist = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    search->elites = evo_elites_new();
    search->islands = g_string_new(NULL);
    search->context = (EvoSearchContext){.problem = problem,
                                         .library = library,
                                         .alone = search->alone,
                                         .steering = search->steering,
                                         .prior = problem->prior};
    const EvoObjectives objectives = {league->objective, league->hill, search->holdout};
    search->state.judge = evo_judge_new(problem, &objectives);
    search->state.standing = evo_seed_standing_new(&search->context, &objectives);
    evo_search_use_league(search);
    if (checkpoint == NULL) {
        search->state.strategy = kind->create(&search->context);
        search->state.has_new_seeds = problem->seeds->len > 0;
        evo_search_learn(search, 0);
    } else if (!restore(search, kind, checkpoint, error)) {
        return NULL;
    }
    evo_search_refresh(search);
    return g_steal_pointer(&search);
}

GBytes *evo_search_checkpoint(const EvoSearch *search)
{
    const Fingerprint fingerprint = fingerprint_of(search);
    const EvoSearchState *state = &search->state;
    const EvoStrategyKind *kind = state->strategy->kind;
    GVariantBuilder record;
    evo_record_begin(&record, fingerprint_fields, &fingerprint);
    evo_record_add_fields(&record, figures_fields, &search->figures);
    evo_record_add(&record, "strategy", g_variant_new_string(kind->name));
    evo_record_add(&record, "population", kind->encode(state->strategy));
    evo_record_add_fields(&record, state_fields, state);
    evo_record_add(&record, "league", evo_league_encode(search->league));
    evo_record_add(&record, "shortlist",
                   g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, state->shortlist->data,
                                             state->shortlist->len, sizeof(uint32_t)));
    evo_record_add(&record, "seed_standing", evo_seed_standing_encode(state->standing));
    evo_record_add(&record, "elites", evo_elites_encode(search->elites));
    evo_record_add(&record, "judge", evo_judge_encode(state->judge));
    evo_record_add(&record, "operators", evo_operator_yields_encode(search->yields));
    return evo_checkpoint_pack(g_variant_builder_end(&record));
}
