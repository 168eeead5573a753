#include "evolver/exec/mpi-message.h"

#include <mpi.h>

#include "evolver/base/codec.h"

/* In microseconds. Sleeping a sixteenth of the wait so far adds at most that share to it. */
enum { LEAST_PAUSE = 250, MOST_PAUSE = 20000, WAIT_PER_PAUSE = 16 };

typedef struct {
    MPI_Request request;
    GBytes *bytes;
} PendingSend;

/* Messages under way. Like MPI itself, this exists once in a process. */
static GArray *pending_sends;

void evo_message_free(EvoMessage *message)
{
    g_variant_unref(message->content);
    g_free(message);
}

static guint size_of(MPI_Comm group)
{
    int size = 0;
    MPI_Comm_size(group, &size);
    return (guint)size;
}

/* MPI's default answer to a fault is to end all ranks, so no call's status needs a check. */
EvoMpiPlace evo_mpi_open(void)
{
    int level = 0;
    int rank = 0;
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    int seat = 0;
    MPI_Comm_rank(machine, &seat);
    const EvoMpiPlace place = {(guint)rank, size_of(MPI_COMM_WORLD), size_of(machine), (guint)seat,
                               level >= MPI_THREAD_FUNNELED};
    MPI_Comm_free(&machine);
    pending_sends = g_array_new(FALSE, TRUE, sizeof(PendingSend));
    return place;
}

gulong evo_message_poll_interval(gint64 since)
{
    const gint64 pause = (g_get_monotonic_time() - since) / WAIT_PER_PAUSE;
    return (gulong)CLAMP(pause, LEAST_PAUSE, MOST_PAUSE);
}

static gboolean is_done(MPI_Request *request)
{
    int done = 0;
    MPI_Test(request, &done, MPI_STATUS_IGNORE);
    return done;
}

static void complete_sends(void)
{
    for (guint i = pending_sends->len; i-- > 0;) {
        PendingSend *pending = &g_array_index(pending_sends, PendingSend, i);
        if (is_done(&pending->request)) {
            g_bytes_unref(pending->bytes);
            g_array_remove_index_fast(pending_sends, i);
        }
    }
}

void evo_mpi_close(void)
{
    for (const gint64 since = g_get_monotonic_time(); pending_sends->len > 0;
         g_usleep(evo_message_poll_interval(since))) {
        complete_sends();
    }
    g_clear_pointer(&pending_sends, g_array_unref);
    MPI_Finalize();
}

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): complete_sends completes each request */
gsize evo_message_send(guint rank, EvoMessageKind kind, GVariant *content)
{
    g_array_set_size(pending_sends, pending_sends->len + 1);
    PendingSend *pending = &g_array_index(pending_sends, PendingSend, pending_sends->len - 1);
    pending->bytes =
        evo_variant_pack(g_variant_new_variant(content != NULL ? content : g_variant_new("()")));
    gsize size = 0;
    const void *data = g_bytes_get_data(pending->bytes, &size);
    g_assert(size <= G_MAXINT);
    MPI_Isend(data, (int)size, MPI_BYTE, (int)rank, (int)kind, MPI_COMM_WORLD, &pending->request);
    return size;
}

void evo_message_send_all(EvoMessageKind kind, GVariant *content)
{
    g_autoptr(GVariant) shared = content != NULL ? g_variant_ref_sink(content) : NULL;
    for (guint rank = 1; rank < size_of(MPI_COMM_WORLD); rank++) {
        evo_message_send(rank, kind, shared);
    }
}

/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

static GBytes *receive(MPI_Message *message, const MPI_Status *status)
{
    int size = 0;
    MPI_Get_count(status, MPI_BYTE, &size);
    void *data = g_malloc((gsize)size);
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Imrecv(data, size, MPI_BYTE, message, &request);
    for (const gint64 since = g_get_monotonic_time(); !is_done(&request);) {
        g_usleep(evo_message_poll_interval(since));
    }
    return g_bytes_new_take(data, (gsize)size);
}

EvoMessage *evo_message_check(void)
{
    complete_sends();
    MPI_Message message = MPI_MESSAGE_NULL;
    MPI_Status status;
    int found = 0;
    /* Open MPI reads the network only after it has looked for a match, so it takes two looks. */
    for (guint look = 0; look < 2 && !found; look++) {
        MPI_Improbe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &message, &status);
    }
    if (!found) {
        return NULL;
    }
    g_autoptr(GBytes) bytes = receive(&message, &status);
    g_autoptr(GVariant) wrapped = evo_variant_unpack("v", bytes);
    EvoMessage *received = g_new(EvoMessage, 1);
    *received = (EvoMessage){(guint)status.MPI_SOURCE, (EvoMessageKind)status.MPI_TAG,
                             g_variant_get_variant(wrapped), g_bytes_get_size(bytes)};
    return received;
}

EvoMessage *evo_message_await(void)
{
    for (const gint64 since = g_get_monotonic_time();; g_usleep(evo_message_poll_interval(since))) {
        EvoMessage *received = evo_message_check();
        if (received != NULL) {
            return received;
        }
    }
}
