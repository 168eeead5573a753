#include "evolver/scoring/scorer.h"

#include "evolver/base/rng.h"
#include "mars/battle.h"

enum {
    CYCLES_PER_SHARE = 2000000, /* milliseconds of work, so that the threads end together */
    MOST_SHARES = 256,          /* of one opponent's rounds */
    BATCH = 512,
    FEW_PLACEMENTS = 2000,
    SAMPLE_ROUNDS = 500,
    MELEE_SAMPLE_ROUNDS = 100,
};

struct EvoScorer {
    MarsRules rules;
    EvoPool *pool;
    GPtrArray *simulators; /* one for each thread */
    GPtrArray *opponents;  /* MarsProgram */
    gboolean *reads_pspace;
};

/* A task: some of the rounds against one opponent. */
typedef struct {
    guint opponent;
    uint32_t first;
    uint32_t rounds;
    EvoTally tally;
} Share;

typedef struct {
    const EvoScorer *scorer;
    const MarsProgram *warrior;
    gboolean reads_pspace;
    gboolean every_position;
    uint32_t rounds;
    uint64_t seed;
    GArray *shares;
} Match;

EvoScorer *evo_scorer_new(const MarsRules *rules, const GPtrArray *opponents, EvoPool *pool)
{
    g_assert(opponents->len > 0 && rules->warriors >= 2);
    EvoScorer *scorer = g_new(EvoScorer, 1);
    *scorer = (EvoScorer){
        .rules = *rules,
        .pool = pool,
        .simulators = g_ptr_array_new_with_free_func((GDestroyNotify)mars_simulator_free),
        .opponents = g_ptr_array_new_with_free_func((GDestroyNotify)mars_program_free),
        .reads_pspace = g_new(gboolean, opponents->len),
    };
    for (guint i = 0; i < evo_pool_size(pool); i++) {
        g_ptr_array_add(scorer->simulators, mars_simulator_new(rules));
    }
    for (guint i = 0; i < opponents->len; i++) {
        g_ptr_array_add(scorer->opponents, mars_program_new(rules, opponents->pdata[i]));
        scorer->reads_pspace[i] = mars_warrior_reads_pspace(opponents->pdata[i]);
    }
    return scorer;
}

void evo_scorer_free(EvoScorer *scorer)
{
    g_ptr_array_unref(scorer->simulators);
    g_ptr_array_unref(scorer->opponents);
    g_free(scorer->reads_pspace);
    g_free(scorer);
}

void evo_score_sheet_free(EvoScoreSheet *sheet)
{
    g_free(sheet->tallies);
    g_free(sheet->scores);
    g_free(sheet);
}

uint32_t evo_default_rounds(const MarsRules *rules)
{
    if (rules->warriors > 2) {
        return MELEE_SAMPLE_ROUNDS;
    }
    return 2 * mars_rules_positions(rules) <= FEW_PLACEMENTS ? EVO_EVERY_POSITION : SAMPLE_ROUNDS;
}

/* Who takes `seat`, from 1, in the battle that stands for `opponent`. */
static guint seated(const EvoScorer *scorer, guint opponent, guint seat)
{
    return (opponent + seat - 1) % scorer->opponents->len;
}

static gboolean is_consecutive(const Match *match, guint opponent)
{
    gboolean reads = match->reads_pspace;
    for (guint seat = 1; seat < match->scorer->rules.warriors; seat++) {
        reads |= match->scorer->reads_pspace[seated(match->scorer, opponent, seat)];
    }
    return reads;
}

static gboolean is_exact(const Match *match, guint opponent)
{
    return match->every_position && !is_consecutive(match, opponent);
}

static void add_shares(Match *match, guint opponent, uint32_t size)
{
    for (uint64_t first = 0; first < match->rounds; first += size) {
        const Share share = {.opponent = opponent,
                             .first = (uint32_t)first,
                             .rounds = (uint32_t)MIN(size, match->rounds - first)};
        g_array_append_val(match->shares, share);
    }
}

/* Consecutive rounds cannot be divided, so they start first. The other shares are a multiple of
 * the number of warriors, so that each starts as often. */
static void divide(Match *match)
{
    const MarsRules *rules = &match->scorer->rules;
    const uint32_t wanted = MAX(CYCLES_PER_SHARE / rules->max_cycles, match->rounds / MOST_SHARES);
    const uint32_t size = (wanted / rules->warriors + 1) * rules->warriors;
    for (guint i = 0; i < match->scorer->opponents->len; i++) {
        if (is_consecutive(match, i)) {
            add_shares(match, i, match->rounds);
        }
    }
    for (guint i = 0; i < match->scorer->opponents->len; i++) {
        if (!is_consecutive(match, i)) {
            add_shares(match, i, size);
        }
    }
}

