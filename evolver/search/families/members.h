/* Tells the search who the pools' best members are, and which of them should be the champion. */
#pragma once

#include "evolver/search/families/pool.h"

/* Appends EvoMember to `members`. */
void evo_report_members(const EvoSearchContext *context, const GPtrArray *pools, GArray *members);
