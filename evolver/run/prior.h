/* The designs that earlier runs found best under a preset's rules. They are a text file in
 * seeds/priors, with a recipe on each line, best first. A run draws all their steps anew, and keeps
 * only their choices and the relations among their numbers. */
#pragma once

#include "evolver/storage/archive.h"

/* Fills the problem's prior, if it is to use built-in material that was learnt in advance. */
void evo_prior_read(EvoProblem *problem);

/* The text of such a file, from the leading designs of `runs` (EvoArchive). Descendants of seeds
 * are left out. The caller frees it. */
char *evo_prior_text(const GPtrArray *runs);
