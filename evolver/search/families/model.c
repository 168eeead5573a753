#include "evolver/search/families/model.h"

#include <math.h>
#include <string.h>

#include "evolver/base/record.h"

enum { TRAITS = EVO_BEHAVIOUR_SIZE, CONSTANT = TRAITS, SCORE = TRAITS + 1 };

/* A linear model cannot be trusted far from its data, so a trait counts up to this many standard
 * deviations from the mean. */
static const double REACH = 3;

/* Added to every standard deviation, since some traits never vary. */
static const double LEAST_DEVIATION = 0.01;

/* Below this weight of data, which is that of a few dozen children, nothing counts as an outlier.
 */
static const double SETTLED_WEIGHT = 0.1;

/* What is expected of a warrior when nothing is known: a tie in every round. */
static const double UNKNOWN_SCORE = 100;

static guint index_of(guint i, guint j)
{
    return MAX(i, j) * (MAX(i, j) + 1) / 2 + MIN(i, j);
}

static double standardise(const EvoModel *model, const EvoBehaviour *behaviour, guint trait)
{
    const double value =
        (behaviour->traits[trait] - model->means[trait]) / model->deviations[trait];
    return CLAMP(value, -REACH, REACH);
}

void evo_model_learn(EvoModelData *data, const EvoModel *model, const EvoParameters *parameters,
                     const EvoBehaviour *behaviour, double score, double variance)
{
    if (!evo_behaviour_survives(behaviour)) {
        return;
    }
    double terms[EVO_MODEL_TERMS] = {[CONSTANT] = 1, [SCORE] = score};
    for (guint i = 0; i < TRAITS; i++) {
        terms[i] = model->weight < SETTLED_WEIGHT
                       ? behaviour->traits[i]
                       : model->means[i] + model->deviations[i] * standardise(model, behaviour, i);
    }
    const double weight = 1 / (variance + parameters->model_error * parameters->model_error);
    const double kept = 1 - 1 / (double)parameters->model_children;
    for (guint i = 0; i < EVO_MODEL_TERMS; i++) {
        for (guint j = 0; j <= i; j++) {
            double *sum = &data->sums[index_of(i, j)];
            *sum = *sum * kept + weight * terms[i] * terms[j];
        }
    }
}

/* The weighted sum of the products of two terms' differences from their means. */
static double scatter(const EvoModelData *data, guint i, guint j)
{
    const double *sums = data->sums;
    return sums[index_of(i, j)] - sums[index_of(i, CONSTANT)] * sums[index_of(j, CONSTANT)] /
                                      sums[index_of(CONSTANT, CONSTANT)];
}

/* Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
static void solve(double rows[TRAITS][TRAITS + 1], double *solution)
{
    for (guint pivot = 0; pivot < TRAITS; pivot++) {
        for (guint row = 0; row < TRAITS; row++) {
            const double factor = row != pivot ? rows[row][pivot] / rows[pivot][pivot] : 0;
            for (guint column = pivot; column <= TRAITS; column++) {
                rows[row][column] -= factor * rows[pivot][column];
            }
        }
    }
    for (guint i = 0; i < TRAITS; i++) {
        solution[i] = rows[i][TRAITS] / rows[i][i];
    }
}

EvoModel evo_model_fit(const EvoModelData *data, const EvoParameters *parameters)
{
    EvoModel model = {.mean_score = UNKNOWN_SCORE,
                      .weight = data->sums[index_of(CONSTANT, CONSTANT)]};
    for (guint i = 0; i < TRAITS; i++) {
        model.deviations[i] = 1;
    }
    if (model.weight <= 0) {
        return model;
    }
    model.mean_score = data->sums[index_of(SCORE, CONSTANT)] / model.weight;
    for (guint i = 0; i < TRAITS; i++) {
        model.means[i] = data->sums[index_of(i, CONSTANT)] / model.weight;
        model.deviations[i] = sqrt(fmax(scatter(data, i, i), 0) / model.weight) + LEAST_DEVIATION;
    }
    double rows[TRAITS][TRAITS + 1];
    for (guint i = 0; i < TRAITS; i++) {
        for (guint j = 0; j < TRAITS; j++) {
            rows[i][j] = scatter(data, i, j) / model.deviations[i] / model.deviations[j];
        }
        rows[i][i] += 1 / (parameters->trait_spread * parameters->trait_spread);
        rows[i][TRAITS] = scatter(data, i, SCORE) / model.deviations[i];
    }
    solve(rows, model.coefficients);
    return model;
}

double evo_model_predict(const EvoModel *model, const EvoBehaviour *behaviour)
{
    double score = model->mean_score;
    for (guint i = 0; i < TRAITS; i++) {
        score += model->coefficients[i] * standardise(model, behaviour, i);
    }
    return evo_behaviour_survives(behaviour) ? score : 0;
}

double evo_model_distance(const EvoModel *model, const EvoBehaviour *a, const EvoBehaviour *b)
{
    double sum = 0;
    for (guint i = 0; i < TRAITS; i++) {
        sum += fmin(fabsf(a->traits[i] - b->traits[i]) / model->deviations[i], 2 * REACH);
    }
    return sum / TRAITS;
}

GVariant *evo_model_data_encode(const EvoModelData *data)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, data->sums, G_N_ELEMENTS(data->sums),
                                     sizeof(double));
}

void evo_model_data_read(GVariant *record, const char *name, EvoModelData *data)
{
    g_autoptr(GVariant) stored = evo_record_get(record, name, "ad");
    gsize count = 0;
    const double *sums = g_variant_get_fixed_array(stored, &count, sizeof(double));
    if (count == G_N_ELEMENTS(data->sums)) {
        memcpy(data->sums, sums, sizeof data->sums);
    }
}
