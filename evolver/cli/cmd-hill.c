#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"
#include "evolver/cli/output.h"
#include "evolver/cli/progress.h"
#include "evolver/collection/collection.h"
#include "evolver/evaluation/evaluation.h"
#include "evolver/hill/bulletin.h"
#include "evolver/run/machine.h"
#include "evolver/run/signals.h"
#include "mars/assembler.h"

enum { DEFAULT_SIZE = 20, DEFAULT_NEWS = 10, MOST_ROUNDS = 100000000, MOST_THREADS = 1024 };

typedef struct {
    char *size;
    char *max_age;
    char *rounds;
    gboolean every_position;
} InitOptions;

static void init_options_clear(InitOptions *options)
{
    g_free(options->size);
    g_free(options->max_age);
    g_free(options->rounds);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InitOptions, init_options_clear)

static gboolean read_limits(const InitOptions *options, EvoHillSettings *settings, GError **error)
{
    if (options->every_position && options->rounds != NULL) {
        return evo_fail(error, EVO_ERROR_USAGE, "-P and -r both set the rounds; choose one");
    }
    guint64 size = DEFAULT_SIZE;
    guint64 max_age = 0;
    const gboolean is_melee = settings->rules.warriors > 2;
    if (options->every_position && is_melee) {
        return evo_fail(error, EVO_ERROR_USAGE, "-P is for two warriors, not %u; use -r instead",
                        settings->rules.warriors);
    }
    const uint32_t usual = evo_default_laps(&settings->rules);
    const gboolean every_position =
        options->every_position ||
        (!is_melee && usual == 2 * mars_rules_positions(&settings->rules));
    guint64 rounds = every_position ? 0 : usual;
    const char *size_text = g_strcmp0(options->size, "unlimited") == 0 ? "0" : options->size;
    if (!evo_parse_count("--size", size_text, 0, G_MAXINT32, &size, error) ||
        !evo_parse_count("--max-age", options->max_age, 0, G_MAXINT32, &max_age, error) ||
        !evo_parse_count("--rounds", options->rounds, 1, MOST_ROUNDS, &rounds, error)) {
        return FALSE;
    }
    if (max_age == 1) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--max-age 1 would retire every warrior as it enters; choose 2 or more, or "
                        "0 for no retirement");
    }
    settings->size = (uint32_t)size;
    settings->max_age = (uint32_t)max_age;
    settings->rounds = (uint32_t)rounds;
    return TRUE;
}