/* Placement k puts the second warrior k / 2 cells past the least distance; ours starts if k is
 * even. */
static EvoTally play_placements(const Match *match, const Share *share, MarsSimulator *simulator)
{
    const MarsProgram *pair[] = {match->warrior, match->scorer->opponents->pdata[share->opponent]};
    const uint32_t end = share->first + share->rounds;
    EvoTally tally = {0};
    MarsRound rounds[BATCH];
    for (uint32_t first = share->first; first < end; first += BATCH) {
        const uint32_t count = MIN(BATCH, end - first);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t k = first + i;
            rounds[i] = (MarsRound){.first = pair[k % 2],
                                    .second = pair[1 - k % 2],
                                    .distance = match->scorer->rules.min_distance + k / 2};
        }
        mars_simulator_play(simulator, rounds, count);
        for (uint32_t i = 0; i < count; i++) {
            const MarsOutcome win = (first + i) % 2 == 0 ? MARS_FIRST_WINS : MARS_SECOND_WINS;
            evo_tally_count(&tally, 2, rounds[i].outcome == MARS_TIE ? 2 : rounds[i].outcome == win,
                            1);
        }
    }
    return tally;
}

static EvoTally play_battle(const Match *match, const Share *share, MarsSimulator *simulator)
{
    const guint count = match->scorer->rules.warriors;
    const MarsProgram *programs[MARS_MAX_WARRIORS] = {match->warrior};
    for (guint seat = 1; seat < count; seat++) {
        programs[seat] =
            match->scorer->opponents->pdata[seated(match->scorer, share->opponent, seat)];
    }
    EvoRng rng = evo_rng_new(match->seed, (uint64_t)share->opponent << 32 | share->first);
    const MarsBattlePlan plan = {.rounds = share->rounds,
                                 .seed = 1 + evo_rng_below(&rng, MARS_MAX_SEED),
                                 .permute = match->every_position};
    MarsBattleResult result;
    mars_battle_run(simulator, programs, count, &plan, &result);
    EvoTally tally = {0};
    for (guint survivors = 0; survivors <= count; survivors++) {
        evo_tally_count(&tally, count, survivors, result.results[0][survivors]);
    }
    return tally;
}

static void play_share(guint index, guint thread, gpointer data)
{
    const Match *match = data;
    Share *share = &g_array_index(match->shares, Share, index);
    MarsSimulator *simulator = match->scorer->simulators->pdata[thread];
    share->tally = is_exact(match, share->opponent) ? play_placements(match, share, simulator)
                                                    : play_battle(match, share, simulator);
}

static EvoScoreSheet *sum_up(const Match *match)
{
    EvoScoreSheet *sheet = g_new0(EvoScoreSheet, 1);
    sheet->count = match->scorer->opponents->len;
    sheet->tallies = g_new0(EvoTally, sheet->count);
    sheet->scores = g_new(EvoScore, sheet->count);
    for (guint i = 0; i < match->shares->len; i++) {
        const Share *share = &g_array_index(match->shares, Share, i);
        evo_tally_add(&sheet->tallies[share->opponent], &share->tally);
        evo_tally_add(&sheet->total, &share->tally);
    }
    /* Only the sampled opponents add to the margin. */
    g_autofree EvoTally *sampled = g_new(EvoTally, sheet->count);
    guint samples = 0;
    for (guint i = 0; i < sheet->count; i++) {
        sheet->scores[i] = evo_score_of(&sheet->tallies[i], 1, is_exact(match, i));
        if (!is_exact(match, i)) {
            sampled[samples++] = sheet->tallies[i];
        }
    }
    sheet->score = evo_score_of(sheet->tallies, sheet->count, TRUE);
    sheet->score.margin = evo_score_of(sampled, samples, FALSE).margin * samples / sheet->count;
    return sheet;
}

EvoScoreSheet *evo_scorer_score(EvoScorer *scorer, const MarsWarrior *warrior, uint32_t rounds,
                                uint64_t seed)
{
    const gboolean every_position = rounds == EVO_EVERY_POSITION;
    g_assert(!every_position || scorer->rules.warriors == 2);
    g_autoptr(MarsProgram) program = mars_program_new(&scorer->rules, warrior);
    g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(Share));
    Match match = {
        .scorer = scorer,
        .warrior = program,
        .reads_pspace = mars_warrior_reads_pspace(warrior),
        .every_position = every_position,
        .rounds = every_position ? 2 * mars_rules_positions(&scorer->rules) : rounds,
        .seed = seed,
        .shares = shares,
    };
    divide(&match);
    evo_pool_run(scorer->pool, shares->len, play_share, &match);
    return sum_up(&match);
}
