/* What the commands that play warriors against a --hill share: score, rank and sweep. */
#pragma once

#include <glib.h>

#include "evolver/cli/options.h"
#include "evolver/evaluation/objective.h"
#include "evolver/exec/gpu-choice.h"

/* Start it zeroed. Each command has its own words for the first three, so they are in its table. */
typedef struct {
    char **hills;
    char *weights;
    uint32_t rounds;       /* for each opponent; 0 for the command's default */
    uint32_t match_rounds; /* played with one P-space */
    uint64_t seed;
    uint32_t threads;
    EvoGpuChoice gpu;
    gboolean every_position;
    gboolean skip_bad;
    gboolean all;
    gboolean json;
    EvoRulesOptions typed_rules;
    MarsRules rules;
} EvoFieldOptions;

/* As evo_options_parse. A match has at most `most_rounds`. */
gboolean evo_field_options_parse(EvoFieldOptions *options, char **argv, const EvoUsage *usage,
                                 const EvoOption *own, uint32_t most_rounds, GError **error);

/* Sets the rules, and the rounds and threads that were left open. `files` are the command's other
 * warriors, which have a say in the rules. */
gboolean evo_field_options_settle(EvoFieldOptions *options, char **files, GError **error);

/* The hill, with its weights. */
EvoObjective *evo_field_options_objective(const EvoFieldOptions *options, GError **error);
