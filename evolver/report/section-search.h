/* What the search has learnt: the leading designs, the map of elites, and which operators pay. */
#pragma once

#include "evolver/report/layout.h"

void evo_section_elites(const EvoPage *page);
void evo_section_designs(const EvoPage *page);
void evo_section_operators(const EvoPage *page);
