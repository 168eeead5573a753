#include "evolver/report/page.h"

#include <inttypes.h>

#include "evolver/base/error.h"
#include "evolver/exec/thread-executor.h"
#include "evolver/ranking/rank.h"
#include "evolver/report/class-summary.h"
#include "evolver/report/first-champion.h"
#include "evolver/report/layout.h"
#include "evolver/report/seed-summary.h"
#include "evolver/search/steering.h"
#include "evolver/task/measure.h"
#include "mars/assembler.h"

#define BRAND "<p class=\"brand\">redbreed report</p>"

enum { PLOTTED_GENERATIONS = 600, MOST_AMENDMENTS = 20 };

static void append_score_tile(const EvoPage *page, const char *title, const EvoScore *score,
                              guint opponents)
{
    const gboolean is_exact = score->margin == 0;
    const EvoFormatted margin = evo_format("± %.1f", score->margin);
    evo_page_tile(page->out, title, evo_format("%.*f", is_exact ? 2 : 1, score->score).text,
                  "%s, against %u warrior%s", is_exact ? "exact" : margin.text, opponents,
                  opponents == 1 ? "" : "s");
}

/* `since` leads up to the generation. */
static void append_gain_tile(const EvoPage *page, const char *title, const EvoGain *gain,
                             const char *since)
{
    const EvoFormatted margin = evo_format("± %.1f, ", gain->gain.margin);
    evo_page_tile(page->out, title, evo_format("%+.1f", gain->gain.score).text,
                  "%s%s generation %" PRIu64, gain->gain.margin == 0 ? "" : margin.text, since,
                  gain->since);
}

static void append_whole_gain_tile(const EvoPage *page)
{
    const EvoChampion *first = &page->first->champion;
    if (mars_warrior_same_code(evo_ancestry_heir(first->ancestry)->warrior, page->warrior)) {
        evo_page_tile(page->out, "Added by the run", "nothing", "its first champion still reigns");
        return;
    }
    const EvoScore start = evo_starting_score(page->state->problem, first, page->reigning, 0);
    const EvoGain gain = {first->crowned, evo_score_difference(&page->champion->score, &start)};
    append_gain_tile(page, "Added by the run", &gain, evo_format("from %.1f in", start.score).text);
}

static void append_rank_tile(const EvoPage *page, EvoPairCache *cache)
{
    g_autoptr(EvoExecutor) executor = evo_thread_executor_new(page->rules, 0);
    const EvoRankEffort effort = evo_rank_quick_effort(page->rules, page->reigning->hill->len, 0);
    const EvoRank rank = evo_rank_newcomer(page->rules, page->reigning->hill, page->warrior,
                                           &effort, executor, cache);
    if (rank.place.best < rank.place.worst) {
        evo_page_tile(page->out, "Rank on its hill",
                      evo_format("%u–%u", rank.place.best, rank.place.worst).text,
                      "of %u; about %u", rank.field, rank.place.likely);
    } else if (rank.place.likely > 0) {
        evo_page_tile(page->out, "Rank on its hill",
                      evo_format("%u of %u", rank.place.likely, rank.field).text,
                      rank.exact ? "in a full round robin" : "estimated");
    }
}

/* The last tiles of the header. */
static void append_work_tiles(const EvoPage *page)
{
    const EvoHistoryPoint *latest = &page->state->latest;
    evo_page_tile(page->out, "Generations",
                  evo_format_count((double)latest->figures.generation).text, "%s children bred",
                  evo_format_count((double)latest->figures.children).text);
    evo_page_tile(page->out, "Search time", evo_page_duration(latest->seconds).text,
                  "%s rounds played", evo_format_count((double)latest->figures.rounds).text);
    g_string_append(page->out, "</dl>\n");
}

