#include <stdio.h>
#include <stdlib.h>

#include "evolver/base/error.h"
#include "evolver/cli/battle.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/option-files.h"
#include "evolver/cli/options.h"
#include "evolver/cli/output.h"
#include "evolver/run/machine.h"
#include "evolver/viewer/picture.h"
#include "evolver/viewer/trace.h"

static const EvoUsage USAGE = {
    "FILE...", 1, G_MAXUINT,
    "Plays warriors against each other and prints what pMARS prints.\n"
    "The file - is the next warrior on standard input, and 2- is the next two.",
    "redbreed battle --rules nano -b -P champion.red rival.red"};

static const uint32_t NOT_GIVEN = UINT32_MAX;

typedef struct {
    EvoRulesOptions rules;
    uint32_t rounds;
    uint32_t position;
    uint32_t threads;
    uint32_t query;
    char *starter;
    char *picture;
    char *trace_cycles;
    char *trace_warrior;
    char *trace_cells;
    gboolean trace;
    gboolean fixed_series;
    gboolean permute;
    gboolean brief;
    gboolean assembles_only;
    EvoResultsFormat format;
} BattleOptions;

static gboolean parse(BattleOptions *options, char **argv, GError **error)
{
    gboolean debugger = FALSE;
    gboolean verbose = FALSE;
    const EvoOption table[] = {
        /* The hills' build of pMARS accepts these two as well, and does nothing for them. */
        {"debugger", 'e', .on = &debugger},
        {"verbose", 'V', .on = &verbose},
        {"rounds", 'r', "N", "Rounds to play (default 1)", .count = &options->rounds,
         .most = INT32_MAX},
        {"position", 'F', "N", "The second warrior's first position; fixes the series",
         .count = &options->position, .most = INT32_MAX},
        {"starter", 0, "N", "The warrior that starts the first round, counted from 1 (default 1)",
         .text = &options->starter},
        {"fixed", 'f', NULL, "Derive the positions from the warriors' code",
         .on = &options->fixed_series},
        {"permute", 'P', NULL, "Play every position, with either warrior starting",
         .on = &options->permute},
        {"brief", 'b', NULL, "Leave out the listings", .on = &options->brief},
        {"koth", 'k', NULL, "Print only the numbers", .on = &options->format.koth},
        {"sort", 'o', NULL, "Sort the warriors by score", .on = &options->format.sorted},
        {"assemble", 'A', NULL, "Print load files and play nothing, as pMARS 0.9.4 does",
         .on = &options->assembles_only},
        {"threads", 0, "N",
         "Threads for a long battle without P-space (default: one for each processor)",
         .count = &options->threads, .least = 1, .most = EVO_MOST_THREADS},
        {"query", 'Q', "N", "Exit with warrior N's score as the status, as pMARS does",
         .count = &options->query, .most = INT32_MAX},
        {"picture", 0, "FILE", "Draw the first round as an SVG file", .text = &options->picture},
        {"trace", 0, NULL, "Print each instruction of the first round", .on = &options->trace},
        {"trace-cycles", 0, "RANGE", "Trace only these cycles, such as 100-200",
         .text = &options->trace_cycles},
        {"trace-warrior", 0, "N", "Trace only this warrior, counted from 1",
         .text = &options->trace_warrior},
        {"trace-cells", 0, "RANGE", "Trace only what executes or changes these cells",
         .text = &options->trace_cells},
        {0},
    };
    if (!evo_options_parse(argv, &USAGE, table, NULL, &options->rules, error)) {
        return FALSE;
    }
    options->trace |= options->trace_cycles != NULL || options->trace_warrior != NULL ||
                      options->trace_cells != NULL;
    if (debugger) {
        fputs("warning: -e is ignored, since there is no debugger; --trace prints each instruction "
              "of the first round\n",
              stderr);
    }
    if (verbose) {
        fputs("warning: -V is ignored; the listing shows what was assembled\n", stderr);
    }
    return TRUE;
}

