#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/base/format.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"
#include "evolver/cli/output.h"
#include "evolver/cli/progress.h"
#include "evolver/cli/rank.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/export/redcode.h"
#include "evolver/ranking/rank.h"
#include "evolver/report/champion-entry.h"
#include "evolver/report/first-champion.h"
#include "evolver/report/team.h"

enum { MOST_ENTRIES = 100, MOST_ROUNDS = 100000000 };

static const EvoUsage USAGE = {
    "RUN...", 1, G_MAXUINT,
    "Writes a run's champion as an entry for a hill, and says how it would rank on the\n"
    "run's own. The run may still be going. Nothing is sent anywhere.\n\n"
    "Of several runs, the best warriors are chosen on the first run's hill.",
    "redbreed export myrun --name 'Red Shift' --author 'A. Breeder' -o champion.red"};

/* Borrows all that it points at. */
typedef struct {
    EvoTeamRequest request;
    uint32_t top; /* 0 if it was not given */
    char *name;
    char *author;
    char *output;
    gboolean seeded;
    const EvoProblem *problem;           /* of the first run */
    const EvoArchivedChampion *reigning; /* likewise; its opponents give the scores */
    const GPtrArray *team;               /* EvoTeamMember */
} Export;

static gboolean check_field(const char *option, const char *text, GError **error)
{
    g_autofree char *field = text != NULL ? evo_redcode_field(text) : NULL;
    return field == NULL || *field != '\0' ||
           evo_fail(error, EVO_ERROR_USAGE, "%s is blank; give it some text, or leave it out",
                    option);
}

static gboolean read_arguments(Export *export, char **argv, GError **error)
{
    EvoTeamRequest *request = &export->request;
    const EvoOption table[] = {
        {"generation", 0, "N", "Take the champion of this generation (default: the latest)",
         .large_count = &request->generation, .least = 1, .most = G_MAXINT64},
        {"seeded", 0, NULL, "Take the seeds' best descendant, even if it is not the champion",
         .on = &export->seeded},
        {"top", 0, "K", "Write up to K warriors that differ from each other", .count = &export->top,
         .least = 1, .most = MOST_ENTRIES},
        {"one-per-class", 0, NULL, "Write only the best of each class, such as paper or scanner",
         .on = &request->one_per_class},
        {"original", 0, NULL, "Pass over any warrior that holds a seed's or an opponent's body",
         .on = &request->original},
        {"name", 0, "S", "The entry's ;name", .text = &export->name},
        {"author", 0, "S", "The entry's ;author", .text = &export->author},
        {"rounds", 'r', "N", "Rounds a pairing for the rank and for new scores (default: a sample)",
         .count = &request->rounds, .least = 2, .most = MOST_ROUNDS},
        {"output", 'o', "FILE", "Write to this file, or to a file for each entry in this folder",
         .text = &export->output},
        {0},
    };
    if (!evo_options_parse(argv, &USAGE, table, NULL, NULL, error)) {
        return FALSE;
    }
    if (argv[2] != NULL && (export->seeded || request->generation > 0)) {
        return evo_fail(error, EVO_ERROR_USAGE, "--%s is for one run; name only that",
                        export->seeded ? "seeded" : "generation");
    }
    const guint usual = request->one_per_class ? MOST_ENTRIES : 1;
    request->most = export->top > 0 ? export->top : usual;
    if (export->seeded && (request->generation > 0 || request->most > 1 || request->original)) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--seeded writes one warrior, the latest; leave out either it or --top, "
                        "--generation, --one-per-class and --original");
    }
    return check_field("--name", export->name, error) &&
           check_field("--author", export->author, error);
}

