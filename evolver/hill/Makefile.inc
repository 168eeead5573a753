libevolver_a_SOURCES += \
	evolver/hill/battles.c evolver/hill/battles.h \
	evolver/hill/bulletin.c evolver/hill/bulletin.h \
	evolver/hill/challenge.c \
	evolver/hill/files.c \
	evolver/hill/hill.h \
	evolver/hill/ledger.c evolver/hill/ledger.h \
	evolver/hill/verdict.c
