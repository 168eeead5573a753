libevolver_a_SOURCES += \
	evolver/run/builtin-hill.c evolver/run/builtin-hill.h \
	evolver/run/champion-files.c evolver/run/champion-files.h \
	evolver/run/driver.c evolver/run/driver.h \
	evolver/run/inputs.c evolver/run/inputs.h \
	evolver/run/launch.h \
	evolver/run/launch-local.c \
	evolver/run/leaders.c evolver/run/leaders.h \
	evolver/run/learning.c evolver/run/learning.h \
	evolver/run/machine.c evolver/run/machine.h \
	evolver/run/monitor.c evolver/run/monitor.h \
	evolver/run/prior.c evolver/run/prior.h \
	evolver/run/run.c evolver/run/run.h \
	evolver/run/signals.c evolver/run/signals.h \
	evolver/run/trial.c evolver/run/trial.h

# The same program, linked with launch-mpi.c first, so that the linker passes over launch-local.c.
if HAVE_MPI
liblaunch_mpi_a_SOURCES += evolver/run/launch-mpi.c
pkglibexec_PROGRAMS += redbreed-mpi
redbreed_mpi_SOURCES = $(redbreed_main_SOURCES)
redbreed_mpi_LDADD = liblaunch-mpi.a $(LDADD) $(MPI_LIBS)
redbreed_mpi_LDFLAGS = -Wl,-u,evo_launch_join
endif
