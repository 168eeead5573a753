#include "evolver/report/page.h"

#include <inttypes.h>

#include "evolver/base/error.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/ranking/rank.h"
#include "evolver/report/champion-entry.h"
#include "evolver/report/class-summary.h"
#include "evolver/report/first-champion.h"
#include "evolver/report/section-battles.h"
#include "evolver/report/section-champion.h"
#include "evolver/report/section-opponents.h"
#include "evolver/report/section-scores.h"
#include "evolver/report/section-search.h"
#include "evolver/report/section-task.h"
#include "evolver/report/seed-summary.h"
#include "evolver/search/steering.h"
#include "evolver/task/measure.h"
#include "evolver/viewer/assets.h"
#include "evolver/viewer/frame.h"
#include "mars/assembler.h"

#define BRAND "<p class=\"brand\">redbreed report</p>"

enum { PLOTTED_GENERATIONS = 600, MOST_AMENDMENTS = 20 };

/* Takes over `value` and `detail`. */
static void append_tile(const EvoPage *page, const char *title, char *value, char *detail)
{
    evo_markup(page->out, "<div><dt>%s</dt><dd><b>%s</b>%s</dd></div>\n", title, value, detail);
    g_free(value);
    g_free(detail);
}

static void append_score_tile(const EvoPage *page, const char *title, const EvoScore *score,
                              guint opponents)
{
    g_autofree char *margin =
        score->margin == 0 ? g_strdup("exact") : g_strdup_printf("± %.1f", score->margin);
    append_tile(
        page, title, g_strdup_printf("%.*f", score->margin == 0 ? 2 : 1, score->score),
        g_strdup_printf("%s, against %u warrior%s", margin, opponents, opponents == 1 ? "" : "s"));
}

static void append_gain_tile(const EvoPage *page)
{
    const EvoChampion *first = &page->first->champion;
    const EvoChampion *last = &page->reigning->champion;
    if (mars_warrior_same_code(evo_ancestry_heir(first->ancestry)->warrior,
                               evo_ancestry_heir(last->ancestry)->warrior)) {
        append_tile(page, "Added by the run", g_strdup("nothing"),
                    g_strdup("its first champion still reigns"));
        return;
    }
    const EvoScore start = evo_starting_score(page->state->problem, first, page->reigning, 0);
    const EvoScore gain = evo_score_difference(&last->score, &start);
    g_autofree char *margin =
        gain.margin == 0 ? g_strdup("") : g_strdup_printf("± %.1f, ", gain.margin);
    append_tile(
        page, "Added by the run", g_strdup_printf("%+.1f", gain.score),
        g_strdup_printf("%sfrom %.1f in generation %" PRIu64, margin, start.score, first->crowned));
}

static void append_rank_tile(const EvoPage *page)
{
    const EvoChampion *champion = &page->reigning->champion;
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(page->rules, 0);
    const EvoRankEffort effort = evo_rank_quick_effort(page->rules, page->reigning->hill->len, 0);
    const EvoRank rank = evo_rank_newcomer(page->rules, page->reigning->hill,
                                           evo_ancestry_heir(champion->ancestry)->warrior, &effort,
                                           executor, page->request->cache);
    if (rank.place.likely == 0) {
        return;
    }
    if (rank.place.best < rank.place.worst) {
        append_tile(page, "Rank on its hill",
                    g_strdup_printf("%u–%u", rank.place.best, rank.place.worst),
                    g_strdup_printf("of %u; about %u", rank.field, rank.place.likely));
        return;
    }
    append_tile(page, "Rank on its hill",
                g_strdup_printf("%u of %u", rank.place.likely, rank.field),
                g_strdup(rank.exact ? "in a full round robin" : "estimated"));
}

/* The last tiles of the header. */
static void append_work_tiles(const EvoPage *page)
{
    const EvoHistoryPoint *latest = &page->state->latest;
    g_autofree char *children = evo_short_count((double)latest->figures.children);
    g_autofree char *rounds = evo_short_count((double)latest->figures.rounds);
    append_tile(page, "Generations", evo_short_count((double)latest->figures.generation),
                g_strdup_printf("%s children bred", children));
    append_tile(page, "Search time", evo_page_duration(latest->seconds),
                g_strdup_printf("%s rounds played", rounds));
    g_string_append(page->out, "</dl>\n");
}

static void append_measure_tile(const EvoPage *page, const char *title, const EvoChampion *champion)
{
    const EvoMeasure measure = evo_measure_afresh(page->state->problem->task,
                                                  evo_ancestry_heir(champion->ancestry)->warrior);
    append_tile(page, title,
                measure.solved == measure.cases ? g_strdup_printf("cost %.1f", measure.cost)
                                                : g_strdup("unsolved"),
                evo_measure_describe(&measure));
}

