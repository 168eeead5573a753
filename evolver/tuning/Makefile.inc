libevolver_a_SOURCES += \
	evolver/tuning/dependence.c evolver/tuning/dependence.h \
	evolver/tuning/effects.c evolver/tuning/effects.h \
	evolver/tuning/equations.c evolver/tuning/equations.h \
	evolver/tuning/guess.c evolver/tuning/guess.h \
	evolver/tuning/literals.c evolver/tuning/literals.h \
	evolver/tuning/selection.c evolver/tuning/selection.h \
	evolver/tuning/tuning.c evolver/tuning/tuning.h
