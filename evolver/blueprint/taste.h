/* What has been learnt of which designs do well: an effect, in points, for each component and for
 * each small value of a gene, such as a choice, a count or an addressing mode.
 *
 * Every new design has random steps and distances, which may hide its worth. Over hundreds of
 * designs those average out, and the effects remain. It is a Bayesian linear regression that keeps
 * only each effect's own variance, and new designs are drawn from it by Thompson sampling. */
#pragma once

#include <glib.h>
#include <stdint.h>

enum { EVO_TASTE_SIZE = 2048 };

/* A plain value of floats; all 0 knows nothing. Values share its places by a hash. */
typedef struct {
    float effects[EVO_TASTE_SIZE];
    float resolved[EVO_TASTE_SIZE]; /* the share of the prior variance that is gone */
} EvoTaste;

/* Whether a value is one of the few that many designs share. */
gboolean evo_taste_knows(int64_t value);

/* One draw of the effect of a gene's value. It is the same for the same `seed`. */
double evo_taste_sample(const EvoTaste *taste, const char *blueprint, const char *gene,
                        int64_t value, uint64_t seed);

/* The sum of the effects in a recipe; 0 for NULL. */
double evo_taste_predict(const EvoTaste *taste, const char *recipe);

/* `lead` is by how many points the recipe did better than was expected on other grounds, and
 * `variance` is that of all else that it holds. */
void evo_taste_learn(EvoTaste *taste, const char *recipe, double lead, double variance);
