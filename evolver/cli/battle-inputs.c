#include "evolver/cli/battle-inputs.h"

#include <string.h>

#include "evolver/base/error.h"
#include "evolver/cli/options.h"
#include "mars/assembler.h"
#include "mars/text.h"

enum { MOST_OPTION_FILES = 64, MOST_OPTION_BYTES = 1 << 16 };

static char *read_text(const char *path, gsize limit, GError **error)
{
    g_autoptr(GBytes) bytes = mars_read_file(path, limit, error);
    if (bytes == NULL) {
        return NULL;
    }
    gsize length = 0;
    const char *data = g_bytes_get_data(bytes, &length);
    return mars_text_decode(length > 0 ? data : "", length);
}

/* Words part at blanks unless they are in double quotes. A ";" starts a comment, and a "$" ends
 * the file. Returns FALSE if a quote is left open. */
static gboolean insert_words(GPtrArray *arguments, guint at, const char *text)
{
    for (text += strspn(text, " \t\n"); *text != '\0'; text += strspn(text, " \t\n")) {
        if (*text == ';') {
            text += strcspn(text, "\n");
            continue;
        }
        const gboolean quoted = *text == '"';
        text += quoted;
        const gsize length = strcspn(text, quoted ? "\"\n" : " \t\n;");
        if (quoted && text[length] != '"') {
            return FALSE;
        }
        if (!quoted && length == 1 && *text == '$') {
            break;
        }
        g_ptr_array_insert(arguments, (gint)at++, g_strndup(text, length));
        text += length + quoted;
    }
    return TRUE;
}

/* Replaces the option at `at`, and the file name after it. */
static gboolean expand(GPtrArray *arguments, guint at, GError **error)
{
    const char *path = arguments->pdata[at + 1];
    g_autofree char *text = read_text(path, MOST_OPTION_BYTES, error);
    if (text == NULL) {
        return FALSE;
    }
    if (!insert_words(arguments, at + 2, text)) {
        return evo_fail(error, EVO_ERROR_USAGE, "%s: a quote is not closed; add the missing \"",
                        path);
    }
    g_ptr_array_remove_range(arguments, at, 2);
    return TRUE;
}

/* Turns "-bk@" into "-bk" and "-@", and "--options=FILE" into two words. */
static void separate(GPtrArray *arguments, guint at)
{
    char *word = arguments->pdata[at];
    const gsize length = strlen(word);
    if (g_str_has_prefix(word, "--options=")) {
        char *equals = strchr(word, '=');
        g_ptr_array_insert(arguments, (gint)at + 1, g_strdup(equals + 1));
        *equals = '\0';
    } else if (length > 2 && word[0] == '-' && word[1] != '-' && word[length - 1] == '@') {
        g_ptr_array_insert(arguments, (gint)at + 1, g_strdup("-@"));
        word[length - 1] = '\0';
    }
}

GPtrArray *evo_battle_expand_arguments(int argc, char **argv, GError **error)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < argc; i++) {
        g_ptr_array_add(arguments, g_strdup(argv[i]));
    }
    guint files = 0;
    for (guint at = 1; at < arguments->len && !g_str_equal(arguments->pdata[at], "--");) {
        separate(arguments, at);
        const char *word = arguments->pdata[at];
        if ((!g_str_equal(word, "-@") && !g_str_equal(word, "--options")) ||
            at + 1 == arguments->len) {
            at++;
        } else if (++files > MOST_OPTION_FILES) {
            evo_fail(error, EVO_ERROR_USAGE,
                     "more than %d files of options; check that %s does not include itself",
                     MOST_OPTION_FILES, (const char *)arguments->pdata[at + 1]);
            return NULL;
        } else if (!expand(arguments, at, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&arguments);
}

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

typedef struct {
    char *text; /* NULL until it is read */
    gsize used;
} StandardInput;

static MarsWarrior *assemble_next(StandardInput *input, const MarsRules *rules,
                                  MarsAssemblyOptions options, GError **error)
{
    if (input->text == NULL) {
        input->text = read_text("-", MARS_MAX_SOURCE_SIZE, error);
        if (input->text == NULL) {
            return NULL;
        }
    }
    const char *source = input->text + input->used;
    const gsize length = first_warrior_length(source);
    input->used += length;
    options.path = "standard input";
    return mars_assemble(source, length, rules, &options, error);
}

GPtrArray *evo_battle_read_warriors(char *const *paths, const MarsRules *rules, uint32_t rounds,
                                    GError **error)
{
    g_autoptr(GPtrArray) warriors = mars_warrior_array_new();
    StandardInput input = {0};
    for (guint i = 0; i < rules->warriors; i++) {
        g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
        const MarsAssemblyOptions options = {.path = paths[i],
                                             .warriors = rules->warriors,
                                             .rounds = rounds,
                                             .later = i > 0,
                                             .warnings = warnings};
        MarsWarrior *warrior = g_str_equal(paths[i], "-")
                                   ? assemble_next(&input, rules, options, error)
                                   : mars_assemble_file(paths[i], rules, &options, error);
        evo_print_warnings(warnings);
        if (warrior == NULL) {
            break;
        }
        g_ptr_array_add(warriors, warrior);
    }
    g_free(input.text);
    return warriors->len == rules->warriors ? g_steal_pointer(&warriors) : NULL;
}
