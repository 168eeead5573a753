#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"
#include "evolver/cli/output.h"
#include "evolver/cli/progress.h"
#include "evolver/cli/reading.h"
#include "evolver/collection/finding.h"
#include "evolver/evaluation/evaluation.h"
#include "evolver/hill/bulletin.h"
#include "evolver/run/machine.h"
#include "evolver/run/signals.h"
#include "mars/assembler.h"

enum { DEFAULT_SIZE = 20, DEFAULT_NEWS = 10, MOST_ROUNDS = 100000000 };

static gboolean settle_limits(EvoHillSettings *settings, const char *size_text,
                              gboolean every_position, GError **error)
{
    const gboolean is_melee = settings->rules.warriors > 2;
    if (every_position && settings->rounds > 0) {
        return evo_fail(error, EVO_ERROR_USAGE, "-P and -r both set the rounds; choose one");
    }
    if (every_position && is_melee) {
        return evo_fail(error, EVO_ERROR_USAGE, "-P is for two warriors, not %u; use -r instead",
                        settings->rules.warriors);
    }
    const uint32_t usual = evo_default_laps(&settings->rules);
    if (settings->rounds == 0 && !every_position &&
        (is_melee || usual != 2 * mars_rules_positions(&settings->rules))) {
        settings->rounds = usual;
    }
    guint64 size = DEFAULT_SIZE;
    if (!evo_parse_count("--size", g_strcmp0(size_text, "unlimited") == 0 ? "0" : size_text, 0,
                         G_MAXINT32, &size, error)) {
        return FALSE;
    }
    settings->size = (uint32_t)size;
    return settings->max_age != 1 ||
           evo_fail(error, EVO_ERROR_USAGE,
                    "--max-age 1 would retire every warrior as it enters; choose 2 or more, or "
                    "0 for no retirement");
}

static gboolean init(char **argv, GError **error)
{
    static const EvoUsage usage = {"DIR", 1, 1, "Makes a hill in a new or empty folder.",
                                   "redbreed hill init myhill --rules nano --size 10"};
    EvoHillSettings settings = {0};
    EvoRulesOptions rules = {0};
    char *size = NULL;
    gboolean every_position = FALSE;
    const EvoOption table[] = {
        {"size", 0, "N", "Most members, or 0 for no limit (default 20)", .text = &size},
        {"max-age", 0, "N", "Retire members at this age (default 0: never)",
         .count = &settings.max_age, .most = G_MAXINT32},
        {"rounds", 'r', "N", "Rounds a pairing (default: as for 'score')",
         .count = &settings.rounds, .least = 1, .most = MOST_ROUNDS},
        {"permute", 'P', NULL, "Play every position, with either warrior starting",
         .on = &every_position},
        {0},
    };
    if (!evo_options_parse(argv, &usage, table, NULL, &rules, error) ||
        !evo_rules_options_apply(&rules, NULL, &settings.rules, error) ||
        !evo_rules_check_for_scoring(&settings.rules, error) ||
        !settle_limits(&settings, size, every_position, error) ||
        !evo_hill_create(argv[1], &settings, error)) {
        return FALSE;
    }
    g_autofree char *specs = evo_bulletin_specs(&settings);
    fprintf(stderr, "%s\nEnter warriors with 'redbreed hill challenge %s FILE...'.\n", specs,
            argv[1]);
    return TRUE;
}

