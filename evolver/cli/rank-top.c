#include "evolver/cli/rank.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/cli/progress.h"
#include "evolver/cli/reading.h"
#include "evolver/collection/import.h"
#include "evolver/evaluation/objectives.h"
#include "evolver/ranking/choice.h"

/* The path with its links followed as far as it exists, or NULL with errno set if no folder can be
 * made or filled there. */
static char *resolve_folder(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *existing = g_strdup(whole);
    GStatBuf status;
    while (g_lstat(existing, &status) != 0 && errno == ENOENT) {
        g_autofree char *child = existing;
        existing = g_path_get_dirname(child);
    }
    g_autofree char *inside = g_build_filename(existing, ".", NULL);
    g_autofree char *real = g_access(inside, W_OK | X_OK) == 0 ? realpath(existing, NULL) : NULL;
    return real != NULL ? g_build_filename(real, whole + strlen(existing), "/", NULL) : NULL;
}

/* An earlier choice in the folder would mix with this one, and could hold the other part. */
static char *check_folder(const char *option, const char *path, GError **error)
{
    errno = ENOENT;
    g_autofree char *resolved = *path != '\0' ? resolve_folder(path) : NULL;
    if (resolved == NULL) {
        evo_fail(error, EVO_ERROR_FAILED, "cannot write to %s: %s; give %s another folder", path,
                 g_strerror(errno), option);
        return NULL;
    }
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    if (listing != NULL && g_dir_read_name(listing) != NULL) {
        evo_fail(error, EVO_ERROR_USAGE, "%s is not empty; give %s a new or empty folder", path,
                 option);
        return NULL;
    }
    return g_steal_pointer(&resolved);
}

gboolean evo_top_choice_check(const EvoTopChoice *choice, GError **error)
{
    if (choice->holdout_to != NULL && choice->to == NULL) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--holdout-to takes a third of the choice; give --to DIR for the rest");
    }
    if (choice->to != NULL && choice->count == 0) {
        return evo_fail(error, EVO_ERROR_USAGE, "--to writes the strongest; give --top N too");
    }
    if (choice->holdout_to != NULL && choice->count < 2) {
        return evo_fail(error, EVO_ERROR_USAGE, "--top needs 2 or more with --holdout-to");
    }
    g_autofree char *to = choice->to != NULL ? check_folder("--to", choice->to, error) : NULL;
    if (to == NULL || choice->holdout_to == NULL) {
        return choice->to == NULL || to != NULL;
    }
    g_autofree char *holdout = check_folder("--holdout-to", choice->holdout_to, error);
    return holdout != NULL &&
           (!(g_str_has_prefix(to, holdout) || g_str_has_prefix(holdout, to)) ||
            evo_fail(error, EVO_ERROR_USAGE,
                     "--to and --holdout-to are one folder, or one is inside the other, so a "
                     "holdout would be trained on; name two apart"));
}

GPtrArray *evo_top_choice_make(const EvoTopChoice *choice, const EvoFieldOptions *options,
                               EvoExecutor *executor, GError **error)
{
    g_autoptr(GPtrArray) findings =
        evo_read_findings(options->hills, &options->rules, "hill", options->skip_bad, error);
    if (findings == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) warriors = g_ptr_array_new();
    for (guint i = 0; i < findings->len; i++) {
        g_ptr_array_add(warriors, ((EvoFinding *)findings->pdata[i])->warrior);
    }
    g_autoptr(EvoObjective) field =
        evo_objective_new(&options->rules, warriors, NULL, options->match_rounds);
    const EvoRankEffort later =
        evo_rank_full_effort(&options->rules, MIN(choice->count, findings->len), 0);
    evo_meter_reserve(2 * later.member_turns / (double)evo_longest_round_turns(&options->rules));
    guint copies = 0;
    g_autoptr(GArray) numbers =
        evo_choose_strongest(field, choice->count, options->seed, executor, &copies);
    evo_meter_reserve(0);
    evo_progress_clear();
    if (numbers->len < 2 && choice->holdout_to != NULL) {
        evo_fail(error, EVO_ERROR_INPUT,
                 "near copies aside, the collection has one warrior; leave out --holdout-to");
        return NULL;
    }
    fprintf(stderr, "Chose %u of %u warriors, and passed over %u as copies or near copies.\n",
            numbers->len, findings->len, copies);
    if (numbers->len < choice->count) {
        fprintf(stderr, "warning: --top asks for %u, but no more differ from each other.\n",
                choice->count);
    }
    GPtrArray *chosen = mars_warrior_array_new();
    for (guint i = 0; i < numbers->len; i++) {
        EvoFinding *finding = g_steal_pointer(&findings->pdata[g_array_index(numbers, guint, i)]);
        g_ptr_array_add(choice->findings, finding);
        g_ptr_array_add(chosen, mars_warrior_ref(finding->warrior));
    }
    return chosen;
}

/* Writes the warriors whose mark in `held` is `part`. */
static gboolean write_part(const EvoTopChoice *choice, const EvoScore *scores, const gboolean *held,
                           gboolean part, GError **error)
{
    const char *folder = part ? choice->holdout_to : choice->to;
    const EvoFinding *first = choice->findings->pdata[0];
    g_autoptr(EvoImport) import =
        evo_import_new(folder, &(EvoExtractor){.rules = &first->rules}, error);
    guint count = 0;
    double sum = 0;
    for (guint i = 0; import != NULL && i < choice->findings->len; i++) {
        if (held[i] == part) {
            if (evo_import_store(import, choice->findings->pdata[i], error) == NULL) {
                return FALSE;
            }
            count++;
            sum += scores[i].score;
        }
    }
    if (import != NULL) {
        fprintf(stderr, "Wrote %u to %s, with a mean score of %.2f.\n", count, folder, sum / count);
    }
    return import != NULL;
}

gboolean evo_top_choice_write(const EvoTopChoice *choice, const EvoRanking *ranking, GError **error)
{
    if (choice->to == NULL) {
        return TRUE;
    }
    const EvoScore *scores = ranking->leaderboard->board.scores;
    const gboolean splits = choice->holdout_to != NULL;
    g_autofree gboolean *held =
        splits
            ? evo_choose_holdout((const EvoClass *)ranking->classes->data, scores, ranking->members)
            : g_new0(gboolean, ranking->members);
    fflush(stdout);
    return write_part(choice, scores, held, FALSE, error) &&
           (!splits || write_part(choice, scores, held, TRUE, error));
}
