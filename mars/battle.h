/* Consecutive rounds between any number of warriors, placed as pMARS places them, with P-space
 * kept from round to round. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/simulator.h"

/* A series that starts at 0 stays there, so draw a random seed from 1 to this. */
#define MARS_MAX_SEED (INT32_MAX - 1)

typedef struct {
    uint32_t rounds;
    uint32_t seed;    /* the first x of pMARS's placement series; `-F n` gives n - min_distance */
    gboolean permute; /* -P: two warriors, each position and starter once before any repeats */
    guint starter;    /* of the first round, from 0; the others follow in turn. -P ignores it */
} MarsBattlePlan;

typedef struct {
    /* For each warrior: [0] counts its deaths, [s] the rounds that it survived as one of s. */
    uint32_t results[MARS_MAX_WARRIORS][MARS_MAX_WARRIORS + 1];
    uint64_t turns; /* for each round, its cycles times the number of warriors */
} MarsBattleResult;

/* The warriors fit in the core. Allocates only the first time that `count` exceeds both the rules'
 * number of warriors and that of every earlier battle. */
void mars_battle_run(MarsSimulator *simulator, const MarsProgram *const *programs, guint count,
                     const MarsBattlePlan *plan, MarsBattleResult *result);

/* Whether no round of such a battle depends on an earlier one, so that it can be played in parts.
 */
gboolean mars_battle_is_divisible(const MarsProgram *const *programs, guint count);

/* Plays one of `parts` shares of a divisible battle, from 0. Each may be played on a simulator of
 * its own, and their results add up to that of mars_battle_run. */
void mars_battle_run_part(MarsSimulator *simulator, const MarsProgram *const *programs, guint count,
                          const MarsBattlePlan *plan, guint part, guint parts,
                          MarsBattleResult *result);

/* Has those two calls tell `counter` of the rounds that they finish, as they go. */
void mars_battle_set_counter(MarsSimulator *simulator, void (*counter)(uint64_t rounds));

/* How one round ended. */
typedef struct {
    uint64_t survivors; /* bit i is set if warrior i survived */
    uint32_t cycles;
} MarsRoundResult;

/* Fills `pspace`, which has count * pspace_size cells, as it is before a battle's first round. */
void mars_battle_clear_pspace(const MarsRules *rules, guint count, uint32_t *pspace);

/* Plays one round of a battle whose P-space the caller keeps, so that a battle can be paused, or
 * moved to another simulator. `seed` places the warriors as it would in a plan's first round, and
 * the warrior numbered `starter` moves first. */
MarsRoundResult mars_battle_play_round(MarsSimulator *simulator, const MarsProgram *const *programs,
                                       guint count, uint32_t seed, guint starter, uint32_t *pspace);

/* The arguments of mars_battle_play_round, and its result. */
typedef struct {
    const MarsProgram *programs[MARS_MAX_WARRIORS];
    uint32_t *pspace;
    guint count;
    uint32_t seed;
    guint starter;
    gboolean begins_match;  /* whether `pspace` is cleared first */
    MarsRoundResult result; /* set by playing */
} MarsBattleRound;

/* The batch call for melees and matches. Rounds that share a P-space are played in their order. */
void mars_battle_play_rounds(MarsSimulator *simulator, MarsBattleRound *rounds, gsize count);

/* A warrior's points by pMARS's formula: (count * count - 1) / s for each survival as one of s. */
uint64_t mars_battle_points(const MarsBattleResult *result, guint count, guint warrior);

/* Fills in where the warriors load in the plan's first round, and returns the one that starts. */
guint mars_battle_first_round(const MarsRules *rules, guint count, const MarsBattlePlan *plan,
                              uint32_t *positions);

/* The value that follows `seed` in pMARS's placement series. */
uint32_t mars_battle_next_seed(uint32_t seed);

/* The seed that `pmars -f` derives from the warriors' code. */
uint32_t mars_battle_checksum_seed(const MarsWarrior *const *warriors, guint count);
