/* Ranking: its intervals against the full round robin, where its rounds go, and its cache. */
#include "evolver/cli/progress.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/ranking/rank.h"
#include "mars/assembler.h"
#include "tests/support/scratch.h"

enum { FIELD = 60, TRIALS = 40 };

/* Nano, with rounds short enough for many round robins. */
typedef struct {
    MarsRules rules;
    GPtrArray *field;
    EvoPairSource source;
} Fixture;

static void add_warrior(GPtrArray *field, const MarsRules *rules, const char *source)
{
    MarsWarrior *warrior = mars_assemble(source, strlen(source), rules, NULL, NULL);
    g_assert_nonnull(warrior);
    g_ptr_array_add(field, warrior);
}

/* Bombers that differ only in their numbers, so that many scores lie close together, and a few
 * that die at once, so that the scores are far from normally distributed. */
static void add_bombers(Fixture *fixture, guint count)
{
    for (guint i = 0; i < count; i++) {
        g_autofree char *source =
            i % 10 == 9 ? g_strdup_printf("dat %u, %u", i, i / 80)
                        : g_strdup_printf("add #%u, 3\nmov 2, @2\njmp -2\ndat 0, %u", i + 2, i % 7);
        add_warrior(fixture->field, &fixture->rules, source);
    }
}

static void set_up(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_assert_true(mars_rules_lookup("nano", &fixture->rules, NULL));
    fixture->rules.max_cycles = 100;
    fixture->field = mars_warrior_array_new();
    fixture->source =
        (EvoPairSource){.executor = evo_thread_executor_new(&fixture->rules, 2), .seed = 1};
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    evo_executor_free(fixture->source.executor);
    g_ptr_array_unref(fixture->field);
}

static EvoRoundRobin *play(const Fixture *fixture, guint members, EvoRankEffort effort)
{
    EvoRoundRobin *round_robin =
        evo_round_robin_new(&fixture->rules, fixture->field, members, &fixture->source);
    g_assert_true(evo_rank_play(round_robin, EVO_SCORING_FLAT, &effort));
    return round_robin;
}

static EvoLeaderboard *exact_leaderboard(const Fixture *fixture)
{
    g_autoptr(EvoRoundRobin) round_robin =
        play(fixture, fixture->field->len, (EvoRankEffort){.rounds = 142});
    EvoLeaderboard *leaderboard = evo_leaderboard_new(round_robin, EVO_SCORING_FLAT);
    g_assert_true(leaderboard->exact);
    return leaderboard;
}

static void test_coverage(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    add_bombers(fixture, FIELD);
    g_autoptr(EvoLeaderboard) truth = exact_leaderboard(fixture);

    /* From part of a lap to a third of the round robin. */
    static const double budgets[] = {2e5, 1e6, 3e6, 1e7};
    guint places_held = 0;
    guint scores_held = 0;
    guint widths[G_N_ELEMENTS(budgets)] = {0};
    for (guint trial = 0; trial < TRIALS; trial++) {
        const guint size = trial % G_N_ELEMENTS(budgets);
        const double turns = budgets[size];
        fixture->source.seed = trial + 2;
        g_autoptr(EvoRoundRobin) round_robin =
            play(fixture, FIELD - 1, (EvoRankEffort){0, turns, turns / 10, turns});
        g_assert_cmpfloat(round_robin->pairs->turns, <, 1.7 * turns);
        g_autoptr(EvoLeaderboard) sample = evo_leaderboard_new(round_robin, EVO_SCORING_FLAT);
        for (guint i = 0; i < FIELD; i++) {
            const EvoPlace place = evo_place_of(&sample->board, i);
            const guint true_place = evo_place_of(&truth->board, i).likely;
            const EvoScore *score = &sample->board.scores[i];
            g_assert_true(place.best <= place.likely && place.likely <= place.worst);
            places_held += place.best <= true_place && true_place <= place.worst;
            scores_held += ABS(score->score - truth->board.scores[i].score) <= score->margin + 1e-9;
            widths[size] += place.worst - place.best;
        }
    }
    const guint each = TRIALS * FIELD / (guint)G_N_ELEMENTS(budgets);
    g_test_message("%u places and %u scores of %d held; mean widths %u, %u, %u and %u places",
                   places_held, scores_held, TRIALS * FIELD, widths[0] / each, widths[1] / each,
                   widths[2] / each, widths[3] / each);
    g_assert_cmpuint(places_held, >=, TRIALS * FIELD * 98 / 100);
    g_assert_cmpuint(scores_held, >=, TRIALS * FIELD * 98 / 100);
    /* "Anywhere" would always hold. */
    g_assert_cmpuint(widths[3] / each, <, FIELD / 3);
}