static void append_task_header(const EvoPage *page, const char *name)
{
    g_autofree char *rules = mars_rules_describe(page->rules);
    evo_markup(
        page->out,
        "<header>" BRAND "<h1>%s</h1>"
        "<p class=\"note\">Task: %.200s. Champion since generation %" PRIu64 " under %s. A score "
        "is the percentage of the cases that are solved.</p></header>\n<dl class=\"tiles\">\n",
        name, page->state->problem->task->name, page->reigning->champion.crowned, rules);
    append_measure_tile(page, "Champion", &page->reigning->champion);
    append_measure_tile(page, "Began at", &page->first->champion);
    append_work_tiles(page);
}

static void append_header(const EvoPage *page, const char *name)
{
    const EvoChampion *champion = &page->reigning->champion;
    g_autofree char *rules = mars_rules_describe(page->rules);
    const EvoClass class =
        evo_class_of(page->rules, evo_ancestry_heir(champion->ancestry)->warrior);
    evo_markup(page->out,
               "<header>" BRAND "<h1>%s</h1>"
               "<p class=\"note\">Champion since generation %" PRIu64
               " under %s. Class: %s%s%s.</p></header>\n"
               "<dl class=\"tiles\">\n",
               name, champion->crowned, rules, evo_class_name(&class),
               class.has_quickscan ? ", with a quickscan" : "",
               class.has_pspace ? ", with P-space" : "");
    append_score_tile(page, page->reigning->weights->len > 0 ? "Weighted score" : "Score",
                      &champion->score, champion->tallies->len);
    if (champion->holdout.rounds > 0) {
        append_score_tile(page, "Holdout", &champion->holdout, champion->holdout_tallies->len);
    }
    append_gain_tile(page);
    if (page->request->has_rank) {
        append_rank_tile(page);
    }
    append_work_tiles(page);
}

static void append_seeds(const EvoPage *page)
{
    g_autoptr(EvoSeedSummary) summary =
        evo_seed_summary_new(page->state, &page->reigning->champion);
    if (summary == NULL) {
        return;
    }
    const EvoChampion *descendant = &summary->result->descendant;
    g_string_append(page->out, "<dl class=\"tiles\">\n");
    append_score_tile(page, summary->is_weighted ? "Best seed, weighted" : "Best seed",
                      &summary->result->seed_score, descendant->tallies->len);
    if (summary->descendant != NULL) {
        append_score_tile(page,
                          summary->is_weighted ? "Best descendant, weighted" : "Best descendant",
                          &descendant->score, descendant->tallies->len);
    } else {
        append_tile(page, "Best descendant", g_strdup("none"),
                    g_strdup("has beaten the seeds yet"));
    }
    evo_markup(page->out, "</dl>\n<p class=\"note\">The best seed is %.200s. %s</p>\n",
               summary->seed, summary->conclusion);
}

static void append_recent_gain_tile(const EvoPage *page, const char *title, const EvoGain *gain)
{
    g_autofree char *margin =
        gain->gain.margin == 0 ? g_strdup("") : g_strdup_printf("± %.1f, ", gain->gain.margin);
    append_tile(page, title, g_strdup_printf("%+.1f", gain->gain.score),
                g_strdup_printf("%ssince generation %" PRIu64, margin, gain->since));
}

static void append_gains(const EvoPage *page)
{
    const EvoGains *gains = page->gains;
    g_autofree char *objection = evo_objection_to(
        page->state->problem, evo_ancestry_heir(page->reigning->champion.ancestry)->warrior);
    g_string_append(page->out, "<dl class=\"tiles\">\n");
    append_recent_gain_tile(page, "Last half of the work", &gains->half);
    append_recent_gain_tile(page, "Last tenth", &gains->tenth);
    append_tile(page, "Since the last gain", evo_page_duration(gains->seconds_since_gain),
                g_strdup_printf("in generation %" PRIu64, gains->last_gain));
    evo_markup(page->out, "</dl>\n<p class=\"note\">%s %s</p>\n", gains->outlook,
               objection != NULL ? objection : "");
}

static void append_footer(const EvoPage *page)
{
    const GArray *amendments = page->state->amendments;
    g_autofree char *command = evo_page_command(page->state->command);
    evo_markup(page->out, "<footer><p><code>%.4000s</code></p>\n", command);
    for (guint i = amendments->len - MIN(amendments->len, MOST_AMENDMENTS); i < amendments->len;
         i++) {
        const EvoAmendment *amendment = &g_array_index(amendments, EvoAmendment, i);
        evo_markup(page->out, "<p>After generation %" PRIu64 ": ", amendment->generation);
        evo_page_words(page, amendment->description);
        g_string_append(page->out, ".</p>\n");
    }
    g_autoptr(GDateTime) saved = g_date_time_new_from_unix_utc(page->state->saved);
    g_autofree char *when = saved != NULL ? g_date_time_format(saved, "%F %R UTC") : g_strdup("?");
    evo_markup(page->out,
               "<p>Random seed %" PRIu64 ". Checkpoint of %s. Intervals are at %d%%. Written by "
               "%s.</p></footer>\n",
               page->state->problem->seed, when, EVO_CONFIDENCE_PERCENT, PACKAGE_STRING);
}

