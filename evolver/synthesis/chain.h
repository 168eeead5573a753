/* One chain of simulated annealing on a task, for one generation.
 *
 * Until it has a correct program, its energy is the mean error on a small suite of cases. From then
 * on only children that solve the whole suite are kept, and the energy is the logarithm of the
 * cost. The suite is drawn anew in each generation, and holds the cases that earlier programs were
 * found to fail (counterexample-guided search). The design follows STOKE (Schkufza, Sharma and
 * Aiken, 2013). */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/search/strategy.h"
#include "evolver/synthesis/edits.h"
#include "evolver/task/measure.h"

/* Names a case, as evo_case_new takes it. Stored as it is. */
typedef struct {
    uint64_t kind;
    uint64_t seed;
} EvoCaseName;

/* What all chains share. It does not change while they run. */
typedef struct {
    const EvoSearchContext *context;
    const EvoEditor *editor;
    const GPtrArray *yardstick;    /* EvoCase, the same throughout a run */
    const GArray *counterexamples; /* EvoCaseName */
    EvoMeasure to_beat;            /* the leader's, on the yardstick */
} EvoChainSetting;

typedef struct {
    EvoPlanner planner; /* does all the work itself, and asks for no bouts */
    const EvoChainSetting *setting;
    EvoRng rng;
    double temperature;
    double turns;        /* to spend */
    GPtrArray *ancestry; /* owned: where the chain begins, and afterwards where it stands */

    /* Set by running. */
    EvoMeasure measure; /* of its best program in this generation, on the yardstick */
    GPtrArray *best;    /* that program's ancestry if it beats the leader and is proved; or NULL */
    GArray *failures;   /* EvoCaseName: new counterexamples */
    uint64_t children;
    uint64_t attempts;
} EvoChain;

/* Takes a reference to the ancestry. */
EvoChain *evo_chain_new(const EvoChainSetting *setting, GPtrArray *ancestry, double temperature,
                        double turns, EvoRng *rng);
void evo_chain_free(EvoChain *chain);

/* How many of each random kind make about `cases` in all. */
uint32_t evo_cases_of_each_kind(const EvoTask *task, uint64_t cases);
