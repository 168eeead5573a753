#include "evolver/run/driver.h"

#include <math.h>

#include "evolver/report/champion-entry.h"
#include "evolver/report/first-champion.h"
#include "evolver/report/gains.h"
#include "evolver/report/page.h"
#include "evolver/run/champion-files.h"
#include "evolver/run/machine.h"

/* Finding the leaders' classes keeps every other thread waiting, so it is done only this often. */
enum { LEADERS_SECONDS = 2 };

typedef struct {
    const EvoInvocation *invocation;
    EvoSearch *search;
    EvoMonitor *monitor;
    EvoProgress progress;
    EvoHistoryPoint start;  /* where this invocation took the run up */
    gint64 searching_since; /* monotonic time, as are the next three */
    gint64 saved_at;
    gint64 reported_at; /* 0 for never */
    gint64 leaders_at;
    uint64_t saved;          /* the generation of the last checkpoint */
    double seconds;          /* the run's age at its last generation */
    GArray *reigns;          /* as evo_reigns_on_hill gives them */
    GArray *crownings;       /* double: the run's age when each of those began */
    gboolean is_unwanted;    /* the steering does not admit the champion */
    gboolean awaits_rescore; /* the champion's score may be for an earlier hill */
} Driver;

static void update_progress(Driver *driver, const EvoChampion *champion)
{
    EvoProgress *progress = &driver->progress;
    const EvoFigures *start = &driver->start.figures;
    const uint64_t goal = driver->invocation->settings->generations;
    progress->figures = *evo_search_figures(driver->search);
    progress->rivals = evo_search_rivals(driver->search);
    if (champion != NULL) {
        progress->crowned = champion->crowned;
        progress->champion = champion->score;
        progress->holdout = champion->holdout;
    }
    const double spent = driver->seconds - driver->start.seconds;
    progress->rate = spent > 0 ? (double)(progress->figures.rounds - start->rounds) / spent : 0;
    progress->share = goal > start->generation
                          ? (double)(progress->figures.generation - start->generation) /
                                (double)(goal - start->generation)
                          : NAN;
}

static double reign_seconds(const Driver *driver, guint reign)
{
    return driver->seconds - g_array_index(driver->crownings, double, reign);
}

/* A task's score does not show its cost, so there any new champion is a gain. */
static void update_gain(Driver *driver)
{
    const gboolean is_task = evo_run_problem(driver->invocation->run)->task != NULL;
    driver->progress.since_gain =
        reign_seconds(driver, is_task ? driver->reigns->len - 1 : evo_last_gain(driver->reigns));
}

static void check_steering(Driver *driver)
{
    g_autofree char *objection = evo_search_objection(driver->search);
    if (objection != NULL && !driver->is_unwanted) {
        evo_monitor_tell(driver->monitor, "note: %s", objection);
    }
    driver->is_unwanted = objection != NULL;
}

static void note_reign(Driver *driver, const EvoChampion *champion)
{
    const EvoReign reign = {champion->crowned, champion->score, champion->holdout};
    if (driver->reigns->len == 0 || champion->crowned == driver->progress.figures.generation) {
        if (driver->is_unwanted) {
            g_array_set_size(driver->reigns, 0);
            g_array_set_size(driver->crownings, 0);
        }
        g_array_append_val(driver->reigns, reign);
        g_array_append_val(driver->crownings, driver->seconds);
        check_steering(driver);
    }
    g_array_index(driver->reigns, EvoReign, driver->reigns->len - 1) = reign;
    update_gain(driver);
}

static EvoEnding reason_to_end(const Driver *driver)
{
    const EvoSettings *settings = driver->invocation->settings;
    const EvoProgress *progress = &driver->progress;
    const uint64_t generation = progress->figures.generation;
    if (atomic_load(&driver->invocation->signals->interrupted)) {
        return EVO_ENDED_BY_SIGNAL;
    }
    if (settings->generations > 0 && generation >= settings->generations) {
        return EVO_ENDED_BY_GENERATIONS;
    }
    if (atomic_load(&driver->invocation->signals->halt)) {
        return EVO_ENDED_BY_TIME;
    }
    if (generation == 0 || driver->awaits_rescore) {
        return EVO_GOING_ON;
    }
    if (settings->target > 0 && !driver->is_unwanted &&
        progress->champion.score >= settings->target) {
        return EVO_ENDED_BY_TARGET;
    }
    const gboolean stalled =
        (settings->stall_generations > 0 &&
         generation - progress->crowned >= settings->stall_generations) ||
        (settings->stall_time > 0 &&
         reign_seconds(driver, driver->reigns->len - 1) >= settings->stall_time);
    return stalled ? EVO_ENDED_BY_STALL : EVO_GOING_ON;
}

