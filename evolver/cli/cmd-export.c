#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"
#include "evolver/cli/output.h"
#include "evolver/cli/progress.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/hill/rank.h"
#include "evolver/report/champion-entry.h"
#include "evolver/report/team.h"
#include "evolver/source/likeness.h"
#include "evolver/source/redcode.h"

enum { MOST_ENTRIES = 100, MOST_ROUNDS = 100000000 };

typedef struct {
    char *generation;
    char *top;
    char *rounds;
    char *name;
    char *author;
    char *output;
    gboolean seeded;
} ExportOptions;

static void export_options_clear(ExportOptions *options)
{
    g_free(options->generation);
    g_free(options->top);
    g_free(options->rounds);
    g_free(options->name);
    g_free(options->author);
    g_free(options->output);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExportOptions, export_options_clear)

/* Borrows all that it points at. */
typedef struct {
    const ExportOptions *options;
    const EvoProblem *problem;
    const EvoArchivedChampion *reigning;
    const GPtrArray *team; /* EvoTeamMember */
} Export;

static gboolean check_field(const char *option, const char *text, GError **error)
{
    g_autofree char *field = text != NULL ? evo_redcode_field(text) : NULL;
    return field == NULL || *field != '\0' ||
           evo_fail(error, EVO_ERROR_USAGE, "%s is blank; give it some text, or leave it out",
                    option);
}

static gboolean read_arguments(int *argc, char ***argv, ExportOptions *options,
                               EvoTeamRequest *request, GError **error)
{
    /* The names are taken as bytes, like files' names, so that they work in any locale. */
    const GOptionEntry entries[] = {
        {"generation", 0, 0, G_OPTION_ARG_STRING, &options->generation,
         "Take the champion of this generation (default: the latest)", "N"},
        {"seeded", 0, 0, G_OPTION_ARG_NONE, &options->seeded,
         "Take the seeds' best descendant, even if it is not the champion", NULL},
        {"top", 0, 0, G_OPTION_ARG_STRING, &options->top,
         "Write up to K warriors that differ from each other", "K"},
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &options->name, "The entry's ;name", "S"},
        {"author", 0, 0, G_OPTION_ARG_FILENAME, &options->author, "The entry's ;author", "S"},
        {"rounds", 'r', 0, G_OPTION_ARG_STRING, &options->rounds,
         "Rounds a pairing for the rank and for --top (default: a quick sample)", "N"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         "Write to this file, or to a file for each entry in this folder", "FILE"},
        {0},
    };
    g_autoptr(GOptionContext) context = evo_options_new(
        "RUN",
        "Writes a run's champion as an entry for a hill, and says how it would rank on the\n"
        "run's own. The run may still be going. Nothing is sent anywhere.",
        "redbreed export myrun --name 'Red Shift' --author 'A. Breeder' -o champion.red", entries,
        NULL);
    guint64 generation = 0;
    guint64 most = 1;
    guint64 rounds = 0;
    if (!evo_options_parse(context, argc, argv, 1, 1, error) ||
        !evo_parse_count("--generation", options->generation, 1, G_MAXINT64, &generation, error) ||
        !evo_parse_count("--top", options->top, 1, MOST_ENTRIES, &most, error) ||
        !evo_parse_count("--rounds", options->rounds, 2, MOST_ROUNDS, &rounds, error)) {
        return FALSE;
    }
    if (options->seeded && (options->generation != NULL || most > 1)) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--seeded writes one warrior, the latest; leave out either it or --%s",
                        most > 1 ? "top" : "generation");
    }
    *request = (EvoTeamRequest){(guint)most, generation, (uint32_t)rounds};
    return check_field("--name", options->name, error) &&
           check_field("--author", options->author, error);
}

/* The caller frees `*name`, which the entry borrows. */
static EvoEntry entry_at(const Export *export, guint index, char **name)
{
    const EvoTeamMember *member = export->team->pdata[index];
    EvoEntry entry = evo_entry_of_heir(export->problem, member->ancestry);
    entry.name = export->options->name;
    entry.author = export->options->author;
    entry.score = member->score;
    entry.opponents = export->reigning->hill->len;
    entry.is_weighted = export->reigning->weights->len > 0;
    entry.holdout = member->holdout;
    entry.holdout_opponents = export->reigning->holdout->len;
    g_autofree char *plain = evo_entry_name(&entry);
    /* A hill tells an author's entries apart by name, so the number must not be cut off. */
    g_autofree char *stem = evo_redcode_short_field(plain, EVO_ENTRY_FIELD_BYTES - strlen(" 100"));
    *name = entry.name != NULL && index > 0 ? g_strdup_printf("%s %u", stem, index + 1)
                                            : g_steal_pointer(&plain);
    entry.name = *name;
    return entry;
}

/* The user has named only the folder, so another file of the entry's name stays. */
static gboolean write_into_folder(const char *folder, const char *name, const char *text,
                                  GError **error)
{
    g_autofree char *stem = evo_redcode_file_name(name);
    *strrchr(stem, '.') = '\0';
    for (guint number = 1;; number++) {
        g_autofree char *path = number == 1 ? g_strdup_printf("%s/%s.red", folder, stem)
                                            : g_strdup_printf("%s/%s.%u.red", folder, stem, number);
        g_autofree char *old = NULL;
        if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
            (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
             g_file_get_contents(path, &old, NULL, NULL) && g_str_equal(old, text))) {
            if (number > 1) {
                fprintf(stderr, "warning: %s.red holds something else, so the entry is in %s.\n",
                        stem, path);
            }
            return evo_write_output(path, text, error);
        }
    }
}

