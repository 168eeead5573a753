#include "evolver/cli/rank.h"

#include <inttypes.h>
#include <stdio.h>

#include "evolver/base/format.h"
#include "evolver/cli/warrior-text.h"
#include "evolver/report/class-summary.h"

enum {
    HEAD_ROWS = 20, /* of a table that is cut down */
    NEIGHBOURS = 2, /* on each side of a newcomer */
    /* Each is ranked with the members alone, which takes a pass over all pairs. */
    MOST_PLACED_ALONE = 20,
    MOST_CLASS_COLUMNS = 3, /* one for each newcomer, if there are no more */
};

static gboolean are_placed_alone(const EvoRanking *ranking)
{
    return ranking->field->len - ranking->members <= MOST_PLACED_ALONE;
}

static EvoRank rank_alone(const EvoRanking *ranking, guint newcomer)
{
    return evo_rank_among(ranking->round_robin, ranking->scoring, ranking->members, newcomer);
}

static guint entry_at(const EvoRanking *ranking, guint row)
{
    return g_array_index(ranking->leaderboard->order, guint, row);
}

static const EvoClass *class_at(const EvoRanking *ranking, guint entry)
{
    return &g_array_index(ranking->classes, EvoClass, entry);
}

static void print_row(const EvoRanking *ranking, guint entry)
{
    const EvoPlace place = evo_place_of(&ranking->leaderboard->board, entry);
    const EvoScore *score = &ranking->leaderboard->board.scores[entry];
    const EvoShares *shares = &ranking->leaderboard->shares[entry];
    const EvoFormatted range = evo_format("%u-%u", place.best, place.worst);
    g_autofree char *label = evo_warrior_label(ranking->field->pdata[entry]);
    printf("%c%4u %9s %8.2f %6.2f %5.1f %5.1f %6.1f  %s: %s\n",
           entry >= ranking->members ? '>' : ' ', place.likely,
           place.best < place.worst ? range.text : "", score->score, score->margin,
           100 * shares->won, 100 * shares->tied, 100 * shares->lost, label,
           evo_class_label(class_at(ranking, entry)));
}

static gboolean is_near_newcomer(const EvoRanking *ranking, guint row)
{
    const guint end = MIN(row + NEIGHBOURS + 1, ranking->leaderboard->board.size);
    for (guint i = row - MIN(row, NEIGHBOURS); i < end; i++) {
        if (entry_at(ranking, i) >= ranking->members) {
            return TRUE;
        }
    }
    return FALSE;
}

static void print_rows(const EvoRanking *ranking, guint most_rows)
{
    const guint size = ranking->leaderboard->board.size;
    printf("%5s %9s %8s %6s %5s %5s %6s  %s\n", "Rank", "Range", "Score", "+/-", "Win %", "Tie %",
           "Loss %", "Warrior: class (+Q quickscan, +P P-space)");
    guint left_out = 0;
    gboolean in_gap = FALSE;
    for (guint row = 0; row < size; row++) {
        const gboolean shown =
            size <= most_rows || row < HEAD_ROWS || is_near_newcomer(ranking, row);
        if (shown) {
            print_row(ranking, entry_at(ranking, row));
        } else if (!in_gap) {
            puts("  ...");
        }
        in_gap = !shown;
        left_out += !shown;
    }
    if (left_out > 0) {
        printf("%u rows are left out; --all prints them.\n", left_out);
    }
}

static void print_method(const EvoLeaderboard *leaderboard)
{
    uint64_t fewest = UINT64_MAX;
    uint64_t most = 0;
    for (guint i = 0; i < leaderboard->board.size; i++) {
        fewest = MIN(fewest, leaderboard->board.scores[i].rounds);
        most = MAX(most, leaderboard->board.scores[i].rounds);
    }
    if (leaderboard->exact) {
        puts("Scores are exact: every pair played every position.");
    } else if (fewest == most) {
        printf("Intervals are at %d%%, from %" PRIu64 " rounds a warrior.\n",
               EVO_CONFIDENCE_PERCENT, most);
    } else {
        printf("Intervals are at %d%%, from %" PRIu64 " to %" PRIu64 " rounds a warrior.\n",
               EVO_CONFIDENCE_PERCENT, fewest, most);
    }
    if (leaderboard->steps > 1) {
        printf("Scores are recursive, in %u steps down to the best %u.\n", leaderboard->steps,
               leaderboard->board.size / leaderboard->steps);
    }
}

static gboolean is_in_class(const EvoRanking *ranking, guint entry, const char *name)
{
    return g_str_equal(evo_class_name(class_at(ranking, entry)), name);
}

