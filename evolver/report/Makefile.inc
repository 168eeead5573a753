libevolver_a_SOURCES += \
	evolver/report/entry.h \
	evolver/report/frame.c evolver/report/frame.h \
	evolver/report/picture.c evolver/report/trace.c evolver/report/watch.h
