libevolver_a_SOURCES += \
	evolver/hill/bulletin.c evolver/hill/bulletin.h \
	evolver/hill/challenge.c \
	evolver/hill/files.c \
	evolver/hill/hill.h \
	evolver/hill/ledger.c evolver/hill/ledger.h \
	evolver/hill/melees.c evolver/hill/melees.h \
	evolver/hill/pairings.c evolver/hill/pairings.h \
	evolver/hill/verdict.c evolver/hill/verdict.h
