/* Turns SIGINT, SIGTERM and SIGHUP into flags that any thread may read. */
#pragma once

#include <stdatomic.h>

typedef struct {
    atomic_bool interrupted; /* a signal came */
    atomic_bool halt;        /* the same, or the caller's own reason to end the search */
} EvoSignals;

/* Also makes a closed pipe or a file-size limit a failed write, which is otherwise a death. */
EvoSignals *evo_signals_catch(void);

/* Lets the three end the process again, for when there is nothing left to save. */
void evo_signals_release(void);
