/* A field of thousands has millions of pairs, so a row of the table holds a block of one owner's
 * records, and each number in it takes only the bytes that it needs (LEB128). Rows are added and
 * dropped but never changed, so processes that write at the same time cannot undo each other. */
#include "evolver/ranking/pair-cache.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "evolver/base/error.h"
#include "evolver/storage/database.h"

enum { DEFAULT_MOST_BYTES = 1 << 30, RECORD_NUMBERS = 11 };

/* Another format gets another file name, so that two versions of the program can share a folder. */
static const char FILE_NAME[] = "pairs-1.sqlite";
static const EvoFormat FORMAT = {
    .noun = "cache",
    .application_id = 0x52425043, /* "RBPC" */
    .version = 1,
    .schema = "CREATE TABLE blocks (number INTEGER PRIMARY KEY, setting INTEGER NOT NULL,"
              " owner INTEGER NOT NULL, records BLOB NOT NULL);"
              "CREATE INDEX blocks_by_owner ON blocks (setting, owner);",
    .patience_ms = 2000, /* playing on without the cache is better than waiting for it */
};

struct EvoPairCache {
    char *path;
    int64_t most_bytes;
    EvoDatabase *database; /* NULL after a fault */
    GStatBuf opened;       /* tells that file from a later one of its name */
    char *warning;
};

static void give_up(EvoPairCache *cache, const GError *cause)
{
    g_clear_pointer(&cache->database, evo_database_close);
    cache->warning =
        cause->code == EVO_ERROR_INPUT
            ? g_strdup_printf("warning: the cache %s is damaged and was not used; delete it",
                              cache->path)
            : g_strdup_printf("warning: results were not cached: %s", cause->message);
}

static gboolean create(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        return evo_fail(error, EVO_ERROR_FAILED, "cannot make %s: %s; set XDG_CACHE_HOME", folder,
                        g_strerror(errno));
    }
    g_autofree char *draft_path = g_strdup_printf("%s.%d", path, (int)getpid());
    g_autoptr(EvoDatabase) draft = evo_database_draft(draft_path, &FORMAT);
    /* Another process may have made one meanwhile. */
    return g_file_test(path, G_FILE_TEST_EXISTS) || evo_database_publish(draft, path, error);
}

static void open_file(EvoPairCache *cache)
{
    g_autoptr(GError) cause = NULL;
    if (g_file_test(cache->path, G_FILE_TEST_EXISTS) || create(cache->path, &cause)) {
        g_stat(cache->path, &cache->opened);
        cache->database = evo_database_open(cache->path, &FORMAT, &cause);
    }
    if (cache->database == NULL) {
        give_up(cache, cause);
    }
}

static gboolean was_deleted(const EvoPairCache *cache)
{
    GStatBuf now;
    return g_stat(cache->path, &now) != 0 || now.st_ino != cache->opened.st_ino;
}

/* Users may delete the cache at any time, and then a new one takes its place. */
static gboolean is_ready(EvoPairCache *cache)
{
    if (cache->database != NULL && was_deleted(cache)) {
        g_clear_pointer(&cache->database, evo_database_close);
        open_file(cache);
    }
    return cache->database != NULL;
}

EvoPairCache *evo_pair_cache_open_at(const char *folder, int64_t most_bytes)
{
    EvoPairCache *cache = g_new0(EvoPairCache, 1);
    cache->path = g_build_filename(folder, FILE_NAME, NULL);
    cache->most_bytes = most_bytes;
    open_file(cache);
    return cache;
}

EvoPairCache *evo_pair_cache_open(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), PACKAGE_NAME, NULL);
    return evo_pair_cache_open_at(folder, DEFAULT_MOST_BYTES);
}

void evo_pair_cache_close(EvoPairCache *cache)
{
    g_clear_pointer(&cache->database, evo_database_close);
    g_free(cache->path);
    g_free(cache->warning);
    g_free(cache);
}

const char *evo_pair_cache_warning(const EvoPairCache *cache)
{
    return cache->warning;
}

