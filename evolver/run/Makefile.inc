libevolver_a_SOURCES += \
	evolver/run/bell.c evolver/run/bell.h \
	evolver/run/builtin-hill.c evolver/run/builtin-hill.h \
	evolver/run/champion-files.c evolver/run/champion-files.h \
	evolver/run/deal.c evolver/run/deal.h \
	evolver/run/driver.c evolver/run/driver.h \
	evolver/run/foreman.c evolver/run/foreman.h \
	evolver/run/inputs.c evolver/run/inputs.h \
	evolver/run/machine.c evolver/run/machine.h \
	evolver/run/run.c evolver/run/run.h \
	evolver/run/signals.c evolver/run/signals.h \
	evolver/run/transport-local.c evolver/run/transport.h \
	evolver/run/trial.c evolver/run/trial.h \
	evolver/run/watch.c evolver/run/watch.h \
	evolver/cli/display.c evolver/cli/display.h \
	evolver/cli/history.c evolver/cli/history.h \
	evolver/cli/outcome.c evolver/cli/outcome.h \
	evolver/cli/run-options.c evolver/cli/run-options.h \
	evolver/cli/stint.c evolver/cli/stint.h

# The same program, linked with the MPI transport first, so that the linker passes over the local one.
if HAVE_MPI
noinst_LIBRARIES += libtransport-mpi.a
libtransport_mpi_a_SOURCES = \
	evolver/run/hand.c evolver/run/hand.h \
	evolver/run/mail.c evolver/run/mail.h \
	evolver/run/transport-mpi.c
libtransport_mpi_a_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)

pkglibexec_PROGRAMS = redbreed-mpi
redbreed_mpi_SOURCES = $(redbreed_SOURCES)
redbreed_mpi_LDADD = libtransport-mpi.a $(LDADD) $(MPI_LIBS)
redbreed_mpi_LDFLAGS = -Wl,-u,evo_transport_join
endif
