libevolver_a_SOURCES += \
	evolver/exec/gpu-choice.c evolver/exec/gpu-choice.h \
	evolver/exec/job-queue.c evolver/exec/job-queue.h \
	evolver/exec/traffic.h \
	evolver/exec/scheduler.c evolver/exec/scheduler.h \
	evolver/exec/thread-executor.c evolver/exec/thread-executor.h \
	evolver/exec/thread-sanitizer.c
if HAVE_OPENCL
libevolver_a_SOURCES += \
	evolver/exec/feeder.c evolver/exec/feeder.h \
	evolver/exec/shipment.c evolver/exec/shipment.h \
	evolver/exec/speed-test.c evolver/exec/speed-test.h
endif
