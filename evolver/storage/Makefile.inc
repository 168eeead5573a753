libevolver_a_SOURCES += \
	evolver/storage/archive.c evolver/storage/archive.h \
	evolver/storage/database.c evolver/storage/database.h \
	evolver/storage/journal.c evolver/storage/journal.h \
	evolver/storage/lock.c evolver/storage/lock.h \
	evolver/storage/problem-tables.c evolver/storage/problem-tables.h \
	evolver/storage/recorder.c evolver/storage/recorder.h \
	evolver/storage/schema.c evolver/storage/schema.h \
	evolver/storage/settings.c evolver/storage/settings.h \
	evolver/storage/settings-file.c evolver/storage/settings-file.h
