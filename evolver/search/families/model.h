/* Predicts a warrior's score from what it does when it runs alone. It is a ridge regression on the
 * standardised traits of a pool's recent children. Among random papers of one design it explains
 * most of the variance, for the cost of about one round. */
#pragma once

#include <glib.h>

#include "evolver/base/behaviour.h"
#include "evolver/base/parameters.h"

/* The traits, then the constant 1, and then the score. */
enum { EVO_MODEL_TERMS = EVO_BEHAVIOUR_SIZE + 2 };

/* Weighted sums of the products of terms. A plain value; all 0 knows nothing. */
typedef struct {
    double sums[EVO_MODEL_TERMS * (EVO_MODEL_TERMS + 1) / 2];
} EvoModelData;

/* A plain value. */
typedef struct {
    double means[EVO_BEHAVIOUR_SIZE];
    double deviations[EVO_BEHAVIOUR_SIZE];
    double coefficients[EVO_BEHAVIOUR_SIZE];
    double mean_score;
    double weight; /* of its data: the sum of their precisions */
} EvoModel;

/* Scores are in a duel's points throughout. `variance` is that of `score`. `model` is the last fit,
 * by which outliers are drawn in. */
void evo_model_learn(EvoModelData *data, const EvoModel *model, const EvoParameters *parameters,
                     const EvoBehaviour *behaviour, double score, double variance);

EvoModel evo_model_fit(const EvoModelData *data, const EvoParameters *parameters);

/* 0 for a warrior that dies by itself. */
double evo_model_predict(const EvoModel *model, const EvoBehaviour *behaviour);

/* How differently two warriors behave: the mean difference of a trait, in standard deviations. */
double evo_model_distance(const EvoModel *model, const EvoBehaviour *a, const EvoBehaviour *b);

GVariant *evo_model_data_encode(const EvoModelData *data);
void evo_model_data_read(GVariant *record, const char *name, EvoModelData *data);
