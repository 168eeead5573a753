libevolver_a_SOURCES += \
	evolver/storage/archive.c evolver/storage/archive.h \
	evolver/storage/contest.c evolver/storage/contest.h \
	evolver/storage/database.c evolver/storage/database.h \
	evolver/storage/journal.c evolver/storage/journal.h \
	evolver/storage/knowledge.c evolver/storage/knowledge.h \
	evolver/storage/lock.c evolver/storage/lock.h \
	evolver/storage/recorder.c evolver/storage/recorder.h \
	evolver/storage/schema.c evolver/storage/schema.h \
	evolver/storage/seed-texts.c evolver/storage/seed-texts.h \
	evolver/storage/settings.c evolver/storage/settings.h \
	evolver/storage/settings-file.c evolver/storage/settings-file.h
