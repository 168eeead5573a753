#include "evolver/evaluation/halving.h"

#include <math.h>

#include "evolver/base/codec.h"
#include "evolver/base/record.h"

static EvoPanel panel_of(const EvoHalving *race)
{
    return (EvoPanel){race->objective, race->terms.seed, race->terms.laps,
                      race->rates->len > 0 ? (const float *)race->rates->data : NULL};
}

/* The players are the entrants, and then the incumbent. */
static guint player_count(const EvoHalving *race)
{
    return race->entrants->len + (race->incumbent != NULL);
}

static EvoEntrant *player_at(const EvoHalving *race, guint index)
{
    return index < race->entrants->len ? race->entrants->pdata[index] : race->incumbent;
}

static EvoEntrant *new_entrant(EvoScorecard *scorecard)
{
    const EvoEntrant entrant = {.scorecard = scorecard};
    return g_memdup2(&entrant, sizeof entrant);
}

static gpointer copy_entrant(gconstpointer original, G_GNUC_UNUSED gpointer data)
{
    EvoEntrant *entrant = g_memdup2(original, sizeof *entrant);
    entrant->scorecard = evo_scorecard_copy(entrant->scorecard);
    return entrant;
}

static void free_entrant(gpointer entrant)
{
    evo_scorecard_free(((EvoEntrant *)entrant)->scorecard);
    g_free(entrant);
}

EvoHalving *evo_halving_new(const EvoObjective *objective, const EvoHalvingTerms *terms,
                            GArray *rates)
{
    const EvoHalving race = {
        .objective = objective,
        .terms = *terms,
        .rates = rates != NULL ? rates : g_array_new(FALSE, FALSE, sizeof(float)),
        .entrants = g_ptr_array_new_with_free_func(free_entrant),
        .round_turns = (double)evo_longest_round_turns(&objective->rules),
        .planned = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
    };
    return g_memdup2(&race, sizeof race);
}

EvoHalving *evo_halving_copy(const EvoHalving *race)
{
    EvoHalving *copy = g_memdup2(race, sizeof *race);
    copy->rates = g_array_ref(race->rates);
    copy->entrants = g_ptr_array_copy(race->entrants, copy_entrant, NULL);
    copy->incumbent = race->incumbent != NULL ? copy_entrant(race->incumbent, NULL) : NULL;
    copy->planned = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    return copy;
}

void evo_halving_free(EvoHalving *race)
{
    g_array_unref(race->rates);
    g_ptr_array_unref(race->entrants);
    g_clear_pointer(&race->incumbent, free_entrant);
    g_array_unref(race->planned);
    g_free(race);
}

void evo_halving_enter(EvoHalving *race, uint32_t id, const MarsWarrior *warrior, double prior)
{
    EvoEntrant *entrant = new_entrant(evo_scorecard_new(race->objective, warrior, 0));
    entrant->id = id;
    entrant->prior = prior;
    g_ptr_array_add(race->entrants, entrant);
}

void evo_halving_set_incumbent(EvoHalving *race, const MarsWarrior *warrior)
{
    race->incumbent = new_entrant(evo_scorecard_new(race->objective, warrior, 0));
}

void evo_halving_begin_stage(EvoHalving *race, uint64_t bouts)
{
    const EvoPanel panel = panel_of(race);
    race->goal = (uint32_t)MIN(MAX(bouts, race->finished + 1), evo_panel_size(&panel));
}

void evo_halving_plan(EvoHalving *race, double turns, EvoBatch *batch)
{
    const EvoPanel panel = panel_of(race);
    batch->objective = race->objective;
    batch->round_turns = race->round_turns;
    g_array_set_size(race->planned, 0);
    for (guint i = 0; i < player_count(race) && turns > 0; i++) {
        const EvoScorecard *scorecard = player_at(race, i)->scorecard;
        uint32_t count = race->goal - evo_scorecard_played(scorecard);
        if (count > 0) {
            const double cost = race->round_turns * evo_scorecard_bout_rounds(scorecard, &panel);
            count = (uint32_t)MIN(ceil(turns / cost), count);
            evo_scorecard_plan(scorecard, &panel, count, batch);
            turns -= count * cost;
        }
        g_array_append_val(race->planned, count);
    }
}

