libevolver_a_SOURCES += \
	evolver/task/case.c evolver/task/case.h \
	evolver/task/measure.c evolver/task/measure.h \
	evolver/task/ranking.c evolver/task/ranking.h \
	evolver/task/rows.c evolver/task/rows.h \
	evolver/task/task.c evolver/task/task.h
