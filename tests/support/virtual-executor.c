#include "tests/support/virtual-executor.h"

#include <time.h>

#include "evolver/exec/scheduler.h"

typedef struct {
    EvoExecutor interface;
    MarsSimulator *simulator;
    VirtualTimes *times;
} VirtualExecutor;

typedef struct {
    EvoJob job;
    double ends;
} RunningJob;

double virtual_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static guint first_to_end(const GArray *running)
{
    const RunningJob *jobs = (const RunningJob *)running->data;
    guint first = 0;
    for (guint i = 1; i < running->len; i++) {
        first = jobs[i].ends < jobs[first].ends ? i : first;
    }
    return first;
}

static gboolean run(EvoExecutor *interface, EvoPlanner *const *planners, guint count,
                    const atomic_bool *stop)
{
    const VirtualExecutor *executor = (const VirtualExecutor *)interface;
    const EvoCapacity capacity = evo_capacity_of_threads(interface->threads);
    g_autoptr(EvoScheduler) scheduler = evo_scheduler_new(planners, count, &capacity, stop);
    g_autoptr(GArray) running = g_array_new(FALSE, FALSE, sizeof(RunningJob));
    const double entered = virtual_clock();
    double now = 0;
    while (!evo_scheduler_is_done(scheduler)) {
        RunningJob next;
        while (running->len < interface->threads && evo_scheduler_take(scheduler, &next.job)) {
            const double began = virtual_clock();
            evo_job_do(&next.job, executor->simulator, stop);
            const double took = virtual_clock() - began;
            executor->times->busy += took;
            executor->times->jobs++;
            next.ends = now + took;
            g_array_append_val(running, next);
        }
        const guint first = first_to_end(running);
        now = g_array_index(running, RunningJob, first).ends;
        evo_scheduler_finish(scheduler, &g_array_index(running, RunningJob, first).job);
        g_array_remove_index_fast(running, first);
    }
    executor->times->elapsed += now;
    executor->times->inside += virtual_clock() - entered;
    return TRUE;
}

static void free_executor(EvoExecutor *interface)
{
    mars_simulator_free(((VirtualExecutor *)interface)->simulator);
    g_free(interface);
}

EvoExecutor *virtual_executor_new(const MarsRules *rules, guint threads, VirtualTimes *times)
{
    VirtualExecutor *executor = g_new(VirtualExecutor, 1);
    *executor = (VirtualExecutor){
        {.run = run, .free = free_executor, .threads = threads}, mars_simulator_new(rules), times};
    return &executor->interface;
}
