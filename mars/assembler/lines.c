/* Splits a source into lines, and reads the comments that describe the warrior. */
#include <string.h>

#include "mars/assembler/assembly.h"

static void note_run_on(Assembly *assembly, Line comment, const char *next_line)
{
    const char *code = next_line + strspn(next_line, " \t");
    if (*code != '\0' && *code != '\n' && *code != ';' && assembly->run_on_count < MOST_RUN_ONS) {
        assembly->run_ons[assembly->run_on_count++] = comment;
    }
}

/* Terminates the line at `*cursor`, joining the next to it for as long as it ends in a backslash.
 * Under 0.9.4, a comment never continues. Returns how many lines that took. */
static uint32_t cut_line(Assembly *assembly, char **cursor, uint32_t number)
{
    char *const start = *cursor;
    char *end = start;
    uint32_t count = 0;
    gboolean continued = FALSE;
    gboolean in_comment = FALSE;
    do {
        const gsize length = strcspn(*cursor, "\n");
        if (end != *cursor) {
            memmove(end, *cursor, length);
        }
        const Line part = {end, (uint32_t)length, number + count++};
        end += length;
        *cursor += length + ((*cursor)[length] == '\n');
        continued = end > start && end[-1] == '\\';
        in_comment = in_comment || (continued && memchr(part.text, ';', length) != NULL);
        continued &= !in_comment || mars_rules_dialect(assembly->rules) == MARS_PMARS_092;
        end -= continued;
        if (continued && in_comment) {
            note_run_on(assembly, part, *cursor);
        }
    } while (continued && **cursor != '\0');
    *end = '\0';
    return count;
}

void mars_assembly_warn_of_run_ons(Assembly *assembly, uint32_t end_line)
{
    for (guint i = 0; i < assembly->run_on_count; i++) {
        const Line *comment = &assembly->run_ons[i];
        if (end_line > 0 && comment->number >= end_line) {
            break;
        }
        const uint32_t number = comment->number + assembly->options.lines_above;
        if (i == 0) {
            assembly->warrior->swallowed_line = number + 1;
        }
        assembly->site = comment;
        assembly->inner_line = comment->number;
        const Token backslash = {comment->text + MAX(comment->length, 1) - 1, 1, TOKEN_SIGN};
        mars_assembly_warn(assembly, WARNING_ADVICE, backslash,
                           "the comment on line %u ends in a backslash, so it swallows line %u, as "
                           "in pMARS 0.9.2; remove the backslash",
                           number, number + 1);
    }
    assembly->site = NULL;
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

static void forget_run_ons_above(Assembly *assembly, uint32_t number)
{
    guint kept = 0;
    for (guint i = 0; i < assembly->run_on_count; i++) {
        if (assembly->run_ons[i].number >= number) {
            assembly->run_ons[kept++] = assembly->run_ons[i];
        }
    }
    assembly->run_on_count = kept;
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
        forget_run_ons_above(assembly, number);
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
        const uint32_t count = cut_line(assembly, &text, number);
        if (!read_line(assembly, line, number)) {
            break;
        }
        number += count;
    }
}
