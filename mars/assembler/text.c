#include "mars/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "mars/error.h"

enum { CTRL_Z = 0x1a, NO_BREAK_SPACE = 0xa0, BYTE_ORDER_MARK = 0xfeff, REPLACEMENT = 0xfffd };

typedef struct {
    gsize width; /* bytes a code unit */
    gboolean big_endian;
} Encoding;

static gunichar read_unit(const guchar *bytes, Encoding encoding)
{
    gunichar unit = 0;
    for (gsize i = 0; i < encoding.width; i++) {
        unit = unit << 8 | bytes[encoding.big_endian ? i : encoding.width - 1 - i];
    }
    return unit;
}

/* Without a byte-order mark, wide text shows itself by starting with three ASCII characters. */
static Encoding detect_encoding(const guchar *bytes, gsize length)
{
    static const Encoding wide[] = {{4, FALSE}, {4, TRUE}, {2, FALSE}, {2, TRUE}};
    for (guint i = 0; i < G_N_ELEMENTS(wide); i++) {
        gsize ascii = 0;
        while (ascii < 3 && (ascii + 1) * wide[i].width <= length) {
            const gunichar unit = read_unit(bytes + ascii * wide[i].width, wide[i]);
            if (unit == BYTE_ORDER_MARK) {
                return wide[i];
            }
            if (unit < '\t' || (unit > '~' && unit != NO_BREAK_SPACE)) {
                break;
            }
            ascii++;
        }
        if (ascii == 3) {
            return wide[i];
        }
    }
    return (Encoding){1, FALSE};
}

/* Unlike g_convert, this gets past damage, such as a file cut in the middle of a character. */
static GString *narrow(const guchar *bytes, gsize length, Encoding encoding)
{
    GString *text = g_string_sized_new(length / encoding.width);
    for (gsize at = 0; at + encoding.width <= length; at += encoding.width) {
        gunichar unit = read_unit(bytes + at, encoding);
        if (unit >> 10 == 0xd800 >> 10 && at + 2 * encoding.width <= length) {
            const gunichar low = read_unit(bytes + at + encoding.width, encoding);
            if (low >> 10 == 0xdc00 >> 10) {
                unit = 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff));
                at += encoding.width;
            }
        }
        g_string_append_unichar(text, g_unichar_validate(unit) ? unit : REPLACEMENT);
    }
    return text;
}

/* Copies a line that has unusual bytes, and returns the end of the copy. A NUL ends the line, as
 * it does for pMARS. */
static char *clean_line(char *out, const char *line, gsize length)
{
    length = strnlen(line, length);
    const gboolean utf8 = g_utf8_validate_len(line, length, NULL);
    for (const char *end = line + length; line < end;) {
        const gunichar character = utf8 ? g_utf8_get_char(line) : (guchar)*line;
        const gboolean mark = end - line >= 3 && memcmp(line, "\xef\xbb\xbf", 3) == 0;
        const gsize size = utf8 || mark ? (gsize)g_utf8_skip[(guchar)*line] : 1;
        if (character >= NO_BREAK_SPACE && g_unichar_type(character) == G_UNICODE_SPACE_SEPARATOR) {
            *out++ = ' ';
        } else if (!mark && character != CTRL_Z && character != 0x200b /* zero-width space */) {
            memcpy(out, line, size);
            out += size;
        }
        line += size;
    }
    return out;
}

/* Skips LF, CR, CRLF, or the CR CR LF of a file that was converted twice. */
static const char *skip_line_end(const char *at, const char *end)
{
    if (end - at >= 3 && memcmp(at, "\r\r\n", 3) == 0) {
        return at + 3;
    }
    return at + (end - at >= 2 && at[0] == '\r' && at[1] == '\n' ? 2 : 1);
}

static char *clean_lines(const char *bytes, gsize length)
{
    char *const text = g_malloc(length + 1);
    char *out = text;
    for (const char *end = bytes + length; bytes < end;) {
        const char *line = bytes;
        while (bytes < end && (*bytes == '\t' || (guchar)(*bytes - ' ') <= '~' - ' ')) {
            bytes++;
        }
        const char *plain_end = bytes;
        while (bytes < end && *bytes != '\n' && *bytes != '\r') {
            bytes++;
        }
        if (bytes == plain_end) {
            memcpy(out, line, (gsize)(bytes - line));
            out += bytes - line;
        } else {
            out = clean_line(out, line, (gsize)(bytes - line));
        }
        if (bytes < end) {
            *out++ = '\n';
            bytes = skip_line_end(bytes, end);
        }
    }
    *out = '\0';
    return text;
}

