libevolver_a_SOURCES += \
	evolver/hill/nash.c evolver/hill/nash.h \
	evolver/hill/melees.c evolver/hill/melees.h \
	evolver/hill/bulletin.c evolver/hill/bulletin.h \
	evolver/hill/challenge.c \
	evolver/hill/choice.c evolver/hill/choice.h \
	evolver/hill/files.c \
	evolver/hill/hill.h \
	evolver/hill/leaderboard.c evolver/hill/leaderboard.h \
	evolver/hill/round-robin.c evolver/hill/round-robin.h \
	evolver/hill/ledger.c evolver/hill/ledger.h \
	evolver/hill/pair.h \
	evolver/hill/pair-cache.c evolver/hill/pair-cache.h \
	evolver/hill/pair-table.c evolver/hill/pair-table.h \
	evolver/hill/pairings.c evolver/hill/pairings.h \
	evolver/hill/places.c evolver/hill/places.h \
	evolver/hill/rank.c evolver/hill/rank.h \
	evolver/hill/strata.c evolver/hill/strata.h \
	evolver/hill/verdict.c evolver/hill/verdict.h