static gboolean enter(EvoHill *hill, const GPtrArray *challengers, guint threads, GError **error)
{
    const EvoSignals *signals = evo_signals_catch();
    evo_progress_begin();
    for (guint i = 0; i < challengers->len; i++) {
        const EvoFinding *finding = challengers->pdata[i];
        evo_meter_begin_part(challengers->len - i - 1);
        g_autoptr(EvoVerdict) verdict = evo_hill_challenge(hill, finding->warrior, finding->text,
                                                           threads, &signals->interrupted, error);
        evo_progress_clear();
        if (verdict == NULL) {
            g_autofree char *name = mars_printable(finding->warrior->name);
            g_prefix_error(error, "%s: ", name);
            return FALSE;
        }
        evo_print_warnings(verdict->warnings);
        g_autofree char *summary = evo_verdict_summary(verdict);
        puts(summary);
        if (!evo_flush_output(error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean challenge(char **argv, GError **error)
{
    static const EvoUsage usage = {
        "DIR FILE...", 2, G_MAXUINT,
        "Has each warrior in turn challenge the hill. A FILE may be a folder or an archive.",
        "redbreed hill challenge myhill champion.red"};
    uint32_t threads = 0;
    gboolean skip_bad = FALSE;
    gboolean trial = FALSE;
    const EvoOption table[] = {
        {"trial", 0, NULL, "Show what would happen, and change nothing", .on = &trial},
        {"threads", 0, "N", "Threads to play on (default: one a processor)", .count = &threads,
         .least = 1, .most = EVO_MOST_THREADS},
        {"skip-bad", 0, NULL, "Pass over files that the hill's rules refuse", .on = &skip_bad},
        {0},
    };
    if (!evo_options_parse(argv, &usage, table, NULL, NULL, error)) {
        return FALSE;
    }
    g_autoptr(EvoHill) hill = (trial ? evo_hill_open_trial : evo_hill_open)(argv[1], error);
    if (hill == NULL) {
        return FALSE;
    }
    /* All are read first, so that a bad file is found before anything changes. */
    g_autoptr(GPtrArray) challengers = evo_read_findings(argv + 2, &evo_hill_settings(hill)->rules,
                                                         "challengers", skip_bad, error);
    if (challengers == NULL || !enter(hill, challengers, evo_machine_threads(threads, 1), error)) {
        return FALSE;
    }
    g_autoptr(EvoStandings) standings = evo_hill_standings(hill, 0, error);
    if (standings == NULL) {
        return FALSE;
    }
    g_autofree char *members = evo_bulletin_table(standings);
    printf("\n%s%s", members, trial ? "\nThis was a trial; the hill is as it was.\n" : "");
    return TRUE;
}

/* A hill that cannot be written to can still be shown. */
static void mend_if_possible(EvoHill *hill)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) cause = NULL;
    if (!evo_hill_mend(hill, warnings, &cause)) {
        g_ptr_array_add(warnings, g_strconcat("warning: ", cause->message, NULL));
    }
    evo_print_warnings(warnings);
}

static gboolean show(char **argv, GError **error)
{
    static const EvoUsage usage = {"DIR", 1, 1,
                                   "Prints the hill's table, its news and its hall of fame.",
                                   "redbreed hill show myhill"};
    gboolean json = FALSE;
    uint32_t news = DEFAULT_NEWS;
    const EvoOption table[] = {
        {"json", 0, NULL, "Print JSON", .on = &json},
        {"news", 0, "N", "Give news of the last N challenges (default 10)", .count = &news,
         .most = G_MAXINT32},
        {0},
    };
    if (!evo_options_parse(argv, &usage, table, NULL, NULL, error)) {
        return FALSE;
    }
    g_autoptr(EvoHill) hill = evo_hill_open_read_only(argv[1], error);
    g_autoptr(EvoStandings) standings = hill != NULL ? evo_hill_standings(hill, news, error) : NULL;
    if (standings == NULL) {
        return FALSE;
    }
    mend_if_possible(hill);
    g_autofree char *text =
        (json ? evo_bulletin_json : evo_bulletin_text)(evo_hill_settings(hill), standings);
    fputs(text, stdout);
    return TRUE;
}

static const struct {
    const char *name;
    gboolean (*run)(char **argv, GError **error);
} ACTIONS[] = {{"init", init}, {"challenge", challenge}, {"show", show}};

gboolean evo_cmd_hill(char **argv, GError **error)
{
    for (guint i = 0; argv[1] != NULL && i < G_N_ELEMENTS(ACTIONS); i++) {
        if (g_str_equal(argv[1], ACTIONS[i].name)) {
            g_autofree char *program = g_strconcat("redbreed hill ", argv[1], NULL);
            g_set_prgname(program);
            return ACTIONS[i].run(argv + 1, error);
        }
    }
    static const EvoUsage usage = {
        "init|challenge|show DIR ...", 0, G_MAXUINT,
        "Keeps a local King of the Hill. Its folder also serves as --hill.\n\n"
        "  init DIR [RULES] [--size N] [--max-age N]   Make a hill\n"
        "  challenge DIR [--trial] FILE...             Enter warriors, one after another\n"
        "  show DIR [--json]                           Print the table, news and hall of fame\n\n"
        "'redbreed hill ACTION --help' gives an action's options.",
        "redbreed hill init myhill --rules nano\n"
        "  redbreed hill challenge myhill champion.red\n"
        "  redbreed hill show myhill"};
    /* Only for --help, which exits. Any other fault is best explained below. */
    evo_options_parse(argv, &usage, NULL, NULL, NULL, NULL);
    return evo_fail(
        error, EVO_ERROR_USAGE,
        "'hill' must be followed by init, challenge or show; see 'redbreed hill --help'");
}
