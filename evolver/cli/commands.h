/* The commands. Each takes its own arguments, with its name as argv[0] and NULL at the end. */
#pragma once

#include <glib.h>

gboolean evo_cmd_devices(char **argv, GError **error);
gboolean evo_cmd_evolve(char **argv, GError **error);
gboolean evo_cmd_resume(char **argv, GError **error);
gboolean evo_cmd_status(char **argv, GError **error);
gboolean evo_cmd_export(char **argv, GError **error);
gboolean evo_cmd_report(char **argv, GError **error);
gboolean evo_cmd_score(char **argv, GError **error);
gboolean evo_cmd_rank(char **argv, GError **error);
gboolean evo_cmd_watch(char **argv, GError **error);
gboolean evo_cmd_sweep(char **argv, GError **error);
gboolean evo_cmd_tune(char **argv, GError **error);
gboolean evo_cmd_blueprint(char **argv, GError **error);
gboolean evo_cmd_import(char **argv, GError **error);
gboolean evo_cmd_hill(char **argv, GError **error);
gboolean evo_cmd_battle(char **argv, GError **error);
gboolean evo_cmd_asm(char **argv, GError **error);
