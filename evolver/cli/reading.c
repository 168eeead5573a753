#include "evolver/cli/reading.h"

#include <stdio.h>

#include "evolver/base/tally.h"
#include "evolver/cli/output.h"
#include "evolver/collection/collection.h"
#include "evolver/collection/guess.h"
#include "mars/text.h"

static void warn_of_unknown_tags(const GPtrArray *tags)
{
    enum { MOST_SHOWN = 5 };
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < tags->len && g_hash_table_size(seen) < MOST_SHOWN; i++) {
        if (g_hash_table_add(seen, tags->pdata[i])) {
            g_string_append_printf(list, "%s;redcode-%.20s", i > 0 ? ", " : "",
                                   (const char *)tags->pdata[i]);
        }
    }
    if (tags->len > 0) {
        g_autofree char *shown = mars_printable(list->str);
        fprintf(stderr, "warning: no rules are known for the header of %u warrior%s (%s)\n",
                tags->len, tags->len == 1 ? "" : "s", shown);
    }
}

gboolean evo_choose_rules(const EvoRulesOptions *options, char **const *lists, guint count,
                          MarsRules *rules, GError **error)
{
    static const char *const evidence[] = {
        [EVO_GUESS_DEFAULT] = "pMARS's defaults",
        [EVO_GUESS_HEADERS] = "the warriors' ;redcode lines",
        [EVO_GUESS_ASSERTIONS] = "the warriors' ;assert lines",
    };
    g_autoptr(GArray) paths = g_array_new(TRUE, FALSE, sizeof(char *));
    for (guint i = 0; i < count; i++) {
        g_array_append_vals(paths, lists[i], lists[i] != NULL ? g_strv_length(lists[i]) : 0);
    }
    MarsRules guessed = mars_rules_default();
    const gboolean guessing = options->rules == NULL;
    const gboolean overridden = evo_rules_options_override(options);
    g_autoptr(GPtrArray) unknown_tags = g_ptr_array_new_with_free_func(g_free);
    const EvoGuess guess = guessing ? evo_guess_rules((const char *const *)paths->data, !overridden,
                                                      &guessed, unknown_tags)
                                    : EVO_GUESS_DEFAULT;
    if (!evo_rules_options_apply(options, &guessed, rules, error) ||
        !evo_rules_check_for_scoring(rules, error)) {
        return FALSE;
    }
    if (guessing) {
        warn_of_unknown_tags(unknown_tags);
        g_autofree char *description = mars_rules_describe(rules);
        fprintf(stderr, "Rules: %s, from %s%s. Choose others with --rules.\n", description,
                evidence[guess], overridden ? " and your options" : "");
    }
    return TRUE;
}

GPtrArray *evo_read_findings(char **paths, const MarsRules *rules, const char *role,
                             gboolean skip_bad, GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *findings =
        evo_collection_read((const char *const *)paths, rules, role,
                            skip_bad ? EVO_BAD_FILES_SKIP : EVO_BAD_FILES_FAIL, warnings, error);
    evo_print_warnings(warnings);
    return findings;
}

GPtrArray *evo_read_warriors(char **paths, const MarsRules *rules, const char *role,
                             gboolean skip_bad, GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *warriors =
        evo_collection_load((const char *const *)paths, rules, role,
                            skip_bad ? EVO_BAD_FILES_SKIP : EVO_BAD_FILES_FAIL, warnings, error);
    evo_print_warnings(warnings);
    return warriors;
}
