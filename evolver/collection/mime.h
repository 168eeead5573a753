/* Saved mail, which may be encoded and have attachments. */
#pragma once

#include <glib.h>

/* The decoded parts of a mail or a mailbox, as EvoArchiveEntry; NULL unless `bytes` are MIME. The
 * first text has no name, and keeps its line numbers. */
GPtrArray *evo_mime_parts(GBytes *bytes);
