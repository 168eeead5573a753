# Every test speaks TAP: GLib test programs, and bash scripts that source support/tap.sh.
TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = \
	export G_TEST_SRCDIR='$(abs_srcdir)/tests' G_TEST_BUILDDIR='$(abs_builddir)/tests' \
	REDBREED='$(abs_builddir)/redbreed' REDBREED_DATA='$(abs_srcdir)/seeds';
EXTRA_DIST += tests/support/tap.sh tests/support/pmars.sh

include tests/language.inc
include tests/engine.inc
include tests/gpu.inc
include tests/blueprint.inc
include tests/library.inc
include tests/search.inc
include tests/run.inc
include tests/safety.inc
include tests/publish.inc
include tests/contests.inc
include tests/install.inc
include tests/checks.inc
