/* Messages between MPI ranks. MPI's own waits spin on a processor; these sleep. One thread only. */
#pragma once

#include <glib.h>

typedef enum {
    EVO_MAIL_PROBLEM, /* from rank 0, as are the next three */
    EVO_MAIL_JOBS,
    EVO_MAIL_HALT,
    EVO_MAIL_DISMISSAL,
    EVO_MAIL_READY, /* to rank 0 */
    EVO_MAIL_REPLIES,
} EvoMailKind;

typedef struct {
    guint sender;
    EvoMailKind kind;
    GVariant *content;
    gsize size; /* on the wire, in bytes */
} EvoLetter;

void evo_letter_free(EvoLetter *letter);

/* Where this process stands. */
typedef struct {
    guint rank;
    guint ranks;
    guint neighbours; /* ranks on this machine, this one included */
} EvoPlace;

EvoPlace evo_mail_open(void);

/* Waits until all that was sent has gone. Every rank must call it. */
void evo_mail_close(void);

/* Returns the size at once; the bytes travel during later calls. Consumes a floating reference,
 * and NULL stands for no content. */
gsize evo_mail_send(guint rank, EvoMailKind kind, GVariant *content);

/* The same, from rank 0 to each of the others. */
void evo_mail_send_all(EvoMailKind kind, GVariant *content);

/* The next letter from anyone: the first returns NULL if none has come, and the second waits. */
EvoLetter *evo_mail_check(void);
EvoLetter *evo_mail_await(void);

/* Sleeps for a small part of the wait that began at the monotonic time `since`. */
void evo_mail_pause(gint64 since);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoLetter, evo_letter_free)
