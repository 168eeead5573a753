#include "evolver/blueprint/taste.h"

#include <math.h>
#include <string.h>

#include "evolver/base/rng.h"

enum { LARGEST_VALUE = 24 };

/* Of an effect of which nothing is known: a standard deviation of 3 points. */
static const double PRIOR_VARIANCE = 9;

gboolean evo_taste_knows(int64_t value)
{
    return value >= -LARGEST_VALUE && value <= LARGEST_VALUE;
}

static guint place_of(const char *blueprint, const char *gene, int64_t value)
{
    const uint64_t names = (uint64_t)g_str_hash(blueprint) << 32U | g_str_hash(gene);
    return evo_seed_derive(names, (uint64_t)value) % EVO_TASTE_SIZE;
}

static double variance_at(const EvoTaste *taste, guint place)
{
    return PRIOR_VARIANCE * (1 - taste->resolved[place]);
}

double evo_taste_sample(const EvoTaste *taste, const char *blueprint, const char *gene,
                        int64_t value, uint64_t seed)
{
    const guint place = place_of(blueprint, gene, evo_taste_knows(value) ? value : G_MAXINT32);
    EvoRng rng = evo_rng_new(evo_seed_derive(seed, place), 0);
    /* The sum of three uniform numbers is near enough to a normal one. */
    double normal = -3;
    for (guint i = 0; i < 3; i++) {
        normal += 2 * evo_rng_unit(&rng);
    }
    return taste->effects[place] + normal * sqrt(variance_at(taste, place));
}

/* The places (guint) of a recipe's components and values, from its text as recipe.h gives it. All
 * the large values of a gene count as one. */
static GArray *places_of(const char *recipe)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(guint));
    g_auto(GStrv) components = g_strsplit(recipe != NULL ? recipe : "", " ", -1);
    for (char **component = components; *component != NULL; component++) {
        g_auto(GStrv) words = g_strsplit_set(*component, ":,", -1);
        const char *slot_end = words[0] != NULL ? strchr(words[0], '=') : NULL;
        const char *name = slot_end != NULL ? slot_end + 1 : words[0];
        for (char **word = words; *word != NULL; word++) {
            char *sign = word > words ? strchr(*word, '=') : NULL;
            const int64_t value = sign != NULL ? g_ascii_strtoll(sign + 1, NULL, 10) : 0;
            if (sign != NULL) {
                *sign = '\0';
            }
            const guint place = place_of(name, sign != NULL ? *word : "",
                                         evo_taste_knows(value) ? value : G_MAXINT32);
            g_array_append_val(places, place);
        }
    }
    return places;
}

double evo_taste_predict(const EvoTaste *taste, const char *recipe)
{
    g_autoptr(GArray) places = places_of(recipe);
    double sum = 0;
    for (guint i = 0; i < places->len; i++) {
        sum += taste->effects[g_array_index(places, guint, i)];
    }
    return sum;
}

void evo_taste_learn(EvoTaste *taste, const char *recipe, double lead, double variance)
{
    g_autoptr(GArray) places = places_of(recipe);
    for (guint i = 0; i < places->len; i++) {
        const guint place = g_array_index(places, guint, i);
        lead -= taste->effects[place];
        variance += variance_at(taste, place);
    }
    for (guint i = 0; i < places->len; i++) {
        const guint place = g_array_index(places, guint, i);
        const double gain = variance_at(taste, place) / variance;
        taste->effects[place] += (float)(gain * lead);
        taste->resolved[place] += (float)(gain * (1 - taste->resolved[place]));
    }
}
