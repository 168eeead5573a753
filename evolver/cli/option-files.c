#include "evolver/cli/option-files.h"

#include <string.h>

#include "evolver/base/error.h"
#include "mars/assembler.h"

enum { MOST_OPTION_FILES = 64, MOST_OPTION_BYTES = 1 << 16 };

gpointer evo_keep(gpointer memory)
{
    static GSList *kept = NULL;
    kept = g_slist_prepend(kept, memory);
    return memory;
}

static const char *read_text(const char *path, gsize limit, GError **error)
{
    g_autoptr(GBytes) bytes = mars_read_file(path, limit, error);
    if (bytes == NULL) {
        return NULL;
    }
    gsize length = 0;
    const char *data = g_bytes_get_data(bytes, &length);
    return evo_keep(mars_text_decode(length > 0 ? data : "", length));
}

EvoStandardInput *evo_standard_input(GError **error)
{
    static EvoStandardInput input;
    if (input.text == NULL) {
        input.rest = input.text = read_text("-", MARS_MAX_SOURCE_SIZE, error);
    }
    return input.text != NULL ? &input : NULL;
}

/* Blanks separate words, except in double quotes. A ";" starts a comment, and a "$" ends the
 * options with its line. Returns the text after them, or NULL if a quote is left open. */
static const char *insert_words(GPtrArray *arguments, guint at, const char *text)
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
            return NULL;
        }
        if (!quoted && length == 1 && *text == '$') {
            return text + strcspn(text, "\n");
        }
        g_ptr_array_insert(arguments, (gint)at++, evo_keep(g_strndup(text, length)));
        text += length + quoted;
    }
    return text;
}

/* The hills' own files begin with the header of their entries. */
static const MarsRules *find_hill(const char *text)
{
    static const char header[] = ";redcode-";
    text += strspn(text, " \t\n");
    if (g_ascii_strncasecmp(text, header, strlen(header)) != 0) {
        return NULL;
    }
    text += strlen(header);
    g_autofree char *tag = g_strndup(text, strcspn(text, " \t\n;"));
    return mars_rules_for_tag(tag);
}

/* Replaces the option at `at`, and the file name after it. */
static gboolean expand(GPtrArray *arguments, guint at, const MarsRules **hill, GError **error)
{
    const char *path = arguments->pdata[at + 1];
    const gboolean piped = g_str_equal(path, "-");
    EvoStandardInput *input = piped ? evo_standard_input(error) : NULL;
    const char *file = piped ? NULL : read_text(path, MOST_OPTION_BYTES, error);
    const char *text = input != NULL ? input->rest : file;
    if (text == NULL) {
        return FALSE;
    }
    *hill = *hill != NULL ? *hill : find_hill(text);
    const char *rest = insert_words(arguments, at + 2, text);
    if (rest == NULL) {
        return evo_fail(error, EVO_ERROR_USAGE, "%s: a quote is not closed; add the missing \"",
                        path);
    }
    if (input != NULL) {
        input->rest = rest;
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
        g_ptr_array_insert(arguments, (gint)at + 1, strchr(word, '=') + 1);
        arguments->pdata[at] = "-@";
    } else if (length > 2 && word[0] == '-' && word[1] != '-' && word[length - 1] == '@') {
        g_ptr_array_insert(arguments, (gint)at + 1, "-@");
        arguments->pdata[at] = evo_keep(g_strndup(word, length - 1));
    }
}

char **evo_expand_option_files(char **argv, const MarsRules **hill, GError **error)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    for (; *argv != NULL; argv++) {
        g_ptr_array_add(arguments, *argv);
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
        } else if (!expand(arguments, at, hill, error)) {
            return NULL;
        }
    }
    g_ptr_array_add(arguments, NULL);
    return (char **)g_ptr_array_steal(arguments, NULL);
}
