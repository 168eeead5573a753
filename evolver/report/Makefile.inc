libevolver_a_SOURCES += \
	evolver/report/champion-entry.c evolver/report/champion-entry.h \
	evolver/report/class-summary.c evolver/report/class-summary.h \
	evolver/report/first-champion.c evolver/report/first-champion.h \
	evolver/report/gains.c evolver/report/gains.h \
	evolver/report/layout.c evolver/report/layout.h \
	evolver/report/page.c evolver/report/page.h \
	evolver/report/results.c evolver/report/results.h \
	evolver/report/section-battles.c \
	evolver/report/section-champion.c \
	evolver/report/section-opponents.c \
	evolver/report/section-scores.c \
	evolver/report/section-search.c \
	evolver/report/section-task.c \
	evolver/report/seed-summary.c evolver/report/seed-summary.h \
	evolver/report/team.c evolver/report/team.h
