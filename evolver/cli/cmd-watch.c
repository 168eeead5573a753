#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/output.h"
#include "evolver/cli/watch-inputs.h"
#include "evolver/viewer/recording.h"
#include "evolver/viewer/viewer.h"

typedef struct {
    EvoWatchSources sources;
    char *find;
    char *nth;
    char *position;
    char *starter;
    char *output;
} WatchOptions;

static void watch_options_clear(WatchOptions *options)
{
    evo_watch_sources_clear(&options->sources);
    g_free(options->find);
    g_free(options->nth);
    g_free(options->position);
    g_free(options->starter);
    g_free(options->output);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WatchOptions, watch_options_clear)

static gboolean check(const WatchOptions *options, GError **error)
{
    if (options->output == NULL) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "the page needs a name; give -o FILE.html, or -o - for standard output");
    }
    if (g_regex_match_simple("\\.(red|rc|svg|png|gif)$", options->output, G_REGEX_CASELESS, 0)) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "%s: -o names the web page to write; give it a name that ends in .html",
                        options->output);
    }
    if (options->find != NULL && (options->position != NULL || options->starter != NULL)) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--find chooses the position and who starts; leave out -F and --starter");
    }
    return options->nth == NULL || options->find != NULL ||
           evo_fail(error, EVO_ERROR_USAGE, "--nth counts what --find finds; give --find too");
}

static gboolean parse(WatchOptions *options, int *argc, char ***argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         "Where to write the page; - for standard output", "FILE"},
        {"find", 0, 0, G_OPTION_ARG_STRING, &options->find,
         "Find a round that is a win, loss or tie for the first warrior", "RESULT"},
        {"nth", 0, 0, G_OPTION_ARG_STRING, &options->nth, "Take the Nth such round (default 1)",
         "N"},
        {"position", 'F', 0, G_OPTION_ARG_STRING, &options->position,
         "The second warrior's position, as in battle (default: half the core)", "N"},
        {"starter", 0, 0, G_OPTION_ARG_STRING, &options->starter,
         "The warrior that moves first, counted from 1 (default 1)", "N"},
        {"run", 0, 0, G_OPTION_ARG_FILENAME, &options->sources.run,
         "Take the rules and the first warrior from a run: its champion", "RUN"},
        {"generation", 0, 0, G_OPTION_ARG_STRING, &options->sources.generation,
         "With --run: the champion of that generation", "N"},
        {"opponents", 0, 0, G_OPTION_ARG_STRING, &options->sources.opponents,
         "With --run: members of its hill, counted from 1", "N,..."},
        {0},
    };
    g_autoptr(GOptionContext) context = evo_options_new(
        "-o FILE.html FILE...",
        "Writes one self-contained web page that replays a round. More than two files make a "
        "melee.",
        "redbreed watch --find loss -o round.html mine.red rival.red", entries,
        &options->sources.rules);
    return evo_options_parse(context, argc, argv, 0, MARS_MAX_WARRIORS, error) &&
           check(options, error) && evo_check_output(options->output, EVO_OUTPUT_PAGE, error);
}

static EvoChosenRound *find_round(const WatchOptions *options, const EvoWatchInputs *inputs,
                                  GError **error)
{
    guint64 nth = 1;
    if (!evo_parse_count("--nth", options->nth, 1, INT32_MAX, &nth, error)) {
        return NULL;
    }
    if (inputs->warriors->len < 2) {
        evo_fail(error, EVO_ERROR_USAGE, "--find needs an opponent; give a second warrior");
        return NULL;
    }
    for (guint result = 0; result < EVO_RESULT_COUNT; result++) {
        if (g_ascii_strcasecmp(options->find, evo_round_result_name(result)) == 0) {
            return evo_round_find(&inputs->rules, inputs->warriors, result, (uint32_t)nth, error);
        }
    }
    evo_fail(error, EVO_ERROR_USAGE, "--find needs win, loss or tie, not '%s'", options->find);
    return NULL;
}

static EvoChosenRound *place_round(const WatchOptions *options, const EvoWatchInputs *inputs,
                                   GError **error)
{
    const MarsRules *rules = &inputs->rules;
    guint64 position = MAX(rules->core_size / 2, rules->min_distance);
    guint64 starter = 1;
    if (!evo_parse_count("-F", options->position, rules->min_distance, INT32_MAX, &position,
                         error) ||
        !evo_parse_count("--starter", options->starter, 1, rules->warriors, &starter, error)) {
        return NULL;
    }
    return evo_round_at(rules, inputs->warriors, (uint32_t)position, (guint)starter - 1);
}

static void tell_what_was_found(const WatchOptions *options, const EvoChosenRound *round)
{
    if (round->match_round > 1) {
        fprintf(stderr, "Found a %s in round %u of a match; it depends on the P-space so far.\n",
                options->find, round->match_round);
    } else {
        fprintf(stderr, "Found a %s at -F %u --starter %u.\n", options->find, round->position,
                round->replay.starter + 1);
    }
}

gboolean evo_cmd_watch(int argc, char **argv, GError **error)
{
    g_auto(WatchOptions) options = {0};
    g_auto(EvoWatchInputs) inputs = {0};
    if (!parse(&options, &argc, &argv, error) ||
        !evo_watch_inputs_read(&options.sources, argv + 1, &inputs, error) ||
        !evo_recording_check_rules(&inputs.rules, error)) {
        return FALSE;
    }
    g_autoptr(EvoChosenRound) round =
        (options.find != NULL ? find_round : place_round)(&options, &inputs, error);
    if (round == NULL) {
        return FALSE;
    }
    if (options.find != NULL) {
        tell_what_was_found(&options, round);
    }
    g_autofree char *page = evo_viewer_text(round, (const char *const *)inputs.texts->pdata, error);
    if (page == NULL || !evo_write_output(options.output, page, error)) {
        return FALSE;
    }
    if (!g_str_equal(options.output, "-")) {
        fprintf(stderr, "Wrote %s; open it in a browser.\n", options.output);
    }
    return TRUE;
}
