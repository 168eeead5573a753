#include "evolver/report/gains.h"

#include <math.h>

#include "evolver/analysis/class.h"
#include "evolver/evaluation/estimate.h"
#include "evolver/report/class-summary.h"
#include "evolver/report/first-champion.h"
#include "mars/text.h"

enum {
    LEAST_GENERATIONS = 20, /* of which a tenth says anything */
    LEADING_DESIGNS = 8,
};

static const EvoReign *reign_at(const GArray *reigns, guint index)
{
    return &g_array_index(reigns, EvoReign, index);
}

guint evo_last_gain(const GArray *reigns)
{
    for (guint beaten = reigns->len; beaten-- > 0;) {
        for (guint later = beaten + 1; later < reigns->len; later++) {
            const EvoScore gain = evo_score_difference(&reign_at(reigns, later)->score,
                                                       &reign_at(reigns, beaten)->score);
            if (gain.score > gain.margin) {
                return later;
            }
        }
    }
    return 0;
}

/* All zeros for a generation that the run lacks, such as 0. */
static EvoHistoryPoint point_at(EvoArchive *archive, uint64_t generation)
{
    g_autoptr(GArray) points =
        generation > 0 ? evo_archive_generations(archive, generation, 1, NULL) : NULL;
    return points != NULL && points->len > 0 ? g_array_index(points, EvoHistoryPoint, 0)
                                             : (EvoHistoryPoint){0};
}

double evo_seconds_since_generation(EvoArchive *archive, uint64_t generation)
{
    const EvoHistoryPoint point = point_at(archive, generation);
    return point.figures.generation > 0 ? evo_archive_state(archive)->latest.seconds - point.seconds
                                        : 0;
}

static EvoGain gain_over(EvoArchive *archive, const GArray *reigns, double share)
{
    const EvoFigures *latest = &evo_archive_state(archive)->latest.figures;
    uint64_t low = reign_at(reigns, 0)->crowned;
    const uint64_t work = latest->rounds - point_at(archive, low - 1).figures.rounds;
    const double rounds = (double)latest->rounds - share * (double)work;
    for (uint64_t high = latest->generation; low < high;) {
        const uint64_t middle = high - (high - low) / 2;
        if ((double)point_at(archive, middle).figures.rounds <= rounds) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    const EvoReign *now = reign_at(reigns, reigns->len - 1);
    const EvoReign *then = now;
    while (then->crowned > low) {
        then--;
    }
    return (EvoGain){low,
                     then == now ? (EvoScore){0} : evo_score_difference(&now->score, &then->score)};
}

static gboolean is_real(const EvoGain *gain, double useful)
{
    return gain->gain.score > gain->gain.margin && gain->gain.score + gain->gain.margin >= useful;
}

G_GNUC_PRINTF(3, 4)
static void conclude(EvoGains *gains, const char *trend, const char *outlook, ...)
{
    gains->trend = trend;
    va_list arguments;
    va_start(arguments, outlook);
    g_vsnprintf(gains->outlook, sizeof gains->outlook, outlook, arguments);
    va_end(arguments);
}

/* Gains shrink as a run ages, so the last half of the work bounds what as much again will bring. */
static void foresee(EvoGains *gains, const EvoRunState *state, uint64_t began)
{
    const double useful = EVO_USEFUL_GAIN * evo_problem_point(state->problem);
    const EvoScore *half = &gains->half.gain;
    const GArray *changes = state->amendments;
    const uint64_t changed =
        changes->len > 0 ? g_array_index(changes, EvoAmendment, changes->len - 1).generation : 0;
    if (state->latest.figures.generation - began + 1 < LEAST_GENERATIONS) {
        conclude(gains, "early", "It is too early to tell whether going on will pay.");
    } else if (is_real(&gains->half, useful) || is_real(&gains->tenth, useful)) {
        conclude(gains, "gaining",
                 "Going on is likely to pay: the last %s of the work has brought a real gain.",
                 is_real(&gains->tenth, useful) ? "tenth" : "half");
    } else if (changed >= gains->half.since) {
        conclude(gains, "early", "It is too early to tell whether the last change will pay.");
    } else if (half->score + half->margin >= useful) {
        conclude(
            gains, "unclear",
            "Going on may still pay: the last half of the work shows no gain beyond its margin, "
            "but could have brought up to %.1f points.",
            half->score + half->margin);
    } else {
        conclude(gains, "flat",
                 "Going on is unlikely to pay: the last half of the work "
                 "has brought less than %.3g point%s.",
                 useful, useful == 1 ? "" : "s");
    }
}

gboolean evo_gains_find(EvoArchive *archive, const EvoArchivedChampion *reigning, EvoGains *gains,
                        GError **error)
{
    g_autoptr(GArray) reigns = evo_reigns_on_hill(archive, reigning, error);
    if (reigns == NULL) {
        return FALSE;
    }
    *gains = (EvoGains){.half = gain_over(archive, reigns, 0.5),
                        .tenth = gain_over(archive, reigns, 0.1),
                        .last_gain = reign_at(reigns, evo_last_gain(reigns))->crowned};
    gains->seconds_since_gain = evo_seconds_since_generation(archive, gains->last_gain);
    foresee(gains, evo_archive_state(archive), reign_at(reigns, 0)->crowned);
    return TRUE;
}

static void clear_row(gpointer row)
{
    g_free(((EvoDesignRow *)row)->name);
}

static char *name_of_design(const EvoProblem *problem, const EvoIndividual *best)
{
    g_autofree char *family =
        best->recipe != NULL && !problem->tuning ? evo_recipe_family(best->recipe) : NULL;
    if (family != NULL) {
        return mars_printable(family);
    }
    return mars_printable(best->credits[0] != NULL ? best->credits[0] : "plain code");
}

GArray *evo_leading_designs(EvoArchive *archive)
{
    const EvoRunState *state = evo_archive_state(archive);
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(EvoDesignRow));
    g_array_set_clear_func(rows, clear_row);
    for (guint i = 0; i < MIN(state->designs->len, LEADING_DESIGNS); i++) {
        const EvoDesignStanding *design = &g_array_index(state->designs, EvoDesignStanding, i);
        const EvoClass class = evo_class_of(&state->problem->rules, design->best->warrior);
        const EvoDesignRow row = {
            name_of_design(state->problem, design->best),
            evo_class_name(&class),
            {.score = design->score, .margin = EVO_NORMAL_QUANTILE * design->standard_error},
            design->share,
            design->gained,
            evo_seconds_since_generation(archive, design->gained)};
        g_array_append_val(rows, row);
    }
    return rows;
}
