#include "evolver/analysis/anatomy.h"

#include <string.h>

#include "evolver/analysis/scans.h"

enum { FEWEST_SCANS = 3, WIDEST_GAP = 3, MOST_ATTACK_CYCLES = 400, FEWEST_USES = 3 };

typedef struct {
    const MarsRules *rules;
    const MarsWarrior *warrior;
    EvoAnatomy *anatomy;
    uint32_t last_scan;               /* its cycle, or 0 */
    gboolean in_body;                 /* this run has got that far */
    uint32_t last_at_home;            /* the latest cycle in which the warrior's own cells ran */
    guint body_uses[MARS_MAX_LENGTH]; /* of each cell; running counts as FEWEST_USES */
} Dissection;

/* Marks the cell that runs, and those that it depends on. What it bombs is no part of it. */
static void mark(Dissection *dissection, const EvoAccess *access, EvoPart part)
{
    uint8_t *parts = dissection->anatomy->parts;
    parts[access->pc] |= part;
    for (guint i = 0; i < access->where->count; i++) {
        /* A pointer that has moved by many steps is aimed at the enemy. */
        if (evo_distance(0, access->where->terms[i].factor, dissection->rules->core_size) > 2) {
            return;
        }
    }
    const gboolean reads = access->kind == EVO_ACCESS_READ || access->kind == EVO_ACCESS_POINTER;
    if (access->near ? access->kind != EVO_ACCESS_WRITE && access->kind != EVO_ACCESS_ENTER
                     : reads) {
        parts[access->address] |= part;
        if (part == EVO_PART_BODY && access->kind != EVO_ACCESS_DISTURB &&
            access->address < dissection->warrior->length) {
            dissection->body_uses[access->address]++;
        }
    }
}

static void observe_alone(const EvoAccess *access, gpointer data)
{
    Dissection *dissection = data;
    EvoAnatomy *anatomy = dissection->anatomy;
    const gboolean leaves =
        access->kind == EVO_ACCESS_ENTER && access->cycle > dissection->last_scan;
    if (!dissection->in_body) {
        mark(dissection, access, EVO_PART_QUICKSCAN);
        /* The jump that ends a quickscan may be a DJN, to hit one more cell. */
        const MarsOpcode next = access->core[access->address].opcode;
        dissection->in_body = leaves && next != MARS_JMP && next != MARS_DJN;
        anatomy->entry = access->address;
    } else {
        mark(dissection, access, EVO_PART_BODY);
        dissection->body_uses[access->origin] += access->wrecked ? 0 : FEWEST_USES;
    }
    if (access->pc < dissection->warrior->length && access->pc == access->origin) {
        dissection->last_at_home = access->cycle;
    }
}

static void observe_attack(const EvoAccess *access, gpointer data)
{
    Dissection *dissection = data;
    if (!dissection->in_body && access->pc < dissection->warrior->length) {
        mark(dissection, access, EVO_PART_QUICKSCAN);
    }
    dissection->in_body |=
        access->kind == EVO_ACCESS_ENTER && access->address == dissection->anatomy->entry;
}

/* The cycle of the last scan, if the warrior opens with a quickscan; else 0. */
static uint32_t find_last_scan(const GArray *scans)
{
    guint count = 0;
    while (count < scans->len && g_array_index(scans, EvoScan, count).once) {
        count++;
    }
    return count >= FEWEST_SCANS && g_array_index(scans, EvoScan, 0).cycle == 1
               ? g_array_index(scans, EvoScan, count - 1).cycle
               : 0;
}

/* A pointer that sweeps the core meets the spent quickscan as it meets anything else. So the body
 * shares one of the quickscan's instructions only if it runs it, or keeps coming back to it. */
static void drop_chance_uses(const Dissection *dissection)
{
    uint8_t *parts = dissection->anatomy->parts;
    for (uint32_t i = 0; i < dissection->warrior->length; i++) {
        if ((parts[i] & EVO_PART_QUICKSCAN) != 0 && dissection->body_uses[i] < FEWEST_USES &&
            dissection->warrior->code[i].opcode != MARS_DAT) {
            parts[i] = EVO_PART_QUICKSCAN;
        }
    }
}

/* A cell that was never seen in use, such as the jump of a scan whose place was not empty, belongs
 * to the quickscan if that lies close on both sides. */
static void close_gaps(uint8_t *parts, uint32_t length)
{
    for (uint32_t from = 0; from < length; from++) {
        uint32_t to = from + 1;
        while (to < length && parts[to] == 0) {
            to++;
        }
        if (to < length && to - from <= WIDEST_GAP + 1 && parts[from] == EVO_PART_QUICKSCAN &&
            parts[to] == EVO_PART_QUICKSCAN) {
            memset(&parts[from], EVO_PART_QUICKSCAN, to - from);
        }
    }
}

EvoAnatomy *evo_anatomy_new(const MarsRules *rules, const MarsWarrior *warrior)
{
    g_autoptr(GArray) scans = evo_scans_find(rules, warrior);
    EvoAnatomy *anatomy = g_malloc0(sizeof(EvoAnatomy) + rules->core_size);
    anatomy->entry = warrior->start;
    Dissection dissection = {rules, warrior, anatomy, .last_scan = find_last_scan(scans)};
    anatomy->has_quickscan = dissection.last_scan > 0;
    dissection.in_body = !anatomy->has_quickscan;

    const uint32_t cycles = evo_opening_cycles(warrior);
    evo_tracer_run(rules, warrior, NULL, cycles, observe_alone, &dissection);
    anatomy->moves_away = dissection.last_at_home < cycles / 2;

    for (guint i = 0; i < scans->len; i++) {
        const EvoScan *scan = &g_array_index(scans, EvoScan, i);
        if (scan->cycle <= dissection.last_scan) {
            dissection.in_body = FALSE;
            evo_tracer_run(rules, warrior, &scan->place, MOST_ATTACK_CYCLES, observe_attack,
                           &dissection);
        }
    }
    drop_chance_uses(&dissection);
    close_gaps(anatomy->parts, warrior->length);
    return anatomy;
}

typedef struct {
    const MarsRules *rules;
    const MarsWarrior *warrior;
    uint32_t first; /* the cell that runs first after any quickscan */
    EvoBoot *boot;
    gboolean copied[MARS_MAX_LENGTH]; /* for each of the warrior's cells */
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

static void observe_boot(const EvoAccess *access, gpointer data)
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
        if (watch->copied[i] && !boot->cells[i] && !evo_is_empty(&watch->warrior->code[i])) {
            boot->from = MIN(boot->from, i);
            boot->to = i + 1;
        }
    }
}

gboolean evo_boot_find(const MarsRules *rules, const MarsWarrior *warrior,
                       const EvoAnatomy *anatomy, EvoBoot *boot)
{
    *boot = (EvoBoot){0};
    BootWatch watch = {.rules = rules, .warrior = warrior, .first = anatomy->entry, .boot = boot};
    evo_tracer_run(rules, warrior, NULL, evo_opening_cycles(warrior), observe_boot, &watch);
    find_block(&watch);
    gboolean plain = anatomy->moves_away && watch.launches == 1 && !watch.scattered &&
                     boot->entry >= boot->from && boot->entry < boot->to;
    for (uint32_t i = boot->from; i < boot->to; i++) {
        plain = plain && !boot->cells[i];
    }
    return plain;
}