static gboolean init(int argc, char **argv, GError **error)
{
    g_auto(InitOptions) options = {0};
    g_auto(EvoRulesOptions) rules = {0};
    const GOptionEntry entries[] = {
        {"size", 0, 0, G_OPTION_ARG_STRING, &options.size,
         "Most members, or 0 for no limit (default 20)", "N"},
        {"max-age", 0, 0, G_OPTION_ARG_STRING, &options.max_age,
         "Retire members at this age (default 0: never)", "N"},
        {"rounds", 'r', 0, G_OPTION_ARG_STRING, &options.rounds,
         "Rounds a pairing (default: as for 'score')", "N"},
        {"permute", 'P', 0, G_OPTION_ARG_NONE, &options.every_position,
         "Play every position, with either warrior starting", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context =
        evo_options_new("DIR", "Makes a hill in a new or empty folder.",
                        "redbreed hill init myhill --rules nano --size 10", entries, &rules);
    EvoHillSettings settings = {0};
    if (!evo_options_parse(context, &argc, &argv, 1, 1, error) ||
        !evo_rules_options_apply(&rules, NULL, &settings.rules, error) ||
        !evo_rules_check_for_scoring(&settings.rules, error) ||
        !read_limits(&options, &settings, error) || !evo_hill_create(argv[1], &settings, error)) {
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

static gboolean challenge(int argc, char **argv, GError **error)
{
    g_autofree char *threads_text = NULL;
    gboolean skip_bad = FALSE;
    gboolean trial = FALSE;
    const GOptionEntry entries[] = {
        {"trial", 0, 0, G_OPTION_ARG_NONE, &trial, "Show what would happen, and change nothing",
         NULL},
        {"threads", 0, 0, G_OPTION_ARG_STRING, &threads_text,
         "Threads to play on (default: one a processor)", "N"},
        {"skip-bad", 0, 0, G_OPTION_ARG_NONE, &skip_bad,
         "Pass over files that the hill's rules refuse", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = evo_options_new(
        "DIR FILE...",
        "Has each warrior in turn challenge the hill. A FILE may be a folder or an archive.",
        "redbreed hill challenge myhill champion.red", entries, NULL);
    guint64 threads = 0;
    if (!evo_options_parse(context, &argc, &argv, 2, G_MAXINT, error) ||
        !evo_parse_count("--threads", threads_text, 1, MOST_THREADS, &threads, error)) {
        return FALSE;
    }
    g_autoptr(EvoHill) hill = (trial ? evo_hill_open_trial : evo_hill_open)(argv[1], error);
    if (hill == NULL) {
        return FALSE;
    }
    /* All are read first, so that a bad file is found before anything changes. */
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) challengers = evo_collection_read(
        (const char *const *)argv + 2, &evo_hill_settings(hill)->rules, "challengers",
        skip_bad ? EVO_BAD_FILES_SKIP : EVO_BAD_FILES_FAIL, warnings, error);
    evo_print_warnings(warnings);
    if (challengers == NULL ||
        !enter(hill, challengers, evo_machine_threads((guint)threads, 1), error)) {
        return FALSE;
    }
    g_autoptr(EvoStandings) standings = evo_hill_standings(hill, 0, error);
    if (standings == NULL) {
        return FALSE;
    }
    g_autofree char *table = evo_bulletin_table(standings);
    printf("\n%s%s", table, trial ? "\nThis was a trial; the hill is as it was.\n" : "");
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

static gboolean show(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    g_autofree char *news_text = NULL;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON", NULL},
        {"news", 0, 0, G_OPTION_ARG_STRING, &news_text,
         "Give news of the last N challenges (default 10)", "N"},
        {0},
    };
    g_autoptr(GOptionContext) context =
        evo_options_new("DIR", "Prints the hill's table, its news and its hall of fame.",
                        "redbreed hill show myhill", entries, NULL);
    guint64 news = DEFAULT_NEWS;
    if (!evo_options_parse(context, &argc, &argv, 1, 1, error) ||
        !evo_parse_count("--news", news_text, 0, G_MAXINT32, &news, error)) {
        return FALSE;
    }
    g_autoptr(EvoHill) hill = evo_hill_open_read_only(argv[1], error);
    g_autoptr(EvoStandings) standings =
        hill != NULL ? evo_hill_standings(hill, (int64_t)news, error) : NULL;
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
    gboolean (*run)(int argc, char **argv, GError **error);
} ACTIONS[] = {{"init", init}, {"challenge", challenge}, {"show", show}};

gboolean evo_cmd_hill(int argc, char **argv, GError **error)
{
    for (guint i = 0; argc > 1 && i < G_N_ELEMENTS(ACTIONS); i++) {
        if (g_str_equal(argv[1], ACTIONS[i].name)) {
            g_autofree char *program = g_strconcat("redbreed hill ", argv[1], NULL);
            g_set_prgname(program);
            return ACTIONS[i].run(argc - 1, argv + 1, error);
        }
    }
    g_autoptr(GOptionContext) context = evo_options_new(
        "init|challenge|show DIR ...",
        "Keeps a local King of the Hill. Its folder also serves as --hill.\n\n"
        "  init DIR [RULES] [--size N] [--max-age N]   Make a hill\n"
        "  challenge DIR [--trial] FILE...             Enter warriors, one after another\n"
        "  show DIR [--json]                           Print the table, news and hall of fame\n\n"
        "'redbreed hill ACTION --help' gives an action's options.",
        "redbreed hill init myhill --rules nano\n"
        "  redbreed hill challenge myhill champion.red\n"
        "  redbreed hill show myhill",
        NULL, NULL);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    return evo_options_parse(context, &argc, &argv, 0, G_MAXINT, error) &&
           evo_fail(error, EVO_ERROR_USAGE,
                    "'hill' must be followed by init, challenge or show; see 'redbreed hill "
                    "--help'");
}
