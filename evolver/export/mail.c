#include "evolver/export/mail.h"

#include <string.h>

#include "evolver/blueprint/expression.h"
#include "evolver/export/privacy.h"
#include "evolver/rewrite/script.h"
#include "mars/text.h"

enum { TAB_WIDTH = 8, WIDEST_INDENT = 16, LONGEST_PARAGRAPH = 2000 };

/* Follows a line that ends in a backslash. */
static const char CONTINUATION[] = "                ";

void evo_mail_append_wrapped(GString *text, const char *lead, const char *words)
{
    const gsize room = EVO_MAIL_WIDTH - strlen(lead);
    for (words += strspn(words, " "); *words != '\0'; words += strspn(words, " ")) {
        gsize length = strlen(words);
        if (length > room) {
            const char *blank = g_strrstr_len(words, (gssize)room + 1, " ");
            length =
                (gsize)((blank != NULL ? blank : g_utf8_find_prev_char(words, words + room + 1)) -
                        words);
        }
        /* A final backslash would join the next line to this one. */
        gsize kept = length;
        while (kept > 0 && (words[kept - 1] == '\\' || words[kept - 1] == ' ')) {
            kept--;
        }
        if (kept > 0) {
            g_string_append_printf(text, "%s%.*s\n", lead, (int)kept, words);
        }
        words += length;
    }
}

/* Printable UTF-8 on one line, with blanks for tabs. */
static char *flatten(const char *text, gsize column)
{
    GString *flat = g_string_new(NULL);
    for (const char *at = text; *at != '\0'; at++) {
        if (at[0] == '\\' && at[1] == '\n') {
            at++;
        } else if (*at == '\t') {
            g_string_append_printf(flat, "%*s", (int)(TAB_WIDTH - (column + flat->len) % TAB_WIDTH),
                                   "");
        } else {
            g_string_append_c(flat, *at);
        }
    }
    g_autofree char *raw = g_string_free(flat, FALSE);
    return mars_printable(raw);
}

/* One blank for each run of them, but for those before the opcode. */
static void squeeze(char *code)
{
    char *to = code + MIN(evo_code_keyword(code) - code, WIDEST_INDENT);
    for (const char *from = to; *from != '\0'; from++) {
        if (*from != ' ' || from[1] != ' ') {
            *to++ = *from;
        }
    }
    *to = '\0';
}

/* pMARS joins a line that ends in a backslash to the next, also in an EQU or an ;assert. */
static void append_continued(GString *text, const char *code)
{
    const char *indent = "";
    while (strlen(indent) + strlen(code) > EVO_MAIL_WIDTH) {
        const gsize room = EVO_MAIL_WIDTH - 1 - strlen(indent);
        gsize length = room;
        while (length > 0 && code[length - 1] != ',') {
            length--;
        }
        for (length = length > room / 3 ? length : room; length > 0; length--) {
            if (strchr(",+- ", code[length - 1]) != NULL) {
                break;
            }
        }
        g_string_append_printf(text, "%s%.*s\\\n", indent, (int)(length > 0 ? length : room), code);
        code += length > 0 ? length : room;
        indent = length > 0 ? CONTINUATION : "";
    }
    g_string_append_printf(text, "%s%s\n", indent, code);
}

/* The word after a comment's ";", in lower case. */
static char *first_word(const char *comment)
{
    const char *word = *comment == ';' ? comment + 1 + strspn(comment + 1, " ") : "";
    return g_ascii_strdown(word, (gssize)evo_name_length(word));
}

/* Whether a comment starts like a line that names a warrior, or gives an order to the hill. */
static gboolean is_header(const char *comment)
{
    static const char *const headers[] = {"redcode", "name", "author", "kill",       "newredcode",
                                          "test",    "help", "status", "statistics", "stats",
                                          "version", "show", "quiet",  "verbose",    NULL};
    g_autofree char *word = first_word(comment);
    return g_strv_contains(headers, word);
}

gboolean evo_is_heading(const char *comment)
{
    return g_str_has_prefix(comment, ";strategy ") &&
           g_regex_match_simple(
               "^;strategy ((Score|Weighted score|Holdout) [0-9.]+ .*against [0-9]+ |"
               "\\((exact: every position|[0-9]+% interval), [0-9]+ rounds\\)|"
               "\\(it gave [0-9]+ of the |Has the design of |Holds the body of |"
               "(Evolved|Changed|Tuned) by redbreed\\b|"
               "An? (unchanged|near|rewritten) copy of )",
               comment, G_REGEX_RAW, 0);
}