static gboolean challenge(const Driver *driver, EvoArchive *archive, uint64_t crowned,
                          GError **error)
{
    const EvoInvocation *invocation = driver->invocation;
    g_autoptr(EvoArchivedChampion) found = evo_archive_champion(archive, crowned, error);
    if (found == NULL) {
        return FALSE;
    }
    const EvoEntry entry = evo_entry_to_send(evo_run_problem(invocation->run), found);
    g_autoptr(EvoVerdict) verdict = evo_hill_submit(
        invocation->hill, &entry, evo_machine_threads(invocation->settings->threads, 1),
        &invocation->signals->interrupted, error);
    if (verdict == NULL) {
        return FALSE;
    }
    g_autofree char *summary = evo_verdict_summary(verdict);
    evo_monitor_tell(driver->monitor, "On the hill %s: %s", invocation->settings->challenge,
                     summary);
    return TRUE;
}

/* Submits those crowned after generation `since`, and the reigning one if `reigning` is set. The
 * hill lies outside the run, so its troubles are news and do not end the run. */
static void challenge_with_champions(const Driver *driver, EvoArchive *archive, uint64_t since,
                                     gboolean reigning)
{
    const atomic_bool *interrupted = &driver->invocation->signals->interrupted;
    if (driver->invocation->hill == NULL) {
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) reigns = evo_archive_reigns(archive, &error);
    for (guint i = 0; error == NULL && i < reigns->len && !atomic_load(interrupted); i++) {
        const uint64_t crowned = g_array_index(reigns, EvoReign, i).crowned;
        if (crowned > since || (reigning && i + 1 == reigns->len)) {
            challenge(driver, archive, crowned, &error);
        }
    }
    if (error != NULL && !atomic_load(interrupted)) {
        evo_monitor_tell(driver->monitor, "warning: a challenge failed: %s", error->message);
    }
}

static gboolean save(Driver *driver, gboolean insist, GError **error)
{
    const EvoRun *run = driver->invocation->run;
    if (driver->saved == driver->progress.figures.generation) {
        return TRUE;
    }
    g_autoptr(GBytes) state = evo_search_checkpoint(driver->search);
    EvoSnapshot snapshot = {.state = state,
                            .elites = evo_search_elites(driver->search),
                            .designs = evo_search_designs(driver->search),
                            .seed_result = evo_search_seed_result(driver->search)};
    snapshot.operators = evo_search_operators(driver->search, &snapshot.operator_count);
    const EvoSaveResult result = evo_recorder_save(run->recorder, &snapshot, insist, error);
    driver->saved_at = g_get_monotonic_time();
    if (result == EVO_SAVE_POSTPONED) {
        evo_monitor_tell(driver->monitor,
                         "warning: another program is reading the run's database, so "
                         "this checkpoint is put off");
        return TRUE;
    }
    if (result == EVO_SAVE_FAILED) {
        return FALSE;
    }
    const uint64_t since = driver->saved;
    driver->saved = driver->progress.figures.generation;
    g_autoptr(EvoArchive) archive = evo_archive_open(run->directory, error);
    if (archive == NULL || !evo_champion_files_update(run->directory, archive, FALSE, error)) {
        return FALSE;
    }
    challenge_with_champions(driver, archive, since, FALSE);
    return TRUE;
}

/* The run does not depend on its report, so a failure is only news. */
static void write_report(Driver *driver)
{
    const char *directory = driver->invocation->run->directory;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = evo_page_default_path(directory, &error);
    g_autofree char *page =
        path != NULL ? evo_page_text(&(EvoPageRequest){.run = directory}, &error) : NULL;
    if (page == NULL || !g_file_set_contents(path, page, -1, &error)) {
        evo_monitor_tell(driver->monitor, "warning: the report is not up to date: %s",
                         error->message);
    }
    driver->reported_at = g_get_monotonic_time();
}

static gboolean save_and_report(Driver *driver, gboolean is_last, GError **error)
{
    const double every = driver->invocation->settings->report_every;
    if (!save(driver, is_last, error)) {
        return FALSE;
    }
    if (every > 0 && driver->saved > 0 &&
        (is_last || driver->reported_at == 0 || evo_seconds_since(driver->reported_at) >= every)) {
        write_report(driver);
    }
    return TRUE;
}

static void update_leaders(Driver *driver)
{
    if (driver->progress.leaders.leaders[0].class == NULL ||
        evo_seconds_since(driver->leaders_at) >= LEADERS_SECONDS) {
        driver->progress.leaders = evo_leaders_of(&evo_run_problem(driver->invocation->run)->rules,
                                                  evo_search_elites(driver->search));
        driver->leaders_at = g_get_monotonic_time();
    }
}

