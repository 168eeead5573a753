libevolver_a_SOURCES += \
	evolver/base/codec.c evolver/base/codec.h \
	evolver/base/error.c evolver/base/error.h \
	evolver/base/field.c evolver/base/field.h \
	evolver/base/format.c evolver/base/format.h \
	evolver/base/json.c evolver/base/json.h \
	evolver/base/meter.c evolver/base/meter.h \
	evolver/base/order.c evolver/base/order.h \
	evolver/base/paths.c evolver/base/paths.h \
	evolver/base/record.c evolver/base/record.h \
	evolver/base/rng.cc evolver/base/rng.h \
	evolver/base/rules-options.c evolver/base/rules-options.def evolver/base/rules-options.h \
	evolver/base/shell.c evolver/base/shell.h \
	evolver/base/tally.c evolver/base/tally.h \
	evolver/base/text-file.c evolver/base/text-file.h

# Tells a program in the build tree where seeds/ and results/ are.
noinst_DATA = source-dir
CLEANFILES += source-dir
source-dir: Makefile
	$(AM_V_GEN)printf '%s' '$(abs_srcdir)' >$@
