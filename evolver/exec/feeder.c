#include "evolver/exec/feeder.h"

#include <inttypes.h>
#include <stdbool.h>

#include "evolver/base/meter.h"
#include "evolver/exec/shipment.h"
#include "mars/gpu/proof.h"

enum {
    IDLE_PAUSE = 50000, /* microseconds */
    /* Under auto, short commands and small batches never load a driver. */
    AUTO_DELAY = G_USEC_PER_SEC,
    AUTO_BATCH_TURNS = 20000000,
    /* What is assumed of a thread, until the replays have measured it. */
    PRIOR_TURNS = 3000000,
    PRIOR_MICROSECONDS = 10000,
};

/* The GPU's kernel for one kind of objective. */
typedef struct {
    const EvoFeeder *feeder;
    EvoObjectiveKind kind;
    GThread *opener;
    atomic_bool has_opened; /* the opener has set the next three, and is ending */
    const MarsGpu *gpu;
    MarsDevice *device;
    GError *error;         /* may be NULL too, if there is nothing to tell */
    GHashTable *shipments; /* EvoShipment, by parcel */
    GPtrArray *played;     /* parcels */
} Kernel;

struct EvoFeeder {
    MarsRules rules;
    EvoGpuChoice choice;
    gint64 began;
    Kernel kernels[2];
    MarsSimulator *simulator; /* for replays */
    EvoBatchCost replayed;
    gint64 replay_microseconds;
    uint64_t rounds; /* delivered */
};

static gpointer open_kernel(gpointer data)
{
    Kernel *kernel = data;
    const EvoFeeder *feeder = kernel->feeder;
    const gboolean is_named = feeder->choice.mode == EVO_GPU_NAMED;
    const GArray *gpus = mars_gpu_list(is_named ? &kernel->error : NULL);
    if (gpus != NULL && feeder->choice.number < gpus->len) {
        kernel->gpu = &g_array_index(gpus, MarsGpu, feeder->choice.number);
    } else if (gpus != NULL && is_named) {
        mars_fail(&kernel->error, MARS_ERROR_DEVICE, "this machine has no such device");
    }
    if (kernel->gpu != NULL && (is_named || !kernel->gpu->is_processor)) {
        kernel->device = mars_device_new(kernel->gpu, &feeder->rules, kernel->kind == EVO_ALONE,
                                         NULL, &kernel->error);
    }
    if (kernel->device != NULL &&
        !mars_device_prove(kernel->device, MARS_PROOF_TRIALS, &kernel->error)) {
        g_clear_pointer(&kernel->device, mars_device_free);
    }
    atomic_store(&kernel->has_opened, true);
    return NULL;
}

EvoFeeder *evo_feeder_new(const MarsRules *rules, const EvoGpuChoice *choice)
{
    if (choice->mode == EVO_GPU_OFF ||
        (choice->mode == EVO_GPU_AUTO &&
         (rules->core_size > MARS_GPU_MAX_CORE_SIZE || !mars_gpu_may_exist()))) {
        return NULL;
    }
    EvoFeeder *feeder = g_new(EvoFeeder, 1);
    *feeder = (EvoFeeder){.rules = *rules,
                          .choice = *choice,
                          .began = g_get_monotonic_time(),
                          .kernels = {{.kind = EVO_DUELS}, {.kind = EVO_ALONE}},
                          .simulator = mars_simulator_new(rules)};
    for (guint i = 0; i < G_N_ELEMENTS(feeder->kernels); i++) {
        Kernel *kernel = &feeder->kernels[i];
        kernel->feeder = feeder;
        kernel->shipments =
            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)evo_shipment_free);
        kernel->played = g_ptr_array_new();
    }
    return feeder;
}

void evo_feeder_free(EvoFeeder *feeder)
{
    const MarsGpu *gpu = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(feeder->kernels); i++) {
        Kernel *kernel = &feeder->kernels[i];
        g_clear_pointer(&kernel->opener, g_thread_join);
        gpu = gpu != NULL ? gpu : kernel->gpu;
        g_clear_pointer(&kernel->device, mars_device_free);
        g_clear_error(&kernel->error);
        g_hash_table_unref(kernel->shipments);
        g_ptr_array_unref(kernel->played);
    }
    if (gpu != NULL && feeder->rounds > 0) {
        g_printerr("GPU %u (%s) played %" PRIu64 " rounds.\n", feeder->choice.number, gpu->name,
                   feeder->rounds);
    }
    mars_simulator_free(feeder->simulator);
    g_free(feeder);
}

static gboolean is_worth_opening(const EvoFeeder *feeder, const Kernel *kernel,
                                 EvoScheduler *scheduler)
{
    const double largest = evo_scheduler_largest_batch(scheduler, kernel->kind);
    return feeder->choice.mode == EVO_GPU_NAMED
               ? largest > 0
               : largest >= AUTO_BATCH_TURNS &&
                     g_get_monotonic_time() - feeder->began >= AUTO_DELAY;
}

/* A named GPU takes whatever is there. */
static EvoAppetite appetite_of(const EvoFeeder *feeder, const MarsDevice *device)
{
    const double speed = feeder->choice.mode == EVO_GPU_NAMED
                             ? 0
                             : (double)(feeder->replayed.turns + PRIOR_TURNS) * G_USEC_PER_SEC /
                                   (double)(feeder->replay_microseconds + PRIOR_MICROSECONDS);
    const MarsDevicePace pace = mars_device_pace(device);
    /* A bout waits for one launch, and after its last for another. */
    return (EvoAppetite){2 * pace.launch_seconds * speed, pace.turn_seconds * speed, pace.width};
}

