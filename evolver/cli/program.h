/* What the `redbreed` program and `redbreed-main` do around a command. */
#pragma once

#include <glib.h>

/* `argv[0]` is the command's name. */
typedef gboolean (*EvoCommandFunction)(char **argv, GError **error);

/* Runs a command with the program's arguments, reports its error, and returns the exit status. */
int evo_program_run(EvoCommandFunction command, char **argv);

/* Makes messages and --help speak of "redbreed NAME". */
void evo_program_name_command(const char *name);
