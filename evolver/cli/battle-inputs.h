/* What the battle command reads: files of options, and warriors from files or standard input. */
#pragma once

#include <glib.h>

#include "mars/rules.h"

/* The arguments, with each "-@ FILE" replaced by the words in that file. */
GPtrArray *evo_battle_expand_arguments(int argc, char **argv, GError **error);

/* Assembles `rules->warriors` files and prints their warnings. Each "-" takes the next warrior on
 * standard input. */
GPtrArray *evo_battle_read_warriors(char *const *paths, const MarsRules *rules, uint32_t rounds,
                                    GError **error);
