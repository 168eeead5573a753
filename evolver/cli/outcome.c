#include "evolver/cli/invocation.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "evolver/base/format.h"
#include "evolver/base/shell.h"
#include "evolver/report/champion-entry.h"
#include "evolver/report/class-summary.h"
#include "evolver/report/first-champion.h"
#include "evolver/report/seed-summary.h"
#include "evolver/run/champion-files.h"
#include "evolver/run/machine.h"
#include "evolver/search/steering.h"

/* A signal must stop a tuning as promptly as any other run. */
#define HURRIED_TRIAL_SECONDS 0.5

/* A trial with less than this share of the search's time is hurried too, as after a short resume.
 */
#define HURRIED_TRIAL_SHARE 0.01

static void show_ending(const EvoInvocation *invocation, EvoEnding ending,
                        const EvoProgress *progress)
{
    static const char *const reasons[] = {
        [EVO_ENDED_BY_SIGNAL] = "Interrupted",
        [EVO_ENDED_BY_TIME] = "Time is up",
        [EVO_ENDED_BY_GENERATIONS] = "All generations are done",
        [EVO_ENDED_BY_TARGET] = "The target is reached",
        [EVO_ENDED_BY_STALL] = "No new champion for too long",
    };
    fprintf(stderr, "%s: saved generation %" PRIu64 " after %s, at %.0f rounds/s.\n",
            reasons[ending], progress->figures.generation,
            evo_format_duration(evo_seconds_since(invocation->began)).text, progress->rate);
    if (ending == EVO_ENDED_BY_TIME && progress->rate == 0) {
        fputs("No generation could end in that time; allow more.\n", stderr);
    }
    const EvoTraffic traffic = invocation->executor->traffic;
    if (traffic.ranks > 1) {
        fprintf(stderr,
                "Other ranks played %" PRIu64 " rounds in %" PRIu64 " jobs (%" PRIu64
                " bytes out, %" PRIu64 " back).\n",
                traffic.rounds, traffic.jobs, traffic.sent, traffic.received);
    }
}

static void show_score(const char *title, const EvoScore *score, guint opponents,
                       gboolean is_weighted)
{
    fprintf(stderr, "%-10s%s against %u warrior%s%s\n", title, evo_format_score(score).text,
            opponents, opponents == 1 ? "" : "s", is_weighted ? ", weighted" : "");
}

static void show_measure(const char *title, const EvoMeasure *measure)
{
    g_autofree char *text = evo_measure_describe(measure);
    fprintf(stderr, "%-10s%s\n", title, text);
}

static void show_on_task(const char *title, const EvoTask *task, const EvoChampion *champion)
{
    const EvoMeasure measure =
        evo_measure_afresh(task, evo_ancestry_heir(champion->ancestry)->warrior);
    show_measure(title, &measure);
}

static void show_beginning(const EvoInvocation *invocation, const EvoChampion *first,
                           const EvoArchivedChampion *reigning)
{
    const EvoProblem *problem = evo_run_problem(invocation->run);
    const EvoTask *task = problem->task;
    const EvoChampion *champion = &reigning->champion;
    if (mars_warrior_same_code(evo_ancestry_heir(first->ancestry)->warrior,
                               evo_ancestry_heir(champion->ancestry)->warrior)) {
        fputs("Began at: the same warrior; the run has added nothing yet\n", stderr);
        return;
    }
    if (task != NULL) {
        show_on_task("Began at:", task, first);
        return;
    }
    const EvoScore start = evo_starting_score(
        problem, first, reigning, evo_machine_threads(invocation->settings->threads, 1));
    const EvoScore gain = evo_score_difference(&champion->score, &start);
    fprintf(stderr, "Began at: %s, the champion of generation %" PRIu64 "%s\n",
            evo_format_score(&start).text, first->crowned,
            fabs(gain.score) < gain.margin ? "; the difference is within the margins" : "");
}

static void show_meaning(const EvoInvocation *invocation, const EvoChampion *champion, guint rivals)
{
    if (rivals > 0) {
        fprintf(
            stderr,
            "The champion was chosen on a league: those opponents and %u rival%s that the run "
            "has bred.\nThe score leaves the rivals out, so a better champion may score less.\n",
            rivals, rivals == 1 ? "" : "s");
    }
    if (invocation->settings->hill == NULL) {
        fputs("The score is against the built-in opponents, which the champion was bred to beat.\n"
              "They are few and weaker than a public hill's, so expect far less there. To breed "
              "for one,\ngive its warriors with --hill.\n",
              stderr);
    } else if (champion->holdout.rounds == 0) {
        fputs(
            "The score is against the opponents that the champion was bred to beat, so expect less "
            "against\nothers. --holdout measures that.\n",
            stderr);
    }
}

static void show_champion(const EvoInvocation *invocation, const EvoArchivedChampion *found,
                          const EvoChampion *first)
{
    const EvoChampion *champion = &found->champion;
    const EvoEntry entry = evo_entry_to_send(evo_run_problem(invocation->run), found);
    g_autofree char *text = evo_entry_text(&entry);
    g_autofree char *name = evo_entry_name(&entry);
    g_autofree char *path = evo_champion_path(invocation->run->directory, champion->crowned);
    fputc('\n', stderr);
    fputs(text, stdout);
    fflush(stdout);
    fprintf(stderr, "\nChampion: %s, since generation %" PRIu64 "\n", name, champion->crowned);
    if (entry.task != NULL) {
        show_on_task("Result:", entry.task, champion);
    } else {
        show_score("Score:", &entry.score, entry.opponents, entry.is_weighted);
    }
    show_beginning(invocation, first, found);
    if (entry.holdout.rounds > 0) {
        show_score("Holdout:", &entry.holdout, entry.holdout_opponents, FALSE);
    }
    fprintf(stderr, "Saved as: %s\n", path);
}

