check_PROGRAMS += tests/evolver/test-bodies
TESTS += tests/evolver/test-bodies tests/cli/seeds.sh
tests_evolver_test_bodies_SOURCES = tests/evolver/test-bodies.c \
	tests/support/conduct.c tests/support/conduct.h tests/support/traits.c tests/support/traits.h
EXTRA_DIST += tests/cli/seeds.sh

check_PROGRAMS += tests/evolver/test-originality
TESTS += tests/evolver/test-originality
tests_evolver_test_originality_SOURCES = tests/evolver/test-originality.c
