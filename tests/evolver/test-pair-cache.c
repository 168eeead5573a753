/* The cache of pairs, when its file is deleted or locked. */
#include <sqlite3.h>

#include "evolver/ranking/pair-cache.h"
#include "tests/support/scratch.h"

static void write_record(EvoPairCache *cache)
{
    evo_pair_cache_write(cache, 1, &(EvoPairRecord){1, 2, {.rounds = 1}}, 1);
}

static void count_record(G_GNUC_UNUSED const EvoPairRecord *record, gpointer count)
{
    ++*(guint *)count;
}

static guint count_records(EvoPairCache *cache)
{
    guint count = 0;
    evo_pair_cache_read(cache, 1, &(uint64_t){1}, 1, count_record, &count);
    g_assert_null(evo_pair_cache_warning(cache));
    return count;
}

static sqlite3 *begin(const char *path, const char *sql)
{
    sqlite3 *handle = NULL;
    g_assert_cmpint(sqlite3_open(path, &handle), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_exec(handle, sql, NULL, NULL, NULL), ==, SQLITE_OK);
    return handle;
}

static void test_deleted_while_in_use(void)
{
    const char *folder = scratch_folder();
    g_autofree char *path = g_build_filename(folder, "pairs-1.sqlite", NULL);
    g_autoptr(EvoPairCache) cache = evo_pair_cache_open_at(folder, G_MAXINT32);
    write_record(cache);
    g_assert_cmpint(g_unlink(path), ==, 0);
    write_record(cache);
    g_assert_null(evo_pair_cache_warning(cache));
    g_autoptr(EvoPairCache) later = evo_pair_cache_open_at(folder, G_MAXINT32);
    g_assert_cmpuint(count_records(later), ==, 1);
}

static void test_deleted_after_a_crash(void)
{
    const char *folder = scratch_folder();
    g_autofree char *path = g_build_filename(folder, "pairs-1.sqlite", NULL);
    g_autofree char *journal = g_strconcat(path, "-journal", NULL);
    g_autoptr(EvoPairCache) cache = evo_pair_cache_open_at(folder, G_MAXINT32);
    write_record(cache);
    sqlite3 *writer = begin(path, "PRAGMA synchronous = OFF; BEGIN; DELETE FROM blocks");
    g_autofree char *content = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(journal, &content, &size, NULL));
    sqlite3_close(writer);
    g_assert_true(g_file_set_contents(journal, content, (gssize)size, NULL));
    g_assert_cmpint(g_unlink(path), ==, 0);

    g_autoptr(EvoPairCache) later = evo_pair_cache_open_at(folder, G_MAXINT32);
    write_record(later);
    g_assert_cmpuint(count_records(later), ==, 1);
}

static gint64 slept;

static int count_sleep(G_GNUC_UNUSED sqlite3_vfs *vfs, int microseconds)
{
    slept += microseconds;
    return microseconds;
}

/* SQLite's sleeps are added up, and not slept. */
static void test_locked(void)
{
    const char *folder = scratch_folder();
    g_autofree char *path = g_build_filename(folder, "pairs-1.sqlite", NULL);
    evo_pair_cache_close(evo_pair_cache_open_at(folder, G_MAXINT32));
    sqlite3 *holder = begin(path, "BEGIN EXCLUSIVE");
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    int (*const real_sleep)(sqlite3_vfs *, int) = vfs->xSleep;
    vfs->xSleep = count_sleep;
    g_autoptr(EvoPairCache) cache = evo_pair_cache_open_at(folder, G_MAXINT32);
    write_record(cache);
    vfs->xSleep = real_sleep;
    sqlite3_close(holder);
    g_assert_nonnull(strstr(evo_pair_cache_warning(cache), "locked"));
    g_assert_cmpint(slept, <=, (gint64)2 * G_USEC_PER_SEC);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pair-cache/deleted-while-in-use", test_deleted_while_in_use);
    g_test_add_func("/pair-cache/deleted-after-a-crash", test_deleted_after_a_crash);
    g_test_add_func("/pair-cache/locked", test_locked);
    return g_test_run();
}
