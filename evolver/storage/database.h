/* SQLite with scoped transactions, checksummed values and errors that name the remedy.
 *
 * A database remembers its first fault and does nothing more until the transaction ends, so a
 * series of statements needs one check: evo_transaction_commit. One thread at a time. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct EvoDatabase EvoDatabase;
typedef struct EvoStatement EvoStatement;
typedef struct EvoDatabase EvoTransaction;

/* A kind of file. */
typedef struct {
    const char *noun; /* "run", for messages */
    int32_t application_id;
    int32_t version;
    const char *schema; /* SQL that makes the tables */
    int patience_ms;    /* for evo_database_set_patience, from the opening on; 0 for the default */
} EvoFormat;

/* Opens a file that exists, to write it. Fails with EVO_ERROR_INPUT if it is damaged, of another
 * kind or newer. `format` must outlive the database. */
EvoDatabase *evo_database_open(const char *path, const EvoFormat *format, GError **error);

/* The same for a reader, which changes no file. If a transaction finds the file half written, it
 * and all later ones read a private copy of the last committed state (journal.h). */
EvoDatabase *evo_database_open_read_only(const char *path, const EvoFormat *format, GError **error);

/* Goes on with a private copy of the database, which may be changed and is lost on closing. */
gboolean evo_database_use_scratch_copy(EvoDatabase *database, GError **error);

/* Whether the database is a private copy, for either reason. */
gboolean evo_database_is_copy(const EvoDatabase *database);

/* A new database is written as a draft, in one transaction, and gets its name only when it is
 * whole. So a failure leaves no half a file: closing deletes a draft that has not been published.
 * Never NULL, since publishing reports any fault. */
EvoDatabase *evo_database_draft(const char *draft_path, const EvoFormat *format);
gboolean evo_database_publish(EvoDatabase *draft, const char *path, GError **error);
void evo_database_close(EvoDatabase *database);

/* How long to wait for another process's transaction; at first, half a minute. */
void evo_database_set_patience(EvoDatabase *database, int milliseconds);

/* Whether the last transaction failed only because that wait ran out. */
gboolean evo_database_was_busy(const EvoDatabase *database);

/* Fails the current transaction because what was read makes no sense. */
void evo_database_damaged(EvoDatabase *database, const char *what);

/* Leaving scope without a commit rolls back. Committing reports the first fault, in reading too. */
EvoTransaction *evo_transaction_read(EvoDatabase *database);
EvoTransaction *evo_transaction_write(EvoDatabase *database);
gboolean evo_transaction_commit(EvoTransaction *transaction, GError **error);

/* Reports the first fault without committing. */
gboolean evo_transaction_check(EvoTransaction *transaction, GError **error);
void evo_transaction_end(EvoTransaction *transaction);

/* These need a transaction. A parameter in `sql` is written as a conversion of printf, so that
 * the compiler checks its type, and is bound, never pasted: %u, %jd, %ju, %f, %s, or %p for a
 * GVariant. NAN and a NULL text are stored as NULL. A floating variant is consumed, and stored with
 * a checksum. The first gives the first column of the first row, or 0. A statement is never NULL.
 */
int64_t evo_database_run(EvoDatabase *database, const char *sql, ...) G_GNUC_PRINTF(2, 3);
EvoStatement *evo_statement_new(EvoDatabase *database, const char *sql, ...) G_GNUC_PRINTF(2, 3);
void evo_statement_free(EvoStatement *statement);

/* Runs several statements, which have no parameters. */
void evo_database_run_script(EvoDatabase *database, const char *sql);

/* Moves to the next row. FALSE when there is none. */
gboolean evo_statement_step(EvoStatement *statement);

/* Moves to a row without which the database is damaged, as `missing` says. */
gboolean evo_statement_require_row(EvoStatement *statement, const char *missing);

/* Each reads the row's next column. NULL reads as 0, NAN or "". Texts and variants are lent until
 * the next step. A variant is never NULL: a wrong checksum is a fault. */
int64_t evo_column_int(EvoStatement *statement);
double evo_column_real(EvoStatement *statement);
const char *evo_column_text(EvoStatement *statement);
GVariant *evo_column_variant(EvoStatement *statement, const char *type);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoDatabase, evo_database_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoTransaction, evo_transaction_end)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoStatement, evo_statement_free)
