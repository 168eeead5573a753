/* Runs a warrior alone, and tells how each address that it uses depends on its numbers.
 *
 * This is taint tracking with linear forms. Beside each field of the core the tracer keeps a sum,
 * such as "1 times the B-field of cell 4, less 20 times the A-field of cell 3", which says how far
 * the value would move if those fields of the warrior were changed. */
#pragma once

#include "evolver/analysis/instruction.h"
#include "mars/rules.h"

enum { EVO_MOST_TERMS = 8 };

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
    gboolean near;        /* the address is less than the warrior's length from `pc` */
    const EvoSum *where;  /* of the address */
    const EvoSum *placed; /* of the address by which the cell was filled; NULL if it never was */
    int occupant;         /* the origin of what the cell holds */
    gboolean wrecked; /* the cell or the instruction was hit from afar, or the process is dying */
    uint32_t filled;  /* how many cells of the core have been */
    const MarsInstruction *core;
} EvoAccess;

typedef void (*EvoAccessObserver)(const EvoAccess *access, gpointer data);

typedef struct {
    uint32_t address;
    EvoSum where;
} EvoAddress;

/* Loads the warrior at 0. An `enemy`, unless NULL, is an instruction for a scan to find. */
void evo_tracer_run(const MarsRules *rules, const MarsWarrior *warrior, const EvoAddress *enemy,
                    uint32_t cycles, EvoAccessObserver observer, gpointer data);

/* Runs it unseen for `skipped` cycles, and then watches one process from `start` in that core. */
void evo_tracer_run_from(const MarsRules *rules, const MarsWarrior *warrior, uint32_t skipped,
                         uint32_t start, uint32_t cycles, EvoAccessObserver observer,
                         gpointer data);
