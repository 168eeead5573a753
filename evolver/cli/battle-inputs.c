#include "evolver/cli/battle.h"

#include <string.h>

#include "evolver/cli/option-files.h"
#include "evolver/cli/output.h"
#include "mars/text.h"

/* Far more than may battle, so that the check of the rules is what refuses a count. */
enum { MOST_IN_ONE_ARGUMENT = 9999 };

/* The length of the first warrior in `text`, which ends where a second ";redcode" line starts. */
static gsize first_warrior_length(const char *text)
{
    g_autoptr(GRegex) header = g_regex_new(
        "^[ \t]*;redcode\\b", G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    if (g_regex_match(header, text, 0, &match) && g_match_info_next(match, NULL) &&
        g_match_info_fetch_pos(match, 0, &start, NULL)) {
        return (gsize)start;
    }
    return strlen(text);
}

static MarsWarrior *assemble_next(const MarsRules *rules, MarsAssemblyOptions options,
                                  GError **error)
{
    EvoStandardInput *input = evo_standard_input(error);
    if (input == NULL) {
        return NULL;
    }
    const char *source = input->rest;
    for (const char *at = input->text; at < source; at++) {
        options.lines_above += *at == '\n';
    }
    const gsize length = first_warrior_length(source);
    input->rest += length;
    options.path = "standard input";
    return mars_assemble(source, length, rules, &options, error);
}

GPtrArray *evo_battle_list_paths(char *const *arguments)
{
    GPtrArray *paths = g_ptr_array_new();
    for (; *arguments != NULL; arguments++) {
        char *end = NULL;
        const guint64 count = g_ascii_strtoull(*arguments, &end, 10);
        if (count == 0 || count > MOST_IN_ONE_ARGUMENT || !g_str_equal(end, "-") ||
            g_file_test(*arguments, G_FILE_TEST_EXISTS)) {
            g_ptr_array_add(paths, *arguments);
            continue;
        }
        for (guint64 i = 0; i < count; i++) {
            g_ptr_array_add(paths, end);
        }
    }
    return paths;
}

MarsWarrior *evo_battle_read(const MarsRules *rules, MarsAssemblyOptions options,
                             gboolean is_one_of_several, GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    options.warnings = warnings;
    g_autoptr(MarsWarrior) warrior = is_one_of_several && g_str_equal(options.path, "-")
                                         ? assemble_next(rules, options, error)
                                         : mars_assemble_file(options.path, rules, &options, error);
    evo_print_warnings(warnings);
    if (warrior != NULL && !mars_rules_check_bans(rules, warrior, error)) {
        g_autofree char *shown = mars_printable(options.path);
        g_prefix_error(error, "%s: ", shown);
        return NULL;
    }
    return g_steal_pointer(&warrior);
}
