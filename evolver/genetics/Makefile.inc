libevolver_a_SOURCES += evolver/genetics/individual.c evolver/genetics/individual.h