static void load(const EvoFeeder *feeder, Kernel *kernel, EvoScheduler *scheduler)
{
    const MarsPacking *packing = &mars_device_layout(kernel->device)->packing;
    const guint demand = mars_device_demand(kernel->device);
    const gsize half = mars_device_largest_parcel(kernel->device) / 2;
    EvoOrder order = {.appetite = appetite_of(feeder, kernel->device), .kind = kernel->kind};
    evo_shipment_limit_order(packing, half, &order);
    EvoShipment *shipment = evo_shipment_new(packing);
    MarsParcel *parcel = shipment->parcel;
    EvoOrder next = order;
    EvoJob job;
    while (parcel->tasks->len < demand && mars_parcel_size(parcel) < half) {
        next.most_rounds = MIN(order.most_rounds, demand - parcel->tasks->len);
        if (!evo_scheduler_take_wide(scheduler, &next, &job)) {
            break;
        }
        evo_shipment_add(shipment, &job, &order, scheduler);
    }
    if (parcel->tasks->len == 0) {
        evo_shipment_free(shipment);
        return;
    }
    g_hash_table_insert(kernel->shipments, parcel, shipment);
    mars_device_send(kernel->device, parcel);
}

/* Nothing is delivered until all that came back with it has passed. */
static gboolean deliver(EvoFeeder *feeder, Kernel *kernel, EvoScheduler *scheduler, GError **error)
{
    const uint64_t counted = feeder->replayed.rounds;
    for (guint i = 0; i < kernel->played->len; i++) {
        const gint64 began = g_get_monotonic_time();
        if (!evo_shipment_check(g_hash_table_lookup(kernel->shipments, kernel->played->pdata[i]),
                                feeder->simulator, feeder->replayed.rounds, &feeder->replayed)) {
            return mars_fail(error, MARS_ERROR_DEVICE, "it gave a wrong result");
        }
        feeder->replay_microseconds += g_get_monotonic_time() - began;
    }
    uint64_t rounds = 0;
    for (guint i = 0; i < kernel->played->len; i++) {
        const EvoShipment *shipment =
            g_hash_table_lookup(kernel->shipments, kernel->played->pdata[i]);
        evo_shipment_deliver(shipment, scheduler);
        rounds += shipment->rounds;
        g_hash_table_remove(kernel->shipments, kernel->played->pdata[i]);
    }
    g_ptr_array_set_size(kernel->played, 0);
    feeder->rounds += rounds;
    if (rounds > 0 && kernel->kind == EVO_DUELS) {
        evo_meter_count(rounds - MIN(feeder->replayed.rounds - counted, rounds));
    }
    return TRUE;
}

/* While a launch runs, the last one's results are delivered and the next one's bouts are packed. */
static gboolean feed(EvoFeeder *feeder, Kernel *kernel, EvoScheduler *scheduler)
{
    if (kernel->opener == NULL && is_worth_opening(feeder, kernel, scheduler)) {
        kernel->opener = g_thread_try_new("gpu-opener", open_kernel, kernel, &kernel->error);
        return kernel->opener != NULL;
    }
    if (!atomic_load(&kernel->has_opened)) {
        return TRUE;
    }
    if (kernel->device == NULL) {
        return FALSE;
    }
    const gboolean launches = mars_device_is_busy(kernel->device);
    if (launches && !mars_device_launch(kernel->device, &kernel->error)) {
        return FALSE;
    }
    const gboolean is_right = deliver(feeder, kernel, scheduler, &kernel->error);
    if (is_right) {
        load(feeder, kernel, scheduler);
    }
    return (!launches || mars_device_await(kernel->device, evo_scheduler_stop(scheduler),
                                           kernel->played, is_right ? &kernel->error : NULL)) &&
           is_right;
}

static void retire(EvoFeeder *feeder, const Kernel *failed, EvoScheduler *scheduler)
{
    if (failed->error != NULL) {
        g_printerr(
            "warning: GPU %u (%s) is left out, because %s. The processor plays its bouts again, "
            "and goes on alone.\n",
            feeder->choice.number, failed->gpu != NULL ? failed->gpu->name : "not found",
            failed->error->message);
    }
    for (guint i = 0; i < G_N_ELEMENTS(feeder->kernels); i++) {
        GHashTableIter each;
        gpointer shipment = NULL;
        g_hash_table_iter_init(&each, feeder->kernels[i].shipments);
        while (g_hash_table_iter_next(&each, NULL, &shipment)) {
            evo_shipment_give_back(shipment, scheduler);
        }
    }
    evo_scheduler_narrow(scheduler);
}

gboolean evo_feeder_serve(EvoFeeder *feeder, EvoScheduler *scheduler)
{
    while (!evo_scheduler_is_closed(scheduler)) {
        guint shipments = 0;
        for (guint i = 0; i < G_N_ELEMENTS(feeder->kernels); i++) {
            if (!feed(feeder, &feeder->kernels[i], scheduler)) {
                retire(feeder, &feeder->kernels[i], scheduler);
                return FALSE;
            }
            shipments += g_hash_table_size(feeder->kernels[i].shipments);
        }
        if (shipments == 0) {
            evo_scheduler_await_batch(scheduler, IDLE_PAUSE);
        }
    }
    /* Only a stop leaves any, and their bouts go with the scheduler. */
    for (guint i = 0; i < G_N_ELEMENTS(feeder->kernels); i++) {
        Kernel *kernel = &feeder->kernels[i];
        if (g_hash_table_size(kernel->shipments) > 0) {
            g_hash_table_remove_all(kernel->shipments);
            g_ptr_array_set_size(kernel->played, 0);
            if (!mars_device_abandon(kernel->device, &kernel->error)) {
                retire(feeder, kernel, scheduler);
                return FALSE;
            }
        }
    }
    return TRUE;
}
