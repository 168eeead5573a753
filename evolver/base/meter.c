#include "evolver/base/meter.h"

#include <pthread.h>

typedef struct {
    double played;
    double part_start; /* what had been played when the present part began */
    double part_end;
    guint later_parts;
    double reserved;
} Meter;

static EvoMeterWatcher meter_watcher;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the meter during play */
static Meter meter;

void evo_meter_watch(EvoMeterWatcher watcher)
{
    meter_watcher = watcher;
    meter = (Meter){0};
}

void evo_meter_begin_part(guint later)
{
    if (meter_watcher != NULL) {
        meter = (Meter){meter.played, meter.played, meter.played, later, 0};
    }
}

void evo_meter_expect(double rounds)
{
    if (meter_watcher != NULL) {
        meter.part_end = meter.played + rounds;
    }
}

void evo_meter_reserve(double rounds)
{
    meter.reserved = rounds;
}

void evo_meter_count(uint64_t rounds)
{
    if (meter_watcher == NULL || rounds == 0) {
        return;
    }
    pthread_mutex_lock(&lock);
    meter.played += (double)rounds;
    const double end = MAX(meter.part_end, meter.played);
    meter_watcher((EvoMeterReading){
        meter.played, end + meter.later_parts * (end - meter.part_start) + meter.reserved});
    pthread_mutex_unlock(&lock);
}
