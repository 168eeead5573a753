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

static const EvoScore *score_in(const EvoScoreSheet *sheet, guint row, gboolean is_by_class)
{
    return is_by_class ? &g_array_index(sheet->by_class, EvoClassResult, row).score
                       : &sheet->scores[row];
}

/* A row for each class of opponent, or for each opponent. */
static void print_side_by_side(const GPtrArray *sheets, gboolean is_by_class)
{
    const EvoScoreSheet *first = sheet_at(sheets, 0);
    print_heading(sheets, is_by_class ? "Class of opponent" : "Opponent");
    for (guint row = 0; row < (is_by_class ? first->by_class->len : first->objective->size);
         row++) {
        const EvoScore *baseline = score_in(first, row, is_by_class);
        printf("%7.2f", baseline->score);
        for (guint i = 1; i < sheets->len; i++) {
            const EvoScore *score = score_in(sheet_at(sheets, i), row, is_by_class);
            printf(" %7.2f", score->score);
            print_difference(score, baseline);
        }
        if (is_by_class) {
            const EvoClassResult *class = &g_array_index(first->by_class, EvoClassResult, row);
            printf(" %s (%u)\n", class->name, class->members);
        } else {
            g_autofree char *label = evo_warrior_label(first->objective->opponents[row]->warrior);
            printf(" %s\n", label);
        }
    }
}

void evo_score_comparison_print(const GPtrArray *sheets, gboolean every_opponent)
{
    print_totals(sheets);
    if (sheet_at(sheets, 0)->objective->is_weighted) {
        puts("These scores are weighted.");
    }
    if (sheets->len <= MOST_COLUMNS) {
        print_side_by_side(sheets, TRUE);
    }
    if (sheets->len <= MOST_COLUMNS && every_opponent) {
        print_side_by_side(sheets, FALSE);
    }
    printf("A * marks a difference that is larger than its margin (%d%% interval).\n",
           EVO_CONFIDENCE_PERCENT);
}
