libevolver_a_SOURCES += evolver/scoring/scorer.c evolver/scoring/scorer.h

# The parts of the battle command.
redbreed_SOURCES += \
	evolver/cli/battle-inputs.c evolver/cli/battle-inputs.h \
	evolver/cli/battle-results.c evolver/cli/battle-results.h
