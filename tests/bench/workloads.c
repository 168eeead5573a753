#include "tests/bench/workloads.h"

#include <sys/resource.h>

#include "evolver/collection/collection.h"

static const BenchArena arenas[] = {
    {"nano", "top/nano/train", "nano", 8192},  {"tiny", "top/tiny/train", "tiny", 500},
    {"lp", "top/lp/train", "94nop", 80},       {"88", "top/88/train", "94nop", 60},
    {"94nop", "top/94nop/train", "94nop", 60}, {"94", "top/94/train", "94nop", 80},
    {"94m", "top/94nop/train", "94nop", 10},   {"94x", "corpus/94x", "94nop", 12},
};

const BenchArena *bench_arena(guint index)
{
    return index < G_N_ELEMENTS(arenas) ? &arenas[index] : NULL;
}

GPtrArray *bench_warriors(const BenchArena *arena, const MarsRules *rules, const char *shared,
                          const char *source, GError **error)
{
    const gboolean is_published = shared != NULL && *shared != '\0';
    g_autofree char *path = is_published
                                ? g_build_filename(shared, "warriors", arena->published, NULL)
                                : g_build_filename(source, "seeds", "hills", arena->built_in, NULL);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    return evo_collection_load((const char *[]){path, NULL}, rules, "warriors", EVO_BAD_FILES_SKIP,
                               warnings, error);
}

double bench_cpu_seconds(int whose)
{
    struct rusage usage;
    getrusage(whose, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}
