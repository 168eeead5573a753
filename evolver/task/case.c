#include "evolver/task/case.h"

#include <string.h>

#include "evolver/base/rng.h"
#include "mars/solo.h"

/* Of an attempt's error, the share that is for not halting. */
static const double HALTING_SHARE = 0.1;

/* Of a wrong cell's error, the share that depends on how far off its number is. */
static const double DISTANCE_SHARE = 0.3;

typedef struct {
    uint32_t address;
    EvoRowCell cell;
} Expectation;

struct EvoCase {
    guint kind;
    uint32_t core_size;
    GArray *blocks;   /* MarsBlock, each owning its cells */
    GArray *expected; /* Expectation */
};

static uint32_t draw(EvoInterval range, EvoRng *rng)
{
    return range.least + evo_rng_below(rng, range.most - range.least + 1);
}

static void add_row(EvoCase *each, const EvoRow *row, const GArray *list)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(EvoRowCell));
    evo_row_expand(row, list, each->core_size, cells);
    if (row->is_expected) {
        for (guint i = 0; i < cells->len; i++) {
            const Expectation expectation = {row->address + i, g_array_index(cells, EvoRowCell, i)};
            g_array_append_val(each->expected, expectation);
        }
    } else if (cells->len > 0) {
        MarsInstruction *code = g_new(MarsInstruction, cells->len);
        for (guint i = 0; i < cells->len; i++) {
            code[i] = g_array_index(cells, EvoRowCell, i).instruction;
        }
        const MarsBlock block = {row->address, cells->len, code};
        g_array_append_val(each->blocks, block);
    }
}

static void clear_block(gpointer block)
{
    g_free((gpointer)((MarsBlock *)block)->cells);
}

EvoCase *evo_case_new(const EvoTask *task, guint kind, uint64_t seed)
{
    const EvoCaseKind *pattern = evo_task_kind(task, kind);
    EvoCase *each = g_new(EvoCase, 1);
    *each = (EvoCase){kind, task->rules.core_size, g_array_new(FALSE, FALSE, sizeof(MarsBlock)),
                      g_array_new(FALSE, FALSE, sizeof(Expectation))};
    g_array_set_clear_func(each->blocks, clear_block);
    EvoRng rng = evo_rng_new(evo_seed_derive(seed, kind), 0);
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t left = draw(pattern->count, &rng); left > 0; left--) {
        const uint32_t value = draw(pattern->values, &rng);
        g_array_append_val(list, value);
    }
    for (guint i = 0; i < pattern->rows->len; i++) {
        add_row(each, &g_array_index(pattern->rows, EvoRow, i), list);
    }
    return each;
}

void evo_case_free(EvoCase *each)
{
    g_array_unref(each->blocks);
    g_array_unref(each->expected);
    g_free(each);
}

GPtrArray *evo_cases_new(const EvoTask *task, uint64_t seed, uint32_t each)
{
    GPtrArray *cases = g_ptr_array_new_with_free_func((GDestroyNotify)evo_case_free);
    for (uint32_t lap = 0; lap < each; lap++) {
        for (guint kind = 0; kind < task->kinds->len; kind++) {
            if (lap == 0 || evo_task_kind(task, kind)->is_random) {
                g_ptr_array_add(cases, evo_case_new(task, kind, evo_seed_derive(seed, lap)));
            }
        }
    }
    return cases;
}

guint evo_case_kind(const EvoCase *each)
{
    return each->kind;
}

static double error_of(const EvoRowCell *expected, const MarsInstruction *found, uint32_t core_size)
{
    const uint32_t wanted = expected->instruction.b;
    if (expected->is_number ? found->b == wanted
                            : memcmp(found, &expected->instruction, sizeof *found) == 0) {
        return 0;
    }
    const uint32_t distance =
        (uint32_t)ABS(mars_field_signed((found->b + core_size - wanted) % core_size, core_size));
    return 1 - DISTANCE_SHARE + DISTANCE_SHARE * g_bit_storage(distance) / g_bit_storage(core_size);
}

EvoAttempt evo_case_attempt(const EvoCase *each, MarsSimulator *simulator,
                            const MarsProgram *program, uint32_t limit)
{
    mars_simulator_set_max_cycles(simulator, limit);
    const uint32_t cycles =
        mars_solo_run(simulator, program, (const MarsBlock *)each->blocks->data, each->blocks->len);
    double errors = 0;
    for (guint i = 0; i < each->expected->len; i++) {
        const Expectation *expectation = &g_array_index(each->expected, Expectation, i);
        const MarsInstruction found = mars_solo_cell(simulator, expectation->address);
        errors += error_of(&expectation->cell, &found, each->core_size);
    }
    return (EvoAttempt){
        .is_solved = cycles > 0 && errors == 0,
        .has_halted = cycles > 0,
        .cycles = cycles > 0 ? cycles : limit,
        .error = (1 - HALTING_SHARE) * errors / MAX(each->expected->len, 1) +
                 (cycles > 0 ? 0 : HALTING_SHARE),
    };
}
