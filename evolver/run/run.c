#include "evolver/run/run.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "evolver/base/error.h"
#include "evolver/base/paths.h"
#include "evolver/run/inputs.h"
#include "evolver/search/evolution.h"
#include "evolver/storage/settings-file.h"
#include "evolver/synthesis/synthesis.h"

/* Relative where that is shorter to read and to type. "" stands for the current folder. */
static char *home_of_runs(void)
{
    g_autofree char *source = evo_source_dir();
    if (source == NULL || g_access(source, W_OK) != 0) {
        return g_strdup("");
    }
    g_autofree char *results = g_canonicalize_filename("results", source);
    g_mkdir(results, 0777);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(here, G_DIR_SEPARATOR_S, NULL);
    return g_strdup(g_str_has_prefix(results, prefix) ? results + strlen(prefix) : results);
}

/* Making the folder claims its name, so runs that start in the same second stay apart. */
static char *make_new_folder(const EvoProblem *problem, GError **error)
{
    g_autofree char *home = home_of_runs();
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%d-%H%M%S");
    const char *kind = problem->task != NULL ? "task" : problem->rules.name;
    g_autofree char *name = g_strdup_printf("%s-%s", problem->tuning ? "tune" : kind, stamp);
    g_autofree char *first = g_build_filename(home, name, NULL);
    for (guint attempt = 1;; attempt++) {
        g_autofree char *path =
            attempt == 1 ? g_strdup(first) : g_strdup_printf("%s-%u", first, attempt);
        if (g_mkdir(path, 0777) == 0) {
            return g_steal_pointer(&path);
        }
        if (errno != EEXIST) {
            evo_fail(error, EVO_ERROR_FAILED,
                     "cannot make the folder %s: %s; choose another with --out", path,
                     g_strerror(errno));
            return NULL;
        }
    }
}

static gboolean read_back(EvoRun *run, GError **error)
{
    g_clear_pointer(&run->archive, evo_archive_free);
    run->archive = evo_archive_open(run->directory, error);
    return run->archive != NULL;
}

static char *settings_data(const EvoProblem *problem, const EvoSettings *settings)
{
    return evo_settings_to_data(settings, problem->tuning ? EVO_FOR_TUNE : EVO_FOR_EVOLVE);
}

EvoRun *evo_run_create(const EvoProblem *problem, const EvoSettings *settings, const char *command,
                       GError **error)
{
    g_autoptr(EvoRun) run = g_new0(EvoRun, 1);
    run->directory =
        settings->out != NULL ? g_strdup(settings->out) : make_new_folder(problem, error);
    if (run->directory == NULL) {
        return NULL;
    }
    g_autofree char *data = settings_data(problem, settings);
    run->recorder = evo_recorder_create(run->directory, problem, data, command, error);
    return run->recorder != NULL && read_back(run, error) ? g_steal_pointer(&run) : NULL;
}

EvoRun *evo_run_open(const char *directory, GError **error)
{
    g_autoptr(EvoRun) run = g_new0(EvoRun, 1);
    run->directory = g_strdup(directory);
    run->recorder = evo_recorder_open(directory, error);
    if (run->recorder == NULL || !read_back(run, error) ||
        !evo_archive_checkpoint(run->archive, &run->checkpoint, error)) {
        return NULL;
    }
    return g_steal_pointer(&run);
}

void evo_run_free(EvoRun *run)
{
    g_clear_pointer(&run->checkpoint, g_bytes_unref);
    g_clear_pointer(&run->archive, evo_archive_free);
    g_clear_pointer(&run->recorder, evo_recorder_free);
    g_free(run->directory);
    g_free(run);
}

const EvoProblem *evo_run_problem(const EvoRun *run)
{
    return evo_archive_state(run->archive)->problem;
}

const EvoStrategyKind *evo_strategy_for(const EvoProblem *problem)
{
    return problem->task != NULL ? &evo_synthesis : &evo_evolution;
}

EvoSettings *evo_run_settings(const EvoRun *run, GError **error)
{
    EvoSettings *settings =
        evo_settings_from_stored(evo_archive_state(run->archive)->settings, error);
    if (settings != NULL) {
        settings->time = settings->target = settings->stall_time = 0;
        settings->generations = settings->stall_generations = settings->threads = 0;
    }
    return settings;
}

gboolean evo_run_amend(EvoRun *run, const EvoSettings *settings, GPtrArray *warnings,
                       char **description, GError **error)
{
    EvoProblem *problem = evo_archive_state(run->archive)->problem;
    g_autofree char *data = settings_data(problem, settings);
    const EvoLearner learner = {problem, run->directory,
                                evo_archive_state(run->archive)->latest.figures.generation,
                                warnings};
    return evo_inputs_amend(&learner, settings, description, error) &&
           evo_recorder_amend(run->recorder, problem, data, *description, error) &&
           read_back(run, error);
}
