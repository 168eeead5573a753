/* The champion against each opponent: its results, and pictures of two rounds. */
#include "evolver/report/frame.h"
#include "evolver/report/sections.h"
#include "evolver/report/watch.h"
#include "mars/simulator.h"

enum {
    SHOWN_AT_EACH_END = 8, /* of a long list; the rest is folded away */
    MOST_FOLDED = 400,
    TRIED_POSITIONS = 24,
    TRIED_OPPONENTS = 6,
};

typedef struct {
    const MarsWarrior *opponent;
    const EvoTally *tally;
    double score;
} Result;

static int hardest_first(gconstpointer left, gconstpointer right)
{
    const double a = ((const Result *)left)->score;
    const double b = ((const Result *)right)->score;
    return (a > b) - (a < b);
}

static GArray *results_of(const GPtrArray *opponents, const GArray *tallies)
{
    GArray *results = g_array_new(FALSE, FALSE, sizeof(Result));
    for (guint i = 0; i < MIN(opponents->len, tallies->len); i++) {
        const EvoTally *tally = &g_array_index(tallies, EvoTally, i);
        const Result result = {opponents->pdata[i], tally, evo_score_of(tally, 1, TRUE).score};
        if (evo_tally_rounds(tally) > 0) {
            g_array_append_val(results, result);
        }
    }
    g_array_sort(results, hardest_first);
    return results;
}

static void append_result(const EvoPage *page, const Result *result)
{
    const double rounds = (double)evo_tally_rounds(result->tally);
    const double wins = 100 * (double)result->tally->wins / rounds;
    const double ties = 100 * (double)result->tally->ties / rounds;
    g_string_append(page->out, "<li><span>");
    evo_page_words(page, result->opponent->name);
    g_string_append(page->out, " <small>");
    evo_page_words(page, result->opponent->author);
    evo_markup(page->out,
               "</small></span><i title=\"%.0f%% won, %.0f%% tied, of %.0f rounds\" "
               "style=\"--w:%.1f%%;--t:%.1f%%\"></i><b>%.1f</b></li>\n",
               wins, ties, rounds, wins, wins + ties, result->score);
}

static void append_list(const EvoPage *page, const char *class, const GArray *results, guint first,
                        guint end)
{
    evo_markup(page->out, "<ul class=\"results %s\">\n", class);
    for (guint i = first; i < end; i++) {
        append_result(page, &g_array_index(results, Result, i));
    }
    g_string_append(page->out, "</ul>\n");
}

static void append_results(const EvoPage *page, const char *title, const GPtrArray *opponents,
                           const GArray *tallies)
{
    g_autoptr(GArray) results = results_of(opponents, tallies);
    const guint count = results->len;
    if (count == 0) {
        return;
    }
    if (count <= 3 * SHOWN_AT_EACH_END) {
        evo_markup(page->out, "<h3>%s, hardest first</h3>\n", title);
        append_list(page, "flowing", results, 0, count);
        return;
    }
    const guint easy = count - SHOWN_AT_EACH_END;
    evo_markup(page->out, "<div class=\"pair\"><div><h3>%s: the hardest</h3>\n", title);
    append_list(page, "", results, 0, SHOWN_AT_EACH_END);
    evo_markup(page->out, "</div><div><h3>%s: the easiest</h3>\n", title);
    append_list(page, "", results, easy, count);
    const guint between = easy - SHOWN_AT_EACH_END;
    evo_markup(page->out, "</div></div><details><summary>The %u in between", between);
    if (between > MOST_FOLDED) {
        evo_markup(page->out, " (the hardest %d of them)", MOST_FOLDED);
    }
    g_string_append(page->out, "</summary>\n");
    append_list(page, "flowing", results, SHOWN_AT_EACH_END,
                SHOWN_AT_EACH_END + MIN(between, MOST_FOLDED));
    g_string_append(page->out, "</details>\n");
}

void evo_section_opponents(const EvoPage *page)
{
    const EvoArchivedChampion *reigning = page->reigning;
    const gboolean melee = page->rules->warriors > 2;
    evo_section_open(page, "opponents", "Results per opponent",
                     melee ? "The champion's melees with each opponent, and its points per 100."
                           : "The champion's rounds against each opponent, and its score there: 3 "
                             "for a win and 1 for a tie, per 100 rounds.");
    g_string_append(page->out, "<p class=\"legend\">");
    evo_page_key(page, "color:var(--win)", melee ? "Survived alone" : "Won");
    evo_page_key(page, "color:var(--tie)", melee ? "Survived with others" : "Tied");
    evo_page_key(page, "color:var(--loss)", melee ? "Died" : "Lost");
    g_string_append(page->out, "</p>\n");
    append_results(page, "Hill", reigning->hill, reigning->champion.tallies);
    append_results(page, "Holdout", reigning->holdout, reigning->champion.holdout_tallies);
    evo_section_close(page);
}

