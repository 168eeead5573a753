publish_programs = tests/evolver/test-entry tests/evolver/test-hill tests/evolver/test-page \
	tests/evolver/test-rank
publish_scripts = tests/cli/hill.sh tests/cli/export.sh tests/cli/report.sh tests/cli/rank.sh \
	tests/cli/classes.sh tests/cli/progress.sh tests/cli/rank-top.sh \
	tests/cli/sweep.sh tests/cli/watch.sh
check_PROGRAMS += $(publish_programs)
TESTS += $(publish_programs) $(publish_scripts)
EXTRA_DIST += $(publish_scripts) tests/support/publish.sh tests/support/scratch.h \
	tests/data/publish/hill-1.sqlite tests/data/publish/probe.html \
	tests/data/publish/viewer-probe.html tests/bench/classes.sh tests/bench/classes.tsv