static gboolean settle_rules(const BattleOptions *options, guint warriors, MarsRules *rules,
                             GError **error)
{
    if (!evo_rules_options_apply(&options->rules, NULL, rules, error)) {
        return FALSE;
    }
    if (options->rules.warriors != NULL && rules->warriors != warriors) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--warriors is %u, but the battle has %u; leave it out", rules->warriors,
                        warriors);
    }
    rules->warriors = warriors;
    if (rules->pspace_size > rules->core_size) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "a P-space of %u is larger than the core of %u; lower -S",
                        rules->pspace_size, rules->core_size);
    }
    return mars_rules_check(rules, error);
}

/* Leaves the seed for -f, which needs the warriors, to the caller. */
static gboolean settle_plan(const BattleOptions *options, const MarsRules *rules,
                            MarsBattlePlan *plan, GError **error)
{
    if (options->permute && rules->warriors != 2) {
        return evo_fail(error, EVO_ERROR_USAGE, "-P is for two warriors, not %u; use -r instead",
                        rules->warriors);
    }
    const uint32_t usual_rounds = options->permute ? 2 * mars_rules_positions(rules) : 1;
    const uint32_t position = options->position;
    guint64 starter = 1;
    if (!evo_parse_count("--starter", options->starter, 1, rules->warriors, &starter, error)) {
        return FALSE;
    }
    if (options->starter != NULL && options->permute) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "-P lets each warrior start at every position; leave out --starter");
    }
    if (position != 0 && options->fixed_series) {
        return evo_fail(error, EVO_ERROR_USAGE, "-f and -F both fix the positions; choose one");
    }
    if (position != 0 && position < rules->min_distance) {
        return evo_fail(error, EVO_ERROR_USAGE, "-F must be at least the distance, %u",
                        rules->min_distance);
    }
    *plan =
        (MarsBattlePlan){.rounds = options->rounds != NOT_GIVEN ? options->rounds : usual_rounds,
                         .permute = options->permute,
                         .starter = (guint)starter - 1};
    if (position == 0) {
        plan->seed = mars_battle_next_seed(1 + (uint32_t)(g_get_real_time() % MARS_MAX_SEED));
    } else {
        plan->seed = (position - rules->min_distance) * (options->permute ? 2 : 1);
    }
    return TRUE;
}

/* Reads N, FIRST-LAST, FIRST- or -LAST. NULL text leaves `range` alone. */
static gboolean parse_range(const char *option, const char *text, uint32_t most, EvoRange *range,
                            GError **error)
{
    if (text == NULL) {
        return TRUE;
    }
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    const gboolean has_dash = g_strv_length(ends) == 2;
    const char *first_text = has_dash ? ends[0] : text;
    const char *last_text = has_dash ? ends[1] : text;
    guint64 first = 0;
    guint64 last = most;
    if (((!has_dash || *first_text != '\0') &&
         !g_ascii_string_to_unsigned(first_text, 10, 0, most, &first, NULL)) ||
        (*last_text != '\0' && !g_ascii_string_to_unsigned(last_text, 10, 0, most, &last, NULL))) {
        return evo_fail(
            error, EVO_ERROR_USAGE,
            "%s needs a number up to %u, or a range such as 10-20, 10- or -20; not '%s'", option,
            most, text);
    }
    *range = (EvoRange){(uint32_t)first, (uint32_t)last};
    return TRUE;
}

static gboolean settle_trace(const BattleOptions *options, const MarsRules *rules,
                             EvoTraceFilter *filter, GError **error)
{
    guint64 warrior = 0;
    if (!parse_range("--trace-cycles", options->trace_cycles, UINT32_MAX, &filter->cycles, error) ||
        !parse_range("--trace-cells", options->trace_cells, rules->core_size - 1, &filter->cells,
                     error) ||
        !evo_parse_count("--trace-warrior", options->trace_warrior, 1, rules->warriors, &warrior,
                         error)) {
        return FALSE;
    }
    filter->warrior = (guint)warrior;
    return filter->cycles.first <= filter->cycles.last ||
           evo_fail(error, EVO_ERROR_USAGE, "--trace-cycles %s ends before it begins; swap the two",
                    options->trace_cycles);
}

