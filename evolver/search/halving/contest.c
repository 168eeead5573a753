#include "evolver/search/halving/contest.h"

#include <math.h>

#include "evolver/genetics/merge.h"
#include "evolver/search/halving/learning.h"

static const double INHERITED_EVIDENCE = 0.7;

static const EvoParameters *parameters_of(const EvoContest *contest)
{
    return &contest->context->problem->parameters;
}

static EvoSibling *sibling_at(const EvoHalvingIsland *island, guint place)
{
    return island->siblings->pdata[evo_halving_entrant(island->race, place)->id];
}

static uint64_t scaled(const EvoContest *contest, uint64_t bouts)
{
    return (uint64_t)MIN(ceil((double)bouts * contest->island->race_scale), G_MAXINT32 / 2);
}

static gboolean has_matches(const EvoContest *contest)
{
    const EvoHalvingIsland *island = contest->island;
    const EvoIndividual *parent = evo_halving_island_parent(island);
    gboolean found = contest->context->objective->reads_pspace ||
                     (parent != NULL && mars_warrior_reads_pspace(parent->warrior));
    for (guint i = 0; i < island->siblings->len; i++) {
        const EvoSibling *sibling = island->siblings->pdata[i];
        found |= mars_warrior_reads_pspace(sibling->individual->warrior);
    }
    return found;
}

/* Enters all siblings, and the parent as the incumbent, on a new panel of at least `bouts`. */
static void begin_race(const EvoContest *contest, EvoStep step, uint64_t bouts, double prior_bouts)
{
    EvoHalvingIsland *island = contest->island;
    const EvoParameters *parameters = parameters_of(contest);
    const EvoObjective *objective = evo_step_objective(contest->context, step);
    const uint32_t unit = has_matches(contest) ? objective->match_rounds : 1;
    const EvoHalvingTerms terms = {
        .seed = evo_rng_next64(contest->rng),
        .laps = (uint32_t)ceil((double)bouts / objective->size / unit) * unit,
        .prior_bouts = prior_bouts,
        .optimism = step == EVO_STEP_SELECTION ? parameters->optimism_errors : 0,
    };
    g_clear_pointer(&island->race, evo_halving_free);
    island->step = step;
    island->race = evo_halving_new(
        objective, &terms, evo_allocation_rates(island->allocation, parameters->most_rate_ratio));
    for (guint i = 0; i < island->siblings->len; i++) {
        const EvoSibling *sibling = island->siblings->pdata[i];
        evo_halving_enter(island->race, i, sibling->individual->warrior, sibling->prediction);
    }
    if (island->ancestry != NULL) {
        evo_halving_set_incumbent(island->race, evo_halving_island_parent(island)->warrior);
    }
}

void evo_contest_begin(const EvoContest *contest)
{
    const EvoHalvingIsland *island = contest->island;
    const EvoParameters *parameters = parameters_of(contest);
    if (island->siblings->len == 0) {
        return;
    }
    const gboolean has_parent = island->ancestry != NULL;
    const uint64_t first =
        has_parent ? (uint64_t)ceil((double)parameters->selection_bouts *
                                    pow(island->race_scale, 1 - parameters->race_breadth))
                   : parameters->founder_bouts;
    /* Each halving doubles the bouts, so this is more than the last stage can reach. */
    const uint64_t most = MIN(first * island->siblings->len, G_MAXINT32 / 2);
    const gboolean has_predictions = has_parent && parameters->candidates > 0;
    begin_race(contest, EVO_STEP_SELECTION, most,
               has_predictions ? parameters->prediction_bouts : 0);
    evo_halving_begin_stage(island->race, first);
}

