#include "evolver/evaluation/race.h"

#include <math.h>

#include "evolver/base/rng.h"

enum {
    BATCH_BOUTS = 1 << 17,
    BOUTS_PER_OPPONENT = 8, /* in a stage; enough to show the spread of a lead */
    BOUT_CYCLES = 200000,   /* a bout is short, so that many threads get some */
};

/* An entrant that trails the incumbent by this many standard errors is hopeless. */
static const double HOPELESS_ERRORS = 2.5;
static const double TRAILING_ERRORS = 0.3; /* the same in a sequential test */

/* A few positions say little of an opponent, so each is taken to have been average in this many.
 * Nor does any get a share that differs from the average by more than the ratio. */
static const double AVERAGE_POSITIONS = 3;
static const double MOST_RATE_RATIO = 3;

typedef struct {
    EvoEntrant entrant;
    EvoFighter *fighter; /* NULL once it is dropped */
    GPtrArray *pspaces;  /* GBytes or NULL for each opponent; NULL unless it plays matches */
    double merit;
    /* Over all its bouts, each times the bout's weight; the squares, times that squared. */
    double points;
    double squares;
    double lead;
    double lead_squares;
} Runner;

/* One bout of a stage, which every runner plays. */
typedef struct {
    uint32_t opponent;
    uint32_t first_round;
    uint32_t rounds;
    double weight;    /* those of a stage add up to its rounds */
    double incumbent; /* its score */
    double sum;       /* of all runners' scores */
    double squares;
} Pairing;

typedef struct {
    uint32_t next_round;
    double positions; /* on which several runners have been compared */
    double variance;  /* summed over those */
    double rounds;    /* of all runners */
    double turns;
} Opponent;

struct EvoRace {
    EvoPlanner planner;
    const EvoObjective *objective;
    EvoRaceTerms terms;
    GArray *runners; /* Runner, by place */
    guint running;
    Runner incumbent; /* without a fighter if there is none */
    Opponent *opponents;
    GArray *stage;   /* Pairing; empty between stages */
    uint64_t rounds; /* that each will have played when this stage is over */
    uint64_t stage_rounds;
    guint next;    /* runners that have played this stage; the incumbent goes first */
    guint planned; /* and those in the batch */
    gboolean is_over;
    EvoBatchCost cost;
};

static void retire(gpointer data)
{
    Runner *runner = data;
    g_clear_pointer(&runner->fighter, evo_fighter_unref);
    g_clear_pointer(&runner->pspaces, g_ptr_array_unref);
}

static Runner *runner_at(const EvoRace *race, guint place)
{
    return &g_array_index(race->runners, Runner, place);
}

static guint players(const EvoRace *race)
{
    return race->running + (race->incumbent.fighter != NULL);
}

static Runner *player_at(EvoRace *race, guint turn)
{
    if (race->incumbent.fighter == NULL) {
        return runner_at(race, turn);
    }
    return turn == 0 ? &race->incumbent : runner_at(race, turn - 1);
}

/* Each opponent's share of the rounds; they add up to 1. */
static double *allocate(const EvoRace *race)
{
    const guint size = race->objective->size;
    Opponent all = {0};
    for (guint i = 0; i < size; i++) {
        all.positions += race->opponents[i].positions;
        all.variance += race->opponents[i].variance;
        all.rounds += race->opponents[i].rounds;
        all.turns += race->opponents[i].turns;
    }
    double *shares = g_new(double, size);
    double total = 0;
    for (guint i = 0; i < size; i++) {
        const Opponent *opponent = &race->opponents[i];
        double rate = 1;
        if (all.variance > 0 && opponent->rounds > 0) {
            const double belief = opponent->positions / (opponent->positions + AVERAGE_POSITIONS);
            const double spread =
                opponent->variance / fmax(opponent->positions, 1) * all.positions / all.variance;
            const double cost = opponent->turns / opponent->rounds * all.rounds / all.turns;
            rate = sqrt((1 + belief * (spread - 1)) / (1 + belief * (cost - 1)));
        }
        shares[i] = race->objective->weights[i] * CLAMP(rate, 1 / MOST_RATE_RATIO, MOST_RATE_RATIO);
        total += shares[i];
    }
    for (guint i = 0; i < size; i++) {
        shares[i] /= total;
    }
    return shares;
}

