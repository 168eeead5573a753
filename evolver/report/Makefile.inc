libevolver_a_SOURCES += \
	evolver/report/entry.c evolver/report/entry.h \
	evolver/report/frame.c evolver/report/frame.h \
	evolver/report/redcode.c evolver/report/redcode.h \
	evolver/report/picture.c evolver/report/trace.c evolver/report/watch.h
