#include "evolver/run/deal.h"

guint evo_deal(const EvoJob *jobs, guint count, guint threads, guint all_threads)
{
    guint island = 0;
    while (island < count && jobs[island].group == jobs[0].group) {
        island++;
    }
    /* Half of a fair share, as in guided self-scheduling, and the same number for each thread. An
     * island with few jobs has long ones, so it is halved as well. */
    const guint each = MIN(count / all_threads, island / threads) / 2;
    return MIN(MAX(each, 1) * threads, count);
}