static void append_champion(const EvoPage *page)
{
    g_string_append(page->out, "<div class=\"cards champion\">\n");
    evo_section_source(page);
    evo_section_ancestry(page);
    g_string_append(page->out, "</div>");
}

static void append_page(const EvoPage *page)
{
    const EvoEntry entry = evo_entry_of_champion(page->state->problem, &page->reigning->champion);
    g_autofree char *name = evo_entry_name(&entry);
    g_string_append(page->out,
                    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<meta http-equiv=\"Content-Security-Policy\" "
                    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
    evo_markup(page->out, "<title>%s: a %s run</title>\n", name, page->rules->name);
    g_string_append_printf(page->out, "<style>\n%s</style></head>\n<body><main>\n", EVO_PAGE_STYLE);
    if (page->state->problem->task != NULL) {
        append_task_header(page, name);
        evo_section_task(page);
        evo_section_scores(page);
        append_champion(page);
    } else {
        append_header(page, name);
        append_seeds(page);
        append_gains(page);
        evo_section_scores(page);
        evo_section_designs(page);
        evo_section_battles(page);
        evo_section_opponents(page);
        append_champion(page);
        g_string_append(page->out, "<div class=\"cards\">\n");
        evo_section_elites(page);
        evo_section_operators(page);
        g_string_append(page->out, "</div>\n");
    }
    append_footer(page);
    g_string_append(page->out, "</main></body></html>\n");
}

static const char *compare_runs(EvoArchive *run, EvoArchive *rival)
{
    const EvoProblem *one = evo_archive_state(run)->problem;
    const EvoProblem *other = evo_archive_state(rival)->problem;
    if (!mars_rules_equal(&one->rules, &other->rules) ||
        !evo_is_same_hill(one->hill, NULL, other->hill, NULL)) {
        return "These two runs have different rules or hills, so their scores do not say which "
               "champion is stronger.";
    }
    if (!evo_is_same_hill(one->hill, one->weights, other->hill, other->weights)) {
        return "These two runs give their opponents different weights, so their scores do not say "
               "which champion is stronger.";
    }
    if (!evo_has_kept_opponents(run) || !evo_has_kept_opponents(rival)) {
        return "The opponents of one of these runs changed on the way, so the two lines cannot be "
               "compared throughout.";
    }
    return evo_is_same_hill(one->holdout, NULL, other->holdout, NULL)
               ? "Two runs on the same hill. A generation is about the same work in both, unless "
                 "their "
                 "settings differ."
               : "The champions' scores can be compared, but the two runs have different holdouts.";
}

char *evo_page_text(const EvoPageRequest *request, GError **error)
{
    g_autoptr(EvoArchive) archive = evo_archive_open(request->run, error);
    g_autoptr(EvoArchivedChampion) reigning =
        archive != NULL ? evo_archive_champion(archive, 0, error) : NULL;
    g_autoptr(EvoArchivedChampion) first =
        reigning != NULL ? evo_first_champion_on_hill(archive, reigning, error) : NULL;
    g_autoptr(GArray) history =
        first != NULL ? evo_archive_history(archive, PLOTTED_GENERATIONS, error) : NULL;
    g_autoptr(EvoGains) gains = history != NULL ? evo_gains_new(archive, reigning, error) : NULL;
    if (gains == NULL) {
        return NULL;
    }
    g_autoptr(GArray) designs = evo_leading_designs(archive);
    const EvoRunState *state = evo_archive_state(archive);
    EvoPage page = {.rules = &state->problem->rules,
                    .state = state,
                    .reigning = reigning,
                    .first = first,
                    .history = history,
                    .gains = gains,
                    .designs = designs,
                    .request = request};
    g_autoptr(EvoArchive) rival = NULL;
    g_autoptr(GArray) rival_history = NULL;
    if (request->rival != NULL) {
        rival = evo_archive_open(request->rival, error);
        /* Asking for its champion explains a run that has no generation yet. */
        g_autoptr(EvoArchivedChampion) found =
            rival != NULL ? evo_archive_champion(rival, 0, error) : NULL;
        rival_history =
            found != NULL ? evo_archive_history(rival, PLOTTED_GENERATIONS, error) : NULL;
        if (rival_history == NULL) {
            return NULL;
        }
        page.rival_history = rival_history;
        page.rival_note = compare_runs(archive, rival);
    }
    page.out = g_string_new(NULL);
    append_page(&page);
    return g_string_free(page.out, FALSE);
}

char *evo_page_default_path(const char *run, GError **error)
{
    g_autofree char *path = g_build_filename(run, "report.html", NULL);
    g_autofree char *old = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &old, NULL, NULL) &&
        *old != '\0' && strstr(old, BRAND) == NULL) {
        evo_fail(error, EVO_ERROR_USAGE,
                 "%s is not a report; move it away, or use 'redbreed report -o FILE'", path);
        return NULL;
    }
    return g_steal_pointer(&path);
}
