libevolver_a_SOURCES += \
	evolver/analysis/alignment.c evolver/analysis/alignment.h \
	evolver/analysis/anatomy.c evolver/analysis/anatomy.h \
	evolver/analysis/behaviour.c evolver/analysis/behaviour.h \
	evolver/analysis/class.c evolver/analysis/class.h \
	evolver/analysis/instruction.h \
	evolver/analysis/likeness.c evolver/analysis/likeness.h \
	evolver/analysis/profile.c evolver/analysis/profile.h \
	evolver/analysis/replay.c evolver/analysis/replay.h \
	evolver/analysis/scans.c evolver/analysis/scans.h \
	evolver/analysis/tracer.c evolver/analysis/tracer.h
