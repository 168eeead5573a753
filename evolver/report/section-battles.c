#include "evolver/report/layout.h"

#include <inttypes.h>

#include "evolver/base/order.h"
#include "evolver/base/shell.h"
#include "evolver/report/results.h"
#include "evolver/viewer/picture.h"
#include "evolver/viewer/round-search.h"
#include "mars/simulator.h"
#include "mars/text.h"

enum { TRIED_POSITIONS = 16, TRIED_OPPONENTS = 6 };

/* `opponents` has the index in the hill of each but the champion, and `position` is -F. */
static void append_command(const EvoPage *page, const guint *opponents, guint count,
                           uint32_t position)
{
    g_autofree char *path = evo_page_path(page->run);
    g_autofree char *run = evo_shell_word(path);
    evo_markup(page->out,
               "<figcaption><code>redbreed watch --run %s --generation %" PRIu64 " --opponents ",
               run, page->champion->crowned);
    for (guint i = 0; i < count; i++) {
        evo_markup(page->out, "%s%u", i > 0 ? "," : "", opponents[i] + 1);
    }
    evo_markup(page->out, " -F %u -o round.html</code></figcaption>", position);
}

static void append_figure(const EvoPage *page, const char *title, const guint *opponents,
                          guint count, uint32_t position)
{
    g_autoptr(GPtrArray) warriors = g_ptr_array_new();
    g_ptr_array_add(warriors, page->warrior);
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(warriors, page->reigning->hill->pdata[opponents[i]]);
    }
    g_autoptr(EvoChosenRound) round = evo_round_at(page->rules, warriors, position, 0);
    evo_markup(page->out, "<figure><h3>%s</h3><p class=\"legend\">", title);
    for (guint i = 0; i < warriors->len; i++) {
        evo_page_key(page->out, evo_picture_colour(i),
                     i == 0 ? "Champion" : evo_page_warrior_name(warriors->pdata[i]));
    }
    g_string_append(page->out, "</p><div class=\"plot\">");
    evo_picture_append(&round->replay, page->out);
    g_string_append(page->out, "</div>");
    append_command(page, opponents, count, position);
    g_string_append(page->out, "</figure>\n");
}

typedef struct {
    guint opponent; /* its index in the hill */
    uint32_t distance;
    double cycles;
} Duel;

/* Adds to `found` a Duel for each tried position that ends as wanted. */
static void find_duels(const MarsRules *rules, const MarsWarrior *champion,
                       const EvoOpponentResult *result, MarsOutcome wanted, GArray *found)
{
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(rules);
    g_autoptr(MarsProgram) first = mars_program_new(rules, champion);
    g_autoptr(MarsProgram) second = mars_program_new(rules, result->opponent);
    MarsRound rounds[TRIED_POSITIONS];
    for (uint32_t i = 0; i < TRIED_POSITIONS; i++) {
        const uint32_t offset = mars_rules_positions(rules) * (2 * i + 1) / (2 * TRIED_POSITIONS);
        rounds[i] =
            (MarsRound){.first = first, .second = second, .distance = rules->min_distance + offset};
    }
    mars_simulator_play(simulator, rounds, TRIED_POSITIONS);
    for (const MarsRound *round = rounds; round < rounds + TRIED_POSITIONS; round++) {
        if (round->outcome == wanted) {
            const Duel duel = {result->index, round->distance, round->cycles};
            g_array_append_val(found, duel);
        }
    }
}

/* Looks for a round that ends as wanted, against opponent `first` and a few easier ones. It takes
 * one of the longer ones, since a quick kill leaves the picture empty. */
static gboolean append_duel(const EvoPage *page, const char *title, const GArray *results,
                            guint first, MarsOutcome wanted)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Duel));
    for (guint i = first; i < MIN(results->len, first + TRIED_OPPONENTS); i++) {
        find_duels(page->rules, page->warrior, &g_array_index(results, EvoOpponentResult, i),
                   wanted, found);
    }
    if (found->len == 0) {
        return FALSE;
    }
    evo_sort_by(found, offsetof(Duel, cycles), EVO_RISING);
    const Duel *duel = &g_array_index(found, Duel, found->len * 2 / 3);
    append_figure(page, title, &duel->opponent, 1, duel->distance);
    return TRUE;
}

static void append_melee(const EvoPage *page)
{
    const guint count = page->rules->warriors - 1;
    guint opponents[MARS_MAX_WARRIORS] = {0};
    for (guint i = 0; i < count; i++) {
        opponents[i] = i * page->reigning->hill->len / count;
    }
    append_figure(page, "A melee", opponents, count, page->rules->core_size / 2);
}

void evo_section_battles(const EvoPage *page)
{
    evo_section_open(
        page->out, "battles", "In the core",
        "Addresses run down and time runs right. Bright marks are code executing; dim "
        "areas were last written by that warrior; a ring is its death. The command under a "
        "picture writes a page that replays the round.");
    g_string_append(page->out, "<div class=\"pair\">");
    if (page->rules->warriors > 2) {
        append_melee(page);
    } else {
        g_autoptr(GArray) results = evo_results_of(page->rules, page->reigning, FALSE);
        guint shown = append_duel(page, "A win", results, results->len / 2, MARS_FIRST_WINS);
        shown += append_duel(page, "A loss to a hard opponent", results, 0, MARS_SECOND_WINS);
        if (shown < 2) {
            append_duel(page, "A tie", results, 0, MARS_TIE);
        }
    }
    g_string_append(page->out, "</div>");
    evo_section_close(page->out);
}
