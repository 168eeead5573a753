#include "evolver/analysis/boots.h"

#include <string.h>

#include "evolver/analysis/scans.h"

typedef struct {
    const MarsRules *rules;
    const MarsWarrior *warrior;
    uint32_t first; /* the cell that runs first after any quickscan */
    EvoBoot *boot;
    gboolean *copied; /* for each of the warrior's cells */
    gboolean begun;
    uint32_t last_read; /* an address */
    uint32_t away;      /* how far the cells are copied; 0 before the first is */
    gboolean scattered; /* some cell was copied another distance */
    guint launches;
} BootWatch;

static void note_copy(BootWatch *watch, const EvoAccess *access)
{
    const uint32_t away =
        mars_field_wrap((int64_t)access->address - watch->last_read, watch->rules->core_size);
    watch->scattered |= watch->away != 0 && away != watch->away;
    watch->away = away;
    watch->copied[watch->last_read] = TRUE;
}

static void observe(const EvoAccess *access, gpointer data)
{
    BootWatch *watch = data;
    const uint32_t length = watch->warrior->length;
    watch->begun |= access->pc == watch->first;
    if (!watch->begun || access->pc >= length) {
        return;
    }
    const gboolean at_home = access->address < length;
    watch->boot->cells[access->pc] = TRUE;
    if (access->kind == EVO_ACCESS_POINTER && at_home) {
        watch->boot->cells[access->address] = TRUE;
    } else if (access->kind == EVO_ACCESS_READ) {
        watch->last_read = access->address;
    } else if (access->kind == EVO_ACCESS_WRITE && !at_home && watch->last_read < length &&
               access->core[access->pc].a_mode != MARS_IMMEDIATE) {
        note_copy(watch, access);
    } else if (access->kind == EVO_ACCESS_ENTER && !at_home && access->occupant >= 0) {
        watch->launches++;
        watch->boot->entry = (uint32_t)access->occupant;
    }
}

/* A boot may copy a cell or two more than it needs: empty ones, or its own. */
static void find_block(const BootWatch *watch)
{
    EvoBoot *boot = watch->boot;
    boot->from = watch->warrior->length;
    for (uint32_t i = 0; i < watch->warrior->length; i++) {
        if (watch->copied[i] && !boot->cells[i] &&
            memcmp(&watch->warrior->code[i], &MARS_EMPTY_CELL, sizeof(MarsInstruction)) != 0) {
            boot->from = MIN(boot->from, i);
            boot->to = i + 1;
        }
    }
}

EvoBoot *evo_boot_find(const MarsRules *rules, const MarsWarrior *warrior,
                       const EvoAnatomy *anatomy)
{
    g_autoptr(EvoBoot) boot = g_new0(EvoBoot, 1);
    boot->cells = g_new0(gboolean, warrior->length);
    g_autofree gboolean *copied = g_new0(gboolean, warrior->length);
    BootWatch watch = {.rules = rules,
                       .warrior = warrior,
                       .first = anatomy->entry,
                       .boot = boot,
                       .copied = copied};
    g_autoptr(EvoTracer) tracer = evo_tracer_new(rules, warrior);
    evo_tracer_run(tracer, warrior->start, evo_opening_cycles(warrior), observe, &watch);
    find_block(&watch);
    gboolean plain = anatomy->moves_away && watch.launches == 1 && !watch.scattered &&
                     boot->entry >= boot->from && boot->entry < boot->to;
    for (uint32_t i = boot->from; i < boot->to; i++) {
        plain = plain && !boot->cells[i];
    }
    return plain ? g_steal_pointer(&boot) : NULL;
}

void evo_boot_free(EvoBoot *boot)
{
    g_free(boot->cells);
    g_free(boot);
}
