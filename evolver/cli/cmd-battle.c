#include <stdio.h>
#include <stdlib.h>

#include "evolver/base/error.h"
#include "evolver/cli/battle-inputs.h"
#include "evolver/cli/battle-play.h"
#include "evolver/cli/battle-results.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"
#include "evolver/cli/output.h"
#include "evolver/cli/trace-options.h"
#include "evolver/run/machine.h"
#include "evolver/viewer/picture.h"
#include "mars/assembler.h"
#include "mars/battle.h"

typedef struct {
    EvoRulesOptions rules;
    char *rounds;
    char *position;
    char *starter;
    char *threads;
    char *picture;
    char *query;
    EvoTraceOptions trace;
    gboolean fixed_series;
    gboolean permute;
    gboolean brief;
    gboolean assembles_only;
    gboolean debugger;
    gboolean verbose;
    EvoResultsFormat format;
} BattleOptions;

static void battle_options_clear(BattleOptions *options)
{
    evo_rules_options_clear(&options->rules);
    g_free(options->rounds);
    g_free(options->position);
    g_free(options->starter);
    g_free(options->threads);
    g_free(options->picture);
    g_free(options->query);
    evo_trace_options_clear(&options->trace);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BattleOptions, battle_options_clear)

static gboolean parse(BattleOptions *options, int *argc, char ***argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"rounds", 'r', 0, G_OPTION_ARG_STRING, &options->rounds, "Rounds to play (default 1)",
         "N"},
        {"position", 'F', 0, G_OPTION_ARG_STRING, &options->position,
         "The second warrior's first position; fixes the series", "N"},
        {"starter", 0, 0, G_OPTION_ARG_STRING, &options->starter,
         "The warrior that starts the first round, counted from 1 (default 1)", "N"},
        {"fixed", 'f', 0, G_OPTION_ARG_NONE, &options->fixed_series,
         "Derive the positions from the warriors' code", NULL},
        {"permute", 'P', 0, G_OPTION_ARG_NONE, &options->permute,
         "Play every position, with either warrior starting", NULL},
        {"brief", 'b', 0, G_OPTION_ARG_NONE, &options->brief, "Leave out the listings", NULL},
        {"koth", 'k', 0, G_OPTION_ARG_NONE, &options->format.koth, "Print only the numbers", NULL},
        {"sort", 'o', 0, G_OPTION_ARG_NONE, &options->format.sorted, "Sort the warriors by score",
         NULL},
        {"assemble", 'A', 0, G_OPTION_ARG_NONE, &options->assembles_only,
         "Print load files and play nothing, as pMARS 0.9.4 does", NULL},
        {"threads", 0, 0, G_OPTION_ARG_STRING, &options->threads,
         "Threads for a long battle without P-space (default: one for each processor)", "N"},
        {"query", 'Q', 0, G_OPTION_ARG_STRING, &options->query,
         "Exit with warrior N's score as the status, as pMARS does", "N"},
        {"picture", 0, 0, G_OPTION_ARG_FILENAME, &options->picture,
         "Draw the first round as an SVG file", "FILE"},
        /* The hills' build of pMARS accepts these two as well, and does nothing for them. */
        {"debugger", 'e', G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &options->debugger, NULL, NULL},
        {"verbose", 'V', G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &options->verbose, NULL, NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = evo_options_new(
        "FILE...",
        "Plays warriors against each other and prints what pMARS prints.\n"
        "The file - is the next warrior on standard input, and 2- is the next two.",
        "redbreed battle --rules nano -b -P champion.red rival.red", entries, &options->rules);
    evo_trace_options_add(&options->trace, context);
    if (!evo_options_parse(context, argc, argv, 1, G_MAXINT, error)) {
        return FALSE;
    }
    if (options->debugger) {
        fputs("warning: -e is ignored, since there is no debugger; --trace prints each instruction "
              "of the first round\n",
              stderr);
    }
    if (options->verbose) {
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
    guint64 rounds = options->permute ? 2 * mars_rules_positions(rules) : 1;
    guint64 position = 0;
    guint64 starter = 1;
    if (!evo_parse_count("-r", options->rounds, 0, INT32_MAX, &rounds, error) ||
        !evo_parse_count("-F", options->position, 0, INT32_MAX, &position, error) ||
        !evo_parse_count("--starter", options->starter, 1, rules->warriors, &starter, error)) {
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
    *plan = (MarsBattlePlan){
        .rounds = (uint32_t)rounds, .permute = options->permute, .starter = (guint)starter - 1};
    if (position == 0) {
        plan->seed = mars_battle_next_seed(1 + (uint32_t)(g_get_real_time() % MARS_MAX_SEED));
    } else {
        plan->seed = (uint32_t)(position - rules->min_distance) * (options->permute ? 2 : 1);
    }
    return TRUE;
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
    if (options->trace.is_wanted) {
        evo_trace_print(&replay, filter, stdout);
    }
    return TRUE;
}

/* Leaves `status` alone unless -Q asks for one. */
static gboolean run(int argc, char **argv, EvoStandardInput *input, int *status, GError **error)
{
    g_auto(BattleOptions) options = {0};
    MarsRules rules;
    MarsBattlePlan plan = {0};
    guint64 query = 0;
    guint64 threads = 0;
    EvoTraceFilter filter = EVO_TRACE_ALL;
    if (!parse(&options, &argc, &argv, error)) {
        return FALSE;
    }
    g_autoptr(GPtrArray) paths = evo_battle_list_paths(argv + 1);
    if (!evo_parse_count("-Q", options.query, 0, INT32_MAX, &query, error) ||
        !settle_rules(&options, paths->len, &rules, error) ||
        !settle_plan(&options, &rules, &plan, error) ||
        !evo_trace_options_settle(&options.trace, &rules, &filter, error) ||
        !evo_parse_count("--threads", options.threads, 1, EVO_MOST_THREADS, &threads, error) ||
        !mars_rules_points(&rules, options.format.points, error)) {
        return FALSE;
    }
    options.format.version = mars_rules_pmars_version(&rules);
    const gboolean watching = options.trace.is_wanted || options.picture != NULL;
    if (watching && plan.rounds == 0) {
        return evo_fail(error, EVO_ERROR_USAGE, "-r 0 leaves no round to show; drop it");
    }
    g_autoptr(GPtrArray) warriors =
        evo_battle_read_warriors(paths, input, &rules, plan.rounds, error);
    if (warriors == NULL) {
        return FALSE;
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
        evo_battle_play(&rules, warriors, &plan, (guint)threads, &result);
        evo_results_print(&options.format, warriors, &result);
    }
    if (options.query != NULL) {
        *status = evo_results_query(&options.format, warriors, &result, (guint)query);
    }
    return TRUE;
}

static gboolean expand_and_run(int argc, char **argv, int *status, GError **error)
{
    g_auto(EvoStandardInput) input = {0};
    g_autoptr(GPtrArray) arguments = evo_expand_option_files(argc, argv, &input, error);
    if (arguments == NULL) {
        return FALSE;
    }
    /* Parsing drops pointers from its array, so it gets one that owns nothing. */
    g_autofree char **borrowed = g_new0(char *, arguments->len + 1);
    for (guint i = 0; i < arguments->len; i++) {
        borrowed[i] = arguments->pdata[i];
    }
    return run((int)arguments->len, borrowed, &input, status, error);
}

gboolean evo_cmd_battle(int argc, char **argv, GError **error)
{
    int status = 0;
    if (!expand_and_run(argc, argv, &status, error)) {
        return FALSE;
    }
    /* If the output cannot be written, main reports that instead. */
    if (status != 0 && fflush(stdout) == 0 && !ferror(stdout)) {
        exit(status); /* NOLINT(concurrency-mt-unsafe): the battle's threads have ended */
    }
    return TRUE;
}
