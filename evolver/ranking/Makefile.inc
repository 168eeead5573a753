libevolver_a_SOURCES += \
	evolver/ranking/choice.c evolver/ranking/choice.h \
	evolver/ranking/leaderboard.c evolver/ranking/leaderboard.h \
	evolver/ranking/nash.c evolver/ranking/nash.h \
	evolver/ranking/pair.h \
	evolver/ranking/pair-cache.c evolver/ranking/pair-cache.h \
	evolver/ranking/pair-table.c evolver/ranking/pair-table.h \
	evolver/ranking/places.c evolver/ranking/places.h \
	evolver/ranking/rank.c evolver/ranking/rank.h \
	evolver/ranking/round-robin.c evolver/ranking/round-robin.h \
	evolver/ranking/strata.c evolver/ranking/strata.h
