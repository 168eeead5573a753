#include "evolver/cli/score.h"

#include <inttypes.h>
#include <stdio.h>

#include "evolver/base/format.h"
#include "evolver/base/order.h"
#include "evolver/cli/warrior-text.h"
#include "mars/text.h"

enum { FEW_MATCHES = 10, HARDEST_SHOWN = 5 };

EvoScoreSheet *evo_score_sheet_new(const MarsWarrior *warrior, const EvoObjective *objective,
                                   const GArray *opponent_classes, const EvoEvaluation *evaluation)
{
    EvoScoreSheet sheet = {.warrior = warrior,
                           .objective = objective,
                           .opponent_classes = opponent_classes,
                           .class = evo_class_of(&objective->rules, warrior),
                           .score = evo_evaluation_score(evaluation),
                           .scores = g_new(EvoScore, objective->size),
                           .tallies = evo_evaluation_tallies(evaluation)};
    g_autoptr(EvoFighter) fighter = evo_fighter_new(&objective->rules, warrior);
    for (guint i = 0; i < objective->size; i++) {
        const EvoTally *tally = &g_array_index(sheet.tallies, EvoTally, i);
        sheet.scores[i] = evo_evaluation_score_against(evaluation, i);
        evo_tally_add(&sheet.total, tally);
        if (evo_objective_match_rounds(objective, fighter, i) > 1) {
            sheet.matches += evo_tally_rounds(tally) / objective->match_rounds;
            sheet.match_opponents++;
        }
    }
    sheet.by_class =
        evo_class_summary(opponent_classes, sheet.scores, (const EvoTally *)sheet.tallies->data);
    return g_memdup2(&sheet, sizeof sheet);
}

void evo_score_sheet_free(EvoScoreSheet *sheet)
{
    g_free(sheet->scores);
    g_array_unref(sheet->tallies);
    g_array_unref(sheet->by_class);
    g_free(sheet);
}

static void print_heading(const char *title)
{
    printf("%7s %7s %7s %8s %7s  %s\n", "Win %", "Tie %", "Loss %", "Score", "+/-", title);
}

static void print_row(const EvoTally *tally, const EvoScore *score, const char *label)
{
    const double percent = 100.0 / (double)evo_tally_rounds(tally);
    printf("%7.2f %7.2f %7.2f %8.2f %7.2f  %s\n", (double)tally->wins * percent,
           (double)tally->ties * percent, (double)tally->losses * percent, score->score,
           score->margin, label);
}

static void print_what_was_played(const EvoScoreSheet *sheet)
{
    const EvoObjective *objective = sheet->objective;
    const guint others = objective->size - sheet->match_opponents;
    if (others > 0) {
        const uint64_t rounds =
            evo_tally_rounds(&sheet->total) - sheet->matches * objective->match_rounds;
        printf("Played %" PRIu64 " round%s against each %s.\n", rounds / others,
               rounds == others ? "" : "s",
               sheet->matches > 0 ? "opponent where no P-space is read" : "opponent");
    }
    if (sheet->matches > 0) {
        const uint64_t each = sheet->matches / sheet->match_opponents;
        printf("Played %" PRIu64
               " match%s of %u rounds against each opponent where P-space is read; "
               "a match starts with empty P-space.\n",
               each, each == 1 ? "" : "es", objective->match_rounds);
    }
    if (sheet->matches > 0 && sheet->matches < FEW_MATCHES) {
        puts(
            "Matches can differ widely, so this few give a wide interval; a larger -r plays more.");
    }
    if (objective->is_weighted) {
        puts("The total score is weighted. The classes' scores and all percentages are not.");
    }
    if (objective->rules.warriors > 2) {
        printf("Each melee also held %u more of the opponents, drawn at random.\n",
               objective->rules.warriors - 2);
    }
}

static void print_conclusion(const EvoScore *score, const EvoTally *total, gboolean is_weighted)
{
    const double percent = 100.0 / (double)score->rounds;
    printf("Score %.6f", score->score);
    if (score->margin > 0) {
        printf(" +/- %.2f (%d%% interval)", score->margin, EVO_CONFIDENCE_PERCENT);
    } else {
        fputs(" (exact)", stdout);
    }
    fputs(is_weighted ? ", weighted," : "", stdout);
    printf(" over %" PRIu64 " rounds; W/T/L %.6f / %.6f / %.6f %%\n", score->rounds,
           (double)total->wins * percent, (double)total->ties * percent,
           (double)total->losses * percent);
}

static void print_swallowed_line(const MarsWarrior *warrior)
{
    if (warrior->swallowed_line > 0) {
        g_autofree char *file = mars_printable(warrior->source);
        printf("Note: %s lost code to a comment that ends in a backslash, first on line %u.\n",
               file, warrior->swallowed_line);
    }
}

static void print_opponent(const EvoScoreSheet *sheet, guint index)
{
    const MarsWarrior *opponent = sheet->objective->opponents[index]->warrior;
    g_autofree char *file = g_path_get_basename(opponent->source);
    const EvoFormatted weight = evo_format(
        ", %.1f%% of the weight", 100 * sheet->objective->weights[index] / sheet->objective->size);
    g_autofree char *label =
        evo_printable("%s (%s)%s%s: %s", opponent->name, file,
                      opponent->swallowed_line > 0 ? ", see the note" : "",
                      sheet->objective->is_weighted ? weight.text : "",
                      evo_class_label(&g_array_index(sheet->opponent_classes, EvoClass, index)));
    print_row(&g_array_index(sheet->tallies, EvoTally, index), &sheet->scores[index], label);
}

