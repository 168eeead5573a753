libevolver_a_SOURCES += \
	evolver/search/synthesis/chain.c evolver/search/synthesis/chain.h \
	evolver/search/synthesis/edits.c evolver/search/synthesis/edits.h \
	evolver/search/synthesis/synthesis.c evolver/search/synthesis/synthesis.h \
	evolver/search/ancestry.c evolver/search/ancestry.h \
	evolver/search/candidate.c evolver/search/candidate.h \
	evolver/search/checkpoint.c evolver/search/checkpoint.h \
	evolver/search/elites.c evolver/search/elites.h \
	evolver/search/founders.c evolver/search/founders.h \
	evolver/search/generation.c \
	evolver/search/judge.c evolver/search/judge.h \
	evolver/search/league.c evolver/search/league.h \
	evolver/search/nomination.c evolver/search/nomination.h \
	evolver/search/phase.c evolver/search/phase.h \
	evolver/search/problem.c evolver/search/problem.h \
	evolver/search/resumption.c \
	evolver/search/search-internals.c evolver/search/search.h evolver/search/search-internals.h \
	evolver/search/seed-screen.c evolver/search/seed-screen.h \
	evolver/search/seed-standing.c evolver/search/seed-standing.h \
	evolver/search/strategies.c evolver/search/strategies.h evolver/search/strategy.h \
	evolver/search/upgrade-1.c evolver/search/upgrade-1.h \
	evolver/search/yields.c evolver/search/yields.h \
	evolver/search/annealing/annealing.c evolver/search/annealing/annealing.h \
	evolver/search/annealing/climb.c evolver/search/annealing/climb.h \
	evolver/search/annealing/threshold.c evolver/search/annealing/threshold.h \
	evolver/search/annealing/epoch.c evolver/search/annealing/epoch.h \
	evolver/search/annealing/island.c evolver/search/annealing/island.h \
	evolver/search/annealing/lineage.c evolver/search/annealing/lineage.h \
	evolver/search/annealing/migration.c evolver/search/annealing/migration.h \
	evolver/search/families/belief.c evolver/search/families/belief.h \
	evolver/search/families/brood.c evolver/search/families/brood.h \
	evolver/search/families/crosses.c evolver/search/families/crosses.h \
	evolver/search/families/families.c evolver/search/families/families.h \
	evolver/search/families/founding.c evolver/search/families/founding.h \
	evolver/search/families/maturity.c evolver/search/families/maturity.h \
	evolver/search/families/members.c evolver/search/families/members.h \
	evolver/search/families/model.c evolver/search/families/model.h \
	evolver/search/families/nursery.c evolver/search/families/nursery.h \
	evolver/search/families/pairing.c evolver/search/families/pairing.h \
	evolver/search/families/pool.c evolver/search/families/pool.h \
	evolver/search/families/review.c evolver/search/families/review.h \
	evolver/search/families/shares.c evolver/search/families/shares.h \
	evolver/search/halving/breeding.c evolver/search/halving/breeding.h \
	evolver/search/halving/contest.c evolver/search/halving/contest.h \
	evolver/search/halving/island.c evolver/search/halving/island.h \
	evolver/search/halving/learning.c evolver/search/halving/learning.h \
	evolver/search/halving/population.c evolver/search/halving/population.h \
	evolver/search/halving/sibling.c evolver/search/halving/sibling.h \
	evolver/search/halving/surrogate.c evolver/search/halving/surrogate.h \
	evolver/search/halving/work.c evolver/search/halving/work.h
