#include "evolver/run/mail.h"

#include <mpi.h>

#include "evolver/base/codec.h"

/* In microseconds. Sleeping a sixteenth of the wait so far adds at most that share to it. */
enum { LEAST_PAUSE = 50, MOST_PAUSE = 20000, WAIT_PER_PAUSE = 16 };

typedef struct {
    MPI_Request request;
    GBytes *bytes;
} Parcel;

/* Parcels under way. Like MPI itself, this exists once in a process. */
static GArray *outbox;

void evo_letter_free(EvoLetter *letter)
{
    g_variant_unref(letter->content);
    g_free(letter);
}

static guint size_of(MPI_Comm group)
{
    int size = 0;
    MPI_Comm_size(group, &size);
    return (guint)size;
}

/* MPI's default answer to a fault is to end all ranks, so no call's status needs a check. */
EvoPlace evo_mail_open(void)
{
    int level = 0;
    int rank = 0;
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    const EvoPlace place = {(guint)rank, size_of(MPI_COMM_WORLD), size_of(machine)};
    MPI_Comm_free(&machine);
    outbox = g_array_new(FALSE, TRUE, sizeof(Parcel));
    return place;
}

void evo_mail_pause(gint64 since)
{
    const gint64 pause = (g_get_monotonic_time() - since) / WAIT_PER_PAUSE;
    g_usleep((gulong)CLAMP(pause, LEAST_PAUSE, MOST_PAUSE));
}

static gboolean is_done(MPI_Request *request)
{
    int done = 0;
    MPI_Test(request, &done, MPI_STATUS_IGNORE);
    return done;
}

static void tend_outbox(void)
{
    for (guint i = outbox->len; i-- > 0;) {
        Parcel *parcel = &g_array_index(outbox, Parcel, i);
        if (is_done(&parcel->request)) {
            g_bytes_unref(parcel->bytes);
            g_array_remove_index_fast(outbox, i);
        }
    }
}

void evo_mail_close(void)
{
    for (const gint64 since = g_get_monotonic_time(); outbox->len > 0; evo_mail_pause(since)) {
        tend_outbox();
    }
    g_clear_pointer(&outbox, g_array_unref);
    MPI_Finalize();
}

static GBytes *wrap(GVariant *content)
{
    return evo_variant_pack(g_variant_new_variant(content != NULL ? content : g_variant_new("()")));
}

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): tend_outbox completes each request */
static void post(guint rank, EvoMailKind kind, GBytes *bytes)
{
    g_array_set_size(outbox, outbox->len + 1);
    Parcel *parcel = &g_array_index(outbox, Parcel, outbox->len - 1);
    parcel->bytes = g_bytes_ref(bytes);
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    g_assert(size <= G_MAXINT);
    MPI_Isend(data, (int)size, MPI_BYTE, (int)rank, (int)kind, MPI_COMM_WORLD, &parcel->request);
}

gsize evo_mail_send(guint rank, EvoMailKind kind, GVariant *content)
{
    g_autoptr(GBytes) bytes = wrap(content);
    post(rank, kind, bytes);
    return g_bytes_get_size(bytes);
}

void evo_mail_send_all(EvoMailKind kind, GVariant *content)
{
    g_autoptr(GBytes) bytes = wrap(content);
    for (guint rank = 1; rank < size_of(MPI_COMM_WORLD); rank++) {
        post(rank, kind, bytes);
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
        evo_mail_pause(since);
    }
    return g_bytes_new_take(data, (gsize)size);
}

EvoLetter *evo_mail_check(void)
{
    tend_outbox();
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
    EvoLetter *letter = g_new(EvoLetter, 1);
    *letter = (EvoLetter){(guint)status.MPI_SOURCE, (EvoMailKind)status.MPI_TAG,
                          g_variant_get_variant(wrapped), g_bytes_get_size(bytes)};
    return letter;
}

EvoLetter *evo_mail_await(void)
{
    for (const gint64 since = g_get_monotonic_time();; evo_mail_pause(since)) {
        EvoLetter *letter = evo_mail_check();
        if (letter != NULL) {
            return letter;
        }
    }
}