static void add_pairings(EvoRace *race, uint32_t opponent, uint32_t rounds, double round_weight)
{
    const EvoObjective *objective = race->objective;
    const uint32_t longest = MAX(BOUT_CYCLES / objective->rules.max_cycles, 1);
    const uint32_t length = CLAMP(rounds / BOUTS_PER_OPPONENT, 1, longest);
    uint32_t *next = &race->opponents[opponent].next_round;
    for (const uint32_t end = *next + rounds; *next < end;) {
        const uint32_t match_left = objective->match_rounds - *next % objective->match_rounds;
        const uint32_t count = MIN(MIN(length, end - *next), match_left);
        const Pairing pairing = {opponent, *next, count, .weight = count * round_weight};
        g_array_append_val(race->stage, pairing);
        *next += count;
    }
}

static uint64_t next_stage_rounds(const EvoRaceTerms *terms, uint64_t played)
{
    const uint64_t rounds = played > 0 ? played : MAX(terms->first_rounds, 1);
    return terms->most_rounds > 0 ? MIN(rounds, terms->most_rounds - played) : rounds;
}

/* Draws the opponents by systematic sampling, so that each gets its share to within a round. */
static void begin_stage(EvoRace *race)
{
    const EvoObjective *objective = race->objective;
    const uint64_t rounds = race->stage_rounds = next_stage_rounds(&race->terms, race->rounds);
    g_autofree double *shares = allocate(race);
    EvoRng rng = evo_rng_new(race->terms.seed, race->rounds);
    double due = evo_rng_unit(&rng);
    for (guint i = 0; i < objective->size; i++) {
        const uint32_t opponent = objective->lap_order[i];
        const double expected = shares[opponent] * (double)rounds;
        due += expected;
        const uint32_t count = (uint32_t)due;
        due -= count;
        if (count > 0) {
            add_pairings(race, opponent, count,
                         objective->weights[opponent] / (expected < 1 ? expected : count));
        }
    }
    double total = 0;
    for (guint i = 0; i < race->stage->len; i++) {
        total += g_array_index(race->stage, Pairing, i).weight;
    }
    for (guint i = 0; i < race->stage->len; i++) {
        g_array_index(race->stage, Pairing, i).weight *= (double)rounds / total;
    }
    race->rounds += rounds;
    race->next = 0;
}

static void plan_runner(const EvoRace *race, Runner *runner, EvoBatch *batch)
{
    const Pairing *pairings = (const Pairing *)race->stage->data;
    EvoBout *bouts = evo_batch_add(batch, race->stage->len);
    for (guint i = 0; i < race->stage->len; i++) {
        const uint32_t opponent = pairings[i].opponent;
        bouts[i].fighter = runner->fighter;
        bouts[i].seed = race->terms.seed;
        bouts[i].opponent = opponent;
        bouts[i].first_round = pairings[i].first_round;
        bouts[i].rounds = pairings[i].rounds;
        if (runner->pspaces != NULL &&
            evo_objective_match_rounds(race->objective, runner->fighter, opponent) > 1) {
            bouts[i].follows = i > 0 && pairings[i - 1].opponent == opponent;
            bouts[i].pspace = g_steal_pointer(&runner->pspaces->pdata[opponent]);
        }
    }
}

static void plan(EvoPlanner *planner, EvoBatch *batch)
{
    EvoRace *race = (EvoRace *)planner;
    if (race->is_over || race->running == 0) {
        return;
    }
    if (race->stage->len == 0) {
        begin_stage(race);
    }
    batch->objective = race->objective;
    batch->round_turns = race->cost.rounds > 0
                             ? (double)race->cost.turns / (double)race->cost.rounds
                             : (double)evo_longest_round_turns(&race->objective->rules) / 2;
    for (race->planned = race->next; race->planned < players(race) && batch->count < BATCH_BOUTS;) {
        plan_runner(race, player_at(race, race->planned++), batch);
    }
}

/* The finite population correction, for the opponent whose positions are least evenly covered. It
 * does not hold where stages have given an opponent's rounds different weights. */
