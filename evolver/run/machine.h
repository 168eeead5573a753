/* What this process has been given to run on. */
#pragma once

#include <glib.h>

enum { EVO_MOST_THREADS = 4096 };

/* `wanted`, or for 0 the processors that this process may use, as one of `sharers` that do. */
guint evo_machine_threads(guint wanted, guint sharers);

/* How many ranks `mpirun` or `srun` has started; 1 without them, or if REDBREED_MPI is 0. */
guint evo_launched_ranks(void);
