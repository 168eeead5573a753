#include "evolver/run/foreman.h"

#include "evolver/run/bell.h"

/* The bells order all use of the other fields. */
struct EvoForeman {
    EvoWorkshop *workshop;
    pthread_t thread;
    EvoBell started;
    EvoBell ended;
    EvoJob *jobs; /* NULL tells the thread to end */
    guint count;
    const atomic_bool *stop;
};

static void *oversee(void *data)
{
    EvoForeman *foreman = data;
    for (;;) {
        if (!evo_bell_wait(&foreman->started, G_TIME_SPAN_HOUR)) {
            continue;
        }
        if (foreman->jobs == NULL) {
            return NULL;
        }
        evo_workshop_run(foreman->workshop, foreman->jobs, foreman->count, foreman->stop);
        evo_bell_ring(&foreman->ended);
    }
}

static void release(EvoForeman *foreman)
{
    evo_bell_clear(&foreman->started);
    evo_bell_clear(&foreman->ended);
    evo_workshop_free(foreman->workshop);
    g_free(foreman);
}

EvoForeman *evo_foreman_new(const EvoProblem *problem, guint threads, GError **error)
{
    EvoWorkshop *workshop = evo_workshop_new(problem, threads, error);
    if (workshop == NULL) {
        return NULL;
    }
    EvoForeman *foreman = g_new0(EvoForeman, 1);
    foreman->workshop = workshop;
    evo_bell_init(&foreman->started);
    evo_bell_init(&foreman->ended);
    if (!evo_thread_start(&foreman->thread, oversee, foreman, error)) {
        release(foreman);
        return NULL;
    }
    return foreman;
}

void evo_foreman_free(EvoForeman *foreman)
{
    evo_foreman_start(foreman, NULL, 0, NULL);
    pthread_join(foreman->thread, NULL);
    release(foreman);
}

void evo_foreman_start(EvoForeman *foreman, EvoJob *jobs, guint count, const atomic_bool *stop)
{
    foreman->jobs = jobs;
    foreman->count = count;
    foreman->stop = stop;
    evo_bell_ring(&foreman->started);
}

gboolean evo_foreman_wait(EvoForeman *foreman, gint64 microseconds)
{
    return evo_bell_wait(&foreman->ended, microseconds);
}
