#include "evolver/analysis/scans.h"

enum { OPENING_CYCLES_PER_CELL = 4, LEAST_OPENING_CYCLES = 200 };

typedef struct {
    const MarsRules *rules;
    uint32_t length;
    GArray *scans;
    guint comparisons[2 * MARS_MAX_LENGTH]; /* by each operand of the warrior */
    gboolean listed[2 * MARS_MAX_LENGTH];   /* likewise */
} ScanSearch;

uint32_t evo_opening_cycles(const MarsWarrior *warrior)
{
    return MAX(OPENING_CYCLES_PER_CELL * warrior->length, LEAST_OPENING_CYCLES);
}

static void observe(const EvoAccess *access, gpointer data)
{
    ScanSearch *search = data;
    if (access->kind != EVO_ACCESS_COMPARE) {
        return;
    }
    const uint32_t field = 2 * access->origin + access->operand;
    search->comparisons[field]++;
    if (!search->listed[field] && access->placed == NULL &&
        evo_distance(access->pc, access->address, search->rules->core_size) >
            search->rules->min_distance / 2) {
        search->listed[field] = TRUE;
        const EvoScan scan = {access->origin,
                              access->cycle,
                              {access->address, *access->where},
                              access->pc == access->origin && access->cycle <= search->length};
        g_array_append_val(search->scans, scan);
    }
}

GArray *evo_scans_find(const MarsRules *rules, const MarsWarrior *warrior)
{
    ScanSearch search = {rules, warrior->length,
                         .scans = g_array_new(FALSE, FALSE, sizeof(EvoScan))};
    evo_tracer_run(rules, warrior, NULL, evo_opening_cycles(warrior), observe, &search);
    for (guint i = 0; i < search.scans->len; i++) {
        EvoScan *scan = &g_array_index(search.scans, EvoScan, i);
        const guint *counts = &search.comparisons[2 * (gsize)scan->origin];
        scan->once = scan->once && MAX(counts[0], counts[1]) == 1;
    }
    return search.scans;
}
