/* A rank needs every member's score, and a round robin of 94 warriors on a core of 8000 takes
 * hours. So the league plays what it can afford, and the rank allows for the noise: a member's few
 * rounds are weighed against the spread of the whole hill, and the newcomer is placed in many
 * hills drawn from that belief. */
#include "evolver/report/rank.h"

#include <math.h>

#include "evolver/base/pool.h"
#include "evolver/base/rng.h"
#include "mars/battle.h"

enum {
    AFFORDABLE_TURNS = 30000000,
    PILOT_BOUTS = 64,
    LEAST_ROUNDS = 2,     /* each of a pair starts once */
    ROUND_OVERHEAD = 40,  /* setting a round up, in turns, besides clearing the core */
    BOUTS_AT_ONCE = 4096, /* bounds the memory of a large league */
    SPREADS = 60,         /* the spreads that are weighed, up to three times the usual one */
    MOST_DRAWS = 1000,
    MOST_DRAWN_SCORES = 1000000,
};

/* How far apart the scores on a hill usually are, as a share of their mean. */
static const double USUAL_SPREAD = 0.15;

/* A member's points for each 100 rounds, summed over its bouts. */
typedef struct {
    double sum;
    double squares;
    uint64_t bouts;
} Record;

struct EvoLeague {
    MarsRules rules;
    guint count;
    Record *records;
    uint32_t rounds;   /* of each bout; 0 if none was played */
    gboolean complete; /* every pair met */
};

typedef struct {
    guint members[MARS_MAX_WARRIORS];
    uint64_t points[MARS_MAX_WARRIORS];
    uint64_t turns;
} Bout;

typedef struct {
    EvoLeague *league;
    EvoPool *pool;
    GPtrArray *programs;
    GPtrArray *simulators;
    guint *order; /* the members, shuffled */
    Bout *bouts;
    uint64_t first; /* the number of bouts[0] */
} Season;

static uint32_t all_rounds(const MarsRules *rules)
{
    return 2 * mars_rules_positions(rules);
}

/* With the members in a ring, each meets its neighbour, then its next but one, and so on. Any
 * start of this schedule is fair to all, and the whole of it holds every pair once, and then
 * each member against itself. */
static void draw_members(const Season *season, uint64_t number, EvoRng *rng, Bout *bout)
{
    const guint count = season->league->count;
    bout->members[0] = season->order[number % count];
    bout->members[1] = season->order[(number + 1 + number / count) % count];
    if (number >= (uint64_t)count * (count - 1) / 2) {
        bout->members[1] = bout->members[0];
    }
    for (guint i = 2; i < season->league->rules.warriors; i++) {
        bout->members[i] = evo_rng_below(rng, count);
    }
}

static MarsBattlePlan plan_of(const EvoLeague *league, uint32_t seed)
{
    return (MarsBattlePlan){
        .rounds = league->rounds,
        .seed = seed,
        .permute = league->rules.warriors == 2 && league->rounds > all_rounds(&league->rules) / 8,
    };
}

static void play_bout(guint index, guint thread, gpointer data)
{
    const Season *season = data;
    const MarsRules *rules = &season->league->rules;
    Bout *bout = &season->bouts[index];
    EvoRng rng = evo_rng_new(season->league->rounds, season->first + index);
    draw_members(season, season->first + index, &rng, bout);
    const MarsProgram *programs[MARS_MAX_WARRIORS];
    for (guint i = 0; i < rules->warriors; i++) {
        programs[i] = season->programs->pdata[bout->members[i]];
    }
    const MarsBattlePlan plan = plan_of(season->league, 1 + evo_rng_below(&rng, MARS_MAX_SEED / 2));
    MarsBattleResult result;
    mars_battle_run(season->simulators->pdata[thread], programs, rules->warriors, &plan, &result);
    for (guint i = 0; i < rules->warriors; i++) {
        bout->points[i] = mars_battle_points(&result, rules->warriors, i);
    }
    bout->turns = result.turns;
}

/* Replaces the league's records. Returns the turns that it took. */
static uint64_t play_season(Season *season, uint64_t bouts, uint32_t rounds)
{
    EvoLeague *league = season->league;
    memset(league->records, 0, league->count * sizeof *league->records);
    league->rounds = rounds;
    uint64_t turns = 0;
    for (season->first = 0; season->first < bouts; season->first += BOUTS_AT_ONCE) {
        const guint count = (guint)MIN(bouts - season->first, BOUTS_AT_ONCE);
        evo_pool_run(season->pool, count, play_bout, season);
        for (const Bout *bout = season->bouts; bout < season->bouts + count; bout++) {
            for (guint i = bout->members[0] == bout->members[1]; i < league->rules.warriors; i++) {
                Record *record = &league->records[bout->members[i]];
                const double score = 100 * (double)bout->points[i] / rounds;
                record->sum += score;
                record->squares += score * score;
                record->bouts++;
            }
            turns +=
                bout->turns + (uint64_t)rounds * (ROUND_OVERHEAD + league->rules.core_size / 8);
        }
    }
    return turns;
}

