#include "mars/text.h"

#include <errno.h>
#include <stdio.h>

#include "mars/error.h"

char *mars_text_to_utf8(const char *text)
{
    if (g_utf8_validate(text, -1, NULL)) {
        return g_strdup(text);
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (!g_utf8_validate(*line, -1, NULL)) {
            /* Windows-1252 has no characters for these five bytes. */
            g_autofree char *raw = g_strdelimit(*line, "\x81\x8d\x8f\x90\x9d", '?');
            char *utf8 = g_convert(raw, -1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
            *line = utf8 != NULL ? utf8 : g_utf8_make_valid(raw, -1);
        }
    }
    return g_strjoinv("\n", lines);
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
        mars_fail(error, MARS_ERROR_ASSEMBLY, "cannot read %s: %s; check the path", name,
                  g_strerror(cause));
        return NULL;
    }
    if (bytes->len > limit) {
        mars_fail(error, MARS_ERROR_LIMIT,
                  "%s is larger than the limit of %zu %s; check that it is the file you meant",
                  name, limit >> (limit >> 20 > 0 ? 20 : 10), limit >> 20 > 0 ? "MiB" : "KiB");
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}
