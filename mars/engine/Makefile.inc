marsinclude_HEADERS += mars/battle.h mars/reference.h mars/simulator.h mars/solo.h
libredbreed_mars_a_SOURCES += \
	mars/engine/battle.c \
	mars/engine/census.c mars/engine/census.h \
	mars/engine/census-format.h mars/engine/census-step.h \
	mars/engine/engine.h \
	mars/engine/flag-step.h \
	mars/engine/lane-cell.c mars/engine/lane-cell.h \
	mars/engine/lanes.c mars/engine/lanes.h \
	mars/engine/lanes-avx2.c mars/engine/lanes-avx512.c \
	mars/engine/lanes-loop.h mars/engine/lanes-step.h mars/engine/lanes-x86.h \
	mars/engine/multiply.h \
	mars/engine/opcode-flags.h \
	mars/engine/placement.c mars/engine/placement.h \
	mars/engine/program.h \
	mars/engine/pspace.c mars/engine/pspace.h \
	mars/engine/reference.c \
	mars/engine/scalar.c mars/engine/scalar.h \
	mars/engine/scalar-loop.h mars/engine/scalar-state.h mars/engine/scalar-step.h \
	mars/engine/scalar-narrow.h mars/engine/scalar-roster.h \
	mars/engine/scalar-duel.c mars/engine/scalar-melee.c mars/engine/scalar-wide.c \
	mars/engine/scalar-limited.c \
	mars/engine/simulator.c \
	mars/engine/solo.c \
	mars/engine/tuning.h
