/* Clears away the definitions that an edit has left without a use. */
#pragma once

#include "evolver/rewrite/script.h"

/* Drops the FOR blocks that have become empty, each EQU that `old` used and `script` does not, and
 * each of the `spare` labels (strings) that nothing names. The script must assemble, and still does
 * to the same code afterwards. */
void evo_script_prune(EvoScript *script, const EvoScript *old, const GPtrArray *spare,
                      const MarsRules *rules);
