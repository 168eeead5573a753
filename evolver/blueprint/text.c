#include "evolver/blueprint/text.h"

#include <string.h>

enum { CTRL_Z = 0x1a, NO_BREAK_SPACE = 0xa0, NO_BREAK_SPACE_UTF8_LEAD = 0xc2 };

/* Returns the units that the byte-order mark takes. */
static gsize detect_encoding(EvoText *text, const guint8 *data, gsize size)
{
    text->width = 1;
    if (size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0) {
        return 3;
    }
    if (size < 2) {
        return 0;
    }
    const gboolean marked = memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0;
    if (marked || (data[0] == 0) != (data[1] == 0)) {
        text->width = 2;
        text->big_endian = data[0] == 0xfe || data[0] == 0;
    }
    return marked ? 1 : 0;
}

static guint unit_at(const EvoText *text, const guint8 *data, gsize position)
{
    if (text->width == 1) {
        return data[position];
    }
    const guint first = data[2 * position];
    const guint second = data[2 * position + 1];
    return text->big_endian ? first << 8U | second : second << 8U | first;
}

static void fill_view(EvoText *text, const guint8 *data, gsize units)
{
    text->view = g_malloc0(units + 1);
    for (gsize i = 0; i < units; i++) {
        const guint unit = unit_at(text, data, i);
        const gboolean leads_space = text->width == 1 && unit == NO_BREAK_SPACE_UTF8_LEAD &&
                                     i + 1 < units && data[i + 1] == NO_BREAK_SPACE;
        if (unit == '\n' || unit == '\r' || (unit >= ' ' && unit <= '~')) {
            text->view[i] = (char)unit;
        } else if (unit == '\t' || unit == '\f' || unit == '\v' || unit == CTRL_Z ||
                   unit == NO_BREAK_SPACE || leads_space) {
            text->view[i] = ' ';
        } else {
            text->view[i] = '?';
        }
    }
}

static gsize skip_quoting(const char *view, gsize at)
{
    for (gsize sign = at + strspn(view + at, " "); view[sign] == '>';
         sign = at + strspn(view + at, " ")) {
        at = sign + (view[sign + 1] == ' ' ? 2 : 1);
    }
    return at;
}

void evo_text_init(EvoText *text, GBytes *bytes)
{
    *text = (EvoText){.bytes = g_bytes_ref(bytes)};
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    const gsize mark = detect_encoding(text, data, size);
    const gsize units = size / text->width;
    fill_view(text, data, units);

    text->lines = g_array_new(FALSE, FALSE, sizeof(EvoTextLine));
    const char *view = text->view;
    for (gsize at = 0; at < units;) {
        EvoTextLine line = {.start = at, .lead = skip_quoting(view, MAX(at, mark))};
        line.end = line.lead;
        while (line.end < units && view[line.end] != '\r' && view[line.end] != '\n') {
            line.end++;
        }
        const gboolean crlf = view[line.end] == '\r' && view[line.end + 1] == '\n';
        line.next = MIN(units, line.end + (crlf ? 2 : 1));
        g_array_append_val(text->lines, line);
        at = line.next;
    }
}

void evo_text_clear(EvoText *text)
{
    g_bytes_unref(text->bytes);
    g_free(text->view);
    g_array_unref(text->lines);
}

void evo_text_copy(const EvoText *text, gsize from, gsize to, GString *out)
{
    const char *data = g_bytes_get_data(text->bytes, NULL);
    g_string_append_len(out, data + from * text->width, (gssize)((to - from) * text->width));
}

void evo_text_write(const EvoText *text, const char *ascii, GString *out)
{
    for (; *ascii != '\0'; ascii++) {
        const char wide[3] = {0, *ascii, 0};
        g_string_append_len(out, text->big_endian ? wide : wide + 1, text->width);
    }
}

void evo_text_copy_remainder(const EvoText *text, GString *out)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(text->bytes, &size);
    if (size % text->width != 0) {
        g_string_append_c(out, data[size - 1]);
    }
}
