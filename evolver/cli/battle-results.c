#include "evolver/cli/battle-results.h"

#include <inttypes.h>
#include <stdio.h>

#include "evolver/base/error.h"
#include "mars/expression.h"
#include "mars/text.h"

typedef struct {
    int64_t warriors;
    int64_t survivors;
} Ending;

typedef struct {
    const MarsWarrior *warrior;
    uint32_t results[MARS_MAX_WARRIORS + 1];
    int64_t score;
} Standing;

static gboolean look_up(const char *name, int64_t *value, gpointer data)
{
    const Ending *ending = data;
    if (g_ascii_strcasecmp(name, "W") == 0) {
        *value = ending->warriors;
        return TRUE;
    }
    if (g_ascii_strcasecmp(name, "S") == 0) {
        *value = ending->survivors;
        return TRUE;
    }
    return FALSE;
}

gboolean evo_results_set_formula(EvoResultsFormat *format, const char *formula, guint warriors,
                                 GError **error)
{
    const char *text = formula != NULL ? formula : "(W*W-1)/S";
    for (guint survivors = 1; survivors <= warriors; survivors++) {
        Ending ending = {warriors, survivors};
        int64_t *points = &format->points[survivors];
        g_autoptr(GError) cause = NULL;
        if (!mars_evaluate(text, look_up, &ending, points, &cause)) {
            return evo_fail(error, EVO_ERROR_USAGE,
                            "the score formula '%s' fails for W = %u and S = %u: %s", text,
                            warriors, survivors, cause->message);
        }
        if (*points > INT32_MAX || *points < -INT32_MAX) {
            return evo_fail(error, EVO_ERROR_USAGE,
                            "the score formula '%s' gives over %d points a round; scale it down",
                            text, INT32_MAX);
        }
    }
    return TRUE;
}

static Standing standing_of(const EvoResultsFormat *format, const GPtrArray *warriors,
                            const MarsBattleResult *result, guint index)
{
    Standing standing = {.warrior = warriors->pdata[index]};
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

void evo_results_print(const EvoResultsFormat *format, const GPtrArray *warriors,
                       const MarsBattleResult *result)
{
    const guint count = warriors->len;
    g_autoptr(GArray) standings = g_array_new(FALSE, FALSE, sizeof(Standing));
    for (guint i = 0; i < count; i++) {
        const Standing standing = standing_of(format, warriors, result, i);
        g_array_append_val(standings, standing);
    }
    if (format->sorted && !format->koth) {
        g_array_sort(standings, by_falling_score); /* stable, as pMARS's is */
    }
    for (guint i = 0; i < count; i++) {
        const Standing *standing = &g_array_index(standings, Standing, i);
        (format->koth ? print_for_hill : print_for_reader)(standing, count);
    }
    if (count == 2 && !format->koth) {
        const uint32_t *results = g_array_index(standings, Standing, 0).results;
        printf("Results: %u %u %u\n", results[1], results[0], results[2]);
    }
}
