libevolver_a_SOURCES += \
	evolver/exec/gpu-choice.c evolver/exec/gpu-choice.h \
	evolver/exec/scheduler.c evolver/exec/scheduler.h \
	evolver/exec/thread-executor.c evolver/exec/thread-executor.h \
	evolver/exec/thread-sanitizer.c
if HAVE_OPENCL
libevolver_a_SOURCES += \
	evolver/exec/feeder.c evolver/exec/feeder.h \
	evolver/exec/shipment.c evolver/exec/shipment.h \
	evolver/exec/speed-test.c evolver/exec/speed-test.h
endif

# Only redbreed-mpi links these.
if HAVE_MPI
noinst_LIBRARIES += liblaunch-mpi.a
liblaunch_mpi_a_SOURCES = \
	evolver/exec/mpi-executor.c evolver/exec/mpi-executor.h \
	evolver/exec/mpi-job.c evolver/exec/mpi-job.h \
	evolver/exec/mpi-message.c evolver/exec/mpi-message.h \
	evolver/exec/mpi-worker.c evolver/exec/mpi-worker.h
liblaunch_mpi_a_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)
endif
