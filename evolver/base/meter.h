/* Counts the rounds that this process plays, against the number that it expects to play.
 *
 * Whoever plays rounds counts them, and whoever plans them says how many are to come. There is one
 * meter, as there is one terminal to show it on, and it does nothing unless it is watched. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    double played;
    double total; /* an estimate, and never less than `played` */
} EvoMeterReading;

/* Called after each count, by the thread that played, and by one at a time. */
typedef void (*EvoMeterWatcher)(EvoMeterReading reading);

/* Sets the meter to 0. NULL ends the watch. No rounds may be under way. */
void evo_meter_watch(EvoMeterWatcher watcher);

/* Starts a part of the work, after which come `later` more of about the same size. */
void evo_meter_begin_part(guint later);

/* About so many rounds of the present part are still to be played. */
void evo_meter_expect(double rounds);

/* And after that part, about so many rounds of other work. */
void evo_meter_reserve(double rounds);

/* Thread-safe. */
void evo_meter_count(uint64_t rounds);
