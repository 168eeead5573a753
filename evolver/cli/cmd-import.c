#include <stdio.h>
#include <string.h>

#include "evolver/base/error.h"
#include "evolver/base/format.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"
#include "evolver/cli/reading.h"
#include "evolver/collection/collection.h"
#include "evolver/collection/import.h"
#include "mars/text.h"

static const EvoUsage USAGE = {
    "--to DIR PATH...", 1, G_MAXUINT,
    "Collects the warriors in files, folders, archives, listings, mails and saved web pages\n"
    "as one clean file each, without duplicates. Given rules, it takes only what they allow.",
    "redbreed import --to warriors collection.zip newsletter.txt"};

typedef struct {
    guint taken;
    guint duplicates;
    guint others;
} Counts;

static void print_taken(const EvoFinding *finding, const char *path, const MarsRules *rules)
{
    g_autofree char *line = evo_printable(
        "took %s: %s by %s, %u instruction%s%s%s, from %s%s%s", path, finding->warrior->name,
        finding->warrior->author, finding->warrior->length,
        finding->warrior->length == 1 ? "" : "s",
        mars_rules_equal(rules, &finding->rules) ? "" : " under --rules ",
        mars_rules_equal(rules, &finding->rules) ? "" : finding->rules.name, finding->source,
        finding->remark != NULL ? "; " : "", finding->remark != NULL ? finding->remark : "");
    puts(line);
}

static gboolean take(EvoImport *import, const EvoFinding *finding, const MarsRules *rules,
                     Counts *counts, GError **error)
{
    g_autofree char *source = mars_printable(finding->source);
    if (finding->warrior == NULL) {
        /* A diagnostic begins with its file. */
        const gboolean placed = strstr(finding->remark, ": error: ") != NULL;
        printf("left %s%s%s\n", placed ? "" : source, placed ? "" : ": ", finding->remark);
        counts->others++;
        return TRUE;
    }
    const char *path = evo_import_find(import, finding);
    if (path != NULL) {
        g_autofree char *name = mars_printable(finding->warrior->name);
        g_autofree char *twin = mars_printable(path);
        printf("left %s: %s is a duplicate of %s\n", source, name, twin);
        counts->duplicates++;
        return TRUE;
    }
    path = evo_import_store(import, finding, error);
    if (path != NULL) {
        print_taken(finding, path, rules);
        counts->taken++;
    }
    return path != NULL;
}

static gboolean import_findings(const char *folder, const EvoExtractor *extractor, GError **error)
{
    g_autoptr(EvoImport) import = evo_import_new(folder, extractor, error);
    if (import == NULL) {
        return FALSE;
    }
    Counts counts = {0};
    const char *fault = NULL;
    for (guint i = 0; i < extractor->findings->len; i++) {
        const EvoFinding *finding = extractor->findings->pdata[i];
        fault = fault == NULL && finding->bad ? finding->remark : fault;
        if (!take(import, finding, extractor->rules, &counts, error)) {
            return FALSE;
        }
    }
    printf("%u taken, %u left as duplicates, %u left for other reasons.\n", counts.taken,
           counts.duplicates, counts.others);
    fflush(stdout);
    return counts.taken + counts.duplicates > 0 ||
           evo_fail(error, EVO_ERROR_INPUT, "found no warriors to import%s%s",
                    fault != NULL ? ":\n" : "; name Redcode files, or texts with ;redcode lines",
                    fault != NULL ? fault : "");
}

gboolean evo_cmd_import(char **argv, GError **error)
{
    EvoRulesOptions rules_options = {0};
    char *folder = NULL;
    const EvoOption table[] = {
        {"to", 0, "DIR", "The folder to fill; made if missing", .text = &folder},
        {0},
    };
    if (!evo_options_parse(argv, &USAGE, table, NULL, &rules_options, error)) {
        return FALSE;
    }
    if (folder == NULL || *folder == '\0') {
        return evo_fail(error, EVO_ERROR_USAGE, "name the folder to fill with --to DIR");
    }
    MarsRules rules;
    if (!evo_choose_rules(&rules_options, (char **[]){argv + 1}, 1, &rules, error)) {
        return FALSE;
    }
    g_autoptr(GPtrArray) findings = evo_finding_array_new();
    const gboolean named = evo_rules_options_are_given(&rules_options);
    EvoExtractor extractor = {.rules = &rules, .any_preset = !named, .findings = findings};
    for (int i = 1; argv[i] != NULL; i++) {
        if (!evo_collection_survey(argv[i], &extractor, error)) {
            return FALSE;
        }
    }
    evo_findings_put_best_copies_first(findings);
    return import_findings(folder, &extractor, error);
}