char *mars_text_decode(const char *bytes, gsize length)
{
    if (length == 0) {
        return g_strdup("");
    }
    const Encoding encoding = detect_encoding((const guchar *)bytes, length);
    if (encoding.width == 1) {
        return clean_lines(bytes, length);
    }
    g_autoptr(GString) text = narrow((const guchar *)bytes, length, encoding);
    return clean_lines(text->str, text->len);
}

/* Windows-1252 is Latin-1 but for these, from 0x80. */
static const gunichar2 windows_signs[32] = {
    0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178,
};

char *mars_text_to_utf8(const char *text)
{
    GString *utf8 = g_string_sized_new(strlen(text));
    while (*text != '\0') {
        const char *end = text;
        while (*end != '\0' && *end++ != '\n') {
        }
        if (g_utf8_validate_len(text, (gsize)(end - text), NULL)) {
            g_string_append_len(utf8, text, end - text);
            text = end;
        }
        for (; text < end; text++) {
            const guchar byte = (guchar)*text;
            g_string_append_unichar(utf8, byte >> 5 == 4 ? windows_signs[byte & 31] : byte);
        }
    }
    return g_string_free(utf8, FALSE);
}

/* Includes the marks that reverse the direction of what follows them. */
static gboolean is_control(gunichar character)
{
    return g_unichar_iscntrl(character) || (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

char *mars_printable(const char *text)
{
    g_autofree char *utf8 = mars_text_to_utf8(text);
    GString *printable = g_string_new(NULL);
    for (const char *at = utf8; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (g_ascii_isspace(*at)) {
            g_string_append_c(printable, ' ');
        } else if (!is_control(character)) {
            g_string_append_unichar(printable, character);
        }
    }
    return g_string_free(printable, FALSE);
}

char *mars_without_controls(const char *text)
{
    const gboolean utf8 = g_utf8_validate(text, -1, NULL);
    GString *kept = g_string_new(NULL);
    while (*text != '\0') {
        const gunichar character = utf8 ? g_utf8_get_char(text) : (guchar)*text;
        const gssize size = utf8 ? g_utf8_skip[(guchar)*text] : 1;
        /* In 8-bit code pages most of Latin-1's upper controls are letters. These three begin a
         * terminal's commands, and after 0xc2 any of them would be a control in UTF-8. */
        const gboolean letter = !utf8 && character >= 0x80 && character != 0x90 &&
                                character != 0x9b && character != 0x9d &&
                                !g_str_has_suffix(kept->str + MAX(kept->len, 1) - 1, "\xc2");
        if (character == '\t' || letter || !is_control(character)) {
            g_string_append_len(kept, text, size);
        }
        text += size;
    }
    return g_string_free(kept, FALSE);
}

/* Returns 0 or the cause of a failure. Stops once `bytes` holds more than `limit`. */
static int read_stream(FILE *stream, gsize limit, GByteArray *bytes)
{
    guint8 block[16384];
    gsize count = sizeof block;
    while (count == sizeof block && bytes->len <= limit) {
        count = fread(block, 1, sizeof block, stream);
        if (ferror(stream)) {
            return errno;
        }
        g_byte_array_append(bytes, block, (guint)count);
    }
    return 0;
}

GBytes *mars_read_file(const char *path, gsize limit, GError **error)
{
    const gboolean piped = g_str_equal(path, "-");
    g_autofree char *name = mars_printable(piped ? "standard input" : path);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    FILE *stream = piped ? stdin : fopen(path, "rbe");
    const int cause = stream != NULL ? read_stream(stream, limit, bytes) : errno;
    if (stream != NULL && !piped) {
        fclose(stream);
    }
    if (cause != 0) {
        g_set_error(error, MARS_ERROR, MARS_ERROR_ASSEMBLY, "cannot read %s: %s; check the path",
                    name, g_strerror(cause));
        return NULL;
    }
    if (bytes->len > limit) {
        g_set_error(error, MARS_ERROR, MARS_ERROR_LIMIT,
                    "%s is larger than the limit of %zu %s; check that it is the file you meant",
                    name, limit >> (limit >> 20 > 0 ? 20 : 10), limit >> 20 > 0 ? "MiB" : "KiB");
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}