static gboolean run_generation(Driver *driver, GError **error)
{
    const EvoInvocation *invocation = driver->invocation;
    const gint64 began = g_get_monotonic_time();
    if (!evo_search_step(driver->search, invocation->executor, &invocation->signals->halt)) {
        return TRUE;
    }
    driver->seconds = driver->start.seconds + evo_seconds_since(driver->searching_since);
    driver->awaits_rescore = FALSE;
    update_progress(driver, evo_search_champion(driver->search));
    note_reign(driver, evo_search_champion(driver->search));
    update_leaders(driver);
    evo_recorder_note(invocation->run->recorder, &driver->progress.figures,
                      evo_search_champion(driver->search), evo_search_islands(driver->search),
                      driver->seconds);
    evo_monitor_update(driver->monitor, &driver->progress);
    /* Save now if waiting for another generation like this one would make it late. The first is
     * saved at once, so that `status` and `export` have something to show. */
    const double next_chance = evo_seconds_since(driver->saved_at) + evo_seconds_since(began);
    const gboolean due = next_chance >= invocation->settings->checkpoint_every ||
                         driver->progress.figures.generation == 1;
    return !due || save_and_report(driver, FALSE, error);
}

static gboolean restore_progress(Driver *driver, GError **error)
{
    const EvoRun *run = driver->invocation->run;
    const EvoRunState *state = evo_archive_state(run->archive);
    driver->start = state->latest;
    driver->saved = state->latest.figures.generation;
    driver->seconds = state->latest.seconds;
    const GArray *amendments = state->amendments;
    driver->awaits_rescore =
        amendments->len > 0 &&
        g_array_index(amendments, EvoAmendment, amendments->len - 1).generation == driver->saved;
    if (driver->saved == 0) {
        update_progress(driver, NULL);
        return TRUE;
    }
    /* Not the search's champion, which has no score just after a change of hill. */
    g_autoptr(EvoArchivedChampion) found = evo_archive_champion(run->archive, 0, error);
    if (found == NULL) {
        return FALSE;
    }
    update_progress(driver, &found->champion);
    g_autoptr(GArray) reigns = evo_reigns_on_hill(run->archive, found, error);
    if (reigns == NULL) {
        return FALSE;
    }
    /* On a new hill the reigns begin anew, with the next generation. */
    if (evo_is_same_hill(found->hill, found->weights, state->problem->hill,
                         state->problem->weights)) {
        g_array_append_vals(driver->reigns, reigns->data, reigns->len);
        for (guint i = 0; i < reigns->len; i++) {
            const double seconds =
                driver->seconds - evo_seconds_since_generation(
                                      run->archive, g_array_index(reigns, EvoReign, i).crowned);
            g_array_append_val(driver->crownings, seconds);
        }
        update_gain(driver);
    }
    return evo_champion_files_update(run->directory, run->archive, TRUE, error);
}

gboolean evo_drive(const EvoInvocation *invocation, EvoEnding *ending, EvoProgress *progress,
                   GError **error)
{
    EvoRun *run = invocation->run;
    g_autoptr(EvoSearch) search = evo_search_new(
        evo_run_problem(run), evo_strategy_for(evo_run_problem(run)), run->checkpoint, error);
    g_clear_pointer(&run->checkpoint, g_bytes_unref);
    g_autoptr(GArray) reigns = g_array_new(FALSE, FALSE, sizeof(EvoReign));
    g_autoptr(GArray) crownings = g_array_new(FALSE, FALSE, sizeof(double));
    Driver driver = {
        .invocation = invocation, .search = search, .reigns = reigns, .crownings = crownings};
    if (search == NULL || !restore_progress(&driver, error)) {
        return FALSE;
    }
    g_autoptr(EvoMonitor) monitor =
        evo_monitor_new(&invocation->observer, &driver.progress, invocation->began,
                        invocation->seconds, &invocation->signals->halt, error);
    if (monitor == NULL) {
        return FALSE;
    }
    driver.monitor = monitor;
    if (evo_search_has_changed_course(search)) {
        evo_monitor_tell(
            monitor, "note: an earlier release saved this run. Its champions, ancestry, history "
                     "and population are kept, but the search has changed, so from here the run "
                     "takes another course than it would have there.");
    }
    check_steering(&driver);
    /* The last invocation may have been stopped before its champion reached the hill. */
    challenge_with_champions(&driver, run->archive, driver.saved, TRUE);
    driver.searching_since = driver.saved_at = g_get_monotonic_time();
    while ((*ending = reason_to_end(&driver)) == EVO_GOING_ON) {
        if (!run_generation(&driver, error)) {
            return FALSE;
        }
    }
    *progress = driver.progress;
    return save_and_report(&driver, TRUE, error);
}
