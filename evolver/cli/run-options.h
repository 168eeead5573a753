/* The flags of `evolve`, `resume` and `tune`, made from the table of settings. */
#pragma once

#include <glib.h>

#include "evolver/cli/options.h"
#include "evolver/exec/gpu-choice.h"
#include "evolver/storage/settings.h"

/* Start it with only the scope set. Nothing in it is to be freed. */
typedef struct {
    EvoScope scope;
    const char *command; /* as a shell would take it, in UTF-8 */
    EvoGpuChoice gpu;    /* a run does not remember it, since it concerns the machine */
    gboolean lists_parameters;
    char *config;
    char **assignments; /* of --set */
    EvoRulesOptions rules;
    struct EvoSettingFlag *flags; /* what was typed for each setting */
} EvoRunOptions;

/* Leaves the plain arguments after argv[0]. */
gboolean evo_run_options_parse(EvoRunOptions *options, const EvoUsage *usage, char **argv,
                               GError **error);

/* Applies the file of --config, and then the flags. */
gboolean evo_run_options_apply(const EvoRunOptions *options, EvoSettings *settings, GError **error);

/* As a settings file: each one's meaning and range in a comment, then its name and value. */
void evo_print_parameters(const EvoSettings *settings);
