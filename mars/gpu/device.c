#include "mars/gpu/device.h"

#include "mars/gpu/opencl.h"

/* A desktop that shares the GPU can draw between two launches. */
static const double LAUNCH_SECONDS = 0.02;

enum {
    FIRST_LEGS = 2,
    MOST_LEGS = 1 << 20,
    /* In microseconds. OpenCL's own waits may spin on a processor, and never give up. A driver may
     * still be compiling during the first launch. */
    POLL_PAUSE = 200,
    PATIENCE = 120 * G_USEC_PER_SEC,
    PATIENCE_ONCE_STOPPED = G_USEC_PER_SEC,
};

/* In the order of the kernel's arguments. */
typedef enum { ARENA, BOARD, LANES, CORES, QUEUES, MARKS, BUFFERS } Buffer;

/* A parcel in the arena. */
typedef struct {
    MarsParcel *parcel;
    guint slot;
    uint32_t start;
    uint32_t untaken; /* tasks */
} Lodger;

struct MarsDevice {
    MarsLayout layout;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
    cl_mem buffers[BUFFERS];
    cl_event launch; /* the one under way */
    GQueue sent;     /* MarsParcel that are not yet in the arena */
    GArray *lodgers; /* oldest first */
    MarsBoard board;
    guint unfinished; /* tasks */
    guint last_taken; /* likewise, by the last launch */
    cl_int legs;
    double leg_seconds;
    double seconds;
};