static void test_rounds_go_to_the_undecided(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    add_bombers(fixture, FIELD);
    g_autoptr(EvoRoundRobin) round_robin =
        play(fixture, FIELD, (EvoRankEffort){.member_turns = 5e6});
    g_autoptr(EvoLeaderboard) leaderboard = evo_leaderboard_new(round_robin, EVO_SCORING_FLAT);
    const guint second = g_array_index(leaderboard->order, guint, 1);
    const guint last = g_array_index(leaderboard->order, guint, FIELD - 1);
    g_assert_cmpfloat(evo_round_robin_laps(round_robin, second), >,
                      evo_round_robin_laps(round_robin, last));
}

static void test_a_copy_ranks_below_its_original(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    add_bombers(fixture, 3);
    const EvoRankEffort effort = evo_rank_quick_effort(&fixture->rules, 3, 2);
    add_warrior(fixture->field, &fixture->rules, "dat 0");
    const EvoRank rank =
        evo_rank_newcomer(&fixture->rules, fixture->field, fixture->field->pdata[3], &effort,
                          fixture->source.executor, NULL);
    g_assert_cmpuint(rank.field, ==, 5);
    g_assert_cmpuint(rank.place.likely, ==, 5);
}

/* Judged by single rounds, the second warrior would rank first. */
static void test_pspace_is_judged_by_matches(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    add_warrior(fixture->field, &fixture->rules, "dat 0");
    /* One lives only in a match's first round, and the other only after it. */
    add_warrior(fixture->field, &fixture->rules, "ldp #1, 2\nstp #1, #1\njmz 0, #0");
    add_warrior(fixture->field, &fixture->rules, "ldp #1, 2\nstp #1, #1\njmn 0, #0");
    g_autoptr(EvoRoundRobin) round_robin =
        play(fixture, 2, evo_rank_full_effort(&fixture->rules, 2, 1));
    g_assert_cmpuint(evo_rank_among(round_robin, EVO_SCORING_FLAT, 2, 2).place.worst, ==, 1);
}

static double pair_score(const EvoRoundRobin *round_robin, guint warrior, guint opponent)
{
    guint side = 0;
    const EvoPairResult *result = evo_pair_table_get(round_robin->pairs, warrior, opponent, &side);
    return 100.0 * result->points[side] / result->rounds;
}

/* Follows the definition: a mean for each step, and the weighted mean of those. */
static void test_recursive_scores(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    enum { SIZE = 120 };
    add_bombers(fixture, SIZE);
    g_autoptr(EvoRoundRobin) round_robin = play(fixture, SIZE, (EvoRankEffort){.rounds = 4});
    g_autoptr(EvoLeaderboard) recursive = evo_leaderboard_new(round_robin, EVO_SCORING_RECURSIVE);
    g_assert_cmpuint(recursive->steps, ==, 3); /* against 120, 60 and 40 */

    EvoScore sums[SIZE] = {0};
    const EvoScoreboard board = {SIZE, sums, recursive->board.originals};
    for (guint step = 1; step <= 3; step++) {
        g_autoptr(GArray) order = evo_order_of(&board);
        const guint best = SIZE / step;
        for (guint i = 0; i < SIZE; i++) {
            for (guint place = 0; place < best; place++) {
                sums[i].score +=
                    pair_score(round_robin, i, g_array_index(order, guint, place)) / best / step;
            }
        }
    }
    for (guint i = 0; i < SIZE; i++) {
        g_assert_cmpfloat_with_epsilon(recursive->board.scores[i].score,
                                       sums[i].score / (1 + 1.0 / 2 + 1.0 / 3), 1e-6);
    }
}

