/* Libraries made from text, for the tests of blueprints. */
#pragma once

#include "evolver/recipe/genome.h"

MarsRules test_rules(const char *preset);

/* The sources (NULL-terminated), named 0.red, 1.red and so on. Returns a full reference. */
GVariant *test_blueprints(const char *const *sources);

/* The sources, with the built-in blueprints of every role but "body". */
EvoLibrary *test_library(const char *preset, const char *const *sources);

/* The built-in blueprints. */
EvoLibrary *test_built_in_library(const char *preset);

/* Builds a recipe that must work. */
MarsWarrior *test_build(const EvoLibrary *library, const char *recipe);

/* The value of the first gene with that name in a recipe, which must have one. */
int64_t test_gene(const char *recipe, const char *name);

typedef enum { TEST_REDRAW, TEST_NUDGE, TEST_CHOICE, TEST_COMPONENT } TestChange;

/* The recipe with one change of that kind, at a place drawn at random; NULL if it offers none. */
char *test_mutate(const EvoLibrary *library, const char *recipe, TestChange change, EvoRng *rng);
