/* A race screens the whole field. A shortlist of the best that differ from each other then plays as
 * many rounds again. Each meets only a sample of the field, whatever its size. */
#include "evolver/ranking/choice.h"

#include <math.h>

#include "evolver/analysis/likeness.h"
#include "evolver/base/meter.h"
#include "evolver/base/rng.h"
#include "evolver/collection/finding.h"
#include "evolver/evaluation/race.h"

enum { HOLDOUT_EVERY = 3 };

static const double SHORTLIST_RATIO = 1.6;

/* The best of an archive lie close together, so the screen drops few at a time. The rounds are for
 * core 8000; where they are shorter, up to MOST_SCALE times more are played. */
static const EvoRaceTerms SCREEN = {.first_rounds = 96, .most_rounds = 768, .kept_share = 0.7};
static const EvoRaceTerms DEEP = {.first_rounds = 768, .most_rounds = 768};
static const double USUAL_ROUND_TURNS = 161000;
static const double MOST_SCALE = 8;

/* In points. Exchanges that bring the parts' means nearer than this would only fit noise. */
static const double CLOSE_ENOUGH = 0.1;

static EvoRaceTerms terms_for(const EvoObjective *field, EvoRaceTerms terms, guint finalists,
                              uint64_t seed)
{
    const double ratio = USUAL_ROUND_TURNS / (double)evo_longest_round_turns(&field->rules);
    const uint64_t scale = (uint64_t)CLAMP(ratio, 1, MOST_SCALE);
    terms.seed = evo_seed_derive(seed, terms.first_rounds);
    terms.first_rounds *= scale;
    terms.most_rounds *= scale;
    terms.finalists = finalists;
    return terms;
}

static const MarsWarrior *warrior_at(const EvoObjective *field, const GArray *numbers, guint index)
{
    return field->opponents[g_array_index(numbers, guint, index)]->warrior;
}

/* Returns the entrants in the order in which they finish. `scores` has one for each of the field:
 * their priors beforehand, and their results afterwards. */
static GArray *order_by_race(const EvoObjective *field, const GArray *entrants,
                             const EvoRaceTerms *terms, double *scores, EvoExecutor *executor)
{
    g_autoptr(EvoRace) race = evo_race_new(field, terms);
    for (guint i = 0; i < entrants->len; i++) {
        evo_race_enter(race, warrior_at(field, entrants, i),
                       scores[g_array_index(entrants, guint, i)]);
    }
    EvoPlanner *planner = evo_race_planner(race);
    evo_executor_run(executor, &planner, 1, NULL);
    GArray *order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint place = 0; place < entrants->len; place++) {
        const EvoEntrant *entrant = evo_race_entrant(race, place);
        const guint number = g_array_index(entrants, guint, entrant->id);
        scores[number] = entrant->score;
        g_array_append_val(order, number);
    }
    return order;
}

/* The first `count` of `order` that are no near copy of one before them. The copies that come
 * between them are added to `copies`. */
static GArray *take_different(const EvoObjective *field, const GArray *order, guint count,
                              GArray *copies)
{
    GArray *taken = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func((GDestroyNotify)evo_shape_free);
    for (guint i = 0; i < order->len && taken->len < count; i++) {
        g_autoptr(EvoShape) shape = evo_shape_new(&field->rules, warrior_at(field, order, i));
        gboolean is_copy = FALSE;
        for (guint k = 0; k < shapes->len && !is_copy; k++) {
            is_copy = evo_are_near_copies(shape, shapes->pdata[k]);
        }
        g_array_append_vals(is_copy ? copies : taken, &g_array_index(order, guint, i), 1);
        if (!is_copy) {
            g_ptr_array_add(shapes, g_steal_pointer(&shape));
        }
    }
    return taken;
}

/* The first of each code. */
static GArray *list_originals(const EvoObjective *field)
{
    GArray *originals = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GHashTable) known = evo_code_table_new(NULL, NULL);
    for (guint i = 0; i < field->size; i++) {
        g_array_append_vals(originals, &i, g_hash_table_add(known, field->opponents[i]->warrior));
    }
    return originals;
}

