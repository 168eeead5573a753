/* Writes a descendant's changes into the source of its ancestor. */
#pragma once

#include <glib.h>

#include "mars/rules.h"
#include "mars/warrior.h"

/* The comment above a quickscan that the source lacked. */
#define EVO_NEW_QUICKSCAN_HEADING ";; A new quickscan"

/* A source that assembles to exactly `descendant`, and differs from `source` only where the code
 * does. Labels, EQUs, FORs and comments stay wherever they still hold, and so does the encoding.
 * NULL if `source` does not assemble, or if its macros defeat every edit. */
GBytes *evo_source_amend(GBytes *source, const MarsRules *rules, const MarsWarrior *descendant);
