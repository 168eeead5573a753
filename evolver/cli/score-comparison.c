#include "evolver/cli/score.h"

#include <stdio.h>

#include "evolver/base/order.h"
#include "evolver/cli/warrior-text.h"

/* More would not fit on a line. */
enum { MOST_COLUMNS = 4 };

static const EvoScoreSheet *sheet_at(const GPtrArray *sheets, guint index)
{
    return sheets->pdata[index];
}

static void print_difference(const EvoScore *score, const EvoScore *baseline)
{
    const EvoScore difference = evo_score_difference(score, baseline);
    printf(" %+7.2f %6.2f%c", difference.score, difference.margin,
           ABS(difference.score) > difference.margin ? '*' : ' ');
}

static void print_totals(const GPtrArray *sheets)
{
    g_autofree EvoScore *scores = g_new(EvoScore, sheets->len);
    int width = (int)strlen("Class");
    for (guint i = 0; i < sheets->len; i++) {
        scores[i] = sheet_at(sheets, i)->score;
        width = MAX(width, (int)strlen(evo_class_label(&sheet_at(sheets, i)->class)));
    }
    g_autoptr(GArray) order = evo_order_by_score(scores, sheets->len, EVO_FALLING);
    printf("\n%4s %7s %6s %7s %6s   %-*s  %s\n", "#", "Score", "+/-", "Over #1", "+/-", width,
           "Class", "Warrior");
    for (guint row = 0; row < order->len; row++) {
        const guint index = g_array_index(order, guint, row);
        const EvoScoreSheet *sheet = sheet_at(sheets, index);
        printf("%4u %7.2f %6.2f", index + 1, sheet->score.score, sheet->score.margin);
        if (index > 0) {
            print_difference(&sheet->score, &sheet_at(sheets, 0)->score);
        } else {
            printf("%16s", "");
        }
        g_autofree char *label = evo_warrior_label(sheet->warrior);
        printf("  %-*s  %s\n", width, evo_class_label(&sheet->class), label);
    }
}

static void print_heading(const GPtrArray *sheets, const char *title)
{
    printf("\n%7s", "#1");
    for (guint i = 1; i < sheets->len; i++) {
        printf(" %6s%u %7s %6s ", "#", i + 1, "Over #1", "+/-");
    }
    printf(" %s\n", title);
}

/* `scores` has one for each sheet. */
static void print_row(const EvoScore *scores, guint count, const char *label)
{
    printf("%7.2f", scores[0].score);
    for (guint i = 1; i < count; i++) {
        printf(" %7.2f", scores[i].score);
        print_difference(&scores[i], &scores[0]);
    }
    printf(" %s\n", label);
}

static void print_classes(const GPtrArray *sheets)
{
    const GArray *classes = sheet_at(sheets, 0)->by_class;
    print_heading(sheets, "Class of opponent");
    for (guint row = 0; row < classes->len; row++) {
        EvoScore scores[MOST_COLUMNS] = {0};
        for (guint i = 0; i < sheets->len; i++) {
            scores[i] = g_array_index(sheet_at(sheets, i)->by_class, EvoClassResult, row).score;
        }
        const EvoClassResult *result = &g_array_index(classes, EvoClassResult, row);
        g_autofree char *label = g_strdup_printf("%s (%u)", result->name, result->members);
        print_row(scores, sheets->len, label);
    }
}

static void print_opponents(const GPtrArray *sheets)
{
    const EvoObjective *objective = sheet_at(sheets, 0)->objective;
    print_heading(sheets, "Opponent");
    for (guint row = 0; row < objective->size; row++) {
        EvoScore scores[MOST_COLUMNS] = {0};
        for (guint i = 0; i < sheets->len; i++) {
            scores[i] = sheet_at(sheets, i)->scores[row];
        }
        g_autofree char *label = evo_warrior_label(objective->opponents[row]->warrior);
        print_row(scores, sheets->len, label);
    }
}

void evo_score_comparison_print(const GPtrArray *sheets, gboolean every_opponent)
{
    print_totals(sheets);
    if (sheet_at(sheets, 0)->objective->is_weighted) {
        puts("These scores are weighted.");
    }
    if (sheets->len <= MOST_COLUMNS) {
        print_classes(sheets);
    }
    if (sheets->len <= MOST_COLUMNS && every_opponent) {
        print_opponents(sheets);
    }
    printf("A * marks a difference that is larger than its margin (%d%% interval).\n",
           EVO_CONFIDENCE_PERCENT);
}
