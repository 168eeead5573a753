/* All warriors first get equal samples. Then, step by step, those samples are doubled that remove
 * most risk of a wrong order for their cost. The risk is the chance that two places are reversed,
 * divided by the place, since second or third matters more than fortieth or forty-first.
 *
 * Effort is counted in turns, whether played or found in the cache, so an answer depends on neither
 * the machine nor earlier questions. */
#include "evolver/ranking/rank.h"

#include <math.h>

#include "evolver/base/meter.h"
#include "evolver/base/order.h"

enum {
    FEWEST_OPPONENTS = 8,  /* in a sample of less than a lap */
    MOST_EQUAL_LAPS = 256, /* beyond this, only an uncertain order earns more rounds */
};

/* A processor plays some hundreds of millions of turns a second. */
static const double FULL_TURNS_PER_MEMBER = 1.2e8;
static const double FULL_MOST_TURNS = 2e10;
static const double FULL_TURNS_PER_NEWCOMER = 6.5e8;
static const double QUICK_TURNS_PER_MEMBER = 3e7;
static const double QUICK_MOST_TURNS = 3e9;

/* Where rounds are short, the work of so many ties gives sharp scores with far fewer turns. */
static const double FULL_MOST_TIES = 2.2e6;

/* Shares of the turns at hand. */
static const double QUICK_MEMBER_SHARE = 0.25;
static const double FIRST_SHARE = 0.25; /* the first sample, if every round were a tie */
static const double EQUAL_SHARE = 0.7;  /* the equal samples */
static const double STEP_SHARE = 0.2;   /* one step of doubling */
static const double LAST_SHARE = 0.03;  /* too little to be worth another step */

/* A step leaves out the samples that promise less than this share of what the best one does. */
static const double WORTHWHILE = 0.25;

EvoRankEffort evo_rank_full_effort(const MarsRules *rules, guint members, guint newcomers)
{
    const double most =
        fmin(FULL_MOST_TIES * (double)evo_longest_round_turns(rules), FULL_MOST_TURNS);
    return (EvoRankEffort){
        .member_turns = fmin(FULL_TURNS_PER_MEMBER * members, most),
        .placing_turns = fmin(FULL_TURNS_PER_NEWCOMER * newcomers, most),
    };
}

EvoRankEffort evo_rank_quick_effort(const MarsRules *rules, guint members, uint32_t rounds)
{
    const double pairs = (members + 1.0) * (members + 2.0) / 2;
    const double asked = pairs * rounds * (double)evo_longest_round_turns(rules);
    const uint32_t distinct_rounds = 2 * mars_rules_positions(rules);
    if (rules->warriors == 2 && rounds >= distinct_rounds) {
        return (EvoRankEffort){.rounds = MIN(rounds, EVO_MAX_PAIR_ROUNDS)};
    }
    const double turns =
        rounds > 0 ? asked : fmin(QUICK_TURNS_PER_MEMBER * (members + 1), QUICK_MOST_TURNS);
    return (EvoRankEffort){.member_turns = QUICK_MEMBER_SHARE * turns,
                           .placing_turns = (1 - QUICK_MEMBER_SHARE) * turns,
                           .first_turns = fmax(turns, QUICK_MOST_TURNS)};
}

/* The warriors from `first` on are the subjects, whose places are wanted. */
typedef struct {
    EvoRoundRobin *round_robin;
    EvoScoring scoring;
    guint first;
    double turns;   /* at hand */
    uint64_t spent; /* the round robin's turns before it */
    double later;   /* the turns of the phase that follows */
} Phase;

static double turns_left(const Phase *phase)
{
    return (double)phase->spent + phase->turns - (double)phase->round_robin->pairs->turns;
}

/* Tells the meter that the phase will take so many more turns. */
static void expect_turns(const Phase *phase, double turns)
{
    evo_meter_expect(fmax(turns + phase->later, 0) /
                     evo_pair_table_round_turns(phase->round_robin->pairs));
}

static double rounds_in_sample(const EvoRoundRobin *round_robin, double laps)
{
    return evo_round_robin_most_cost(round_robin, laps) /
           (double)evo_longest_round_turns(&round_robin->field->rules);
}

static void sample_equally(EvoRoundRobin *round_robin, guint first, double laps)
{
    g_autofree double *goals = g_new0(double, round_robin->size);
    for (guint i = first; i < round_robin->size; i++) {
        goals[i] = laps;
    }
    evo_round_robin_sample(round_robin, goals);
}

