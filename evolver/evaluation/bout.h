/* The unit of work: some rounds of one warrior against one opponent.
 *
 * A seed names an endless series of rounds against each opponent. Any two warriors that play the
 * same rounds of a series meet the same positions (common random numbers). Where P-space is read,
 * the series is cut into matches, and P-space carries over from round to round within a match. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/analysis/behaviour.h"
#include "evolver/base/tally.h"
#include "mars/simulator.h"

/* A warrior that is ready to be loaded. Reference-counted and read-only, so threads share it. */
typedef struct {
    MarsWarrior *warrior;
    MarsProgram *program;
    gboolean reads_pspace;
} EvoFighter;

EvoFighter *evo_fighter_new(const MarsRules *rules, const MarsWarrior *warrior);
EvoFighter *evo_fighter_ref(const EvoFighter *fighter);
void evo_fighter_unref(EvoFighter *fighter);

/* An empty array that unrefs the fighters put in it. */
GPtrArray *evo_fighter_array_new(void);

typedef struct {
    const EvoFighter *fighter; /* borrowed */
    uint64_t seed;
    uint32_t opponent;
    uint32_t first_round; /* of the series, from 0 */
    uint32_t rounds;
    /* Whether it takes its P-space from the bout before it in the batch. Such bouts are played
     * together, in order. */
    gboolean follows;
    /* Whether the seed is this pair's own, so that a duel's positions do not depend on the
     * opponent's number. Only for executors on this machine. */
    gboolean seed_names_pair;
    /* Owned by the bout. Before playing, the P-space that the previous round left; afterwards, what
     * the last round left. NULL between matches. */
    GBytes *pspace;
    /* For a run alone, where playing puts the fighter's traits; otherwise NULL. The planner owns
     * it. */
    EvoBehaviour *behaviour;

    /* Set by playing. */
    EvoTally tally;
    uint64_t turns; /* a measure of the work that is the same on any machine */
} EvoBout;

/* Counts a round of `cycles` that the fighter ended as one of `survivors`; 0 means that it died. */
void evo_bout_count_round(EvoBout *bout, const MarsRules *rules, const EvoPoints *points,
                          guint survivors, uint32_t cycles);

/* The most turns that one round can count for. */
uint64_t evo_longest_round_turns(const MarsRules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoFighter, evo_fighter_unref)
