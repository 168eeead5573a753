#include "evolver/task/measure.h"

/* Searches draw their cases' seeds from all 64 bits, so they do not meet this one. */
enum { FRESH_SEED = 0 };

EvoMeasure evo_measure_on(const EvoTask *task, const GPtrArray *cases, const MarsWarrior *program,
                          double *cycles)
{
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(&task->rules);
    g_autoptr(MarsProgram) loaded = mars_program_new(&task->rules, program);
    EvoMeasure measure = {
        .cases = cases->len, .length = program->length, .first_failure = cases->len};
    for (guint i = 0; i < cases->len; i++) {
        const EvoAttempt attempt =
            evo_case_attempt(cases->pdata[i], simulator, loaded, task->rules.max_cycles);
        if (!attempt.is_solved && measure.solved == i) {
            measure.first_failure = i;
            measure.has_halted = attempt.has_halted;
        }
        measure.solved += attempt.is_solved;
        measure.error += attempt.error;
        measure.cycles += attempt.cycles;
        if (cycles != NULL) {
            cycles[i] = attempt.cycles;
        }
    }
    measure.error /= cases->len;
    measure.cycles /= cases->len;
    measure.cost = evo_cost_of(task->cost, measure.length, measure.cycles);
    return measure;
}

EvoMeasure evo_measure_afresh(const EvoTask *task, const MarsWarrior *program)
{
    g_autoptr(GPtrArray) cases = evo_cases_new(task, FRESH_SEED, EVO_STATED_CASES);
    return evo_measure_on(task, cases, program, NULL);
}

gboolean evo_measure_is_better(const EvoMeasure *one, const EvoMeasure *other)
{
    return one->error < other->error || (one->error == 0 && one->cost < other->cost);
}

char *evo_measure_describe(const EvoMeasure *measure)
{
    if (measure->solved < measure->cases) {
        return g_strdup_printf("solves only %u of %u fresh cases", measure->solved, measure->cases);
    }
    return g_strdup_printf("solves all %u fresh cases; length %u, %.1f cycles, cost %.1f",
                           measure->cases, measure->length, measure->cycles, measure->cost);
}
