/* The life of an MPI rank other than 0: it does the jobs that rank 0 sends, and touches no file.
 *
 * A problem is answered by READY, and each batch of jobs by REPLIES. A batch that is halted is
 * answered too, with no replies. */
#pragma once

#include <glib.h>

#include "evolver/run/mail.h"

/* The build's stamp, the threads asked for, and the problem. */
#define EVO_BRIEFING_TYPE "(suv)"

/* The rank's threads, or 0 and why it cannot work. */
#define EVO_READY_TYPE "(us)"

/* Jobs carry structs as bytes, so all ranks need the same build on the same kind of machine. */
char *evo_build_stamp(void);

/* Returns when rank 0 dismisses it. */
void evo_hand_serve(const EvoPlace *place);
