#include "evolver/run/signals.h"

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

static EvoSignals flags;

/* A second signal does no more than the first: `timeout` and `mpirun` send theirs twice. */
static void note_signal(int number)
{
    (void)number;
    atomic_store(&flags.interrupted, true);
    atomic_store(&flags.halt, true);
}

static void handle(int number, void (*handler)(int))
{
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

static void handle_stops(void (*handler)(int))
{
    handle(SIGINT, handler);
    handle(SIGTERM, handler);
    /* Under `nohup` a run must outlive its terminal. */
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) {
        handle(SIGHUP, handler);
    }
}

EvoSignals *evo_signals_catch(void)
{
    handle_stops(note_signal);
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
    return &flags;
}

void evo_signals_release(void)
{
    handle_stops(SIG_DFL);
}
