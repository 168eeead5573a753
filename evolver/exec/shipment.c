#include "evolver/exec/shipment.h"

#include "evolver/base/rng.h"
#include "evolver/evaluation/alone.h"
#include "evolver/evaluation/duels.h"
#include "evolver/evaluation/match.h"
#include "evolver/evaluation/objectives.h"

enum {
    ROUNDS_PER_CHECK = 1024,
    CHECKED_MATCH_ROUNDS = 4, /* from a bout's start, since each depends on the last */
};

typedef struct {
    const EvoObjective *objective;
    EvoBout *bout;
    uint32_t rounds_at;
    uint32_t pspace_at;
    uint32_t report_at;
} Place;

EvoShipment *evo_shipment_new(const MarsPacking *packing)
{
    EvoShipment *shipment = g_new(EvoShipment, 1);
    *shipment = (EvoShipment){mars_parcel_new(packing), g_array_new(FALSE, FALSE, sizeof(EvoJob)),
                              g_array_new(FALSE, FALSE, sizeof(Place)), 0};
    return shipment;
}

void evo_shipment_free(EvoShipment *shipment)
{
    mars_parcel_free(shipment->parcel);
    g_array_unref(shipment->jobs);
    g_array_unref(shipment->places);
    g_free(shipment);
}

void evo_shipment_limit_order(const MarsPacking *packing, gsize words, EvoOrder *order)
{
    /* A quarter for what each bout may bring, and the rest for up to twice the rounds. */
    const gsize program = MARS_PROGRAM_HEADER + (gsize)2 * MARS_MAX_LENGTH;
    const gsize bout =
        2 * (program + packing->rules.pspace_size) + sizeof(MarsCensus) / sizeof(uint32_t);
    const gsize round = 1 + sizeof(MarsTask) / sizeof(uint32_t);
    order->most_bouts = MAX(words * 3 / 4 / bout, 1);
    order->most_rounds = words / 8 / round;
}

static void set_rounds(const MarsParcel *parcel, const Place *place)
{
    const EvoObjective *objective = place->objective;
    const MarsRules *rules = &objective->rules;
    const EvoBout *bout = place->bout;
    uint32_t *words = mars_parcel_at(parcel, place->rounds_at);
    if (objective->kind == EVO_ALONE) {
        words[0] = mars_round_word(0, 0, TRUE);
        return;
    }
    const gboolean is_match = place->pspace_at != 0;
    const uint32_t placements = evo_objective_distinct_rounds(objective);
    for (uint32_t i = 0, round = bout->first_round; i < bout->rounds; i++, round++) {
        const uint32_t placement = evo_duel_placement(bout, round, placements);
        const guint starter = placement % 2;
        const uint32_t distance = rules->min_distance + placement / 2;
        words[i] = mars_round_word(
            starter, is_match && starter == 1 ? rules->core_size - distance : distance,
            is_match && round % objective->match_rounds == 0);
    }
    if (is_match && bout->pspace != NULL) {
        evo_pspace_restore(bout->pspace, rules, mars_parcel_at(parcel, place->pspace_at),
                           2 * rules->pspace_size);
    }
}

static gboolean pack(EvoShipment *shipment, const EvoJob *job, const EvoOrder *order, guint index)
{
    const EvoObjective *objective = job->objective;
    EvoBout *bout = &job->bouts[index];
    const gboolean is_alone = objective->kind == EVO_ALONE;
    const gboolean is_chained = bout->follows || (index + 1 < job->count && bout[1].follows);
    const gboolean is_too_slow =
        bout->rounds * job->round_turns > job->lane_turns &&
        evo_objective_match_rounds(objective, bout->fighter, bout->opponent) > 1;
    const MarsProgram *programs[] = {
        bout->fighter->program,
        (is_alone ? bout->fighter : objective->opponents[bout->opponent])->program};
    MarsTask task = {.rounds = bout->rounds, .max_cycles = objective->rules.max_cycles};
    if (is_chained || is_too_slow || bout->rounds == 0 || bout->rounds > order->most_rounds ||
        !mars_parcel_add(shipment->parcel, programs, FALSE, &task)) {
        return FALSE;
    }
    const Place place = {objective, bout, task.rounds_at, task.pspace_at, task.report_at};
    set_rounds(shipment->parcel, &place);
    g_array_append_val(shipment->places, place);
    shipment->rounds += bout->rounds;
    return TRUE;
}

void evo_shipment_add(EvoShipment *shipment, const EvoJob *job, const EvoOrder *order,
                      EvoScheduler *scheduler)
{
    /* The threads must not touch a bout before all have been read, so they hear of them last. */
    g_autoptr(GArray) refused = g_array_new(FALSE, FALSE, sizeof(EvoJob));
    const GArray *last = NULL;
    for (guint i = 0; i < job->count; i++) {
        GArray *jobs = pack(shipment, job, order, i) ? shipment->jobs : refused;
        if (i == 0 || jobs != last) {
            EvoJob part = *job;
            part.bouts += i;
            part.count = 0;
            g_array_append_val(jobs, part);
        }
        g_array_index(jobs, EvoJob, jobs->len - 1).count++;
        last = jobs;
    }
    for (guint i = 0; i < refused->len; i++) {
        evo_scheduler_give_back(scheduler, &g_array_index(refused, EvoJob, i));
    }
}

