#include "evolver/collection/mime.h"

#include <gmime/gmime.h>
#include <string.h>

#include "evolver/collection/unpack.h"

typedef struct {
    const char *file;
    GPtrArray *entries;
    gboolean has_text;
    gboolean is_malformed;
} Mail;

static GBytes *decode_attachment(GMimeDataWrapper *content)
{
    GByteArray *bytes = g_byte_array_new();
    GMimeStream *stream = g_mime_stream_mem_new();
    g_mime_stream_mem_set_byte_array(GMIME_STREAM_MEM(stream), bytes);
    g_mime_data_wrapper_write_to_stream(content, stream);
    g_object_unref(stream);
    return g_byte_array_free_to_bytes(bytes);
}

/* The text in UTF-8, below an empty line for each one in the `above` bytes of the file. */
static GBytes *decode_text(const Mail *mail, GMimeObject *part, gint64 above)
{
    GString *text = g_string_new(NULL);
    for (gint64 i = 0; i < above; i++) {
        if (mail->file[i] == '\n') {
            g_string_append_c(text, '\n');
        }
    }
    if (g_mime_content_type_is_type(g_mime_object_get_content_type(part), "text", "html")) {
        g_string_append(text, "<html>");
    }
    g_autofree char *body = g_mime_text_part_get_text(GMIME_TEXT_PART(part));
    return g_string_free_to_bytes(g_string_append(text, body != NULL ? body : ""));
}

static void add_leaf(Mail *mail, GMimeObject *part)
{
    GMimeDataWrapper *content = g_mime_part_get_content(GMIME_PART(part));
    if (content == NULL) {
        return;
    }
    const char *name = g_mime_part_get_filename(GMIME_PART(part));
    const gboolean is_text = name == NULL && GMIME_IS_TEXT_PART(part);
    EvoArchiveEntry *entry = g_new0(EvoArchiveEntry, 1);
    g_ptr_array_add(mail->entries, entry);
    if (is_text && !mail->has_text) {
        mail->has_text = TRUE;
        entry->bytes =
            decode_text(mail, part, g_mime_data_wrapper_get_stream(content)->bound_start);
        return;
    }
    entry->name = name != NULL ? g_strdup(name) : g_strdup_printf("part-%u", mail->entries->len);
    entry->bytes = is_text ? decode_text(mail, part, 0) : decode_attachment(content);
}

/* NOLINTNEXTLINE(misc-no-recursion): GMime limits how deeply parts nest. */
static void add_part(Mail *mail, GMimeObject *part)
{
    if (GMIME_IS_PART(part)) {
        add_leaf(mail, part);
    } else if (GMIME_IS_MESSAGE_PART(part)) {
        GMimeMessage *inner = g_mime_message_part_get_message(GMIME_MESSAGE_PART(part));
        add_part(mail, inner != NULL ? g_mime_message_get_mime_part(inner) : NULL);
    } else if (GMIME_IS_MULTIPART(part)) {
        /* The first of several alternatives is the plainest. */
        const gboolean alternatives = g_mime_content_type_is_type(
            g_mime_object_get_content_type(part), "multipart", "alternative");
        const int count = g_mime_multipart_get_count(GMIME_MULTIPART(part));
        for (int i = 0; i < (alternatives ? MIN(count, 1) : count); i++) {
            add_part(mail, g_mime_multipart_get_part(GMIME_MULTIPART(part), i));
        }
        /* Where saved mails were joined into one file, the later ones are here. */
        const char *rest = g_mime_multipart_get_epilogue(GMIME_MULTIPART(part));
        if (rest != NULL && rest[strspn(rest, " \r\n")] != '\0') {
            EvoArchiveEntry *entry = g_new0(EvoArchiveEntry, 1);
            entry->name = g_strdup("rest");
            entry->bytes = g_bytes_new(rest, strlen(rest));
            g_ptr_array_add(mail->entries, entry);
        }
    }
}

/* GMime drops a line among the headers that is none, and in a pasted text that may be code. */
static void note_warning(G_GNUC_UNUSED gint64 offset, GMimeParserWarning warning,
                         G_GNUC_UNUSED const char *item, gpointer mail)
{
    ((Mail *)mail)->is_malformed |= warning == GMIME_CRIT_INVALID_HEADER_NAME;
}

static gpointer start_gmime(G_GNUC_UNUSED gpointer data)
{
    g_mime_init();
    return NULL;
}

GPtrArray *evo_mime_parts(GBytes *bytes)
{
    gsize size = 0;
    const char *file = g_bytes_get_data(bytes, &size);
    /* Starting GMime takes longer than reading a hill, and few files have these headers. */
    if (size == 0 || (memmem(file, size, "\nContent-", strlen("\nContent-")) == NULL &&
                      memmem(file, size, "\ncontent-", strlen("\ncontent-")) == NULL)) {
        return NULL;
    }
    static GOnce once = G_ONCE_INIT;
    g_once(&once, start_gmime, NULL);
    GMimeStream *stream = g_mime_stream_mem_new_with_buffer(file, size);
    GMimeParser *parser = g_mime_parser_new_with_stream(stream);
    const gboolean is_mailbox = memcmp(file, "From ", strlen("From ")) == 0;
    g_mime_parser_set_format(parser, is_mailbox ? GMIME_FORMAT_MBOX : GMIME_FORMAT_MESSAGE);
    g_autoptr(GPtrArray) entries = evo_entry_array_new();
    Mail mail = {.file = file, .entries = entries};
    GMimeParserOptions *options = g_mime_parser_options_new();
    g_mime_parser_options_set_warning_callback(options, note_warning, &mail);
    gboolean is_mime = FALSE;
    GMimeMessage *message = NULL;
    while (!g_mime_parser_eos(parser) &&
           (message = g_mime_parser_construct_message(parser, options)) != NULL) {
        GMimeObject *body = g_mime_message_get_mime_part(message);
        is_mime |=
            body != NULL && g_mime_header_list_get_count(g_mime_object_get_header_list(body)) > 0;
        add_part(&mail, body);
        g_object_unref(message);
    }
    is_mime = is_mime && !mail.is_malformed && g_mime_parser_eos(parser);
    g_mime_parser_options_free(options);
    g_object_unref(parser);
    g_object_unref(stream);
    return is_mime && entries->len > 0 ? g_steal_pointer(&entries) : NULL;
}
