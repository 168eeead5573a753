libevolver_a_SOURCES += \
	evolver/genetics/blocks.c evolver/genetics/blocks.h \
	evolver/genetics/breed.c evolver/genetics/breed.h \
	evolver/genetics/crossover.c \
	evolver/genetics/design.c \
	evolver/genetics/grafts.c \
	evolver/genetics/individual.c evolver/genetics/individual.h \
	evolver/genetics/merge.c evolver/genetics/merge.h \
	evolver/genetics/mutation.c \
	evolver/genetics/operators.c evolver/genetics/operators.def evolver/genetics/operators.h \
	evolver/genetics/pointers.c \
	evolver/genetics/splice.c evolver/genetics/splice.h \
	evolver/genetics/yields.c evolver/genetics/yields.h