/* One warrior's score against the others of the table that are in a class. */
static EvoScore score_against_class(const EvoRanking *ranking, guint entry, const char *name)
{
    g_autofree double *weights = g_new(double, ranking->field->len);
    for (guint i = 0; i < ranking->field->len; i++) {
        weights[i] = is_in_class(ranking, i, name);
    }
    return evo_round_robin_score(ranking->round_robin, entry, weights, NULL);
}

static void print_classes(const EvoRanking *ranking)
{
    g_autoptr(GArray) classes =
        evo_class_summary(ranking->classes, ranking->leaderboard->board.scores, NULL);
    const guint newcomers = ranking->field->len - ranking->members;
    const guint end = newcomers <= MOST_CLASS_COLUMNS ? ranking->field->len : 0;
    printf("\n%8s %8s %9s", "Warriors", "Mean", "Best rank");
    for (guint i = ranking->members; i < end; i++) {
        printf(" %8s %6s", evo_format("File %u", i - ranking->members + 1).text, "+/-");
    }
    puts("  Class");
    for (guint row = 0; row < classes->len; row++) {
        const EvoClassResult *class = &g_array_index(classes, EvoClassResult, row);
        guint best = 0;
        while (!is_in_class(ranking, entry_at(ranking, best), class->name)) {
            best++;
        }
        printf("%8u %8.2f %9u", class->members, class->score.score, best + 1);
        for (guint i = ranking->members; i < end; i++) {
            const EvoScore score = score_against_class(ranking, i, class->name);
            printf(" %8.2f %6.2f", score.score, score.margin);
        }
        printf("  %s\n", class->name);
    }
    if (end > ranking->members) {
        puts("A file's column has its score against each class.");
    }
}

static void print_newcomer(const EvoRanking *ranking, guint newcomer)
{
    const EvoRank rank = rank_alone(ranking, newcomer);
    g_autofree char *label = evo_warrior_label(ranking->field->pdata[newcomer]);
    printf("%s%s would take place %u of %u", label,
           ranking->field->len > ranking->members + 1 ? " alone" : "", rank.place.likely,
           rank.field);
    if (rank.place.best < rank.place.worst) {
        printf(" (%u to %u)", rank.place.best, rank.place.worst);
    }
    puts(".");
}

void evo_ranking_print_table(const EvoRanking *ranking, guint most_rows)
{
    print_rows(ranking, most_rows);
    print_method(ranking->leaderboard);
    print_classes(ranking);
    for (guint i = ranking->members; i < ranking->field->len && are_placed_alone(ranking); i++) {
        putchar('\n');
        print_newcomer(ranking, i);
    }
}

static void set_place(JsonObject *object, const EvoPlace *place)
{
    json_object_set_int_member(object, "rank", place->likely);
    json_object_set_int_member(object, "best_rank", place->best);
    json_object_set_int_member(object, "worst_rank", place->worst);
}

static JsonObject *describe(const EvoRanking *ranking, guint entry)
{
    const EvoPlace place = evo_place_of(&ranking->leaderboard->board, entry);
    const EvoScore *score = &ranking->leaderboard->board.scores[entry];
    JsonObject *object = json_object_new();
    set_place(object, &place);
    evo_json_set_warrior(object, ranking->field->pdata[entry]);
    evo_json_set_class(object, class_at(ranking, entry));
    evo_json_set_score(object, score);
    json_object_set_int_member(object, "rounds", (gint64)score->rounds);
    json_object_set_double_member(object, "won", ranking->leaderboard->shares[entry].won);
    json_object_set_double_member(object, "tied", ranking->leaderboard->shares[entry].tied);
    json_object_set_double_member(object, "lost", ranking->leaderboard->shares[entry].lost);
    json_object_set_boolean_member(object, "member", entry < ranking->members);
    if (entry >= ranking->members && are_placed_alone(ranking)) {
        const EvoRank rank = rank_alone(ranking, entry);
        set_place(evo_json_set_object(object, "alone"), &rank.place);
    }
    return object;
}

void evo_ranking_print_json(const EvoRanking *ranking)
{
    for (guint row = 0; row < ranking->leaderboard->board.size; row++) {
        evo_json_print(row == 0 ? "[" : ",\n", describe(ranking, entry_at(ranking, row)), "");
    }
    puts("]");
}

void evo_warn_of_cache(const EvoPairCache *cache)
{
    if (cache != NULL && evo_pair_cache_warning(cache) != NULL) {
        fprintf(stderr, "%s\n", evo_pair_cache_warning(cache));
    }
}
