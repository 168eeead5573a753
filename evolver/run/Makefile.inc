libevolver_a_SOURCES += \
	evolver/run/builtin-hill.c evolver/run/builtin-hill.h \
	evolver/run/champion-files.c evolver/run/champion-files.h \
	evolver/run/driver.c evolver/run/driver.h \
	evolver/run/inputs.c evolver/run/inputs.h \
	evolver/run/leaders.c evolver/run/leaders.h \
	evolver/run/learning.c evolver/run/learning.h \
	evolver/run/machine.c evolver/run/machine.h \
	evolver/run/prior.c evolver/run/prior.h \
	evolver/run/run.c evolver/run/run.h \
	evolver/run/signals.c evolver/run/signals.h \
	evolver/run/launch-local.c evolver/run/launch.h \
	evolver/run/trial.c evolver/run/trial.h \
	evolver/run/monitor.c evolver/run/monitor.h \
	evolver/cli/display.c evolver/cli/display.h \
	evolver/cli/history.c evolver/cli/history.h \
	evolver/cli/outcome.c evolver/cli/outcome.h \
	evolver/cli/parameter-list.c evolver/cli/parameter-list.h \
	evolver/cli/run-options.c evolver/cli/run-options.h \
	evolver/cli/invocation.c evolver/cli/invocation.h

# The same program, linked with launch-mpi.c first, so that the linker passes over launch-local.c.
if HAVE_MPI
noinst_LIBRARIES += liblaunch-mpi.a
liblaunch_mpi_a_SOURCES = \
	evolver/exec/mpi-executor.c evolver/exec/mpi-executor.h \
	evolver/exec/mpi-job.c evolver/exec/mpi-job.h \
	evolver/exec/mpi-message.c evolver/exec/mpi-message.h \
	evolver/exec/mpi-worker.c evolver/exec/mpi-worker.h \
	evolver/run/launch-mpi.c
liblaunch_mpi_a_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)

pkglibexec_PROGRAMS += redbreed-mpi
redbreed_mpi_SOURCES = $(redbreed_main_SOURCES)
redbreed_mpi_LDADD = liblaunch-mpi.a $(LDADD) $(MPI_LIBS)
redbreed_mpi_LDFLAGS = -Wl,-u,evo_launch_join
endif
