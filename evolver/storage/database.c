#include "evolver/storage/database.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <sqlite3.h>

#include "evolver/base/codec.h"
#include "evolver/base/error.h"
#include "evolver/storage/journal.h"

enum { DEFAULT_PATIENCE_MS = 30000, DIGEST_SIZE = 32, MOST_READ_ATTEMPTS = 100 };

/* Where SQLite's file header counts the commits. */
enum { CHANGE_COUNTER_OFFSET = 24 };

struct EvoDatabase {
    sqlite3 *handle;
    char *path;
    const EvoFormat *format;
    GError *fault;
    gboolean busy;
    gboolean is_draft;
    gboolean read_only;      /* the handle is on the shared file, and cannot change it */
    gboolean copied;         /* the handle is on a private copy */
    uint32_t change_counter; /* when a read-only transaction began */
};

struct EvoStatement {
    EvoDatabase *database;
    sqlite3_stmt *handle; /* NULL after a fault, which SQLite's calls tolerate */
    int column;
    GPtrArray *lent; /* the variants of this row */
};

void evo_database_damaged(EvoDatabase *database, const char *what)
{
    if (database->fault == NULL) {
        evo_fail(&database->fault, EVO_ERROR_INPUT,
                 "%s is damaged (%s) and has been left as it is; restore it from a copy",
                 database->path, what);
    }
}

static char *explain(const EvoDatabase *database, int code)
{
    const int cause = sqlite3_system_errno(database->handle);
    switch (code) {
    case SQLITE_FULL:
        return g_strdup("the disk is full; free some space");
    case SQLITE_READONLY:
        return g_strdup("it or its folder is read-only; allow writing, or work on a copy");
    case SQLITE_BUSY:
        return g_strdup("another program keeps it locked; close that program");
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return g_strdup_printf("%s; check the disk's free space, quota and permissions",
                               cause != 0 ? g_strerror(cause) : sqlite3_errstr(code));
    default:
        return g_strdup(sqlite3_errmsg(database->handle));
    }
}

/* Records `code` if it is the first fault. */
static void check(EvoDatabase *database, int code)
{
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE || database->fault != NULL) {
        return;
    }
    /* Our SQL is fixed, so a plain error means that a table or column is not what it should be. */
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
        evo_database_damaged(database, sqlite3_errmsg(database->handle));
        return;
    }
    database->busy = code == SQLITE_BUSY;
    g_autofree char *explanation = explain(database, code);
    evo_fail(&database->fault, EVO_ERROR_FAILED, "cannot use %s: %s", database->path, explanation);
}