static double unplayed_share(const EvoRace *race, const Runner *runner)
{
    const uint32_t distinct = evo_objective_distinct_rounds(race->objective);
    if (distinct == 0 || runner->pspaces != NULL || race->rounds > race->stage_rounds) {
        return 1;
    }
    double most = 0;
    for (guint i = 0; i < race->objective->size; i++) {
        const uint32_t played = race->opponents[i].next_round;
        const double beyond = played % distinct;
        const double share = played > 0 ? beyond * (1 - beyond / distinct) / played : 1;
        most = race->objective->weights[i] > 0 ? fmax(most, share) : most;
    }
    return most;
}

static void absorb_runner(EvoRace *race, Runner *runner, EvoBout *bouts)
{
    EvoEntrant *entrant = &runner->entrant;
    const double before = runner->points;
    for (guint i = 0; i < race->stage->len; i++) {
        Pairing *pairing = &g_array_index(race->stage, Pairing, i);
        const EvoTally *tally = &bouts[i].tally;
        const double score = 100 *
                             ((double)tally->points + race->terms.tie_bonus * (double)tally->ties) /
                             pairing->rounds;
        pairing->incumbent = runner == &race->incumbent ? score : pairing->incumbent;
        pairing->sum += score;
        pairing->squares += score * score;
        const double excess = pairing->weight * (score - evo_top_score(&race->objective->points) /
                                                             race->objective->rules.warriors);
        const double lead = pairing->weight * (score - pairing->incumbent);
        runner->points += pairing->weight * score;
        runner->squares += excess * excess;
        runner->lead += lead;
        runner->lead_squares += lead * lead;
        entrant->turns += bouts[i].turns;
        race->opponents[pairing->opponent].rounds += pairing->rounds;
        race->opponents[pairing->opponent].turns += (double)bouts[i].turns;
        if (bouts[i].pspace != NULL) {
            runner->pspaces->pdata[pairing->opponent] = g_steal_pointer(&bouts[i].pspace);
        }
    }
    const double rounds = (double)race->rounds;
    const double unplayed = unplayed_share(race, runner);
    entrant->rounds = race->rounds;
    entrant->score = runner->points / rounds;
    entrant->stage_score = (runner->points - before) / (double)race->stage_rounds;
    entrant->standard_error = sqrt(unplayed * runner->squares) / rounds;
    if (race->incumbent.fighter != NULL) {
        entrant->lead = runner->lead / rounds;
        entrant->lead_error = sqrt(runner->lead_squares) / rounds;
    }
    runner->merit = (runner->points + race->terms.prior_rounds * entrant->prior) /
                        (rounds + race->terms.prior_rounds) +
                    race->terms.optimism * entrant->lead_error;
    const double errors = race->terms.clear_errors > 0 ? TRAILING_ERRORS : HOPELESS_ERRORS;
    if (entrant->lead + errors * entrant->lead_error < 0) {
        runner->merit = -INFINITY;
    }
}

static int by_merit(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    const Runner *one = a;
    const Runner *other = b;
    return (one->merit < other->merit) - (one->merit > other->merit);
}

static guint kept_of(const EvoRaceTerms *terms, guint running)
{
    const double share = terms->kept_share > 0 ? terms->kept_share : EVO_RACE_KEPT_SHARE;
    return MIN(MAX((guint)MIN(ceil(share * running), running - 1), terms->finalists), running);
}

static gboolean ends_after(const EvoRaceTerms *terms, guint kept, uint64_t rounds)
{
    return kept <= terms->finalists || rounds == terms->most_rounds;
}

static void end_stage(EvoRace *race)
{
    const double count = players(race);
    for (guint i = 0; count > 1 && i < race->stage->len; i++) {
        const Pairing *pairing = &g_array_index(race->stage, Pairing, i);
        Opponent *opponent = &race->opponents[pairing->opponent];
        opponent->positions++;
        opponent->variance += fmax(pairing->squares - pairing->sum * pairing->sum / count, 0) /
                              (count - 1) * pairing->rounds;
    }
    g_array_set_size(race->stage, 0);
    if (race->terms.observe != NULL) {
        race->terms.observe(race, race->stage_rounds, race->terms.data);
    }
    g_qsort_with_data(race->runners->data, (gint)race->running, sizeof(Runner), by_merit, NULL);
    const guint kept = kept_of(&race->terms, race->running);
    while (race->running > kept ||
           (race->running > 0 && isinf(runner_at(race, race->running - 1)->merit))) {
        retire(runner_at(race, --race->running));
    }
    const EvoEntrant *best = evo_race_entrant(race, 0);
    const gboolean is_undecided = race->terms.clear_errors > 0 &&
                                  race->rounds != race->terms.most_rounds &&
                                  best->lead < race->terms.clear_errors * best->lead_error;
    race->is_over = !is_undecided && ends_after(&race->terms, race->running, race->rounds);
}

