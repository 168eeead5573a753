/* Small problems for the tests of genetics, fitness and search. */
#pragma once

#include <glib.h>

#include "evolver/search/problem.h"
#include "mars/rules.h"
#include "mars/warrior.h"

MarsRules breeding_rules(const char *preset);

/* The source must assemble. */
MarsWarrior *breeding_warrior(const MarsRules *rules, const char *source);

/* A bomber, an imp and a core clear, in '88 Redcode. */
GPtrArray *breeding_hill(const MarsRules *rules);

/* A quick search from random code against that hill. */
EvoProblem *breeding_problem(const char *preset);
