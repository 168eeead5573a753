#include "evolver/export/privacy.h"

#include <string.h>

#include "evolver/collection/text.h"

#define STAND_IN ";;withheld "

/* Positions in an EvoText's view. */
typedef struct {
    gsize start;
    gsize end;
} Span;

/* Where the private comment begins, or -1. A name, an assertion or a mark is never one. */
static int find_private(const char *line, gsize length)
{
    static GRegex *pattern = NULL;
    if (g_once_init_enter(&pattern)) {
        g_once_init_leave(&pattern,
                          g_regex_new("(?<!;);++(?!name\\b|author\\b| *assert\\b|@)"
                                      "[^;]*passw(or)?d|;url\\b|;imported from |" STAND_IN,
                                      G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));
    }
    g_autoptr(GMatchInfo) match = NULL;
    int start = -1;
    if (memchr(line, ';', length) != NULL &&
        g_regex_match_full(pattern, line, (gssize)length, 0, 0, &match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, NULL);
    }
    return start;
}

gboolean evo_line_make_public(char *line)
{
    const int start = find_private(line, strlen(line));
    if (start >= 0) {
        line[start] = '\0';
    }
    return start >= 0;
}

static GArray *find_spans(const EvoText *text)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    for (guint i = 0; i < text->lines->len; i++) {
        const EvoTextLine *line = &g_array_index(text->lines, EvoTextLine, i);
        const int start = find_private(text->view + line->start, line->end - line->start);
        if (start >= 0) {
            /* A final backslash stays, since it makes pMARS pass over the next line. */
            const Span span = {line->start + (gsize)start,
                               line->end - (text->view[line->end - 1] == '\\')};
            g_array_append_val(spans, span);
        }
    }
    return spans;
}

/* With `original`, its comments take the place of those that stand in for them. */
static GBytes *replace_private(GBytes *source, const EvoText *original)
{
    EvoText text;
    evo_text_init(&text, source);
    g_autoptr(GArray) spans = find_spans(&text);
    g_autoptr(GArray) comments = original != NULL ? find_spans(original) : NULL;
    GString *content = g_string_new(NULL);
    gsize done = 0;
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        evo_text_copy(&text, done, span->start, content);
        done = span->end;
        if (original == NULL) {
            g_string_append_printf(content, STAND_IN "%u", i + 1);
        } else if (g_str_has_prefix(text.view + span->start, STAND_IN)) {
            const guint64 number =
                g_ascii_strtoull(text.view + span->start + strlen(STAND_IN), NULL, 10);
            if (number >= 1 && number <= comments->len) {
                const Span *comment = &g_array_index(comments, Span, number - 1);
                evo_text_copy(original, comment->start, comment->end, content);
            } else if (text.view[span->end] == '\\') {
                g_string_append_c(content, ';');
            }
        } else {
            /* A release stored its sources whole. */
            done = span->start;
        }
    }
    evo_text_copy(&text, done, g_bytes_get_size(text.content), content);
    GBytes *result = evo_text_encode(&text, content);
    evo_text_clear(&text);
    return result;
}

GBytes *evo_source_withhold(GBytes *source)
{
    return replace_private(source, NULL);
}

GBytes *evo_source_restore(GBytes *withheld, GBytes *original)
{
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    EvoText text;
    evo_text_init(&text, original != NULL ? original : nothing);
    GBytes *result = replace_private(withheld, &text);
    evo_text_clear(&text);
    return result;
}
