/* A reader whose locks do not reach the writer. */
#include <glib/gstdio.h>
#include <sqlite3.h>

#include "evolver/base/error.h"
#include "evolver/storage/database.h"

static const EvoFormat FORMAT = {.noun = "test",
                                 .application_id = 1,
                                 .version = 1,
                                 .schema = "CREATE TABLE t (n); INSERT INTO t VALUES (1)"};

static int64_t read_number(EvoDatabase *database)
{
    g_autoptr(EvoStatement) row = evo_statement_new(database, "SELECT n FROM t");
    return evo_statement_step(row) ? evo_column_int(row) : 0;
}

static void test_commit_during_a_read(void)
{
    g_autofree char *folder = g_dir_make_tmp("database-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "test.sqlite", NULL);
    g_autofree char *draft_path = g_strconcat(path, ".new", NULL);
    EvoDatabase *draft = evo_database_draft(draft_path, &FORMAT);
    g_assert_true(evo_database_publish(draft, path, NULL));
    evo_database_close(draft);
    sqlite3 *writer = NULL;
    g_assert_cmpint(sqlite3_open_v2(path, &writer, SQLITE_OPEN_READWRITE, "unix-none"), ==, 0);
    g_autoptr(EvoDatabase) reader = evo_database_open_read_only(path, &FORMAT, NULL);
    g_autoptr(GError) error = NULL;
    {
        g_autoptr(EvoTransaction) transaction = evo_transaction_read(reader);
        g_assert_cmpint(read_number(reader), ==, 1);
        g_assert_cmpint(sqlite3_exec(writer, "UPDATE t SET n = 2", NULL, NULL, NULL), ==, 0);
        g_assert_false(evo_transaction_commit(transaction, &error));
        g_assert_error(error, EVO_ERROR, EVO_ERROR_FAILED);
        g_assert_nonnull(strstr(error->message, "try again"));
    }

    /* The writer stops halfway through its next commit, and later finishes it unharmed. */
    g_assert_cmpint(sqlite3_exec(writer, "BEGIN; UPDATE t SET n = 3", NULL, NULL, NULL), ==, 0);
    g_assert_cmpint(sqlite3_db_cacheflush(writer), ==, 0);
    g_autoptr(EvoTransaction) halfway = evo_transaction_read(reader);
    g_assert_cmpint(read_number(reader), ==, 2);
    g_assert_true(evo_transaction_commit(halfway, NULL));
    g_assert_true(evo_database_is_copy(reader));
    g_assert_cmpint(sqlite3_exec(writer, "COMMIT", NULL, NULL, NULL), ==, 0);
    sqlite3_close(writer);
    g_autoptr(EvoDatabase) later = evo_database_open_read_only(path, &FORMAT, NULL);
    g_assert_cmpint(read_number(later), ==, 3);

    g_assert_cmpint(g_unlink(path), ==, 0);
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/database/commit-during-a-read", test_commit_during_a_read);
    return g_test_run();
}