static void append_measure_tile(const EvoPage *page, const char *title, const EvoChampion *champion)
{
    const EvoMeasure measure = evo_measure_afresh(page->state->problem->task,
                                                  evo_ancestry_heir(champion->ancestry)->warrior);
    const EvoFormatted cost = evo_format("cost %.1f", measure.cost);
    g_autofree char *result = evo_measure_describe(&measure);
    evo_page_tile(page->out, title, measure.solved == measure.cases ? cost.text : "unsolved", "%s",
                  result);
}

static void append_task_header(const EvoPage *page, const char *name)
{
    g_autofree char *rules = mars_rules_describe(page->rules);
    evo_markup(
        page->out,
        "<header>" BRAND "<h1>%s</h1>"
        "<p class=\"note\">Task: %.200s. Champion since generation %" PRIu64 " under %s. A score "
        "is the percentage of the cases that are solved.</p></header>\n<dl class=\"tiles\">\n",
        name, page->state->problem->task->name, page->champion->crowned, rules);
    append_measure_tile(page, "Champion", page->champion);
    append_measure_tile(page, "Began at", &page->first->champion);
    append_work_tiles(page);
}

static void append_header(const EvoPage *page, const char *name, EvoPairCache *cache)
{
    const EvoChampion *champion = page->champion;
    g_autofree char *rules = mars_rules_describe(page->rules);
    const EvoClass class = evo_class_of(page->rules, page->warrior);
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
    append_whole_gain_tile(page);
    if (cache != NULL) {
        append_rank_tile(page, cache);
    }
    append_work_tiles(page);
}

static void append_seeds(const EvoPage *page)
{
    g_autoptr(EvoSeedSummary) summary = evo_seed_summary_new(page->state, page->champion);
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
        evo_page_tile(page->out, "Best descendant", "none", "has beaten the seeds yet");
    }
    evo_markup(page->out, "</dl>\n<p class=\"note\">The best seed is %.200s. %s</p>\n",
               summary->seed, summary->conclusion);
}

static void append_gains(const EvoPage *page)
{
    const EvoGains *gains = &page->gains;
    g_autofree char *objection = evo_objection_to(page->state->problem, page->warrior);
    g_string_append(page->out, "<dl class=\"tiles\">\n");
    append_gain_tile(page, "Last half of the work", &gains->half, "since");
    append_gain_tile(page, "Last tenth", &gains->tenth, "since");
    evo_page_tile(page->out, "Since the last gain",
                  evo_page_duration(gains->seconds_since_gain).text, "in generation %" PRIu64,
                  gains->last_gain);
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
        evo_page_words(page->out, amendment->description);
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

static char *write_page(EvoPage *page, EvoPairCache *cache)
{
    const EvoEntry entry = evo_entry_of_champion(page->state->problem, page->champion);
    g_autofree char *name = evo_entry_name(&entry);
    g_autofree char *title = g_strdup_printf("%s: a %s run", name, page->rules->name);
    page->out = evo_page_new(title, "", "");
    if (page->state->problem->task != NULL) {
        append_task_header(page, name);
        evo_section_task(page);
        evo_section_scores(page);
        append_champion(page);
    } else {
        append_header(page, name, cache);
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
    return g_string_free(g_string_append(page->out, "</main></body></html>\n"), FALSE);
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
                 "their settings differ."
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
    EvoGains gains;
    if (history == NULL || !evo_gains_find(archive, reigning, &gains, error)) {
        return NULL;
    }
    g_autoptr(GArray) designs = evo_leading_designs(archive);
    const EvoRunState *state = evo_archive_state(archive);
    EvoPage page = {.rules = &state->problem->rules,
                    .state = state,
                    .reigning = reigning,
                    .champion = &reigning->champion,
                    .warrior = evo_ancestry_heir(reigning->champion.ancestry)->warrior,
                    .first = first,
                    .history = history,
                    .gains = gains,
                    .designs = designs,
                    .run = request->run,
                    .rival = request->rival};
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
    return write_page(&page, request->cache);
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
