#include "evolver/cli/history.h"

#include <inttypes.h>
#include <json-glib/json-glib.h>
#include <math.h>
#include <stdio.h>

#include "evolver/report/champion-entry.h"
#include "evolver/search/phase.h"
#include "mars/text.h"

enum { PAGE_ROWS = 20000 };

typedef struct {
    EvoArchive *archive;
    gboolean json;
    GArray *reigns;
    guint reign;    /* how many of them had begun by the last row */
    char *champion; /* the columns that change only with the reign */
    uint64_t rows;
} Printer;

/* A spreadsheet takes a cell that starts with one of these for a formula or a number, even in
 * quotes; an apostrophe makes it text. */
static char *csv_text(const char *text)
{
    g_autoptr(GString) cell = g_string_new(text);
    const char first = text[strspn(text, " ")];
    if (first != '\0' && strchr("=+-@'.0123456789", first) != NULL) {
        g_string_prepend_c(cell, '\'');
    }
    g_string_replace(cell, "\"", "\"\"", 0);
    return g_strdup_printf("\"%s\"", cell->str);
}

static char *json_text(const char *text)
{
    g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), text);
    return json_to_string(node, FALSE);
}

static char *describe_champion(const Printer *printer, uint64_t crowned, GError **error)
{
    g_autoptr(EvoArchivedChampion) found = evo_archive_champion(printer->archive, crowned, error);
    if (found == NULL) {
        return NULL;
    }
    const EvoEntry entry =
        evo_entry_of_champion(evo_archive_state(printer->archive)->problem, &found->champion);
    g_autofree char *plain_name = evo_entry_name(&entry);
    g_auto(GStrv) givers = evo_entry_credits(&entry);
    g_autofree char *joined = g_strjoinv(" | ", givers);
    g_autofree char *plain_credits = mars_printable(joined);
    char *(*quote)(const char *) = printer->json ? json_text : csv_text;
    g_autofree char *name = quote(plain_name);
    g_autofree char *credits = quote(plain_credits);
    return g_strdup_printf(printer->json ? "\"crowned\":%" PRIu64
                                           ",\"name\":%s,\"descends_from\":%s"
                                         : "%" PRIu64 ",%s,%s",
                           crowned, name, credits);
}

static gboolean follow_reigns(Printer *printer, uint64_t generation, GError **error)
{
    const guint before = printer->reign;
    while (printer->reign < printer->reigns->len &&
           g_array_index(printer->reigns, EvoReign, printer->reign).crowned <= generation) {
        printer->reign++;
    }
    if (printer->reign != before || printer->champion == NULL) {
        const uint64_t crowned =
            printer->reign > 0
                ? g_array_index(printer->reigns, EvoReign, printer->reign - 1).crowned
                : generation;
        g_free(printer->champion);
        printer->champion = describe_champion(printer, crowned, error);
    }
    return printer->champion != NULL;
}

static void print_cell(const Printer *printer, const char *key, double value, int decimals)
{
    if (printer->json) {
        printf("\"%s\":", key);
    }
    if (isfinite(value)) {
        printf("%.*f,", decimals, value);
    } else {
        fputs(printer->json ? "null," : ",", stdout);
    }
}

static gboolean print_rows(Printer *printer, const GArray *points, GError **error)
{
    for (guint i = 0; i < points->len; i++) {
        const EvoHistoryPoint *point = &g_array_index(points, EvoHistoryPoint, i);
        if (!follow_reigns(printer, point->figures.generation, error)) {
            return FALSE;
        }
        if (printer->json) {
            fputs(printer->rows++ > 0 ? ",\n{" : "\n{", stdout);
        }
        print_cell(printer, "generation", (double)point->figures.generation, 0);
        print_cell(printer, "seconds", point->seconds, 3);
        print_cell(printer, "rounds", (double)point->figures.rounds, 0);
        print_cell(printer, "children", (double)point->figures.children, 0);
        print_cell(printer, "best", point->figures.best, 3);
        print_cell(printer, "mean", point->figures.mean, 3);
        print_cell(printer, "champion", point->champion, 3);
        print_cell(printer, "holdout", point->holdout, 3);
        g_autofree char *islands = evo_islands_describe(point->islands);
        printf(printer->json ? "%s,\"islands\":\"%s\"}" : "%s,\"%s\"\n", printer->champion,
               islands);
    }
    return TRUE;
}

static gboolean print_pages(Printer *printer, guint most, GError **error)
{
    if (most > 0) {
        g_autoptr(GArray) points = evo_archive_history(printer->archive, most, error);
        return points != NULL && print_rows(printer, points, error);
    }
    const uint64_t latest = evo_archive_state(printer->archive)->latest.figures.generation;
    for (uint64_t first = 1; first <= latest && !ferror(stdout); first += PAGE_ROWS) {
        g_autoptr(GArray) points =
            evo_archive_generations(printer->archive, first, PAGE_ROWS, error);
        if (points == NULL || !print_rows(printer, points, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean evo_history_print(EvoArchive *archive, gboolean json, guint most, GError **error)
{
    g_autoptr(GArray) reigns = evo_archive_reigns(archive, error);
    if (reigns == NULL) {
        return FALSE;
    }
    Printer printer = {.archive = archive, .json = json, .reigns = reigns};
    fputs(json ? "["
               : "generation,seconds,rounds,children,best,mean,champion,holdout,crowned,name,"
                 "descends_from,islands\n",
          stdout);
    const gboolean done = print_pages(&printer, most, error);
    g_free(printer.champion);
    if (done && json) {
        puts("\n]");
    }
    return done;
}
