libevolver_a_SOURCES += \
	evolver/recipe/faults.c evolver/recipe/faults.h \
	evolver/recipe/fit.c evolver/recipe/fit.h \
	evolver/recipe/genome.c evolver/recipe/genome.h \
	evolver/recipe/graft.c evolver/recipe/graft.h \
	evolver/recipe/library.c evolver/recipe/library.h \
	evolver/recipe/link.c evolver/recipe/link.h \
	evolver/recipe/load.c \
	evolver/recipe/recipe.c evolver/recipe/recipe.h \
	evolver/recipe/relation.c evolver/recipe/relation.h \
	evolver/recipe/vary.c
