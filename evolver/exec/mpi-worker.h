/* An MPI rank other than 0: it plays the bouts that rank 0 sends, and writes no file. */
#pragma once

#include "evolver/exec/mpi-message.h"

/* Gives this rank's threads, from the number that the user asked for or 0. */
typedef guint (*EvoThreadCounter)(guint wanted);

/* Returns when rank 0 ends it. */
void evo_mpi_worker_serve(const EvoMpiPlace *place, EvoThreadCounter count_threads);

/* A digest of the running program. Ranks of different builds might play a round differently, and so
 * corrupt a run without a sign. The caller frees it. */
char *evo_build_stamp(void);
