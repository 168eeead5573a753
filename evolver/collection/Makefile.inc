libevolver_a_SOURCES += evolver/collection/collection.c evolver/collection/collection.h
