check_PROGRAMS += tests/mars/test-gpu
TESTS += tests/mars/test-gpu tests/cli/gpu.sh
EXTRA_DIST += tests/cli/gpu.sh tests/support/pocl-leaks.supp
# The tests share the kernels that PoCL has compiled. Its LLVM gives a thread a signal stack of its
# own, which AddressSanitizer would try to unmap when that thread ends.
AM_TESTS_ENVIRONMENT += export POCL_CACHE_DIR='$(abs_builddir)/pocl-cache' \
	LSAN_OPTIONS='suppressions="$(abs_srcdir)/tests/support/pocl-leaks.supp":print_suppressions=0' \
	ASAN_OPTIONS="$$ASAN_OPTIONS:use_sigaltstack=0";
clean-local:
	rm -rf pocl-cache

# docs/gpu.md describes the benchmark.
if HAVE_OPENCL
check_PROGRAMS += tests/evolver/test-feeder tests/bench/gpu
TESTS += tests/evolver/test-feeder
tests_bench_gpu_SOURCES = tests/bench/gpu.c tests/bench/workloads.c tests/bench/workloads.h
gpu_bench_program = tests/bench/gpu$(EXEEXT)
gpu_bench = tests/bench/gpu --source='$(srcdir)' --shared='$(REDBREED_SHARED)'
else
gpu_bench = echo 'No GPU was measured: this program was built without OpenCL.'; :
endif
bench-gpu: $(gpu_bench_program)
	@$(gpu_bench) --rounds=1000000 --layouts=local,narrow,narrow:256,wide,wide:256 $(GPU_FLAGS)
PHONY_TARGETS += bench-gpu
