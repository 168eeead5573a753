/* Splits a source into lines, and reads the comments that describe the warrior. */
#include <string.h>

#include "mars/assembler/assembly.h"

/* Terminates the line at `*cursor`, joining the next to it for as long as it ends in a backslash.
 * Returns how many lines that took. */
static uint32_t cut_line(char **cursor)
{
    char *const start = *cursor;
    char *end = start;
    uint32_t count = 0;
    gboolean continued = FALSE;
    do {
        const gsize length = strcspn(*cursor, "\n");
        if (end != *cursor) {
            memmove(end, *cursor, length);
        }
        end += length;
        *cursor += length + ((*cursor)[length] == '\n');
        count++;
        continued = end > start && end[-1] == '\\';
        end -= continued;
    } while (continued && **cursor != '\0');
    *end = '\0';
    return count;
}

static void set_field(char **field, const char *text, const char *otherwise)
{
    text = skip_blanks(text);
    g_free(*field);
    *field = g_strdup(*text != '\0' ? text : otherwise);
}

static char *read_tag(const char *text)
{
    return *text == '-' ? g_strndup(text + 1, strcspn(text + 1, " \t;")) : g_strdup("");
}

static void add_line(Assembly *assembly, const char *text, char *code, uint32_t number)
{
    char *end = code + strcspn(code, ";");
    *end = '\0';
    const Line line = {text, (uint32_t)(end - text), number};
    g_array_append_val(assembly->lines, line);
}

/* The debugger's directives do nothing here, but as lines they end a multi-line EQU. */
static gboolean is_directive(Token word)
{
    return mars_token_is(word, "assert") || mars_token_is(word, "debug") ||
           mars_token_is(word, "trace") || mars_token_is(word, "break");
}

/* Returns FALSE where reading ends. */
static gboolean read_line(Assembly *assembly, char *text, uint32_t number)
{
    MarsWarrior *warrior = assembly->warrior;
    const char *first = skip_blanks(text);
    if (*first != ';') {
        if (*first != '\0') {
            add_line(assembly, text, text, number);
        }
        return TRUE;
    }
    const char *rest = first + 1;
    const Token word = next_token(&rest);
    if (mars_token_is(word, "redcode") && word.text == first + 1) {
        if (warrior->tag != NULL) {
            return FALSE;
        }
        warrior->tag = read_tag(rest);
        g_array_set_size(assembly->lines, 0);
    } else if (mars_token_is(word, "name")) {
        set_field(&warrior->name, rest, "Unknown");
    } else if (mars_token_is(word, "author")) {
        set_field(&warrior->author, rest, "Anonymous");
    } else if (is_directive(word)) {
        add_line(assembly, text, text + (rest - text), number);
    }
    return TRUE;
}

void mars_assembly_split(Assembly *assembly, char *text)
{
    for (uint32_t number = 1; *text != '\0';) {
        char *line = text;
        const uint32_t count = cut_line(&text);
        if (!read_line(assembly, line, number)) {
            break;
        }
        number += count;
    }
}
