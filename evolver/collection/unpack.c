#include "evolver/collection/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <gio/gio.h>
#include <string.h>

#include "evolver/base/error.h"
#include "evolver/collection/limits.h"

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

enum { BLOCK_SIZE = 16384, LONGEST_NAME = 1024, MOST_LINKS_IN_A_ROW = 8 };

typedef enum { PACKING_NONE, PACKING_GZIP, PACKING_COMPRESSED, PACKING_ARCHIVE } Packing;

/* Reads an archive, or else takes what `bytes` decompress to for one raw entry. */
static Archive *open_archive(GBytes *bytes, gboolean raw_only)
{
    Archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_raw(archive);
    archive_read_support_format_empty(archive);
    if (!raw_only) {
        archive_read_support_format_zip(archive);
        archive_read_support_format_tar(archive);
    }
    archive_read_open_memory(archive, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return archive;
}

/* The outermost one. A damaged file counts as packed, so that unpacking it says what is wrong. */
static Packing packing_of(GBytes *bytes)
{
    if (g_bytes_get_size(bytes) == 0) {
        return PACKING_NONE;
    }
    g_autoptr(Archive) archive = open_archive(bytes, FALSE);
    const int filters = archive_filter_count(archive);
    if (filters > 1) {
        return archive_filter_code(archive, filters - 2) == ARCHIVE_FILTER_GZIP
                   ? PACKING_GZIP
                   : PACKING_COMPRESSED;
    }
    if (archive_errno(archive) != 0) {
        return PACKING_COMPRESSED;
    }
    struct archive_entry *header = NULL;
    const int status = archive_read_next_header(archive, &header);
    const int format = archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK;
    /* A file that a crash has filled with zeros reads as a tar without entries. */
    return format == ARCHIVE_FORMAT_RAW || (status == ARCHIVE_EOF && format != ARCHIVE_FORMAT_ZIP)
               ? PACKING_NONE
               : PACKING_ARCHIVE;
}

gboolean evo_is_archive(GBytes *bytes)
{
    return packing_of(bytes) != PACKING_NONE;
}

static gboolean fail_damaged(const char *cause, GError **error)
{
    return evo_fail(error, EVO_ERROR_INPUT,
                    "cannot unpack it: %s; fetch it again, or unpack it yourself",
                    cause != NULL ? cause : "it is damaged");
}

static gboolean fail_too_large(GError **error)
{
    return evo_fail(error, EVO_ERROR_INPUT,
                    "it unpacks to more than the limit of %d MiB, or %d MiB a file; unpack it "
                    "yourself and name the warriors",
                    EVO_MAX_UNPACKED_SIZE >> 20, EVO_MAX_TEXT_SIZE >> 20);
}

/* Sizes in headers can lie, so this counts what really comes out. */
static gboolean add_block(GByteArray *content, const guint8 *block, gsize size, gsize limit,
                          EvoUnpacked *unpacked, GError **error)
{
    unpacked->bytes += size;
    if (unpacked->bytes > EVO_MAX_UNPACKED_SIZE || content->len + size > limit) {
        return fail_too_large(error);
    }
    g_byte_array_append(content, block, (guint)size);
    return TRUE;
}

static GBytes *read_content(Archive *archive, gsize limit, EvoUnpacked *unpacked, GError **error)
{
    g_autoptr(GByteArray) content = g_byte_array_new();
    guint8 block[BLOCK_SIZE];
    la_ssize_t count = 0;
    while ((count = archive_read_data(archive, block, sizeof block)) > 0) {
        if (!add_block(content, block, (gsize)count, limit, unpacked, error)) {
            return NULL;
        }
    }
    if (count < 0) {
        fail_damaged(archive_error_string(archive), error);
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&content));
}

static void free_entry(gpointer data)
{
    EvoArchiveEntry *entry = data;
    g_free(entry->name);
    g_free(entry->target);
    g_clear_pointer(&entry->bytes, g_bytes_unref);
    g_free(entry);
}

GPtrArray *evo_entry_array_new(void)
{
    return g_ptr_array_new_with_free_func(free_entry);
}

/* A hard link names its target from the archive's root, and a symbolic one from its own folder. */
static char *link_target(struct archive_entry *header, const char *name)
{
    const char *hard = archive_entry_hardlink(header);
    const char *symbolic = archive_entry_symlink(header);
    if (hard != NULL && strlen(hard) <= LONGEST_NAME) {
        return g_canonicalize_filename(hard, "/");
    }
    if (symbolic == NULL || g_path_is_absolute(symbolic) || strlen(symbolic) > LONGEST_NAME) {
        return NULL;
    }
    g_autofree char *path = g_build_filename(name, "..", symbolic, NULL);
    return g_canonicalize_filename(path, "/");
}

static gboolean add_entry(Archive *archive, struct archive_entry *header, GPtrArray *entries,
                          EvoUnpacked *unpacked, GError **error)
{
    const char *name = archive_entry_pathname(header);
    name = name != NULL ? name : archive_entry_pathname_utf8(header);
    name = name != NULL ? name : "(unreadable name)";
    unpacked->bytes += strlen(name);
    if (++unpacked->entries > EVO_MAX_ENTRIES) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "it has more than the limit of %d entries; split it", EVO_MAX_ENTRIES);
    }
    /* tar stores a file that it was given twice as a hard link to itself. */
    if (archive_entry_filetype(header) == AE_IFDIR ||
        g_strcmp0(archive_entry_hardlink(header), name) == 0) {
        return TRUE;
    }
    EvoArchiveEntry *entry = g_new0(EvoArchiveEntry, 1);
    entry->name = g_strndup(name, MIN(strlen(name), (gsize)LONGEST_NAME));
    g_ptr_array_add(entries, entry);
    if (archive_entry_filetype(header) != AE_IFREG || archive_entry_hardlink(header) != NULL) {
        entry->target = link_target(header, entry->name);
        return TRUE;
    }
    entry->bytes = read_content(archive, EVO_MAX_TEXT_SIZE, unpacked, error);
    return entry->bytes != NULL;
}

