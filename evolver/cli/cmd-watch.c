#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"
#include "evolver/cli/output.h"
#include "evolver/cli/reading.h"
#include "evolver/collection/finding.h"
#include "evolver/report/champion-entry.h"
#include "evolver/viewer/recording.h"
#include "evolver/viewer/viewer.h"

static const EvoUsage USAGE = {
    "-o FILE.html FILE...", 0, MARS_MAX_WARRIORS,
    "Writes one self-contained web page that replays a round. More than two files make a melee.",
    "redbreed watch --find loss -o round.html mine.red rival.red"};

typedef struct {
    EvoRulesOptions rules;
    char *run;
    uint64_t generation;
    char *opponents;
    char *find;
    uint32_t nth;
    char *position;
    char *starter;
    char *output;
} WatchOptions;

/* Who is watched: a run's champion first, then the members of its hill, and then the files. */
typedef struct {
    MarsRules rules;     /* checked, for this many warriors */
    GPtrArray *warriors; /* MarsWarrior */
    GPtrArray *texts;    /* the Redcode of each, or NULL where it is not known */
} Inputs;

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
    return options->nth == 0 || options->find != NULL ||
           evo_fail(error, EVO_ERROR_USAGE, "--nth counts what --find finds; give --find too");
}

static gboolean parse(WatchOptions *options, char **argv, GError **error)
{
    const EvoOption table[] = {
        {"output", 'o', "FILE", "Where to write the page; - for standard output",
         .text = &options->output},
        {"find", 0, "RESULT", "Find a round that is a win, loss or tie for the first warrior",
         .text = &options->find},
        {"nth", 0, "N", "Take the Nth such round (default 1)", .count = &options->nth, .least = 1,
         .most = INT32_MAX},
        {"position", 'F', "N",
         "The second warrior's position, as in battle (default: half the core)",
         .text = &options->position},
        {"starter", 0, "N", "The warrior that moves first, counted from 1 (default 1)",
         .text = &options->starter},
        {"run", 0, "RUN", "Take the rules and the first warrior from a run: its champion",
         .text = &options->run},
        {"generation", 0, "N", "With --run: the champion of that generation",
         .large_count = &options->generation, .least = 1, .most = G_MAXINT64},
        {"opponents", 0, "N,...", "With --run: members of its hill, counted from 1",
         .text = &options->opponents},
        {0},
    };
    return evo_options_parse(argv, &USAGE, table, NULL, &options->rules, error) &&
           check(options, error) && evo_check_output(options->output, EVO_OUTPUT_PAGE, error);
}

/* Takes over both. */
static void add(const Inputs *inputs, MarsWarrior *warrior, char *text)
{
    g_ptr_array_add(inputs->warriors, warrior);
    g_ptr_array_add(inputs->texts, text);
}

static gboolean read_run(const WatchOptions *options, Inputs *inputs, GError **error)
{
    if (evo_rules_options_are_given(&options->rules)) {
        return evo_fail(error, EVO_ERROR_USAGE, "--run gives the rules; leave out the others");
    }
    g_autoptr(EvoArchive) archive = evo_archive_open(options->run, error);
    g_autoptr(EvoArchivedChampion) found =
        archive != NULL ? evo_archive_champion(archive, options->generation, error) : NULL;
    if (found == NULL) {
        return FALSE;
    }
    const EvoProblem *problem = evo_archive_state(archive)->problem;
    inputs->rules = problem->rules;
    const EvoEntry entry = evo_entry_to_send(problem, found);
    MarsWarrior *named = mars_warrior_copy(entry.warrior);
    g_free(named->name);
    named->name = evo_entry_name(&entry);
    add(inputs, named, evo_entry_text(&entry));
    g_auto(GStrv) numbers =
        g_strsplit(options->opponents != NULL ? options->opponents : "", ",", -1);
    for (char **number = numbers; *number != NULL; number++) {
        guint64 place = 0;
        if (!evo_parse_count("--opponents", g_strstrip(*number), 1, found->hill->len, &place,
                             error)) {
            return FALSE;
        }
        add(inputs, mars_warrior_ref(found->hill->pdata[place - 1]), NULL);
    }
    return TRUE;
}

static gboolean read_file(char *path, const Inputs *inputs, GError **error)
{
    g_autoptr(GPtrArray) findings =
        evo_read_findings((char *[]){path, NULL}, &inputs->rules, "warriors", FALSE, error);
    if (findings == NULL) {
        return FALSE;
    }
    if (findings->len > 1) {
        return evo_fail(
            error, EVO_ERROR_INPUT,
            "%s holds %u warriors; name a file for each one to watch ('redbreed import' "
            "writes them out)",
            path, findings->len);
    }
    const EvoFinding *finding = findings->pdata[0];
    add(inputs, mars_warrior_ref(finding->warrior), g_strdup(finding->text));
    return TRUE;
}

static gboolean choose_rules(const WatchOptions *options, char **files, Inputs *inputs,
                             GError **error)
{
    if (options->generation > 0 || options->opponents != NULL) {
        return evo_fail(error, EVO_ERROR_USAGE, "--generation and --opponents need --run RUN");
    }
    if (*files == NULL) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "there is nothing to watch; name the warriors' files");
    }
    return evo_choose_rules(&options->rules, &files, 1, &inputs->rules, error);
}

static gboolean read_inputs(const WatchOptions *options, char **files, Inputs *inputs,
                            GError **error)
{
    if (!(options->run != NULL ? read_run(options, inputs, error)
                               : choose_rules(options, files, inputs, error))) {
        return FALSE;
    }
    inputs->rules.warriors = inputs->warriors->len + g_strv_length(files);
    if (!mars_rules_check(&inputs->rules, error)) {
        return FALSE;
    }
    for (; *files != NULL; files++) {
        if (!read_file(*files, inputs, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static EvoChosenRound *find_round(const WatchOptions *options, const Inputs *inputs, GError **error)
{
    if (inputs->warriors->len < 2) {
        evo_fail(error, EVO_ERROR_USAGE, "--find needs an opponent; give a second warrior");
        return NULL;
    }
    for (guint result = 0; result < EVO_RESULT_COUNT; result++) {
        if (g_ascii_strcasecmp(options->find, evo_round_result_name(result)) == 0) {
            return evo_round_find(&inputs->rules, inputs->warriors, result, MAX(options->nth, 1),
                                  error);
        }
    }
    evo_fail(error, EVO_ERROR_USAGE, "--find needs win, loss or tie, not '%s'", options->find);
    return NULL;
}

static EvoChosenRound *place_round(const WatchOptions *options, const Inputs *inputs,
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

gboolean evo_cmd_watch(char **argv, GError **error)
{
    WatchOptions options = {0};
    g_autoptr(GPtrArray) warriors = mars_warrior_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    Inputs inputs = {.warriors = warriors, .texts = texts};
    if (!parse(&options, argv, error) || !read_inputs(&options, argv + 1, &inputs, error) ||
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
    g_autofree char *page = evo_viewer_text(round, (const char *const *)texts->pdata);
    return evo_write_page(options.output, page, error);
}