GArray *evo_choose_strongest(const EvoObjective *field, guint count, uint64_t seed,
                             EvoExecutor *executor, guint *copies)
{
    g_autoptr(GArray) originals = list_originals(field);
    const guint listed = MIN((guint)ceil(SHORTLIST_RATIO * count), originals->len);
    const EvoRaceTerms screen = terms_for(field, SCREEN, listed, seed);
    EvoRaceTerms deep = terms_for(field, DEEP, count, seed);
    evo_meter_expect((double)(evo_race_planned_rounds(&screen, originals->len) +
                              evo_race_planned_rounds(&deep, listed)));
    g_autofree double *scores = g_new0(double, field->size);
    g_autoptr(GArray) screened = order_by_race(field, originals, &screen, scores, executor);
    g_autoptr(GArray) passed = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) shortlist = take_different(field, screened, listed, passed);

    /* The screen is too rough to say which of two copies is the better, so the best run again. */
    const guint again = MIN(passed->len, count / 2 + 1);
    g_array_append_vals(shortlist, passed->data, again);
    g_array_remove_range(passed, 0, again);
    /* The screen's results count too, but less: some of the shortlist left it early. */
    deep.prior_rounds = (double)screen.most_rounds / 2;
    evo_meter_expect((double)evo_race_planned_rounds(&deep, shortlist->len));
    g_autoptr(GArray) order = order_by_race(field, shortlist, &deep, scores, executor);
    GArray *chosen = take_different(field, order, count, passed);
    *copies = passed->len + field->size - originals->len;
    return chosen;
}

typedef struct {
    guint warrior;
    guint parts; /* of its class */
    double score;
} Seat;

static int by_class_and_score(gconstpointer left, gconstpointer right)
{
    const Seat *a = left;
    const Seat *b = right;
    return a->parts != b->parts ? (a->parts > b->parts) - (a->parts < b->parts)
                                : (a->score < b->score) - (a->score > b->score);
}

/* Exchanges the two of one class that bring the parts' means closest. Returns FALSE if none help.
 */
static gboolean exchange_best(const Seat *seats, guint count, gboolean *held)
{
    double sums[2] = {0};
    double sizes[2] = {0};
    for (guint i = 0; i < count; i++) {
        sums[held[seats[i].warrior]] += seats[i].score;
        sizes[held[seats[i].warrior]]++;
    }
    const double gap = sums[1] / sizes[1] - sums[0] / sizes[0];
    double least = fabs(gap) - CLOSE_ENOUGH / 2;
    guint best[2] = {0};
    for (guint out = 0; out < count && fabs(gap) > CLOSE_ENOUGH; out++) {
        for (guint in = 0; in < count && held[seats[out].warrior]; in++) {
            const double after =
                fabs(gap + (seats[in].score - seats[out].score) * (1 / sizes[0] + 1 / sizes[1]));
            if (!held[seats[in].warrior] && seats[in].parts == seats[out].parts && after < least) {
                least = after;
                best[0] = seats[out].warrior;
                best[1] = seats[in].warrior;
            }
        }
    }
    if (best[0] == best[1]) {
        return FALSE;
    }
    held[best[0]] = FALSE;
    held[best[1]] = TRUE;
    return TRUE;
}

/* A systematic sample: the middle one of every three, by class and then by score. */
gboolean *evo_choose_holdout(const EvoClass *classes, const EvoScore *scores, guint count)
{
    g_autoptr(GArray) seats = g_array_new(FALSE, FALSE, sizeof(Seat));
    for (guint i = 0; i < count; i++) {
        const Seat seat = {i, classes[i].parts, scores[i].score};
        g_array_append_val(seats, seat);
    }
    g_array_sort(seats, by_class_and_score);
    gboolean *held = g_new0(gboolean, count);
    for (guint i = 1; i < count; i += HOLDOUT_EVERY) {
        held[g_array_index(seats, Seat, i).warrior] = TRUE;
    }
    while (count > 1 && exchange_best((const Seat *)seats->data, count, held)) {
    }
    return held;
}
