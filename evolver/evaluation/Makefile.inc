libevolver_a_SOURCES += \
	evolver/evaluation/alone.c evolver/evaluation/alone.h \
	evolver/evaluation/bout.c evolver/evaluation/bout.h \
	evolver/evaluation/bout-list.c evolver/evaluation/bout-list.h \
	evolver/evaluation/cases.c evolver/evaluation/cases.h \
	evolver/evaluation/duels.c evolver/evaluation/duels.h \
	evolver/evaluation/estimate.c evolver/evaluation/estimate.h \
	evolver/evaluation/evaluation.c evolver/evaluation/evaluation.h \
	evolver/evaluation/executor.c evolver/evaluation/executor.h \
	evolver/evaluation/match.c evolver/evaluation/match.h \
	evolver/evaluation/melees.c evolver/evaluation/melees.h \
	evolver/evaluation/objective.c evolver/evaluation/objective.h \
	evolver/evaluation/objectives.c evolver/evaluation/objectives.h \
	evolver/evaluation/permutation.h \
	evolver/evaluation/race.c evolver/evaluation/race.h