static gboolean compile(MarsDevice *device, cl_device_id id, GError **error)
{
    cl_int status = CL_SUCCESS;
    const char *source = MARS_KERNEL_SOURCE;
    g_autofree char *options = mars_layout_options(&device->layout);
    device->program = mars_cl.CreateProgramWithSource(device->context, 1, &source, NULL, &status);
    if (status == CL_SUCCESS) {
        status = mars_cl.BuildProgram(device->program, 1, &id, options, NULL, NULL);
    }
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        gsize size = 0;
        mars_cl.GetProgramBuildInfo(device->program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
        g_autofree char *log = g_malloc0(size + 1);
        mars_cl.GetProgramBuildInfo(device->program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
        return mars_fail(error, MARS_ERROR_DEVICE, "its driver cannot compile the kernel: %.500s",
                         g_strstrip(log));
    }
    if (status == CL_SUCCESS) {
        device->kernel = mars_cl.CreateKernel(device->program, "play", &status);
    }
    return mars_opencl_check(status, "compile the kernel", error);
}

static gboolean allocate(MarsDevice *device, GError **error)
{
    const MarsLayout *layout = &device->layout;
    const gsize sizes[BUFFERS] = {
        [ARENA] = layout->arena_words * sizeof(uint32_t),
        [BOARD] = sizeof(MarsBoard),
        [LANES] = layout->lanes * sizeof(uint32_t) * MARS_LANE_WORDS,
        [CORES] = layout->lanes * layout->core_bytes,
        [QUEUES] = layout->lanes * layout->queue_bytes,
        [MARKS] = layout->lanes * layout->mark_bytes,
    };
    cl_int status = CL_SUCCESS;
    for (Buffer i = 0; i < BUFFERS && status == CL_SUCCESS; i++) {
        device->buffers[i] =
            mars_cl.CreateBuffer(device->context, CL_MEM_READ_WRITE, sizes[i], NULL, &status);
        if (status == CL_SUCCESS) {
            status = mars_cl.SetKernelArg(device->kernel, i, sizeof(cl_mem), &device->buffers[i]);
        }
    }
    return mars_opencl_check(status, "hold the cores", error);
}

MarsDevice *mars_device_new(const MarsGpu *gpu, const MarsRules *rules, gboolean is_alone,
                            const char *wish, GError **error)
{
    g_autoptr(MarsDevice) device = g_new0(MarsDevice, 1);
    device->lodgers = g_array_new(FALSE, FALSE, sizeof(Lodger));
    device->legs = FIRST_LEGS;
    if (!mars_layout_choose(gpu, rules, is_alone, wish, &device->layout, error)) {
        return NULL;
    }
    cl_device_id id = gpu->id;
    cl_int status = CL_SUCCESS;
    device->context = mars_cl.CreateContext(NULL, 1, &id, NULL, NULL, &status);
    if (status == CL_SUCCESS) {
        device->queue =
            mars_cl.CreateCommandQueue(device->context, id, CL_QUEUE_PROFILING_ENABLE, &status);
    }
    return mars_opencl_check(status, "start", error) && compile(device, id, error) &&
                   allocate(device, error) && mars_device_abandon(device, error)
               ? g_steal_pointer(&device)
               : NULL;
}

void mars_device_free(MarsDevice *device)
{
    /* Releasing what a stuck launch holds would wait for it. */
    if (device->launch == NULL) {
        for (Buffer i = 0; i < BUFFERS; i++) {
            g_clear_pointer(&device->buffers[i], mars_cl.ReleaseMemObject);
        }
        g_clear_pointer(&device->kernel, mars_cl.ReleaseKernel);
        g_clear_pointer(&device->program, mars_cl.ReleaseProgram);
        g_clear_pointer(&device->queue, mars_cl.ReleaseCommandQueue);
        g_clear_pointer(&device->context, mars_cl.ReleaseContext);
    }
    g_queue_clear(&device->sent);
    g_array_unref(device->lodgers);
    g_free(device);
}

const MarsLayout *mars_device_layout(const MarsDevice *device)
{
    return &device->layout;
}

/* What is sent now arrives after the launch under way, so the width provides for two launches. */
MarsDevicePace mars_device_pace(const MarsDevice *device)
{
    const guint leg_turns = MARS_KERNEL_LEG * (device->layout.packing.is_alone ? 1 : 2);
    return (MarsDevicePace){LAUNCH_SECONDS, device->leg_seconds / leg_turns,
                            2 * device->layout.lanes + 3 * device->last_taken, device->seconds};
}

guint mars_device_demand(const MarsDevice *device)
{
    const guint width = mars_device_pace(device).width;
    return device->sent.length > 0 ? 0 : width - MIN(device->unfinished, width);
}

gsize mars_device_largest_parcel(const MarsDevice *device)
{
    return device->layout.arena_words / 2;
}

void mars_device_send(MarsDevice *device, MarsParcel *parcel)
{
    g_assert(parcel->tasks->len > 0 &&
             mars_parcel_size(parcel) <= mars_device_largest_parcel(device));
    g_queue_push_tail(&device->sent, parcel);
    device->unfinished += parcel->tasks->len;
}

gboolean mars_device_is_busy(const MarsDevice *device)
{
    return device->unfinished > 0;
}

static Lodger *lodger_at(const MarsDevice *device, guint index)
{
    return &g_array_index(device->lodgers, Lodger, index);
}

static gsize end_of(const Lodger *lodger)
{
    return lodger->start + mars_parcel_size(lodger->parcel);
}

/* First fit. */
static gboolean find_room(const MarsDevice *device, Lodger *newcomer)
{
    for (guint i = 0; i < device->lodgers->len;) {
        const Lodger *other = lodger_at(device, i++);
        if (newcomer->start < end_of(other) && other->start < end_of(newcomer)) {
            newcomer->start = end_of(other);
            i = 0;
        }
    }
    while (newcomer->slot < MARS_MOST_PARCELS && device->board.unfinished[newcomer->slot] > 0) {
        newcomer->slot++;
    }
    return newcomer->slot < MARS_MOST_PARCELS && end_of(newcomer) <= device->layout.arena_words;
}

static cl_int upload(const MarsDevice *device, Buffer buffer, gsize word, const void *data,
                     gsize size)
{
    return mars_cl.EnqueueWriteBuffer(device->queue, device->buffers[buffer], CL_TRUE,
                                      word * sizeof(uint32_t), size, data, 0, NULL, NULL);
}

static cl_int download(const MarsDevice *device, Buffer buffer, gsize word, void *data, gsize size)
{
    return mars_cl.EnqueueReadBuffer(device->queue, device->buffers[buffer], CL_TRUE,
                                     word * sizeof(uint32_t), size, data, 0, NULL, NULL);
}

static cl_int lodge_parcels(MarsDevice *device)
{
    cl_int status = CL_SUCCESS;
    while (status == CL_SUCCESS && device->sent.length > 0) {
        Lodger lodger = {.parcel = g_queue_peek_head(&device->sent)};
        if (!find_room(device, &lodger)) {
            break;
        }
        g_queue_pop_head(&device->sent);
        const GArray *data = lodger.parcel->data;
        const GArray *tasks = lodger.parcel->tasks;
        device->board.unfinished[lodger.slot] = lodger.untaken = tasks->len;
        g_array_append_val(device->lodgers, lodger);
        status = upload(device, ARENA, lodger.start, data->data, data->len * sizeof(uint32_t));
        if (status == CL_SUCCESS) {
            status = upload(device, ARENA, lodger.start + data->len, tasks->data,
                            tasks->len * sizeof(MarsTask));
        }
    }
    return status;
}

static void offer_tasks(MarsDevice *device)
{
    MarsBoard *board = &device->board;
    board->taken = board->offered = board->held = 0;
    for (guint i = 0, count = 0; i < device->lodgers->len; i++) {
        const Lodger *lodger = lodger_at(device, i);
        if (lodger->untaken > 0) {
            board->waiting[count].end = board->offered += lodger->untaken;
            board->waiting[count].slot = lodger->slot;
            board->waiting[count].data = lodger->start;
            board->waiting[count++].tasks_end = end_of(lodger);
        }
    }
}

gboolean mars_device_launch(MarsDevice *device, GError **error)
{
    const gsize lanes = device->layout.lanes;
    const gsize group = device->layout.group;
    cl_int status = lodge_parcels(device);
    offer_tasks(device);
    if (status == CL_SUCCESS) {
        status = upload(device, BOARD, 0, &device->board, sizeof device->board);
    }
    if (status == CL_SUCCESS) {
        status = mars_cl.SetKernelArg(device->kernel, BUFFERS, sizeof device->legs, &device->legs);
    }
    if (status == CL_SUCCESS) {
        status = mars_cl.EnqueueNDRangeKernel(device->queue, device->kernel, 1, NULL, &lanes,
                                              &group, 0, NULL, &device->launch);
    }
    return mars_opencl_check(status == CL_SUCCESS ? mars_cl.Flush(device->queue) : status,
                             "begin a launch", error);
}

static gboolean await_launch(MarsDevice *device, const atomic_bool *stop, double *seconds,
                             GError **error)
{
    cl_int state = CL_QUEUED;
    cl_int status = CL_SUCCESS;
    /* Pauses are counted, since a clock would run on while the program is suspended. */
    for (gint64 waited = 0; status == CL_SUCCESS && state > CL_COMPLETE; waited += POLL_PAUSE) {
        if (waited > (stop != NULL && atomic_load(stop) ? PATIENCE_ONCE_STOPPED : PATIENCE)) {
            return mars_fail(error, MARS_ERROR_DEVICE, "it does not answer");
        }
        g_usleep(waited > 0 ? POLL_PAUSE : 0);
        status = mars_cl.GetEventInfo(device->launch, CL_EVENT_COMMAND_EXECUTION_STATUS,
                                      sizeof state, &state, NULL);
    }
    cl_ulong times[2] = {0};
    status = status == CL_SUCCESS ? state : status;
    for (guint i = 0; i < 2 && status == CL_SUCCESS; i++) {
        status = mars_cl.GetEventProfilingInfo(
            device->launch, i == 0 ? CL_PROFILING_COMMAND_START : CL_PROFILING_COMMAND_END,
            sizeof times[i], &times[i], NULL);
    }
    g_clear_pointer(&device->launch, mars_cl.ReleaseEvent);
    *seconds = (double)(times[1] - times[0]) / 1e9;
    return mars_opencl_check(status, "finish a launch", error);
}

/* A launch that ran out of tasks says only that its legs take at least so long. */
static void adjust_legs(MarsDevice *device, double seconds)
{
    if (device->lodgers->len > 0 || seconds > LAUNCH_SECONDS) {
        device->leg_seconds = seconds / device->legs;
        const double legs = device->legs * MIN(LAUNCH_SECONDS / MAX(seconds, 1e-6), 2);
        device->legs = (cl_int)CLAMP(legs, FIRST_LEGS, MOST_LEGS);
    }
}

static gboolean collect(MarsDevice *device, GPtrArray *played, GError **error)
{
    MarsBoard board;
    if (!mars_opencl_check(download(device, BOARD, 0, &board, sizeof board), "send results",
                           error)) {
        return FALSE;
    }
    guint taken = device->last_taken = MIN(board.taken, device->board.offered);
    gboolean makes_sense = TRUE;
    guint held = 0;
    const guint before = device->unfinished;
    for (guint i = 0; makes_sense && i < device->lodgers->len;) {
        Lodger *lodger = lodger_at(device, i);
        const guint share = MIN(taken, lodger->untaken);
        taken -= share;
        lodger->untaken -= share;
        uint32_t *unfinished = &device->board.unfinished[lodger->slot];
        makes_sense = board.unfinished[lodger->slot] <= *unfinished;
        device->unfinished -= *unfinished - board.unfinished[lodger->slot];
        *unfinished = board.unfinished[lodger->slot];
        held += *unfinished - lodger->untaken;
        if (*unfinished > 0) {
            i++;
            continue;
        }
        GArray *data = lodger->parcel->data;
        if (!mars_opencl_check(
                download(device, ARENA, lodger->start, data->data, data->len * sizeof(uint32_t)),
                "send results", error)) {
            return FALSE;
        }
        makes_sense = mars_parcel_is_played(lodger->parcel);
        g_ptr_array_add(played, lodger->parcel);
        g_array_remove_index(device->lodgers, i);
    }
    /* A device that loses a task, or does nothing, would be waited for for ever. */
    return (makes_sense && held == board.held && (held > 0 || device->unfinished != before)) ||
           mars_fail(error, MARS_ERROR_DEVICE, "it gave an impossible result");
}

gboolean mars_device_await(MarsDevice *device, const atomic_bool *stop, GPtrArray *played,
                           GError **error)
{
    double seconds = 0;
    if (!await_launch(device, stop, &seconds, error) || !collect(device, played, error)) {
        return FALSE;
    }
    device->seconds += seconds;
    adjust_legs(device, seconds);
    return TRUE;
}

gboolean mars_device_abandon(MarsDevice *device, GError **error)
{
    g_queue_clear(&device->sent);
    g_array_set_size(device->lodgers, 0);
    device->board = (MarsBoard){0};
    device->unfinished = 0;
    const gsize words = (gsize)device->layout.lanes * MARS_LANE_WORDS;
    g_autofree uint32_t *idle = g_new0(uint32_t, words);
    return mars_opencl_check(upload(device, LANES, 0, idle, words * sizeof *idle), "hold the cores",
                             error);
}