/* Gives each link the content of its target. That counts against the limit as a copy would. */
static gboolean follow_links(const GPtrArray *entries, EvoUnpacked *unpacked, GError **error)
{
    g_autoptr(GHashTable) by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < entries->len; i++) {
        EvoArchiveEntry *entry = entries->pdata[i];
        g_hash_table_insert(by_path, g_canonicalize_filename(entry->name, "/"), entry);
    }
    for (guint i = 0; i < entries->len; i++) {
        EvoArchiveEntry *entry = entries->pdata[i];
        const EvoArchiveEntry *file = entry;
        for (guint step = 0; step < MOST_LINKS_IN_A_ROW && file != NULL && file->target != NULL;
             step++) {
            file = g_hash_table_lookup(by_path, file->target);
        }
        if (file != entry && file != NULL && file->bytes != NULL) {
            entry->bytes = g_bytes_ref(file->bytes);
            unpacked->bytes += g_bytes_get_size(file->bytes);
        }
    }
    return unpacked->bytes <= EVO_MAX_UNPACKED_SIZE || fail_too_large(error);
}

static gint compare_entries(gconstpointer a, gconstpointer b)
{
    return strcmp((*(EvoArchiveEntry *const *)a)->name, (*(EvoArchiveEntry *const *)b)->name);
}

static gboolean read_entries(GBytes *bytes, GPtrArray *entries, EvoUnpacked *unpacked,
                             GError **error)
{
    g_autoptr(Archive) archive = open_archive(bytes, FALSE);
    struct archive_entry *header = NULL;
    for (int status = archive_read_next_header(archive, &header); status != ARCHIVE_EOF;
         status = archive_read_next_header(archive, &header)) {
        /* A warning is about a name that this locale cannot spell. */
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            return fail_damaged(archive_error_string(archive), error);
        }
        if (!add_entry(archive, header, entries, unpacked, error)) {
            return FALSE;
        }
    }
    g_ptr_array_sort(entries, compare_entries);
    return follow_links(entries, unpacked, error);
}

/* GIO does this, because libarchive does not check gzip's checksum. */
static GBytes *gunzip(GBytes *bytes, EvoUnpacked unpacked, GError **error)
{
    g_autoptr(GConverter) inflater =
        G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
    g_autoptr(GByteArray) content = g_byte_array_new();
    const guint8 *data = g_bytes_get_data(bytes, NULL);
    guint8 block[BLOCK_SIZE];
    for (gsize at = 0;;) {
        g_autoptr(GError) cause = NULL;
        gsize read = 0;
        gsize written = 0;
        const GConverterResult result =
            g_converter_convert(inflater, data + at, g_bytes_get_size(bytes) - at, block,
                                sizeof block, G_CONVERTER_INPUT_AT_END, &read, &written, &cause);
        if (result == G_CONVERTER_ERROR) {
            fail_damaged(cause->code == G_IO_ERROR_PARTIAL_INPUT ? "it is cut short" : NULL, error);
            return NULL;
        }
        if (!add_block(content, block, written, EVO_MAX_UNPACKED_SIZE, &unpacked, error)) {
            return NULL;
        }
        at += read;
        if (result == G_CONVERTER_FINISHED) {
            if (g_bytes_get_size(bytes) < at + 2 || memcmp(data + at, data, 2) != 0) {
                return g_byte_array_free_to_bytes(g_steal_pointer(&content));
            }
            g_converter_reset(inflater); /* gzip files can be joined end to end */
        }
    }
}

static GBytes *decompress(GBytes *bytes, EvoUnpacked unpacked, GError **error)
{
    g_autoptr(Archive) archive = open_archive(bytes, TRUE);
    struct archive_entry *header = NULL;
    const int status =
        archive_errno(archive) == 0 ? archive_read_next_header(archive, &header) : ARCHIVE_FATAL;
    if (status == ARCHIVE_EOF) {
        return g_bytes_new("", 0);
    }
    if (status != ARCHIVE_OK) {
        fail_damaged(archive_error_string(archive), error);
        return NULL;
    }
    return read_content(archive, EVO_MAX_UNPACKED_SIZE, &unpacked, error);
}

GPtrArray *evo_unpack(GBytes *bytes, EvoUnpacked *unpacked, GError **error)
{
    g_autoptr(GPtrArray) entries = evo_entry_array_new();
    const Packing packing = packing_of(bytes);
    /* A compressed tar is inflated whole before it is read, so that the size limit also covers its
     * headers and the entries that are skipped. */
    g_autoptr(GBytes) plain =
        packing == PACKING_ARCHIVE
            ? g_bytes_ref(bytes)
            : (packing == PACKING_GZIP ? gunzip : decompress)(bytes, *unpacked, error);
    if (plain == NULL) {
        return NULL;
    }
    const gsize least = unpacked->bytes + g_bytes_get_size(plain);
    if (packing_of(plain) != PACKING_ARCHIVE) {
        EvoArchiveEntry *entry = g_new0(EvoArchiveEntry, 1);
        entry->bytes = g_steal_pointer(&plain);
        g_ptr_array_add(entries, entry);
    } else if (!read_entries(plain, entries, unpacked, error)) {
        return NULL;
    }
    unpacked->bytes = MAX(unpacked->bytes, least);
    return g_steal_pointer(&entries);
}
