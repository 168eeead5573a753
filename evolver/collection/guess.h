/* Finds the rules that a collection of warriors was written for. */
#pragma once

#include <glib.h>

#include "mars/rules.h"

typedef enum {
    EVO_GUESS_DEFAULT,    /* nothing tells, so they are pMARS's defaults */
    EVO_GUESS_HEADERS,    /* most ";redcode" lines name one hill */
    EVO_GUESS_ASSERTIONS, /* ";assert" lines rule out that hill or the defaults, and favour another
                           */
} EvoGuess;

/* Sets `rules` to a preset, and returns the evidence for it. `paths` ends in NULL. A caller that
 * will change the preset should not `heed_assertions`, since they are tried on unchanged ones.
 * `unknown_tags`, an empty array that frees its strings, receives the HILL of each ";redcode-HILL"
 * that names no preset. */
EvoGuess evo_guess_rules(const char *const *paths, gboolean heed_assertions, MarsRules *rules,
                         GPtrArray *unknown_tags);
