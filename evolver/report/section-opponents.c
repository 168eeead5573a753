#include "evolver/report/layout.h"

#include <math.h>

#include "evolver/report/class-summary.h"
#include "evolver/report/results.h"

enum {
    SHOWN_AT_EACH_END = 8, /* of a long list; the rest is folded away */
    MOST_FOLDED = 400,
};

static void append_bar(const EvoPage *page, const EvoTally *tally, const EvoScore *score)
{
    const double rounds = (double)evo_tally_rounds(tally);
    const double wins = 100 * (double)tally->wins / rounds;
    const double ties = 100 * (double)tally->ties / rounds;
    evo_markup(page->out,
               "<i title=\"%.0f%% won, %.0f%% tied, of %.0f rounds\" "
               "style=\"--w:%.1f%%;--t:%.1f%%\"></i><b>%.1f",
               wins, ties, rounds, wins, wins + ties, score->score);
    if (score->margin > 0) {
        evo_markup(page->out, "<small> ± %.0f</small>", ceil(score->margin));
    }
    g_string_append(page->out, "</b></li>\n");
}

static void append_result(const EvoPage *page, const EvoOpponentResult *result)
{
    g_string_append(page->out, "<li><span>");
    evo_page_words(page->out, evo_page_warrior_name(result->opponent));
    g_string_append(page->out, " <small>");
    evo_page_words(page->out, result->opponent->author);
    g_string_append(page->out, "</small></span>");
    append_bar(page, result->tally, &result->score);
}

static void append_classes(const EvoPage *page, const GArray *results)
{
    g_autoptr(GArray) classes = g_array_new(FALSE, FALSE, sizeof(EvoClass));
    g_autofree EvoScore *scores = g_new(EvoScore, results->len);
    g_autofree EvoTally *tallies = g_new(EvoTally, results->len);
    for (guint i = 0; i < results->len; i++) {
        const EvoOpponentResult *result = &g_array_index(results, EvoOpponentResult, i);
        const EvoClass class = evo_class_of(page->rules, result->opponent);
        g_array_append_val(classes, class);
        scores[i] = result->score;
        tallies[i] = *result->tally;
    }
    g_autoptr(GArray) summary = evo_class_summary(classes, scores, tallies);
    g_string_append(
        page->out, "<h3>Hill, by class of opponent</h3>\n<ul class=\"results flowing classes\">\n");
    for (guint i = 0; i < summary->len; i++) {
        const EvoClassResult *class = &g_array_index(summary, EvoClassResult, i);
        evo_markup(page->out, "<li><span>%s <small>%u</small></span>", class->name, class->members);
        append_bar(page, &class->tally, &class->score);
    }
    g_string_append(page->out, "</ul>\n");
}

static void append_list(const EvoPage *page, const char *class, const GArray *results, guint first,
                        guint end)
{
    evo_markup(page->out, "<ul class=\"results %s\">\n", class);
    for (guint i = first; i < end; i++) {
        append_result(page, &g_array_index(results, EvoOpponentResult, i));
    }
    g_string_append(page->out, "</ul>\n");
}

static void append_results(const EvoPage *page, const char *title, const GArray *results)
{
    const guint count = results->len;
    if (count == 0) {
        return;
    }
    /* State the rounds: a new champion has played few, and its bars would otherwise look exact. */
    EvoTally total = {0};
    for (guint i = 0; i < count; i++) {
        evo_tally_add(&total, g_array_index(results, EvoOpponentResult, i).tally);
    }
    const EvoFormatted rounds = evo_format_count((double)evo_tally_rounds(&total) / count);
    if (count <= 3 * SHOWN_AT_EACH_END) {
        evo_markup(page->out, "<h3>%s, hardest first <small>%s rounds each</small></h3>\n", title,
                   rounds.text);
        append_list(page, "flowing", results, 0, count);
        return;
    }
    const guint easy = count - SHOWN_AT_EACH_END;
    evo_markup(page->out,
               "<div class=\"pair\"><div><h3>%s: the hardest <small>%s rounds each</small></h3>\n",
               title, rounds.text);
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
    const gboolean melee = page->rules->warriors > 2;
    evo_section_open(page->out, "opponents", "Results per opponent",
                     melee
                         ? "The champion's melees with each opponent, and its points per 100."
                         : "The champion's rounds against each opponent, and its points per 100.");
    g_string_append(page->out, "<p class=\"legend\">");
    evo_page_key(page->out, "var(--win)", melee ? "Survived alone" : "Won");
    evo_page_key(page->out, "var(--tie)", melee ? "Survived with others" : "Tied");
    evo_page_key(page->out, "var(--loss)", melee ? "Died" : "Lost");
    g_string_append(page->out, "</p>\n");
    g_autoptr(GArray) hill = evo_results_of(page->rules, page->reigning, FALSE);
    g_autoptr(GArray) holdout = evo_results_of(page->rules, page->reigning, TRUE);
    append_classes(page, hill);
    append_results(page, "Hill", hill);
    append_results(page, "Holdout", holdout);
    evo_section_close(page->out);
}
