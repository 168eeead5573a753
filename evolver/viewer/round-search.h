/* Chooses a round to watch: by its place in a battle, or by how it ends. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/analysis/replay.h"

/* For the first warrior. In a melee, a win is surviving alone and a tie is any other survival. */
typedef enum { EVO_RESULT_WIN, EVO_RESULT_LOSS, EVO_RESULT_TIE, EVO_RESULT_COUNT } EvoRoundResult;

const char *evo_round_result_name(EvoRoundResult result);

/* It owns what its replay points at, except the rules and the warriors. */
typedef struct {
    EvoReplay replay;
    uint32_t position;    /* what pMARS's -F would be for these places */
    uint32_t match_round; /* from 1; above 1 only if earlier rounds have filled the P-spaces */
    uint32_t positions[MARS_MAX_WARRIORS];
    uint32_t *pspace;
} EvoChosenRound;

/* A first round, placed as `-F position` places it. `warriors` holds MarsWarrior. */
EvoChosenRound *evo_round_at(const MarsRules *rules, const GPtrArray *warriors, uint32_t position,
                             guint starter);

/* Plays rounds in a fixed order until the `nth` (from 1) that ends as wanted. Where P-space is read
 * they are the rounds of matches, as on a hill. It gives up after a few seconds' work, and the
 * error says how the rounds ended. */
EvoChosenRound *evo_round_find(const MarsRules *rules, const GPtrArray *warriors,
                               EvoRoundResult wanted, uint32_t nth, GError **error);
void evo_chosen_round_free(EvoChosenRound *round);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoChosenRound, evo_chosen_round_free)
