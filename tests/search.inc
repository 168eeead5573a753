search_tests = tests/evolver/test-evaluation tests/evolver/test-base tests/evolver/test-genetics \
	tests/evolver/test-race tests/evolver/test-search tests/evolver/test-league \
	tests/evolver/test-designs tests/evolver/test-scheduler tests/evolver/test-proposer \
	tests/evolver/test-judge
check_PROGRAMS += $(search_tests)
TESTS += $(search_tests)
breeding_support = tests/support/breeding.c tests/support/breeding.h
tests_evolver_test_evaluation_SOURCES = tests/evolver/test-evaluation.c $(breeding_support)
virtual_support = tests/support/virtual-executor.c tests/support/virtual-executor.h
tests_evolver_test_base_SOURCES = tests/evolver/test-base.c $(breeding_support)
tests_evolver_test_genetics_SOURCES = tests/evolver/test-genetics.c $(breeding_support)
tests_evolver_test_race_SOURCES = tests/evolver/test-race.c $(breeding_support)
tests_evolver_test_search_SOURCES = tests/evolver/test-search.c $(breeding_support) $(virtual_support)
tests_evolver_test_league_SOURCES = tests/evolver/test-league.c $(breeding_support)
tests_evolver_test_judge_SOURCES = tests/evolver/test-judge.c $(breeding_support)
tests_evolver_test_scheduler_SOURCES = tests/evolver/test-scheduler.c $(breeding_support)
tests_evolver_test_proposer_SOURCES = tests/evolver/test-proposer.c $(breeding_support) \
	tests/support/blueprints.c tests/support/blueprints.h
tests_evolver_test_designs_SOURCES = tests/evolver/test-designs.c \
	tests/support/blueprints.c tests/support/blueprints.h

# The strength targets, scored by pMARS. It takes five hours; STRENGTH_FLAGS can pick and shorten.
strength: redbreed$(EXEEXT)
	REDBREED=$(abs_builddir)/redbreed bash $(srcdir)/tests/bench/strength.sh $(STRENGTH_FLAGS)
PHONY_TARGETS += strength
EXTRA_DIST += tests/bench/strength.sh tests/bench/commands.sh tests/bench/screen.sh tests/bench/contests.sh

TESTS += tests/cli/signature.sh tests/cli/parameters.sh tests/cli/seeded.sh \
	tests/cli/designs.sh
EXTRA_DIST += tests/cli/signature.sh tests/cli/parameters.sh tests/cli/seeded.sh \
	tests/cli/designs.sh

# How well a search would use many threads; SCALING_FLAGS are the program's arguments.
EXTRA_PROGRAMS += tests/bench/scaling
CLEANFILES += tests/bench/scaling$(EXEEXT)
tests_bench_scaling_SOURCES = tests/bench/scaling.c $(virtual_support)
SCALING_FLAGS = nano 40 64
scaling: tests/bench/scaling$(EXEEXT)
	REDBREED_DATA='$(abs_srcdir)/seeds' tests/bench/scaling$(EXEEXT) $(SCALING_FLAGS)
PHONY_TARGETS += scaling

