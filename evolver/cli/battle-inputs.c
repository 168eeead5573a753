#include "evolver/cli/battle-inputs.h"

#include <string.h>

#include "evolver/cli/options.h"
#include "mars/assembler.h"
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

static MarsWarrior *assemble_next(EvoStandardInput *input, const MarsRules *rules,
                                  MarsAssemblyOptions options, GError **error)
{
    const char *source = evo_standard_input_rest(input, error);
    if (source == NULL) {
        return NULL;
    }
    for (const char *at = input->text; at < source; at++) {
        options.lines_above += *at == '\n';
    }
    const gsize length = first_warrior_length(source);
    input->used += length;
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

GPtrArray *evo_battle_read_warriors(const GPtrArray *paths, EvoStandardInput *input,
                                    const MarsRules *rules, uint32_t rounds, GError **error)
{
    g_autoptr(GPtrArray) warriors = mars_warrior_array_new();
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
        const MarsAssemblyOptions options = {.path = path,
                                             .warriors = paths->len,
                                             .rounds = rounds,
                                             .later = i > 0,
                                             .warnings = warnings};
        MarsWarrior *warrior = g_str_equal(path, "-")
                                   ? assemble_next(input, rules, options, error)
                                   : mars_assemble_file(path, rules, &options, error);
        evo_print_warnings(warnings);
        if (warrior == NULL) {
            return NULL;
        }
        g_ptr_array_add(warriors, warrior);
        if (!mars_rules_check_bans(rules, warrior, error)) {
            g_autofree char *shown = mars_printable(path);
            g_prefix_error(error, "%s: ", shown);
            return NULL;
        }
    }
    return g_steal_pointer(&warriors);
}