static void append_figure(const EvoPage *page, const char *title, const EvoWatch *watch)
{
    evo_markup(page->out, "<figure><h3>%s</h3><p class=\"legend\">", title);
    for (guint i = 0; i < watch->count; i++) {
        g_autofree char *style = g_strconcat("color:", evo_watch_colour(i), NULL);
        evo_page_key(page, style, i == 0 ? "Champion" : watch->warriors[i]->name);
    }
    g_string_append(page->out, "</p><div class=\"plot\">");
    evo_watch_append_picture(watch, page->out);
    g_string_append(page->out, "</div></figure>\n");
}

static int shortest_first(gconstpointer left, gconstpointer right)
{
    const uint32_t a = ((const MarsRound *)left)->cycles;
    const uint32_t b = ((const MarsRound *)right)->cycles;
    return (a > b) - (a < b);
}

/* The distance of a round of middling length that ends as wanted, or 0. */
static uint32_t typical_distance(const MarsRules *rules, const MarsWarrior *const *pair,
                                 MarsOutcome wanted)
{
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(rules);
    g_autoptr(MarsProgram) first = mars_program_new(rules, pair[0]);
    g_autoptr(MarsProgram) second = mars_program_new(rules, pair[1]);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(MarsRound));
    for (uint32_t i = 0; i < TRIED_POSITIONS; i++) {
        const uint32_t offset = mars_rules_positions(rules) * (2 * i + 1) / (2 * TRIED_POSITIONS);
        MarsRound round = {
            .first = first, .second = second, .distance = rules->min_distance + offset};
        mars_simulator_play(simulator, &round, 1);
        if (round.outcome == wanted) {
            g_array_append_val(found, round);
        }
    }
    g_array_sort(found, shortest_first);
    return found->len > 0 ? g_array_index(found, MarsRound, found->len / 2).distance : 0;
}

/* Looks among the opponents from `first` on, ever easier, for a round that ends as wanted. */
static gboolean append_duel(const EvoPage *page, const char *title, const GArray *results,
                            guint first, MarsOutcome wanted)
{
    const MarsWarrior *champion = evo_ancestry_heir(page->reigning->champion.ancestry)->warrior;
    for (guint i = first; i < MIN(results->len, first + TRIED_OPPONENTS); i++) {
        const MarsWarrior *const pair[] = {champion, g_array_index(results, Result, i).opponent};
        const uint32_t positions[] = {0, typical_distance(page->rules, pair, wanted)};
        if (positions[1] > 0) {
            append_figure(page, title, &(EvoWatch){page->rules, pair, positions, 2});
            return TRUE;
        }
    }
    return FALSE;
}

static void append_melee(const EvoPage *page)
{
    const guint count = page->rules->warriors;
    const GPtrArray *hill = page->reigning->hill;
    const MarsWarrior *warriors[MARS_MAX_WARRIORS] = {
        evo_ancestry_heir(page->reigning->champion.ancestry)->warrior};
    uint32_t positions[MARS_MAX_WARRIORS] = {0};
    for (guint i = 1; i < count; i++) {
        warriors[i] = hill->pdata[(i - 1) * hill->len / (count - 1)];
        positions[i] = page->rules->core_size / count * i;
    }
    append_figure(page, "A melee", &(EvoWatch){page->rules, warriors, positions, count});
}

void evo_section_battles(const EvoPage *page)
{
    evo_section_open(page, "battles", "In the core",
                     "Addresses run down and time runs right. Bright marks are code executing; dim "
                     "areas were last written by that warrior; a ring is its death.");
    g_string_append(page->out, "<div class=\"pair\">");
    if (page->rules->warriors > 2) {
        append_melee(page);
    } else {
        g_autoptr(GArray) results =
            results_of(page->reigning->hill, page->reigning->champion.tallies);
        guint shown =
            append_duel(page, "A typical win", results, results->len / 2, MARS_FIRST_WINS);
        shown += append_duel(page, "A loss to a hard opponent", results, 0, MARS_SECOND_WINS);
        if (shown < 2) {
            append_duel(page, "A tie", results, 0, MARS_TIE);
        }
    }
    g_string_append(page->out, "</div>");
    evo_section_close(page);
}
