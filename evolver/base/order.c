#include "evolver/base/order.h"

typedef struct {
    EvoDirection direction;
    gsize offset;
    const EvoScore *scores; /* if set, the elements are indices of it */
} Key;

static double value_of(gconstpointer element, const Key *key)
{
    return key->scores != NULL ? key->scores[*(const guint *)element].score
                               : G_STRUCT_MEMBER(double, element, key->offset);
}

static int compare(gconstpointer left, gconstpointer right, gpointer key)
{
    const double a = value_of(left, key);
    const double b = value_of(right, key);
    return ((const Key *)key)->direction * ((a > b) - (a < b));
}

void evo_sort_by(GArray *structs, gsize offset, EvoDirection direction)
{
    g_array_sort_with_data(structs, compare, &(Key){direction, .offset = offset});
}

void evo_sort_by_score(GArray *indices, const EvoScore *scores, EvoDirection direction)
{
    g_array_sort_with_data(indices, compare, &(Key){direction, .scores = scores});
}

GArray *evo_order_by_score(const EvoScore *scores, guint count, EvoDirection direction)
{
    GArray *order = g_array_sized_new(FALSE, FALSE, sizeof(guint), count);
    for (guint i = 0; i < count; i++) {
        g_array_append_val(order, i);
    }
    evo_sort_by_score(order, scores, direction);
    return order;
}