const EvoEntrant *evo_halving_leader(const EvoHalving *race)
{
    const EvoEntrant *leader = evo_halving_entrant(race, 0);
    for (guint place = 1; place < race->entrants->len; place++) {
        const EvoEntrant *entrant = evo_halving_entrant(race, place);
        if (evo_scorecard_played(entrant->scorecard) == evo_scorecard_played(leader->scorecard) &&
            evo_scorecard_mean(entrant->scorecard) > evo_scorecard_mean(leader->scorecard)) {
            leader = entrant;
        }
    }
    return leader;
}

double evo_halving_effect(const EvoHalving *race, const EvoEntrant *entrant)
{
    return entrant->excess / MAX(race->finished, 1);
}

/* The mean of its prior and its results, each weighed by its bouts. */
static double posterior_effect(const EvoHalving *race, const EvoEntrant *entrant)
{
    const double bouts = race->finished + race->terms.prior_bouts;
    return bouts > 0 ? (entrant->excess + race->terms.prior_bouts * entrant->prior) / bouts : 0;
}

static double stage_total(const EvoHalving *race, const EvoEntrant *entrant)
{
    const float *results = evo_scorecard_results(entrant->scorecard);
    double total = 0;
    for (uint32_t i = race->finished; i < race->goal; i++) {
        total += results[i];
    }
    return total;
}

/* The mean over all players holds less luck than any one player's results do, so it is the better
 * baseline. Survivors are above average, so what is known of their effects is taken off it. */
static void subtract_common_mean(EvoHalving *race)
{
    const guint players = player_count(race);
    const double bouts = race->goal - race->finished;
    double common_total = 0;
    for (guint i = 0; i < players; i++) {
        const EvoEntrant *player = player_at(race, i);
        common_total += stage_total(race, player) - bouts * posterior_effect(race, player);
    }
    for (guint i = 0; i < players; i++) {
        EvoEntrant *player = player_at(race, i);
        player->excess += stage_total(race, player) - common_total / players;
    }
}

static void note_variances(const EvoHalving *race, EvoAllocation *allocation)
{
    const EvoPanel panel = panel_of(race);
    const guint players = player_count(race);
    for (uint32_t bout = race->finished; players > 1 && bout < race->goal; bout++) {
        double sum = 0;
        double squares = 0;
        for (guint i = 0; i < players; i++) {
            const double result = evo_scorecard_results(player_at(race, i)->scorecard)[bout];
            sum += result;
            squares += result * result;
        }
        /* A bout's result is the sum of `rate` rounds on average, divided by the rate. */
        const guint opponent = evo_panel_opponent(&panel, bout);
        const double rate = panel.rates != NULL ? panel.rates[opponent] : 1;
        const double variance = MAX(squares - sum * sum / players, 0) / (players - 1);
        evo_allocation_note_variance(allocation, opponent, variance * rate, players - 1);
    }
}

EvoLead evo_halving_lead(const EvoHalving *race, const EvoEntrant *entrant)
{
    const float *own = evo_scorecard_results(entrant->scorecard);
    const float *held = evo_scorecard_results(race->incumbent->scorecard);
    const double bouts = MAX(race->finished, 1);
    double sum = 0;
    double squares = 0;
    for (uint32_t i = 0; i < race->finished; i++) {
        const double difference = (double)own[i] - held[i];
        sum += difference;
        squares += difference * difference;
    }
    /* One imagined bout that differs by half a win keeps a few results from looking certain. */
    const double upset = evo_top_score(&race->objective->points) / 2;
    const double deviations = MAX(squares - sum * sum / bouts, 0) + upset * upset;
    return (EvoLead){sum / bouts, sqrt(deviations) / bouts, squares == 0};
}

static gint by_merit(gconstpointer a, gconstpointer b)
{
    const double one = (*(const EvoEntrant *const *)a)->merit;
    const double two = (*(const EvoEntrant *const *)b)->merit;
    return (one < two) - (one > two);
}

static void end_stage(EvoHalving *race, EvoAllocation *allocation)
{
    if (allocation != NULL) {
        note_variances(race, allocation);
    }
    subtract_common_mean(race);
    race->finished = race->goal;
    for (guint i = 0; i < race->entrants->len; i++) {
        EvoEntrant *entrant = race->entrants->pdata[i];
        entrant->merit = posterior_effect(race, entrant);
        if (race->incumbent != NULL) {
            const double shrinkage = race->finished / (race->finished + race->terms.prior_bouts);
            entrant->merit +=
                race->terms.optimism * shrinkage * evo_halving_lead(race, entrant).standard_error;
        }
    }
    g_ptr_array_sort(race->entrants, by_merit);
}