static void print_opponents(const EvoScoreSheet *sheet, EvoSheetDetail detail)
{
    const guint size = sheet->objective->size;
    if (detail == EVO_SHEET_WHOLE) {
        print_heading(sheet->objective->rules.warriors > 2 ? "Melees with" : "Opponent");
        for (guint i = 0; i < size; i++) {
            print_opponent(sheet, i);
        }
        return;
    }
    print_heading(evo_format("The hardest (--all prints all %u)", size).text);
    g_autoptr(GArray) order = evo_order_by_score(sheet->scores, size, EVO_RISING);
    for (guint i = 0; i < MIN(size, HARDEST_SHOWN); i++) {
        print_opponent(sheet, g_array_index(order, guint, i));
    }
}

static void print_classes(const EvoScoreSheet *sheet)
{
    print_heading("Class of opponent");
    for (guint i = 0; i < sheet->by_class->len; i++) {
        const EvoClassResult *result = &g_array_index(sheet->by_class, EvoClassResult, i);
        g_autofree char *label = g_strdup_printf("%s (%u)", result->name, result->members);
        print_row(&result->tally, &result->score, label);
    }
}

void evo_score_sheet_print(const EvoScoreSheet *sheet, EvoSheetDetail detail)
{
    const MarsWarrior *warrior = sheet->warrior;
    g_autofree char *title = evo_warrior_title(warrior);
    puts(title);
    if (detail != EVO_SHEET_TOTAL) {
        print_opponents(sheet, detail);
        print_classes(sheet);
        print_row(&sheet->total, &sheet->score, "Total");
        printf("Its own class is %s.\n", evo_class_label(&sheet->class));
        print_what_was_played(sheet);
    }
    print_conclusion(&sheet->score, &sheet->total, sheet->objective->is_weighted);
    print_swallowed_line(warrior);
}

void evo_score_sheet_print_notes(const EvoScoreSheet *sheet)
{
    for (guint i = 0; i < sheet->objective->size; i++) {
        print_swallowed_line(sheet->objective->opponents[i]->warrior);
    }
}

/* `tally` and `baseline` may be NULL. */
static void set_result(JsonObject *object, const EvoTally *tally, const EvoScore *score,
                       const EvoScore *baseline)
{
    evo_json_set_score(object, score);
    if (tally != NULL) {
        json_object_set_int_member(object, "wins", (gint64)tally->wins);
        json_object_set_int_member(object, "ties", (gint64)tally->ties);
        json_object_set_int_member(object, "losses", (gint64)tally->losses);
    }
    if (baseline != NULL) {
        const EvoScore difference = evo_score_difference(score, baseline);
        evo_json_set_score(evo_json_set_object(object, "difference"), &difference);
    }
}

static void set_warrior(JsonObject *object, const MarsWarrior *warrior, const EvoClass *class)
{
    evo_json_set_warrior(object, warrior);
    evo_json_set_class(object, class);
    if (warrior->swallowed_line > 0) {
        json_object_set_int_member(object, "swallowed_line", warrior->swallowed_line);
    }
}

JsonObject *evo_score_sheet_json(const EvoScoreSheet *sheet, const EvoScoreSheet *baseline)
{
    const EvoObjective *objective = sheet->objective;
    JsonObject *object = json_object_new();
    set_warrior(object, sheet->warrior, &sheet->class);
    set_result(object, &sheet->total, &sheet->score, baseline != NULL ? &baseline->score : NULL);
    json_object_set_string_member(object, "rules", objective->rules.name);
    JsonArray *opponents = evo_json_set_array(object, "opponents");
    for (guint i = 0; i < objective->size; i++) {
        JsonObject *row = evo_json_add_object(opponents);
        set_warrior(row, objective->opponents[i]->warrior,
                    &g_array_index(sheet->opponent_classes, EvoClass, i));
        json_object_set_double_member(row, "weight", objective->weights[i]);
        set_result(row, &g_array_index(sheet->tallies, EvoTally, i), &sheet->scores[i],
                   baseline != NULL ? &baseline->scores[i] : NULL);
    }
    JsonArray *classes = evo_json_set_array(object, "classes");
    for (guint i = 0; i < sheet->by_class->len; i++) {
        const EvoClassResult *result = &g_array_index(sheet->by_class, EvoClassResult, i);
        JsonObject *row = evo_json_add_object(classes);
        json_object_set_string_member(row, "class", result->name);
        json_object_set_int_member(row, "members", result->members);
        set_result(row, NULL, &result->score,
                   baseline != NULL ? &g_array_index(baseline->by_class, EvoClassResult, i).score
                                    : NULL);
    }
    json_object_set_int_member(object, "matches", (gint64)sheet->matches);
    json_object_set_int_member(object, "match_rounds", objective->match_rounds);
    json_object_set_boolean_member(object, "weighted", objective->is_weighted);
    return object;
}
