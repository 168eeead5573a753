libevolver_a_SOURCES += \
	evolver/blueprint/blueprint.c evolver/blueprint/blueprint.h \
	evolver/blueprint/dependence.c evolver/blueprint/dependence.h \
	evolver/blueprint/effects.c evolver/blueprint/effects.h \
	evolver/blueprint/equations.c evolver/blueprint/equations.h \
	evolver/blueprint/expression.c evolver/blueprint/expression.h \
	evolver/blueprint/faults.c evolver/blueprint/faults.h \
	evolver/blueprint/files.c \
	evolver/blueprint/fit.c evolver/blueprint/fit.h \
	evolver/blueprint/free-line.c evolver/blueprint/free-line.h \
	evolver/blueprint/genome.c evolver/blueprint/genome.h \
	evolver/blueprint/relation.c evolver/blueprint/relation.h \
	evolver/blueprint/genes.c evolver/blueprint/genes.h \
	evolver/blueprint/graft.c evolver/blueprint/graft.h \
	evolver/blueprint/guess.c evolver/blueprint/guess.h \
	evolver/blueprint/library.h \
	evolver/blueprint/library-internals.c evolver/blueprint/library-internals.h \
	evolver/blueprint/link.c evolver/blueprint/link.h \
	evolver/blueprint/literals.c evolver/blueprint/literals.h \
	evolver/blueprint/load.c \
	evolver/blueprint/marks.c evolver/blueprint/marks.h \
	evolver/blueprint/parser.c evolver/blueprint/parser.h \
	evolver/blueprint/part.c evolver/blueprint/part.h \
	evolver/blueprint/recipe.c evolver/blueprint/recipe.h \
	evolver/blueprint/render.c evolver/blueprint/render.h \
	evolver/blueprint/selection.c evolver/blueprint/selection.h \
	evolver/blueprint/tuning.c \
	evolver/blueprint/vary.c