static void append_comment_line(GString *text, const char *indent, char *comment)
{
    g_autofree char *word = first_word(comment);
    if (is_header(comment) && comment[1] != ' ') {
        return;
    }
    if (g_str_equal(word, "assert")) {
        comment[1 + strcspn(comment + 1, ";")] = '\0';
        append_continued(text, g_strchomp(comment));
    } else if (!is_header(comment) && strlen(indent) + strlen(comment) <= EVO_MAIL_WIDTH &&
               !g_str_has_suffix(comment, "\\")) {
        g_string_append_printf(text, "%s%s\n", *comment != '\0' ? indent : "", comment);
    } else if (g_str_has_prefix(comment, ";strategy")) {
        evo_mail_append_wrapped(text, ";strategy ", comment + strlen(";strategy"));
    } else {
        /* After one ";", a line that starts with "name" or "assert" would be a directive. */
        evo_mail_append_wrapped(text, ";; ", comment + strspn(comment, ";"));
    }
}

static void append_line(GString *text, const EvoScriptLine *line)
{
    g_autofree char *code = flatten(line->code, 0);
    g_autofree char *comment = g_strchomp(flatten(line->comment, strlen(code)));
    if (evo_code_is_blank(code)) {
        append_comment_line(text, code, comment);
        return;
    }
    while (g_str_has_suffix(comment, "\\") || g_str_has_suffix(comment, " ")) {
        comment[strlen(comment) - 1] = '\0';
    }
    if (*comment == '\0' || strlen(code) + strlen(comment) > EVO_MAIL_WIDTH) {
        g_strchomp(code);
    }
    if (strlen(code) > EVO_MAIL_WIDTH) {
        squeeze(code);
    }
    const char *gap = *comment != '\0' && !g_str_has_suffix(code, " ") ? " " : "";
    if (strlen(code) + strlen(gap) + strlen(comment) <= EVO_MAIL_WIDTH) {
        g_string_append_printf(text, "%s%s%s\n", code, gap, comment);
        return;
    }
    evo_mail_append_wrapped(text, ";; ", comment + strspn(comment, ";"));
    append_continued(text, code);
}

static gboolean is_prose(const EvoScriptLine *line)
{
    return *line->code == '\0' && g_str_has_prefix(line->comment, "; ") &&
           !evo_comment_is_directive(line->comment);
}

/* Joins a comment that must be wrapped anyway to the lines that finish its sentence, so that no
 * short line is left in the middle. `end` is the index of the line of END, and is kept so. */
static void join_sentences(EvoScript *script, guint *end)
{
    for (guint i = 0; i + 1 < *end;) {
        EvoScriptLine *line = evo_script_line(script, i);
        const EvoScriptLine *next = evo_script_line(script, i + 1);
        if (is_prose(line) && strlen(line->comment) > EVO_MAIL_WIDTH && is_prose(next) &&
            strlen(line->comment) < LONGEST_PARAGRAPH && g_ascii_islower(next->comment[2]) &&
            !is_header(next->comment)) {
            evo_script_set(&line->comment, g_strconcat(line->comment, next->comment + 1, NULL));
            g_ptr_array_remove_index(script->lines, i + 1);
            (*end)--;
        } else {
            i++;
        }
    }
}

/* Drops the lines that hold nothing else. */
static char *without_private_comments(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GString *kept = g_string_new(NULL);
    for (char **line = lines; *line != NULL; line++) {
        const gboolean continues = g_str_has_suffix(*line, "\\");
        const gboolean cut = evo_line_make_public(*line);
        if (!cut || continues || !evo_code_is_blank(*line)) {
            g_string_append_printf(kept, "%s%s%s", *line, cut && continues ? ";\\" : "",
                                   line[1] != NULL ? "\n" : "");
        }
    }
    return g_string_free(kept, FALSE);
}

char *evo_mail_body(GBytes *source, const MarsRules *rules)
{
    g_autofree char *plain =
        mars_text_normalize(g_bytes_get_data(source, NULL), g_bytes_get_size(source));
    g_autofree char *public = without_private_comments(plain);
    g_autoptr(EvoScript) script = evo_script_from_string(public);
    g_autoptr(EvoScriptCode) code = evo_script_assemble(script, rules);
    join_sentences(script, &code->end);
    g_autofree char *assertion = g_strdup_printf(";assert CORESIZE == %u\n", rules->core_size);
    GString *text = g_string_new(NULL);
    gboolean tagged = FALSE;
    gboolean asserts = FALSE;
    guint i = 0;
    for (; i < script->lines->len && i <= code->end; i++) {
        const EvoScriptLine *line = evo_script_line(script, i);
        const gboolean alone = evo_code_is_blank(line->code);
        g_autofree char *word = first_word(alone ? line->comment : "");
        /* The first ;redcode line starts a warrior, and a second one ends it. */
        if (g_str_equal(word, "redcode") && line->comment[1] != ' ') {
            if (tagged) {
                break;
            }
            tagged = TRUE;
            asserts = FALSE;
            g_string_truncate(text, 0);
        } else if (!g_str_equal(line->comment, ";assert 1") &&
                   !(alone && evo_is_heading(line->comment))) {
            asserts |= g_str_equal(word, "assert");
            append_line(text, line);
        }
    }
    if (i <= code->end) {
        g_string_append(text, "        end\n");
    }
    return g_string_free(asserts ? text : g_string_prepend(text, assertion), FALSE);
}