/* The caller frees `*name`, which the entry borrows. */
static EvoEntry entry_at(const Export *export, guint index, char **name)
{
    const EvoTeamMember *member = export->team->pdata[index];
    EvoEntry entry = member->entry;
    entry.origins.hill = member->problem->has_built_in_hill ? NULL : export->reigning->hill;
    entry.name = export->name;
    entry.author = export->author;
    entry.opponents = export->reigning->hill->len;
    entry.is_weighted = export->reigning->weights->len > 0;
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
    const char *output = export->output;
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

static void print_rank(const EvoEntry *entry, EvoRank rank)
{
    evo_progress_clear();
    fprintf(stderr, "%s scores %s%s", entry->name, evo_format_score(&entry->score).text,
            entry->is_weighted ? " (weighted)" : "");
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

/* Whether it is the user's, or a champion that owes nothing to anyone else. `text` may be empty. */
static gboolean is_own(const MarsWarrior *warrior, const char *text, const EvoEntry *entry)
{
    g_autofree char *author =
        evo_redcode_short_field(evo_entry_author(entry), EVO_ENTRY_FIELD_BYTES);
    g_autofree char *escaped = g_regex_escape_string(author, -1);
    g_autofree char *credits_another =
        g_strdup_printf("^;strategy Descends from (?!.* by (redbreed|%s) *$)", escaped);
    return !g_regex_match_simple(credits_another, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0) &&
           (g_str_equal(warrior->author, author) || g_str_equal(warrior->author, "redbreed") ||
            (entry->author == NULL && strstr(text, ";strategy Evolved by redbreed") != NULL));
}

/* Warns if the entry holds the body of one of `warriors` that is not the user's own, and returns
 * whether it holds any. `texts` may be NULL. */
static gboolean warn_of_copy(const EvoEntry *entry, const char *role, const GPtrArray *warriors,
                             const GPtrArray *texts)
{
    g_autoptr(EvoShape) shape = evo_shape_new(entry->rules, entry->warrior);
    g_autoptr(GPtrArray) shapes = evo_shapes_new(entry->rules, warriors);
    const EvoShape *model = evo_find_held_body(shape, shapes);
    guint index = 0;
    if (g_ptr_array_find(shapes, model, &index) &&
        !is_own(model->warrior, texts != NULL ? texts->pdata[index] : "", entry)) {
        g_autofree char *credit = evo_seed_credit(model->warrior);
        g_autofree char *shown = evo_redcode_field(credit);
        fprintf(stderr,
                "warning: numbers aside, %s %s the %s %s; do not send it as a new design of your "
                "own.\n",
                entry->name,
                evo_are_near_copies(shape, model) ? "is a near copy of" : "holds the body of", role,
                shown);
    }
    return model != NULL;
}

static void print_advice(const Export *export)
{
    const EvoTeamRequest *request = &export->request;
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
        const EvoEntry entry = entry_at(export, i, &name);
        print_rank(&entry, evo_rank_newcomer(rules, export->reigning->hill, entry.warrior, &effort,
                                             executor, cache));
        if (!warn_of_copy(&entry, "seed", entry.origins.seeds, entry.origins.seed_texts) &&
            entry.origins.hill != NULL && !entry.origins.tuning) {
            warn_of_copy(&entry, "opponent", entry.origins.hill, NULL);
        }
    }
    evo_warn_of_cache(cache);
    if (export->top > 0 && export->team->len < request->most) {
        fprintf(stderr, "warning: that is %u of the %u asked for; no other differs enough.\n",
                export->team->len, request->most);
    }
    if (evo_redcode_preset(rules) == NULL) {
        fputs("warning: the run's rules are those of no public hill; check the ;redcode line.\n",
              stderr);
    }
}

static void run_clear(gpointer data)
{
    EvoTeamRun *run = data;
    g_clear_pointer(&run->reigning, evo_archived_champion_free);
    g_clear_pointer(&run->archive, evo_archive_free);
}

static gboolean add_run(GArray *runs, const char *folder, Export *export, GError **error)
{
    const EvoTeamRequest *request = &export->request;
    EvoTeamRun run = {.archive = evo_archive_open(folder, error)};
    if (run.archive == NULL) {
        return FALSE;
    }
    run.reigning = export->seeded ? evo_archive_descendant(run.archive, error)
                                  : evo_archive_champion(run.archive, request->generation, error);
    g_array_append_val(runs, run);
    if (run.reigning == NULL) {
        return FALSE;
    }
    const EvoProblem *problem = evo_archive_state(run.archive)->problem;
    if (runs->len == 1) {
        export->problem = problem;
        export->reigning = run.reigning;
    }
    if ((problem->task != NULL || export->problem->task != NULL) &&
        (request->most > 1 || request->original || runs->len > 1)) {
        return evo_fail(
            error, EVO_ERROR_USAGE,
            "a task has one best program; name one run, and leave out --top and --original");
    }
    if (!mars_rules_equal(&problem->rules, &export->problem->rules)) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "%s has other rules than the first run; export it by itself", folder);
    }
    if (!evo_is_same_hill(run.reigning->hill, run.reigning->weights, export->reigning->hill,
                          export->reigning->weights)) {
        fprintf(
            stderr,
            "warning: %s has another hill or other weights; all scores are on the first run's.\n",
            folder);
    }
    return TRUE;
}

gboolean evo_cmd_export(char **argv, GError **error)
{
    Export export = {0};
    if (!read_arguments(&export, argv, error)) {
        return FALSE;
    }
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(EvoTeamRun));
    g_array_set_clear_func(runs, run_clear);
    do {
        if (!add_run(runs, *++argv, &export, error)) {
            return FALSE;
        }
    } while (argv[1] != NULL);
    g_autofree char *target = is_folder(export.output)
                                  ? g_build_filename(export.output, ".entry", NULL)
                                  : g_strdup(export.output);
    if (!evo_check_output(target, EVO_OUTPUT_SOURCE, error)) {
        return FALSE;
    }
    evo_progress_begin();
    g_autoptr(GPtrArray) team = evo_team_select(runs, &export.request, error);
    evo_progress_clear();
    if (team != NULL && team->len == 0) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "each of the best warriors holds a seed's or an opponent's body; leave out "
                        "--original, or breed on");
    }
    export.team = team;
    if (team == NULL || !write_entries(&export, error)) {
        return FALSE;
    }
    fflush(stdout);
    if (export.problem->task == NULL) {
        print_advice(&export);
    }
    return TRUE;
}
