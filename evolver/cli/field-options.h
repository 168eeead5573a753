/* What the commands that play warriors against a --hill share: score, rank and sweep. */
#pragma once

#include <glib.h>

#include "evolver/cli/options.h"
#include "evolver/evaluation/objective.h"
#include "evolver/exec/gpu-choice.h"

/* As typed. Start it zeroed. */
typedef struct {
    EvoRulesOptions rules;
    char **hills;
    char *rounds;
    char *match_rounds;
    char *seed;
    char *threads;
    char *gpu;
    gboolean every_position;
    gboolean skip_bad;
    gboolean all;
    gboolean json;
} EvoFieldOptions;

void evo_field_options_clear(EvoFieldOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EvoFieldOptions, evo_field_options_clear)

/* Adds all but -r, -P and --hill, which each command explains in its own words. */
void evo_field_options_add(EvoFieldOptions *options, GOptionContext *context);

typedef struct {
    MarsRules rules;
    guint64 rounds;       /* for each opponent; 0 for the command's default */
    guint64 match_rounds; /* played with one P-space */
    guint64 seed;
    guint threads;
    EvoGpuChoice gpu;
} EvoFieldPlan;

/* `files` are the command's other warriors, which have a say in the rules. */
gboolean evo_field_options_settle(const EvoFieldOptions *options, char *const *files,
                                  guint64 most_rounds, EvoFieldPlan *plan, GError **error);

/* As evo_collection_load and evo_collection_read, and they print the warnings. */
GPtrArray *evo_field_options_load(const EvoFieldOptions *options, char *const *paths,
                                  const MarsRules *rules, const char *role, GError **error);
GPtrArray *evo_field_options_read(const EvoFieldOptions *options, char *const *paths,
                                  const MarsRules *rules, const char *role, GError **error);

/* The hill, weighted by the file at `weights_path` unless that is NULL. */
EvoObjective *evo_field_options_objective(const EvoFieldOptions *options, const char *weights_path,
                                          const EvoFieldPlan *plan, GError **error);
