check_PROGRAMS += tests/mars/test-simulator
TESTS += tests/mars/test-simulator $(engine_scripts)
engine_scripts = tests/cli/battle.sh tests/cli/score.sh tests/cli/agreement.sh
EXTRA_DIST += $(engine_scripts)

# docs/simulator.md describes the benchmark and its variables.
EXTRA_PROGRAMS += tests/bench/speed tests/bench/limit
CLEANFILES += tests/bench/speed$(EXEEXT) tests/bench/limit$(EXEEXT)
tests_bench_speed_SOURCES = tests/bench/speed.c tests/bench/workloads.c tests/bench/workloads.h
tests_bench_limit_SOURCES = tests/bench/limit.c tests/bench/workloads.c tests/bench/workloads.h
bench-limit: tests/bench/limit$(EXEEXT)
	@tests/bench/limit '$(srcdir)' '$(REDBREED_SHARED)'
bench: redbreed$(EXEEXT) tests/bench/speed$(EXEEXT) $(gpu_bench_program)
	@tests/bench/speed --redbreed=redbreed$(EXEEXT) --source='$(srcdir)' \
		--pmars='$(REDBREED_PMARS)' --exhaust='$(REDBREED_EXHAUST)' \
		--shared='$(REDBREED_SHARED)' $(BENCH_FLAGS)
	@$(gpu_bench) $(GPU_FLAGS)
PHONY_TARGETS += bench bench-limit
