/* The part of the report that only a run for a task has. */
#pragma once

#include "evolver/report/layout.h"

/* A table of the champion's ancestors, each measured on fresh cases. */
void evo_section_task(const EvoPage *page);