void evo_database_run_script(EvoDatabase *database, const char *sql)
{
    if (database->fault == NULL) {
        check(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
    }
}

/* Reads through SQLite's descriptor, because closing one of our own would drop SQLite's lock. */
static uint32_t read_change_counter(const EvoDatabase *database)
{
    sqlite3_file *file = NULL;
    uint32_t counter = 0;
    sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    if (file != NULL && file->pMethods != NULL) {
        file->pMethods->xRead(file, &counter, sizeof counter, CHANGE_COUNTER_OFFSET);
    }
    return counter;
}

static void fail_as_changed(EvoDatabase *database)
{
    g_clear_error(&database->fault);
    evo_fail(&database->fault, EVO_ERROR_FAILED,
             "%s changed while it was read, so its writer's locks do not reach this machine; "
             "nothing is harmed, so try again",
             database->path);
}

/* Where locks fail, a reader can see parts of two states, which must pass neither for the truth
 * nor for damage. */
static void check_unchanged(EvoDatabase *database)
{
    if (database->read_only && !sqlite3_get_autocommit(database->handle) &&
        (evo_journal_is_hot(sqlite3_db_filename(database->handle, "main")) ||
         read_change_counter(database) != database->change_counter)) {
        fail_as_changed(database);
    }
}

static gboolean report(EvoDatabase *database, GError **error)
{
    if (database->fault == NULL) {
        return TRUE;
    }
    g_propagate_error(error, g_steal_pointer(&database->fault));
    return FALSE;
}

/* The default rollback journal stays: unlike a write-ahead log it works on network file systems
 * and in read-only folders. */
static EvoDatabase *connect_to(const char *path, const EvoFormat *format, int flags)
{
    EvoDatabase *database = g_new0(EvoDatabase, 1);
    database->path = g_strdup(path);
    database->format = format;
    database->read_only = flags == SQLITE_OPEN_READONLY;
    /* An absolute path cannot be mistaken for a "file:" address. */
    g_autofree char *here = g_get_current_dir();
    g_autofree char *absolute =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(here, path, NULL);
    check(database, sqlite3_open_v2(absolute, &database->handle, flags, NULL));
    evo_database_set_patience(database,
                              format->patience_ms > 0 ? format->patience_ms : DEFAULT_PATIENCE_MS);
    return database;
}

static gboolean check_format(EvoDatabase *database, GError **error)
{
    const EvoFormat *format = database->format;
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(database);
    const int64_t kind = evo_database_run(database, "PRAGMA application_id");
    const int64_t version = evo_database_run(database, "PRAGMA user_version");
    if (kind != format->application_id || version < 1) {
        g_autofree char *what = g_strdup_printf("it does not hold a redbreed %s", format->noun);
        evo_database_damaged(database, what);
    }
    if (!evo_transaction_commit(transaction, error)) {
        return FALSE;
    }
    return version <= format->version ||
           evo_fail(error, EVO_ERROR_INPUT,
                    "%s has format %" G_GINT64_FORMAT ", and this redbreed reads up to format %d; "
                    "use a newer redbreed",
                    database->path, version, format->version);
}

EvoDatabase *evo_database_open(const char *path, const EvoFormat *format, GError **error)
{
    g_autoptr(EvoDatabase) database = connect_to(path, format, SQLITE_OPEN_READWRITE);
    return report(database, error) && check_format(database, error) ? g_steal_pointer(&database)
                                                                    : NULL;
}

EvoDatabase *evo_database_open_read_only(const char *path, const EvoFormat *format, GError **error)
{
    g_autoptr(EvoDatabase) database = connect_to(path, format, SQLITE_OPEN_READONLY);
    return report(database, error) && check_format(database, error) ? g_steal_pointer(&database)
                                                                    : NULL;
}

gboolean evo_database_use_scratch_copy(EvoDatabase *database, GError **error)
{
    g_autoptr(EvoDatabase) scratch = g_new0(EvoDatabase, 1);
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(database);
    /* An empty name is a temporary database, which stays in memory while it is small. */
    check(database, sqlite3_open("", &scratch->handle));
    /* A read takes the lock, and finds out whether the file is half written. */
    evo_database_run(database, "PRAGMA user_version");
    sqlite3_backup *backup = sqlite3_backup_init(scratch->handle, "main", database->handle, "main");
    check(database,
          backup != NULL ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(scratch->handle));
    sqlite3_backup_finish(backup);
    if (!evo_transaction_commit(transaction, error)) {
        return FALSE;
    }
    sqlite3 *shared = database->handle;
    database->handle = scratch->handle;
    scratch->handle = shared;
    database->read_only = FALSE;
    database->copied = TRUE;
    return TRUE;
}

EvoDatabase *evo_database_draft(const char *draft_path, const EvoFormat *format)
{
    g_unlink(draft_path);
    EvoDatabase *draft = connect_to(draft_path, format, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    draft->is_draft = TRUE;
    g_autofree char *sql =
        g_strdup_printf("BEGIN EXCLUSIVE; PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
                        format->application_id, format->version, format->schema);
    evo_database_run_script(draft, sql);
    return draft;
}

gboolean evo_database_publish(EvoDatabase *draft, const char *path, GError **error)
{
    if (!evo_transaction_commit(draft, error)) {
        return FALSE;
    }
    /* SQLite would play a deleted database's journal back into the new one. */
    evo_journal_remove(path);
    draft->is_draft = g_rename(draft->path, path) != 0;
    return !draft->is_draft ||
           evo_fail(error, EVO_ERROR_FAILED, "cannot make %s: %s", path, g_strerror(errno));
}

void evo_database_close(EvoDatabase *database)
{
    sqlite3_close_v2(database->handle);
    if (database->is_draft) {
        g_unlink(database->path);
        evo_journal_remove(database->path);
    }
    g_clear_error(&database->fault);
    g_free(database->path);
    g_free(database);
}

void evo_database_set_patience(EvoDatabase *database, int milliseconds)
{
    sqlite3_busy_timeout(database->handle, milliseconds);
}

gboolean evo_database_was_busy(const EvoDatabase *database)
{
    return database->busy;
}

gboolean evo_database_is_copy(const EvoDatabase *database)
{
    return database->copied;
}

static void roll_back(EvoDatabase *database)
{
    /* If this fails too, the journal stays, and the next writer rolls back. */
    if (!sqlite3_get_autocommit(database->handle)) {
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    }
}

/* Moves the connection to a rolled-back copy. FALSE if a live writer spoilt the copy. */
static gboolean begin_on_copy(EvoDatabase *database)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(EvoDatabaseCopy) copy =
        evo_database_copy_new(sqlite3_db_filename(database->handle, "main"), &cause);
    if (copy == NULL) {
        evo_fail(&database->fault, EVO_ERROR_FAILED,
                 "%s is half written, and a copy to read it from cannot be made: %s; set TMPDIR "
                 "to a folder with room for it",
                 database->path, cause->message);
        return TRUE;
    }
    if (!copy->consistent) {
        return FALSE;
    }
    sqlite3_close_v2(database->handle);
    database->read_only = FALSE;
    database->copied = TRUE;
    check(database,
          sqlite3_open_v2(copy->database, &database->handle, SQLITE_OPEN_READWRITE, NULL));
    evo_database_run_script(database, "BEGIN; PRAGMA schema_version");
    return TRUE;
}

/* FALSE if a writer got in between, so that it is worth another attempt. */
static gboolean begin_read_only(EvoDatabase *database)
{
    database->change_counter = read_change_counter(database);
    /* The first read takes the shared lock, and looks for a hot journal. */
    const int code =
        sqlite3_exec(database->handle, "BEGIN; PRAGMA schema_version", NULL, NULL, NULL);
    if (code != SQLITE_BUSY && read_change_counter(database) != database->change_counter) {
        roll_back(database);
        return FALSE;
    }
    /* SQLite gives the second code when the journal is gone before it can be opened. */
    if (code == SQLITE_READONLY || code == SQLITE_CANTOPEN) {
        roll_back(database);
        return begin_on_copy(database);
    }
    check(database, code);
    if (code == SQLITE_BUSY) {
        roll_back(database);
    }
    return TRUE;
}

EvoTransaction *evo_transaction_read(EvoDatabase *database)
{
    database->busy = FALSE;
    if (!database->read_only) {
        evo_database_run_script(database, "BEGIN");
        return database;
    }
    for (guint attempt = 0; attempt < MOST_READ_ATTEMPTS; attempt++) {
        if (begin_read_only(database)) {
            return database;
        }
    }
    fail_as_changed(database);
    return database;
}

EvoTransaction *evo_transaction_write(EvoDatabase *database)
{
    database->busy = FALSE;
    evo_database_run_script(database, "BEGIN EXCLUSIVE");
    return database;
}

gboolean evo_transaction_commit(EvoTransaction *transaction, GError **error)
{
    check_unchanged(transaction);
    evo_database_run_script(transaction, "COMMIT");
    return report(transaction, error);
}

gboolean evo_transaction_check(EvoTransaction *transaction, GError **error)
{
    check_unchanged(transaction);
    return report(transaction, error);
}

void evo_transaction_end(EvoTransaction *transaction)
{
    roll_back(transaction);
    g_clear_error(&transaction->fault);
}

/* SQLite notices a broken page, but not a changed byte inside a value. */
static void digest_of(const guint8 *data, gsize size, guint8 digest[DIGEST_SIZE])
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    gsize length = DIGEST_SIZE;
    if (size > 0) {
        g_checksum_update(checksum, data, (gssize)size);
    }
    g_checksum_get_digest(checksum, digest, &length);
}