/* A pilot finds what a round costs. Returns 0 if not even that is sure to be affordable. */
static uint64_t affordable_rounds(Season *season, uint64_t pairs)
{
    const MarsRules *rules = &season->league->rules;
    const uint64_t dearest_bout = (uint64_t)LEAST_ROUNDS * rules->warriors * rules->max_cycles;
    const uint64_t bouts = MIN(MIN(pairs, PILOT_BOUTS), AFFORDABLE_TURNS / 8 / dearest_bout);
    if (bouts == 0) {
        return 0;
    }
    const uint64_t turns = play_season(season, bouts, LEAST_ROUNDS);
    /* A lucky pilot must not lead to a long wait, so one more bout is taken to have gone the
     * distance. */
    return (uint64_t)AFFORDABLE_TURNS * bouts * LEAST_ROUNDS / (turns + dearest_bout);
}

static void play_league(Season *season, uint32_t rounds)
{
    EvoLeague *league = season->league;
    const uint64_t pairs = (uint64_t)league->count * (league->count + 1) / 2;
    uint64_t bouts = pairs;
    if (rounds == 0) {
        const uint64_t affordable = affordable_rounds(season, pairs);
        bouts = MIN(pairs, affordable / LEAST_ROUNDS);
        rounds = bouts > 0 ? (uint32_t)(affordable / bouts / LEAST_ROUNDS * LEAST_ROUNDS) : 0;
    }
    league->complete = bouts == pairs && league->rules.warriors == 2;
    play_season(season, bouts, MIN(rounds, all_rounds(&league->rules)));
}

