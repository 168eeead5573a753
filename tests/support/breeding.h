/* Small problems for the tests of genetics, fitness and search. */
#pragma once

#include <glib.h>

#include "evolver/search/search.h"
#include "mars/rules.h"
#include "mars/warrior.h"

MarsRules breeding_rules(const char *preset);

/* The source must assemble. */
MarsWarrior *breeding_warrior(const MarsRules *rules, const char *source);

/* A bomber, an imp and a core clear, in '88 Redcode. */
GPtrArray *breeding_hill(const MarsRules *rules);

/* A quick search from random code against that hill. */
EvoProblem *breeding_problem(const char *preset);

/* A search that has gone `generations` beyond the checkpoint, which may be NULL; and its own. */
EvoSearch *breeding_advance(const EvoProblem *problem, GBytes *checkpoint, guint generations,
                            guint threads);
GBytes *breeding_checkpoint(const EvoProblem *problem, GBytes *checkpoint, guint generations,
                            guint threads);

/* The search takes the same course on any threads, however often it is resumed. */
void breeding_assert_one_course(const EvoProblem *problem, guint generations);

const EvoIndividual *breeding_champion(const EvoSearch *search);

/* On the problem's hill, over all positions. */
double breeding_true_score(const EvoProblem *problem, const MarsWarrior *warrior);
