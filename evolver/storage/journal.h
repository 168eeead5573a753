/* SQLite's rollback journal, as a reader meets it.
 *
 * A journal is "hot" while its database is half written. Its writer may have been killed, or may
 * be alive on a machine whose locks do not reach this one. A reader cannot tell which, so it must
 * leave both files alone, and roll back a private copy instead. */
#pragma once

#include <glib.h>

gboolean evo_journal_is_hot(const char *database);
void evo_journal_remove(const char *database);

/* A database and its journal, in a temporary folder. */
typedef struct {
    char *folder;
    char *database;
    gboolean consistent; /* FALSE, and useless, if a live writer moved on during the copy */
} EvoDatabaseCopy;

EvoDatabaseCopy *evo_database_copy_new(const char *database, GError **error);

/* Deletes the files. A connection that has the copy open can still read it. */
void evo_database_copy_free(EvoDatabaseCopy *copy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoDatabaseCopy, evo_database_copy_free)
