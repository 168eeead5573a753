/* Runs a warrior alone, and tells how each address that it uses depends on its numbers.
 *
 * This is taint tracking with linear forms. Beside each field of the core the tracer keeps a sum,
 * such as "1 times the B-field of cell 4, less 20 times the A-field of cell 3", which says how far
 * the value would move if those fields of the warrior were changed. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/rules.h"
#include "mars/warrior.h"

enum { EVO_MOST_TERMS = 8 };

/* The fields of a warrior are numbered 2 * cell for A, and 2 * cell + 1 for B. */
static inline uint32_t evo_field_value(const MarsWarrior *warrior, uint32_t field)
{
    return field % 2 == 0 ? warrior->code[field / 2].a : warrior->code[field / 2].b;
}

typedef struct {
    uint32_t field;
    uint32_t factor; /* modulo the core size; never 0 */
} EvoTerm;

/* A zeroed sum depends on nothing. */
typedef struct {
    guint count;
    gboolean overflowed; /* some terms were lost */
    EvoTerm terms[EVO_MOST_TERMS];
} EvoSum;

/* Adds `factor` times `more`. */
void evo_sum_add(EvoSum *sum, const EvoSum *more, int64_t factor, uint32_t core_size);

typedef enum {
    EVO_ACCESS_ENTER,   /* a process arrives; the origin is the instruction that sent it */
    EVO_ACCESS_POINTER, /* an indirect operand goes through the cell */
    EVO_ACCESS_DISTURB, /* an operand that is otherwise ignored increments or decrements it */
    EVO_ACCESS_READ,
    EVO_ACCESS_COMPARE,
    EVO_ACCESS_WRITE,
    EVO_ACCESS_UPDATE, /* by arithmetic or DJN */
    EVO_ACCESS_COUNT,  /* DJN or SLT tests a number; `where` is the number's sum */
    EVO_ACCESS_KINDS
} EvoAccessKind;

/* In place of an origin. */
enum { EVO_NO_ORIGIN = -1, EVO_PLANTED = -2 };

typedef struct {
    EvoAccessKind kind;
    uint32_t cycle;
    uint32_t origin; /* the cell of the warrior that the running instruction is a copy of */
    guint operand;   /* 0 for A, 1 for B; for a process that runs on to the next cell, 1 */
    uint32_t pc;
    uint32_t address;
    const EvoSum *where;  /* of the address */
    const EvoSum *placed; /* of the address by which the cell was filled; NULL if it never was */
    int occupant;         /* the origin of what the cell holds */
    gboolean wrecked; /* the cell or the instruction was hit from afar, or the process is dying */
    uint32_t filled;  /* how many cells of the core have been */
    const MarsInstruction *core;
} EvoAccess;

typedef void (*EvoAccessObserver)(const EvoAccess *access, gpointer data);

typedef struct EvoTracer EvoTracer;

/* A core with the warrior at address 0. Borrows `rules`. */
EvoTracer *evo_tracer_new(const MarsRules *rules, const MarsWarrior *warrior);
void evo_tracer_free(EvoTracer *tracer);

/* Puts an enemy's instruction in the core, for a scan to find. */
void evo_tracer_plant(EvoTracer *tracer, uint32_t address, const EvoSum *where);

/* Starts one process, in the core as the last run left it. `observer` may be NULL. */
void evo_tracer_run(EvoTracer *tracer, uint32_t start, uint32_t cycles, EvoAccessObserver observer,
                    gpointer data);

/* The shorter way round the core from one address to another. */
static inline uint32_t evo_distance(uint32_t from, uint32_t to, uint32_t core_size)
{
    const uint32_t forward = (to + core_size - from) % core_size;
    return MIN(forward, core_size - forward);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoTracer, evo_tracer_free)
