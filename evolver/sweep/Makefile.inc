libevolver_a_SOURCES += \
	evolver/sweep/grid.c evolver/sweep/grid.h \
	evolver/sweep/plot.c \
	evolver/sweep/sweep.c evolver/sweep/sweep.h \
	evolver/sweep/sweep-page.c evolver/sweep/sweep-page.h