/* Adds children with the changes of the best two finalists, of the best three, and so on. */
static void add_merges(const EvoContest *contest, GPtrArray *finalists)
{
    const EvoIndividual *parent = evo_halving_island_parent(contest->island);
    const guint count = finalists->len;
    const EvoSibling *merged = finalists->pdata[0];
    for (guint i = 1; i < count && finalists->len - count < parameters_of(contest)->merges; i++) {
        const EvoSibling *other = finalists->pdata[i];
        g_autoptr(EvoIndividual) child = evo_merge_siblings(contest->context->library, parent,
                                                            merged->individual, other->individual);
        if (child != NULL &&
            evo_halving_island_admits(contest->island, contest->context->problem, child) &&
            evo_siblings_add(finalists,
                             evo_sibling_new(g_steal_pointer(&child),
                                             merged->operators | other->operators, ""))) {
            merged = finalists->pdata[finalists->len - 1];
        }
    }
}

void evo_contest_begin_confirmation(const EvoContest *contest)
{
    const EvoParameters *parameters = parameters_of(contest);
    begin_race(contest, EVO_STEP_CONFIRMATION, scaled(contest, parameters->most_confirmation_bouts),
               0);
    evo_halving_begin_stage(contest->island->race, scaled(contest, parameters->confirmation_bouts));
}

static void confirm_finalists(const EvoContest *contest)
{
    EvoHalvingIsland *island = contest->island;
    GPtrArray *finalists = evo_siblings_new();
    for (guint place = 0; place < island->race->entrants->len; place++) {
        const EvoSibling *sibling = sibling_at(island, place);
        g_ptr_array_add(finalists, evo_sibling_new(evo_individual_ref(sibling->individual),
                                                   sibling->operators, sibling->locus));
    }
    if (island->ancestry != NULL) {
        add_merges(contest, finalists);
    }
    g_ptr_array_unref(island->siblings);
    island->siblings = finalists;
    evo_contest_begin_confirmation(contest);
}

/* Drops those that play exactly as the parent does, and those that trail it by more than `errors`
 * standard errors. Then keeps at most `most`. */
static void drop_entrants(EvoHalving *race, double errors, guint most)
{
    for (guint place = race->entrants->len; race->incumbent != NULL && place-- > 0;) {
        const EvoLead lead = evo_halving_lead(race, evo_halving_entrant(race, place));
        if (lead.is_neutral || lead.points < -errors * lead.standard_error) {
            g_ptr_array_remove_index(race->entrants, place);
        }
    }
    g_ptr_array_set_size(race->entrants, (gint)MIN(race->entrants->len, most));
}

static void rescale(const EvoContest *contest, double factor)
{
    EvoHalvingIsland *island = contest->island;
    island->race_scale =
        CLAMP(island->race_scale * factor, 1, parameters_of(contest)->most_race_scale);
}

static void review_selection(const EvoContest *contest)
{
    EvoHalvingIsland *island = contest->island;
    EvoHalving *race = island->race;
    const EvoParameters *parameters = parameters_of(contest);
    for (guint place = 0; place < race->entrants->len; place++) {
        sibling_at(island, place)->effect =
            evo_halving_effect(race, evo_halving_entrant(race, place));
        sibling_at(island, place)->bouts = race->finished;
    }
    drop_entrants(race, parameters->hopeless_errors,
                  MAX((race->entrants->len + 1) / 2, (guint)parameters->race_finalists));
    if (race->entrants->len > parameters->race_finalists && !evo_halving_is_panel_spent(race)) {
        evo_halving_begin_stage(race, 2 * (uint64_t)race->finished);
        return;
    }
    if (island->ancestry != NULL) {
        evo_learn_from_selection(island, contest->context->problem, contest->yields);
    }
    if (race->entrants->len > 0) {
        confirm_finalists(contest);
    } else {
        evo_halving_island_end_race(island);
    }
}

static void note_score(EvoHalvingIsland *island, const EvoScorecard *scorecard)
{
    const double bouts = evo_scorecard_played(scorecard);
    const double mean = evo_scorecard_mean(scorecard);
    island->evidence += bouts;
    island->score += (mean - island->score) * bouts / island->evidence;
    island->cautious_evidence += bouts;
    island->cautious_score += (mean - island->cautious_score) * bouts / island->cautious_evidence;
}

