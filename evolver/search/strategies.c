#include "evolver/search/strategies.h"

#include "evolver/base/error.h"
#include "evolver/search/annealing/annealing.h"
#include "evolver/search/families/families.h"
#include "evolver/search/halving/population.h"
#include "evolver/search/synthesis/synthesis.h"

/* Those that a user may choose. */
static const EvoStrategyKind *const strategies[] = {&evo_annealing, &evo_families,
                                                    &evo_halving_strategy};

const EvoStrategyKind *evo_strategy_of_checkpoint(const char *name)
{
    return g_str_equal(name, evo_synthesis.name) ? &evo_synthesis : evo_strategy_find(name, NULL);
}

const EvoStrategyKind *evo_strategy_find(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(strategies); i++) {
        if (g_str_equal(name, strategies[i]->name)) {
            return strategies[i];
        }
        g_string_append_printf(names, "%s%s",
                               i == 0                             ? ""
                               : i + 1 < G_N_ELEMENTS(strategies) ? ", "
                                                                  : " or ",
                               strategies[i]->name);
    }
    evo_fail(error, EVO_ERROR_USAGE, "needs %s", names->str);
    return NULL;
}

/* Whether a flag was given that only annealing has a use for. */
static gboolean asks_for_annealing(const EvoParameters *given)
{
    const EvoParameters *usual = &evo_default_parameters;
    return given->from_scratch || given->finalists != usual->finalists ||
           given->epoch != usual->epoch || given->hot != usual->hot || given->cold != usual->cold ||
           given->migration != usual->migration;
}

const EvoStrategyKind *evo_strategy_default(const EvoProblem *problem, const EvoLibrary *library)
{
    const EvoParameters *parameters = &problem->parameters;
    if (problem->task != NULL) {
        return &evo_synthesis;
    }
    if (parameters->rewrite) {
        return &evo_halving_strategy;
    }
    const gboolean starts_from_random_code =
        problem->seeds->len == 0 && evo_library_is_empty(library);
    const uint64_t longest_annealed =
        problem->tuning ? parameters->short_length : parameters->annealing_length;
    if (starts_from_random_code || asks_for_annealing(parameters)) {
        return &evo_annealing;
    }
    if (problem->rules.max_length <= longest_annealed) {
        return &evo_annealing;
    }
    /* Families looks for new designs, and refines the seeds and the best of those by halving. */
    const gboolean designs = !problem->tuning && !evo_library_is_empty(library) &&
                             parameters->islands == evo_default_parameters.islands;
    return designs ? &evo_families : &evo_halving_strategy;
}