static void absorb(EvoPlanner *planner, EvoBatch *batch)
{
    EvoRace *race = (EvoRace *)planner;
    const EvoBatchCost cost = evo_batch_cost(batch);
    race->cost.rounds += cost.rounds;
    race->cost.turns += cost.turns;
    for (EvoBout *bouts = batch->bouts; race->next < race->planned; bouts += race->stage->len) {
        absorb_runner(race, player_at(race, race->next++), bouts);
    }
    if (race->next == players(race)) {
        end_stage(race);
    }
}

EvoRaceTerms evo_race_one_stage(double rounds)
{
    return (EvoRaceTerms){.first_rounds = (uint64_t)ceil(rounds), .finalists = 1};
}

EvoRace *evo_race_new(const EvoObjective *objective, const EvoRaceTerms *terms)
{
    EvoRace *race = g_new(EvoRace, 1);
    *race = (EvoRace){.planner = {plan, absorb, 0},
                      .objective = objective,
                      .terms = *terms,
                      .runners = g_array_new(FALSE, FALSE, sizeof(Runner)),
                      .opponents = g_new0(Opponent, objective->size),
                      .stage = g_array_new(FALSE, FALSE, sizeof(Pairing))};
    g_array_set_clear_func(race->runners, retire);
    for (guint i = 0; terms->earlier != NULL && i < objective->size; i++) {
        race->opponents[i] = terms->earlier->opponents[i];
        race->opponents[i].next_round = 0;
    }
    return race;
}

void evo_race_free(EvoRace *race)
{
    retire(&race->incumbent);
    g_array_unref(race->runners);
    g_array_unref(race->stage);
    g_free(race->opponents);
    g_free(race);
}

static Runner new_runner(const EvoRace *race, const MarsWarrior *warrior)
{
    Runner runner = {.fighter = evo_fighter_new(&race->objective->rules, warrior)};
    if (evo_objective_has_matches(race->objective, runner.fighter)) {
        runner.pspaces = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
        g_ptr_array_set_size(runner.pspaces, (gint)race->objective->size);
    }
    return runner;
}

void evo_race_enter(EvoRace *race, const MarsWarrior *warrior, double prior)
{
    Runner runner = new_runner(race, warrior);
    runner.entrant = (EvoEntrant){.id = race->running++, .prior = prior};
    g_array_append_val(race->runners, runner);
}

void evo_race_set_incumbent(EvoRace *race, const MarsWarrior *warrior)
{
    race->incumbent = new_runner(race, warrior);
}

EvoPlanner *evo_race_planner(EvoRace *race)
{
    return &race->planner;
}

guint evo_race_size(const EvoRace *race)
{
    return race->runners->len;
}

guint evo_race_running(const EvoRace *race)
{
    return race->running;
}

const EvoEntrant *evo_race_entrant(const EvoRace *race, guint place)
{
    return &runner_at(race, place)->entrant;
}

const EvoEntrant *evo_race_incumbent(const EvoRace *race)
{
    return &race->incumbent.entrant;
}

EvoBatchCost evo_race_cost(const EvoRace *race)
{
    return race->cost;
}

uint64_t evo_race_planned_rounds(const EvoRaceTerms *terms, guint entrants)
{
    uint64_t total = 0;
    for (uint64_t played = 0; entrants > 0;) {
        const uint64_t rounds = next_stage_rounds(terms, played);
        total += rounds * entrants;
        played += rounds;
        entrants = kept_of(terms, entrants);
        entrants = ends_after(terms, entrants, played) ? 0 : entrants;
    }
    return total;
}
