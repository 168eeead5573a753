/* The flags of `evolve`, `resume` and `tune`, made from the table of settings. */
#pragma once

#include <glib.h>

#include "evolver/exec/gpu-choice.h"
#include "evolver/storage/settings.h"

typedef struct {
    EvoScope scope;
    int arguments;     /* how many plain arguments the command takes */
    const char *usage; /* these three are for --help */
    const char *summary;
    const char *example;
} EvoRunCommand;

typedef struct EvoRunOptions EvoRunOptions;

/* Leaves the plain arguments after argv[0]. */
EvoRunOptions *evo_run_options_parse(const EvoRunCommand *command, int argc, char **argv,
                                     GError **error);
void evo_run_options_free(EvoRunOptions *options);

/* Applies the file of --config, and then the flags. */
gboolean evo_run_options_apply(const EvoRunOptions *options, EvoSettings *settings, GError **error);

/* The command line as a shell would take it, in UTF-8. */
const char *evo_run_options_command(const EvoRunOptions *options);

/* A run does not remember it, since it concerns the machine. */
const EvoGpuChoice *evo_run_options_gpu(const EvoRunOptions *options);

/* Whether --parameters was given. */
gboolean evo_run_options_asks_for_parameters(const EvoRunOptions *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoRunOptions, evo_run_options_free)