/* Sets the results of `bout`, whose rounds are some of the place's. */
static void unpack(const MarsParcel *parcel, const Place *place, EvoBout *bout)
{
    static const uint8_t survivors[] = {[1] = 1, [2] = 0, [3] = 2};
    const EvoObjective *objective = place->objective;
    const uint32_t *words =
        mars_parcel_at(parcel, place->rounds_at + bout->first_round - place->bout->first_round);
    if (objective->kind == EVO_ALONE) {
        evo_alone_record(objective, bout,
                         (const MarsCensus *)mars_parcel_at(parcel, place->report_at),
                         words[0] >> MARS_ROUND_CYCLES);
        return;
    }
    for (uint32_t i = 0; i < bout->rounds; i++) {
        evo_bout_count_round(bout, &objective->rules, &objective->points,
                             survivors[words[i] & MARS_ROUND_ENDING],
                             words[i] >> MARS_ROUND_CYCLES);
    }
    if (place->pspace_at != 0) {
        g_clear_pointer(&bout->pspace, g_bytes_unref);
        if ((bout->first_round + bout->rounds) % objective->match_rounds != 0) {
            bout->pspace = evo_pspace_store(mars_parcel_at(parcel, place->pspace_at),
                                            2 * objective->rules.pspace_size);
        }
    }
}

static gboolean replay_agrees(const MarsParcel *parcel, const Place *place,
                              MarsSimulator *simulator, EvoRng *rng, EvoBatchCost *cost)
{
    static const atomic_bool never;
    const EvoBout *whole = place->bout;
    EvoBehaviour behaviours[2] = {0};
    EvoBout ours = *whole;
    ours.rounds = place->pspace_at != 0 ? MIN(whole->rounds, CHECKED_MATCH_ROUNDS) : 1;
    ours.first_round += place->pspace_at != 0 ? 0 : evo_rng_below(rng, whole->rounds);
    ours.pspace = NULL;
    ours.behaviour = &behaviours[0];
    EvoBout theirs = ours;
    theirs.behaviour = &behaviours[1];
    ours.pspace =
        place->pspace_at != 0 && whole->pspace != NULL ? g_bytes_ref(whole->pspace) : NULL;
    evo_objective_play(place->objective, simulator, &ours, 1, &never);
    unpack(parcel, place, &theirs);
    g_autoptr(GBytes) our_pspace = ours.pspace;
    g_autoptr(GBytes) their_pspace = theirs.pspace;
    cost->rounds += ours.rounds;
    cost->turns += ours.turns - whole->turns;
    gboolean agrees = ours.turns == theirs.turns && ours.tally.wins == theirs.tally.wins &&
                      ours.tally.ties == theirs.tally.ties &&
                      (ours.rounds < whole->rounds || our_pspace == NULL ||
                       g_bytes_equal(our_pspace, their_pspace));
    for (guint i = 0; i < EVO_BEHAVIOUR_SIZE; i++) {
        agrees &= behaviours[0].traits[i] == behaviours[1].traits[i];
    }
    return agrees;
}

gboolean evo_shipment_check(const EvoShipment *shipment, MarsSimulator *simulator, uint64_t seed,
                            EvoBatchCost *cost)
{
    EvoRng rng = evo_rng_new(seed, 0);
    gboolean agrees = TRUE;
    for (uint64_t i = 0; agrees && i <= shipment->rounds / ROUNDS_PER_CHECK; i++) {
        const Place *place =
            &g_array_index(shipment->places, Place, evo_rng_below(&rng, shipment->places->len));
        agrees = replay_agrees(shipment->parcel, place, simulator, &rng, cost);
    }
    return agrees;
}

void evo_shipment_deliver(const EvoShipment *shipment, EvoScheduler *scheduler)
{
    for (guint i = 0; i < shipment->places->len; i++) {
        const Place *place = &g_array_index(shipment->places, Place, i);
        unpack(shipment->parcel, place, place->bout);
    }
    for (guint i = 0; i < shipment->jobs->len; i++) {
        evo_scheduler_finish(scheduler, &g_array_index(shipment->jobs, EvoJob, i));
    }
}

void evo_shipment_give_back(const EvoShipment *shipment, EvoScheduler *scheduler)
{
    for (guint i = 0; i < shipment->jobs->len; i++) {
        evo_scheduler_give_back(scheduler, &g_array_index(shipment->jobs, EvoJob, i));
    }
}
