libevolver_a_SOURCES += \
	evolver/fitness/arena.c evolver/fitness/arena.h \
	evolver/fitness/race.c evolver/fitness/race.h