EvoLeague *evo_league_new(const MarsRules *rules, const GPtrArray *members, uint32_t rounds,
                          guint threads)
{
    EvoLeague *league = g_new0(EvoLeague, 1);
    *league = (EvoLeague){*rules, members->len, g_new0(Record, members->len), 0, FALSE};

    g_autoptr(EvoPool) pool = evo_pool_new(threads);
    g_autoptr(GPtrArray) simulators =
        g_ptr_array_new_with_free_func((GDestroyNotify)mars_simulator_free);
    for (guint i = 0; i < evo_pool_size(pool); i++) {
        g_ptr_array_add(simulators, mars_simulator_new(rules));
    }
    g_autoptr(GPtrArray) programs =
        g_ptr_array_new_with_free_func((GDestroyNotify)mars_program_free);
    g_autofree guint *order = g_new0(guint, members->len);
    EvoRng rng = evo_rng_new(0, 0);
    for (guint i = 0; i < members->len; i++) {
        g_ptr_array_add(programs, mars_program_new(rules, members->pdata[i]));
        const guint other = evo_rng_below(&rng, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    g_autofree Bout *bouts = g_new(Bout, BOUTS_AT_ONCE);
    Season season = {league, pool, programs, simulators, order, bouts, 0};
    play_league(&season, rounds);
    return league;
}

void evo_league_free(EvoLeague *league)
{
    g_free(league->records);
    g_free(league);
}

/* What the records say of the members' scores. */
typedef struct {
    double mean;
    double noise; /* the variance of one bout's score */
    double doubt; /* the deviation of the mean, which moves all the members together */
    double weights[SPREADS];
} Belief;

static double spread_at(const Belief *belief, guint index)
{
    return 3 * USUAL_SPREAD * MAX(belief->mean, 1) * (index + 0.5) / SPREADS;
}

static void measure_noise(const EvoLeague *league, Belief *belief)
{
    double sum = 0;
    double bouts = 0;
    double scatter = 0;
    double freedom = 0;
    for (const Record *record = league->records; record < league->records + league->count;
         record++) {
        if (record->bouts > 0) {
            sum += record->sum;
            bouts += (double)record->bouts;
            scatter += record->squares - record->sum * record->sum / (double)record->bouts;
            freedom += (double)record->bouts - 1;
        }
    }
    belief->mean = sum / MAX(bouts, 1);
    /* A round of two scores 0 to 300, so its deviation is at most 150. When every pair has met,
     * that is all the noise; otherwise there is the luck of the draw too. */
    const double of_rounds = 150.0 * 150.0 / league->rounds;
    if (league->complete) {
        belief->noise = of_rounds * (1 - (double)league->rounds / all_rounds(&league->rules));
    } else {
        belief->noise = (scatter + of_rounds) / (freedom + 1);
        /* What one of a pair wins the other loses, which steadies their mean. */
        belief->doubt = sqrt(belief->noise / MAX(bouts, 1)) / (league->rules.warriors == 2 ? 2 : 1);
    }
}

static Belief belief_of(const EvoLeague *league)
{
    Belief belief = {0};
    measure_noise(league, &belief);
    double most = -INFINITY;
    for (guint s = 0; s < SPREADS; s++) {
        const double spread = spread_at(&belief, s);
        double log_weight = -0.5 * pow(3.0 * s / SPREADS, 2);
        for (guint i = 0; i < league->count; i++) {
            const double bouts = (double)league->records[i].bouts;
            if (bouts > 0) {
                const double variance = spread * spread + belief.noise / bouts;
                const double gap = league->records[i].sum / bouts - belief.mean;
                log_weight -= 0.5 * (log(variance) + gap * gap / variance);
            }
        }
        belief.weights[s] = log_weight;
        most = MAX(most, log_weight);
    }
    for (guint s = 0; s < SPREADS; s++) {
        belief.weights[s] = exp(belief.weights[s] - most);
    }
    return belief;
}

static double draw_normal(EvoRng *rng)
{
    const double radius = sqrt(-2 * log(evo_rng_unit(rng)));
    return radius * cos(2 * G_PI * evo_rng_unit(rng));
}

static double draw_score(const Belief *belief, const Record *record, double spread, EvoRng *rng)
{
    if (record->bouts == 0) {
        return belief->mean + spread * draw_normal(rng);
    }
    const double bouts = (double)record->bouts;
    const double trust = spread * spread / (spread * spread + belief->noise / bouts);
    return belief->mean + trust * (record->sum / bouts - belief->mean) +
           spread * sqrt(1 - trust) * draw_normal(rng);
}

/* A member's score once its pairing with the newcomer counts too. */
static double with_newcomer(const EvoLeague *league, double score, const EvoTally *newcomer)
{
    const double rounds = (double)evo_tally_rounds(newcomer);
    if (league->rules.warriors > 2 || rounds == 0) {
        return score;
    }
    const double against = 100 * (double)(3 * newcomer->losses + newcomer->ties) / rounds;
    return (score * league->count + against) / (league->count + 1);
}

static guint draw_place(const EvoLeague *league, const Belief *belief, const GArray *tallies,
                        const EvoScore *score, EvoRng *rng)
{
    /* The margin is 2.576 deviations. Rounding must not break a tie, which the member wins. */
    const double own = score->score + score->margin / 2.576 * draw_normal(rng) - 1e-9;
    const double spread = spread_at(belief, evo_rng_weighted(rng, belief->weights, SPREADS));
    const double shift = belief->doubt * draw_normal(rng);
    guint place = 1;
    for (guint i = 0; i < league->count; i++) {
        const double among_members = shift + draw_score(belief, &league->records[i], spread, rng);
        place += with_newcomer(league, among_members, &g_array_index(tallies, EvoTally, i)) >= own;
    }
    return place;
}

/* The newcomer's score once its pairing with itself counts too. */
static EvoScore with_itself(const EvoLeague *league, const MarsWarrior *newcomer, EvoScore score)
{
    if (league->rules.warriors > 2) {
        return score;
    }
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(&league->rules);
    g_autoptr(MarsProgram) program = mars_program_new(&league->rules, newcomer);
    const MarsProgram *const programs[] = {program, program};
    const MarsBattlePlan plan = plan_of(league, 1);
    MarsBattleResult result;
    mars_battle_run(simulator, programs, 2, &plan, &result);
    const uint64_t points = mars_battle_points(&result, 2, 0) + mars_battle_points(&result, 2, 1);
    const double own = 50 * (double)points / league->rounds;
    score.score = (score.score * league->count + own) / (league->count + 1);
    return score;
}

EvoRank evo_league_rank(const EvoLeague *league, const MarsWarrior *newcomer, const GArray *tallies,
                        const EvoScore *score)
{
    g_assert(tallies->len == league->count);
    EvoRank rank = {.field = league->count + 1};
    if (league->rounds == 0) {
        return rank;
    }
    const Belief belief = belief_of(league);
    const EvoScore own = with_itself(league, newcomer, *score);
    rank.exact = league->complete && belief.noise == 0 && score->margin == 0;
    const guint draws = rank.exact ? 1 : CLAMP(MOST_DRAWN_SCORES / rank.field, 1, MOST_DRAWS);
    g_autofree guint *drawn = g_new0(guint, rank.field + 1);
    EvoRng rng = evo_rng_new(0, 0);
    for (guint i = 0; i < draws; i++) {
        drawn[draw_place(league, &belief, tallies, &own, &rng)]++;
    }

    const guint tail = draws * (100 - EVO_CONFIDENCE_PERCENT) / 200;
    guint above = 0;
    for (guint place = 1; place <= rank.field; above += drawn[place++]) {
        rank.best = above <= tail ? place : rank.best;
        rank.place = above <= draws / 2 ? place : rank.place;
        rank.worst = above < draws - tail ? place : rank.worst;
    }
    return rank;
}