static void encode(const EvoPairRecord *record, GString *block)
{
    const EvoPairResult *result = &record->result;
    const uint64_t numbers[RECORD_NUMBERS] = {
        record->other,      result->rounds,     result->wins[0],   result->wins[1],
        result->ties[0],    result->ties[1],    result->points[0], result->points[1],
        result->squares[0], result->squares[1], result->turns};
    for (guint i = 0; i < RECORD_NUMBERS; i++) {
        uint64_t rest = numbers[i];
        for (; rest >= 0x80; rest >>= 7) {
            g_string_append_c(block, (char)(rest | 0x80));
        }
        g_string_append_c(block, (char)rest);
    }
}

/* Reads the record at `*at` and moves past it. FALSE if no whole record is left. */
static gboolean decode(const guint8 *block, gsize size, gsize *at, EvoPairRecord *record)
{
    uint64_t n[RECORD_NUMBERS] = {0};
    for (guint i = 0; i < RECORD_NUMBERS; i++) {
        guint8 byte = 0x80;
        for (guint shift = 0; byte >= 0x80; shift += 7) {
            if (*at == size || shift >= 64) {
                return FALSE;
            }
            byte = block[(*at)++];
            n[i] |= (uint64_t)(byte & 0x7f) << shift;
        }
    }
    record->other = n[0];
    record->result =
        (EvoPairResult){n[1], {n[2], n[3]}, {n[4], n[5]}, {n[6], n[7]}, {n[8], n[9]}, n[10]};
    return TRUE;
}

static gboolean read_blocks(EvoDatabase *database, uint64_t setting, const uint64_t *owners,
                            guint count, EvoPairVisitor visit, gpointer data, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(database);
    for (guint i = 0; i < count; i++) {
        g_autoptr(EvoStatement) select = evo_statement_new(
            database, "SELECT records FROM blocks WHERE setting = %ju AND owner = %ju", setting,
            owners[i]);
        while (evo_statement_step(select)) {
            gsize size = 0;
            const guint8 *block =
                g_variant_get_fixed_array(evo_column_variant(select, "ay"), &size, 1);
            EvoPairRecord record = {.owner = owners[i]};
            for (gsize at = 0; decode(block, size, &at, &record);) {
                visit(&record, data);
            }
        }
    }
    return evo_transaction_commit(transaction, error);
}

void evo_pair_cache_read(EvoPairCache *cache, uint64_t setting, const uint64_t *owners, guint count,
                         EvoPairVisitor visit, gpointer data)
{
    g_autoptr(GError) cause = NULL;
    if (is_ready(cache) &&
        !read_blocks(cache->database, setting, owners, count, visit, data, &cause) &&
        !was_deleted(cache)) {
        give_up(cache, cause);
    }
}

/* The file does not shrink, but later blocks take the pages that this frees. */
static void drop_oldest_if_full(const EvoPairCache *cache)
{
    evo_database_run(
        cache->database,
        "DELETE FROM blocks WHERE number < (SELECT CASE WHEN"
        " (page_count - freelist_count) * page_size > %jd THEN"
        " ((SELECT min(number) FROM blocks) + (SELECT max(number) FROM blocks) + 2) / 2 ELSE 0 END"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size)",
        cache->most_bytes);
}

static gboolean write_blocks(const EvoPairCache *cache, uint64_t setting,
                             const EvoPairRecord *records, guint count, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_write(cache->database);
    drop_oldest_if_full(cache);
    g_autoptr(GString) block = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        encode(&records[i], block);
        if (i + 1 == count || records[i + 1].owner != records[i].owner) {
            evo_database_run(
                cache->database, "INSERT INTO blocks VALUES (NULL, %ju, %ju, %p)", setting,
                records[i].owner,
                g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, block->str, block->len, 1));
            g_string_truncate(block, 0);
        }
    }
    return evo_transaction_commit(transaction, error);
}

void evo_pair_cache_write(EvoPairCache *cache, uint64_t setting, const EvoPairRecord *records,
                          guint count)
{
    g_autoptr(GError) cause = NULL;
    if (count > 0 && is_ready(cache) && !write_blocks(cache, setting, records, count, &cause) &&
        !was_deleted(cache)) {
        give_up(cache, cause);
    }
}
