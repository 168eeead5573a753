/* Predicts a candidate's score from what it does alone in a core: a ridge regression on its traits,
 * and on how far each is from its parent's. Only differences between candidates are predicted. */
#pragma once

#include <glib.h>

#include "evolver/analysis/behaviour.h"

enum { EVO_FEATURE_COUNT = 2 * EVO_BEHAVIOUR_SIZE };

typedef struct {
    float values[EVO_FEATURE_COUNT];
} EvoFeatures;

/* `parent` may be NULL. */
EvoFeatures evo_features_of(const EvoBehaviour *candidate, const EvoBehaviour *parent);

/* The normal equations. A plain value of floats; all 0 has seen nothing. */
typedef struct {
    float products[EVO_FEATURE_COUNT * (EVO_FEATURE_COUNT + 1) / 2];
    float moments[EVO_FEATURE_COUNT];
    float observations;
} EvoSurrogate;

/* Learns from candidates that have played the same `rounds`. Scores are in a duel's points. */
void evo_surrogate_learn(EvoSurrogate *surrogate, const EvoFeatures *const *features,
                         const double *scores, guint count, double rounds);

/* Adds what `more` has seen, and forgets the oldest so that about `memory` observations count. */
void evo_surrogate_absorb(EvoSurrogate *surrogate, const EvoSurrogate *more, double memory);

typedef struct {
    double coefficients[EVO_FEATURE_COUNT];
} EvoPredictor;

EvoPredictor evo_surrogate_fit(const EvoSurrogate *surrogate);
double evo_predict(const EvoPredictor *predictor, const EvoFeatures *features);