/* Returns the rounds that had to be played. */
static uint64_t check_against_no_cache(Fixture *fixture, EvoPairCache *cache, guint members,
                                       EvoRankEffort effort)
{
    fixture->source.cache = NULL;
    g_autoptr(EvoRoundRobin) plain = play(fixture, members, effort);
    fixture->source.cache = cache;
    g_autoptr(EvoRoundRobin) cached = play(fixture, members, effort);
    g_assert_null(evo_pair_cache_warning(cache));
    for (guint i = 0; i < fixture->field->len; i++) {
        const EvoScore expected = evo_round_robin_score(plain, i, NULL, NULL);
        const EvoScore actual = evo_round_robin_score(cached, i, NULL, NULL);
        g_assert_cmpmem(&expected, sizeof expected, &actual, sizeof actual);
    }
    return cached->pairs->played;
}

static void test_the_cache_changes_no_answer(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_autoptr(EvoPairCache) cache = evo_pair_cache_open_at(scratch_folder(), G_MAXINT32);
    const EvoRankEffort effort = {.member_turns = 1e6, .placing_turns = 1e5};
    add_bombers(fixture, 20);
    add_warrior(fixture->field, &fixture->rules, "ldp #1, 2\nstp #1, #1\njmn 0, #0");
    const uint64_t first = check_against_no_cache(fixture, cache, 21, effort);
    g_assert_cmpuint(first, >, 0);
    g_assert_cmpuint(check_against_no_cache(fixture, cache, 21, effort), ==, 0);
    add_warrior(fixture->field, &fixture->rules, "mov 0, 1");
    g_assert_cmpuint(check_against_no_cache(fixture, cache, 21, effort), <, first / 4);
    /* Longer and shorter series than those in the cache. */
    check_against_no_cache(fixture, cache, 21, (EvoRankEffort){.rounds = 100});
    check_against_no_cache(fixture, cache, 21, (EvoRankEffort){.rounds = 3});
    g_assert_cmpuint(check_against_no_cache(fixture, cache, 21, effort), ==, 0);
}

static void count_record(G_GNUC_UNUSED const EvoPairRecord *record, gpointer count)
{
    ++*(guint *)count;
}

static void test_a_full_cache_drops_its_oldest(void)
{
    enum { OWNERS = 40, RECORDS = 500, MOST_BYTES = 60000 };
    g_autoptr(EvoPairCache) cache = evo_pair_cache_open_at(scratch_folder(), MOST_BYTES);
    g_autofree EvoPairRecord *records = g_new(EvoPairRecord, RECORDS);
    for (uint64_t owner = 0; owner < OWNERS; owner++) {
        for (guint i = 0; i < RECORDS; i++) {
            records[i] = (EvoPairRecord){owner, i, {.rounds = 1}};
        }
        evo_pair_cache_write(cache, 1, records, RECORDS);
    }
    guint oldest = 0;
    guint newest = 0;
    evo_pair_cache_read(cache, 1, &(uint64_t){0}, 1, count_record, &oldest);
    evo_pair_cache_read(cache, 1, &(uint64_t){OWNERS - 1}, 1, count_record, &newest);
    g_assert_cmpuint(oldest, ==, 0);
    g_assert_cmpuint(newest, ==, RECORDS);
}

static void add_test(const char *path, void (*test)(Fixture *, gconstpointer))
{
    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

static void test_time_left(void)
{
    g_autofree char *early = evo_progress_text((EvoMeterReading){10, 4000}, 0.1);
    g_assert_cmpstr(early, ==, "10 of 4k rounds");
    g_autofree char *later = evo_progress_text((EvoMeterReading){1000, 4000}, 30);
    g_assert_cmpstr(later, ==, "1k of 4k rounds, 1m30s left");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_test("/rank/coverage", test_coverage);
    add_test("/rank/rounds-go-to-the-undecided", test_rounds_go_to_the_undecided);
    add_test("/rank/a-copy-ranks-below-its-original", test_a_copy_ranks_below_its_original);
    add_test("/rank/pspace-is-judged-by-matches", test_pspace_is_judged_by_matches);
    add_test("/rank/recursive-scores", test_recursive_scores);
    add_test("/rank/the-cache-changes-no-answer", test_the_cache_changes_no_answer);
    g_test_add_func("/rank/a-full-cache-drops-its-oldest", test_a_full_cache_drops_its_oldest);
    g_test_add_func("/rank/time-left", test_time_left);
    return g_test_run();
}