static void show_seeds(const EvoRunState *state, const EvoChampion *champion)
{
    g_autoptr(EvoSeedSummary) summary = evo_seed_summary_new(state, champion);
    if (summary != NULL) {
        fprintf(stderr, "Best seed:       %s\nBest descendant: %s\n%s\n", summary->seed_line,
                summary->descendant_line, summary->conclusion);
    } else if (state->problem->seeds->len > 0) {
        fputs("The seeds are still being screened, so nothing has been bred from them yet.\n",
              stderr);
    }
}

static void show_objection(const EvoProblem *problem, const EvoChampion *champion)
{
    g_autofree char *objection =
        evo_objection_to(problem, evo_ancestry_heir(champion->ancestry)->warrior);
    if (objection != NULL) {
        fprintf(stderr, "warning: %s\n", objection);
    }
}

static void show_comparison(const char *title, const EvoComparison *comparison,
                            gboolean is_weighted)
{
    if (comparison->before.rounds == 0) {
        return;
    }
    fprintf(stderr, "%-9sbefore %s, after %s, gain %+.2f +/- %.2f (%" PRIu64 " rounds each%s)\n",
            title, evo_format_score(&comparison->before).text,
            evo_format_score(&comparison->after).text, comparison->gain, comparison->margin,
            comparison->before.rounds, is_weighted ? ", weighted" : "");
}

static gboolean show_tuning(const EvoInvocation *invocation, const EvoArchivedChampion *champion,
                            double seconds, gboolean is_hurried, GError **error)
{
    static const char *const verdicts[] = {
        [EVO_GAIN_NONE] = "Nothing better was found",
        [EVO_GAIN_NOT_SHOWN] = "The gain is not shown to be real",
        [EVO_GAIN_UNCHECKED] = "This check was too short to overrule the search",
        [EVO_GAIN_LIKELY] = "A gain is likely, though within the margin",
        [EVO_GAIN_REAL] = "The gain is real",
    };
    const EvoProblem *problem = evo_run_problem(invocation->run);
    if (problem->task == NULL) {
        fprintf(stderr, "Checking on fresh rounds (%d%% intervals).\n", EVO_CONFIDENCE_PERCENT);
    }
    g_autoptr(EvoTrial) trial =
        evo_trial_hold(problem, champion, evo_machine_threads(invocation->settings->threads, 1),
                       seconds, is_hurried, error);
    if (trial == NULL) {
        return FALSE;
    }
    if (trial->before.cases > 0) {
        show_measure("Before:", &trial->before);
        show_measure("After:", &trial->after);
    }
    show_comparison("Hill:", &trial->hill, problem->weights->len > 0);
    show_comparison("Holdout:", &trial->holdout, FALSE);
    if (trial->verdict >= EVO_GAIN_UNCHECKED) {
        fprintf(stderr, "%s, so this is the tuned source. Changed lines:\n%s",
                verdicts[trial->verdict], trial->diff);
    } else {
        fprintf(stderr, "%s, so the original is kept.\n", verdicts[trial->verdict]);
    }
    return evo_tuned_source_write(invocation, trial, error);
}

static gboolean show_result(const EvoInvocation *invocation, const EvoProgress *progress,
                            double trial_seconds, GError **error)
{
    g_autoptr(EvoArchivedChampion) found = NULL;
    g_autoptr(EvoArchive) archive = NULL;
    if (progress->figures.generation > 0) {
        archive = evo_archive_open(invocation->run->directory, error);
        found = archive != NULL ? evo_archive_champion(archive, 0, error) : NULL;
        if (found == NULL) {
            return FALSE;
        }
    }
    if (evo_run_problem(invocation->run)->tuning) {
        const double searched = archive != NULL ? evo_archive_state(archive)->latest.seconds : 0;
        const gboolean is_hurried =
            atomic_load(&invocation->signals->interrupted) ||
            (trial_seconds > 0 && trial_seconds < HURRIED_TRIAL_SHARE * searched);
        return show_tuning(invocation, found, trial_seconds, is_hurried, error);
    }
    if (found != NULL) {
        g_autoptr(EvoArchivedChampion) first = evo_first_champion_on_hill(archive, found, error);
        if (first == NULL) {
            return FALSE;
        }
        show_champion(invocation, found, &first->champion);
        if (evo_run_problem(invocation->run)->task == NULL) {
            show_seeds(evo_archive_state(archive), &found->champion);
            show_meaning(invocation, &found->champion, progress->rivals);
            show_objection(evo_run_problem(invocation->run), &found->champion);
        }
    }
    return TRUE;
}

gboolean evo_outcome_show(const EvoInvocation *invocation, EvoEnding ending,
                          const EvoProgress *progress, double trial_seconds, GError **error)
{
    show_ending(invocation, ending, progress);
    if (ending == EVO_ENDED_BY_SIGNAL) {
        trial_seconds = HURRIED_TRIAL_SECONDS;
    } else if (trial_seconds > 0) {
        const double left =
            invocation->seconds + trial_seconds - evo_seconds_since(invocation->began);
        trial_seconds = fmin(trial_seconds, fmax(left, trial_seconds / 4));
    }
    if (ending != EVO_ENDED_BY_SIGNAL) {
        evo_signals_release();
    }
    if (!show_result(invocation, progress, trial_seconds, error)) {
        return FALSE;
    }
    g_autofree char *word = evo_shell_word(invocation->run->directory);
    fprintf(stderr, "To go on: redbreed resume %s\n", word);
    return TRUE;
}
