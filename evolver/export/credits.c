#include "evolver/export/credits.h"

#include "evolver/analysis/alignment.h"
#include "evolver/rewrite/ancestor.h"

enum {
    FORM_WORTH = 2,      /* beside 1 for each large number in common */
    TELLING_LINES = 4,   /* of one form, in a donor */
    TELLING_NUMBERS = 4, /* in common, in a seed that is no donor */
};

typedef struct {
    const MarsWarrior *part;
    gboolean *is_credited;   /* for each of its instructions */
    uint32_t largest_offset; /* a number up to this only points within a warrior */
    uint32_t core_size;
    const MarsWarrior *seed;
} Comparison;

typedef struct {
    guint lines;
    guint numbers;
} Share;

static gboolean share_number(const Comparison *comparison, uint32_t one, uint32_t other)
{
    return one == other && MIN(one, comparison->core_size - one) > comparison->largest_offset;
}

static guint pair_worth(guint i, guint j, gconstpointer data)
{
    const Comparison *comparison = data;
    const MarsInstruction *own = &comparison->part->code[i];
    const MarsInstruction *theirs = &comparison->seed->code[j];
    return comparison->is_credited[i] || !evo_same_form(own, theirs)
               ? 0
               : FORM_WORTH + (guint)share_number(comparison, own->a, theirs->a) +
                     (guint)share_number(comparison, own->b, theirs->b);
}

static Share measure_share(const Comparison *comparison, gboolean credits_it)
{
    guint total = 0;
    g_autofree int *partners = evo_align(comparison->part->length, comparison->seed->length,
                                         pair_worth, comparison, &total);
    guint lines = 0;
    for (uint32_t i = 0; i < comparison->part->length; i++) {
        lines += partners[i] >= 0;
        comparison->is_credited[i] |= credits_it && partners[i] >= 0;
    }
    return (Share){lines, total - FORM_WORTH * lines};
}

/* A few lines of common forms are in most warriors, unless they are most of a short body. */
static gboolean is_telling(const Comparison *comparison, Share share, gboolean is_donor,
                           gboolean is_body)
{
    const guint shorter = MIN(comparison->part->length, comparison->seed->length);
    return share.numbers >= TELLING_NUMBERS ||
           (is_donor && share.lines > 0 &&
            (share.lines >= TELLING_LINES || share.numbers >= 2 ||
             (is_body && 2 * share.lines >= shorter)));
}

static EvoCredit *credit_of(GArray *credits, const MarsWarrior *seed)
{
    guint i = 0;
    while (i < credits->len && g_array_index(credits, EvoCredit, i).seed != seed) {
        i++;
    }
    if (i == credits->len) {
        const EvoCredit credit = {.seed = seed};
        g_array_append_val(credits, credit);
    }
    return &g_array_index(credits, EvoCredit, i);
}

/* Credits the seed that explains most of the part, then the one that explains most of the rest, and
 * so on. The first `donors` of the seeds are donors, and win a tie. */
static void credit_part(GArray *credits, Comparison comparison, const GPtrArray *seeds,
                        guint donors, gboolean is_body)
{
    g_autofree gboolean *is_credited = g_new0(gboolean, comparison.part->length + 1);
    comparison.is_credited = is_credited;
    for (;;) {
        const MarsWarrior *best = NULL;
        guint most = 0;
        for (guint i = 0; i < seeds->len; i++) {
            comparison.seed = seeds->pdata[i];
            const Share share = measure_share(&comparison, FALSE);
            const guint worth = FORM_WORTH * share.lines + share.numbers;
            if (worth > most && is_telling(&comparison, share, i < donors, is_body)) {
                best = comparison.seed;
                most = worth;
            }
        }
        if (best == NULL) {
            return;
        }
        comparison.seed = best;
        EvoCredit *credit = credit_of(credits, best);
        *(is_body ? &credit->body : &credit->opening) += measure_share(&comparison, TRUE).lines;
    }
}

/* Spares most of thousands of seeds the lining up. */
static gboolean may_share_numbers(const MarsWarrior *seed, const uint8_t *is_own_number)
{
    guint shared = 0;
    for (uint32_t i = 0; i < seed->length; i++) {
        shared += is_own_number[seed->code[i].a] + is_own_number[seed->code[i].b];
    }
    return shared >= TELLING_NUMBERS;
}

GArray *evo_credits_find(const EvoShape *shape, const GPtrArray *seeds, char *const *donors,
                         gboolean donors_only, uint32_t core_size)
{
    const MarsWarrior *warrior = shape->warrior;
    Comparison comparison = {.largest_offset = warrior->length, .core_size = core_size};
    g_autofree uint8_t *is_own_number = g_new0(uint8_t, core_size);
    for (const MarsInstruction *cell = warrior->code; cell < warrior->code + warrior->length;
         cell++) {
        is_own_number[cell->a] = (uint8_t)share_number(&comparison, cell->a, cell->a);
        is_own_number[cell->b] = (uint8_t)share_number(&comparison, cell->b, cell->b);
    }
    GArray *credits = g_array_new(FALSE, FALSE, sizeof(EvoCredit));
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    guint donor_count = 0;
    for (guint i = 0; i < seeds->len; i++) {
        MarsWarrior *seed = seeds->pdata[i];
        if (mars_warrior_same_code(seed, warrior)) {
            *credit_of(credits, seed) =
                (EvoCredit){seed, shape->body->length, shape->opening->length};
            return credits;
        }
        if (evo_seed_is_named(seed, donors)) {
            g_ptr_array_insert(suspects, (int)donor_count++, seed);
        } else if (!donors_only && may_share_numbers(seed, is_own_number)) {
            g_ptr_array_add(suspects, seed);
        }
    }
    comparison.part = shape->body;
    credit_part(credits, comparison, suspects, donor_count, TRUE);
    comparison.part = shape->opening;
    credit_part(credits, comparison, suspects, donor_count, FALSE);
    return credits;
}
