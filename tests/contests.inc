contest_programs = tests/mars/test-tournament tests/evolver/test-contests \
	tests/evolver/test-edits
tests_evolver_test_edits_SOURCES = tests/evolver/test-edits.c $(breeding_support)
contest_scripts = tests/cli/tournament.sh tests/cli/later-pmars.sh tests/cli/weights.sh \
	tests/cli/tasks.sh
check_PROGRAMS += $(contest_programs)
TESTS += $(contest_programs) $(contest_scripts)
EXTRA_DIST += $(contest_scripts) tests/data/publish/hill-2.sqlite \
	tests/data/publish/hill-2-melees.tar.gz tests/data/publish/hill-2-melees.json \
	tests/support/aarch64.sh tests/support/build-later-pmars.sh