static double cost_for_subjects(const Phase *phase, double laps)
{
    const guint size = phase->round_robin->size;
    double turns = 0;
    for (guint i = phase->first; i < size; i++) {
        turns += evo_round_robin_cost(phase->round_robin, i, laps);
    }
    /* A pair of two subjects has been counted twice. */
    return turns * (1 - (size - phase->first - 1.0) / size / 2);
}

/* Raises the subjects' samples from `laps` as far as the turns allow. */
static void raise_equally(const Phase *phase, double laps)
{
    const double exact = evo_round_robin_exact_laps(phase->round_robin);
    if (exact > 0 && cost_for_subjects(phase, exact) <= turns_left(phase)) {
        /* Newcomers will be exact too, and need few of their turns. */
        expect_turns(phase, cost_for_subjects(phase, exact) - phase->later);
        sample_equally(phase->round_robin, phase->first, exact);
        return;
    }
    const double spare = turns_left(phase) - (1 - EQUAL_SHARE) * phase->turns;
    double next = evo_round_robin_next_laps(phase->round_robin, laps);
    while (next > laps && next <= MOST_EQUAL_LAPS && cost_for_subjects(phase, next) <= spare) {
        laps = next;
        next = evo_round_robin_next_laps(phase->round_robin, laps);
    }
    expect_turns(phase, turns_left(phase));
    sample_equally(phase->round_robin, phase->first, laps);
}

typedef struct {
    guint warrior;
    double laps;
    double cost;
    double promise; /* the risk that it bears on, for each turn */
} Raise;

/* For each warrior, the risk to the subjects' places that is due to its own margin. */
static double *risks_of(const Phase *phase)
{
    g_autoptr(EvoLeaderboard) leaderboard = evo_leaderboard_new(phase->round_robin, phase->scoring);
    const EvoScoreboard *board = &leaderboard->board;
    double *risks = g_new0(double, board->size);
    for (guint place = 0; place < board->size; place++) {
        const guint subject = g_array_index(leaderboard->order, guint, place);
        for (guint rival = 0; rival < board->size && subject >= phase->first; rival++) {
            const double risk = evo_reversal_chance(board, subject, rival) / (place + 1);
            if (risk > 0) {
                const double own = pow(board->scores[subject].margin, 2);
                const double share = own / (own + pow(board->scores[rival].margin, 2));
                risks[board->originals[subject]] += share * risk;
                risks[board->originals[rival]] += (1 - share) * risk;
            }
        }
    }
    return risks;
}

/* The smallest larger sample that plays more rounds. Within a match, a doubling may play none. */
static Raise next_raise(const EvoRoundRobin *round_robin, guint warrior)
{
    Raise raise = {.warrior = warrior, .laps = evo_round_robin_laps(round_robin, warrior)};
    while (raise.cost == 0 && evo_round_robin_next_laps(round_robin, raise.laps) > raise.laps) {
        raise.laps = evo_round_robin_next_laps(round_robin, raise.laps);
        raise.cost = evo_round_robin_cost(round_robin, warrior, raise.laps);
    }
    return raise;
}

/* Those that can be afforded, the most promising first. */
static GArray *list_raises(const Phase *phase)
{
    g_autofree double *risks = risks_of(phase);
    GArray *raises = g_array_new(FALSE, FALSE, sizeof(Raise));
    for (guint i = 0; i < phase->round_robin->size; i++) {
        Raise raise = risks[i] > 0 ? next_raise(phase->round_robin, i) : (Raise){0};
        if (raise.cost > 0 && raise.cost <= turns_left(phase)) {
            raise.promise = risks[i] / raise.cost;
            g_array_append_val(raises, raise);
        }
    }
    evo_sort_by(raises, offsetof(Raise, promise), EVO_FALLING);
    return raises;
}

/* Returns FALSE if the order is certain, or no step can be afforded. */
static gboolean take_step(const Phase *phase)
{
    if (turns_left(phase) < LAST_SHARE * phase->turns) {
        return FALSE;
    }
    g_autoptr(GArray) raises = list_raises(phase);
    g_autofree double *goals = g_new0(double, phase->round_robin->size);
    const double most = fmin(STEP_SHARE * phase->turns, turns_left(phase));
    double cost = 0;
    for (guint i = 0; i < raises->len; i++) {
        const Raise *raise = &g_array_index(raises, Raise, i);
        cost += raise->cost;
        if (i > 0 && (cost > most ||
                      raise->promise < WORTHWHILE * g_array_index(raises, Raise, 0).promise)) {
            break;
        }
        goals[raise->warrior] = raise->laps;
    }
    expect_turns(phase, turns_left(phase));
    evo_round_robin_sample(phase->round_robin, goals);
    return raises->len > 0;
}