static int bind_variant(sqlite3_stmt *handle, int parameter, GVariant *variant)
{
    gsize size = 0;
    guint8 *data = g_bytes_unref_to_data(evo_variant_pack(variant), &size);
    data = g_realloc(data, size + DIGEST_SIZE);
    digest_of(data, size, data + size);
    return sqlite3_bind_blob64(handle, parameter, data, size + DIGEST_SIZE, g_free);
}

static int bind_value(sqlite3_stmt *handle, int parameter, char conversion, va_list *values)
{
    switch (conversion) {
    case 'u':
        return sqlite3_bind_int64(handle, parameter, (int64_t)va_arg(*values, guint));
    case 'j':
        return sqlite3_bind_int64(handle, parameter, va_arg(*values, intmax_t));
    case 'f':
        return sqlite3_bind_double(handle, parameter, va_arg(*values, double));
    case 's':
        return sqlite3_bind_text(handle, parameter, g_strdup(va_arg(*values, char *)), -1, g_free);
    default:
        g_assert(conversion == 'p');
        return bind_variant(handle, parameter, va_arg(*values, GVariant *));
    }
}

static EvoStatement *prepare(EvoDatabase *database, const char *sql, va_list *values)
{
    EvoStatement *statement = g_new0(EvoStatement, 1);
    statement->database = database;
    statement->lent = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    g_autofree char *plain = g_strdup(sql);
    for (char *at = strchr(plain, '%'); at != NULL; at = strchr(at, '%')) {
        memset(at, ' ', at[1] == 'j' ? 3 : 2);
        *at = '?';
    }
    if (database->fault == NULL) {
        check(database, sqlite3_prepare_v2(database->handle, plain, -1, &statement->handle, NULL));
    }
    int parameter = 1;
    for (const char *at = strchr(sql, '%'); at != NULL; at = strchr(at + 1, '%')) {
        check(database, bind_value(statement->handle, parameter++, at[1], values));
    }
    return statement;
}

