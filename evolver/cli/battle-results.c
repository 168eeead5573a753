#include "evolver/cli/battle.h"

#include <inttypes.h>
#include <stdio.h>

#include "mars/text.h"

typedef struct {
    const MarsWarrior *warrior;
    guint index; /* among the arguments */
    uint32_t results[MARS_MAX_WARRIORS + 1];
    int64_t score;
} Standing;

static Standing standing_of(const EvoResultsFormat *format, const GPtrArray *warriors,
                            const MarsBattleResult *result, guint index)
{
    Standing standing = {.warrior = warriors->pdata[index], .index = index};
    for (guint survivors = 0; survivors <= warriors->len; survivors++) {
        /* pMARS counts a lone warrior as a survivor even when it dies. */
        standing.results[warriors->len == 1 ? 1 : survivors] += result->results[index][survivors];
    }
    for (guint survivors = 1; survivors <= warriors->len; survivors++) {
        standing.score += format->points[survivors] * standing.results[survivors];
    }
    return standing;
}

static void print_survivals(const Standing *standing, guint count)
{
    for (guint survivors = 1; survivors <= count; survivors++) {
        printf(" %u", standing->results[survivors]);
    }
    printf(" %u\n", standing->results[0]);
}

static void print_for_hill(const Standing *standing, guint count)
{
    if (count == 2) {
        printf("%u %u\n", standing->results[1], standing->results[2]);
    } else {
        printf("%" PRId64, standing->score);
        print_survivals(standing, count);
    }
}

static void print_for_reader(const Standing *standing, guint count)
{
    g_autofree char *name = mars_without_controls(standing->warrior->name);
    g_autofree char *author = mars_without_controls(standing->warrior->author);
    printf("%s by %s scores %" PRId64 "\n", name, author, standing->score);
    if (count > 2) {
        fputs("  Results:", stdout);
        print_survivals(standing, count);
    }
}

static gint by_falling_score(gconstpointer left, gconstpointer right)
{
    const Standing *a = left;
    const Standing *b = right;
    return (a->score < b->score) - (a->score > b->score);
}

static GArray *list_standings(const EvoResultsFormat *format, const GPtrArray *warriors,
                              const MarsBattleResult *result, gboolean sorted)
{
    GArray *standings = g_array_new(FALSE, FALSE, sizeof(Standing));
    for (guint i = 0; i < warriors->len; i++) {
        const Standing standing = standing_of(format, warriors, result, i);
        g_array_append_val(standings, standing);
    }
    if (sorted) {
        g_array_sort(standings, by_falling_score); /* stable, as pMARS's is */
    }
    return standings;
}

void evo_results_print(const EvoResultsFormat *format, const GPtrArray *warriors,
                       const MarsBattleResult *result)
{
    const guint count = warriors->len;
    g_autoptr(GArray) standings =
        list_standings(format, warriors, result, format->sorted && !format->koth);
    for (guint i = 0; i < count; i++) {
        const Standing *standing = &g_array_index(standings, Standing, i);
        (format->koth ? print_for_hill : print_for_reader)(standing, count);
    }
    if (count == 2 && !format->koth) {
        const uint32_t *results = g_array_index(standings, Standing, 0).results;
        printf("Results: %u %u %u\n", results[1], results[0], results[2]);
    }
}

/* One more than the warriors who use the P-space of an earlier one. Without a PIN, a warrior uses
 * that of an earlier "PIN 0". */
static int count_sharers(const GPtrArray *warriors)
{
    int count = 1;
    for (guint later = 1; later < warriors->len; later++) {
        const MarsWarrior *warrior = warriors->pdata[later];
        gboolean shares = FALSE;
        for (guint i = 0; i < later; i++) {
            const MarsWarrior *earlier = warriors->pdata[i];
            shares |= earlier->has_pin && earlier->pin == (warrior->has_pin ? warrior->pin : 0);
        }
        count += shares;
    }
    return count;
}

int evo_results_query(const EvoResultsFormat *format, const GPtrArray *warriors,
                      const MarsBattleResult *result, guint query)
{
    enum { FIRST_PLACE = 101, SERVER_BUILD = 0, ADDRESS_BYTES = 4 };
    g_autoptr(GArray) standings = list_standings(format, warriors, result, format->sorted);
    if (query >= 1 && query <= warriors->len) {
        return (int)(g_array_index(standings, Standing, query - 1).score % 256);
    }
    if (query >= FIRST_PLACE && query < FIRST_PLACE + warriors->len) {
        return (int)g_array_index(standings, Standing, query - FIRST_PLACE).index + 1;
    }
    switch (query) {
    case 1000:
        return (int)format->version;
    case 1001:
        return SERVER_BUILD;
    case 1002:
        return (int)format->version * 10 + SERVER_BUILD;
    case 1003:
        return ADDRESS_BYTES;
    case 2000:
        return count_sharers(warriors);
    default:
        return -1;
    }
}
