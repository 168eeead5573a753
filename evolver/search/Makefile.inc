libevolver_a_SOURCES += \
	evolver/search/ancestry.c evolver/search/ancestry.h \
	evolver/search/candidate.c evolver/search/candidate.h \
	evolver/search/checkpoint.c evolver/search/checkpoint.h \
	evolver/search/elites.c evolver/search/elites.h \
	evolver/search/evolution.c evolver/search/evolution.h \
	evolver/search/experience.c evolver/search/experience.h \
	evolver/search/founders.c evolver/search/founders.h \
	evolver/search/generation.c \
	evolver/search/job.c evolver/search/job.h \
	evolver/search/judge.c evolver/search/judge.h \
	evolver/search/league.c evolver/search/league.h \
	evolver/search/line.c evolver/search/line.h \
	evolver/search/nomination.c evolver/search/nomination.h \
	evolver/search/parameters.c evolver/search/parameters.def evolver/search/parameters.h \
	evolver/search/phase.c evolver/search/phase.h \
	evolver/search/population.c evolver/search/population.h \
	evolver/search/preselection.c evolver/search/preselection.h \
	evolver/search/problem.c evolver/search/problem.h \
	evolver/search/proposer.c evolver/search/proposer.h \
	evolver/search/resumption.c \
	evolver/search/scheduler.c evolver/search/scheduler.h \
	evolver/search/search.h \
	evolver/search/search-internals.c evolver/search/search-internals.h \
	evolver/search/seed-screen.c evolver/search/seed-screen.h \
	evolver/search/seed-standing.c evolver/search/seed-standing.h \
	evolver/search/standing.h \
	evolver/search/step.c evolver/search/step.h \
	evolver/search/steering.c evolver/search/steering.h \
	evolver/search/strategy.h \
	evolver/search/surrogate.c evolver/search/surrogate.h \
	evolver/search/upgrade-1.c evolver/search/upgrade-1.h