EvoStatement *evo_statement_new(EvoDatabase *database, const char *sql, ...)
{
    va_list values;
    va_start(values, sql);
    EvoStatement *statement = prepare(database, sql, &values);
    va_end(values);
    return statement;
}

int64_t evo_database_run(EvoDatabase *database, const char *sql, ...)
{
    va_list values;
    va_start(values, sql);
    g_autoptr(EvoStatement) statement = prepare(database, sql, &values);
    va_end(values);
    return evo_statement_step(statement) ? evo_column_int(statement) : 0;
}

void evo_statement_free(EvoStatement *statement)
{
    sqlite3_finalize(statement->handle);
    g_ptr_array_unref(statement->lent);
    g_free(statement);
}

gboolean evo_statement_step(EvoStatement *statement)
{
    statement->column = 0;
    g_ptr_array_set_size(statement->lent, 0);
    const int code =
        statement->database->fault == NULL ? sqlite3_step(statement->handle) : SQLITE_DONE;
    check(statement->database, code);
    return code == SQLITE_ROW;
}

gboolean evo_statement_require_row(EvoStatement *statement, const char *missing)
{
    const gboolean is_there = evo_statement_step(statement);
    if (!is_there) {
        evo_database_damaged(statement->database, missing);
    }
    return is_there;
}

int64_t evo_column_int(EvoStatement *statement)
{
    return sqlite3_column_int64(statement->handle, statement->column++);
}

double evo_column_real(EvoStatement *statement)
{
    const int column = statement->column++;
    return sqlite3_column_type(statement->handle, column) == SQLITE_NULL
               ? NAN
               : sqlite3_column_double(statement->handle, column);
}

const char *evo_column_text(EvoStatement *statement)
{
    const unsigned char *text = sqlite3_column_text(statement->handle, statement->column++);
    return text != NULL ? (const char *)text : "";
}

GVariant *evo_column_variant(EvoStatement *statement, const char *type)
{
    const int column = statement->column++;
    const guint8 *data = sqlite3_column_blob(statement->handle, column);
    const gsize stored = (gsize)sqlite3_column_bytes(statement->handle, column);
    gsize size = stored >= DIGEST_SIZE ? stored - DIGEST_SIZE : 0;
    guint8 digest[DIGEST_SIZE];
    digest_of(data, size, digest);
    if (stored < DIGEST_SIZE || memcmp(digest, data + size, DIGEST_SIZE) != 0) {
        evo_database_damaged(statement->database, "a value does not match its checksum");
        size = 0;
    }
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    GVariant *variant = evo_variant_unpack(type, bytes);
    g_ptr_array_add(statement->lent, variant);
    return variant;
}