static gboolean watch_first_round(const BattleOptions *options, const MarsRules *rules,
                                  const GPtrArray *warriors, const MarsBattlePlan *plan,
                                  const EvoTraceFilter *filter, GError **error)
{
    const guint count = warriors->len;
    uint32_t positions[MARS_MAX_WARRIORS];
    const guint starter = mars_battle_first_round(rules, count, plan, positions);
    const EvoReplay replay = {
        rules, (const MarsWarrior *const *)warriors->pdata, positions, count, starter, NULL};
    if (options->picture != NULL) {
        if (!evo_check_output(options->picture, EVO_OUTPUT_PICTURE, error)) {
            return FALSE;
        }
        g_autofree char *svg = evo_picture_file(&replay, options->picture, error);
        if (svg == NULL || !evo_write_output(options->picture, svg, error)) {
            return FALSE;
        }
    }
    if (options->trace) {
        evo_trace_print(&replay, filter);
    }
    return TRUE;
}

/* Leaves `status` alone unless -Q asks for one. */
static gboolean run(char **typed, int *status, GError **error)
{
    BattleOptions options = {.rounds = NOT_GIVEN, .query = NOT_GIVEN};
    MarsRules rules;
    MarsBattlePlan plan = {0};
    EvoTraceFilter filter = EVO_TRACE_ALL;
    const MarsRules *hill = NULL; /* pMARS takes no notice of it */
    g_autofree char **argv = evo_expand_option_files(typed, &hill, error);
    if (argv == NULL || !parse(&options, argv, error)) {
        return FALSE;
    }
    g_autoptr(GPtrArray) paths = evo_battle_list_paths(argv + 1);
    if (!settle_rules(&options, paths->len, &rules, error) ||
        !settle_plan(&options, &rules, &plan, error) ||
        !settle_trace(&options, &rules, &filter, error) ||
        !mars_rules_points(&rules, options.format.points, error)) {
        return FALSE;
    }
    options.format.version = mars_rules_pmars_version(&rules);
    const gboolean watching = options.trace || options.picture != NULL;
    if (watching && plan.rounds == 0) {
        return evo_fail(error, EVO_ERROR_USAGE, "-r 0 leaves no round to show; drop it");
    }
    g_autoptr(GPtrArray) warriors = mars_warrior_array_new();
    for (guint i = 0; i < paths->len; i++) {
        const MarsAssemblyOptions seat = {
            .path = paths->pdata[i], .warriors = paths->len, .rounds = plan.rounds, .later = i > 0};
        MarsWarrior *warrior = evo_battle_read(&rules, seat, TRUE, error);
        if (warrior == NULL) {
            return FALSE;
        }
        g_ptr_array_add(warriors, warrior);
    }
    if (options.fixed_series) {
        plan.seed =
            mars_battle_checksum_seed((const MarsWarrior *const *)warriors->pdata, warriors->len);
    }
    for (guint i = 0; i < warriors->len && !options.brief; i++) {
        g_autofree char *listing =
            (options.assembles_only ? mars_load_file : mars_listing)(warriors->pdata[i], &rules);
        fputs(listing, stdout);
    }
    if (watching && !watch_first_round(&options, &rules, warriors, &plan, &filter, error)) {
        return FALSE;
    }
    MarsBattleResult result = {0};
    if (plan.rounds > 0 && !options.assembles_only) {
        evo_battle_play(&rules, warriors, &plan, options.threads, &result);
        evo_results_print(&options.format, warriors, &result);
    }
    if (options.query != NOT_GIVEN) {
        *status = evo_results_query(&options.format, warriors, &result, options.query);
    }
    return TRUE;
}

gboolean evo_cmd_battle(char **argv, GError **error)
{
    int status = 0;
    if (!run(argv, &status, error)) {
        return FALSE;
    }
    /* If the output cannot be written, main reports that instead. */
    if (status != 0 && fflush(stdout) == 0 && !ferror(stdout)) {
        exit(status); /* NOLINT(concurrency-mt-unsafe): the battle's threads have ended */
    }
    return TRUE;
}
