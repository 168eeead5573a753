libevolver_a_SOURCES += \
	evolver/synthesis/chain.c evolver/synthesis/chain.h \
	evolver/synthesis/edits.c evolver/synthesis/edits.h \
	evolver/synthesis/synthesis.c evolver/synthesis/synthesis.h
