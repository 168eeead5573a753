/* Keeps the time while generations run: shows the progress, and halts the search at its deadline.
 * It has a thread of its own, so neither waits for a long generation to end. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

#include "evolver/run/leaders.h"
#include "evolver/search/search.h"

typedef struct {
    EvoFigures figures; /* generation 0 until the first has ended */
    uint64_t crowned;
    EvoScore champion;
    EvoScore holdout;
    EvoLeaders leaders;
    guint rivals;      /* opponents that the run has added */
    double since_gain; /* seconds of searching since the last measured gain, or else the start */
    double rate;       /* rounds a second, since this start */
    double elapsed;    /* seconds, since this start */
    double share;      /* of the way to the nearest limit of time or generations; NAN without one */
} EvoProgress;

/* Its functions are called from any thread, but one at a time. */
typedef struct {
    void (*progress)(const EvoProgress *progress, gpointer data);
    void (*news)(const char *line, gpointer data);
    gpointer data;
} EvoObserver;

typedef struct EvoMonitor EvoMonitor;

/* Sets `*halt` when `seconds` (0: never) have passed since the monotonic time `began`, but not
 * before there is a champion to show for them. */
EvoMonitor *evo_monitor_new(const EvoObserver *observer, const EvoProgress *progress, gint64 began,
                            double seconds, atomic_bool *halt, GError **error);
void evo_monitor_free(EvoMonitor *monitor);

/* The monitor fills in `elapsed`, and time's part in `share`. */
void evo_monitor_update(EvoMonitor *monitor, const EvoProgress *progress);
void evo_monitor_tell(EvoMonitor *monitor, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The seconds since a monotonic time. */
double evo_seconds_since(gint64 time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoMonitor, evo_monitor_free)
