#include "evolver/search/surrogate.h"

#include <math.h>

enum { FEATURES = EVO_FEATURE_COUNT };

/* The distance from the parent's trait counts in full up to this, and by its logarithm beyond. So
 * one fit serves for children that barely differ and for those that are broken. */
static const double NEAR_DISTANCE = 0.05;

/* The prior, in points. A trait is a logarithm, and is scaled so that one spread suits both kinds
 * of feature. Distance from the parent is expected to cost a little. */
static const double TRAIT_SCALE = 8;
static const double COEFFICIENT_SPREAD = 0.6;
static const double DISTANCE_PENALTY = 0.15;

/* Standard deviations of one round's score among siblings, and of what the model cannot see. */
static const double ROUND_DEVIATION = 90;
static const double MODEL_ERROR = 6;

static guint packed(guint row, guint column)
{
    return row * (row + 1) / 2 + column;
}

EvoFeatures evo_features_of(const EvoBehaviour *candidate, const EvoBehaviour *parent)
{
    EvoFeatures features = {0};
    for (guint i = 0; i < EVO_BEHAVIOUR_SIZE; i++) {
        features.values[i] = (float)(TRAIT_SCALE * candidate->traits[i]);
        if (parent != NULL && candidate->traits[i] != parent->traits[i]) {
            const double distance = fabsf(candidate->traits[i] - parent->traits[i]);
            features.values[EVO_BEHAVIOUR_SIZE + i] = (float)log1p(distance / NEAR_DISTANCE);
        }
    }
    return features;
}

/* Centring the features takes out the luck of the shared rounds, so the model needs no intercept.
 */
void evo_surrogate_learn(EvoSurrogate *surrogate, const EvoFeatures *const *features,
                         const double *scores, guint count, double rounds)
{
    const float weight =
        (float)(1 / (ROUND_DEVIATION * ROUND_DEVIATION / rounds + MODEL_ERROR * MODEL_ERROR));
    EvoFeatures mean = {0};
    double mean_score = 0;
    for (guint k = 0; k < count; k++) {
        mean_score += scores[k] / count;
        for (guint i = 0; i < FEATURES; i++) {
            mean.values[i] += (features[k]->values[i] - mean.values[i]) / (float)(k + 1);
        }
    }
    for (guint k = 0; k < count; k++) {
        float centred[FEATURES];
        for (guint i = 0; i < FEATURES; i++) {
            centred[i] = features[k]->values[i] - mean.values[i];
            const float weighted = weight * centred[i];
            float *row = &surrogate->products[packed(i, 0)];
            surrogate->moments[i] += weighted * (float)(scores[k] - mean_score);
            for (guint j = 0; j <= i; j++) {
                row[j] += weighted * centred[j];
            }
        }
    }
    surrogate->observations += (float)count;
}

void evo_surrogate_absorb(EvoSurrogate *surrogate, const EvoSurrogate *more, double memory)
{
    const float kept = (float)(memory / (memory + more->observations));
    for (guint i = 0; i < G_N_ELEMENTS(surrogate->products); i++) {
        surrogate->products[i] = kept * surrogate->products[i] + more->products[i];
    }
    for (guint i = 0; i < FEATURES; i++) {
        surrogate->moments[i] = kept * surrogate->moments[i] + more->moments[i];
    }
    surrogate->observations = kept * surrogate->observations + more->observations;
}

/* Solves the normal equations by Cholesky's method. */
EvoPredictor evo_surrogate_fit(const EvoSurrogate *surrogate)
{
    const double ridge = 1 / (COEFFICIENT_SPREAD * COEFFICIENT_SPREAD);
    double lower[G_N_ELEMENTS(surrogate->products)];
    EvoPredictor predictor;
    double *solution = predictor.coefficients;
    for (guint i = 0; i < FEATURES; i++) {
        solution[i] =
            surrogate->moments[i] - (i < EVO_BEHAVIOUR_SIZE ? 0 : ridge * DISTANCE_PENALTY);
        for (guint j = 0; j <= i; j++) {
            double rest = surrogate->products[packed(i, j)];
            for (guint k = 0; k < j; k++) {
                rest -= lower[packed(i, k)] * lower[packed(j, k)];
            }
            lower[packed(i, j)] = j < i ? rest / lower[packed(j, j)] : sqrt(fmax(rest, 0) + ridge);
            solution[i] -= j < i ? lower[packed(i, j)] * solution[j] : 0;
        }
        solution[i] /= lower[packed(i, i)];
    }
    for (guint i = FEATURES; i-- > 0;) {
        for (guint j = i + 1; j < FEATURES; j++) {
            solution[i] -= lower[packed(j, i)] * solution[j];
        }
        solution[i] /= lower[packed(i, i)];
    }
    return predictor;
}

double evo_predict(const EvoPredictor *predictor, const EvoFeatures *features)
{
    double sum = 0;
    for (guint i = 0; i < FEATURES; i++) {
        sum += predictor->coefficients[i] * features->values[i];
    }
    return sum;
}