void evo_halving_absorb(EvoHalving *race, EvoBatch *batch, EvoAllocation *allocation)
{
    const EvoPanel panel = panel_of(race);
    const EvoBatchCost cost = evo_batch_cost(batch);
    if (cost.rounds > 0) {
        race->round_turns = (double)cost.turns / (double)cost.rounds;
    }
    if (allocation != NULL) {
        evo_allocation_note_costs(allocation, batch);
    }
    guint taken = 0;
    for (guint i = 0; i < race->planned->len; i++) {
        const uint32_t count = g_array_index(race->planned, uint32_t, i);
        if (count > 0) {
            taken += evo_scorecard_absorb(player_at(race, i)->scorecard, &panel, count,
                                          batch->bouts + taken);
        }
    }
    /* Players take their turns in order, so the last one finishes last. */
    if (evo_scorecard_played(player_at(race, player_count(race) - 1)->scorecard) == race->goal) {
        end_stage(race, allocation);
    }
}

gboolean evo_halving_has_matches(const EvoHalving *race)
{
    for (guint i = 0; i < player_count(race); i++) {
        if (player_at(race, i)->scorecard->pspaces->len > 0) {
            return TRUE;
        }
    }
    return FALSE;
}

static const EvoField entrant_fields[] = {
    EVO_FIELD(EvoEntrant, id), EVO_FIELD(EvoEntrant, prior), EVO_FIELD(EvoEntrant, excess), {0}};

static const EvoField terms_fields[] = {
    EVO_FIELD(EvoHalvingTerms, seed),
    EVO_FIELD(EvoHalvingTerms, laps),
    EVO_FIELD(EvoHalvingTerms, prior_bouts),
    EVO_FIELD(EvoHalvingTerms, optimism),
    {0},
};

static const EvoField fields[] = {EVO_FIELD(EvoHalving, finished),
                                  EVO_FIELD(EvoHalving, goal),
                                  EVO_FIELD(EvoHalving, round_turns),
                                  {0}};

static GVariant *encode_entrant(gconstpointer item)
{
    const EvoEntrant *entrant = item;
    GVariantBuilder record;
    evo_record_begin(&record, entrant_fields, entrant);
    evo_record_add(&record, "scorecard", evo_scorecard_encode(entrant->scorecard));
    return g_variant_builder_end(&record);
}

GVariant *evo_halving_encode(const EvoHalving *race)
{
    GVariantBuilder record;
    evo_record_begin(&record, fields, race);
    evo_record_add_fields(&record, terms_fields, &race->terms);
    evo_record_add(&record, "rates", evo_floats_encode(race->rates));
    evo_record_add(&record, "entrants", evo_records_new(race->entrants, encode_entrant));
    if (race->incumbent != NULL) {
        evo_record_add(&record, "incumbent", encode_entrant(race->incumbent));
    }
    return g_variant_builder_end(&record);
}

static EvoEntrant *decode_entrant(GVariant *record, const EvoObjective *objective,
                                  const MarsWarrior *warrior)
{
    g_autoptr(GVariant) scorecard = evo_record_get(record, "scorecard", EVO_RECORD_TYPE);
    EvoEntrant *entrant = new_entrant(evo_scorecard_decode(scorecard, objective, warrior));
    evo_record_read(record, entrant_fields, entrant);
    return entrant;
}

EvoHalving *evo_halving_decode(GVariant *record, const EvoObjective *objective,
                               const GPtrArray *warriors, const MarsWarrior *incumbent)
{
    EvoHalving *race = evo_halving_new(objective, &(EvoHalvingTerms){0}, NULL);
    g_autoptr(GVariant) rates = evo_record_get(record, "rates", EVO_FLOATS_TYPE);
    g_autoptr(GVariant) held = evo_record_get(record, "incumbent", EVO_RECORD_TYPE);
    g_autoptr(GPtrArray) entrants = evo_records_get(record, "entrants");
    evo_record_read(record, fields, race);
    evo_record_read(record, terms_fields, &race->terms);
    evo_floats_decode(rates, race->rates);
    for (guint i = 0; i < entrants->len; i++) {
        EvoEntrant named = {0};
        evo_record_read(entrants->pdata[i], entrant_fields, &named);
        if (named.id < warriors->len) {
            g_ptr_array_add(race->entrants, decode_entrant(entrants->pdata[i], objective,
                                                           warriors->pdata[named.id]));
        }
    }
    if (incumbent != NULL) {
        race->incumbent = decode_entrant(held, objective, incumbent);
    }
    return race;
}