static gboolean is_folder(const char *output)
{
    return output != NULL && !g_str_equal(output, "-") && g_file_test(output, G_FILE_TEST_IS_DIR);
}

static gboolean write_entries(const Export *export, GError **error)
{
    const char *output = export->options->output;
    const gboolean apart = is_folder(output);
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < export->team->len; i++) {
        g_autofree char *name = NULL;
        const EvoEntry entry = entry_at(export, i, &name);
        g_autofree char *text = evo_entry_text(&entry);
        g_string_append_printf(all, "%s%s", i > 0 ? "\n" : "", text);
        if (apart && !write_into_folder(output, name, text, error)) {
            return FALSE;
        }
    }
    return apart || evo_write_output(output, all->str, error);
}

static void print_rank(const char *name, const EvoTeamMember *member, gboolean is_weighted,
                       EvoRank rank)
{
    evo_progress_clear();
    fprintf(stderr, "%s scores %.2f", name, member->score.score);
    if (member->score.margin > 0) {
        fprintf(stderr, " +/- %.2f", member->score.margin);
    }
    fputs(is_weighted ? " (weighted)" : "", stderr);
    if (rank.place.likely == 0) {
        fputs("; to find its rank under rules this slow, give --rounds.\n", stderr);
        return;
    }
    fprintf(stderr, " and would rank %u of %u on the run's hill", rank.place.likely, rank.field);
    if (rank.place.best < rank.place.worst) {
        fprintf(stderr, " (estimated: %u to %u; --rounds narrows it)", rank.place.best,
                rank.place.worst);
    } else if (!rank.exact) {
        fputs(" (estimated)", stderr);
    }
    fputs(".\n", stderr);
}

static void warn_of_copy(const char *name, const EvoTeamMember *member, const EvoProblem *problem)
{
    double likeness = 0;
    const MarsWarrior *seed =
        evo_nearest_seed(member->individual->warrior, problem->seeds, &problem->rules, &likeness);
    if (seed == NULL) {
        return;
    }
    g_autofree char *seed_name = evo_redcode_field(seed->name);
    g_autofree char *seed_author = evo_redcode_field(seed->author);
    fprintf(stderr,
            "warning: %s is a near copy of the seed %s by %s (%.0f%% of the instructions, numbers "
            "aside); do not send it as a new warrior of your own.\n",
            name, seed_name, seed_author, 100 * likeness);
}

static void print_advice(const Export *export, const EvoTeamRequest *request)
{
    const MarsRules *rules = &export->problem->rules;
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(rules, 0);
    g_autoptr(EvoPairCache) cache = evo_pair_cache_open();
    EvoRankEffort effort =
        evo_rank_quick_effort(rules, export->reigning->hill->len, request->rounds);
    if (request->rounds == 0) {
        effort.placing_turns /= export->team->len;
    }
    evo_progress_begin();
    for (guint i = 0; i < export->team->len; i++) {
        evo_meter_begin_part(export->team->len - i - 1);
        g_autofree char *name = NULL;
        entry_at(export, i, &name);
        const EvoTeamMember *member = export->team->pdata[i];
        print_rank(name, member, export->reigning->weights->len > 0,
                   evo_rank_newcomer(rules, export->reigning->hill, member->individual->warrior,
                                     &effort, executor, cache));
        warn_of_copy(name, member, export->problem);
    }
    if (export->team->len < request->most) {
        fprintf(stderr, "warning: that is %u of the %u asked for; the run's others are variants.\n",
                export->team->len, request->most);
    }
    if (evo_redcode_preset(&export->problem->rules) == NULL) {
        fputs("warning: the run's rules are those of no public hill; check the ;redcode line.\n",
              stderr);
    }
}

gboolean evo_cmd_export(int argc, char **argv, GError **error)
{
    g_auto(ExportOptions) options = {0};
    EvoTeamRequest request = {0};
    if (!read_arguments(&argc, &argv, &options, &request, error)) {
        return FALSE;
    }
    g_autofree char *target = is_folder(options.output)
                                  ? g_build_filename(options.output, ".entry", NULL)
                                  : g_strdup(options.output);
    g_autoptr(EvoArchive) archive = evo_archive_open(argv[1], error);
    if (archive == NULL || !evo_check_output(target, EVO_OUTPUT_SOURCE, error)) {
        return FALSE;
    }
    g_autoptr(EvoArchivedChampion) reigning =
        options.seeded ? evo_archive_descendant(archive, error)
                       : evo_archive_champion(archive, request.generation, error);
    if (reigning == NULL) {
        return FALSE;
    }
    const EvoRunState *state = evo_archive_state(archive);
    if (state->problem->task != NULL && request.most > 1) {
        return evo_fail(
            error, EVO_ERROR_USAGE,
            "a task has one best program; leave out --top, or name an earlier --generation");
    }
    if (request.generation == 0) {
        request.generation = state->latest.figures.generation;
    }
    evo_progress_begin();
    g_autoptr(GPtrArray) team = evo_team_select(archive, reigning, &request, error);
    evo_progress_clear();
    const Export export = {&options, state->problem, reigning, team};
    if (team == NULL || !write_entries(&export, error)) {
        return FALSE;
    }
    fflush(stdout);
    if (state->problem->task == NULL) {
        print_advice(&export, &request);
    }
    return TRUE;
}
