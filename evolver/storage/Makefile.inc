libevolver_a_SOURCES += \
	evolver/storage/archive.h \
	evolver/storage/database.c evolver/storage/database.h
