/* Unpacks .zip, .tar, .gz, .bz2, .xz and .zst into memory, so no entry's name is ever used as a
 * path. */
#pragma once

#include <glib.h>

typedef struct {
    char *name;    /* NULL for the content of a compressed file, or the text of a mail */
    GBytes *bytes; /* NULL unless it is a file, or a link to a file in the archive */
    char *target;  /* where a link leads, as an absolute path with the archive for its root */
} EvoArchiveEntry;

/* What has been counted against the limits in limits.h. */
typedef struct {
    gsize bytes;
    guint entries;
} EvoUnpacked;

/* An empty array that frees the entries put in it. */
GPtrArray *evo_entry_array_new(void);

/* Goes by the first bytes, not by the name. */
gboolean evo_is_archive(GBytes *bytes);

/* The entries other than folders, sorted by name. A damaged archive gives none. */
GPtrArray *evo_unpack(GBytes *bytes, EvoUnpacked *unpacked, GError **error);
