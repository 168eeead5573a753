/* Messages between MPI ranks. MPI's own waits spin on a processor; these sleep. One thread only. */
#pragma once

#include <glib.h>

/* The numbers are MPI tags. SETUP, END and READY keep theirs in every release, so that two builds
 * can always find out that they differ. */
typedef enum {
    EVO_MESSAGE_SETUP = 0,   /* from rank 0, as are the next three: the threads asked for, as "u" */
    EVO_MESSAGE_JOB = 1,     /* EVO_JOB_TYPE */
    EVO_MESSAGE_HALT = 2,    /* the results of all jobs will be thrown away */
    EVO_MESSAGE_END = 3,     /* the worker exits */
    EVO_MESSAGE_READY = 4,   /* to rank 0, for SETUP: EVO_READY_TYPE */
    EVO_MESSAGE_RESULTS = 5, /* to rank 0, for every JOB, halted or not: EVO_RESULTS_TYPE */
    EVO_MESSAGE_START = 6,   /* from rank 0, once all are ready: an EvoMpiStart */
} EvoMessageKind;

/* The worker's threads and its build stamp. */
#define EVO_READY_TYPE "(us)"
/* A ticket, the objective's number, its definition if the number is new, the turns expected of a
 * round, and the bouts. */
#define EVO_JOB_TYPE "(uumvdv)"
/* The job's ticket, the EvoAppetite of the worker's GPU, and the results. */
#define EVO_RESULTS_TYPE "(udduv)"

typedef struct {
    guint sender;
    EvoMessageKind kind;
    GVariant *content;
    gsize size; /* on the wire, in bytes */
} EvoMessage;

void evo_message_free(EvoMessage *message);

/* Where this process stands. */
typedef struct {
    guint rank;
    guint ranks;
    guint neighbours;        /* ranks on this machine, this one included */
    guint seat;              /* its number among those */
    gboolean allows_threads; /* beside the one that calls MPI */
} EvoMpiPlace;

EvoMpiPlace evo_mpi_open(void);

/* Waits until all that was sent has gone. Every rank must call it. */
void evo_mpi_close(void);

/* Returns the size at once; the bytes travel during later calls. Consumes a floating reference,
 * and NULL stands for no content. */
gsize evo_message_send(guint rank, EvoMessageKind kind, GVariant *content);

/* The same, from rank 0 to each of the others. */
void evo_message_send_all(EvoMessageKind kind, GVariant *content);

/* The next message from anyone: the first returns NULL if none has come, and the second waits. */
EvoMessage *evo_message_check(void);
EvoMessage *evo_message_await(void);

/* The microseconds to sleep before looking again, in a wait that began at the monotonic time
 * `since`: a small part of the wait so far. */
gulong evo_message_poll_interval(gint64 since);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoMessage, evo_message_free)
