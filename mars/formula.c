/* The points that a score formula gives. */
#include "mars/error.h"
#include "mars/expression.h"
#include "mars/rules.h"

typedef struct {
    int64_t warriors;
    int64_t survivors;
} FormulaVariables;

static gboolean look_up(const char *name, int64_t *value, gpointer data)
{
    const FormulaVariables *variables = data;
    const gboolean is_warriors = g_ascii_strcasecmp(name, "W") == 0;
    *value = is_warriors ? variables->warriors : variables->survivors;
    return is_warriors || g_ascii_strcasecmp(name, "S") == 0;
}

gboolean mars_rules_points(const MarsRules *rules, int64_t *points, GError **error)
{
    const char *formula = rules->score_formula;
    points[0] = 0;
    for (uint32_t survivors = 1; survivors <= rules->warriors; survivors++) {
        FormulaVariables variables = {rules->warriors, survivors};
        g_autoptr(GError) cause = NULL;
        points[survivors] = (rules->warriors * rules->warriors - 1) / survivors;
        if (*formula != '\0' && !mars_evaluate_in(mars_rules_dialect(rules), formula, look_up,
                                                  &variables, &points[survivors], &cause)) {
            return mars_fail(error, MARS_ERROR_RULES,
                             "the score formula '%s' fails for W = %u and S = %u: %s", formula,
                             rules->warriors, survivors, cause->message);
        }
        if (points[survivors] > INT32_MAX || points[survivors] < -INT32_MAX) {
            return mars_fail(error, MARS_ERROR_RULES,
                             "the score formula '%s' gives over %d points a round; scale it down",
                             formula, INT32_MAX);
        }
    }
    return TRUE;
}