static void spend(const Phase *phase, double laps)
{
    raise_equally(phase, laps);
    while (take_step(phase)) {
    }
}

/* A power of two, or 0 if there is none within the effort. */
static double first_laps(const EvoRoundRobin *round_robin, const EvoRankEffort *effort)
{
    const double fewest =
        effort->first_turns > 0 ? (double)FEWEST_OPPONENTS / round_robin->size : 1;
    double laps = MOST_EQUAL_LAPS;
    while (laps / 2 >= fmin(fewest, 1) &&
           evo_round_robin_most_cost(round_robin, laps) >
               (laps > 1 ? FIRST_SHARE * effort->member_turns : effort->first_turns / 2)) {
        laps /= 2;
    }
    return effort->first_turns > 0 &&
                   evo_round_robin_most_cost(round_robin, laps) > effort->first_turns
               ? 0
               : laps;
}

/* A newcomer starts with the members' smallest sample. Against members with larger samples it plays
 * as many rounds as they ask for. */
static void place_newcomers(EvoRoundRobin *round_robin, EvoScoring scoring, double turns)
{
    const guint members = round_robin->size;
    double laps = INFINITY;
    for (guint i = 0; i < members; i++) {
        laps = fmin(laps, evo_round_robin_laps(round_robin, i));
    }
    round_robin->size = round_robin->field->size;
    if (round_robin->size > members) {
        const Phase phase = {round_robin, scoring, members, turns, round_robin->pairs->turns, 0};
        expect_turns(&phase, turns);
        sample_equally(round_robin, members, laps);
        spend(&phase, laps);
    }
}

gboolean evo_rank_play(EvoRoundRobin *round_robin, EvoScoring scoring, const EvoRankEffort *effort)
{
    if (effort->rounds > 0) {
        round_robin->size = round_robin->field->size;
        evo_meter_expect(rounds_in_sample(round_robin, effort->rounds));
        sample_equally(round_robin, 0, effort->rounds);
        return TRUE;
    }
    const double laps = first_laps(round_robin, effort);
    if (laps == 0) {
        return FALSE;
    }
    evo_meter_expect(rounds_in_sample(round_robin, laps) +
                     (effort->member_turns + effort->placing_turns) /
                         evo_pair_table_round_turns(round_robin->pairs));
    /* One lap of P-space matches may cost more than all the turns, so it does not count. */
    sample_equally(round_robin, 0, laps);
    const Phase phase = {
        round_robin,          scoring, 0, effort->member_turns, round_robin->pairs->turns,
        effort->placing_turns};
    spend(&phase, laps);
    place_newcomers(round_robin, scoring, effort->placing_turns);
    return TRUE;
}

EvoRank evo_rank_among(const EvoRoundRobin *round_robin, EvoScoring scoring, guint members,
                       guint newcomer)
{
    g_autoptr(EvoLeaderboard) leaderboard =
        evo_leaderboard_with_one(round_robin, scoring, members, newcomer);
    return (EvoRank){evo_place_of(&leaderboard->board, members), members + 1, leaderboard->exact};
}

EvoRank evo_rank_newcomer(const MarsRules *rules, const GPtrArray *members,
                          const MarsWarrior *newcomer, const EvoRankEffort *effort,
                          EvoExecutor *executor, EvoPairCache *cache)
{
    const EvoRank unknown = {.field = members->len + 1};
    if (members->len >= EVO_MAX_FIELD) {
        return unknown;
    }
    g_autoptr(GPtrArray) field = g_ptr_array_new();
    g_ptr_array_extend(field, (GPtrArray *)members, NULL, NULL);
    g_ptr_array_add(field, (MarsWarrior *)newcomer);
    const EvoPairSource source = {.executor = executor, .cache = cache, .seed = 1};
    g_autoptr(EvoRoundRobin) round_robin = evo_round_robin_new(rules, field, members->len, &source);
    return evo_rank_play(round_robin, EVO_SCORING_FLAT, effort)
               ? evo_rank_among(round_robin, EVO_SCORING_FLAT, members->len, members->len)
               : unknown;
}
