check_PROGRAMS += tests/mars/test-simulator
TESTS += tests/mars/test-simulator $(engine_scripts)
engine_scripts = tests/cli/battle.sh tests/cli/score.sh tests/cli/agreement.sh
EXTRA_DIST += $(engine_scripts) docs/simulator.md tests/bench/genomes

# docs/simulator.md describes the benchmark and its variables.
EXTRA_PROGRAMS += tests/bench/speed
CLEANFILES += tests/bench/speed$(EXEEXT)
bench: redbreed$(EXEEXT) tests/bench/speed$(EXEEXT)
	@tests/bench/speed --redbreed=redbreed$(EXEEXT) --source='$(srcdir)' \
		--pmars='$(REDBREED_PMARS)' --exhaust='$(REDBREED_EXHAUST)' \
		--shared='$(REDBREED_SHARED)' $(BENCH_FLAGS)
PHONY_TARGETS += bench
