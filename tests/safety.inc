safety_programs = tests/evolver/test-database tests/evolver/test-machine
tests_evolver_test_machine_LDFLAGS = \
	-Wl,--wrap=sysconf,--wrap=sched_getaffinity,--wrap=g_get_num_processors
check_PROGRAMS += $(safety_programs) tests/support/half-write
safety_scripts = tests/cli/safety.sh tests/cli/own-files.sh tests/cli/privacy.sh \
	tests/cli/statements.sh
TESTS += $(safety_programs) $(safety_scripts)
EXTRA_DIST += $(safety_scripts)