static void adopt_founder(const EvoContest *contest)
{
    EvoHalvingIsland *island = contest->island;
    note_score(island, evo_halving_entrant(island->race, 0)->scorecard);
    evo_halving_island_set_parent(island, contest->context, sibling_at(island, 0)->individual);
}

static void adopt_child(const EvoContest *contest, const EvoLead *lead)
{
    EvoHalvingIsland *island = contest->island;
    const EvoSibling *winner = sibling_at(island, 0);
    /* A winner's lead holds some luck. */
    const double gain =
        MAX(lead->points - parameters_of(contest)->winning_errors * lead->standard_error, 0);
    evo_learn_from_winner(island, contest->context->problem, winner, gain, contest->yields);
    g_autoptr(EvoIndividual) parent = evo_ancestry_continue(island->ancestry);
    g_autoptr(EvoIndividual) heir =
        evo_heir_new(parent, winner->individual, winner->operators, contest->context->generation);
    island->score += gain;
    /* A child that replaces its parent is seldom far from it, so the parent's bouts still count. */
    island->evidence = MAX(island->race->finished, INHERITED_EVIDENCE * island->evidence);
    /* The cautious score stays, and its variance grows by that of a child's true gain. */
    const EvoParameters *parameters = parameters_of(contest);
    const double spread = parameters->gain_deviation / fmax(parameters->round_deviation, 1);
    island->cautious_evidence /= 1 + island->cautious_evidence * spread * spread;
    evo_halving_island_set_parent(island, contest->context, heir);
}

/* Says whether the confirmation is decided, and if so acts on it. */
static gboolean decide(const EvoContest *contest)
{
    EvoHalvingIsland *island = contest->island;
    const EvoHalving *race = island->race;
    const EvoParameters *parameters = parameters_of(contest);
    const gboolean is_spent = evo_halving_is_panel_spent(race);
    /* The first rounds of a match say little of the whole. */
    const gboolean is_fair = is_spent || !evo_halving_has_matches(race);
    if (race->incumbent == NULL) {
        const gboolean is_decided = is_spent || (is_fair && race->entrants->len == 1);
        if (is_decided) {
            adopt_founder(contest);
        }
        return is_decided;
    }
    const EvoLead lead = race->entrants->len > 0
                             ? evo_halving_lead(race, evo_halving_entrant(race, 0))
                             : (EvoLead){0};
    const gboolean is_clear = lead.points > parameters->clear_lead_errors * lead.standard_error;
    if (!is_fair || !(is_clear || is_spent || race->entrants->len == 0)) {
        return FALSE;
    }
    note_score(island, race->incumbent->scorecard);
    if (lead.points > parameters->winning_errors * lead.standard_error) {
        adopt_child(contest, &lead);
    }
    rescale(contest, is_clear ? parameters->race_shrinkage : parameters->race_growth);
    return TRUE;
}

static void review_confirmation(const EvoContest *contest)
{
    EvoHalvingIsland *island = contest->island;
    EvoHalving *race = island->race;
    const guint half = (race->entrants->len + 1) / 2;
    if (evo_halving_has_matches(race)) {
        g_ptr_array_set_size(race->entrants, (gint)half);
    } else {
        drop_entrants(race, parameters_of(contest)->trailing_errors, half);
    }
    if (decide(contest)) {
        evo_halving_island_end_race(island);
        return;
    }
    /* A remainder of less than half a stage joins this one. */
    const uint64_t doubled = 2 * (uint64_t)race->finished;
    const uint64_t panel = (uint64_t)race->terms.laps * race->objective->size;
    evo_halving_begin_stage(race, doubled + doubled / 2 > panel ? panel : doubled);
}

void evo_contest_review(const EvoContest *contest)
{
    if (contest->island->step == EVO_STEP_SELECTION) {
        review_selection(contest);
    } else {
        review_confirmation(contest);
    }
}
