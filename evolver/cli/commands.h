/* The commands. Each takes its own arguments, with its name as argv[0]. */
#pragma once

#include <glib.h>

gboolean evo_cmd_devices(int argc, char **argv, GError **error);
gboolean evo_cmd_evolve(int argc, char **argv, GError **error);
gboolean evo_cmd_resume(int argc, char **argv, GError **error);
gboolean evo_cmd_status(int argc, char **argv, GError **error);
gboolean evo_cmd_export(int argc, char **argv, GError **error);
gboolean evo_cmd_report(int argc, char **argv, GError **error);
gboolean evo_cmd_score(int argc, char **argv, GError **error);
gboolean evo_cmd_rank(int argc, char **argv, GError **error);
gboolean evo_cmd_watch(int argc, char **argv, GError **error);
gboolean evo_cmd_sweep(int argc, char **argv, GError **error);
gboolean evo_cmd_tune(int argc, char **argv, GError **error);
gboolean evo_cmd_blueprint(int argc, char **argv, GError **error);
gboolean evo_cmd_import(int argc, char **argv, GError **error);
gboolean evo_cmd_hill(int argc, char **argv, GError **error);
gboolean evo_cmd_battle(int argc, char **argv, GError **error);
gboolean evo_cmd_asm(int argc, char **argv, GError **error);
