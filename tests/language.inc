language_tests = tests/mars/test-assembler tests/mars/test-generated tests/evolver/test-round-trip \
	tests/evolver/test-collection tests/evolver/test-text tests/evolver/test-pair-cache
language_scripts = tests/cli/asm.sh tests/cli/import.sh tests/cli/inputs.sh \
	tests/cli/ordinary-inputs.sh tests/cli/published.sh
check_PROGRAMS += $(language_tests)
TESTS += $(language_tests) $(language_scripts)
EXTRA_PROGRAMS += tests/bench/assemble

# How quickly sources assemble, limits refuse and imports grow.
bench-reading: redbreed$(EXEEXT) tests/bench/assemble$(EXEEXT)
	tests/bench/assemble$(EXEEXT)
	REDBREED=$(abs_builddir)/redbreed bash $(srcdir)/tests/bench/reading.sh
PHONY_TARGETS += bench-reading
CLEANFILES += tests/bench/assemble$(EXEEXT)

EXTRA_DIST += $(language_scripts) tests/bench/reading.sh tests/data/cases \
	tests/data/prose tests/fuzz/assembler.c tests/fuzz/importer.c tests/fuzz/redcode.dict \
	tests/fuzz/run tests/fuzz/target.h
