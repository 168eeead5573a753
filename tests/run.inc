check_PROGRAMS += tests/evolver/test-run
tests_evolver_test_run_SOURCES = tests/evolver/test-run.c

run_scripts = tests/cli/evolve.sh tests/cli/mpi.sh tests/cli/resume.sh tests/cli/settings.sh \
	tests/cli/tune.sh tests/cli/gains.sh tests/cli/steering.sh
TESTS += tests/evolver/test-run $(run_scripts)
EXTRA_DIST += $(run_scripts) tests/support/mpirun.sh tests/support/runs.sh tests/data/runs \
	tests/bench/races.sh tests/bench/runs.sh
