#include "evolver/task/ranking.h"

static gint lowest_first(gconstpointer left, gconstpointer right)
{
    const double a = ((const EvoTaskPlace *)left)->index;
    const double b = ((const EvoTaskPlace *)right)->index;
    return (a > b) - (a < b);
}

GArray *evo_task_rank(EvoCost cost, const double *lengths, const double *cycles, guint programs,
                      guint cases)
{
    double mean_length = 0;
    g_autofree double *mean_cycles = g_new0(double, cases);
    for (gsize i = 0; i < programs; i++) {
        mean_length += lengths[i] / programs;
        for (guint k = 0; k < cases; k++) {
            mean_cycles[k] += cycles[i * cases + k] / programs;
        }
    }
    GArray *places = g_array_new(FALSE, FALSE, sizeof(EvoTaskPlace));
    for (gsize i = 0; i < programs; i++) {
        EvoTaskPlace place = {.program = (guint)i, .length_index = lengths[i] / mean_length};
        for (guint k = 0; k < cases; k++) {
            place.speed_index += cycles[i * cases + k] / mean_cycles[k] / cases;
        }
        place.index = evo_cost_of(cost, place.length_index, place.speed_index);
        g_array_append_val(places, place);
    }
    g_array_sort(places, lowest_first);
    return places;
}
